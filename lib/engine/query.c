#include "engine/query.h"

#include "base/result.h"

#include <math.h>

ps_status psi_query_new(const ps_space *space, const ps_options *options, void *object, size_t size)
{
    psi_budget budget;
    psi_query *query;
    PSI_TRY(psi_space_check(space));
    PSI_TRY(psi_budget_init(&budget, options));
    PSI_TRY(psi_object_new(&budget.memory, &query, size));
    memcpy(&budget.memory, &query->budget.memory, sizeof budget.memory);
    memcpy(&query->budget, &budget, sizeof budget);
    query->space = *space;
    memcpy(object, &query, sizeof(void *));
    return PS_OK;
}

void psi_query_free(psi_query *query)
{
    if (query) psi_memory_release(&query->budget.memory);
}

static ps_status copy_states(psi_query *query, char **copy, const void *states, size_t count)
{
    if (count == 0) return PS_OK;
    PSI_TRY(psi_allocate_items(&query->budget.memory, copy, count, query->space.state_size));
    memcpy(*copy, states, count * query->space.state_size);
    return PS_OK;
}

ps_status psi_query_ask(psi_query *query, const void *starts, size_t start_count, const void *goals, size_t goal_count,
                        bool needs_goal)
{
    if (!starts) return psi_fail(PS_INVALID, "the start is NULL");
    if (start_count == 0) return psi_fail(PS_INVALID, "start_count is 0");
    if (goal_count && !goals) return psi_fail(PS_INVALID, "goals is NULL, but goal_count is %zu", goal_count);
    if (needs_goal && !goal_count && !query->space.is_goal)
        return psi_fail(PS_INVALID, "there is no goal: give a goal state, or is_goal");
    query->start_count = start_count;
    query->goal_count = goal_count;
    PSI_TRY(copy_states(query, &query->starts, starts, start_count));
    return copy_states(query, &query->goals, goals, goal_count);
}

double psi_least_estimate(const void *state, const void *asked, void *unused)
{
    (void)unused;
    const psi_query *query = asked;
    const ps_space *space = &query->space;
    if (!space->heuristic) return 0;
    double least = INFINITY;
    for (size_t i = 0; i < query->goal_count && least > 0; i++) {
        double estimate = space->heuristic(state, psi_query_goal(query, i), space->context);
        if (!(estimate >= least)) least = estimate; /* NaN too, which ends the loop */
    }
    return least;
}

ps_status psi_query_exhausted(psi_query *query, double beyond)
{
    const ps_options *options = &query->budget.options;
    query->budget.stats.lower_bound = beyond;
    if (beyond == INFINITY) return psi_fail(PS_NO_PATH, "no sequence of moves leads to a goal");
    if (options->has_max_cost) return psi_fail(PS_TOO_FAR, "there is no path within max_cost, %g", options->max_cost);
    return psi_fail(PS_LIMIT, "a path's cost is beyond the greatest double, %g", options->max_cost);
}

ps_status psi_query_replay(psi_query *query, ps_edges *edges, ps_result *path)
{
    const ps_space *space = &query->space;
    for (size_t i = 0; i < path->length; i++) {
        char *from = psi_result_at(path, i), *to = psi_result_at(path, i + 1);
        PSI_TRY(psi_edges_list(edges, space, from));
        size_t edge = psi_edges_find(edges, space, to);
        if (edge == edges->count)
            return psi_fail(PS_INVALID,
                            "neighbors gives no move from state %s to %s, which the path needs: it changes between "
                            "calls, or reversible, predecessors or rank is wrong; ps_check can tell which",
                            psi_state_text(space, from).text, psi_state_text(space, to).text);
        memcpy(to, psi_edge_state(edges, edge), space->state_size);
        path->moves[i] = edges->list[edge].move;
        path->cost += edges->list[edge].cost;
    }
    return PS_OK;
}
