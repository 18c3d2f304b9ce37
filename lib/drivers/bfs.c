/* Breadth-first search. Every state at one depth is expanded before any deeper one, so the first goal to be generated
   is a nearest one. Costs and the heuristic play no part. */
#include "drivers/driver.h"
#include "engine/flood.h"

static ps_status start(void *job, psi_query *query) { return psi_flood_start(job, query); }

static psi_side *forward_side(psi_flood *flood) { return &flood->forward; }

static ps_status step(void *job) { return psi_flood_step(job, forward_side); }

const psi_driver psi_bfs_driver = {sizeof(psi_flood), start, step, psi_flood_trace};
