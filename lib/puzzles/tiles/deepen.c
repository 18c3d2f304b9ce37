/* IDA* over pattern databases. Every solution of a board has the same parity, so when a pass finds none within its
   bound, the next bound is 2 more, and is a floor under all of them.

   Threads share a pass through an offer: a busy diver keeps its shallowest board there, for any idle one to take. */
#include "puzzles/tiles/dive.h"
#include "puzzles/tiles/solvers.h"

#include <math.h>

enum { SHARED_PASS = 1 << 13 /* expansions after which a pass is worth threads */, DRAW = 32 * PSI_DIVE_BATCH };

/* Beyond this, a depth-first search only wanders. */
static const double MOST_WEIGHT = 2;

typedef struct search {
    psi_dive_rules rules;
    psi_budget *budget;
    psi_tiles_node root, offer;
    int bound, longest;
    uint64_t pass_began;
    psi_mutex mutex; /* for taking and making the offer */
    atomic_bool offered;
    atomic_uint busy;
    unsigned diver_count;
    psi_tiles_diver divers[];
} search;

/* Under a weight w, a board is kept if depth / w + estimate is within the bound. That keeps a best solution whenever
   the bound reaches its length, and finds none longer than w times the bound. */
static ps_status begin_pass(search *job)
{
    PSI_TRY(psi_tiles_raise_bound(job->budget, job->bound));
    if (job->bound > PSI_MAX_DISTANCE)
        return psi_fail(PS_LIMIT, "the board needs more than %d moves: use ps_tiles_solve_quickly", PSI_MAX_DISTANCE);
    double weight = fmin(job->budget->options.weight, MOST_WEIGHT);
    for (int depth = 0; depth <= PSI_MAX_DISTANCE; depth++)
        job->rules.allowed[depth] = (int16_t)PSI_MIN(job->bound - (int)ceil(depth / weight), job->longest - depth);
    job->pass_began = job->budget->stats.expanded;
    job->offer = job->root;
    job->offered = true;
    return PS_OK;
}

static bool is_solved(const psi_tiles_diver *diver) { return psi_node_estimate(&diver->best) <= 0; }

static ps_status take_offer(search *job, psi_tiles_diver *diver)
{
    PSI_TRY(psi_dive_reserve(diver, &job->budget->memory));
    psi_lock(&job->mutex);
    if (atomic_exchange(&job->offered, false)) diver->nodes[diver->stack[diver->count++]] = job->offer;
    psi_unlock(&job->mutex);
    return PS_OK;
}

static void make_offer(search *job, psi_tiles_diver *diver)
{
    if (diver->count <= PSI_DIVE_BATCH || job->offered || !psi_try_lock(&job->mutex)) return;
    if (!atomic_exchange(&job->offered, true)) {
        uint32_t bottom = diver->stack[0];
        job->offer = diver->nodes[bottom];
        memmove(diver->stack, diver->stack + 1, --diver->count * sizeof bottom);
        diver->stack[diver->count] = bottom;
    }
    psi_unlock(&job->mutex);
}

static ps_status expand(search *job, psi_tiles_diver *diver, size_t most, ps_stats *tally)
{
    size_t batch = PSI_MIN(diver->count, most);
    PSI_TRY(psi_dive_reserve(diver, &job->budget->memory));
    tally->generated += psi_dive_expand(diver, &job->rules, batch);
    tally->expanded += batch;
    return PS_OK;
}

/* Whole batches, so that the path does not depend on the clock. */
static ps_status dive_alone(search *job)
{
    psi_tiles_diver *diver = job->divers;
    if (!diver->count) PSI_TRY(take_offer(job, diver));
    while (diver->count && !is_solved(diver) && psi_budget_allows(job->budget))
        PSI_TRY(expand(job, diver, psi_budget_batch(job->budget, PSI_DIVE_BATCH), &job->budget->stats));
    return PS_OK;
}

static ps_status drain(search *job, psi_tiles_diver *diver, ps_stats *tally, uint64_t *drawn)
{
    while (diver->count) {
        if (*drawn == tally->expanded) *drawn += psi_budget_draw(job->budget, DRAW);
        if (*drawn == tally->expanded) break;
        PSI_TRY(expand(job, diver, (size_t)PSI_MIN(*drawn - tally->expanded, PSI_DIVE_BATCH), tally));
        if (is_solved(diver)) return psi_budget_halt(job->budget), PS_OK;
        make_offer(job, diver);
    }
    return PS_OK;
}

