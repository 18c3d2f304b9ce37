/* One thread's depth-first pass over the states whose f is within a bound: the inner loop of IDA*. */
#ifndef PSI_DIVE_H
#define PSI_DIVE_H

#include "engine/query.h"
#include "engine/store.h"

enum { PSI_CLAIM_BITS = 14, PSI_PROFILE_BINS = 64 };

/* What the divers of one pass share. */
typedef struct psi_pass {
    psi_query *query;
    psi_store goals; /* if there are several */
    uint32_t number;
    double bound;       /* on g + weight * h */
    double ceiling;     /* on g + h: max_cost, or just under the best solution so far */
    double enough;      /* a solution at this cost ends the search */
    uint64_t allowance; /* expansions for each diver, after which the pass is given up */
    size_t cache_size;  /* bytes for each diver */
    size_t batch;       /* states to expand at once; more than 1 only while every move costs the same */

    /* Every diver walks all the states with g below `split`, which is INFINITY for a diver alone. A state that crosses
       it belongs to whichever diver first claims its hash. So the work is dealt out in thousands of pieces, and no
       diver waits for another. */
    double split;
    _Atomic uint16_t *claims; /* a diver's number + 1 */
} psi_pass;

/* The states at one depth, as places in the stack: the children of one batch of the level above. */
typedef struct psi_level {
    uint32_t batch, next, end; /* from `batch` to `next` are those whose descendants are being tried */
    uint32_t saved;            /* the one that the best path was copied from */
} psi_level;

/* A move that does not lead straight back. */
typedef struct psi_child {
    size_t edge;
    double h;
} psi_child;

typedef struct psi_diver {
    ps_edges edges;
    psi_child *children;
    char *stack;
    psi_level *levels;
    size_t level_count;
    char *cache;
    size_t cache_count, cached, pinned; /* its places, those in use, and those that must stay */

    double first_cost;                  /* of any move; 0 until one is seen */
    bool uneven;                        /* a move costs something else, or nothing */
    uint64_t work, passed_over;         /* states expanded in this pass, and those that were not */
    uint64_t profile[PSI_PROFILE_BINS]; /* the work, by g as a share of the bound */
    double next_bound, beyond;          /* the least f above the bound, and the least g + h above the ceiling */

    char *best; /* the states of the cheapest solution or, before one, of the path to the least h */

    size_t best_length;
    double best_g, best_h;      /* a solution has an h of -1 */
    char apart[PSI_CACHE_LINE]; /* from the next diver */
} psi_diver;

/* Readies a diver, zeroed or used before, for a new search. */
void psi_diver_reset(psi_diver *diver, psi_query *query);

ps_status psi_dive_begin(psi_diver *diver, const psi_pass *pass);

/* Whether the pass should be begun again, with a shorter leap or no batches. */
static inline bool psi_dive_is_stuck(const psi_diver *diver, const psi_pass *pass)
{
    return (diver->level_count && diver->work == pass->allowance) || (diver->uneven && pass->batch > 1);
}

/* A step: alone, or as the work of psi_budget_share. The diver's part of the pass is over when it has no level left. */
ps_status psi_dive(psi_diver *diver, unsigned number, const psi_pass *pass, ps_stats *tally);

#endif
