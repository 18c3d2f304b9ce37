/* The solvers, and what they share. Each gets a solvable board and an empty result, and leaves its statistics and its
   memory in the budget. */
#ifndef PSI_TILES_SOLVERS_H
#define PSI_TILES_SOLVERS_H

#include "puzzles/tiles/tiles.h"

ps_status psi_tiles_optimal(const ps_tiles *tiles, const uint8_t *board, psi_budget *budget, ps_result *out);
ps_status psi_tiles_quick(const ps_tiles *tiles, const uint8_t *board, psi_budget *budget, ps_result *out);

/* The optimal search once there are databases. It begins at the budget's lower_bound. */
ps_status psi_tiles_idastar(const ps_tiles *tiles, const psi_databases *databases, const uint8_t *board,
                            psi_budget *budget, ps_result *out);

/* A search that is stopped gives its best path so far. */
static inline bool psi_tiles_gives_path(ps_status status)
{
    return status == PS_OK || status == PS_LIMIT || status == PS_CANCELLED;
}

/* Records that no solution is shorter than `moves`, which is PS_TOO_FAR beyond max_cost. */
ps_status psi_tiles_raise_bound(psi_budget *budget, int moves);

/* Gives `out` the path that the blank takes from `board` by these ways. */
ps_status psi_tiles_trace(const ps_tiles *tiles, const uint8_t *board, const uint8_t *ways, size_t length,
                          psi_budget *budget, ps_result *out);

#endif
