/* The library against itself, on four-peg Hanoi: ranks against hashing, and two threads against one. */
#include "bench.h"

#include "../examples/rules/hanoi.h"

enum { HASHED, RANKED };
enum { DISCS = 12, FEWEST_MOVES = 81 }; /* OEIS A007664 */

static const uint32_t tower = 0;
static int discs = DISCS;

static ps_space space_for(int storage)
{
    ps_space space = hanoi_space(&discs);
    if (storage == RANKED) return space;
    return (ps_space){
        .state_size = space.state_size, .context = &discs, .neighbors = space.neighbors, .reversible = true};
}

static int64_t solve(int storage)
{
    ps_space space = space_for(storage);
    uint32_t goal = hanoi_goal(discs);
    ps_result result;
    bool right = ps_bfs(&space, &tower, &goal, NULL, &result) == PS_OK && result.length == FEWEST_MOVES;
    ps_result_free(&result);
    return right ? 0 : WRONG;
}

static int64_t explore(int storage, unsigned threads)
{
    ps_space space = space_for(storage);
    ps_layers layers;
    ps_status status = ps_explore(&space, &tower, NULL, NULL, &(ps_options){.threads = threads}, &layers);
    int64_t digest = status == PS_OK && layers.total == hanoi_goal(discs) + 1 ? layers_digest(&layers) : WRONG;
    ps_layers_free(&layers);
    return digest;
}

static int64_t tabulate(unsigned threads)
{
    ps_space space = space_for(RANKED);
    uint32_t goal = hanoi_goal(discs);
    ps_table *table;
    if (ps_table_from_goals(&space, &goal, 1, &(ps_options){.threads = threads}, &table) != PS_OK) return WRONG;
    bool right = ps_table_distance(table, &tower) == FEWEST_MOVES;
    int64_t digest = 0;
    for (uint32_t state = 0; state < goal; state += 101)
        digest = fold(digest, (int64_t)ps_table_distance(table, &state));
    ps_table_free(table);
    return right ? digest : WRONG;
}

static int64_t solve_hashed(void) { return solve(HASHED); }
static int64_t solve_ranked(void) { return solve(RANKED); }
static int64_t explore_hashed(void) { return explore(HASHED, 1); }
static int64_t explore_ranked(void) { return explore(RANKED, 1); }
static int64_t explore_hashed_on_two(void) { return explore(HASHED, 2); }
static int64_t explore_ranked_on_two(void) { return explore(RANKED, 2); }
static int64_t tabulate_on_one(void) { return tabulate(1); }
static int64_t tabulate_on_two(void) { return tabulate(2); }

static bool ranked_bfs(void) { return race(solve_hashed, solve_ranked, 1.2, 0); }
static bool ranked_explore(void) { return race(explore_hashed, explore_ranked, 1.2, 0); }
static bool threads_hashed(void) { return race(explore_hashed, explore_hashed_on_two, 1.6, 0); }
static bool threads_ranked(void) { return race(explore_ranked, explore_ranked_on_two, 1.6, 0); }
static bool threads_table(void) { return race(tabulate_on_one, tabulate_on_two, 1.6, 0); }

const workload hanoi_workloads[] = {
    {"ranked-bfs", ranked_bfs},
    {"ranked-explore", ranked_explore},
    {"threads-explore-hashed", threads_hashed},
    {"threads-explore-ranked", threads_ranked},
    {"threads-table", threads_table},
    {0},
};
