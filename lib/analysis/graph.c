#include "analysis/graph.h"

#include <float.h>

enum { NODES_PER_POLL = 1024 };

ps_status psi_graph_start(psi_graph *graph, psi_budget *budget, const ps_space *space, const void *root)
{
    psi_node node;
    graph->budget = budget;
    graph->arc_count = graph->expanded = 0;
    psi_edges_reset(&graph->batch.edges, space, &budget->memory);
    PSI_TRY(psi_zeroed(&budget->memory, &graph->incoming, 1));
    PSI_TRY(psi_store_reset(&graph->store, space, &budget->memory));
    return psi_store_add(&graph->store, root, &node);
}

ps_status psi_graph_grow(psi_graph *graph, const ps_space *direction, bool backward, size_t most)
{
    psi_budget *budget = graph->budget;
    psi_batch *batch = &graph->batch;
    psi_node nodes[PSI_BATCH], known = graph->store.count;
    size_t count = PSI_MIN(PSI_MIN(most, PSI_BATCH), known - graph->expanded);
    for (psi_node i = 0; i < count; i++) nodes[i] = graph->expanded + i;
    PSI_TRY(psi_store_expand(&graph->store, batch, direction, nodes, NULL, count));
    if (batch->count >= UINT32_MAX - graph->arc_count) return psi_fail(PS_LIMIT, "the space has 2^32 moves or more");
    PSI_TRY(psi_reserve(&budget->memory, &graph->arcs, (uint64_t)graph->arc_count + batch->count + 1));
    PSI_TRY(psi_reserve(&budget->memory, &graph->incoming, graph->store.count));
    memset(graph->incoming + known, 0, (graph->store.count - known) * sizeof *graph->incoming);
    for (const psi_probe *probe = batch->probes; probe < batch->probes + batch->count; probe++) {
        psi_node near = graph->expanded + batch->edges.list[probe->edge].from, from = backward ? probe->node : near;
        uint32_t *first = &graph->incoming[backward ? near : probe->node];
        graph->arcs[++graph->arc_count] = (psi_arc){batch->edges.list[probe->edge].cost, from, *first};
        *first = (uint32_t)graph->arc_count;
    }
    graph->expanded += (psi_node)batch->expanded;
    budget->stats.expanded += batch->expanded;
    budget->stats.generated += batch->count;
    budget->stats.stored = graph->store.count;
    return PS_OK;
}

static ps_status lower(psi_graph *graph, psi_costs *costs, psi_node node, double cost)
{
    PSI_TRY(psi_cost_set(costs, &graph->budget->memory, graph->store.count, node, cost));
    return cost < INFINITY ? psi_queue_push(&graph->open, psi_queue_entry_for(cost, 0, node)) : PS_OK;
}

/* Dijkstra's algorithm, against the arcs. */
ps_status psi_graph_measure(psi_graph *graph, const psi_query *query, psi_costs *costs, uint64_t **goals,
                            size_t *goal_count)
{
    psi_memory *memory = &graph->budget->memory;
    costs->width = 1;
    *goal_count = 0;
    PSI_TRY(psi_zeroed_items(memory, &costs->cells, graph->store.count, costs->width));
    psi_queue_reset(&graph->open, memory);
    for (psi_node node = 0; node < graph->store.count; node++) {
        const char *state = psi_store_state(&graph->store, node);
        bool is_goal =
            query->goal_count ? psi_same_state(&query->space, state, query->goals) : psi_query_accepts(query, state);
        PSI_TRY(lower(graph, costs, node, is_goal ? 0 : INFINITY));
        if (node % NODES_PER_POLL == 0) PSI_TRY(psi_budget_poll(graph->budget));
        if (!is_goal) continue;
        PSI_TRY(psi_reserve(memory, goals, *goal_count + 1));
        (*goals)[(*goal_count)++] = node;
    }
    for (uint64_t turn = 1; graph->open.count; turn++) {
        psi_node node = psi_queue_peek(&graph->open);
        double cost = psi_queue_least(&graph->open);
        psi_queue_pop(&graph->open);
        if (turn % NODES_PER_POLL == 0) PSI_TRY(psi_budget_poll(graph->budget));
        if (cost > psi_cost(*costs, node)) continue;
        for (uint32_t next = graph->incoming[node]; next; next = graph->arcs[next].next) {
            const psi_arc *arc = &graph->arcs[next];
            double sum = PSI_MIN(cost + arc->cost, DBL_MAX); /* still a lower bound, and no false dead end */
            if (sum < psi_cost(*costs, arc->from)) PSI_TRY(lower(graph, costs, arc->from, sum));
        }
    }
    return PS_OK;
}
