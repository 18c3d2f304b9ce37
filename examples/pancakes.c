/* Sorts a stack of 40 pancakes in the fewest flips, through plain callbacks and then through `expand`. */
#include "rules/pancakes.h"
#include "must.h"

static void solve(const char *how, const ps_space *space, const stack *start, const stack *goal)
{
    ps_result path;
    must(ps_solve(space, start, goal, NULL, &path));
    printf("%-9s %zu flips, after building %llu stacks:", how, path.length, (unsigned long long)path.stats.generated);
    for (size_t i = 0; i < path.length; i++) printf(" %d", path.moves[i]);
    putchar('\n');
    ps_result_free(&path);
}

int main(void)
{
    const stack goal = sorted_stack(),
                start = {{23, 7,  31, 2,  38, 14, 27, 9,  35, 18, 0, 29, 12, 21, 5, 33, 16, 39, 25, 3,
                          36, 10, 20, 30, 1,  15, 8,  37, 22, 28, 6, 13, 34, 19, 4, 26, 11, 32, 17, 24}};

    ps_space space = {
        .state_size = sizeof(stack), .neighbors = pancake_neighbors, .heuristic = count_gaps, .reversible = true};
    solve("neighbors", &space, &start, &goal);

    space.expand = pancake_expand;
    must(ps_check(&space, &start, &goal, &(ps_options){.max_expansions = 1000}));
    solve("expand", &space, &start, &goal);
}