static ps_status dive_together(void *context, unsigned worker, ps_stats *tally)
{
    search *job = context;
    psi_tiles_diver diver = job->divers[worker]; /* away from the others' cache lines */
    ps_status status = PS_OK;
    uint64_t drawn = 0;
    do {
        if (diver.count || job->offered) {
            job->busy++;
            if (!diver.count) status = take_offer(job, &diver);
            if (status == PS_OK) status = drain(job, &diver, tally, &drawn);
            job->busy--;
        } else psi_yield();
    } while (status == PS_OK && job->budget->quota && (job->busy || job->offered));
    job->divers[worker] = diver;
    return status;
}

static const psi_tiles_diver *best_diver(const search *job)
{
    const psi_tiles_diver *best = job->divers;
    for (unsigned i = 1; i < job->diver_count; i++)
        if (psi_node_estimate(&job->divers[i].best) < psi_node_estimate(&best->best)) best = &job->divers[i];
    return best;
}

static ps_status step(void *context)
{
    search *job = context;
    psi_budget *budget = job->budget;
    while (!is_solved(best_diver(job))) {
        size_t waiting = job->offered;
        for (unsigned i = 0; i < job->diver_count; i++) waiting += job->divers[i].count;
        budget->stats.stored = PSI_MAX(budget->stats.stored, waiting);
        if (!waiting) {
            job->bound += 2;
            PSI_TRY(begin_pass(job));
        }
        if (!psi_budget_allows(budget)) return PS_RUNNING;
        if (job->diver_count == 1 || budget->stats.expanded - job->pass_began < SHARED_PASS) PSI_TRY(dive_alone(job));
        else PSI_TRY(psi_budget_share(budget, job->diver_count, dive_together, job));
    }
    return PS_OK;
}

static ps_status forged(void)
{
    return psi_fail(PS_INVALID, "the pattern databases are wrong: delete their cache file");
}

static ps_status make_root(const ps_tiles *tiles, const psi_databases *databases, const uint8_t *board,
                           psi_tiles_node *root)
{
    for (int cell = 0; cell < tiles->grid.cells; cell++) {
        root->board[cell] = tiles->homes[board[cell]];
        if (board[cell] == 0) root->blank = (uint8_t)cell;
    }
    root->pruner_state = root->blank + 1U;
    for (int view = 0; view < databases->view_count; view++) {
        root->estimates[view] = (int16_t)psi_databases_find(databases, view, board, tiles->homes, root->entries[view]);
        if (root->estimates[view] < 0) return forged();
    }
    return PS_OK;
}

ps_status psi_tiles_deepen(const ps_tiles *tiles, const psi_databases *databases, const uint8_t *board,
                           psi_budget *budget, ps_result *out)
{
    /* Under a weight, which solution comes first would depend on the threads' timing. */
    unsigned diver_count = budget->options.weight > 1 ? 1 : budget->options.threads;
    search *job = NULL;
    PSI_TRY(psi_zeroed_items(&budget->memory, &job, 1, sizeof *job + diver_count * sizeof *job->divers));
    PSI_TRY(make_root(tiles, databases, board, &job->root));
    psi_dive_rules_init(&job->rules, &tiles->grid, databases);
    job->budget = budget;
    job->diver_count = diver_count;
    for (unsigned i = 0; i < diver_count; i++) job->divers[i].best = job->root;
    job->longest = (int)fmin(budget->options.max_cost, PSI_MAX_DISTANCE);
    job->bound = psi_node_estimate(&job->root);
    while (job->bound < budget->stats.lower_bound) job->bound += 2;
    PSI_TRY(begin_pass(job));
    ps_status status = psi_budget_run(budget, step, job);
    if (!psi_tiles_gives_path(status)) return status;

    const psi_tiles_node *best = &best_diver(job)->best;
    uint8_t ways[PSI_MAX_DISTANCE];
    for (int move = 0; move < best->depth; move++) ways[move] = (uint8_t)psi_node_way(best, move);
    for (int cell = 0; cell < tiles->grid.cells && status == PS_OK; cell++)
        if (best->board[cell] != cell) return forged();
    for (unsigned i = 0; i < diver_count; i++) psi_free(&budget->memory, &job->divers[i].nodes);
    ps_status traced = psi_tiles_trace(tiles, board, ways, best->depth, budget, out);
    out->optimal = status == PS_OK && traced == PS_OK && best->depth == job->bound;
    return traced == PS_OK ? status : traced;
}
