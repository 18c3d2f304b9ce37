/* IDA*. A pass searches depth-first through the states with f = g + h within a bound. If it finds no goal, the least f
   that it cut off is a floor under every solution, given an h that never overestimates. So a solution that costs no
   more than the floor is a cheapest one.

   The textbook's next bound is that floor, which takes quadratic time when each pass adds little, as on a long corridor
   or with fractional costs. Here the bound then leaps above the floor. A pass that finds a goal up there goes on to
   look for a cheaper one, and a pass that leapt into far more work is given up for a shorter leap. */
#include "base/result.h"
#include "drivers/dive.h"
#include "drivers/driver.h"
#include "engine/costs.h"

#include <float.h>

enum {
    LEAST_CACHE = 4 << 10,
    MOST_CACHE = 512 << 10,
    MOST_BATCHES = 1 << 20,    /* bytes */
    CACHE_PER_EXPANSION = 256, /* bytes */
    SMALL_PASS = 32,           /* expansions: too few to judge growth by */
    SHARED_PASS = 1 << 13,     /* expansions after which the next pass is worth threads */
    EXPANSIONS_PER_BATCH_STATE = 128,
    PIECES_PER_THREAD = 512
};

typedef struct idastar {
    psi_pass pass;
    psi_diver *divers;
    unsigned diver_count, active;
    double floor;      /* no solution has a lower f */
    double leap;       /* the bound is this far above the floor */
    double least_leap; /* the last gap between a bound and the next f: a shorter leap would gain nothing */
    bool worth_sharing;
    uint64_t last_work; /* of the last whole pass */
} idastar;

static const psi_diver *best_diver(const idastar *search)
{
    const psi_diver *best = search->divers;
    for (const psi_diver *diver = best + 1; diver < search->divers + search->diver_count; diver++)
        if (diver->best_h < best->best_h || (diver->best_h == best->best_h && diver->best_g < best->best_g))
            best = diver;
    return best;
}

/* The least g at which the last pass was wide enough to share. */
static double find_split(const idastar *search)
{
    const uint64_t *profile = search->divers->profile;
    uint64_t widest = 0;
    for (int bin = 0; bin < PSI_PROFILE_BINS; bin++) widest = PSI_MAX(widest, profile[bin]);
    int bin = 0;
    while (profile[bin] < PSI_MIN(widest / 4, (uint64_t)PIECES_PER_THREAD * search->diver_count)) bin++;
    return (bin + 1) * (search->pass.bound / (PSI_PROFILE_BINS - 1));
}

/* The bytes that each diver may spend on speed: `most`, or its share of one of so many `parts` of max_memory. */
static size_t spare_memory(const idastar *search, size_t parts, size_t most)
{
    size_t limit = search->pass.query->budget.options.max_memory;
    return limit ? PSI_MIN(limit / parts / search->diver_count, most) : most;
}

/* A batch is wasted if its first state leads straight to the goal, so batches grow with the passes. There must be room
   for a batch's children at every depth. */
static size_t batch_size(const idastar *search)
{
    const psi_pass *pass = &search->pass;
    const psi_budget *budget = &pass->query->budget;
    double move_cost = search->divers->first_cost;
    if (move_cost == 0 || budget->options.weight > 1) return 1;
    for (unsigned i = 0; i < search->diver_count; i++)
        if (search->divers[i].uneven) return 1;
    double branching = (double)budget->stats.generated / (double)budget->stats.expanded + 1;
    double bytes = (pass->bound / move_cost + 1) * branching * (double)(pass->query->space.state_size + 16);
    uint64_t fitting = (uint64_t)((double)spare_memory(search, 8, MOST_BATCHES) / bytes);
    return (size_t)PSI_MIN(1 + PSI_MIN(search->last_work / EXPANSIONS_PER_BATCH_STATE, fitting), PSI_BATCH);
}

static ps_status begin_pass(idastar *search)
{
    psi_pass *pass = &search->pass;
    psi_budget *budget = &pass->query->budget;
    search->active = search->worth_sharing ? search->diver_count : 1;
    pass->split = search->active > 1 ? find_split(search) : INFINITY;
    if (search->active > 1) PSI_TRY(psi_zeroed(&budget->memory, &pass->claims, 1 << PSI_CLAIM_BITS));

    uint64_t useful = LEAST_CACHE + search->last_work * CACHE_PER_EXPANSION;
    double bound = fmin(search->floor + search->leap, DBL_MAX);
    pass->cache_size = (size_t)PSI_MIN(useful, spare_memory(search, 4, MOST_CACHE));

    pass->number++;
    pass->bound = bound + psi_noise(bound);
    pass->enough = search->floor + psi_noise(search->floor);
    pass->batch = batch_size(search);
    pass->allowance = search->leap > 0 ? 8 * PSI_MAX(search->last_work, SMALL_PASS) : UINT64_MAX;
    budget->stats.lower_bound = psi_floor_under(search->floor, budget->options.weight);
    for (unsigned i = 0; i < search->active; i++) PSI_TRY(psi_dive_begin(&search->divers[i], pass));
    return PS_OK;
}

