/* Saved tables. Each input is loaded as it is, and again with a true size and checksum, to reach the contents. */
#define _POSIX_C_SOURCE 200809L
#include "../support/forgery.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void load(const uint8_t *bytes, size_t size)
{
    static FILE *file;
    char path[32];
    if (!file && !(file = tmpfile())) abort();
    int descriptor = fileno(file);
    if (pwrite(descriptor, bytes, size, 0) != (ssize_t)size || ftruncate(descriptor, (off_t)size) != 0) abort();
    (void)snprintf(path, sizeof path, "/dev/fd/%d", descriptor);
    for (int ranked = 0; ranked < 2; ranked++) {
        ps_space space = dial_space(ranked);
        if (!loads_safely(&space, path)) abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    load(data, size);
    if (size < CONTENTS_AT + CHECKSUM_SIZE) return 0;
    uint8_t *sealed = malloc(size);
    if (!sealed) abort();
    seal(memcpy(sealed, data, size), size);
    load(sealed, size);
    free(sealed);
    return 0;
}
