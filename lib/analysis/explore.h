/* The two ways in which ps_explore keeps track of its layers. */
#ifndef PSI_EXPLORE_H
#define PSI_EXPLORE_H

#include "engine/query.h"

typedef struct psi_exploration psi_exploration;

typedef struct psi_explorer {
    size_t size; /* of its job, which begins zeroed */

    /* These two add the states that they find to the next layer, and to stats.stored. */
    ps_status (*start)(void *job, psi_query *query);
    psi_step *expand; /* PS_OK once the current layer is expanded */

    void (*turn)(void *job);                                     /* makes the next layer the current one */
    ps_status (*visit)(void *job, psi_exploration *exploration); /* calls psi_explore_visit for the current layer */
} psi_explorer;

extern const psi_explorer psi_hashed_explorer, psi_ranked_explorer;

ps_status psi_explore_visit(psi_exploration *walk, const void *state);

#endif
