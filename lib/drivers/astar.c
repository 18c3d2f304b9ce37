/* A*. Until the search ends, some state on a cheapest path is open with its true g, so its f = g + h is at most that
   path's cost. A goal with the least f is therefore a cheapest one. This asks only that h never overestimates: where
   it is not consistent, a closed state that is reached more cheaply opens again. With a weight, the same argument
   bounds the answer by the weight times the best. */
#include "drivers/astar.h"

#include "base/result.h"

#include <float.h>

static const psi_node CLOSED = 0x80000000;

enum { MOST_SKIPPED = 1024 }; /* outdated entries, between looks at the clock */

/* Rounds the noise off f, so that sums which should tie do, and the least h goes first. */
static double rounded(double f)
{
    return f < 0x1p40 ? psi_bits_double((psi_double_bits(f) + 0x800) & ~(uint64_t)0xfff) : f;
}

PSI_INLINE void prefetch_node(const psi_astar *search, psi_node node)
{
    psi_prefetch((const char *)search->costs.cells + node * search->costs.width);
    psi_prefetch(&search->parents[node]);
}

/* Where a batch's newly opened nodes go: each is written to both, and one moves on, so that there is no branch. */
typedef struct outlet {
    psi_node *tie;
    psi_queue_entry *later;
} outlet;

PSI_INLINE ps_status outlet_open(psi_astar *search, size_t most, outlet *out)
{
    PSI_TRY(psi_reserve(search->store.memory, &search->ties, (uint64_t)search->tie_count + most));
    PSI_TRY(psi_reserve(search->store.memory, &search->later, most));
    *out = (outlet){search->ties + search->tie_count, search->later};
    return PS_OK;
}

PSI_INLINE ps_status outlet_close(psi_astar *search, outlet out)
{
    search->tie_count = (size_t)(out.tie - search->ties);
    for (const psi_queue_entry *entry = search->later; entry < out.later; entry++)
        PSI_TRY(psi_queue_push(&search->open, *entry));
    return PS_OK;
}

/* Opens `node` through `parent`, unless it has a path as cheap as g already. */
PSI_INLINE ps_status relax(psi_astar *search, psi_node node, const void *state, psi_node parent, double g, outlet *out)
{
    psi_budget *budget = &search->query->budget;
    if (psi_cell(search->costs, node)) {
        if (!psi_cheaper(g, psi_cost(search->costs, node))) return PS_OK;
        budget->stats.reopened += psi_astar_is_closed(search, node);
    }
    double h = psi_ask(search->estimator, state);
    if (psi_unlikely(!(h >= search->best_h && g + h <= search->ceiling))) {
        if (!(h >= 0 && g + h <= search->ceiling)) return psi_leave_out(search->query, state, g, h, &search->beyond);
        search->best = node;
        search->best_h = h;
        search->best_at = budget->stats.expanded;
    }
    search->parents[node] = parent;
    PSI_TRY(psi_cost_set(&search->costs, &budget->memory, search->admitted, node, g));
    *out->later = psi_queue_entry_for(rounded(g + budget->options.weight * h), h, *out->tie = node);
    bool tied = out->later->f == psi_double_bits(search->f);
    out->tie += tied;
    out->later += !tied;
    return PS_OK;
}

/* Gives the store's new nodes no cost and no parent, and a few hundred more in advance. */
PSI_INLINE ps_status admit(psi_astar *search)
{
    psi_budget *budget = &search->query->budget;
    size_t first = search->admitted, count = (size_t)search->store.count + 256, width = search->costs.width;
    budget->stats.stored = search->store.count;
    if (search->store.count <= first) return PS_OK;
    PSI_TRY(psi_reserve(&budget->memory, &search->parents, count));
    PSI_TRY(psi_reserve_items(&budget->memory, &search->costs.cells, count, width));
    memset(search->parents + first, 0, (count - first) * sizeof *search->parents);
    memset((char *)search->costs.cells + first * width, 0, (count - first) * width);
    search->admitted = count;
    return PS_OK;
}

