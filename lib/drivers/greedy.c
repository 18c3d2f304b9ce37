/* Greedy best-first search. */
#include "drivers/driver.h"
#include "engine/best_first.h"

static ps_status start(void *job, psi_query *query) { return psi_best_first_start(job, query, (psi_order){.h = 1}); }

static ps_status step(void *job)
{
    psi_best_first *search = job;
    for (;;) {
        PSI_TRY(psi_best_first_select(search));
        if (search->selected == PSI_NO_NODE) return psi_query_gave_up(search->query, search->cutoff.least_pruned);
        if (psi_best_first_is_goal(search, search->selected)) return PS_OK;
        PSI_TRY(psi_best_first_expand(search));
    }
}

const psi_driver psi_greedy_driver = {.size = sizeof(psi_best_first),
                                      .start = start,
                                      .step = step,
                                      .trace = psi_best_first_trace,
                                      .shed = psi_best_first_shed};
