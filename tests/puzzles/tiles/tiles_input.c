/* What the tiles refuse, and the layout of their spec. */
#include "support/boards.h"

static void expect_bad_spec(ps_tiles_spec spec, const char *words)
{
    ps_tiles *tiles = (ps_tiles *)&spec;
    expect_error(ps_tiles_new(&spec, &tiles), PS_INVALID, words);
    expect(!tiles);
}

TEST(a_bad_spec_is_refused_by_name)
{
    expect_bad_spec((ps_tiles_spec){0}, "rows is 0, not 2 to 16");
    expect_bad_spec((ps_tiles_spec){.rows = 1, .columns = 4}, "rows is 1");
    expect_bad_spec((ps_tiles_spec){.rows = 16, .columns = 17}, "columns is 17");
    expect_bad_spec((ps_tiles_spec){.rows = 2, .columns = -2}, "columns is -2");
    expect_bad_spec((ps_tiles_spec){.rows = 2, .columns = 2, .goal = (int[]){1, 2, 3, 4}}, "the goal has 4");
    expect_bad_spec((ps_tiles_spec){.rows = 2, .columns = 2, .reserved[7] = 1}, "reserved[7]");
    expect_bad_spec((ps_tiles_spec){.rows = 2, .columns = 2, .allocator = &(ps_allocator){0}}, "resize is NULL");
}

static const struct {
    const int *board;
    const char *words;
} bad_boards[] = {
    {NULL, "board is NULL"},
    {(const int[]){1, 2, 3, 4, 3, 0}, "has 3 twice: the second is in row 2, column 2"},
    {(const int[]){1, 2, 3, 4, 5, 6}, "has 6 in row 2, column 3: a 2x3 board holds 0 to 5"},
    {(const int[]){1, 2, -1, 4, 5, 0}, "has -1 in row 1, column 3"},
    {(const int[]){1, 2, 3, 4, 5, 256}, "has 256"},
};

TEST_EACH(a_bad_board_is_refused_by_every_call, COUNT(bad_boards))
{
    board goal = board_ascending(2, 3);
    ps_tiles *tiles = tiles_for(&goal, (ps_tiles_spec){0});
    const int *bad = bad_boards[variant].board;
    const char *words = bad_boards[variant].words;
    ps_result result = {.length = 1};
    uint64_t state;
    expect_error(ps_sliding_puzzle(bad), PS_INVALID, words);
    expect_error(ps_tiles_encode(tiles, bad, &state), PS_INVALID, words);
    expect_error(ps_tiles_solvable(tiles, bad), PS_INVALID, words);
    expect_error(ps_tiles_solve(tiles, bad, NULL, &result), PS_INVALID, words);
    expect_number(result.length, 0);
    expect_error(ps_tiles_solve_quickly(tiles, bad, NULL, &result), PS_INVALID, words);
    ps_tiles_free(tiles);
}

TEST(null_arguments_and_bad_options_are_refused)
{
    board goal = board_ascending(2, 3), untouched = goal;
    ps_tiles *tiles = tiles_for(&goal, (ps_tiles_spec){0}), *none;
    ps_options bad = {.max_seconds = -1};
    ps_result result;
    uint64_t state = 0;
    expect_error(ps_tiles_new(NULL, &none), PS_INVALID, "spec is NULL");
    expect_error(ps_tiles_new(&(ps_tiles_spec){.rows = 2, .columns = 2}, NULL), PS_INVALID, "out is NULL");
    expect_error(ps_tiles_encode(NULL, goal.at, &state), PS_INVALID, "tiles is NULL");
    expect_error(ps_tiles_encode(tiles, goal.at, NULL), PS_INVALID, "state is NULL");
    expect_error(ps_tiles_scramble(NULL, 1, untouched.at), PS_INVALID, "tiles is NULL");
    expect_error(ps_tiles_scramble(tiles, 1, NULL), PS_INVALID, "board is NULL");
    expect_error(ps_tiles_prepare(NULL, NULL), PS_INVALID, "tiles is NULL");
    expect_error(ps_tiles_prepare(tiles, &bad), PS_INVALID, "max_seconds is -1");
    expect_error(ps_tiles_solve(NULL, goal.at, NULL, &result), PS_INVALID, "tiles is NULL");
    expect_error(ps_tiles_solve(tiles, goal.at, NULL, NULL), PS_INVALID, "out is NULL");
    expect_error(ps_tiles_solve_quickly(tiles, goal.at, &bad, &result), PS_INVALID, "max_seconds is -1");
    ps_tiles_decode(NULL, &state, untouched.at);
    ps_tiles_decode(tiles, NULL, untouched.at);
    ps_tiles_decode(tiles, &state, NULL);
    expect(memcmp(&untouched, &goal, sizeof goal) == 0 && !ps_tiles_space(NULL));
    ps_tiles_free(NULL);
    ps_tiles_free(tiles);
}

TEST(an_unsolvable_board_of_any_size_is_answered_without_a_search)
{
    board goal = board_ascending(16, 16), start = goal;
    ps_tiles *tiles = tiles_for(&goal, (ps_tiles_spec){0});
    ps_result result;
    start.at[0] = 2;
    start.at[1] = 1;
    expect_error(ps_tiles_solve(tiles, start.at, NULL, &result), PS_NO_PATH, "unsolvable");
    expect(!result.states && result.stats.expanded == 0);
    expect_error(ps_tiles_solve_quickly(tiles, start.at, NULL, &result), PS_NO_PATH, "unsolvable");
    ps_tiles_free(tiles);
}

TEST(the_tiles_spec_keeps_its_layout)
{
    size_t word = sizeof(void *);
    expect_number(offsetof(ps_tiles_spec, rows), 0);
    expect_number(offsetof(ps_tiles_spec, columns), 4);
    expect_number(offsetof(ps_tiles_spec, goal), 8);
    expect_number(offsetof(ps_tiles_spec, table_memory), word == 8 ? 16 : 12);
    expect_number(offsetof(ps_tiles_spec, cache_dir), word == 8 ? 24 : 16);
    expect_number(offsetof(ps_tiles_spec, allocator), word == 8 ? 32 : 20);
    expect_number(offsetof(ps_tiles_spec, reserved), word == 8 ? 40 : 24);
    expect_number(sizeof(ps_tiles_spec), word == 8 ? 104 : 88);
}
