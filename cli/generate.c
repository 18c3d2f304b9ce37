/* Making a puzzle whose shortest solution has a given length. Where the states that near to the home are few, one is
   drawn from the last layer, or there is proof that it is empty. Otherwise a random walk leads away from the home. */
#define _POSIX_C_SOURCE 200809L
#include "commands.h"
#include "output.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { DEFAULT_SECONDS = 20, EXPLORED_BYTES = 1 << 25, DOWNHILL_ODDS = 4 };

typedef struct maker {
    puzzle *it;
    ps_space space; /* without `rank`, whose arrays would be cleared for every small exploration */
    uint64_t seed, length;
    uint64_t best_luck;   /* among the states that the current draw has seen */
    state *drawn, behind; /* its winner, and where the walk has just been */
    bool *ruled_out;      /* homes, by rank */
} maker;

static uint64_t mix(uint64_t bits)
{
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return (bits ^ bits >> 31) + 0x9e3779b97f4a7c15;
}

/* The least luck wins a draw. It depends on the seed and the spelling alone, so not on any order. Possessives, which
   fill the system's word list, make dull puzzles and come last. */
static uint64_t luck_of(const maker *make, const void *at)
{
    spelling spelled = spell_state(make->it, at);
    uint64_t luck = mix(make->seed);
    for (const char *next = spelled.text; *next; next++) luck = mix(luck ^ (unsigned char)*next);
    return luck >> 2 | (uint64_t)(strchr(spelled.text, '\'') != NULL) << 62;
}

static void enter_draw(maker *make, const void *at, uint64_t luck)
{
    if (luck >= make->best_luck) return;
    make->best_luck = luck;
    memcpy(make->drawn, at, make->space.state_size);
}

static bool enter_last_layer(const void *at, size_t depth, void *context)
{
    maker *make = context;
    if (depth == make->length) enter_draw(make, at, luck_of(make, at));
    return true;
}

static bool rule_out(const void *at, size_t depth, void *context)
{
    maker *make = context;
    (void)depth;
    make->ruled_out[make->it->space->rank(at, make->space.context)] = true;
    return true;
}

static ps_status explore_to(maker *make, uint64_t depth, bool (*visit)(const void *, size_t, void *), size_t *reached)
{
    ps_options options = work_options(make->it->asked, "Generating");
    options.max_cost = (double)depth;
    options.has_max_cost = true;
    options.max_expansions = EXPLORED_BYTES / (make->space.state_size < 16 ? 16 : make->space.state_size);
    ps_layers layers;
    ps_status status = work_checked(ps_explore(&make->space, puzzle_home(make->it), visit, make, &options, &layers));
    *reached = layers.count ? layers.count - 1 : 0;
    ps_layers_free(&layers);
    return status;
}

/* The way back wins only in a blind alley. */
static void enter_neighbor(const void *next, int move, double cost, void *context)
{
    maker *make = context;
    (void)move, (void)cost;
    bool back = memcmp(next, &make->behind, make->space.state_size) == 0;
    enter_draw(make, next, back ? UINT64_MAX - 1 : luck_of(make, next));
}

/* A neighbor is at most one move farther, so it is exactly that if it has no solution within the old distance. */
static ps_status walk_away(maker *make, size_t *reached)
{
    puzzle *it = make->it;
    state here = make->behind = *puzzle_home(it);
    ps_options options = work_options(it->asked, "Generating");
    options.has_max_cost = true;
    for (size_t distance = 0; distance < make->length;) {
        ps_result path = {0};
        make->seed = mix(make->seed);
        make->best_luck = UINT64_MAX;
        options.max_cost = (double)distance;
        ps_status status = work_check();
        if (status == PS_OK) status = checked(ps_neighbors(it->space, &here, enter_neighbor, make));
        if (status == PS_OK) status = puzzle_solve(it, drivers, &options, &path);
        size_t next = status == PS_TOO_FAR ? distance + 1 : path.length;
        ps_result_free(&path);
        if (status != PS_OK && status != PS_TOO_FAR) return status;
        if (next < distance && make->seed % DOWNHILL_ODDS) continue;
        make->behind = here;
        here = *make->drawn;
        distance = next;
        if (distance > *reached) *reached = distance;
    }
    return PS_OK;
}

static ps_status from_home(maker *make, size_t *reached)
{
    make->best_luck = UINT64_MAX;
    ps_status status = explore_to(make, make->length, enter_last_layer, reached);
    if (status == PS_LIMIT) status = walk_away(make, reached);
    return status == PS_OK && *reached < make->length ? PS_NO_PATH : status;
}

