/* IDA* over pattern databases. Every solution of a board has the same parity, so when an iteration finds none within
   its bound, the next bound is 2 more, and is a lower bound on all of them.

   Threads share an iteration by work donation: a busy worker offers its shallowest board, for any idle one to
   take.

   It stays apart from ps_idastar because each board carries its pattern entries, which a heuristic callback must find
   anew. On Korf's first five boards, with the same 6-6-3 databases, that measures about 200 times as fast. */
#include "puzzles/tiles/expansion.h"
#include "puzzles/tiles/solvers.h"

#include <math.h>

enum {
    SHARED_ITERATION = 1 << 13 /* expansions after which an iteration is worth threads */,
    DRAW = 32 * PSI_TILES_BATCH
};

/* Beyond this, a depth-first search only wanders. */
static const double MOST_WEIGHT = 2;

typedef struct search {
    psi_tiles_rules rules;
    psi_budget *budget;
    psi_tiles_node root, offer;
    int bound, longest;
    uint64_t iteration_began;
    psi_mutex mutex; /* for taking and making the offer */
    atomic_bool offered;
    atomic_uint busy;
    unsigned worker_count;
    psi_tiles_worker workers[];
} search;

/* Under a weight w, a board is kept if depth / w + estimate is within the bound. That keeps a best solution whenever
   the bound reaches its length, and finds none longer than w times the bound. */
static ps_status begin_iteration(search *job)
{
    PSI_TRY(psi_tiles_raise_bound(job->budget, job->bound));
    if (job->bound > PSI_MAX_DISTANCE)
        return psi_fail(PS_LIMIT, "the board needs more than %d moves: use ps_tiles_solve_quickly", PSI_MAX_DISTANCE);
    double weight = fmin(job->budget->options.weight, MOST_WEIGHT);
    for (int depth = 0; depth <= PSI_MAX_DISTANCE; depth++)
        job->rules.allowed[depth] = (int16_t)PSI_MIN(job->bound - (int)ceil(depth / weight), job->longest - depth);
    job->iteration_began = job->budget->stats.expanded;
    job->offer = job->root;
    job->offered = true;
    return PS_OK;
}

static bool is_solved(const psi_tiles_worker *worker) { return psi_node_estimate(&worker->best) <= 0; }

static ps_status take_offer(search *job, psi_tiles_worker *worker)
{
    PSI_TRY(psi_tiles_reserve(worker, &job->budget->memory));
    psi_lock(&job->mutex);
    if (atomic_exchange(&job->offered, false)) worker->nodes[worker->stack[worker->count++]] = job->offer;
    psi_unlock(&job->mutex);
    return PS_OK;
}

static void make_offer(search *job, psi_tiles_worker *worker)
{
    if (worker->count <= PSI_TILES_BATCH || job->offered || !psi_try_lock(&job->mutex)) return;
    if (!atomic_exchange(&job->offered, true)) {
        uint32_t bottom = worker->stack[0];
        job->offer = worker->nodes[bottom];
        memmove(worker->stack, worker->stack + 1, --worker->count * sizeof bottom);
        worker->stack[worker->count] = bottom;
    }
    psi_unlock(&job->mutex);
}

static ps_status expand(search *job, psi_tiles_worker *worker, size_t most, ps_stats *tally)
{
    size_t batch = PSI_MIN(worker->count, most);
    PSI_TRY(psi_tiles_reserve(worker, &job->budget->memory));
    tally->generated += psi_tiles_expand(worker, &job->rules, batch);
    tally->expanded += batch;
    return PS_OK;
}

/* Whole batches, so that the path does not depend on the clock. */
static ps_status search_alone(search *job)
{
    psi_tiles_worker *worker = job->workers;
    if (!worker->count) PSI_TRY(take_offer(job, worker));
    while (worker->count && !is_solved(worker) && psi_budget_allows(job->budget))
        PSI_TRY(expand(job, worker, psi_budget_batch(job->budget, PSI_TILES_BATCH), &job->budget->stats));
    return PS_OK;
}

