#include "test.h"

#include <math.h>

char test_scene[64];

void test_compare(double found, double wanted, const char *what, const char *file, int line)
{
    if (found != wanted) ck_abort_msg("%s:%d: %s is %.17g, not %.17g%s", file, line, what, found, wanted, test_scene);
}

void test_status(int found, ps_status wanted, const char *words, const char *file, int line)
{
    if (found != wanted || !strstr(ps_last_error(), words))
        ck_abort_msg("%s:%d: got %d (%s), not %d (%s)%s", file, line, found, ps_last_error(), wanted, words,
                     test_scene);
}

uint32_t random_below(uint64_t *seed, uint32_t bound)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((*seed >> 32) * bound >> 32);
}

typedef struct step {
    const ps_result *path;
    size_t index;
    double cost;
} step;

static void match_step(const void *next, int move, double cost, void *context)
{
    step *wanted = context;
    const ps_result *path = wanted->path;
    if (move == path->moves[wanted->index] && !memcmp(next, ps_result_state(path, wanted->index + 1), path->state_size))
        wanted->cost = fmin(wanted->cost, cost);
}

void expect_playable(const ps_space *space, const void *start, const ps_result *path)
{
    expect(path->states && path->state_size == space->state_size);
    expect(memcmp(ps_result_state(path, 0), start, space->state_size) == 0);
    double total = 0;
    for (size_t i = 0; i < path->length; i++) {
        step wanted = {path, i, INFINITY};
        expect_ok(ps_neighbors(space, ps_result_state(path, i), match_step, &wanted));
        if (wanted.cost == INFINITY) ck_abort_msg("move %zu of the path cannot be played%s", i, test_scene);
        total += wanted.cost;
    }
    expect(fabs(total - path->cost) <= 1e-12 * total);
}
