/* The drivers on sliding tiles, against solvers written for them. */
#include "sliding.h"

static int64_t astar_theirs(void) { return each_board(baseline_astar); }
static int64_t astar_ours(void) { return each_board_through(ps_astar, &tile_space, (ps_options){0}); }
static int64_t bfs_theirs(void) { return each_board(baseline_bfs); }
static int64_t bfs_ours(void) { return each_board_through(ps_bfs, &tile_space, (ps_options){0}); }
static int64_t bidirectional_theirs(void) { return each_board(baseline_bidirectional); }
static int64_t bidirectional_ours(void)
{
    return each_board_through(ps_bidirectional_bfs, &tile_space, (ps_options){0});
}
static int64_t idastar_ours(void) { return each_board_through(ps_idastar, &tile_space, (ps_options){0}); }
static int64_t idastar_on_two(void) { return each_board_through(ps_idastar, &tile_space, (ps_options){.threads = 2}); }

static bool astar(void)
{
    pick_large_boards();
    return race(astar_theirs, astar_ours, 3, 0.7);
}

static bool astar_small(void)
{
    pick_small_boards();
    return race(astar_theirs, astar_ours, 1.3, 0);
}

static bool bfs(void)
{
    pick_boards(3, 4, 2, 120, 26, 0, 100000000);
    return race(bfs_theirs, bfs_ours, 3.3, 0.7);
}

static bool bidirectional(void)
{
    pick_boards(4, 4, 3, 150, 40, 0, 20000000);
    return race(bidirectional_theirs, bidirectional_ours, 3.3, 0.7);
}

static bool idastar(void)
{
    pick_large_boards();
    return race(idastar_theirs, idastar_ours, 0.5, 0);
}

static bool idastar_threads(void)
{
    pick_large_boards();
    return race(idastar_ours, idastar_on_two, 1.6, 0);
}

static int64_t solve_hard(const ps_space *space, unsigned threads)
{
    return each_board_through(ps_solve, space, (ps_options){.max_memory = 64 << 20, .threads = threads});
}

static int64_t hard_plain(void) { return solve_hard(&tile_space, 1); }
static int64_t hard_expanding(void) { return solve_hard(&expanding_tile_space, 1); }
static int64_t hard_on_two(void) { return solve_hard(&tile_space, 2); }
static int64_t solve_ours(void) { return each_board_through(ps_solve, &tile_space, (ps_options){0}); }

static bool race_on_hard_boards(job *theirs, job *ours, double least_speed)
{
    pick_boards(4, 4, 2, 1000, 0, 120000000, 300000000);
    return race(theirs, ours, least_speed, 0);
}

static bool hard_tiles(void) { return race_on_hard_boards(idastar_theirs, hard_plain, 1.5); }
static bool hard_tiles_expand(void) { return race_on_hard_boards(idastar_theirs, hard_expanding, 2.2); }
static bool solve_threads(void) { return race_on_hard_boards(hard_plain, hard_on_two, 1.7); }

static bool solve_against_astar(void)
{
    pick_large_boards();
    return race(astar_ours, solve_ours, 0.9, 0);
}

static bool solve_against_astar_small(void)
{
    pick_small_boards();
    return race(astar_ours, solve_ours, 0.9, 0);
}

static int64_t both_ends(void)
{
    return each_board_through(ps_bidirectional_astar, &symmetric_tile_space, (ps_options){0});
}

static bool bidirectional_astar(void)
{
    sample one, both;
    pick_large_boards();
    measure_both(astar_ours, both_ends, &one, &both);
    astar_ours();
    double share = (double)board_expansions;
    both_ends();
    share = (double)board_expansions / share;
    printf("speed %5.2fx (target 1; %.3f s against %.3f s)  expansions %.2fx (target 0.55)", one.seconds / both.seconds,
           both.seconds, one.seconds, share);
    return verdict(one.digest == both.digest && one.digest != WRONG, both.seconds < one.seconds && share <= 0.55);
}

const workload tile_workloads[] = {
    {"astar", astar},
    {"astar-small", astar_small},
    {"bfs", bfs},
    {"bidirectional", bidirectional},
    {"idastar", idastar},
    {"threads-idastar", idastar_threads},
    {"hard-tiles", hard_tiles},
    {"hard-tiles-expand", hard_tiles_expand},
    {"threads-solve", solve_threads},
    {"solve", solve_against_astar},
    {"solve-small", solve_against_astar_small},
    {"bidirectional-astar", bidirectional_astar},
    {0},
};
