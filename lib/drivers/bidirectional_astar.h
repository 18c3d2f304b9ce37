/* Bidirectional A*, as an addition to a forward search that may be under way. */
#ifndef PSI_BIDIRECTIONAL_ASTAR_H
#define PSI_BIDIRECTIONAL_ASTAR_H

#include "drivers/astar.h"

typedef struct psi_bidirectional_astar {
    psi_best_first *forward, backward;
    ps_space reversed;
    bool balanced;    /* the two sides' least priorities add up to a lower bound */
    psi_node meeting; /* on the cheapest path so far */
    double cost;      /* of that path, or INFINITY */
} psi_bidirectional_astar;

/* `search` is zeroed, or was used with the same forward search. That gets a new order. */
ps_status psi_bidirectional_astar_join(psi_bidirectional_astar *search, psi_best_first *forward);

/* As psi_driver's. */
ps_status psi_bidirectional_astar_step(void *job);
ps_status psi_bidirectional_astar_trace(void *job, bool solved, ps_result *out);

#endif
