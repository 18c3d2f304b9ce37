#include "puzzles/tiles/solvers.h"

#include "base/result.h"

ps_status psi_tiles_delegate(psi_tiles_driver *driver, const ps_space *space, const void *start, ps_options options,
                             psi_budget *budget, ps_result *out)
{
    psi_memory *memory = &budget->memory;
    ps_stats *stats = &budget->stats;
    uint64_t most = budget->options.max_expansions;
    PSI_TRY(psi_budget_poll(budget));
    options.max_expansions = PSI_MIN(options.max_expansions, most - stats->expanded);
    options.max_seconds = budget->options.max_seconds - stats->seconds;
    options.allocator = &memory->allocator;
    if (budget->options.max_memory) options.max_memory = PSI_MAX(psi_memory_room(memory), 1);
    ps_status status = options.max_expansions ? driver(space, start, NULL, &options, out) : PS_LIMIT;
    stats->expanded += out->stats.expanded;
    stats->generated += out->stats.generated;
    stats->stored = PSI_MAX(stats->stored, out->stats.stored);
    memory->peak = PSI_MAX(memory->peak, memory->used + out->stats.peak_memory);
    if (status != PS_LIMIT) return status;

    /* The message should name the user's limit, not what was left of it. */
    if (stats->expanded == most) return psi_out_of_expansions(&budget->options);
    if (out->stats.seconds >= options.max_seconds) PSI_TRY(psi_budget_poll(budget));
    return PS_LIMIT;
}

ps_status psi_tiles_raise_bound(psi_budget *budget, int moves)
{
    budget->stats.lower_bound = moves;
    if (moves <= budget->options.max_cost) return PS_OK;
    return psi_fail(PS_TOO_FAR, "the board needs at least %d moves, and max_cost is %g", moves,
                    budget->options.max_cost);
}

ps_status psi_tiles_trace(const ps_tiles *tiles, const uint8_t *board, const uint8_t *ways, size_t length,
                          psi_budget *budget, ps_result *out)
{
    uint8_t now[PSI_MAX_CELLS];
    memcpy(now, board, (size_t)tiles->grid.cells);
    PSI_TRY(psi_result_new(&budget->memory, tiles->space.state_size, length, out));
    out->cost = (double)length;
    psi_tiles_pack(tiles, now, out->states);
    int blank = psi_grid_blank(&tiles->grid, now);
    for (size_t i = 0; i < length; i++) {
        int cell = tiles->grid.beside[blank][ways[i]];
        out->moves[i] = now[blank] = now[cell];
        now[blank = cell] = 0;
        psi_tiles_pack(tiles, now, psi_result_at(out, i + 1));
    }
    return PS_OK;
}
