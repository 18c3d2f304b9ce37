/* Limits on expansions, time and memory; progress and cancelling; and an allocator that refuses. */
#define _DEFAULT_SOURCE
#include "support/calls.h"
#include "support/plane.h"

#include <sys/time.h>
#include <unistd.h>

TEST_EACH(a_driver_stops_at_exactly_each_expansion, DRIVERS)
{
    for (uint32_t seed = 0; seed < 300; seed++) {
        graph *g = seed < 2 ? graph_hills(8, seed) : graph_random(seed, 1 + seed % 24);
        g->start_count = 1;
        ps_status status = g->goal ? PS_LIMIT : PS_OK;
        for (ps_options options = {.max_expansions = 1}; status == PS_LIMIT; options.max_expansions++) {
            ps_result path;
            status = drivers[variant](&g->space, g->start, g->goal, &options, &path);
            expect_outcome(variant, g, &options, status, &path);
            if (status == PS_LIMIT) expect_number(path.stats.expanded, options.max_expansions);
            else expect(status == PS_OK || status == PS_NO_PATH);
            /* It was not stopped short of an answer that needed no more expansions. */
            expect(path.stats.expanded == options.max_expansions || options.max_expansions == 1);
            ps_result_free(&path);
        }
        graph_free(g);
    }
}

TEST_EACH(every_call_may_be_stopped_at_each_expansion_and_leaks_nothing, 2 * CALLS)
{
    if (variant % CALLS == CHECK) return; /* to which max_expansions is the size of its walk */
    graph *g = graph_hills(7, variant >= CALLS);
    test_heap heap;
    test_heap_init(&heap);
    ps_options options = {.max_expansions = 1, .allocator = &heap.allocator};
    ps_status status;
    while ((status = checked_call(variant % CALLS, g, &options)) != PS_OK) {
        expect_error(status, PS_LIMIT, "expansions");
        expect_number(heap.held, 0);
        options.max_expansions++;
    }
    expect(options.max_expansions >= 12);
    graph_free(g);
}

TEST_EACH(every_call_survives_each_refused_allocation, CALLS)
{
    for (uint32_t seed = 0; seed < 40; seed++) {
        graph *g = seed < 2 ? graph_hills(14, seed) : graph_random(seed, variant == PS_IDASTAR ? 24 : 24 + seed * 4);
        if (checked_call(variant, g, NULL) == PS_OK) expect_call_survives_refusals(variant, g, 1);
        graph_free(g);
    }
}

TEST_EACH(there_is_no_allocation_for_each_state, CALLS)
{
    graph *g = graph_grid(5000, 1, false);
    test_heap heap;
    test_heap_init(&heap);
    expect_ok(checked_call(variant, g, &(ps_options){.allocator = &heap.allocator}));
    expect(heap.calls < 200);
    graph_free(g);
}

TEST_EACH(max_memory_bounds_what_the_allocator_sees, 2 * CALLS)
{
    int call = variant % CALLS, refusals = 0;
    graph *g = graph_hills(call == PS_IDASTAR ? 12 : 30, variant >= CALLS);
    test_heap heap;
    ps_options options = {.allocator = &heap.allocator};
    for (ps_status status = PS_LIMIT; status != PS_OK; refusals++) {
        test_heap_init(&heap);
        options.max_memory += 1 + options.max_memory / 8;
        ps_table *table = NULL; /* built but not asked, since each question may take max_memory of its own */
        bool builds = call == TABLE_FROM_GOALS || call == TABLE_FROM_START;
        status = builds ? build_table(call, g, &options, &table) : checked_call(call, g, &options);
        if (status != PS_OK) expect_error(status, PS_LIMIT, "memory");
        ps_table_free(table);
        expect(heap.peak <= options.max_memory && heap.held == 0);
    }
    expect(refusals > 30);
    graph_free(g);
}

TEST_EACH(peak_memory_is_the_allocators_own_count, DRIVERS)
{
    graph *g = graph_hills(variant == PS_IDASTAR ? 12 : 60, false);
    test_heap heap;
    test_heap_init(&heap);
    ps_result path;
    expect_ok(drivers[variant](&g->space, g->start, g->goal, &(ps_options){.allocator = &heap.allocator}, &path));
    expect_number(path.stats.peak_memory, heap.peak);
    ps_result_free(&path);
    graph_free(g);
}

TEST_EACH(an_endless_search_fills_much_of_max_memory_and_no_more, DRIVERS)
{
    ps_options options = {.max_memory = 6 << 20};
    ps_result path;
    expect_error(drivers[variant](&plane, &plane_origin, &plane_far_away, &options, &path), PS_LIMIT, "6291456");
    expect(path.stats.peak_memory <= options.max_memory && path.stats.peak_memory > options.max_memory / 2);
    ps_result_free(&path);
}

TEST(idastar_takes_memory_for_its_path_and_a_bounded_transposition_table)
{
    ps_space space = plane;
    space.heuristic = NULL;
    ps_result path;
    ps_options options = {.max_expansions = 1000000};
    expect_error(ps_idastar(&space, &plane_origin, &plane_far_away, &options, &path), PS_LIMIT, "expansions");
    expect(path.stats.peak_memory < 1400 << 10);
}

