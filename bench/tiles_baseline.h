/* What a skilled C programmer would write for the sliding puzzle, with no library in between:
   packed states, inlined moves, incremental heuristics, bucket queues and khash. */
#ifndef TILES_BASELINE_H
#define TILES_BASELINE_H

#include <stdint.h>

/* A sliding puzzle of at most 16 cells. A board is one nibble a cell; the goal is 0 1 2 ... */
typedef struct grid {
    int cells;
    int8_t next_to[16][5];   /* ends in -1 */
    int8_t distance[16][16]; /* [tile][cell] */
    uint64_t goal;
} grid;

void grid_init(grid *g, int rows, int columns);

static inline int blank_cell(uint64_t board)
{
    return __builtin_ctzll(~(board | board >> 1 | board >> 2 | board >> 3) & 0x1111111111111111U) / 4;
}

static inline int tile_at(uint64_t board, int cell) { return (int)(board >> 4 * cell & 15); }

static inline uint64_t slide(uint64_t board, int cell, int blank)
{
    uint64_t tile = (uint64_t)tile_at(board, cell);
    return board ^ tile << 4 * cell ^ tile << 4 * blank;
}

/* Each returns the fewest moves, or -1. */
int baseline_astar(const grid *g, uint64_t start);
int baseline_bfs(const grid *g, uint64_t start);
int baseline_bidirectional(const grid *g, uint64_t start);
int baseline_idastar(const grid *g, uint64_t start, uint64_t max_nodes, uint64_t *nodes);

#endif
