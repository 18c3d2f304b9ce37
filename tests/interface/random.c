/* Every call against the naive answer, on seeded random graphs of every kind. */
#include "support/calls.h"

#include <math.h>

enum { SMALL_GRAPHS = 3000, MEDIUM_GRAPHS = 40 };

static graph *small_graph(uint32_t seed) { return graph_random(seed, 1 + seed % 24); }

TEST_EACH(every_call_is_right_on_small_graphs, CALLS)
{
    for (uint32_t seed = 0; seed < SMALL_GRAPHS; seed++) {
        graph *g = small_graph(seed);
        expect_answer(variant, g, NULL);
        graph_free(g);
    }
}

TEST_EACH(max_cost_is_inclusive_and_too_far_is_a_proof, PATHS + 1)
{
    bool by_moves = variant == PS_BFS || variant == PS_BIDIRECTIONAL_BFS || variant == EXPLORE;
    for (uint32_t seed = 0; seed < SMALL_GRAPHS; seed++) {
        graph *g = small_graph(seed);
        double best = (by_moves ? g->moves_left : g->weight_left)[g->starts[0]];
        const double limits[] = {best, best, best - 1, best - 0.5, best + 1, 0, 3};
        double limit = fmax(limits[seed % COUNT(limits)], 0) * (by_moves ? 1 : g->unit);
        expect_answer(variant, g, &(ps_options){.max_cost = limit, .has_max_cost = limit == 0});
        graph_free(g);
    }
}

TEST_EACH(a_weighted_answer_is_within_its_bound_and_within_max_cost, 7)
{
    const int calls[] = {PS_ASTAR, PS_IDASTAR, PS_AUTO, PS_BIDIRECTIONAL_ASTAR, PS_BEAM, PS_ANYTIME, PATHS};
    const double weights[] = {1, 1.3, 1.5, 2, 1e307};
    for (uint32_t seed = 0; seed < SMALL_GRAPHS; seed++) {
        graph *g = small_graph(seed);
        ps_options options = {.weight = weights[seed % COUNT(weights)]};
        expect_answer(calls[variant], g, &options);
        options.max_cost = (g->weight_left[g->starts[0]] + seed % 2) * g->unit;
        expect_answer(calls[variant], g, &options);
        graph_free(g);
    }
}

TEST(idastar_is_right_when_its_transposition_table_overflows)
{
    for (uint32_t seed = 0; seed < 400; seed++) {
        graph *g = graph_random(seed, 30 + seed);
        expect_answer(PS_IDASTAR, g, &(ps_options){.weight = 1 + seed % 2 * 0.5});
        graph_free(g);
    }
}

TEST_EACH(rounding_under_a_weight_never_lifts_the_lower_bound_above_the_truth, 2)
{
    graph *g = variant ? graph_random(3504, 26) : graph_random(4197, 119);
    expect_ok(checked_call(PS_ASTAR + variant, g, &(ps_options){.weight = 1.3}));
    graph_free(g);
}

/* In these graphs, states share their hash in pairs. */
TEST_EACH(states_that_share_a_hash_do_not_keep_idastar_from_ending, 3)
{
    const uint32_t graphs[][2] = {{1044, 394}, {1673, 323}, {3806, 356}};
    graph *g = graph_random(graphs[variant][0], graphs[variant][1]);
    expect(g->twins);
    expect_answer(PS_IDASTAR, g, &(ps_options){.max_expansions = 1000000});
    graph_free(g);
}

/* IDA* is left to the small graphs: with so many distinct costs, it would take an iteration for each. */
static void expect_all_answers(graph *g, int last_call)
{
    for (int call = 0; call <= last_call; call++)
        if (call != PS_IDASTAR) expect_answer(call, g, NULL);
    graph_free(g);
}

TEST(every_call_is_right_on_medium_graphs)
{
    for (uint32_t seed = 0; seed < MEDIUM_GRAPHS; seed++)
        expect_all_answers(graph_random(seed, 100 + seed * 40), CHECK);
}

TEST_EACH(every_call_is_right_on_graphs_that_outgrow_the_cache, 3)
{
    const uint64_t seeds[] = {11, 25, 29}; /* 8 bytes; sparse ranks, twins and tenths; 10 bytes and huge costs */
    expect_all_answers(graph_random(seeds[variant], 110000), PATHS);
}
