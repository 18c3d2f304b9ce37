/* Dijkstra's algorithm over an array of ranks. Each round expands all the open states of the least cost, in any order
   and on any thread, so the result does not depend on the threads. The queue holds blocks rather than states. */
#include "analysis/sweep.h"
#include "analysis/table.h"
#include "drivers/driver.h"
#include "engine/queue.h"

#include <float.h>

typedef struct block {
    uint64_t open[PSI_BLOCK / 64];
    double least;    /* cost of an open state */
    bool any;        /* open state */
    psi_mutex mutex; /* held to change the block or its costs */
} block;

/* A cost too wide for the cells. It waits until no thread is reading them. */
typedef struct offer {
    uint64_t rank;
    double cost;
} offer;

typedef struct notes {
    offer *offers;
    size_t offer_count;
    double beyond; /* the least cost above the ceiling */
    char apart[PSI_CACHE_LINE];
} notes;

typedef struct builder {
    psi_sweep sweep; /* first, for its callbacks */
    ps_table *table;
    block *blocks;
    notes *notes;
    psi_queue queue;
    double level, ceiling;
} builder;

static void note_open(block *part, double cost)
{
    part->least = part->any ? PSI_MIN(part->least, cost) : cost;
    part->any = true;
}

static size_t take(psi_sweep *sweep, uint32_t number, uint64_t *ranks)
{
    builder *build = (builder *)sweep;
    block *part = &build->blocks[number];
    size_t count = 0;
    psi_lock(&part->mutex);
    part->any = false;
    for (size_t word = 0; word < PSI_BLOCK / 64; word++)
        for (uint64_t left = part->open[word]; left; left &= left - 1) {
            size_t rank = (size_t)number * PSI_BLOCK + word * 64 + (unsigned)__builtin_ctzll(left);
            double cost = psi_cost(build->table->costs, rank);
            if (cost > build->level) {
                note_open(part, cost);
                continue;
            }
            part->open[word] ^= left & -left;
            ranks[count++] = rank;
        }
    if (part->any) psi_sweep_touch(sweep, number);
    psi_unlock(&part->mutex);
    return count;
}

/* Opens a state at `cost` if that is less than it has. Says whether it had none. */
static bool lower(builder *build, size_t rank, double cost)
{
    psi_costs costs = build->table->costs;
    block *part = &build->blocks[rank / PSI_BLOCK];
    psi_lock(&part->mutex);
    double old = psi_cost(costs, rank);
    if (cost < old) {
        psi_cell_set(costs, rank, psi_cell_for(costs.width, cost));
        part->open[rank % PSI_BLOCK / 64] |= (uint64_t)1 << rank % 64;
        note_open(part, cost);
        psi_sweep_touch(&build->sweep, rank / PSI_BLOCK);
    }
    psi_unlock(&part->mutex);
    return old == INFINITY;
}

static ps_status reach(psi_sweep *sweep, unsigned worker, ps_stats *tally)
{
    builder *build = (builder *)sweep;
    const psi_sweeper *sweeper = &sweep->sweepers[worker];
    notes *own = &build->notes[worker];
    psi_costs costs = build->table->costs;
    for (size_t edge = 0; edge < sweeper->edges.count; edge++) {
        size_t rank = (size_t)sweeper->targets[edge];
        double cost = build->level + sweeper->edges.list[edge].cost;
        if (PSI_MIN(cost, DBL_MAX) >= psi_cost(costs, rank)) continue;
        if (cost > build->ceiling) {
            own->beyond = fmin(own->beyond, fmin(cost, DBL_MAX));
        } else if (psi_cell_for(costs.width, cost)) {
            tally->stored += lower(build, rank, cost);
        } else {
            PSI_TRY(psi_reserve(sweeper->edges.memory, &own->offers, own->offer_count + 1));
            own->offers[own->offer_count++] = (offer){rank, cost};
        }
    }
    return PS_OK;
}

static ps_status accept_offers(builder *build, notes *own)
{
    ps_table *table = build->table;
    psi_budget *budget = &table->query.budget;
    for (; own->offer_count; own->offer_count--) {
        offer last = own->offers[own->offer_count - 1];
        if (!psi_cell_for(table->costs.width, last.cost))
            PSI_TRY(psi_costs_widen(&table->costs, &budget->memory, table->count, last.cost));
        budget->stats.stored += lower(build, (size_t)last.rank, last.cost);
    }
    table->elsewhere = fmin(table->elsewhere, own->beyond);
    return PS_OK;
}

/* Queues the blocks that changed, and makes those of the least cost due. None is due when the table is full. */
static ps_status next_round(builder *build)
{
    psi_sweep *sweep = &build->sweep;
    psi_queue *queue = &build->queue;
    psi_sweep_turn(sweep);
    for (size_t i = sweep->due_count; i--;) {
        const block *part = &build->blocks[sweep->due[i]];
        if (part->any) PSI_TRY(psi_queue_push(queue, psi_queue_entry_for(part->least, 0, sweep->due[i])));
    }
    for (sweep->due_count = 0; queue->count && (!sweep->due_count || psi_queue_least(queue) == build->level);
         psi_queue_pop(queue)) {
        block *part = &build->blocks[psi_queue_peek(queue)];
        build->level = psi_queue_least(queue);
        if (!part->any || part->least != build->level) continue;
        part->any = false; /* so that it is listed once; `take` looks at it afresh */
        sweep->due[sweep->due_count++] = psi_queue_peek(queue);
    }
    return PS_OK;
}

static ps_status step(void *job)
{
    builder *build = job;
    ps_table *table = build->table;
    for (;;) {
        build->sweep.cells = table->costs.cells;
        build->sweep.cell_bits = 8 * table->costs.width;
        ps_status status = psi_sweep_step(&build->sweep);
        if (status < PS_OK) return status;
        for (unsigned i = 0; i < table->query.budget.options.threads; i++)
            PSI_TRY(accept_offers(build, &build->notes[i]));
        PSI_TRY(status);
        PSI_TRY(next_round(build));
        if (!build->sweep.due_count) return PS_OK;
    }
}

ps_status psi_table_sweep(ps_table *table)
{
    psi_query *query = &table->query;
    psi_budget *budget = &query->budget;
    builder build = {.sweep = {.take = take, .reach = reach}, .table = table, .ceiling = psi_cost_limit(query)};
    table->dense = true;
    table->count = (size_t)query->space.rank_count;
    table->costs.width = 1;
    table->elsewhere = INFINITY;
    budget->stats.stored = 0;
    psi_queue_reset(&build.queue, &budget->memory);
    PSI_TRY(psi_sweep_init(&build.sweep, query));
    PSI_TRY(psi_zeroed(&budget->memory, &build.blocks, build.sweep.block_count));
    PSI_TRY(psi_zeroed(&budget->memory, &build.notes, budget->options.threads));
    PSI_TRY(psi_zeroed_items(&budget->memory, &table->costs.cells, table->count, table->costs.width));
    for (unsigned i = 0; i < budget->options.threads; i++) build.notes[i].beyond = INFINITY;
    for (size_t i = 0; i < query->start_count; i++) {
        uint64_t rank;
        PSI_TRY(psi_rank(&query->space, psi_query_start(query, i), &rank));
        budget->stats.stored += lower(&build, (size_t)rank, 0);
    }
    return psi_budget_run(budget, step, &build);
}
