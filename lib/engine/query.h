/* What a search was asked: from where, to where, and within what. */
#ifndef PSI_QUERY_H
#define PSI_QUERY_H

#include "base/budget.h"
#include "engine/edges.h"

#include <puzzlesearch/search.h>

typedef struct psi_query {
    psi_budget budget; /* first, for psi_object_new */
    ps_space space;
    char *starts, *goals;
    size_t start_count, goal_count; /* with no goals, is_goal decides; if that is NULL too, nothing is a goal */
} psi_query;

/* Allocates a zeroed object whose first member is a psi_query. psi_query_free frees it and all its arrays. */
ps_status psi_query_new(const ps_space *space, const ps_options *options, void *object, size_t size);
void psi_query_free(psi_query *query);

/* Copies the starts and the goals. PS_INVALID if there is no start, or if `needs_goal` and there is no way to tell one.
 */
ps_status psi_query_ask(psi_query *query, const void *starts, size_t start_count, const void *goals, size_t goal_count,
                        bool needs_goal);

static inline const char *psi_query_start(const psi_query *query, size_t index)
{
    return query->starts + index * query->space.state_size;
}

static inline const char *psi_query_goal(const psi_query *query, size_t index)
{
    return query->goals + index * query->space.state_size;
}

static inline bool psi_query_accepts(const psi_query *query, const void *state)
{
    return !query->goal_count && query->space.is_goal && query->space.is_goal(state, query->space.context);
}

/* One call that gives the heuristic's least estimate over the goals, or 0 without one. */
typedef struct psi_estimator {
    double (*estimate)(const void *state, const void *goal, void *context);
    const void *goal;
    void *context;
} psi_estimator;

double psi_least_estimate(const void *state, const void *asked, void *unused);

PSI_INLINE psi_estimator psi_estimator_of(const psi_query *query)
{
    if (!query->space.heuristic || query->goal_count > 1) return (psi_estimator){psi_least_estimate, query, NULL};
    return (psi_estimator){query->space.heuristic, query->goal_count ? query->goals : NULL, query->space.context};
}

/* Blame the answer unless it is at least 0. */
PSI_INLINE double psi_ask(psi_estimator estimator, const void *state)
{
    return estimator.estimate(state, estimator.goal, estimator.context);
}

/* How a search ends that has run out of states. `beyond` is the least cost that it left out, or INFINITY. */
ps_status psi_query_exhausted(psi_query *query, double beyond);

/* Turns a row of stored states into a path that can be played. Drivers keep no move labels, and under symmetry a stored
   state may not be the one that the last move leads to; so this asks `neighbors` for each step again, and fills in the
   states, the moves and the cost. */
ps_status psi_query_replay(psi_query *query, ps_edges *edges, ps_result *path);

#endif
