/* Tying a ready-made space's claim about its heuristic to the callbacks for which it holds. A program that copies the
   space and replaces one need not know of the claim. */
#ifndef PSI_CLAIMS_H
#define PSI_CLAIMS_H

#include "base/bytes.h"

#include <puzzlesearch/space.h>

static inline uint64_t psi_seal_of(const ps_space *space)
{
    return psi_mix(psi_mix(psi_mix((uintptr_t)space->neighbors) + (uintptr_t)space->equal) +
                   (uintptr_t)space->heuristic) |
           1;
}

static inline void psi_claim_symmetry(ps_space *space, bool holds)
{
    space->symmetric_heuristic = holds;
    space->claim_seal = holds ? psi_seal_of(space) : 0;
}

static inline bool psi_claims_symmetry(const ps_space *space)
{
    return space->symmetric_heuristic && space->heuristic &&
           (!space->claim_seal || space->claim_seal == psi_seal_of(space));
}

#endif
