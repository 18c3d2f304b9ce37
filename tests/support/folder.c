#define _POSIX_C_SOURCE 200809L
#include "folder.h"

#include "scratch.h"
#include "test.h"

#include <dirent.h>
#include <stdio.h>
#include <unistd.h>

static void read_file(const char *path, listing *all)
{
    uint64_t digest = 0;
    FILE *file = fopen(path, "rb");
    expect(file);
    for (const char *letter = path; *letter; letter++) digest = digest * 31 + (uint64_t)*letter;
    for (int byte; (byte = getc(file)) != EOF; all->bytes++) digest = digest * 31 + (uint64_t)byte;
    expect(fclose(file) == 0);
    all->digest += digest;
}

listing list_scratch_folder(void)
{
    listing found = {0};
    DIR *folder = opendir(scratch_path());
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        if (entry->d_name[0] == '.') continue;
        expect(found.count < MOST_FILES);
        char *path = found.paths[found.count++];
        expect(snprintf(path, sizeof *found.paths, "%s/%s", scratch_path(), entry->d_name) < (int)sizeof *found.paths);
        read_file(path, &found);
    }
    if (folder) closedir(folder);
    return found;
}

void remove_scratch_folder(void)
{
    listing left = list_scratch_folder();
    for (size_t i = 0; i < left.count; i++) expect(remove(left.paths[i]) == 0);
    rmdir(scratch_path());
}
