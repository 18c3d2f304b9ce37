/* An endless space: unit moves between the points of a plane, with an exact heuristic. */
#ifndef PLANE_H
#define PLANE_H

#include <puzzlesearch.h>

typedef struct plane_point {
    int32_t x, y;
} plane_point;

extern const ps_space plane;
extern const plane_point plane_origin, plane_far_away;

#endif
