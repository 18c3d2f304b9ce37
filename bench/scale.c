/* Large searches: what ten times the states costs, and whether a slice of one ever stalls. */
#define _POSIX_C_SOURCE 200809L
#include "bench.h"
#include "containers.h"

#include <time.h>

enum { FEW = 1000000, MANY = 10 * FEW };

/* The numbers below any count, all of them reached by adding 1, and scattered by the other moves. */
static void number_neighbors(const void *state, ps_edges *out, void *context)
{
    uint64_t number = *(const uint64_t *)state, count = *(const uint32_t *)context;
    for (int factor = 1; factor <= 4; factor++) {
        uint64_t next = (uint32_t)(number * (uint64_t)factor + 1) % (uint32_t)count;
        ps_emit(out, &next, factor, factor);
    }
}

/* Its goal is out of reach, so it must expand every number. */
static ps_search *begin_search(ps_algorithm algorithm, uint32_t *count)
{
    ps_space space = {.state_size = sizeof(uint64_t), .context = count, .neighbors = number_neighbors};
    uint64_t start = 0, goal = *count;
    ps_search *search;
    if (ps_search_new(&space, algorithm, NULL, &search) == PS_OK) ps_search_start(search, &start, 1, &goal, 1);
    return search;
}

static bool end_search(ps_search *search, uint32_t count)
{
    ps_result result;
    bool right = ps_search_result(search, &result) == PS_NO_PATH && result.stats.expanded == count;
    ps_result_free(&result);
    ps_search_free(search);
    return right;
}

static int64_t exhaust(ps_algorithm algorithm, uint32_t count)
{
    ps_search *search = begin_search(algorithm, &count);
    ps_search_step(search, 0);
    return end_search(search, count) ? 0 : WRONG;
}

static int64_t bfs_few(void) { return exhaust(PS_BFS, FEW); }
static int64_t bfs_many(void) { return exhaust(PS_BFS, MANY); }
static int64_t astar_few(void) { return exhaust(PS_ASTAR, FEW); }
static int64_t astar_many(void) { return exhaust(PS_ASTAR, MANY); }

static bool tenfold(job *few, job *many)
{
    const double most_memory = 12;
    sample small, large;
    measure_both(few, many, &small, &large);
    double memory = large.megabytes / small.megabytes;
    printf("time  %5.2fx (%.3f s against %.3f s)  memory %.2fx (target %g)", large.seconds / small.seconds,
           large.seconds, small.seconds, memory, most_memory);
    return verdict(small.digest != WRONG && large.digest != WRONG, memory <= most_memory);
}

static double processor_seconds(void)
{
    struct timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return (double)used.tv_sec + (double)used.tv_nsec * 1e-9;
}

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* One search has too few slices for its 99.9th percentile to differ from its worst, so this pools several. */
static bool slices(ps_algorithm algorithm)
{
    const double slice = 0.002, most = 2;
    LIST(double) taken = {0}; /* as multiples of `slice` */
    uint32_t count = MANY;
    bool right = true;
    while (right && taken.count < 2000) {
        ps_search *search = begin_search(algorithm, &count);
        for (ps_status status = PS_RUNNING; status == PS_RUNNING;) {
            double before = processor_seconds();
            status = ps_search_step_for(search, slice);
            APPEND(taken, (processor_seconds() - before) / slice);
        }
        right = end_search(search, count);
    }
    qsort(taken.at, taken.count, sizeof *taken.at, ascending);
    double nearly_all = taken.at[taken.count - 1 - taken.count / 1000];
    printf("99.9%% of %zu slices within %.2fx of 2 ms (target %g; the longest %.2fx)", taken.count, nearly_all, most,
           taken.at[taken.count - 1]);
    free(taken.at);
    return verdict(right, nearly_all <= most);
}

static bool tenfold_bfs(void) { return tenfold(bfs_few, bfs_many); }
static bool tenfold_astar(void) { return tenfold(astar_few, astar_many); }
static bool slices_bfs(void) { return slices(PS_BFS); }
static bool slices_astar(void) { return slices(PS_ASTAR); }

const workload scale_workloads[] = {
    {"tenfold-bfs", tenfold_bfs},
    {"tenfold-astar", tenfold_astar},
    {"slices-bfs", slices_bfs},
    {"slices-astar", slices_astar},
    {0},
};
