/* A*, for the analyses that are built on it. Use it through psi_astar_driver. */
#ifndef PSI_ASTAR_H
#define PSI_ASTAR_H

#include "drivers/driver.h"
#include "engine/costs.h"
#include "engine/queue.h"
#include "engine/store.h"

typedef struct psi_astar {
    psi_query *query;
    bool every_tie; /* set by its user: go on until every state on a cheapest path is closed */

    psi_estimator estimator;
    psi_store store;
    psi_node goal_nodes; /* the goal states come first in the store */
    psi_costs costs;     /* g */
    psi_node *parents;   /* a start is its own; the top bit marks a closed node */
    size_t admitted;     /* nodes that those two have room for */
    psi_batch batch;
    psi_queue_entry *later; /* a batch's nodes on their way to the queue */

    /* The open nodes. Those with the f that is being worked on need no queue: on a stack, the deepest come first. */
    double f;
    psi_node *ties;
    size_t tie_count;
    psi_queue open;

    double ceiling, beyond; /* the greatest g + h to consider, and the least that was left out */
    psi_node found;         /* the first goal to be closed */
    psi_node best;          /* the node with the least h */
    double best_h;
    uint64_t best_at; /* expansions when it was found */
} psi_astar;

static inline bool psi_astar_is_closed(const psi_astar *search, psi_node node)
{
    return search->parents[node] > INT32_MAX;
}

static inline bool psi_astar_is_goal(const psi_astar *search, psi_node node)
{
    if (search->goal_nodes) return node < search->goal_nodes;
    return psi_query_accepts(search->query, psi_store_state(&search->store, node));
}

#endif
