/* Sliding tiles through plain callbacks, and boards for them. */
#ifndef SLIDING_H
#define SLIDING_H

#include "bench.h"
#include "tiles_baseline.h"

/* Random walks from the goal, kept when their solution's length, unless that is 0, and IDA* effort are in range. */
void pick_boards(int rows, int columns, int count, int walk, int length, uint64_t least, uint64_t most);
void pick_large_boards(void);
void pick_small_boards(void);

/* Each solves all the boards, and gives the digest of their lengths. */
int64_t each_board(int (*solve)(const grid *, uint64_t));
int64_t each_board_through(driver *search, const ps_space *space, ps_options options);
int64_t idastar_theirs(void);

/* Of the last each_board_through. */
extern uint64_t board_expansions;

/* Manhattan distance serves only the goal in the first two. The second has `expand`. */
extern const ps_space tile_space, expanding_tile_space, symmetric_tile_space;

#endif
