/* The quick solver comes first, whatever the limits, so that nothing longer is ever given. ps_anytime then looks for a
   shorter solution. Where there can be pattern databases, it soon gives way to the exact solver, which alone has a
   chance of a proof. */
#include "best_in_time.h"

#include <math.h>

static const double share_before_tables = 0.25, most_seconds_before_tables = 2;

bool wants_best_in_time(const puzzle *it)
{
    const request *asked = it->asked;
    return it->is_large && !it->obstacle && asked->max_seconds > 0 && asked->driver == drivers && !asked->quick;
}

/* Keeps the shorter path and the higher bound. Gives PS_RUNNING unless that settles the matter. */
static ps_status keep_better(ps_result *best, ps_status status, ps_result *found)
{
    double bound = fmax(best->stats.lower_bound, ceil(found->stats.lower_bound));
    bool is_better = status == PS_OK && (!best->states || found->length < best->length);
    ps_stats stats = found->stats;
    ps_result_free(is_better ? best : found);
    if (is_better) *best = *found;
    best->stats = stats;
    best->stats.lower_bound = best->states ? fmin(bound, (double)best->length) : bound;
    best->optimal = best->states && bound >= (double)best->length;
    if (best->optimal) return PS_OK;
    return status == PS_OK || status == PS_LIMIT ? PS_RUNNING : status;
}

ps_status best_in_time(puzzle *it, const ps_options *options, ps_result *out)
{
    ps_options limits = {.max_cost = options->max_cost, .has_max_cost = options->has_max_cost};
    ps_result found;
    *out = (ps_result){0};
    ps_status status = checked(it->kind->solve_quickly(it, &limits, &found));
    status = keep_better(out, status, &found);

    if (status == PS_RUNNING) {
        limits = *options;
        if (out->states) limits.max_cost = (double)out->length - 1, limits.has_max_cost = true;
        limits.max_seconds = work_seconds_left();
        if (it->has_tables)
            limits.max_seconds = fmin(limits.max_seconds * share_before_tables, most_seconds_before_tables);
        status = work_checked(ps_anytime(it->space, &it->start, &it->goal, &limits, &found));
        status = keep_better(out, status, &found);
    }
    if (status == PS_RUNNING && it->has_tables && work_check() == PS_OK) {
        status = puzzle_solve(it, drivers, options, &found);
        status = keep_better(out, status, &found);
    }
    if (status == PS_RUNNING && work_check() == PS_CANCELLED) status = PS_CANCELLED;
    if (status == PS_TOO_FAR) set_reason("there is no solution within --max-moves %.0f", options->max_cost);
    if (status == PS_RUNNING && !out->states) return PS_LIMIT;
    if (status == PS_OK || status == PS_RUNNING) return PS_OK;

    ps_stats stats = out->stats;
    ps_result_free(out);
    out->stats = stats;
    return status;
}
