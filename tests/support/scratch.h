/* Files for a test to write and read back. */
#ifndef SCRATCH_H
#define SCRATCH_H

#include <stddef.h>

/* This process's own name in the temporary folder. The test removes the file. */
const char *scratch_path(void);

void scratch_write(const void *bytes, size_t size);

/* Gives the size of the file, which must be less than `capacity`. */
size_t read_whole_file(const char *path, void *bytes, size_t capacity);

#endif
