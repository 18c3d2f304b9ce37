/* Expanding boards against pattern databases, a batch at a time.

   A look-up waits on memory, and whether its board survives is a branch that no processor predicts. So a worker takes
   the top few boards of its stack together, asks for all their children's entries before it reads any, and drops
   children by arithmetic. Since those boards' ancestors are gone, each carries its own path. */
#ifndef PSI_TILES_EXPANSION_H
#define PSI_TILES_EXPANSION_H

#include "puzzles/tiles/databases.h"

enum { PSI_TILES_BATCH = 32, PSI_MAX_PASSED = 4 };

/* Cells are the user's, and a tile is named by its home cell. */
typedef struct psi_tiles_node {
    psi_pattern_entry entries[PSI_MAX_VIEWS][PSI_MAX_PATTERNS];
    uint8_t path[(PSI_MAX_DISTANCE + 1) / 4]; /* two bits a way */
    uint8_t board[PSI_TABLE_CELLS], blank, depth;
    int16_t estimates[PSI_MAX_VIEWS];
    uint32_t pruner_state;
} psi_tiles_node;

static inline int psi_node_estimate(const psi_tiles_node *node)
{
    return PSI_MAX(node->estimates[0], node->estimates[1]);
}

static inline int psi_node_way(const psi_tiles_node *node, int move)
{
    return node->path[move / 4] >> move % 4 * 2 & 3;
}

/* What a move of the blank from one cell, one way, does in one view. */
typedef struct psi_shift {
    uint32_t cells;                 /* the mask of the two */
    uint8_t blank;                  /* where it ends */
    int8_t sign;                    /* whether the tile moves later along the cells, or earlier */
    uint8_t passed[PSI_MAX_PASSED]; /* the user's cells that the tile then passes, padded with the blank's */
} psi_shift;

typedef struct psi_view {
    psi_shift shifts[PSI_TABLE_CELLS][PSI_WAYS];
    uint8_t pattern[PSI_TABLE_CELLS];
    int16_t passing[PSI_TABLE_CELLS][32]; /* what one tile adds to its order's rank by moving later than another */
} psi_view;

/* What the workers of one search share. */
typedef struct psi_tiles_rules {
    const psi_grid *grid;
    const psi_databases *databases;
    psi_view views[PSI_MAX_VIEWS];
    int16_t allowed[PSI_MAX_DISTANCE + 1]; /* the greatest estimate that is kept, at each depth */
} psi_tiles_rules;

void psi_tiles_rules_init(psi_tiles_rules *rules, const psi_grid *grid, const psi_databases *databases);

typedef struct psi_tiles_worker {
    psi_tiles_node *nodes;
    uint32_t *stack; /* numbers of nodes, the deepest on top; above the top are the free ones */
    size_t count, room;
    psi_tiles_node best; /* the first with the least estimate */
} psi_tiles_worker;

/* Makes room for one more batch's children. */
ps_status psi_tiles_reserve(psi_tiles_worker *worker, psi_memory *memory);

/* Replaces the top `batch` nodes with those of their children that are allowed. Returns how many it looked at. */
size_t psi_tiles_expand(psi_tiles_worker *worker, const psi_tiles_rules *rules, size_t batch);

#endif
