/* The files of an unfinished exploration. An input is a list of edits to them, after which the work goes on. It must
   come to the true count or be refused, unless the journal's checksums were forged; then it must only end cleanly. */
#define _DEFAULT_SOURCE
#include "../support/forgery.h"

#include <fcntl.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { HEADER_SIZE = 72, RECORD_SIZE = 80, EDIT_SIZE = 4, ONE_WAY = 1, FORGED = 2 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static char folder[] = P_tmpdir "/work_dir-XXXXXX";

static void remove_folder(void) { rmdir(folder); }

static glob_t files_named(const char *ending)
{
    char pattern[64];
    glob_t found = {0};
    (void)snprintf(pattern, sizeof pattern, "%s/*%s", folder, ending);
    glob(pattern, 0, NULL, &found);
    return found;
}

/* Which file, an offset of two bytes whose top bit says to cut it there, and a byte to write. */
static void edit(const glob_t *files, const uint8_t *how)
{
    int file = open(files->gl_pathv[how[0] % files->gl_pathc], O_WRONLY);
    off_t offset = (how[1] << 8 | how[2]) % 1024;
    if (file < 0 || (how[1] & 0x80 ? ftruncate(file, offset) : pwrite(file, &how[3], 1, offset)) < 0) abort();
    close(file);
}

static void forge_records(void)
{
    glob_t journal = files_named(".journal");
    int file = open(journal.gl_pathv[0], O_RDWR);
    uint8_t record[RECORD_SIZE];
    for (off_t depth = 0, at = HEADER_SIZE; pread(file, record, RECORD_SIZE, at) == RECORD_SIZE; at += RECORD_SIZE) {
        put_number(record + RECORD_SIZE - 8, checksum_of(record, RECORD_SIZE - 8) + (uint64_t)++depth);
        if (pwrite(file, record, RECORD_SIZE, at) != RECORD_SIZE) abort();
    }
    close(file);
    globfree(&journal);
}

/* The corners of a cube of six dimensions. */
static void flip_a_bit(const void *state, ps_edges *out, void *context)
{
    (void)context;
    for (int bit = 0; bit < 6; bit++) ps_emit(out, &(uint8_t){(uint8_t)(*(const uint8_t *)state ^ 1 << bit)}, bit, 1);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static bool has_folder;
    if (!has_folder && (!mkdtemp(folder) || atexit(remove_folder))) abort();
    has_folder = true;
    if (!size) return 0;
    ps_space space = {.state_size = 1, .neighbors = flip_a_bit, .reversible = !(*data & ONE_WAY)};
    ps_options options = {.work_dir = folder, .max_cost = 3, .max_memory = 1 << 20};
    ps_layers layers;
    if (ps_explore(&space, "", NULL, NULL, &options, &layers) != PS_OK) abort();
    ps_layers_free(&layers);

    glob_t files = files_named("");
    for (size_t at = 1; at + EDIT_SIZE <= size; at += EDIT_SIZE) edit(&files, data + at);
    globfree(&files);
    if (*data & FORGED) forge_records();
    options.max_cost = 20;
    ps_status status = ps_explore(&space, "", NULL, NULL, &options, &layers);
    bool refused = status == PS_INVALID || status == PS_IO; /* a journal that is cut short names files that are gone */
    if (!(*data & FORGED) && !refused && (status != PS_OK || layers.total != 64)) abort();
    ps_layers_free(&layers);

    files = files_named("");
    for (size_t i = 0; i < files.gl_pathc; i++) unlink(files.gl_pathv[i]);
    globfree(&files);
    return 0;
}
