/* Breadth-first search of every stack of ten pancakes: a state of an odd size, with many duplicates. */
#include "bench.h"
#include "containers.h"

enum { PANCAKES = 10 };

typedef struct stack {
    uint8_t size[PANCAKES];
} stack;

static inline khint_t stack_hash(stack s)
{
    uint64_t low;
    memcpy(&low, s.size, sizeof low);
    return MIX(low ^ low >> 29 ^ (uint64_t)s.size[8] << 4);
}
#define STACK_EQUAL(a, b) (memcmp(&(a), &(b), sizeof(stack)) == 0)
HASH_TABLE(stacks, stack, char, 0, stack_hash, STACK_EQUAL)

static int64_t pancakes_theirs(void)
{
    typedef struct {
        stack stack;
        uint8_t last_flip;
        uint32_t parent;
    } entry;
    LIST(entry) queue = {0};
    khash_t(stacks) *seen = kh_init(stacks);
    entry first = {.last_flip = 0};
    int fresh;
    for (int i = 0; i < PANCAKES; i++) first.stack.size[i] = (uint8_t)i;
    kh_put(stacks, seen, first.stack, &fresh);
    APPEND(queue, first);
    for (size_t head = 0; head < queue.count; head++) {
        entry from = queue.at[head];
        for (int flip = 2; flip <= PANCAKES; flip++) {
            if (flip == from.last_flip) continue;
            entry to = {from.stack, (uint8_t)flip, (uint32_t)head};
            for (int i = 0; i < flip; i++) to.stack.size[i] = from.stack.size[flip - 1 - i];
            kh_put(stacks, seen, to.stack, &fresh);
            if (fresh) APPEND(queue, to);
        }
    }
    kh_destroy(stacks, seen);
    free(queue.at);
    return (int64_t)queue.count;
}

static void flip_neighbors(const void *state, ps_edges *out, void *context)
{
    (void)context;
    const uint8_t *from = state;
    for (int flip = 2; flip <= PANCAKES; flip++) {
        uint8_t to[PANCAKES];
        memcpy(to, from, PANCAKES);
        for (int i = 0; i < flip; i++) to[i] = from[flip - 1 - i];
        ps_emit(out, to, flip, 1);
    }
}

static int64_t pancakes_ours(void)
{
    ps_space space = {.state_size = PANCAKES, .neighbors = flip_neighbors, .reversible = true};
    uint8_t start[PANCAKES], unreachable[PANCAKES] = {0};
    for (int i = 0; i < PANCAKES; i++) start[i] = (uint8_t)i;
    ps_result result;
    int64_t count =
        ps_bfs(&space, start, unreachable, NULL, &result) == PS_NO_PATH ? (int64_t)result.stats.expanded : WRONG;
    ps_result_free(&result);
    return count;
}

static bool pancakes(void) { return race(pancakes_theirs, pancakes_ours, 4.5, 0.7); }

const workload pancake_workloads[] = {{"bfs-pancakes", pancakes}, {0}};
