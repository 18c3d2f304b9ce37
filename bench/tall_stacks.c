/* IDA* on stacks of 40 pancakes with the gap heuristic: many moves a state, of which nearly all are over the bound. */
#include "bench.h"

#include "../examples/rules/pancakes.h"

#include <math.h>

enum { STACKS = 12, PLATED = PANCAKES + 1 };

static stack stacks[STACKS];
static uint64_t nodes, most_nodes;

static inline int gap_between(int upper, int lower) { return (unsigned)(upper - lower + 1) > 2; }

static bool flip_below(const uint8_t *now, int gaps, int flips_left, int last)
{
    if (gaps == 0) return true;
    if (++nodes > most_nodes) return false;
    for (int count = 2; count <= PANCAKES; count++) {
        int left = gaps - gap_between(now[count - 1], now[count]) + gap_between(now[0], now[count]);
        if (left >= flips_left || count == last) continue;
        uint8_t next[PLATED];
        memcpy(next, now, sizeof next);
        for (int i = 0; i < count; i++) next[i] = now[count - 1 - i];
        if (flip_below(next, left, flips_left - 1, count)) return true;
    }
    return false;
}

/* The fewest flips, or -1 past most_nodes. */
static int baseline_flips(const stack *start)
{
    uint8_t plated[PLATED] = {[PANCAKES] = PANCAKES};
    memcpy(plated, start, PANCAKES);
    int gaps = (int)count_gaps(start, NULL, NULL);
    nodes = 0;
    for (int bound = gaps; nodes <= most_nodes; bound++)
        if (flip_below(plated, gaps, bound, 0)) return bound;
    return -1;
}

static void pick_stacks(void)
{
    most_nodes = 400000;
    for (int count = 0; count < STACKS;) {
        uint8_t *size = stacks[count].size;
        for (uint32_t i = 0; i < PANCAKES; i++) {
            uint32_t other = random_below(i + 1);
            size[i] = size[other], size[other] = (uint8_t)i;
        }
        count += baseline_flips(&stacks[count]) >= 0 && nodes >= 50000;
    }
}

static int64_t theirs(void)
{
    int64_t digest = 0;
    for (int i = 0; i < STACKS; i++) digest = fold(digest, baseline_flips(&stacks[i]));
    return digest;
}

/* Which of expand's three means the adapter uses: its estimate alone, the limit too, or the last move as well. */
static enum { NEIGHBORS, ESTIMATE, LIMIT, LAST_MOVE } means;

static void expand_with_less(const ps_node *node, ps_edges *out, void *context)
{
    ps_node less = *node;
    less.has_last_move = false;
    if (means == ESTIMATE) less.limit = INFINITY;
    pancake_expand(&less, out, context);
}

static int64_t ours(void)
{
    ps_space space = {
        .state_size = sizeof(stack), .neighbors = pancake_neighbors, .heuristic = count_gaps, .reversible = true};
    if (means != NEIGHBORS) space.expand = means == LAST_MOVE ? pancake_expand : expand_with_less;
    stack goal = sorted_stack();
    int64_t digest = 0;
    for (int i = 0; i < STACKS; i++) {
        ps_result result;
        digest =
            fold(digest, ps_idastar(&space, &stacks[i], &goal, NULL, &result) == PS_OK ? (int64_t)result.length : -2);
        ps_result_free(&result);
    }
    return digest;
}

static bool race_stacks(double least_speed)
{
    pick_stacks();
    return race(theirs, ours, least_speed, 0);
}

static bool by_neighbors(void) { return means = NEIGHBORS, race_stacks(0); }
static bool by_estimate(void) { return means = ESTIMATE, race_stacks(0); }
static bool by_limit(void) { return means = LIMIT, race_stacks(0); }
static bool by_last_move(void) { return means = LAST_MOVE, race_stacks(0.8); }

const workload tall_stack_workloads[] = {
    {"pancakes-neighbors", by_neighbors},
    {"pancakes-estimate", by_estimate},
    {"pancakes-limit", by_limit},
    {"hard-pancakes", by_last_move},
    {0},
};
