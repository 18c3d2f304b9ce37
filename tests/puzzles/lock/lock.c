#include "support/test.h"

#include <stdio.h>

#define CODES(...) (const char *const[]){__VA_ARGS__}, COUNT(((const char *const[]){__VA_ARGS__}))

enum { MAX_CODES = 10000, LONG = 12 };

/* A small lock, whose codes are numbers. */
typedef struct model {
    int wheels, base, size;
    const char *symbols;
    char codes[MAX_CODES][8];
    bool dead[MAX_CODES];
    const char *deadends[2 * MAX_CODES];
    size_t count;
} model;

static model small;

static void shape(int wheels, const char *symbols)
{
    small.wheels = wheels;
    small.symbols = symbols;
    small.base = (int)strlen(symbols);
    for (small.size = 1; wheels--;) small.size *= small.base;
    memset(small.codes, 0, sizeof small.codes);
    for (int code = 0; code < small.size; code++)
        for (int wheel = small.wheels, rest = code; wheel--; rest /= small.base)
            small.codes[code][wheel] = symbols[rest % small.base];
}

static void revive_all(void)
{
    memset(small.dead, 0, sizeof small.dead);
    small.count = 0;
}

static void forbid(int code)
{
    small.dead[code] = true;
    small.deadends[small.count++] = small.codes[code];
}

static int turn(int code, int move)
{
    int place = 1;
    for (int wheel = small.wheels - 1; wheel > move / 2; wheel--) place *= small.base;
    int digit = code / place % small.base;
    return code + ((digit + (move % 2 ? small.base - 1 : 1)) % small.base - digit) * place;
}

static int pick(uint64_t *seed, int bound) { return (int)random_below(seed, (uint32_t)bound); }

/* Plain BFS: the turns from `start` to every code, or -1. */
static const int *naive_distances(int start)
{
    static int distance[MAX_CODES], queue[MAX_CODES];
    memset(distance, -1, sizeof distance);
    if (small.dead[start]) return distance;
    distance[queue[0] = start] = 0;
    for (int head = 0, tail = 1; head < tail; head++)
        for (int move = 0; move < 2 * small.wheels; move++) {
            int next = turn(queue[head], move);
            if (!small.dead[next] && distance[next] < 0) distance[queue[tail++] = next] = distance[queue[head]] + 1;
        }
    return distance;
}

static ps_lock *new_lock(int wheels, const char *symbols, const char *const *deadends, size_t count)
{
    ps_lock *lock;
    ps_lock_spec spec = {.wheels = wheels, .symbols = symbols, .deadends = deadends, .deadend_count = count};
    expect_ok(ps_lock_new(&spec, &lock));
    return lock;
}

/* The turns that ps_lock_solve takes, with its path replayed, or its status. */
static int solve(const ps_lock *lock, const char *start, const char *target, const ps_options *options)
{
    ps_result path;
    int answer = ps_lock_solve(lock, start, target, options, &path);
    if (answer == PS_OK) {
        char state[PS_MAX_WHEELS], last[PS_MAX_WHEELS + 1];
        expect_ok(ps_lock_encode(lock, start, state));
        expect_playable(ps_lock_space(lock), state, &path);
        ps_lock_decode(lock, ps_result_state(&path, path.length), last);
        expect(strcmp(last, target) == 0 && path.optimal);
        answer = (int)path.length;
    } else expect(!path.states);
    ps_result_free(&path);
    return answer;
}

static void expect_turns(const char *const *deadends, size_t count, const char *target, int turns)
{
    expect_number(ps_open_lock(deadends, count, target), turns);
    ps_lock *lock = new_lock(0, NULL, deadends, count);
    expect_number(solve(lock, "0000", target, NULL), turns);
    ps_lock_free(lock);
}

TEST(the_classic_locks_open_in_their_known_turns)
{
    expect_turns(CODES("0201", "0101", "0102", "1212", "2002"), "0202", 6);
    expect_turns(CODES("8888"), "0009", 1);
    expect_turns(CODES("8887", "8889", "8878", "8898", "8788", "8988", "7888", "9888"), "8888", -1);
    expect_turns(CODES("0000"), "8888", -1);
    expect_turns(NULL, 0, "5555", 20);
    expect_turns(NULL, 0, "0000", 0);
}

