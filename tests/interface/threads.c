/* Work that is shared between threads, and objects that are. */
#define _GNU_SOURCE 1
#include "support/calls.h"

#include <limits.h>
#include <stdatomic.h>

/* The first EXPLORE is without ranks. */
static const int threaded_calls[] = {PS_IDASTAR, EXPLORE, EXPLORE, TABLE_FROM_GOALS};
enum { THREADED_CALLS = COUNT(threaded_calls), RANKS = 1 << 21 };

static _Thread_local bool on_callers_thread;
static _Atomic size_t expansions_elsewhere, failing_expansion;

static void watched_neighbors(const void *state, ps_edges *out, void *context)
{
    if (!on_callers_thread && ++expansions_elsewhere == failing_expansion) ps_edges_fail(out, "a worker gave up");
    graph_neighbors(state, out, context);
}

/* A ring with chords, whose layers are wide enough to be worth sharing. The goal hangs from it by a costly move. */
static graph *wide_graph(int variant, uint32_t ring, double cost_of_chords)
{
    uint64_t seed = ring;
    graph *g = graph_new(ring + 1);
    g->space.reversible = true;
    g->space.neighbors = watched_neighbors;
    g->rank_stride = variant < 2 ? 0 : RANKS / ring;
    for (uint32_t node = 0; node < ring; node++) {
        graph_add(g, node, (node + 1) % ring, 1);
        graph_add(g, node, random_below(&seed, ring), cost_of_chords);
    }
    graph_add(g, ring / 2, ring, 3);
    graph_finish(g)->space.heuristic = NULL;
    on_callers_thread = true;
    expansions_elsewhere = failing_expansion = 0;
    return g;
}

TEST_EACH(answers_on_random_graphs_do_not_depend_on_threads, THREADED_CALLS)
{
    int call = threaded_calls[variant];
    for (uint32_t seed = 0; seed < 200; seed++) {
        graph *g = graph_random(seed, call == PS_IDASTAR || seed > 12 ? 10 + seed / 2 : 8000);
        expect_answer(call, g, &(ps_options){.threads = 2 + seed % 3, .max_cost = seed % 4 ? 0 : 6});
        graph_free(g);
    }
}

TEST_EACH(answers_on_wide_graphs_do_not_depend_on_threads, THREADED_CALLS)
{
    const unsigned threads[] = {2, 5, PS_MAX_THREADS + 1, UINT_MAX};
    const double chords[] = {1, 300, 1, 1};
    for (size_t i = 0; i < COUNT(threads); i++) {
        graph *g = wide_graph(variant, i < 2 ? 20000 : 3000, chords[i]);
        expect_ok(checked_call(threaded_calls[variant], g, &(ps_options){.threads = threads[i]}));
        graph_free(g);
    }
}

enum { CORRIDORS = 3000, CORRIDOR_LENGTH = 10, CORRIDOR_NODES = CORRIDORS * CORRIDOR_LENGTH + 2 };

static atomic_bool expanded[CORRIDOR_NODES];

/* The pauses give every thread its turn, even on one processor. */
static void take_turns(const void *state, ps_edges *out, void *context)
{
    static _Thread_local unsigned calls;
    expanded[graph_node(context, state)] = true;
    (++calls % 2000 ? graph_neighbors : graph_slow_neighbors)(state, out, context);
}

/* Corridors fan out from the start. With `exits`, each leads to the goal, and `cheapest` at the least cost. */
static graph *corridors(bool exits, uint32_t cheapest)
{
    graph *g = graph_new(CORRIDOR_NODES);
    g->space.neighbors = take_turns;
    for (uint32_t node = 1; node < g->goals[0]; node++) {
        graph_add(g, node > CORRIDORS ? node - CORRIDORS : 0, node, 1);
        if (exits && node + CORRIDORS >= g->goals[0])
            graph_add(g, node, g->goals[0], node % CORRIDORS == cheapest ? 0.5 : 0.75);
    }
    graph_finish(g)->space.heuristic = NULL;
    return g;
}

TEST(idastar_with_threads_leaves_out_no_state)
{
    graph *g = corridors(false, 0);
    expect_status(checked_call(PS_IDASTAR, g, &(ps_options){.threads = 3}), PS_NO_PATH);
    for (uint32_t node = 0; node < g->goals[0]; node++) expect(expanded[node]);
    graph_free(g);
}

TEST_EACH(idastar_gives_the_cheapest_solution_that_any_of_its_threads_found, 4)
{
    graph *g = corridors(true, 1000 + 600 * (uint32_t)variant);
    expect_ok(checked_call(PS_IDASTAR, g, &(ps_options){.threads = 4}));
    graph_free(g);
}

TEST_EACH(by_default_no_threads_are_started, THREADED_CALLS)
{
    graph *g = wide_graph(variant, 20000, 1);
    expect_ok(checked_call(threaded_calls[variant], g, NULL));
    expect_number(expansions_elsewhere, 0);
    graph_free(g);
}

