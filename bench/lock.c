/* ps_open_lock against a breadth-first search over an array of the 10,000 codes. */
#include "bench.h"

enum { CODES = 10000, TURNS = 8, LOCKS = 4000, MAX_DEADENDS = 500, HARD_LOCKS = 100 };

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

static char codes[CODES][5];
static const char *pool[LOCKS * MAX_DEADENDS];
static struct {
    const char *target, **deadends;
    size_t count;
} locks[LOCKS];
static int lock_count;

static int turned(int code, int turn)
{
    static const int place[] = {1, 10, 100, 1000};
    int step = place[turn / 2], digit = code / step % 10;
    return code + ((digit + (turn % 2 ? 9 : 1)) % 10 - digit) * step;
}

/* The locks are taken in turn, and again until there have been LOCKS. */
static int64_t each_lock(int (*open)(const char *const *, size_t, const char *))
{
    int64_t digest = 0;
    for (int done = 0; done < LOCKS; done += lock_count)
        for (int i = 0; i < lock_count; i++)
            digest = fold(digest, open(locks[i].deadends, locks[i].count, locks[i].target));
    return digest;
}

static int64_t lock_theirs(void) { return each_lock(baseline_lock); }
static int64_t lock_ours(void) { return each_lock(ps_open_lock); }

static bool race_locks(int count, double least_speed)
{
    for (unsigned i = 0; i < CODES; i++) snprintf(codes[i], sizeof codes[i], "%04u", i);
    lock_count = count;
    return race(lock_theirs, lock_ours, least_speed, 0);
}

/* Up to 500 dead ends; one lock in eight has its target walled in, and one in eight all but walled in. */
static bool lock(void)
{
    for (int i = 0; i < LOCKS; i++) {
        int target = (int)random_below(CODES), walls = i % 8 == 0 ? TURNS : i % 8 == 1 ? TURNS - 1 : 0;
        locks[i].target = codes[target];
        locks[i].deadends = &pool[i * MAX_DEADENDS];
        locks[i].count = 8 + random_below(MAX_DEADENDS - 7);
        for (size_t d = 0; d < locks[i].count; d++) locks[i].deadends[d] = codes[1 + random_below(CODES - 1)];
        for (int wall = 0; wall < walls; wall++) locks[i].deadends[wall] = codes[turned(target, wall)];
    }
    return race_locks(LOCKS, 40);
}

/* The inputs that suit ps_open_lock least. A `carver` opens some codes, and returns the target; the rest are dead. */
typedef int carver(bool *open);

static bool hard_locks(carver *carve)
{
    for (int i = 0; i < HARD_LOCKS; i++) {
        bool open[CODES] = {true};
        locks[i].target = codes[carve(open)];
        locks[i].deadends = &pool[i * CODES];
        for (int code = 0; code < CODES; code++)
            if (!open[code]) locks[i].deadends[locks[i].count++] = codes[code];
    }
    return race_locks(HARD_LOCKS, 1);
}

/* From 2,000 to 9,000 dead ends, anywhere. */
static int scatter(bool *open)
{
    uint32_t dead = 2000 + random_below(7001), target = random_below(CODES);
    for (int code = 1; code < CODES; code++) open[code] = random_below(CODES) >= dead;
    open[target] = true;
    return (int)target;
}

/* Two walls part the start's 4,000 codes from the target's. */
static int halve(bool *open)
{
    for (int code = 0; code < CODES; code++) open[code] = code / 1000 % 5 != 2;
    return 3000 + (int)random_below(4000);
}

static int open_neighbors(const bool *open, int code)
{
    int count = 0;
    for (int turn = 0; turn < TURNS; turn++) count += open[turned(code, turn)];
    return count;
}

/* Corridors that never touch, dug depth first. The target is the deepest code, some 2,000 turns away. */
static int dig(bool *open)
{
    int trail[CODES] = {0}, target = 0;
    for (int depth = 0, deepest = 0; depth >= 0;) {
        int next = -1;
        for (int turn = (int)random_below(TURNS), end = turn + TURNS; turn < end && next < 0; turn++) {
            int code = turned(trail[depth], turn % TURNS);
            if (!open[code] && open_neighbors(open, code) == 1) next = code;
        }
        if (next < 0) depth--;
        else open[trail[++depth] = next] = true;
        if (depth > deepest) deepest = depth, target = next;
    }
    return target;
}

static bool lock_crowded(void) { return hard_locks(scatter); }
static bool lock_halved(void) { return hard_locks(halve); }
static bool lock_maze(void) { return hard_locks(dig); }

const workload lock_workloads[] = {
    {"lock", lock}, {"lock-crowded", lock_crowded}, {"lock-halved", lock_halved}, {"lock-maze", lock_maze}, {0},
};
