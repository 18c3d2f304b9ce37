/* Solves four-peg Hanoi with twelve discs, by adding up pattern databases of the large discs and of the small. */
#include "must.h"
#include "rules/hanoi.h"

#include <inttypes.h>

enum { LARGE = 9, SMALL = 3 };

/* A move is of one disc, so it counts in one group only, and the groups' distances add up. Any discs by themselves are
   a smaller tower, and discs that are home are in no one's way, so the large discs' table serves the small ones too. */
typedef struct tower {
    int discs;
    ps_table *table;
} tower;

_Static_assert(offsetof(tower, discs) == 0, "hanoi_neighbors takes its context for the number of discs");

static double sum_of_groups(const void *state, const void *goal, void *context)
{
    (void)goal;
    const ps_table *table = ((const tower *)context)->table;
    uint32_t pegs = *(const uint32_t *)state, large = pegs >> 2 * SMALL;
    uint32_t small = (pegs & hanoi_goal(SMALL)) | hanoi_goal(LARGE - SMALL) << 2 * SMALL;
    return ps_table_distance_at(table, large) + ps_table_distance_at(table, small);
}

int main(void)
{
    tower whole = {.discs = LARGE + SMALL};
    ps_space pattern = hanoi_space(&(int){LARGE});
    must(ps_table_from_goals(&pattern, &(uint32_t){hanoi_goal(LARGE)}, 1, NULL, &whole.table));

    ps_space space = hanoi_space(&whole.discs);
    space.context = &whole;
    space.heuristic = sum_of_groups;
    uint32_t start = 0, goal = hanoi_goal(whole.discs);
    must(ps_check(&space, &start, &goal, NULL));

    ps_result path;
    must(ps_astar(&space, &start, &goal, NULL, &path));
    printf("%zu moves; the estimate was %g, and A* expanded %" PRIu64 " of %" PRIu64 " states\n", path.length,
           sum_of_groups(&start, &goal, &whole), path.stats.expanded, space.rank_count);
    ps_result_free(&path);
    ps_table_free(whole.table);
}
