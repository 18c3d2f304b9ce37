/* Saving and loading a table. docs/formats.md has the layout. */
#include "analysis/table.h"
#include "base/archive.h"

#include <inttypes.h>

static const psi_format FORMAT = {"PSTABLE\n", 1, "a saved table"};

/* The payload begins with these, 8 bytes each. */
enum { IDENTITY, STATE_SIZE, RANK_COUNT, DENSE, WIDTH, COUNT, GOAL_COUNT, ELSEWHERE, FIELDS };

static uint64_t payload_size(const uint64_t *fields)
{
    return 8 * (FIELDS + fields[GOAL_COUNT]) +
           fields[COUNT] * (fields[WIDTH] + (fields[DENSE] ? 0 : fields[STATE_SIZE]));
}

ps_status ps_table_save(const ps_table *table, const char *path)
{
    PSI_REQUIRE(table);
    PSI_REQUIRE(path);
    const ps_space *space = &table->query.space;
    psi_costs costs = table->costs;
    const uint64_t fields[FIELDS] = {
        space->identity, space->state_size, space->rank_count, table->dense,
        costs.width,     table->count,      table->goal_count, psi_double_bits(table->elsewhere)};
    psi_writer writer;
    psi_writer_begin(&writer, path, &FORMAT, payload_size(fields));
    for (size_t i = 0; i < FIELDS; i++) psi_writer_number(&writer, fields[i], 8);
    for (size_t i = 0; i < table->goal_count; i++) psi_writer_number(&writer, table->goals[i], 8);
    if (costs.width == 1) psi_writer_bytes(&writer, costs.cells, table->count);
    else
        for (size_t i = 0; i < table->count; i++) psi_writer_number(&writer, psi_cell(costs, i), costs.width);
    if (!table->dense) psi_writer_bytes(&writer, table->store.states, table->count * space->state_size);
    return psi_writer_end(&writer);
}

static ps_status damaged(const char *name, const char *reason)
{
    return psi_fail(PS_INVALID, "%s is damaged: %s", name, reason);
}

static ps_status read_fields(const ps_space *space, const char *name, const psi_archive *file, uint64_t *fields)
{
    static const char *const names[] = {"identity", "state_size", "rank_count"};
    const uint64_t expected[] = {space->identity, space->state_size, space->rank_count};
    size_t size = file->payload_size;
    if (size / 8 < FIELDS) return damaged(name, "its header is incomplete");
    for (size_t i = 0; i < FIELDS; i++) fields[i] = psi_load(file->payload + 8 * i, 8);
    for (size_t i = IDENTITY; i <= RANK_COUNT; i++)
        if (fields[i] != expected[i])
            return psi_fail(PS_INVALID, "%s is from another puzzle: its %s is %" PRIu64 ", not %" PRIu64, name,
                            names[i], fields[i], expected[i]);
    bool known_width = fields[WIDTH] == 1 || fields[WIDTH] == 2 || fields[WIDTH] == 8;
    bool known_kind =
        fields[DENSE] == 1 ? fields[COUNT] == space->rank_count : !fields[DENSE] && fields[COUNT] < PSI_NO_NODE;
    if (!known_width || !known_kind || !fields[COUNT] || fields[ELSEWHERE] > psi_double_bits(INFINITY))
        return damaged(name, "its header has an impossible value");
    if (fields[COUNT] > size || fields[GOAL_COUNT] > size || payload_size(fields) != size)
        return damaged(name, "its counts do not match its size");
    return PS_OK;
}

static ps_status read_entries(ps_table *table, const char *name, const uint8_t *cells)
{
    const ps_space *space = &table->query.space;
    psi_budget *budget = &table->query.budget;
    size_t width = table->costs.width;
    PSI_TRY(psi_allocate_items(&budget->memory, &table->costs.cells, table->count, width));
    if (width == 1) memcpy(table->costs.cells, cells, table->count);
    for (size_t i = 0; width > 1 && i < table->count; i++) {
        uint64_t cell = psi_load(cells + i * width, width);
        if (cell > psi_double_bits(INFINITY) + 1) return damaged(name, "a cost is negative or not a number");
        psi_cell_set(table->costs, i, cell);
    }
    if (table->dense) return PS_OK;

    const uint8_t *states = cells + table->count * width;
    PSI_TRY(psi_store_reset(&table->store, space, &budget->memory));
    for (psi_node expected = 0, node; expected < table->count; expected++) {
        if (expected % 1024 == 0) PSI_TRY(psi_budget_poll(budget));
        PSI_TRY(psi_store_add(&table->store, states + expected * space->state_size, &node));
        if (node != expected) return damaged(name, "two of its states are equal");
    }
    return PS_OK;
}

static ps_status read_table(ps_table *table, const char *name, const psi_archive *file)
{
    uint64_t fields[FIELDS];
    PSI_TRY(read_fields(&table->query.space, name, file, fields));
    table->dense = fields[DENSE];
    table->costs.width = (size_t)fields[WIDTH];
    table->count = (size_t)fields[COUNT];
    table->goal_count = (size_t)fields[GOAL_COUNT];
    table->elsewhere = psi_bits_double(fields[ELSEWHERE]);

    const uint8_t *goals = file->payload + sizeof fields;
    PSI_TRY(psi_allocate(&table->query.budget.memory, &table->goals, table->goal_count));
    for (size_t i = 0; i < table->goal_count; i++) {
        table->goals[i] = psi_load(goals + 8 * i, 8);
        if (table->goals[i] >= table->count || (i && table->goals[i] <= table->goals[i - 1]))
            return damaged(name, "a goal is out of range or out of order");
    }
    return read_entries(table, name, goals + 8 * table->goal_count);
}

ps_status ps_table_load(const ps_space *space, const char *path, const ps_options *options, ps_table **out)
{
    PSI_REQUIRE(out);
    *out = NULL;
    PSI_REQUIRE(path);
    ps_table *table;
    psi_archive file;
    PSI_TRY(psi_query_new(space, options, &table, sizeof *table));
    ps_status status = psi_archive_open(path, &FORMAT, &file);
    if (status == PS_OK) status = read_table(table, psi_quote(path).text, &file);
    psi_unmap(&file.file);
    return psi_table_deliver(table, status, out);
}