TEST_EACH(the_limit_on_expansions_is_exact_with_threads, THREADED_CALLS)
{
    graph *g = wide_graph(variant, 20000, 1);
    for (uint64_t limit = 1; limit < 15000; limit = limit * 3 + 1) {
        ps_options options = {.threads = 3, .max_expansions = limit};
        g->expansions = 0;
        expect_error(checked_call(threaded_calls[variant], g, &options), PS_LIMIT, "expansions");
        expect_number(g->expansions, limit);
    }
    graph_free(g);
}

TEST(idastar_with_threads_may_be_sliced_and_restarted)
{
    graph *g = wide_graph(0, 20000, 2);
    ps_search *search;
    ps_result path;
    expect_ok(ps_search_new(&g->space, PS_IDASTAR, &(ps_options){.threads = 3}, &search));
    expect_ok(start_search(search, PS_IDASTAR, g));
    expect_status(ps_search_step(search, 9000), PS_RUNNING);
    expect_ok(start_search(search, PS_IDASTAR, g));
    for (ps_status status = PS_RUNNING; status == PS_RUNNING; ps_result_free(&path)) {
        status = ps_search_step(search, 5000);
        expect(status == PS_RUNNING || status == PS_OK);
        expect_status(ps_search_result(search, &path), status);
        expect_outcome(PS_IDASTAR, g, NULL, status, &path);
    }
    ps_search_free(search);
    graph_free(g);
}

static bool cancel_once_begun(const ps_stats *stats, void *context)
{
    (void)context;
    expect(on_callers_thread);
    return stats->expanded < 100;
}

TEST_EACH(time_limits_and_cancelling_work_with_threads, THREADED_CALLS)
{
    int call = threaded_calls[variant];
    graph *g = wide_graph(variant, 20000, 1);
    g->space.neighbors = graph_slow_neighbors;
    expect_error(checked_call(call, g, &(ps_options){.threads = 2, .max_seconds = 0.01}), PS_LIMIT, "seconds");
    expect_status(checked_call(call, g, &(ps_options){.threads = 2, .progress = cancel_once_begun}), PS_CANCELLED);
    graph_free(g);
}

#ifndef __wasm__
/* The scheduler decides when a worker gets its turn, so this may take a few tries. */
TEST_EACH(other_threads_share_the_work_and_their_failure_reaches_the_caller, THREADED_CALLS)
{
    graph *g = wide_graph(variant, 20000, 1);
    ps_status status = PS_OK;
    failing_expansion = 10;
    for (int tries = 0; tries < 100 && status == PS_OK; tries++)
        status = checked_call(threaded_calls[variant], g, &(ps_options){.threads = 4});
    expect_error(status, PS_CALLBACK_FAILED, "a worker gave up");
    graph_free(g);
}
#endif

#ifdef __GLIBC__
#include <pthread.h>

static void *do_nothing(void *nothing) { return nothing; }

TEST_EACH(threads_that_cannot_start_are_done_without, THREADED_CALLS)
{
    pthread_attr_t vast_stack;
    pthread_t thread;
    expect(pthread_attr_init(&vast_stack) == 0 && pthread_attr_setstacksize(&vast_stack, SIZE_MAX - (1 << 24)) == 0);
    expect(pthread_setattr_default_np(&vast_stack) == 0 && pthread_create(&thread, NULL, do_nothing, NULL) != 0);
    graph *g = wide_graph(variant, 20000, 1);
    expect_ok(checked_call(threaded_calls[variant], g, &(ps_options){.threads = 4}));
    expect_number(expansions_elsewhere, 0);
    graph_free(g);
}

typedef struct shared {
    const graph *g;
    const ps_table *table;
} shared;

static void *search_and_look_up(void *context)
{
    const shared *objects = context;
    expect(*ps_last_error() == '\0');
    for (int call = 0; call < CALLS; call++) expect_ok(checked_call(call, objects->g, NULL));
    expect_ok(checked_table(TABLE_FROM_GOALS, objects->g, NULL, objects->table));
    expect_error(ps_paths_count(NULL, &(uint64_t){0}), PS_INVALID, "paths");
    return NULL;
}

TEST_EACH(threads_share_a_space_and_a_table_but_not_a_message, 2)
{
    graph *g = graph_hills(15, variant);
    ps_table *table;
    pthread_t threads[3];
    expect_ok(build_table(TABLE_FROM_GOALS, g, NULL, &table));
    expect_status(ps_search_step(NULL, 0), PS_INVALID);
    shared objects = {g, table};
    for (size_t i = 0; i < COUNT(threads); i++)
        expect(pthread_create(&threads[i], NULL, search_and_look_up, &objects) == 0);
    for (size_t i = 0; i < COUNT(threads); i++) expect(pthread_join(threads[i], NULL) == 0);
    expect(strstr(ps_last_error(), "search"));
    ps_table_free(table);
    graph_free(g);
}
#endif

TEST(threads_do_not_multiply_the_work_of_idastar_on_a_grid)
{
    graph *g = graph_hills(90, false);
    uint64_t expanded[2];
    for (unsigned threads = 1; threads <= 2; threads++) {
        ps_result path;
        expect_ok(ps_idastar(&g->space, g->start, g->goal, &(ps_options){.threads = threads}, &path));
        expanded[threads - 1] = path.stats.expanded;
        ps_result_free(&path);
    }
    expect(expanded[1] < 2 * expanded[0]);
    graph_free(g);
}
