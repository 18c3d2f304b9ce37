/* ps_tiles_solve_quickly. */
#include "support/boards.h"

#include <stdlib.h>

TEST_EACH(any_shape_and_goal_is_solved_in_work_proportional_to_the_moves, PS_MAX_TILES_SIDE - 1)
{
    uint64_t seed = (uint64_t)variant;
    for (int columns = 2, rows = variant + 2; columns <= PS_MAX_TILES_SIDE; columns += columns < 6 ? 1 : 5) {
        board goal = board_shuffled(rows, columns, &seed), start = goal;
        ps_tiles *tiles = tiles_for(&goal, (ps_tiles_spec){0});
        expect_ok(ps_tiles_scramble(tiles, seed, start.at));
        ps_result found = expect_solved(ps_tiles_solve_quickly, tiles, &start, &goal, NULL);
        expect((double)found.length <= 5 * found.stats.lower_bound + 50);
        expect(found.stats.expanded <= 6 * found.length + 20000);
        ps_tiles_free(tiles);
    }
}

TEST(the_goals_blank_may_be_in_any_cell)
{
    uint64_t seed = 1;
    for (int cell = 0; cell < 5 * 6; cell++) {
        board goal = board_ascending(5, 6), start = goal;
        goal.at[5 * 6 - 1] = goal.at[cell];
        goal.at[cell] = 0;
        ps_tiles *tiles = tiles_for(&goal, (ps_tiles_spec){0});
        expect_ok(ps_tiles_scramble(tiles, seed++, start.at));
        expect(!expect_solved(ps_tiles_solve_quickly, tiles, &start, &goal, NULL).optimal);
        ps_result still = expect_solved(ps_tiles_solve_quickly, tiles, &goal, &goal, NULL);
        expect(still.length == 0 && still.optimal);
        ps_tiles_free(tiles);
    }
}

TEST(small_boards_take_little_more_than_the_fewest_moves)
{
    board goal = board_ascending(2, 4);
    uint8_t *truth = board_distances(&goal);
    ps_tiles *tiles = tiles_for(&goal, (ps_tiles_spec){0});
    size_t fewest = 0, taken = 0;
    for (size_t i = 0; i < board_count(&goal); i += 37) {
        if (truth[i] == UNSOLVABLE) continue;
        board start = board_numbered(&goal, i);
        ps_result found = expect_solved(ps_tiles_solve_quickly, tiles, &start, &goal, NULL);
        expect(found.stats.lower_bound <= truth[i] && (!found.optimal || found.length == truth[i]));
        fewest += truth[i];
        taken += found.length;
    }
    expect(taken < fewest * 3 / 2);
    free(truth);
    ps_tiles_free(tiles);
}

static bool cancel(const ps_stats *stats, void *context) { return (void)stats, (void)context, false; }

static void expect_gives_up(const ps_tiles *tiles, const board *start, ps_options options, ps_status status,
                            const char *words)
{
    ps_result none;
    expect_error(ps_tiles_solve_quickly(tiles, start->at, &options, &none), status, words);
    expect(!none.states && (!options.max_expansions || none.stats.expanded == options.max_expansions));
}

TEST(the_quick_solver_keeps_to_every_limit)
{
    board goal = board_ascending(2, 6), start = goal;
    ps_tiles *tiles = tiles_for(&goal, (ps_tiles_spec){0});
    expect_ok(ps_tiles_scramble(tiles, 1, start.at));
    ps_result found = expect_solved(ps_tiles_solve_quickly, tiles, &start, &goal, NULL);
    for (uint64_t limit = 1; limit < found.stats.expanded; limit++)
        expect_gives_up(tiles, &start, (ps_options){.max_expansions = limit}, PS_LIMIT, "expansions");
    expect_gives_up(tiles, &start, (ps_options){.max_memory = 1000}, PS_LIMIT, "memory");
    expect_gives_up(tiles, &start, (ps_options){.max_seconds = 1e-9}, PS_LIMIT, "time limit of 1e-09");
    expect_gives_up(tiles, &start, (ps_options){.progress = cancel}, PS_CANCELLED, "cancelled");
    expect_gives_up(tiles, &start, (ps_options){.max_cost = (double)found.length - 1}, PS_LIMIT, "the quick solution");
    expect_gives_up(tiles, &start, (ps_options){.max_cost = found.stats.lower_bound - 1}, PS_TOO_FAR, "at least");
    ps_options enough = {.max_cost = (double)found.length, .max_expansions = found.stats.expanded + 1};
    expect_number(expect_solved(ps_tiles_solve_quickly, tiles, &start, &goal, &enough).length, found.length);
    ps_tiles_free(tiles);
}

static ps_status solve_quickly(const ps_allocator *allocator, void *tiles)
{
    board start = board_from_text("05432/19876");
    ps_result path;
    ps_status status = ps_tiles_solve_quickly(tiles, start.at, &(ps_options){.allocator = allocator}, &path);
    if (status == PS_OK) expect_number(expect_slides(tiles, &start, &path).at[0], 1);
    ps_result_free(&path);
    return status;
}

TEST(the_quick_solver_survives_each_refused_allocation)
{
    board goal = board_ascending(2, 5);
    ps_tiles *tiles = tiles_for(&goal, (ps_tiles_spec){0});
    expect_survives_refusals(solve_quickly, tiles);
    ps_tiles_free(tiles);
}
