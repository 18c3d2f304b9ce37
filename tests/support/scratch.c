#include "scratch.h"

#include "test.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

const char *scratch_path(void)
{
    static char path[1024];
    const char *folder = getenv("TMPDIR");
    (void)snprintf(path, sizeof path, "%s/puzzlesearch-test-%ld", folder ? folder : "/tmp", (long)getpid());
    return path;
}

void scratch_write(const void *bytes, size_t size)
{
    (void)remove(scratch_path());
    FILE *file = fopen(scratch_path(), "wb");
    expect(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

size_t read_whole_file(const char *path, void *bytes, size_t capacity)
{
    FILE *file = fopen(path, "rb");
    expect(file);
    size_t size = fread(bytes, 1, capacity, file);
    expect(size < capacity && fclose(file) == 0);
    return size;
}
