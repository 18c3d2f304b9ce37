/* ps_open_lock against a breadth-first search over an array of the 10,000 codes. */
#include "bench.h"

enum { LOCKS = 4000, MAX_DEADENDS = 500 };

static int lock_number(const char *code)
{
    return (code[0] - '0') * 1000 + (code[1] - '0') * 100 + (code[2] - '0') * 10 + (code[3] - '0');
}

static int baseline_lock(const char *const *deadends, size_t count, const char *target)
{
    static const int place[] = {1, 10, 100, 1000};
    bool seen[10000] = {false};
    uint16_t queue[10001] = {0};
    for (size_t i = 0; i < count; i++) seen[lock_number(deadends[i])] = true;
    int goal = lock_number(target);
    if (seen[0] || seen[goal]) return -1;
    seen[0] = true;
    for (int head = 0, tail = 1, turns = 0; head < tail; turns++)
        for (int end = tail; head < end; head++) {
            int code = queue[head];
            if (code == goal) return turns;
#pragma GCC unroll 4
            for (int wheel = 0; wheel < 4; wheel++) {
                int step = place[wheel], digit = code / step % 10;
                int up = digit == 9 ? code - 9 * step : code + step;
                int down = digit == 0 ? code + 9 * step : code - step;
                queue[tail] = (uint16_t)up;
                tail += !seen[up];
                queue[tail] = (uint16_t)down;
                tail += !seen[down];
                seen[up] = seen[down] = true;
            }
        }
    return -1;
}

static char codes[10000][5];
static struct {
    const char *target, *deadends[MAX_DEADENDS];
    size_t count;
} locks[LOCKS];

/* Up to 500 dead ends; one lock in eight has its target walled in, and one in eight all but walled in. */
static void pick_locks(void)
{
    for (unsigned i = 0; i < 10000; i++) snprintf(codes[i], sizeof codes[i], "%04u", i);
    for (int i = 0; i < LOCKS; i++) {
        int target = (int)random_below(10000), walls = i % 8 == 0 ? 8 : i % 8 == 1 ? 7 : 0;
        locks[i].target = codes[target];
        locks[i].count = 8 + random_below(MAX_DEADENDS - 7);
        for (size_t d = 0; d < locks[i].count; d++) locks[i].deadends[d] = codes[1 + random_below(9999)];
        for (int wall = 0, step = 1; wall < walls; step *= wall++ % 2 ? 10 : 1) {
            int digit = target / step % 10, turned = (digit + (wall % 2 ? 9 : 1)) % 10;
            locks[i].deadends[wall] = codes[target + (turned - digit) * step];
        }
    }
}

static int64_t each_lock(int (*open)(const char *const *, size_t, const char *))
{
    int64_t digest = 0;
    for (int i = 0; i < LOCKS; i++) digest = fold(digest, open(locks[i].deadends, locks[i].count, locks[i].target));
    return digest;
}

static int64_t lock_theirs(void) { return each_lock(baseline_lock); }
static int64_t lock_ours(void) { return each_lock(ps_open_lock); }

static bool lock(void)
{
    pick_locks();
    return race(lock_theirs, lock_ours, 40, 0);
}

const workload lock_workloads[] = {{"lock", lock}, {0}};
