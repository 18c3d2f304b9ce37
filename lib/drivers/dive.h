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

    /* Every diver walks all the states with g below `split`. A state that crosses it belongs to whichever diver first
       claims its hash. So the work is dealt out in thousands of pieces, and no diver waits for another. */
    double split;
    _Atomic uint16_t *claims; /* a diver's number + 1 */
} psi_pass;

typedef struct psi_diver {
    ps_edges edges;
    char *stack; /* states that wait their turn */
    size_t stack_count;
    char *path;
    char *cache;
    size_t cache_count, cached; /* its places, and those in use */

    uint64_t work;                      /* expansions in this pass */
    uint64_t profile[PSI_PROFILE_BINS]; /* the same, by g as a share of the bound */
    double next_bound, beyond;          /* the least f above the bound, and the least g + h above the ceiling */

    char *best; /* the states of the cheapest solution or, before one, of the path to the least h */
    size_t best_length;
    double best_g, best_h;      /* a solution has an h of -1 */
    char apart[PSI_CACHE_LINE]; /* from the next diver */
} psi_diver;

/* Readies a diver, zeroed or used before, for a new search. */
void psi_diver_reset(psi_diver *diver, psi_query *query);

ps_status psi_dive_begin(psi_diver *diver, const psi_pass *pass);

/* Goes on while psi_budget_draw allows. The diver's part of the pass is over when its stack is empty. */
ps_status psi_dive(psi_diver *diver, unsigned number, const psi_pass *pass, ps_stats *tally);

#endif