static ps_status start(void *job, psi_query *query)
{
    psi_astar *search = job;
    psi_store *store = &search->store;
    psi_node node;
    search->query = query;
    search->estimator = psi_estimator_of(query);
    search->costs.width = 2;
    search->ceiling = psi_cost_limit(query);
    search->found = search->best = PSI_NO_NODE;
    search->beyond = search->best_h = INFINITY;
    psi_queue_reset(&search->open, &query->budget.memory);
    psi_edges_reset(&search->batch.edges, &query->space, &query->budget.memory);
    PSI_TRY(psi_store_reset(store, &query->space, &query->budget.memory));

    for (size_t i = 0; i < query->goal_count; i++) PSI_TRY(psi_store_add(store, psi_query_goal(query, i), &node));
    search->goal_nodes = store->count;
    search->admitted = search->tie_count = 0;
    search->f = 0;
    outlet out;
    PSI_TRY(outlet_open(search, query->start_count, &out));
    for (size_t i = 0; i < query->start_count; i++) {
        const char *state = psi_query_start(query, i);
        PSI_TRY(psi_store_add(store, state, &node));
        PSI_TRY(admit(search));
        if (psi_cell(search->costs, node)) continue;
        /* It may be a goal's symmetric twin, and the path must begin with the start as it was given. */
        memcpy(store->states + node * query->space.state_size, state, query->space.state_size);
        PSI_TRY(relax(search, node, state, node, 0, &out));
    }
    if (search->best != PSI_NO_NODE) query->budget.stats.lower_bound = search->best_h;
    return outlet_close(search, out);
}

static ps_status expand(psi_astar *search, const psi_node *nodes, const psi_node *parents, const double *g,
                        size_t count)
{
    psi_budget *budget = &search->query->budget;
    psi_batch *batch = &search->batch;
    for (; count;
         nodes += batch->expanded, parents += batch->expanded, g += batch->expanded, count -= batch->expanded) {
        PSI_TRY(psi_store_expand(&search->store, batch, &search->query->space, nodes, parents, count));
        PSI_TRY(admit(search));

        budget->stats.expanded += batch->expanded;
        budget->stats.generated += batch->edges.count;

        const psi_probe *probes = batch->probes, *end = probes + batch->count;
        if (psi_store_is_large(&search->store))
            for (const psi_probe *probe = probes; probe < end; probe++) prefetch_node(search, probe->node);
        outlet out;
        PSI_TRY(outlet_open(search, batch->count, &out));
        for (const psi_probe *probe = probes; probe < end; probe++) {
            const psi_edge *edge = &batch->edges.list[probe->edge];
            const char *state = psi_edge_state(&batch->edges, probe->edge);
            PSI_TRY(relax(search, probe->node, state, nodes[edge->from], g[edge->from] + edge->cost, &out));
        }
        PSI_TRY(outlet_close(search, out));
    }
    return PS_OK;
}

/* Closes and expands up to `most` ties, stopping before a goal. */
static ps_status expand_ties(psi_astar *search, size_t most)
{
    psi_node nodes[PSI_BATCH], parents[PSI_BATCH];
    double g[PSI_BATCH];
    size_t count = 0;
    bool large = psi_store_is_large(&search->store);
    for (; count < most && search->tie_count; search->tie_count--) {
        psi_node node = search->ties[search->tie_count - 1], parent = search->parents[node];
        if (parent & CLOSED) continue;
        if (count && psi_unlikely(psi_astar_is_goal(search, node))) break;
        search->parents[node] |= CLOSED;
        if (large) psi_prefetch(psi_store_state(&search->store, parent));
        count++;
        nodes[PSI_BATCH - count] = node; /* backward, so that the deepest node's children are stacked last */
        parents[PSI_BATCH - count] = parent;
        g[PSI_BATCH - count] = psi_cost(search->costs, node);
    }
    return expand(search, nodes + PSI_BATCH - count, parents + PSI_BATCH - count, g + PSI_BATCH - count, count);
}

