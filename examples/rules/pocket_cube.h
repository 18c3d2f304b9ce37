/* The 2x2x2 cube. One corner stays still, so only the up, right and front faces turn.
   Move 3 * face + n turns a face clockwise by n + 1 quarters. */
#ifndef POCKET_CUBE_H
#define POCKET_CUBE_H

#include <puzzlesearch.h>

enum { CORNERS = 7 };

/* Which piece is at each corner, and how many thirds it is twisted. The corners are URF UFL ULB UBR DFR DLF DRB. */
typedef struct cube {
    uint8_t piece[CORNERS], twist[CORNERS];
} cube;

static const cube solved_cube = {{0, 1, 2, 3, 4, 5, 6}, {0}};

static inline cube quarter_turn(cube before, int face)
{
    static const int ring[3][4] = {{0, 1, 2, 3}, {3, 6, 4, 0}, {0, 4, 5, 1}};
    cube after = before;
    for (int i = 0; i < 4; i++) {
        int from = ring[face][(i + 3) % 4], to = ring[face][i];
        after.piece[to] = before.piece[from];
        after.twist[to] = (uint8_t)((before.twist[from] + (face == 0 ? 0 : 1 + i % 2)) % 3);
    }
    return after;
}

static inline void cube_neighbors(const void *state, ps_edges *out, void *context)
{
    (void)context;
    for (int face = 0; face < 3; face++) {
        cube next = *(const cube *)state;
        for (int n = 0; n < 3; n++) {
            next = quarter_turn(next, face);
            ps_emit(out, &next, 3 * face + n, 1);
        }
    }
}

static const ps_space pocket_cube = {.state_size = sizeof(cube), .neighbors = cube_neighbors, .reversible = true};

#endif