/* Each expansion takes a millisecond or more, so their count bounds the time from below on any machine. */
static graph *slow_graph(bool ranked)
{
    graph *g = graph_grid(40, 40, ranked);
    g->space.neighbors = graph_slow_neighbors;
    g->space.heuristic = NULL;
    return g;
}

TEST_EACH(a_time_limit_ends_every_call_even_with_slow_callbacks, 2 * CALLS)
{
    graph *g = slow_graph(variant >= CALLS);
    expect_error(checked_call(variant % CALLS, g, &(ps_options){.max_seconds = 0.005}), PS_LIMIT, "0.005 seconds");
    expect(g->expansions < 50);
    graph_free(g);
}

TEST_EACH(a_timed_slice_ends_on_time_even_with_slow_callbacks, DRIVERS)
{
    graph *g = slow_graph(false);
    ps_search *search;
    expect_ok(ps_search_new(&g->space, (ps_algorithm)variant, NULL, &search));
    expect_ok(start_search(search, variant, g));
    for (int slice = 0; slice < 5; slice++) {
        g->expansions = 0;
        expect_status(ps_search_step_for(search, 0.002), PS_RUNNING);
        expect(g->expansions <= 4);
    }
    ps_search_free(search);
    graph_free(g);
}

static double now(void)
{
    struct timeval time;
    gettimeofday(&time, NULL);
    return (double)time.tv_sec + (double)time.tv_usec * 1e-6;
}

TEST(the_clock_counts_callbacks_and_not_the_time_between_calls)
{
    graph *g = slow_graph(false);
    ps_search *search;
    ps_result path;
    double began = now();
    expect_ok(ps_search_new(&g->space, PS_BFS, NULL, &search));
    expect_ok(start_search(search, PS_BFS, g));
    for (int slice = 0; slice < 2; slice++) {
        usleep(10000);
        expect_status(ps_search_step(search, 2), PS_RUNNING);
    }
    usleep(10000);
    expect_status(ps_search_result(search, &path), PS_RUNNING);
    expect(path.stats.seconds >= 0.004 && path.stats.seconds <= now() - began - 0.025);
    ps_search_free(search);
    graph_free(g);
}

typedef struct reports {
    int count, cancel_at;
    ps_stats last;
} reports;

static bool note_progress(const ps_stats *stats, void *context)
{
    reports *so_far = context;
    if (so_far->count) {
        expect(stats->seconds >= so_far->last.seconds + 0.04 && stats->expanded >= so_far->last.expanded);
        expect(stats->lower_bound >= so_far->last.lower_bound);
    }
    expect(stats->fraction <= 1);
    so_far->last = *stats;
    return ++so_far->count < so_far->cancel_at;
}

TEST_EACH(progress_is_reported_as_work_begins_and_may_cancel_it, 2 * CALLS)
{
    graph *g = graph_grid(40, 40, variant >= CALLS);
    reports so_far = {.cancel_at = 1};
    ps_options options = {.progress = note_progress, .progress_context = &so_far};
    expect_error(checked_call(variant % CALLS, g, &options), PS_CANCELLED, "progress");
    expect(so_far.count == 1 && g->expansions < 100);
    graph_free(g);
}

TEST_EACH(progress_goes_on_about_twenty_times_a_second, CALLS)
{
    graph *g = slow_graph(true);
    reports so_far = {.cancel_at = 2};
    ps_options options = {.progress = note_progress, .progress_context = &so_far};
    expect_status(checked_call(variant, g, &options), PS_CANCELLED);
    expect(so_far.count == 2 && so_far.last.expanded > 0 && so_far.last.peak_memory > 0 && g->expansions < 150);
    graph_free(g);
}

TEST_EACH(a_cancelled_search_gives_its_best_path, 2)
{
    reports so_far = {.cancel_at = 1};
    ps_options options = {.progress = note_progress, .progress_context = &so_far};
    ps_result path;
    expect_status(drivers[PS_ASTAR + variant](&plane, &plane_origin, &plane_far_away, &options, &path), PS_CANCELLED);
    expect_playable(&plane, &plane_origin, &path);
    ps_result_free(&path);
}

TEST_EACH(max_cost_ends_a_search_of_an_endless_space, DRIVERS)
{
    ps_space space = plane;
    space.heuristic = NULL;
    ps_result path;
    expect_error(drivers[variant](&space, &plane_origin, &plane_far_away, &(ps_options){.max_cost = 7}, &path),
                 seeks_the_best(variant) ? PS_TOO_FAR : PS_LIMIT, "max_cost, 7");
    expect(!path.states && path.stats.lower_bound == (seeks_the_best(variant) ? 8 : 0));
}

TEST(astar_gives_its_best_path_when_memory_runs_out)
{
    for (ps_options options = {.max_memory = 100000}; options.max_memory < 9000000; options.max_memory *= 3) {
        ps_result path;
        expect_error(ps_astar(&plane, &plane_origin, &plane_far_away, &options, &path), PS_LIMIT, "max_memory");
        expect_playable(&plane, &plane_origin, &path);
        expect(path.length + 1 >= path.stats.expanded && path.stats.peak_memory <= options.max_memory);
        ps_result_free(&path);
    }
}