typedef struct candidate {
    uint64_t luck, rank;
} candidate;

static int by_luck(const void *a, const void *b)
{
    const candidate *first = a, *second = b;
    return (first->luck > second->luck) - (first->luck < second->luck);
}

/* Tries the homes in a random order. One that falls short by some moves rules out all that are nearer than that. */
static ps_status from_any_home(maker *make, size_t *reached)
{
    const ps_space *space = make->it->space;
    state *home = puzzle_home(make->it);
    size_t count = (size_t)space->rank_count;
    candidate *homes = resize(NULL, count, sizeof *homes);
    make->ruled_out = resize(NULL, count, sizeof *make->ruled_out);
    for (size_t rank = 0; rank < count; rank++) {
        space->unrank(rank, home, space->context);
        homes[rank] = (candidate){luck_of(make, home), rank};
        make->ruled_out[rank] = space->format(home, NULL, 0, space->context) > MAX_CELLS; /* too long to draw */
    }
    qsort(homes, count, sizeof *homes, by_luck);
    ps_status status = PS_NO_PATH;
    for (size_t i = 0, depth; i < count && status == PS_NO_PATH; i++) {
        if (make->ruled_out[homes[i].rank]) continue;
        space->unrank(homes[i].rank, home, space->context);
        status = from_home(make, &depth);
        if (depth > *reached) *reached = depth;
        if (status != PS_NO_PATH || depth == 0) continue;
        ps_status marked = explore_to(make, make->length - depth - 1, rule_out, &depth);
        if (marked != PS_OK) status = marked;
    }
    free(homes);
    free(make->ruled_out);
    return status;
}

static ps_status make_puzzle(puzzle *it, uint64_t seed, ps_result *path)
{
    const request *asked = it->asked;
    uint64_t length = asked->length.value;
    if (!asked->length.given && it->kind->scramble && !asked->svg && !asked->dot) return it->kind->scramble(it, seed);
    if (!asked->length.given) return fail(PS_INVALID, "give --length, the moves in the shortest solution");
    if (it->obstacle) return fail(PS_NO_PATH, "%s", it->obstacle);

    maker make = {.it = it, .space = *it->space, .seed = seed, .length = length, .drawn = puzzle_away(it)};
    make.space.rank_count = 0;
    make.space.rank = NULL;
    make.space.unrank = NULL;
    size_t reached = 0;
    work_begin(asked->max_seconds > 0 ? asked->max_seconds : DEFAULT_SECONDS);
    ps_status status = it->homeless ? from_any_home(&make, &reached) : from_home(&make, &reached);
    if (status == PS_NO_PATH)
        return fail(status, "no puzzle takes %" PRIu64 " move%s: the hardest %stakes %zu", length, plural(length),
                    it->homeless ? "that was seen " : "", reached);
    if (status == PS_LIMIT)
        return fail(status,
                    "%s with no puzzle of %" PRIu64 " moves, and there may be none: the hardest so far takes %zu",
                    reason(), length, reached);
    if (status != PS_OK) return status;
    work_begin(0);
    ps_options options = work_options(asked, "Solving");
    options.max_seconds = DEFAULT_SECONDS + asked->max_seconds; /* a large board is refused without a limit */
    return save_pictures(it, puzzle_solve(it, drivers, &options, path), path);
}

/* It prints the puzzle as the command that solves it would take it. */
ps_status run_generate(puzzle *it)
{
    const request *asked = it->asked;
    uint64_t seed = asked->seed.given ? asked->seed.value : mix((uint64_t)time(NULL) << 22 ^ (uint64_t)getpid()) >> 32;
    ps_result path = {0};
    ps_status status = make_puzzle(it, seed, &path);
    status_line_clear();
    if (asked->json) {
        putchar('{');
        json_outcome(it, status, &path);
        if (status == PS_OK) {
            fputs(",\"start\":", stdout);
            json_state(it, &it->start);
            fputs(",\"goal\":", stdout);
            json_state(it, &it->goal);
        }
        printf(",\"seed_text\":\"%" PRIu64 "\",\"seed\":%" PRIu64 "}\n", seed, seed);
    } else if (status != PS_OK) {
        print_failure(asked, status);
    } else {
        if (!asked->seed.given) note("made with --seed %" PRIu64, seed);
        if (!picture_takes_stdout(asked)) {
            if (asked->puzzle == LADDER) print_state(it, puzzle_home(it)), putchar(' ');
            print_state(it, puzzle_away(it));
            putchar('\n');
        }
    }
    ps_result_free(&path);
    return status;
}
