/* ps_explore: counting and visiting layers, whichever way they are kept. */
#include "analysis/explore.h"

#include "analysis/rank_scan.h"

#include <math.h>
#include <puzzlesearch/analysis.h>

static const double RANKED_BITS = 2.25;
enum { VISITS_PER_POLL = 64 };

struct psi_exploration {
    psi_query query; /* first, for psi_query_new */
    bool (*visit)(const void *state, size_t depth, void *context);
    void *visit_context;
    uint64_t visits;
    uint64_t *sizes;
    size_t count; /* of sizes */

    const psi_explorer *explorer;
    void *job;
    size_t depth;   /* of the next layer; behind `count` while a second explorer catches up with the first */
    uint64_t total; /* of the states at lesser depths */
};

ps_status psi_explore_visit(psi_exploration *walk, const void *state)
{
    if (!walk->visit(state, walk->depth, walk->visit_context))
        return psi_fail(PS_CANCELLED, "the visitor cancelled the work at depth %zu", walk->depth);
    return ++walk->visits % VISITS_PER_POLL ? PS_OK : psi_budget_poll(&walk->query.budget);
}

static ps_status step(void *job)
{
    psi_exploration *walk = job;
    psi_budget *budget = &walk->query.budget;
    for (; (double)walk->depth <= budget->options.max_cost; walk->depth++) {
        if (walk->depth) PSI_TRY(walk->explorer->expand(walk->job));
        uint64_t size = budget->stats.stored - walk->total;
        if (size == 0) break;
        walk->total += size;
        budget->stats.lower_bound = (double)walk->depth;
        walk->explorer->turn(walk->job);
        if (walk->depth < walk->count) continue;
        PSI_TRY(psi_reserve(&budget->memory, &walk->sizes, (uint64_t)walk->count + 1));
        walk->sizes[walk->count++] = size;
        if (walk->visit) PSI_TRY(walk->explorer->visit(walk->job, walk));
    }
    budget->stats.fraction = 1;
    return PS_OK;
}

static void drop_explorer(psi_exploration *walk)
{
    psi_memory_keep(&walk->query.budget.memory, (const void *[]){walk, walk->query.starts, walk->sizes}, 3);
    walk->job = NULL;
}

static ps_status run(psi_exploration *walk, const psi_explorer *explorer, uint64_t expansions)
{
    psi_budget *budget = &walk->query.budget;
    walk->explorer = explorer;
    walk->total = budget->stats.stored = walk->depth = 0;
    PSI_TRY(psi_zeroed_items(&budget->memory, &walk->job, 1, explorer->size));
    ps_status status = explorer->start(walk->job, &walk->query);
    if (status == PS_OK) status = psi_budget_slice(budget, step, walk, expansions, INFINITY);
    drop_explorer(walk);
    return status;
}

static ps_status give_layers(psi_exploration *walk, ps_layers *out)
{
    PSI_TRY(psi_user_block_new(&walk->query.budget.memory, &out->owner, &out->sizes, walk->count, sizeof *out->sizes));
    for (; out->count < walk->count; out->count++) out->total += out->sizes[out->count] = walk->sizes[out->count];
    return PS_OK;
}

static ps_status explore(psi_exploration *walk, const void *start, ps_layers *out)
{
    PSI_TRY(psi_query_ask(&walk->query, start, 1, NULL, 0, false));
    uint64_t trial = psi_scan_trial(&walk->query, RANKED_BITS);
    ps_status status = trial ? run(walk, &psi_hashed_explorer, trial) : PS_RUNNING;
    if (status == PS_RUNNING) status = run(walk, &psi_ranked_explorer, UINT64_MAX);
    if (status == PS_OK || status == PS_LIMIT || status == PS_CANCELLED) PSI_TRY(give_layers(walk, out));
    return status;
}

ps_status ps_explore(const ps_space *space, const void *start,
                     bool (*visit)(const void *state, size_t depth, void *context), void *visit_context,
                     const ps_options *options, ps_layers *out)
{
    PSI_REQUIRE(out);
    *out = (ps_layers){0};
    psi_exploration *walk;
    PSI_TRY(psi_query_new(space, options, &walk, sizeof *walk));
    walk->visit = visit;
    walk->visit_context = visit_context;
    ps_status status = explore(walk, start, out);
    out->stats = *psi_budget_note(&walk->query.budget);
    psi_query_free(&walk->query);
    return status;
}

void ps_layers_free(ps_layers *layers)
{
    if (!layers) return;
    psi_user_block_free(layers->owner);
    *layers = (ps_layers){0};
}