TEST(a_target_that_is_a_dead_end_is_never_reached)
{
    expect_turns(CODES("0001"), "0001", -1);
    expect_turns(CODES("0000"), "0000", -1);
}

TEST(a_dead_end_away_from_the_target_lengthens_the_way) { expect_turns(CODES("0001"), "0003", 5); }

/* From a few dead ends to so many that the open codes fall apart, near 80 in 100. */
TEST_EACH(the_one_call_answer_agrees_with_plain_bfs, 10)
{
    static const int counts[] = {0, 50, 500, 2000, 5000, 9000, 12000, 14000, 15500, 17000};
    uint64_t seed = (uint64_t)variant;
    shape(4, "0123456789");
    for (int round = 0; round < 4; round++) {
        revive_all();
        for (int i = 0; i < counts[variant]; i++) forbid(1 + pick(&seed, 9999));
        const int *distance = naive_distances(0);
        for (int i = 0; i < 60; i++) {
            int target = pick(&seed, 10000);
            while (small.dead[target]) target = pick(&seed, 10000);
            expect_number(ps_open_lock(small.deadends, small.count, small.codes[target]), distance[target]);
        }
    }
}

TEST(the_one_call_answer_sees_walls_and_their_gaps)
{
    uint64_t seed = 1;
    shape(4, "0123456789");
    for (int round = 0; round < 120; round++) {
        int target = pick(&seed, 10000);
        revive_all();
        for (int move = 0; move < 8; move++) {
            if (round % 2 && pick(&seed, 8)) forbid(turn(0, move));
            if (round % 3 && pick(&seed, 8)) forbid(turn(target, move));
        }
        for (int code = 0; round % 5 == 0 && code < 2000; code++)
            if (pick(&seed, 1500)) forbid(code % 1000 + (code < 1000 ? 2000 : 7000));
        expect_number(ps_open_lock(small.deadends, small.count, small.codes[target]), naive_distances(0)[target]);
    }
}

static const struct {
    int wheels;
    const char *symbols;
} shapes[] = {{1, "x"},   {3, "x"},    {1, "0123456789"}, {7, "01"},
              {5, "abc"}, {3, "NESW"}, {3, "a%c d"},      {2, "9876543210"}};

TEST_EACH(any_lock_agrees_with_plain_bfs_and_never_overestimates, (int)COUNT(shapes))
{
    uint64_t seed = (uint64_t)variant;
    shape(shapes[variant].wheels, shapes[variant].symbols);
    for (int round = 0; round < 100; round++) {
        revive_all();
        for (int i = pick(&seed, small.size * 3 / 2 + 1); i > 0; i--) forbid(pick(&seed, small.size));
        ps_lock *lock = new_lock(small.wheels, small.symbols, small.deadends, small.count);
        const ps_space *space = ps_lock_space(lock);
        int start = pick(&seed, small.size), target = pick(&seed, small.size);
        const int *distance = naive_distances(target);
        expect_number(solve(lock, small.codes[start], small.codes[target], NULL), distance[start]);
        for (int code = 0; code < small.size; code++)
            expect(distance[code] < 0 ||
                   space->heuristic(small.codes[code], small.codes[target], space->context) <= distance[code]);
        if (round % 10 == 0) expect_ok(ps_check(space, small.codes[start], small.codes[target], NULL));
        ps_lock_free(lock);
    }
}

static void check_move(const void *next, int move, double cost, void *context)
{
    int *from = context;
    expect(memcmp(next, small.codes[turn(from[0], move)], (size_t)small.wheels) == 0 && cost == 1);
    from[1]++;
}

TEST_EACH(moves_and_ranks_are_as_the_header_says, (int)COUNT(shapes))
{
    shape(shapes[variant].wheels, shapes[variant].symbols);
    ps_lock *lock = new_lock(small.wheels, small.symbols, NULL, 0);
    const ps_space *space = ps_lock_space(lock);
    expect_number(space->rank_count, small.size);
    for (int code = 0; code < small.size; code++) {
        int from_and_moves[] = {code, 0};
        expect_ok(ps_neighbors(space, small.codes[code], check_move, from_and_moves));
        expect_number(from_and_moves[1], small.wheels * (small.base > 2 ? 2 : small.base - 1));
        expect_number(space->rank(small.codes[code], space->context), code);
    }
    ps_lock_free(lock);
}

