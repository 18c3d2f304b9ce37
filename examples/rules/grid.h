/* Walking on a map in eight directions. A diagonal step costs the square root of 2, and may not cut a corner. */
#ifndef GRID_H
#define GRID_H

#include "numbers.h"

#include <math.h>
#include <puzzlesearch.h>
#include <stdlib.h>

/* A state is the uint32_t y * width + x. */
typedef struct grid {
    int width, height;
    const char *cells; /* row by row; only '.' can be walked on */
} grid;

static inline bool grid_is_open(const grid *map, int x, int y)
{
    return x >= 0 && x < map->width && y >= 0 && y < map->height && map->cells[y * map->width + x] == '.';
}

static inline uint32_t grid_cell(const grid *map, int x, int y) { return (uint32_t)(y * map->width + x); }

static inline void grid_neighbors(const void *state, ps_edges *out, void *context)
{
    const grid *map = context;
    int cell = (int)*(const uint32_t *)state, x = cell % map->width, y = cell / map->width;
    for (int move = 0; move < 9; move++) {
        int to_x = x + move % 3 - 1, to_y = y + move / 3 - 1;
        uint32_t next = grid_cell(map, to_x, to_y);
        if (move != 4 && grid_is_open(map, to_x, to_y) && grid_is_open(map, to_x, y) && grid_is_open(map, x, to_y))
            ps_emit(out, &next, move, to_x != x && to_y != y ? sqrt(2) : 1);
    }
}

/* The cost on a map with no walls. */
static inline double grid_heuristic(const void *state, const void *goal, void *context)
{
    int from = (int)*(const uint32_t *)state, to = (int)*(const uint32_t *)goal, width = ((const grid *)context)->width;
    int across = abs(from % width - to % width), down = abs(from / width - to / width);
    return fmax(across, down) + (sqrt(2) - 1) * fmin(across, down);
}

static inline ps_space grid_space(grid *map)
{
    return (ps_space){
        .state_size = sizeof(uint32_t),
        .context = map,
        .neighbors = grid_neighbors,
        .heuristic = grid_heuristic,
        .reversible = true,
        .rank_count = grid_cell(map, 0, map->height),
        .rank = rank_number,
        .unrank = unrank_number,
    };
}

#endif
