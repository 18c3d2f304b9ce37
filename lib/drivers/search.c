/* ps_search: one driver, its query, and where it stands. */
#include "drivers/driver.h"

#include <math.h>

struct ps_search {
    psi_query query; /* first, for psi_query_new */
    const psi_driver *driver;
    ps_status status;
    bool started;
    char error[PSI_ERROR_SIZE]; /* why it ended, to be told again each time */
    max_align_t job[];
};

static ps_status settle(ps_search *search, ps_status status)
{
    search->status = status;
    if (status < PS_OK) memcpy(search->error, ps_last_error(), strlen(ps_last_error()) + 1);
    psi_budget_note(&search->query.budget);
    return status;
}

static ps_status standing(const ps_search *search)
{
    return search->status < PS_OK ? psi_fail(search->status, "%s", search->error) : search->status;
}

ps_status ps_search_new(const ps_space *space, ps_algorithm algorithm, const ps_options *options, ps_search **out)
{
    static const psi_driver *const drivers[] = {&psi_bfs_driver, &psi_bidirectional_bfs_driver, &psi_astar_driver,
                                                &psi_idastar_driver};
    PSI_REQUIRE(out);
    *out = NULL;
    if ((unsigned)algorithm > PS_IDASTAR)
        return psi_fail(PS_INVALID, "algorithm %d is no ps_algorithm", (int)algorithm);
    ps_space reversed;
    PSI_TRY(psi_space_check(space));
    if (algorithm == PS_BIDIRECTIONAL_BFS) PSI_TRY(psi_space_reverse(space, &reversed));
    PSI_TRY(psi_query_new(space, options, out, sizeof **out + drivers[algorithm]->size));
    (*out)->driver = drivers[algorithm];
    (*out)->status = PS_INVALID;
    strcpy((*out)->error, "the search has not been started");
    return PS_OK;
}

ps_status ps_search_start(ps_search *search, const void *starts, size_t start_count, const void *goals,
                          size_t goal_count)
{
    PSI_REQUIRE(search);
    psi_budget_restart(&search->query.budget);
    ps_status status = psi_query_ask(&search->query, starts, start_count, goals, goal_count, true);
    if (status == PS_OK) status = search->driver->start(search->job, &search->query);
    search->started = status == PS_OK;
    settle(search, psi_keep_running(status));
    return status;
}

static ps_status slice(ps_search *search, uint64_t expansions, double seconds)
{
    PSI_REQUIRE(search);
    if (search->status != PS_RUNNING) return standing(search);
    psi_budget *budget = &search->query.budget;
    if (seconds < INFINITY) psi_memory_avoid_stalls(&budget->memory);
    psi_budget_resume(budget);
    return settle(search, psi_budget_slice(budget, search->driver->step, search->job, expansions, seconds));
}

ps_status ps_search_step(ps_search *search, uint64_t expansions)
{
    return slice(search, expansions ? expansions : UINT64_MAX, INFINITY);
}

ps_status ps_search_step_for(ps_search *search, double seconds)
{
    if (!(seconds >= 0)) return psi_fail(PS_INVALID, "seconds is %g, not 0 or more", seconds);
    return slice(search, UINT64_MAX, seconds);
}

ps_status ps_search_result(ps_search *search, ps_result *out)
{
    PSI_REQUIRE(out);
    *out = (ps_result){0};
    PSI_REQUIRE(search);
    psi_budget *budget = &search->query.budget;
    ps_status status = search->status, traced = PS_OK;
    bool stopped = status == PS_LIMIT || status == PS_CANCELLED;
    psi_budget_resume(budget);
    if (search->started && (status >= PS_OK || stopped))
        traced = search->driver->trace(search->job, status == PS_OK, out);
    if (traced != PS_OK) ps_result_free(out);
    out->state_size = search->query.space.state_size;
    out->stats = *psi_budget_note(budget);
    bool no_room_for_a_partial_path = traced == PS_LIMIT && status != PS_OK;
    return traced == PS_OK || no_room_for_a_partial_path ? standing(search) : traced;
}

void ps_search_free(ps_search *search) { psi_query_free((psi_query *)search); }

static ps_status solve(ps_algorithm algorithm, const ps_space *space, const void *start, const void *goal,
                       const ps_options *options, ps_result *out)
{
    PSI_REQUIRE(out);
    *out = (ps_result){0};
    ps_search *search;
    PSI_TRY(ps_search_new(space, algorithm, options, &search));
    if (ps_search_start(search, start, 1, goal, goal ? 1 : 0) == PS_OK) ps_search_step(search, 0);
    ps_status status = ps_search_result(search, out);
    ps_search_free(search);
    return status;
}

ps_status ps_bfs(const ps_space *space, const void *start, const void *goal, const ps_options *options, ps_result *out)
{
    return solve(PS_BFS, space, start, goal, options, out);
}

ps_status ps_bidirectional_bfs(const ps_space *space, const void *start, const void *goal, const ps_options *options,
                               ps_result *out)
{
    return solve(PS_BIDIRECTIONAL_BFS, space, start, goal, options, out);
}

ps_status ps_astar(const ps_space *space, const void *start, const void *goal, const ps_options *options,
                   ps_result *out)
{
    return solve(PS_ASTAR, space, start, goal, options, out);
}

ps_status ps_idastar(const ps_space *space, const void *start, const void *goal, const ps_options *options,
                     ps_result *out)
{
    return solve(PS_IDASTAR, space, start, goal, options, out);
}
