/* Replacing a file in one step, and mapping one to read. Failures are PS_IO, with the system's reason. */
#ifndef PSI_FILES_H
#define PSI_FILES_H

#include "base/status.h"

enum { PSI_PATH_SIZE = 4096 };

/* A file being written beside `path`, under a name of its own. It takes the place of `path` only when it is whole and
   on the disk. The first error is kept, and psi_draft_end reports it and removes the draft. */
typedef struct psi_draft {
    const char *path;
    char name[PSI_PATH_SIZE];
    int file, error;
} psi_draft;

void psi_draft_begin(psi_draft *draft, const char *path);
void psi_draft_write(psi_draft *draft, const void *bytes, size_t size);
ps_status psi_draft_end(psi_draft *draft);

typedef struct psi_mapping {
    void *bytes; /* read-only; NULL for an empty file */
    size_t size;
} psi_mapping;

ps_status psi_map(const char *path, psi_mapping *out);
void psi_unmap(psi_mapping *mapping); /* takes a zeroed one too */

/* Makes a folder and those above it, unless they exist. */
ps_status psi_make_folder(const char *path);

#endif
