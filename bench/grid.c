/* Fractional costs: routes across a map with diagonal steps, against A* over flat arrays and a binary heap. */
#include "bench.h"
#include "containers.h"

#include "../examples/rules/numbers.h"

#include <math.h>

enum { SIDE = 1024, CELLS = SIDE * SIDE, MAX_ROUTES = 60 };

static const double root_two = 1.4142135623730951;
static const int across[8] = {1, -1, 0, 0, 1, 1, -1, -1}, down[8] = {0, 0, SIDE, -SIDE, SIDE, -SIDE, SIDE, -SIDE};

static float weight[CELLS]; /* of entering a cell: at least 1, or 0 for a wall. Walls line the border. */
static uint32_t ends[MAX_ROUTES][2];
static int route_count;

/* 0 if the step is blocked, or cuts a corner. */
static inline double step_cost(uint32_t cell, int direction)
{
    const float *here = &weight[cell];
    double entering = here[across[direction] + down[direction]];
    if (direction < 4) return entering;
    return here[across[direction]] > 0 && here[down[direction]] > 0 ? entering * root_two : 0;
}

static inline uint32_t step(uint32_t cell, int direction)
{
    return cell + (uint32_t)(across[direction] + down[direction]);
}

static inline double octile(uint32_t a, uint32_t b)
{
    int x = abs((int)(a % SIDE) - (int)(b % SIDE)), y = abs((int)(a / SIDE) - (int)(b / SIDE));
    return x > y ? x + (root_two - 1) * y : y + (root_two - 1) * x;
}

typedef struct entry {
    double f;
    uint32_t cell;
} entry;

static LIST(entry) heap;

static inline void heap_push(entry item)
{
    size_t at = heap.count;
    APPEND(heap, item);
    for (; at > 0 && item.f <= heap.at[(at - 1) / 2].f; at = (at - 1) / 2) heap.at[at] = heap.at[(at - 1) / 2];
    heap.at[at] = item;
}

static inline uint32_t heap_pop(void)
{
    uint32_t least = heap.at[0].cell;
    entry last = heap.at[--heap.count];
    size_t at = 0;
    for (size_t child = 1; child < heap.count; at = child, child = 2 * child + 1) {
        child += heap.at[child + 1].f < heap.at[child].f;
        if (last.f <= heap.at[child].f) break;
        heap.at[at] = heap.at[child];
    }
    heap.at[at] = last;
    return least;
}

/* Marks tell one search's cells from the last one's, so nothing is cleared in between. -1 if there is no route. */
static double baseline_route(uint32_t start, uint32_t goal)
{
    static struct {
        double g;
        uint32_t parent, mark;
    } cells[CELLS];
    static uint32_t last_mark;
    uint32_t open = ++last_mark, closed = ++last_mark;
    cells[start].g = 0;
    heap.count = 0;
    for (heap_push((entry){0, start}); heap.count > 0;) {
        uint32_t from = heap_pop();
        if (from == goal) return cells[goal].g;
        if (cells[from].mark == closed) continue;
        cells[from].mark = closed;
        for (int direction = 0; direction < 8; direction++) {
            double cost = step_cost(from, direction), g = cells[from].g + cost;
            uint32_t to = step(from, direction);
            if (cost == 0 || cells[to].mark == closed || (cells[to].mark == open && cells[to].g <= g)) continue;
            cells[to].g = g;
            cells[to].parent = from;
            cells[to].mark = open;
            heap_push((entry){g + octile(to, goal), to});
        }
    }
    return -1;
}

static int64_t grid_theirs(void)
{
    int64_t digest = 0;
    for (int i = 0; i < route_count; i++)
        digest = fold(digest, llround(1e4 * baseline_route(ends[i][0], ends[i][1])) + 10000);
    return digest;
}

static void grid_neighbors(const void *state, ps_edges *out, void *context)
{
    (void)context;
    uint32_t from = *(const uint32_t *)state;
    for (int direction = 0; direction < 8; direction++) {
        double cost = step_cost(from, direction);
        uint32_t to = step(from, direction);
        if (cost > 0) ps_emit(out, &to, direction, cost);
    }
}

static double grid_heuristic(const void *state, const void *goal, void *context)
{
    (void)context;
    return octile(*(const uint32_t *)state, *(const uint32_t *)goal);
}

static int64_t grid_ours(void)
{
    ps_space space = {.state_size = sizeof(uint32_t),
                      .neighbors = grid_neighbors,
                      .heuristic = grid_heuristic,
                      .rank_count = CELLS,
                      .rank = rank_number,
                      .unrank = unrank_number};
    ps_search *search;
    if (ps_search_new(&space, PS_ASTAR, NULL, &search) != PS_OK) return WRONG;
    int64_t digest = 0;
    for (int i = 0; i < route_count; i++) {
        ps_result result;
        ps_search_start(search, &ends[i][0], 1, &ends[i][1], 1);
        ps_search_step(search, 0);
        double cost = ps_search_result(search, &result) == PS_OK ? result.cost : -1;
        digest = fold(digest, llround(1e4 * cost) + 10000);
        ps_result_free(&result);
    }
    ps_search_free(search);
    return digest;
}

/* One cell in five is a wall, and the others weigh from 1 to 1 + spread. */
static bool race_routes(int count, float spread, double least_speed)
{
    for (int y = 1; y < SIDE - 1; y++)
        for (int x = 1; x < SIDE - 1; x++)
            weight[y * SIDE + x] = random_below(5) ? 1 + spread * (float)random_below(1000000) / 1e6F : 0;
    route_count = count;
    for (int i = 0; i < 2 * count; i++) {
        uint32_t cell = 0;
        while (weight[cell] == 0) cell = random_below(CELLS);
        ends[i / 2][i % 2] = cell;
    }
    return race(grid_theirs, grid_ours, least_speed, 0);
}

static bool even_ground(void) { return race_routes(MAX_ROUTES, 0, 1.1); }
static bool random_weights(void) { return race_routes(10, 9, 1); }

const workload grid_workloads[] = {{"astar-octile", even_ground}, {"astar-weights", random_weights}, {0}};