static ps_status start(void *job, psi_query *query)
{
    idastar *search = job;
    psi_pass *pass = &search->pass;
    psi_budget *budget = &query->budget;
    psi_node node;
    /* Under a weight, which solution comes first would depend on the threads' timing. */
    search->diver_count = budget->options.weight > 1 ? 1 : budget->options.threads;
    search->floor = search->leap = 0;
    search->worth_sharing = false;
    search->last_work = pass->number = 0;
    pass->query = query;
    pass->ceiling = psi_cost_limit(query);
    if (!search->divers) PSI_TRY(psi_zeroed(&budget->memory, &search->divers, search->diver_count));
    for (unsigned i = 0; i < search->diver_count; i++) psi_diver_reset(&search->divers[i], query);
    if (query->goal_count > 1) {
        PSI_TRY(psi_store_reset(&pass->goals, &query->space, &budget->memory));
        for (size_t i = 0; i < query->goal_count; i++)
            PSI_TRY(psi_store_add(&pass->goals, psi_query_goal(query, i), &node));
    }
    return begin_pass(search);
}

/* Aims at passes that take two to four times the work of the one before: the leap doubles below that, and halves above.
   A leaping pass that reaches eight times is given up, and the leap is quartered. */
static void raise_floor(idastar *search, double floor, uint64_t work)
{
    search->least_leap = floor - search->pass.bound;
    if (work >= 4 * search->last_work) search->leap /= 2;
    else if (work < 2 * search->last_work && (work > SMALL_PASS || search->pass.number > SMALL_PASS))
        search->leap = fmax(2 * search->leap, floor - search->floor);
    search->floor = floor;
    search->last_work = work;
    /* Where the cache prunes much, threads that cannot see each other's would do the same work many times over. */
    search->worth_sharing =
        work >= SHARED_PASS && search->pass.bound > 0 && search->divers->passed_over < search->divers->work / 2;
}

static ps_status dive(void *job, unsigned worker, ps_stats *tally)
{
    idastar *search = job;
    return psi_dive(&search->divers[worker], worker, &search->pass, tally);
}

static ps_status step(void *job)
{
    idastar *search = job;
    psi_pass *pass = &search->pass;
    psi_budget *budget = &pass->query->budget;
    for (;;) {
        PSI_TRY(search->active > 1 ? psi_budget_share(budget, search->active, dive, search)
                                   : dive(search, 0, &budget->stats));
        const psi_diver *best = best_diver(search);
        bool solved = best->best_h < 0, over = true, given_up = false;
        if (solved && best->best_g <= pass->enough) return PS_OK;
        if (solved) pass->ceiling = psi_just_under(best->best_g);

        double floor = INFINITY, beyond = INFINITY;
        uint64_t work = 0;
        for (const psi_diver *diver = search->divers; diver < search->divers + search->active; diver++) {
            over &= !diver->level_count;
            given_up |= psi_dive_is_stuck(diver, pass);
            floor = fmin(floor, diver->next_bound);
            beyond = fmin(beyond, diver->beyond);
            work += diver->work;
        }
        budget->stats.stored = best->cached;
        if (given_up) search->leap /= 4;
        else if (!over) return PS_RUNNING;
        else if (solved && !psi_cheaper(floor, best->best_g)) return PS_OK;
        else if (floor == INFINITY) return psi_query_exhausted(pass->query, beyond);
        else raise_floor(search, floor, work);
        if (search->leap < search->least_leap) search->leap = 0;
        PSI_TRY(begin_pass(search));
    }
}

static ps_status trace(void *job, bool solved, ps_result *out)
{
    idastar *search = job;
    psi_query *query = search->pass.query;
    const psi_diver *best = best_diver(search);
    if (best->best_h == INFINITY || (!solved && !query->space.heuristic)) return PS_OK;
    PSI_TRY(psi_result_new(&query->budget.memory, query->space.state_size, best->best_length, out));
    memcpy(out->states, best->best, (out->length + 1) * out->state_size);
    return psi_finish_path(query, &search->divers->edges, best->best_g, solved, out);
}

const psi_driver psi_idastar_driver = {sizeof(idastar), start, step, trace};
