/* The ps_tiles object, as its parts see it. */
#ifndef PSI_TILES_H
#define PSI_TILES_H

#include "base/budget.h"
#include "puzzles/tiles/grid.h"

struct ps_tiles {
    psi_memory memory; /* first, for psi_object_new */
    ps_space space;
    psi_grid grid;
    uint8_t homes[PSI_MAX_CELLS];      /* the goal's cell for each tile */
    uint8_t goal_state[PSI_MAX_CELLS]; /* in the space's form */
    size_t table_memory;
    char *cache_dir;
};

/* Fills in the space, the grid and the goal. */
void psi_tiles_init(ps_tiles *tiles, int rows, int columns, const uint8_t *goal);

/* Between a board of bytes and a state. */
void psi_tiles_pack(const ps_tiles *tiles, const uint8_t *board, void *state);
void psi_tiles_unpack(const ps_tiles *tiles, const void *state, uint8_t *board);

/* The two solvers. Each gets a solvable board, and leaves its statistics in the budget. */
ps_status psi_tiles_optimal(const ps_tiles *tiles, const uint8_t *board, psi_budget *budget, ps_result *out);
ps_status psi_tiles_quick(const ps_tiles *tiles, const uint8_t *board, psi_budget *budget, ps_result *out);

#endif
