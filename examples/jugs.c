/* Measure 4 litres with a 3-litre jug, a 5-litre jug and a tap. */
#include <puzzlesearch.h>
#include <stdio.h>

typedef struct jugs {
    int small, large;
} jugs;

static const char *const move_names[] = {"fill small",  "fill large",      "empty small",
                                         "empty large", "pour into small", "pour into large"};

static void neighbors(const void *state, ps_edges *out, void *context)
{
    (void)context;
    jugs now = *(const jugs *)state;
    int all = now.small + now.large, small = all < 3 ? all : 3, large = all < 5 ? all : 5;
    jugs next[] = {{3, now.large}, {now.small, 5},       {0, now.large},
                   {now.small, 0}, {small, all - small}, {all - large, large}};
    for (int move = 0; move < 6; move++) ps_emit(out, &next[move], move, 1);
}

static bool is_goal(const void *state, void *context)
{
    (void)context;
    return ((const jugs *)state)->large == 4;
}

int main(void)
{
    ps_space space = {.state_size = sizeof(jugs), .neighbors = neighbors, .is_goal = is_goal};
    ps_result path;
    if (ps_solve(&space, &(jugs){0, 0}, NULL, NULL, &path) != PS_OK) {
        fprintf(stderr, "%s\n", ps_last_error());
        return 1;
    }
    printf("Jugs: 4 litres in %zu moves\n", path.length);
    for (size_t i = 0; i < path.length; i++) {
        const jugs *after = ps_result_state(&path, i + 1);
        printf("  %d %d  %s\n", after->small, after->large, move_names[path.moves[i]]);
    }
    ps_result_free(&path);
}
