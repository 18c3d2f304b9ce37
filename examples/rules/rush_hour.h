/* Rush Hour: slide vehicles along their length until the red car reaches the exit.
   A state is the 36 cells, row by row: o is empty, x a wall, A the red car, and any other letter a vehicle. */
#ifndef RUSH_HOUR_H
#define RUSH_HOUR_H

#include <puzzlesearch.h>
#include <stdio.h>
#include <string.h>

enum { LOT_SIDE = 6, LOT_CELLS = LOT_SIDE * LOT_SIDE, LOT_EXIT = 3 * LOT_SIDE - 1 };

static inline int lot_at(const char *lot, int x, int y)
{
    return x < 0 || x >= LOT_SIDE || y < 0 || y >= LOT_SIDE ? 'x' : lot[y * LOT_SIDE + x];
}

/* Emits every stop of the vehicle whose front is at x, y, if there is one that points this way. */
static inline void drive(const char *lot, int x, int y, int direction, ps_edges *out)
{
    int dx = (direction == 1) - (direction == 0), dy = (direction == 3) - (direction == 2);
    int vehicle = lot_at(lot, x, y), length = 1;
    if (vehicle == 'o' || vehicle == 'x') return;
    while (lot_at(lot, x - length * dx, y - length * dy) == vehicle) length++;
    if (length == 1) return;

    char next[LOT_CELLS];
    memcpy(next, lot, LOT_CELLS);
    for (int distance = 1; lot_at(lot, x += dx, y += dy) == 'o'; distance++) {
        next[y * LOT_SIDE + x] = (char)vehicle;
        next[(y - length * dy) * LOT_SIDE + x - length * dx] = 'o';
        ps_emit(out, next, 100 * vehicle + 10 * direction + distance, 1);
    }
}

static inline void rush_hour_neighbors(const void *state, ps_edges *out, void *context)
{
    (void)context;
    for (int cell = 0; cell < LOT_CELLS; cell++)
        for (int direction = 0; direction < 4; direction++)
            drive(state, cell % LOT_SIDE, cell / LOT_SIDE, direction, out);
}

static inline bool rush_hour_is_goal(const void *state, void *context)
{
    (void)context;
    return ((const char *)state)[LOT_EXIT] == 'A';
}

static inline int rush_hour_format_move(int move, char *text, size_t size, void *context)
{
    (void)context;
    static const char *const directions[] = {"left", "right", "up", "down"};
    return snprintf(text, size, "%c %s %d", move / 100, directions[move / 10 % 10], move % 10);
}

static const ps_space rush_hour = {
    .state_size = LOT_CELLS,
    .neighbors = rush_hour_neighbors,
    .is_goal = rush_hour_is_goal,
    .reversible = true,
    .format_move = rush_hour_format_move,
};

#endif
