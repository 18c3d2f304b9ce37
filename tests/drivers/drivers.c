/* The drivers, on inputs that search libraries have got wrong, and on extreme sizes. */
#include "support/calls.h"

#include <math.h>

/* The states of the path that a driver finds from S to G, at that cost. */
static void expect_route(int driver, const char *text, const char *route, double cost)
{
    graph *g = graph_parse(text);
    ps_result path;
    expect_ok(drivers[driver](&g->space, "S", "G", NULL, &path));
    expect_playable(&g->space, "S", &path);
    expect(path.optimal == seeks_the_best(driver) && path.length + 1 == strlen(route) &&
           memcmp(path.states, route, strlen(route)) == 0);
    expect_number(path.cost, cost);
    ps_result_free(&path);
    graph_free(g);
}

static void expect_cheapest_route(const char *text, const char *route, double cost)
{
    for (int driver = PS_ASTAR; driver < DRIVERS; driver++)
        if (seeks_the_best(driver)) expect_route(driver, text, route, cost);
}

TEST_EACH(the_first_contact_of_two_frontiers_is_not_taken_for_the_best, DRIVERS)
{
    expect_route(variant, "S-a, S-b, G-c, G-d, a-e, e-c, b-d", "SbdG", 3);
}

TEST_EACH(a_one_way_arc_is_never_played_backward, DRIVERS) { expect_route(variant, "G>S, S>A>B>G, G>A", "SABG", 3); }

TEST_EACH(breadth_first_drivers_find_the_fewest_moves_and_report_their_cost, 2)
{
    expect_route(variant, "S>A>B>G, S>C>G 9", "SCG", 18);
}

TEST(a_state_is_reopened_under_an_inconsistent_heuristic)
{
    expect_cheapest_route("S>A 4, S>B, B>A, A>G 5, h(B) = 5", "SBAG", 7);
}

TEST(a_cost_that_drops_moves_up_the_queue) { expect_cheapest_route("S>G 4, S>A 5, S>B>A>G", "SBAG", 3); }

TEST(a_goal_beyond_the_bound_is_not_accepted) { expect_cheapest_route("S>G 9, S>A>G", "SAG", 2); }

TEST(sums_do_not_wrap_at_32_bits) { expect_cheapest_route("S>A 3e9, A>G 3e9, S>G 4e9, h(A) = 3e9", "SG", 4e9); }

TEST(a_cycle_of_zero_cost_ends) { expect_cheapest_route("S>A, A>B 0, B>A 0, B>G", "SABG", 2); }

TEST(whole_costs_are_exact_to_2_to_the_53)
{
    expect_cheapest_route("S>G 0x1p53, S>A 9007199254740990, A>G", "SAG", 0x1p53 - 1);
}

TEST(costs_may_be_tiny_or_vast)
{
    expect_cheapest_route("S>G 0x3p-1000, S>A>G 0x1p-1000", "SAG", 0x1p-999);
    expect_cheapest_route("S>G 0x3p1000, S>A>G 0x1p1000", "SAG", 0x1p1001);
}

TEST(the_cheapest_of_parallel_moves_is_played) { expect_cheapest_route("S>G 5, S>G 2, S>G 3", "SG", 2); }

TEST_EACH(a_start_that_is_the_goal_takes_no_moves, DRIVERS)
{
    graph *g = graph_parse("S-A");
    ps_result path;
    g->space.heuristic = NULL;
    expect_ok(drivers[variant](&g->space, "S", "S", NULL, &path));
    expect(path.length == 0 && path.cost == 0 && path.optimal && path.stats.expanded == 0);
    expect(*(const char *)ps_result_state(&path, 0) == 'S' && !ps_result_state(&path, 1));
    ps_result_free(&path);
    graph_free(g);
}

TEST_EACH(a_goal_state_overrides_is_goal, DRIVERS)
{
    graph *g = graph_parse("S>G>A");
    ps_result path;
    g->space.heuristic = NULL;
    expect_ok(drivers[variant](&g->space, "S", "A", NULL, &path));
    expect_number(path.length, 2);
    ps_result_free(&path);
    graph_free(g);
}

static ps_stats stats_of(int driver, graph *g, const ps_options *options, ps_status wanted)
{
    ps_result path;
    expect_status(drivers[driver](&g->space, g->start, g->goal, options, &path), wanted);
    ps_stats stats = path.stats;
    ps_result_free(&path);
    graph_free(g);
    return stats;
}

TEST_EACH(statistics_count_states_and_moves, 2)
{
    ps_stats stats = stats_of(variant ? PS_ASTAR : PS_BFS, graph_parse("S>A>C, S>B>C, C>S, A>S"), NULL, PS_NO_PATH);
    expect_number(stats.expanded, 4);
    expect_number(stats.generated, 6);
    expect(stats.stored == 4 || stats.stored == 5); /* the goal may be held too */
    expect_number(stats.reopened, 0);
    expect(stats.peak_memory > 0 && stats.seconds >= 0);
}

TEST(only_an_expanded_state_counts_as_reopened_and_never_for_rounding)
{
    expect_number(stats_of(PS_ASTAR, graph_parse("S>A 4, S>B>A, A>G 5, h(B) = 5"), NULL, PS_OK).reopened, 1);
    expect_number(stats_of(PS_ASTAR, graph_parse("S>A 4, S>B>A, A>G 5"), NULL, PS_OK).reopened, 0);
    expect_number(stats_of(PS_ASTAR, graph_parse("S>A 0.8, S>B 0.1, B>A 0.7, A>G 5, h(B) = 5"), NULL, PS_OK).reopened,
                  0);
}