TEST(states_and_moves_are_written_for_people)
{
    char text[32];
    ps_lock *lock = new_lock(2, "%sn", NULL, 0);
    const ps_space *space = ps_lock_space(lock);
    expect(space->format("%n", text, sizeof text, space->context) == 2 && !strcmp(text, "%n"));
    expect(space->format_move(0, text, sizeof text, space->context) > 0 && !strcmp(text, "wheel 1 up"));
    expect(space->format_move(3, text, sizeof text, space->context) > 0 && !strcmp(text, "wheel 2 down"));
    expect_number(space->heuristic("ss", NULL, space->context), 0);
    ps_lock_free(lock);
}

static uint64_t identity(int wheels, const char *symbols, const char *const *deadends, size_t count)
{
    ps_lock *lock = new_lock(wheels, symbols, deadends, count);
    uint64_t number = ps_lock_space(lock)->identity;
    ps_lock_free(lock);
    return number;
}

TEST(identity_names_the_rules_and_not_their_order)
{
    uint64_t usual = identity(2, "abc", CODES("ab", "ca"));
    expect(usual == identity(2, "abc", CODES("ca", "ab", "ca")));
    expect(usual != identity(2, "abc", CODES("ab", "cb")));
    expect(usual != identity(2, "bac", CODES("ab", "ca")));
    expect(identity(2, "abc", NULL, 0) != identity(3, "abc", NULL, 0));
}

TEST(the_default_start_shows_the_first_symbol_and_the_path_is_the_same_everywhere)
{
    ps_result path;
    ps_lock *lock = new_lock(3, "ABCDE", CODES("ABA"));
    expect_ok(ps_lock_solve(lock, NULL, "ECB", NULL, &path));
    ps_lock_free(lock);
    expect(path.length == 4 && memcmp(path.states, "AAAAABABBACBECB", 15) == 0);
    ps_result_free(&path);
}

TEST(the_largest_lock_opens_without_a_rank)
{
    char symbols[96] = "", start[PS_MAX_WHEELS + 1] = "", target[PS_MAX_WHEELS + 1] = "";
    for (int i = 0; i < 95; i++) symbols[i] = (char)(' ' + i);
    ps_lock *lock = new_lock(PS_MAX_WHEELS, symbols, NULL, 0);
    expect(!ps_lock_space(lock)->rank && !ps_lock_space(lock)->rank_count);
    memset(start, '!', PS_MAX_WHEELS);
    memset(target, '}', PS_MAX_WHEELS);
    expect_number(solve(lock, start, target, NULL), 3 * PS_MAX_WHEELS);
    expect_ok(ps_check(ps_lock_space(lock), start, target, &(ps_options){.max_expansions = 50}));
    ps_lock_free(lock);
}

/* Twelve wheels, with walls */

static const char ZEROS[] = "000000000000", THREES[] = "333333333333";
static char wall_codes[2 * 4 * LONG * LONG][LONG + 1];
static const char *walls[COUNT(wall_codes)];
static size_t wall_count;

static void turn_digit(char *code, int move)
{
    code[move / 2] = (char)('0' + (code[move / 2] - '0' + 1 + move % 2 * 8) % 10);
}

/* Forbids the codes one or two turns from `centre`, except the one that repeats move `gap`. */
static void wall_in(const char *centre, int radius, int gap)
{
    for (int first = 0; first < 2 * LONG; first++)
        for (int second = first; second < (radius == 1 ? first + 1 : 2 * LONG); second++) {
            if (second == (first ^ 1) || (first == gap && second == gap)) continue;
            char *code = memcpy(wall_codes[wall_count], centre, LONG + 1);
            turn_digit(code, first);
            if (radius == 2) turn_digit(code, second);
            walls[wall_count++] = code;
        }
}

static ps_lock *lock_with_walled_target(int radius, int gap)
{
    wall_count = 0;
    wall_in(THREES, radius, gap);
    return new_lock(LONG, NULL, walls, wall_count);
}

TEST_EACH(a_wall_among_a_trillion_codes_is_found_quickly, 2)
{
    const ps_options brief = {.max_expansions = 100000};
    int radius = variant + 1;
    ps_lock *shut = lock_with_walled_target(radius, -1), *open_behind = lock_with_walled_target(radius, 0);
    expect_number(solve(shut, ZEROS, THREES, &brief), PS_NO_PATH);
    expect_number(solve(shut, THREES, ZEROS, &brief), PS_NO_PATH);
    expect_number(solve(open_behind, ZEROS, THREES, &brief), 3 * LONG + 2 * radius);
    expect_number(solve(open_behind, THREES, ZEROS, &brief), 3 * LONG + 2 * radius);
    ps_lock_free(shut);
    ps_lock_free(open_behind);
}

