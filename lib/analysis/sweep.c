#include "analysis/sweep.h"

enum {
    SMALL_ARRAY = 16 << 20,
    RANKS_PER_TRIAL = 2048,
    BLOCKS_PER_THREAD = 128,
    CLAIM = 8,
    DRAW = 256,
    FULL_BATCH = 256
};

uint64_t psi_sweep_trial(psi_query *query, double bits)
{
    uint64_t ranks = query->space.rank_count;
    double size = (double)ranks * bits / 8;
    if (!ranks || ranks / PSI_BLOCK >= INT32_MAX || ranks > SIZE_MAX) return UINT64_MAX;
    if (size > (double)psi_memory_room(&query->budget.memory)) return UINT64_MAX;
    return size <= SMALL_ARRAY ? 0 : ranks / RANKS_PER_TRIAL;
}

ps_status psi_sweep_init(psi_sweep *sweep, psi_query *query)
{
    psi_memory *memory = &query->budget.memory;
    sweep->query = query;
    sweep->block_count = (size_t)((query->space.rank_count - 1) / PSI_BLOCK + 1);
    PSI_TRY(psi_allocate(memory, &sweep->due, sweep->block_count));
    PSI_TRY(psi_allocate(memory, &sweep->touched, sweep->block_count));
    PSI_TRY(psi_zeroed(memory, &sweep->is_touched, sweep->block_count));
    PSI_TRY(psi_zeroed(memory, &sweep->sweepers, query->budget.options.threads));
    for (unsigned i = 0; i < query->budget.options.threads; i++) {
        psi_edges_reset(&sweep->sweepers[i].edges, &query->space, memory);
        PSI_TRY(psi_zeroed(memory, &sweep->sweepers[i].state, query->space.state_size + 2 * PSI_CACHE_LINE));
    }
    return PS_OK;
}

void psi_sweep_turn(psi_sweep *sweep)
{
    uint32_t *spare = sweep->due;
    sweep->due = sweep->touched;
    sweep->touched = spare;
    sweep->due_count = atomic_exchange(&sweep->touched_count, 0);
    atomic_store(&sweep->claimed, 0);
    /* In order of rank when that costs little, since near ranks tend to have near neighbors. */
    if (sweep->due_count > sweep->block_count / 16)
        for (size_t block = 0, i = 0; i < sweep->due_count; block++) {
            sweep->due[i] = (uint32_t)block;
            i += sweep->is_touched[block];
        }
    for (size_t i = 0; i < sweep->due_count; i++)
        atomic_store_explicit(&sweep->is_touched[sweep->due[i]], false, memory_order_relaxed);
}

/* Whether the round has another state for this sweeper. */
static bool refill(psi_sweep *sweep, psi_sweeper *own)
{
    while (!own->waiting_count) {
        if (own->next_due == own->end_due) {
            if (atomic_load(&sweep->claimed) >= sweep->due_count) return false;
            size_t first = atomic_fetch_add(&sweep->claimed, CLAIM);
            own->next_due = PSI_MIN(first, sweep->due_count);
            own->end_due = PSI_MIN(first + CLAIM, sweep->due_count);
        } else {
            own->waiting_count = sweep->take(sweep, sweep->due[own->next_due++], own->waiting);
        }
    }
    return true;
}

static ps_status expand(psi_sweep *sweep, psi_sweeper *own)
{
    const ps_space *space = &sweep->query->space;
    size_t edge = own->edges.count;
    space->unrank(own->waiting[--own->waiting_count], own->state, space->context);
    PSI_TRY(psi_edges_append(&own->edges, space, own->state));
    PSI_TRY(psi_reserve(own->edges.memory, &own->targets, own->edges.count));
    for (; edge < own->edges.count; edge++) {
        PSI_TRY(psi_rank(space, psi_edge_state(&own->edges, edge), &own->targets[edge]));
        psi_prefetch(sweep->cells + own->targets[edge] * sweep->cell_bits / 8);
    }
    return PS_OK;
}

static ps_status work(void *job, unsigned worker, ps_stats *tally)
{
    psi_sweep *sweep = job;
    psi_sweeper *own = &sweep->sweepers[worker];
    for (size_t drawn = 0; refill(sweep, own) && (drawn || (drawn = psi_budget_draw(&sweep->query->budget, DRAW)));) {
        for (own->edges.count = 0; drawn && own->edges.count < FULL_BATCH && refill(sweep, own); drawn--) {
            PSI_TRY(expand(sweep, own));
            tally->expanded++;
        }
        tally->generated += own->edges.count;
        PSI_TRY(sweep->reach(sweep, worker, tally));
    }
    return PS_OK;
}

ps_status psi_sweep_step(psi_sweep *sweep)
{
    psi_budget *budget = &sweep->query->budget;
    unsigned workers = (unsigned)PSI_MIN(budget->options.threads, 1 + sweep->due_count / BLOCKS_PER_THREAD);
    PSI_TRY(psi_budget_share(budget, workers, work, sweep));
    budget->stats.fraction = PSI_MIN((double)budget->stats.expanded / (double)sweep->query->space.rank_count, 1);
    for (unsigned i = 0; i < workers; i++)
        if (sweep->sweepers[i].waiting_count) return PS_RUNNING;
    return PS_OK;
}
