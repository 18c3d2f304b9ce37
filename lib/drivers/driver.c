#include "drivers/driver.h"

#include "engine/costs.h"

#include <float.h>

double psi_cost_limit(const psi_query *query)
{
    double max_cost = query->budget.options.max_cost;
    return max_cost + psi_noise(max_cost);
}

ps_status psi_leave_out(const psi_query *query, const void *state, double g, double h, double *beyond)
{
    if (!(h >= 0)) return psi_blame_estimate(&query->space, state, h), PS_INVALID;
    if (h < INFINITY) *beyond = fmin(*beyond, fmin(g + h, DBL_MAX));
    return PS_OK;
}

ps_status psi_finish_path(psi_query *query, ps_edges *edges, double g, bool solved, ps_result *path)
{
    ps_stats *stats = &query->budget.stats;
    PSI_TRY(psi_query_replay(query, edges, path));
    if (psi_cheaper(g, path->cost))
        return psi_fail(PS_INVALID, "a path that cost %.17g now costs %.17g: neighbors changes between calls", g,
                        path->cost);
    bool weighted = query->space.heuristic && query->budget.options.weight > 1;
    path->optimal = solved && (!weighted || path->cost <= stats->lower_bound);
    if (path->optimal) stats->lower_bound = path->cost;
    return PS_OK;
}
