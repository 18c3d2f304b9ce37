/* Optimal lengths of sliding-tile boards. */
#include "../support/boards.h"
#include "data.h"

#include <stdlib.h>

/* A row is a number, the tiles, and perhaps the optimal length. */
static bool read_row(FILE *file, board *start, size_t *length)
{
    char line[256], *at = line;
    if (!data_line(file, line, sizeof line)) return false;
    expect(strtol(at, &at, 10) > 0);
    for (int cell = 0; cell < start->rows * start->columns; cell++) start->at[cell] = (int)strtol(at, &at, 10);
    *length = strtoul(at, NULL, 10);
    return true;
}

TEST(korfs_100_boards_take_their_published_lengths_and_the_quick_solver_at_most_half_as_much_again)
{
    board goal = board_from_text("0123/4567/89ab/cdef"), start = goal;
    ps_tiles *tiles = tiles_for(&goal, (ps_tiles_spec){0});
    ps_options options = {.threads = 2};
    size_t length, fewest = 0, quick = 0;
    FILE *file = data_open("korf100.txt");
    expect_ok(ps_tiles_prepare(tiles, &options));
    while (read_row(file, &start, &length)) {
        expect_number(expect_solved(ps_tiles_solve, tiles, &start, &goal, &options).length, length);
        fewest += length;
        quick += expect_solved(ps_tiles_solve_quickly, tiles, &start, &goal, NULL).length;
    }
    expect_number(fewest, 5305);
    expect(quick <= fewest * 3 / 2);
    expect(fclose(file) == 0);
    ps_tiles_free(tiles);
}

TEST(one_of_the_hardest_4x4_boards_needs_80_moves)
{
    board goal = board_ascending(4, 4), start = goal;
    ps_tiles *tiles = tiles_for(&goal, (ps_tiles_spec){.table_memory = 256 << 20}); /* 7-8 */
    ps_options options = {.threads = 2};
    FILE *file = data_open("fifteen-80.txt");
    expect(read_row(file, &start, &(size_t){0}) && fclose(file) == 0);
    expect_ok(ps_tiles_prepare(tiles, &options));
    expect_number(expect_solved(ps_tiles_solve, tiles, &start, &goal, &options).length, 80);
    ps_tiles_free(tiles);
}
