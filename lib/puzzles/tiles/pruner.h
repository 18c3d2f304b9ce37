/* An automaton that refuses a sequence of moves when an earlier one has the same effect, after Taylor and Korf (1993).
   Earlier means shorter, or first in the order of the ways. The earliest of the shortest solutions holds no such
   sequence, so a search that obeys the automaton stays optimal. */
#ifndef PSI_TILES_PRUNER_H
#define PSI_TILES_PRUNER_H

#include "base/memory.h"
#include "puzzles/tiles/grid.h"

/* State 0 refuses, and state 1 + n is the start when the blank is in cell n. */
typedef struct psi_pruner_state {
    uint32_t after[PSI_WAYS];
} psi_pruner_state;

/* Learns from the earliest `sequences` sequences, which must be enough for every single move. The automaton has fewer
   states than that, and belongs to `home`. */
ps_status psi_pruner_build(const psi_grid *grid, uint32_t sequences, psi_memory *scratch, psi_memory *home,
                           psi_pruner_state **out);

#endif