TEST_EACH(a_dead_end_is_never_expanded, 2)
{
    expect_number(stats_of(PS_ASTAR + variant, graph_parse("S>A>B, h(S) = inf"), NULL, PS_NO_PATH).expanded, 0);
    expect_number(stats_of(PS_ASTAR + variant, graph_parse("S>A>B, h(A) = inf"), NULL, PS_NO_PATH).expanded, 1);
}

TEST_EACH(an_exact_heuristic_leads_straight_through_ties, 2)
{
    graph *g = graph_grid(30, 30, false);
    expect_number(stats_of(PS_ASTAR + variant, g, NULL, PS_OK).expanded, 58);
}

TEST_EACH(a_weight_saves_expansions, 2)
{
    graph *g = graph_grid(30, 30, false);
    for (uint32_t node = 0; node < g->node_count; node++) g->estimates[0][node] /= 2;
    expect(stats_of(PS_ASTAR + variant, g, &(ps_options){.weight = 3}, PS_OK).expanded < 200);
}

TEST_EACH(bidirectional_search_grows_the_smaller_side, 2)
{
    const char *const fans[] = {"S>a, S>b, S>c, S>d, S>e, S>f, S>A>B>C>D>G",
                                "a>G, b>G, c>G, d>G, e>G, f>G, S>A>B>C>D>G"};
    expect(stats_of(PS_BIDIRECTIONAL_BFS, graph_parse(fans[variant]), NULL, PS_OK).expanded <= 5);
}

/* The grid has more than 10^14 paths without a repeated point. */
TEST_EACH(a_finite_space_with_cycles_and_no_solution_ends, DRIVERS)
{
    graph *g = graph_new(101);
    g->space.reversible = true;
    for (uint32_t node = 0; node < 100; node++) {
        if (node % 10 < 9) graph_add(g, node, node + 1, 1);
        if (node < 90) graph_add(g, node, node + 10, node % 3);
    }
    graph_finish(g)->space.heuristic = NULL;
    expect_status(checked_call(variant, g, &(ps_options){.max_expansions = 1000000}), PS_NO_PATH);
    graph_free(g);
}

/* Along a corridor IDA*'s bound leaps, so one pass meets a dear solution, a dearer one or a crowd, and then the best.
 */
TEST_EACH(idastar_settles_for_no_solution_but_the_cheapest_after_a_leap, 2)
{
    enum { CROWD = 3000 };
    for (uint32_t end = 40; end < 140; end += 3) {
        graph *g = graph_new(end + CROWD + 3);
        for (uint32_t node = 0; node < end; node++) graph_add(g, node, node + 1, 1);
        graph_add(g, end, g->goals[0] - 1, 1), graph_add(g, g->goals[0] - 1, g->goals[0], 2);
        for (uint32_t i = 1; variant && i <= CROWD; i++) graph_add(g, end, end + i, 1);
        graph_add(g, end, g->goals[0], variant ? 2 : 4);
        graph_finish(g)->space.heuristic = NULL;
        expect_ok(checked_call(PS_IDASTAR, g, NULL));
        graph_free(g);
    }
}

/* A broom: a handle, and bristles three moves long. The handle's length shifts where the batches fall. */
TEST(the_path_back_is_right_from_every_place_in_a_wide_layer)
{
    enum { BRISTLES = 270 };
    for (uint32_t handle = 0; handle < 64; handle++) {
        graph *g = graph_new(handle + 1 + 3 * BRISTLES);
        for (uint32_t node = 1; node < g->node_count; node++)
            graph_add(g, node <= handle ? node - 1 : node <= handle + BRISTLES ? handle : node - BRISTLES, node, 1);
        graph_finish(g);
        for (uint32_t tip = g->node_count - BRISTLES; tip < g->node_count; tip++) {
            ps_result path;
            expect_ok(ps_bfs(&g->space, g->start, graph_state(g, tip), NULL, &path));
            expect_number(path.length, handle + 3);
            ps_result_free(&path);
        }
        graph_free(g);
    }
}

enum { ITEMS = 21 };

static void swap_near_an_end(const void *state, ps_edges *out, void *context)
{
    const int places[] = {0, 1, ITEMS - 3, ITEMS - 2};
    (void)context;
    for (size_t i = 0; i < COUNT(places); i++) {
        char next[ITEMS], *pair = (char *)memcpy(next, state, ITEMS) + places[i], first = pair[0];
        pair[0] = pair[1], pair[1] = first;
        ps_emit(out, next, places[i], 1);
    }
}

static uint64_t same_hash(const void *state, void *context) { return (void)state, (void)context, 7; }

TEST_EACH(whole_states_are_compared_even_when_every_hash_is_the_same, 2 * DRIVERS)
{
    const char *start = "cbadefghijklmnopqruts", *goal = "abcdefghijklmnopqrstu";
    ps_space space = {.state_size = ITEMS, .neighbors = swap_near_an_end, .reversible = true};
    if (variant >= DRIVERS) space.hash = same_hash;
    ps_result path;
    expect_ok(drivers[variant % DRIVERS](&space, start, goal, NULL, &path));
    expect_playable(&space, start, &path);
    expect(path.length == 6 && memcmp(ps_result_state(&path, 6), goal, ITEMS) == 0);
    ps_result_free(&path);
}

TEST(idastar_leaps_over_many_bounds_that_each_add_nothing)
{
    enum { WAYS = 3000 };
    graph *g = graph_new(3);
    for (int cost = 1; cost <= WAYS; cost++) graph_add(g, 0, 1, cost);
    graph_add(g, 1, 2, 2 * WAYS);
    graph_finish(g)->space.heuristic = NULL;
    expect(stats_of(PS_IDASTAR, g, NULL, PS_OK).generated < 100 * WAYS);
}
