/* A*. Until the search ends, some state on a cheapest path is open with its true g, so its f = g + h is at most that
   path's cost. A goal with the least f is therefore a cheapest one. This asks only that h never overestimates: where
   it is not consistent, a closed state that is reached more cheaply opens again. With a weight, the same argument
   bounds the answer by the weight times the best. */
#include "drivers/astar.h"

#include "base/result.h"

#include <float.h>

static const psi_node CLOSED = 0x80000000;

/* A batch is wasted if its first state leads straight to the goal. So batches stay small while h keeps falling: they
   grow by one state for this many expansions without a new least h. */
enum { EXPANSIONS_PER_BATCH_STATE = 32 };

/* Rounds the noise off f, so that sums which should tie do, and the least h goes first. */
static double rounded(double f)
{
    return f < 0x1p40 ? psi_bits_double((psi_double_bits(f) + 0x800) & ~(uint64_t)0xfff) : f;
}

/* Offers `node` a path of cost g through `parent`, which is cheaper than any it has. */
PSI_INLINE ps_status reach(psi_astar *search, psi_node node, const void *state, psi_node parent, double g)
{
    psi_query *query = search->query;
    psi_budget *budget = &query->budget;
    double h = psi_estimate(query, state);
    if (psi_unlikely(!(h >= 0 && g + h <= search->ceiling))) return psi_leave_out(query, state, g, h, &search->beyond);
    PSI_TRY(psi_cost_set(&search->costs, &budget->memory, search->store.count, node, g));
    search->parents[node] = parent;
    if (psi_unlikely(h < search->best_h)) {
        search->best = node;
        search->best_h = h;
        search->best_at = budget->stats.expanded;
    }
    return psi_open_push(&search->open, rounded(g + budget->options.weight * h), fabsf((float)PSI_MIN(h, FLT_MAX)),
                         node);
}

/* Gives the nodes from `first` on no cost and no parent. */
static ps_status admit(psi_astar *search, psi_node first)
{
    psi_memory *memory = &search->query->budget.memory;
    size_t count = search->store.count, width = search->costs.width;
    PSI_TRY(psi_reserve(memory, &search->parents, count));
    PSI_TRY(psi_reserve_items(memory, &search->costs.cells, count, width));
    memset(search->parents + first, 0, (count - first) * sizeof *search->parents);
    memset((char *)search->costs.cells + first * width, 0, (count - first) * width);
    search->query->budget.stats.stored = count;
    return PS_OK;
}

static ps_status start(void *job, psi_query *query)
{
    psi_astar *search = job;
    psi_store *store = &search->store;
    psi_node node;
    search->query = query;
    search->costs.width = 2;
    search->ceiling = psi_ceiling(query);
    search->found = search->best = PSI_NO_NODE;
    search->beyond = search->best_h = INFINITY;
    psi_open_reset(&search->open, &query->budget.memory);
    psi_edges_reset(&search->batch.edges, &query->space, &query->budget.memory);
    PSI_TRY(psi_store_reset(store, &query->space, &query->budget.memory));

    for (size_t i = 0; i < query->goal_count; i++) PSI_TRY(psi_store_add(store, psi_query_goal(query, i), &node));
    search->goal_nodes = store->count;
    PSI_TRY(admit(search, 0));
    for (size_t i = 0; i < query->start_count; i++) {
        psi_node known = store->count;
        PSI_TRY(psi_store_add(store, psi_query_start(query, i), &node));
        PSI_TRY(admit(search, known));
        if (psi_cell(search->costs, node)) continue;
        /* It may be a goal's symmetric twin, and the path must begin with the start as it was given. */
        memcpy(store->states + node * query->space.state_size, psi_query_start(query, i), query->space.state_size);
        PSI_TRY(reach(search, node, psi_store_state(store, node), node, 0));
    }
    if (search->open.count) query->budget.stats.lower_bound = search->best_h;
    return PS_OK;
}

static ps_status expand(psi_astar *search, const psi_node *nodes, const psi_node *parents, size_t count)
{
    ps_stats *stats = &search->query->budget.stats;
    psi_batch *batch = &search->batch;
    double g[PSI_BATCH];
    for (size_t i = 0; i < count; i++) g[i] = psi_cost(search->costs, nodes[i]);

    for (size_t done = 0; done < count; done += batch->expanded) {
        psi_node known = search->store.count, fresh = known;
        PSI_TRY(
            psi_store_expand(&search->store, batch, &search->query->space, nodes + done, parents + done, count - done));
        PSI_TRY(admit(search, known));
        stats->expanded += batch->expanded;
        stats->generated += batch->edges.count;
        for (const psi_probe *probe = batch->probes, *end = probe + batch->count; probe < end; probe++) {
            psi_node node = probe->node;
            double cost = g[done + probe->from] + batch->edges.list[probe->edge].cost;
            if (node == fresh) fresh++;
            else if (psi_cheaper(cost, psi_cost(search->costs, node)))
                stats->reopened += psi_astar_is_closed(search, node);
            else if (cost < INFINITY || psi_cell(search->costs, node))
                continue; /* an overflow must not pass for no path */
            PSI_TRY(reach(search, node, psi_edge_state(&batch->edges, probe->edge), nodes[done + probe->from], cost));
        }
    }
    return PS_OK;
}

/* Closes and expands up to `most` nodes that share the least f, stopping before a goal. */
static ps_status expand_best(psi_astar *search, size_t most)
{
    psi_open *open = &search->open;
    psi_node nodes[PSI_BATCH], parents[PSI_BATCH];
    size_t count = 0;
    for (double f = psi_open_least(open); count < most && open->count && psi_open_least(open) == f;
         psi_open_pop(open)) {
        psi_node node = psi_open_peek(open), parent = search->parents[node];
        if (parent & CLOSED) continue;
        if (count && psi_unlikely(psi_astar_is_goal(search, node))) break;
        search->parents[node] |= CLOSED;
        psi_prefetch(psi_store_state(&search->store, node));
        psi_prefetch(psi_store_state(&search->store, parent));
        nodes[count] = node;
        parents[count++] = parent;
    }
    return expand(search, nodes, parents, count);
}

static ps_status step(void *job)
{
    psi_astar *search = job;
    psi_budget *budget = &search->query->budget;
    psi_open *open = &search->open;
    while (open->count) {
        psi_node node = psi_open_peek(open);
        double f = psi_open_least(open);
        if (psi_astar_is_closed(search, node)) { /* it was queued again at less cost */
            psi_open_pop(open);
            continue;
        }
        if (search->found != PSI_NO_NODE && psi_cheaper(rounded(psi_cost(search->costs, search->found)), f)) break;
        double bound = psi_floor_under(f, budget->options.weight);
        budget->stats.lower_bound = PSI_MAX(budget->stats.lower_bound, bound);
        if (psi_astar_is_goal(search, node)) {
            if (search->found == PSI_NO_NODE) search->found = node;
            if (!search->every_tie) break;
            search->parents[node] |= CLOSED;
            continue;
        }
        if (!psi_budget_allows(budget)) return PS_RUNNING;
        if (psi_store_untidy(&search->store)) return psi_keep_running(psi_store_tidy(&search->store));
        uint64_t wanted = 1 + (budget->stats.expanded - search->best_at) / EXPANSIONS_PER_BATCH_STATE;
        PSI_TRY(expand_best(search, psi_budget_batch(budget, (size_t)PSI_MIN(wanted, PSI_BATCH))));
    }
    return search->found != PSI_NO_NODE ? PS_OK : psi_query_exhausted(search->query, search->beyond);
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
