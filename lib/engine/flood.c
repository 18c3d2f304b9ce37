#include "engine/flood.h"

#include "base/result.h"

#include <math.h>

static void meet(psi_flood *flood, psi_node forward, psi_node backward)
{
    flood->ends[0] = forward;
    flood->ends[1] = backward;
}

static bool have_met(const psi_flood *flood) { return flood->ends[0] != PSI_NO_NODE; }

ps_status psi_flood_start(psi_flood *flood, psi_query *query)
{
    psi_store *store = &flood->store;
    psi_node node;
    flood->query = query;
    flood->growing = NULL;
    flood->run_count = 0;
    meet(flood, PSI_NO_NODE, PSI_NO_NODE);
    psi_edges_reset(&flood->batch.edges, &query->space, &query->budget.memory);
    PSI_TRY(psi_store_reset(store, &query->space, &query->budget.memory));

    for (size_t i = 0; i < query->start_count; i++) {
        PSI_TRY(psi_store_add(store, psi_query_start(query, i), &node));
        if (!have_met(flood) && psi_query_accepts(query, psi_store_state(store, node))) meet(flood, node, PSI_NO_NODE);
    }
    flood->forward = (psi_side){&query->space, 0, store->count};
    for (size_t i = 0; i < query->goal_count; i++) {
        PSI_TRY(psi_store_add(store, psi_query_goal(query, i), &node));
        if (!have_met(flood) && node < flood->forward.end) meet(flood, node, PSI_NO_NODE);
    }
    flood->backward = (psi_side){NULL, flood->forward.end, store->count};
    flood->root_count = store->count;
    query->budget.stats.stored = flood->forward.end;
    return PS_OK;
}

/* The parents of `count` nodes in a row. A root is its own. */
static void find_parents(const psi_flood *flood, psi_node first, size_t count, psi_node *parents)
{
    size_t run = 0;
    for (size_t span = flood->run_count; span > 1; span -= span / 2)
        run += flood->runs[run + span / 2].first <= first ? span / 2 : 0;
    for (psi_node node = first, end = first + (psi_node)count; node < end; run++) {
        psi_node run_end = run + 1 < flood->run_count ? PSI_MIN(flood->runs[run + 1].first, end) : end;
        for (; node < PSI_MIN(flood->root_count, end); node++) *parents++ = node;
        for (; node < run_end; node++) *parents++ = flood->runs[run].base + flood->offsets[node];
    }
}

/* Makes room to record children, from `first` on, of a batch of parents from `parent` on. */
static ps_status extend_run(psi_flood *flood, psi_node first, psi_node parent)
{
    psi_memory *memory = &flood->query->budget.memory;
    PSI_TRY(psi_reserve(memory, &flood->offsets, (size_t)flood->store.count + 1));
    if (flood->run_count && parent - flood->runs[flood->run_count - 1].base <= UINT8_MAX + 1 - PSI_BATCH) return PS_OK;
    PSI_TRY(psi_reserve(memory, &flood->runs, flood->run_count + 1));
    flood->runs[flood->run_count++] = (psi_run){first, parent};
    return PS_OK;
}

static ps_status expand_batch(psi_flood *flood, psi_side *side)
{
    psi_query *query = flood->query;
    psi_batch *batch = &flood->batch;
    psi_node nodes[PSI_BATCH], parents[PSI_BATCH], first = side->next, known = flood->store.count, fresh = known;
    size_t count = psi_budget_batch(&query->budget, PSI_MIN(psi_side_width(side), PSI_BATCH));
    for (psi_node i = 0; i < count; i++) nodes[i] = first + i;
    find_parents(flood, first, count, parents);
    PSI_TRY(psi_store_expand(&flood->store, batch, side->direction, nodes, parents, count));
    PSI_TRY(extend_run(flood, known, first));
    side->next += (psi_node)batch->expanded;
    query->budget.stats.expanded += batch->expanded;
    query->budget.stats.generated += batch->edges.count;
    query->budget.stats.stored += flood->store.count - known;

    bool forward = side == &flood->forward;
    const psi_side other = forward ? flood->backward : flood->forward;
    uint8_t *offsets = flood->offsets;
    const psi_edge *list = batch->edges.list;
    psi_node offset = first - flood->runs[flood->run_count - 1].base;
    for (const psi_probe *probe = batch->probes, *end = probe + batch->count; probe < end; probe++) {
        psi_node node = probe->node, from = list[probe->edge].from, parent = first + from;
        if (psi_unlikely(node - other.next < other.end - other.next)) {
            meet(flood, forward ? parent : node, forward ? node : parent);
            return PS_OK;
        }
        offsets[fresh] = (uint8_t)(offset + from); /* written again unless this node is the fresh one */
        fresh += node == fresh;
    }
    for (psi_node node = known; !query->goal_count && !have_met(flood) && node < fresh; node++)
        if (psi_query_accepts(query, psi_store_state(&flood->store, node))) meet(flood, node, PSI_NO_NODE);
    return PS_OK;
}

ps_status psi_flood_step(psi_flood *flood, psi_side *(*choose)(psi_flood *flood))
{
    psi_budget *budget = &flood->query->budget;
    while (!have_met(flood)) {
        psi_side *side = flood->growing;
        if (side && psi_side_width(side)) {
            if (!psi_budget_allows(budget)) return PS_RUNNING;
            if (psi_store_untidy(&flood->store)) return psi_keep_running(psi_store_tidy(&flood->store));
            PSI_TRY(expand_batch(flood, side));
            continue;
        }
        if (side) *side = (psi_side){side->direction, flood->layer_begin, flood->store.count};
        if (side && !psi_side_width(side)) return psi_query_exhausted(flood->query, INFINITY);
        double moves = ++budget->stats.lower_bound; /* of a path that the next layer could find */
        if (moves > budget->options.max_cost) return psi_query_exhausted(flood->query, moves);
        flood->growing = choose(flood);
        flood->layer_begin = flood->store.count;
    }
    return PS_OK;
}

/* Counts the nodes from `node` to its root and, unless `to` is NULL, copies their states there, `stride` apart. */
static size_t follow(const psi_flood *flood, psi_node node, char *to, ptrdiff_t stride)
{
    if (node == PSI_NO_NODE) return 0;
    for (size_t count = 0;; find_parents(flood, node, 1, &node)) {
        if (to)
            memcpy(to + (ptrdiff_t)count * stride, psi_store_state(&flood->store, node),
                   flood->query->space.state_size);
        count++;
        if (node < flood->root_count) return count;
    }
}

ps_status psi_flood_trace(void *job, bool solved, ps_result *out)
{
    psi_flood *flood = job;
    psi_query *query = flood->query;
    if (!solved) return PS_OK;
    size_t size = query->space.state_size;
    size_t before = follow(flood, flood->ends[0], NULL, 0), after = follow(flood, flood->ends[1], NULL, 0);
    PSI_TRY(psi_result_new(&query->budget.memory, size, before + after - 1, out));
    follow(flood, flood->ends[0], psi_result_at(out, before - 1), -(ptrdiff_t)size);
    follow(flood, flood->ends[1], psi_result_at(out, before), (ptrdiff_t)size);
    out->optimal = true;
    return psi_query_replay(query, &flood->batch.edges, out);
}
