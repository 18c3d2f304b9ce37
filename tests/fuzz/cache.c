/* Cache files for the 3x3 puzzle. Each input gets a true size and checksum, to reach the tables; table.c covers the
   frame. Whatever they hold, a solution that is given must end at the goal. */
#define _POSIX_C_SOURCE 200809L
#include "../support/forgery.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char folder[] = "/tmp/puzzlesearch-fuzz-XXXXXX", path[64];

static void clean_up(void) { (void)remove(path), (void)rmdir(folder); }

static void solve_scrambles(const ps_tiles *tiles)
{
    const ps_space *space = ps_tiles_space(tiles);
    for (uint64_t seed = 0; seed < 4; seed++) {
        int board[9];
        ps_result found;
        ps_tiles_scramble(tiles, seed, board);
        ps_status status = ps_tiles_solve(tiles, board, &(ps_options){.max_expansions = 2000}, &found);
        const void *end = ps_result_state(&found, found.length);
        if (status == PS_OK ? !space->is_goal(end, space->context) : status != PS_INVALID && status != PS_LIMIT)
            abort();
        if (end && !(space->heuristic(end, NULL, space->context) >= 0)) abort();
        ps_result_free(&found);
    }
}

static void load(const uint8_t *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0) abort();
    ps_tiles *tiles;
    if (ps_tiles_new(&(ps_tiles_spec){.rows = 3, .columns = 3, .cache_dir = folder}, &tiles) != PS_OK) abort();
    ps_status status = ps_tiles_prepare(tiles, &(ps_options){.max_expansions = 1}); /* too few to rebuild them */
    if (status == PS_OK) solve_scrambles(tiles);
    else if (status != PS_LIMIT) abort();
    ps_tiles_free(tiles);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!*path) {
        if (!mkdtemp(folder) || atexit(clean_up) != 0) abort();
        (void)snprintf(path, sizeof path, "%s/tiles-3x3-blank0-by4.pdb", folder);
    }
    if (size < CONTENTS_AT + CHECKSUM_SIZE) return 0;
    uint8_t *sealed = malloc(size);
    if (!sealed) abort();
    seal(memcpy(sealed, data, size), size);
    load(sealed, size);
    free(sealed);
    return 0;
}