/* Makes the ties the open nodes of least f, and at least `wanted` of them if there are that many. */
static ps_status gather_ties(psi_astar *search, size_t wanted)
{
    psi_queue *open = &search->open;
    if (!open->count) return PS_OK;
    if (psi_queue_least(open) < search->f) /* f falls only under a weight or an inconsistent h */
        while (search->tie_count)
            PSI_TRY(psi_queue_push(open, psi_queue_entry_for(search->f, 0, search->ties[--search->tie_count])));
    if (!search->tie_count) search->f = psi_queue_least(open);
    if (search->tie_count >= wanted || psi_queue_least(open) != search->f) return PS_OK;

    psi_node row[2 * PSI_BATCH], *first = row + PSI_BATCH;
    PSI_TRY(psi_reserve(&search->query->budget.memory, &search->ties, PSI_BATCH));
    memcpy(first, search->ties, search->tie_count * sizeof *row);
    for (; search->tie_count < wanted && open->count && psi_queue_least(open) == search->f; search->tie_count++) {
        *--first = psi_queue_peek(open);
        psi_queue_pop(open);
        psi_prefetch(psi_store_state(&search->store, *first));
        prefetch_node(search, *first);
    }
    memcpy(search->ties, first, search->tie_count * sizeof *row);
    return PS_OK;
}

/* A batch is wasted if its first state leads straight to the goal, so there is none while h keeps falling, and batches
   grow with the time since it last did. Under a weight there are none, since the order would change the answer's cost.
 */
static size_t batch_size(const psi_astar *search)
{
    const psi_budget *budget = &search->query->budget;
    uint64_t since = budget->stats.expanded - search->best_at;
    return since <= 8 || budget->options.weight > 1 ? 1 : (size_t)PSI_MIN(8 + since / 24, PSI_BATCH);
}

static ps_status advance(psi_astar *search)
{
    psi_budget *budget = &search->query->budget;
    for (unsigned skipped = 0; search->tie_count || search->open.count;) {
        size_t wanted = batch_size(search);
        PSI_TRY(gather_ties(search, wanted));
        psi_node node = search->ties[search->tie_count - 1];
        if (psi_astar_is_closed(search, node)) { /* it was opened again at less cost */
            search->tie_count--;
            if (++skipped > MOST_SKIPPED && psi_budget_allows(budget)) return PS_RUNNING;
            continue;
        }
        if (search->found != PSI_NO_NODE && psi_cheaper(rounded(psi_cost(search->costs, search->found)), search->f))
            break;
        double bound = psi_floor_under(search->f, budget->options.weight);
        budget->stats.lower_bound = PSI_MAX(budget->stats.lower_bound, bound);
        if (psi_astar_is_goal(search, node)) {
            if (search->found == PSI_NO_NODE) search->found = node;
            if (!search->every_tie) break;
            search->parents[node] |= CLOSED;
            continue;
        }
        if (!psi_budget_allows(budget)) return PS_RUNNING;
        if (psi_store_needs_rebuild(&search->store)) return psi_keep_running(psi_store_rebuild(&search->store));
        PSI_TRY(expand_ties(search, psi_budget_batch(budget, wanted)));
    }
    return search->found != PSI_NO_NODE ? PS_OK : psi_query_exhausted(search->query, search->beyond);
}

static ps_status step(void *job)
{
    psi_astar *search = job;
    ps_status status = advance(search);
    /* Out of memory, the index is of no more use, and its room may hold the best path so far. */
    if (status == PS_LIMIT) psi_free(search->store.memory, &search->store.index);
    return status;
}

static ps_status trace(void *job, bool solved, ps_result *out)
{
    psi_astar *search = job;
    psi_query *query = search->query;
    psi_node last = solved ? search->found : search->best;
    if (last == PSI_NO_NODE || (!solved && !query->space.heuristic)) return PS_OK;
    size_t length = 0;
    for (psi_node node = last, parent; (parent = search->parents[node] & ~CLOSED) != node; node = parent) length++;
    PSI_TRY(psi_result_new(&query->budget.memory, query->space.state_size, length, out));
    for (psi_node node = last, at = (psi_node)length + 1; at--; node = search->parents[node] & ~CLOSED)
        memcpy(psi_result_at(out, at), psi_store_state(&search->store, node), out->state_size);
    return psi_finish_path(query, &search->batch.edges, psi_cost(search->costs, last), solved, out);
}

const psi_driver psi_astar_driver = {sizeof(psi_astar), start, step, trace};
