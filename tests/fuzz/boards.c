/* Any bytes as a shape, a goal and a board: what is accepted survives encoding, and is solved if parity says so. */
#include <puzzlesearch.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CELLS = PS_MAX_TILES_SIDE * PS_MAX_TILES_SIDE };

/* Starts from 0 1 2 ..., since few arrays are boards. Three bytes then swap two cells, or overwrite one. */
static int *edit(size_t cells, const uint8_t *data, size_t size)
{
    int *board = malloc(cells * sizeof *board); /* no larger, so that reading past its end is seen */
    if (!board) abort();
    for (size_t cell = 0; cell < cells; cell++) board[cell] = (int)cell;
    for (; size >= 3; size -= 3, data += 3) {
        int *first = &board[data[1] % cells], *second = &board[data[2] % cells], tile = *first;
        *first = data[0] < 250 ? *second : (data[0] - 253) * 256 + data[2];
        if (data[0] < 250) *second = tile;
    }
    return board;
}

static void check_path(const ps_tiles *tiles, ps_status status, ps_status solvable, ps_result *path)
{
    const ps_space *space = ps_tiles_space(tiles);
    if (status != solvable) abort();
    if (status == PS_OK && !space->is_goal(ps_result_state(path, path->length), space->context)) abort();
    ps_result_free(path);
}

static void play(const ps_tiles *tiles, const int *board, size_t cells)
{
    uint8_t state[MOST_CELLS];
    int decoded[MOST_CELLS];
    ps_result path;
    ps_status solvable = ps_tiles_solvable(tiles, board);
    if ((ps_tiles_encode(tiles, board, state) == PS_INVALID) != (solvable == PS_INVALID)) abort();
    ps_tiles_decode(tiles, state, decoded);
    if (solvable != PS_INVALID && memcmp(decoded, board, cells * sizeof *board) != 0) abort();
    check_path(tiles, ps_tiles_solve_quickly(tiles, board, NULL, &path), solvable, &path);
    ps_status status = ps_tiles_solve(tiles, board, &(ps_options){.max_expansions = 500}, &path);
    check_path(tiles, status, status == PS_LIMIT && solvable == PS_OK ? PS_LIMIT : solvable, &path);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 3) return 0;
    ps_tiles_spec spec = {.rows = data[0] % 17 + 1, .columns = data[1] % 17 + 1, .table_memory = data[2] * 256U + 1};
    size_t cells = (size_t)spec.rows * (size_t)spec.columns, half = (size - 3) / 2;
    int *goal = edit(cells, data + 3, half), *board = edit(cells, data + 3 + half, half);
    ps_tiles *tiles;
    spec.goal = goal;
    if (ps_tiles_new(&spec, &tiles) == PS_OK) {
        if (ps_tiles_prepare(tiles, NULL) != (cells <= PS_MAX_TILES_TABLE_CELLS ? PS_OK : PS_LIMIT)) abort();
        play(tiles, board, cells);
    }
    ps_tiles_free(tiles);
    free(goal);
    free(board);
    return 0;
}
