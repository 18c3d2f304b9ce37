/* Sliding-tile boards for tests, with answers that owe nothing to the library. */
#ifndef BOARDS_H
#define BOARDS_H

#include "test.h"

enum { MAX_CELLS = PS_MAX_TILES_SIDE * PS_MAX_TILES_SIDE, UNSOLVABLE = 255 };

typedef struct board {
    int rows, columns, at[MAX_CELLS];
} board;

/* From text such as "123/405", a hexadecimal digit a tile. */
board board_from_text(const char *text);

/* The default goal. */
board board_ascending(int rows, int columns);

/* Any arrangement, solvable or not. */
board board_shuffled(int rows, int columns, uint64_t *seed);

/* After that many random moves, none of which undoes the last. */
board board_wandered(board from, int moves, uint64_t *seed);

/* The arrangements of a shape of up to 9 cells are numbered from 0. */
size_t board_count(const board *shape);
board board_numbered(const board *shape, size_t number);

/* The fewest moves to `goal` from each numbered board, or UNSOLVABLE. The caller frees it. */
uint8_t *board_distances(const board *goal);

/* The object for this goal, with the spec's other fields. */
ps_tiles *tiles_for(const board *goal, ps_tiles_spec spec);

/* Fails unless the path's labels slide `start` through its states, and returns where they end. */
board expect_slides(const ps_tiles *tiles, const board *start, const ps_result *path);

/* Calls the solver, expects a solution, replays it, and returns the result without its path. */
typedef ps_status tiles_solver(const ps_tiles *tiles, const int *board, const ps_options *options, ps_result *out);
ps_result expect_solved(tiles_solver *solve, const ps_tiles *tiles, const board *start, const board *goal,
                        const ps_options *options);

#endif
