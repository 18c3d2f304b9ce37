/* The Tower of Hanoi on four pegs, with up to 15 discs.
   A state is a uint32_t with two bits for each disc's peg, the smallest disc lowest. So 0 is the tower on peg 0. */
#ifndef HANOI_H
#define HANOI_H

#include "numbers.h"

#include <puzzlesearch.h>

static inline void hanoi_neighbors(const void *state, ps_edges *out, void *context)
{
    uint32_t pegs = *(const uint32_t *)state;
    int discs = *(const int *)context;
    unsigned covered = 0; /* the pegs that hold a smaller disc */
    for (int disc = 0; disc < discs && covered != 15; disc++) {
        uint32_t from = pegs >> 2 * disc & 3;
        if (covered >> from & 1) continue;
        covered |= 1U << from;
        for (uint32_t to = 0; to < 4; to++) {
            uint32_t next = pegs ^ (from ^ to) << 2 * disc;
            if (!(covered >> to & 1)) ps_emit(out, &next, (int)(4 * from + to), 1);
        }
    }
}

/* Every disc on the last peg. */
static inline uint32_t hanoi_goal(int discs) { return (1U << 2 * discs) - 1; }

static inline ps_space hanoi_space(int *discs)
{
    return (ps_space){
        .state_size = sizeof(uint32_t),
        .context = discs,
        .neighbors = hanoi_neighbors,
        .reversible = true,
        .rank_count = (uint64_t)1 << 2 * *discs,
        .rank = rank_number,
        .unrank = unrank_number,
    };
}

#endif
