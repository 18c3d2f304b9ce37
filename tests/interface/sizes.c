/* Extreme states, fans and paths. Any call that took more than linear time here would not finish. */
#include "support/calls.h"

enum { MILLION = 1000000 };

static graph *ring(uint32_t nodes, size_t state_size)
{
    graph *g = graph_new(nodes);
    g->space.state_size = state_size;
    g->space.reversible = true;
    g->goals[0] = nodes / 2;
    for (uint32_t node = 0; node < nodes; node++) graph_add(g, node, (node + 1) % nodes, 1);
    return graph_finish(g);
}

TEST_EACH(states_may_be_64_kib, 2)
{
    graph *g = ring(40, 65536 + (size_t)variant);
    for (int call = 0; call < CALLS; call++) expect_ok(checked_call(call, g, NULL));
    graph_free(g);
}

TEST(the_largest_state_is_searched_and_one_byte_more_is_refused)
{
    graph *g = ring(2, PS_MAX_STATE_SIZE);
    expect_ok(checked_call(PS_BFS, g, NULL));
    g->space.state_size++;
    ps_result path;
    expect_error(ps_bfs(&g->space, g->start, g->goal, NULL, &path), PS_INVALID, "16777217");
    graph_free(g);
}

/* Where the array for every rank would be large, a search begins by hashing, and changes over if it grows. */
TEST_EACH(ranks_may_be_far_more_than_the_states_that_are_reached, 4)
{
    int call = variant % 2 ? EXPLORE : TABLE_FROM_GOALS;
    graph *g = graph_new(variant < 2 ? 100 : 40000);
    uint64_t seed = 1;
    g->space.reversible = true;
    for (uint32_t node = 1; node < g->node_count; node++) graph_add(g, random_below(&seed, node), node, 1);
    g->rank_stride = (call == EXPLORE ? 64U : 16U) * MILLION / g->node_count;
    expect_ok(checked_call(call, graph_finish(g), NULL));
    graph_free(g);
}

TEST(a_state_may_have_a_million_neighbors)
{
    graph *g = graph_new(MILLION + 2);
    for (uint32_t node = 1; node <= MILLION; node++) graph_add(g, 0, node, 1);
    graph_add(g, MILLION, MILLION + 1, 1);
    graph_finish(g)->space.heuristic = NULL;
    for (int driver = 0; driver < DRIVERS; driver++)
        expect_ok(checked_call(driver, g, &(ps_options){.beam_width = MILLION}));
    expect_ok(checked_call(PATHS, g, NULL));
    expect_ok(checked_call(CHECK, g, NULL));
    graph_free(g);
}

TEST(a_path_may_have_a_million_moves)
{
    graph *g = graph_grid(MILLION + 1, 1, false);
    for (int driver = 0; driver < DRIVERS; driver++) expect_ok(checked_call(driver, g, NULL));
    graph_free(g);
}

TEST_EACH(analysis_takes_a_deep_thin_space_in_linear_time, 2)
{
    graph *g = graph_grid(MILLION / 10, 1, variant);
    for (int call = EXPLORE; call <= TABLE_FROM_START; call++) expect_ok(checked_call(call, g, NULL));
    ps_paths *paths;
    ps_result path;
    expect_ok(ps_paths_new(&g->space, g->start, g->goal, NULL, &paths));
    expect_ok(ps_paths_next(paths, &path));
    expect_number(path.length, g->node_count - 1);
    ps_result_free(&path);
    ps_paths_free(paths);
    graph_free(g);
}
