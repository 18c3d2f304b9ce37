/* A knight's journey with a mistake in it. The search gives a wrong answer, and ps_check says why. */
#include "must.h"

typedef struct square {
    int file, rank;
} square;

static void leaps(const void *state, ps_edges *out, void *context)
{
    (void)context;
    static const square leap[] = {{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}};
    const square *from = state;
    for (int move = 0; move < 8; move++) {
        square to = {from->file + leap[move].file, from->rank + leap[move].rank};
        if (to.file >= 0 && to.file < 8 && to.rank >= 0 && to.rank < 8) ps_emit(out, &to, move, 1);
    }
}

static int name_square(const void *state, char *text, size_t size, void *context)
{
    (void)context;
    const square *at = state;
    return snprintf(text, size, "%c%d", 'a' + at->file, 1 + at->rank);
}

/* The mistake: one leap covers three of these. */
static double squares_away(const void *state, const void *goal, void *context)
{
    (void)context;
    const square *from = state, *to = goal;
    return abs(from->file - to->file) + abs(from->rank - to->rank);
}

static double leaps_away(const void *state, const void *goal, void *context)
{
    return squares_away(state, goal, context) / 3;
}

static void solve_and_check(const ps_space *space)
{
    square start = {0, 0}, goal = {7, 5};
    ps_result path;
    must(ps_astar(space, &start, &goal, NULL, &path));
    printf("a1 to h6 in %zu leaps\n", path.length);
    ps_result_free(&path);

    if (ps_check(space, &start, &goal, NULL) == PS_OK) puts("  no fault found");
    else printf("  %s\n", ps_last_error());
}

int main(void)
{
    ps_space space = {
        .state_size = sizeof(square),
        .neighbors = leaps,
        .heuristic = squares_away,
        .reversible = true,
        .format = name_square,
    };
    solve_and_check(&space);
    space.heuristic = leaps_away;
    solve_and_check(&space);
}