static ps_status empty_stack(search *job, psi_tiles_worker *worker, ps_stats *tally, uint64_t *drawn)
{
    while (worker->count) {
        if (*drawn == tally->expanded) *drawn += psi_budget_draw(job->budget, DRAW);
        if (*drawn == tally->expanded) break;
        PSI_TRY(expand(job, worker, (size_t)PSI_MIN(*drawn - tally->expanded, PSI_TILES_BATCH), tally));
        if (is_solved(worker)) return psi_budget_halt(job->budget), PS_OK;
        make_offer(job, worker);
    }
    return PS_OK;
}

static ps_status search_together(void *context, unsigned number, ps_stats *tally)
{
    search *job = context;
    psi_tiles_worker worker = job->workers[number]; /* away from the others' cache lines */
    ps_status status = PS_OK;
    uint64_t drawn = 0;
    do {
        if (worker.count || job->offered) {
            job->busy++;
            if (!worker.count) status = take_offer(job, &worker);
            if (status == PS_OK) status = empty_stack(job, &worker, tally, &drawn);
            job->busy--;
        } else psi_yield();
    } while (status == PS_OK && job->budget->quota && (job->busy || job->offered));
    job->workers[number] = worker;
    return status;
}

static const psi_tiles_worker *best_worker(const search *job)
{
    const psi_tiles_worker *best = job->workers;
    for (unsigned i = 1; i < job->worker_count; i++)
        if (psi_node_estimate(&job->workers[i].best) < psi_node_estimate(&best->best)) best = &job->workers[i];
    return best;
}

static ps_status step(void *context)
{
    search *job = context;
    psi_budget *budget = job->budget;
    while (!is_solved(best_worker(job))) {
        size_t waiting = job->offered;
        for (unsigned i = 0; i < job->worker_count; i++) waiting += job->workers[i].count;
        budget->stats.stored = PSI_MAX(budget->stats.stored, waiting);
        if (!waiting) {
            job->bound += 2;
            PSI_TRY(begin_iteration(job));
        }
        if (!psi_budget_allows(budget)) return PS_RUNNING;
        if (job->worker_count == 1 || budget->stats.expanded - job->iteration_began < SHARED_ITERATION)
            PSI_TRY(search_alone(job));
        else PSI_TRY(psi_budget_share(budget, job->worker_count, search_together, job));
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

ps_status psi_tiles_idastar(const ps_tiles *tiles, const psi_databases *databases, const uint8_t *board,
                            psi_budget *budget, ps_result *out)
{
    /* Under a weight, which solution comes first would depend on the threads' timing. */
    unsigned worker_count = budget->options.weight > 1 ? 1 : budget->options.threads;
    search *job = NULL;
    PSI_TRY(psi_zeroed_items(&budget->memory, &job, 1, sizeof *job + worker_count * sizeof *job->workers));
    PSI_TRY(make_root(tiles, databases, board, &job->root));
    psi_tiles_rules_init(&job->rules, &tiles->grid, databases);
    job->budget = budget;
    job->worker_count = worker_count;
    for (unsigned i = 0; i < worker_count; i++) job->workers[i].best = job->root;
    job->longest = (int)fmin(budget->options.max_cost, PSI_MAX_DISTANCE);
    job->bound = psi_node_estimate(&job->root);
    while (job->bound < budget->stats.lower_bound) job->bound += 2;
    PSI_TRY(begin_iteration(job));
    ps_status status = psi_budget_run(budget, step, job);
    if (!psi_tiles_gives_path(status)) return status;

    const psi_tiles_node *best = &best_worker(job)->best;
    uint8_t ways[PSI_MAX_DISTANCE];
    for (int move = 0; move < best->depth; move++) ways[move] = (uint8_t)psi_node_way(best, move);
    for (int cell = 0; cell < tiles->grid.cells && status == PS_OK; cell++)
        if (best->board[cell] != cell) return forged();
    for (unsigned i = 0; i < worker_count; i++) psi_free(&budget->memory, &job->workers[i].nodes);
    ps_status traced = psi_tiles_trace(tiles, board, ways, best->depth, budget, out);
    out->optimal = status == PS_OK && traced == PS_OK && best->depth == job->bound;
    return traced == PS_OK ? status : traced;
}
