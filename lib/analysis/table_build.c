/* Building a table: backward from goals, or through the graph of all that a start can reach. */
#include "analysis/graph.h"
#include "analysis/sweep.h"
#include "analysis/table.h"
#include "base/sort.h"
#include "drivers/astar.h"

static const double SWEEP_BITS = 9.5;

/* Dijkstra's algorithm is A* with no goal and no heuristic; the table takes over its store and its costs. */
static ps_status fill_hashed(ps_table *table, uint64_t expansions)
{
    psi_budget *budget = &table->query.budget;
    psi_astar *search = NULL;
    PSI_TRY(psi_zeroed(&budget->memory, &search, 1));
    PSI_TRY(psi_astar_driver.start(search, &table->query));
    ps_status status = psi_budget_slice(budget, psi_astar_driver.step, search, expansions, INFINITY);
    if (status != PS_NO_PATH && status != PS_TOO_FAR) return status;
    table->store = search->store;
    table->count = search->store.count;
    table->costs = search->costs;
    table->elsewhere = search->beyond;
    return PS_OK;
}

static ps_status build_backward(ps_table *table, const ps_space *space, const void *goals, size_t goal_count)
{
    psi_query *query = &table->query;
    PSI_REQUIRE(goals);
    if (goal_count == 0) return psi_fail(PS_INVALID, "goal_count is 0");
    PSI_TRY(psi_space_reverse(space, &query->space));
    PSI_TRY(psi_query_ask(query, goals, goal_count, NULL, 0, false));
    uint64_t trial = psi_sweep_trial(query, SWEEP_BITS);
    ps_status status = trial ? fill_hashed(table, trial) : PS_RUNNING;
    psi_table_trim(table);
    if (status == PS_RUNNING && (status = psi_table_sweep(table)) == PS_LIMIT) {
        /* The array may have widened beyond the memory, while the states that it holds are few. */
        table->dense = false;
        table->costs.cells = NULL;
        psi_table_trim(table);
        status = fill_hashed(table, UINT64_MAX);
    }
    PSI_TRY(status);
    query->space = *space;

    PSI_TRY(psi_allocate(&query->budget.memory, &table->goals, goal_count));
    for (size_t i = 0; i < goal_count; i++)
        PSI_TRY(psi_table_entry(table, psi_query_start(query, i), &table->goals[i]));
    table->goal_count = psi_sort_unique(table->goals, goal_count);
    return PS_OK;
}

ps_status ps_table_from_goals(const ps_space *space, const void *goals, size_t goal_count, const ps_options *options,
                              ps_table **out)
{
    PSI_REQUIRE(out);
    *out = NULL;
    ps_table *table;
    PSI_TRY(psi_query_new(space, options, &table, sizeof *table));
    return psi_table_deliver(table, build_backward(table, space, goals, goal_count), out);
}

static ps_status grow(void *job)
{
    psi_graph *graph = job;
    while (graph->expanded < graph->store.count) {
        if (!psi_budget_allows(graph->budget)) return PS_RUNNING;
        PSI_TRY(psi_graph_grow(graph, graph->store.space, false, psi_budget_batch(graph->budget, PSI_BATCH)));
    }
    return PS_OK;
}

static ps_status make_dense(ps_table *table)
{
    const ps_space *space = &table->query.space;
    psi_costs by_rank = {.width = table->costs.width};
    PSI_TRY(psi_zeroed_items(&table->query.budget.memory, &by_rank.cells, space->rank_count, by_rank.width));
    size_t goal = 0;
    for (psi_node node = 0; node < table->count; node++) {
        uint64_t rank;
        PSI_TRY(psi_rank(space, psi_store_state(&table->store, node), &rank));
        psi_cell_set(by_rank, (size_t)rank, psi_cell(table->costs, node));
        if (goal < table->goal_count && table->goals[goal] == node) table->goals[goal++] = rank;
    }
    table->goal_count = psi_sort_unique(table->goals, table->goal_count);
    table->dense = true;
    table->store = (psi_store){0};
    table->count = (size_t)space->rank_count;
    table->costs = by_rank;
    return PS_OK;
}

static ps_status build_forward(ps_table *table, const void *start, const void *goal)
{
    psi_query *query = &table->query;
    psi_graph graph = {0};
    PSI_TRY(psi_query_ask(query, start, 1, goal, goal ? 1 : 0, true));
    PSI_TRY(psi_graph_start(&graph, &query->budget, &query->space, query->starts));
    PSI_TRY(psi_budget_run(&query->budget, grow, &graph));
    PSI_TRY(psi_graph_measure(&graph, query, &table->costs, &table->goals, &table->goal_count));
    table->store = graph.store;
    table->count = graph.store.count;
    double ceiling = psi_cost_limit(query);
    for (size_t node = 0; node < table->count; node++) {
        double cost = psi_cost(table->costs, node);
        if (cost > ceiling && cost < INFINITY) psi_cell_set(table->costs, node, 0);
    }
    psi_table_trim(table);
    uint64_t hashed_size = (uint64_t)table->count * (query->space.state_size + 8);
    return query->space.rank && query->space.rank_count <= hashed_size / table->costs.width ? make_dense(table) : PS_OK;
}

ps_status ps_table_from_start(const ps_space *space, const void *start, const void *goal, const ps_options *options,
                              ps_table **out)
{
    PSI_REQUIRE(out);
    *out = NULL;
    ps_table *table;
    PSI_TRY(psi_query_new(space, options, &table, sizeof *table));
    return psi_table_deliver(table, build_forward(table, start, goal), out);
}
