/* A search within a search. The child is any public call: it gets what is left of its parent's budget as options, and
   the parent is charged with what it spent. So limits, progress and statistics cover the whole. */
#ifndef PSI_CHILD_H
#define PSI_CHILD_H

#include "base/budget.h"

typedef struct psi_child {
    ps_options options; /* for the call */
    psi_budget *parent;
    ps_stats before; /* the parent's */
    uint64_t most_expansions;
    bool same_problem;
} psi_child;

/* For a try at the parent's own problem, of at most `expansions`. The child may not be moved afterwards. */
ps_status psi_child_try(psi_child *child, psi_budget *parent, uint64_t expansions);

/* For a subproblem, to which the parent's weight, max_cost and lower bound do not apply. */
ps_status psi_child_subproblem(psi_child *child, psi_budget *parent);

/* Takes how the call ended, and gives that, or PS_RUNNING for a try that only its own `expansions` stopped. */
ps_status psi_child_end(psi_child *child, ps_status status, const ps_stats *spent);

#endif