TEST(both_ends_may_be_open_only_from_behind)
{
    wall_count = 0;
    wall_in(ZEROS, 1, 3);
    wall_in(THREES, 1, 0);
    ps_lock *lock = new_lock(LONG, NULL, walls, wall_count);
    expect_number(solve(lock, ZEROS, THREES, &(ps_options){.max_expansions = 1000}), 3 * LONG + 4);
    ps_lock_free(lock);
}

TEST(a_weight_finds_a_way_past_wide_walls_at_both_ends)
{
    wall_count = 0;
    wall_in(ZEROS, 2, 3);
    wall_in(THREES, 2, 0);
    ps_lock *lock = new_lock(LONG, NULL, walls, wall_count);
    ps_result path;
    expect_ok(ps_lock_solve(lock, ZEROS, THREES, &(ps_options){.weight = 2, .max_expansions = 100000}, &path));
    expect_playable(ps_lock_space(lock), ZEROS, &path);
    expect(path.length >= 3 * LONG + 8 && !path.optimal);
    ps_result_free(&path);
    ps_lock_free(lock);
}

static bool watch(const ps_stats *stats, void *context)
{
    uint64_t *expanded = context;
    expect(stats->expanded >= *expanded);
    *expanded = stats->expanded;
    return true;
}

static bool cancel(const ps_stats *stats, void *context) { return (void)stats, (void)context, false; }

TEST(limits_and_progress_span_the_searches_from_both_ends)
{
    ps_lock *lock = lock_with_walled_target(2, 0);
    ps_result path;
    uint64_t seen = 0;
    ps_options watched = {.progress = watch, .progress_context = &seen, .max_seconds = 1000};
    expect_ok(ps_lock_solve(lock, ZEROS, THREES, &watched, &path));
    uint64_t needed = path.stats.expanded;
    expect(seen > needed / 2 && seen <= needed);
    ps_result_free(&path);

    const uint64_t limits[] = {10, 4096, needed - 1};
    for (size_t i = 0; i < COUNT(limits); i++) {
        char message[40];
        (void)snprintf(message, sizeof message, "limit of %d expansions", (int)limits[i]);
        expect_error(ps_lock_solve(lock, ZEROS, THREES, &(ps_options){.max_expansions = limits[i]}, &path), PS_LIMIT,
                     message);
        expect(path.stats.expanded == limits[i] && !path.states);
    }
    expect_number(solve(lock, ZEROS, THREES, &(ps_options){.max_cost = 3 * LONG + 3}), PS_TOO_FAR);
    expect_number(solve(lock, ZEROS, THREES, &(ps_options){.max_memory = 50000}), PS_LIMIT);
    expect_number(solve(lock, ZEROS, THREES, &(ps_options){.max_seconds = 1e-9}), PS_LIMIT);
    expect_number(solve(lock, ZEROS, THREES, &(ps_options){.progress = cancel}), PS_CANCELLED);
    ps_lock_free(lock);
}

/* The target's way out leads away from the start, and takes the search from both ends. */
static ps_status build_and_solve(const ps_allocator *allocator, void *context)
{
    (void)context;
    ps_lock *lock;
    ps_lock_spec spec = {.wheels = 7, .deadends = walls, .deadend_count = wall_count, .allocator = allocator};
    ps_status status = ps_lock_new(&spec, &lock);
    expect((status == PS_OK) == (lock != NULL));
    if (status != PS_OK) return status;
    int turns = solve(lock, "0000000", "3333333", &(ps_options){.allocator = allocator});
    ps_lock_free(lock);
    expect(turns < 0 || turns == 25);
    return turns < 0 ? (ps_status)turns : PS_OK;
}

TEST(every_refused_allocation_is_survived)
{
    wall_count = 0;
    for (int move = 1; move < 28; move++) {
        if (move == 14 || move == 15) continue;
        char *code = memcpy(wall_codes[wall_count], move < 14 ? "3333333" : "4333333", 8);
        turn_digit(code, move % 14);
        walls[wall_count++] = code;
    }
    expect_survives_refusals(build_and_solve, NULL);
}
