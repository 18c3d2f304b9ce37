/* Asking a table. */
#include "analysis/table.h"

void psi_table_trim(ps_table *table)
{
    const void *kept[] = {table,       table->query.starts, table->store.states, table->store.index, table->costs.cells,
                          table->goals};
    psi_memory_keep(&table->query.budget.memory, kept, sizeof kept / sizeof *kept);
}

ps_status psi_table_deliver(ps_table *table, ps_status status, ps_table **out)
{
    if (status != PS_OK) return ps_table_free(table), status;
    psi_free(&table->query.budget.memory, &table->query.starts);
    psi_table_trim(table);
    *out = table;
    return PS_OK;
}

void ps_table_free(ps_table *table) { psi_query_free((psi_query *)table); }

ps_status psi_table_entry(const ps_table *table, const void *state, uint64_t *entry)
{
    if (table->dense) return psi_rank(&table->query.space, state, entry);
    psi_node node;
    PSI_TRY(psi_store_find(&table->store, state, &node));
    *entry = node;
    return PS_OK;
}

/* As ps_table_lookup, without the messages that would slow a heuristic. */
static ps_status look_up(const ps_table *table, const void *state, double *cost)
{
    uint64_t entry;
    *cost = 0;
    PSI_REQUIRE(table);
    PSI_REQUIRE(state);
    PSI_TRY(psi_table_entry(table, state, &entry));
    bool covered = entry < table->count && psi_cell(table->costs, (size_t)entry);
    *cost = covered ? psi_cost(table->costs, (size_t)entry) : table->elsewhere;
    return *cost == INFINITY ? PS_NO_PATH : covered ? PS_OK : PS_LIMIT;
}

double ps_table_distance(const ps_table *table, const void *state)
{
    double cost;
    look_up(table, state, &cost);
    return cost;
}

ps_status ps_table_lookup(const ps_table *table, const void *state, double *cost)
{
    PSI_REQUIRE(cost);
    ps_status status = look_up(table, state, cost);
    if (status == PS_OK || status == PS_INVALID) return status;
    return psi_fail(status, "state %s %s", psi_state_text(&table->query.space, state).text,
                    status == PS_LIMIT ? "is not covered by the table" : "leads to no goal");
}

ps_status ps_table_each(const ps_table *table, bool (*visit)(const void *state, double cost, void *context),
                        void *visit_context)
{
    PSI_REQUIRE(table);
    PSI_REQUIRE(visit);
    const ps_space *space = &table->query.space;
    psi_memory memory;
    char *unranked = NULL;
    PSI_TRY(psi_memory_init(&memory, &table->query.budget.memory.allocator, 0));
    if (table->dense) PSI_TRY(psi_zeroed(&memory, &unranked, space->state_size));
    bool go_on = true;
    for (size_t entry = 0; entry < table->count && go_on; entry++) {
        if (!psi_cell(table->costs, entry)) continue;
        if (table->dense) space->unrank(entry, unranked, space->context);
        const char *state = table->dense ? unranked : psi_store_state(&table->store, (psi_node)entry);
        go_on = visit(state, psi_cost(table->costs, entry), visit_context);
    }
    psi_memory_release(&memory);
    return go_on ? PS_OK : psi_fail(PS_CANCELLED, "the visitor cancelled the work");
}

/* A path is found by A* with the table as a perfect heuristic: it walks straight down, and copes with cycles that cost
   nothing. Its space is the user's, with the table for a context. */

static const ps_space *space_of(const ps_table *table) { return &table->query.space; }

static void guided_neighbors(const void *state, ps_edges *out, void *table)
{
    space_of(table)->neighbors(state, out, space_of(table)->context);
}

static uint64_t guided_hash(const void *state, void *table)
{
    return space_of(table)->hash(state, space_of(table)->context);
}

static bool guided_equal(const void *a, const void *b, void *table) { return psi_same_state(space_of(table), a, b); }

static double guided_heuristic(const void *state, const void *goal, void *table)
{
    (void)goal;
    double cost;
    return look_up(table, state, &cost) == PS_OK ? cost : INFINITY;
}

static bool guided_is_goal(const void *state, void *context)
{
    const ps_table *table = context;
    uint64_t entry;
    if (!table->goal_count || psi_table_entry(table, state, &entry) != PS_OK) return false;
    const uint64_t *goal = table->goals;
    for (size_t span = table->goal_count; span > 1; span -= span / 2) goal += goal[span / 2] <= entry ? span / 2 : 0;
    return *goal == entry;
}

ps_status ps_table_path(const ps_table *table, const void *state, ps_result *out)
{
    PSI_REQUIRE(out);
    *out = (ps_result){0};
    double cost;
    PSI_TRY(ps_table_lookup(table, state, &cost));
    ps_space guided = {.state_size = space_of(table)->state_size,
                       .context = (void *)table,
                       .neighbors = guided_neighbors,
                       .hash = space_of(table)->hash ? guided_hash : NULL,
                       .equal = space_of(table)->hash ? guided_equal : NULL,
                       .heuristic = guided_heuristic,
                       .is_goal = guided_is_goal};
    const psi_budget *budget = &table->query.budget;
    ps_options options = {.allocator = &budget->memory.allocator, .max_memory = budget->options.max_memory};
    ps_status status = ps_astar(&guided, state, NULL, &options, out);
    if (status == PS_OK && !psi_cheaper(psi_at_worst(cost + psi_noise(cost), out->length), out->cost)) return PS_OK;
    ps_result_free(out);
    if (status != PS_OK && status != PS_NO_PATH) return status;
    return psi_fail(PS_INVALID,
                    "no path from state %s has the table's cost, %g: the moves differ from those it was built with",
                    psi_state_text(space_of(table), state).text, cost);
}
