/* A folder for a test to work in. */
#ifndef FOLDER_H
#define FOLDER_H

#include <stddef.h>
#include <stdint.h>

enum { MOST_FILES = 32 };

typedef struct listing {
    size_t count;
    uint64_t bytes;
    uint64_t digest; /* of the names and the contents */
    char paths[MOST_FILES][256];
} listing;

/* The files in the folder at scratch_path(), if there is one. */
listing list_scratch_folder(void);

void remove_scratch_folder(void);

#endif
