#include "plane.h"

#include <stdlib.h>

static void neighbors(const void *state, ps_edges *out, void *context)
{
    const plane_point *at = state;
    const plane_point next[] = {{at->x + 1, at->y}, {at->x, at->y + 1}, {at->x - 1, at->y}, {at->x, at->y - 1}};
    (void)context;
    for (int move = 0; move < 4; move++) ps_emit(out, &next[move], move, 1);
}

static double heuristic(const void *state, const void *goal, void *context)
{
    const plane_point *from = state, *to = goal;
    (void)context;
    return abs(from->x - to->x) + abs(from->y - to->y);
}

const ps_space plane = {
    .state_size = sizeof(plane_point), .neighbors = neighbors, .heuristic = heuristic, .reversible = true};
const plane_point plane_origin = {0, 0}, plane_far_away = {500000000, 500000000};
