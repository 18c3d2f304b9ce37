/* An algorithm, as ps_search sees it. */
#ifndef PSI_DRIVER_H
#define PSI_DRIVER_H

#include "engine/query.h"

#include <float.h>

typedef struct psi_driver {
    size_t size; /* of its job, which is zeroed at first and kept between searches */
    ps_status (*start)(void *job, psi_query *query);
    psi_step *step;

    /* Fills an empty result with the solution or, if not `solved`, with the most promising path if it knows one. */
    ps_status (*trace)(void *job, bool solved, ps_result *out);
} psi_driver;

extern const psi_driver psi_bfs_driver, psi_bidirectional_bfs_driver, psi_astar_driver, psi_idastar_driver;

/* The rest serves the two drivers that add up costs. */

/* max_cost, with room for rounding. */
double psi_cost_limit(const psi_query *query);

/* The least that a solution can cost when no f is left below this one. It errs low where it had to be rounded. */
static inline double psi_floor_under(double f, double weight)
{
    bool exact = weight == 1 && (f >= 0x1p40 || f == (double)(int64_t)f);
    return exact ? f : PSI_MIN(f, DBL_MAX) / weight * (1 - 0x1p-39);
}

/* For a state whose h is bad, or whose g + h is above the ceiling: blames the one, and lowers `beyond` to the other
   unless it is a dead end. */
ps_status psi_leave_out(const psi_query *query, const void *state, double g, double h, double *beyond);

/* Replays a path that was found at cost `g`, and says whether it is the best. */
ps_status psi_finish_path(psi_query *query, ps_edges *edges, double g, bool solved, ps_result *path);

#endif
