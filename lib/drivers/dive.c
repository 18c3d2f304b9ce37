/* A cache of expanded states prunes the tree. A state is skipped if it was ever reached more cheaply, or as cheaply in
   this pass, since all that lies below it is then searched from there. Nothing is evicted until the cache is half
   full, and never a state on the current path, so cycles are cut and a pass over a finite space ends. */
#include "drivers/dive.h"

#include "drivers/driver.h"
#include "engine/costs.h"

#include <float.h>

enum { DRAW = 256 };

/* The stack, the path and the cache are arrays of these, each followed by its state. */
typedef struct record {
    double g;
    union {
        uint32_t depth;   /* on the stack and in the cache */
        uint32_t unsaved; /* on the path: the diver's best path does not hold this state yet */
    };
    union {
        float h;       /* on the stack, rounded */
        uint32_t slot; /* on the path: its place in the cache */
        uint32_t pass; /* in the cache: when it was expanded, or 0 for an empty place */
    };
    char state[];
} record;

PSI_INLINE size_t stride_of(psi_shape shape) { return sizeof(record) + (shape.size + 7) / 8 * 8; }

PSI_INLINE record *at(char *records, psi_shape shape, size_t index)
{
    return (record *)(void *)(records + index * stride_of(shape));
}

void psi_diver_reset(psi_diver *diver, psi_query *query)
{
    psi_edges_reset(&diver->edges, &query->space, &query->budget.memory);
    diver->stack_count = diver->cache_count = 0;
    diver->best_g = diver->best_h = INFINITY;
}

/* The place in the cache that holds `state` or can take it, beside a path of `depth` states. */
PSI_INLINE size_t find_slot(psi_diver *diver, const ps_space *space, psi_shape shape, const void *state, uint64_t hash,
                            size_t depth, bool *held)
{
    at(diver->path, shape, depth)->slot = UINT32_MAX;
    for (size_t slot = (size_t)((hash >> 32) * diver->cache_count >> 32);; slot = (slot + 1) % diver->cache_count) {
        const record *entry = at(diver->cache, shape, slot);
        *held = shape.plain ? psi_equal(space, shape, entry->state, state) & (entry->pass != 0)
                            : entry->pass && psi_equal(space, shape, entry->state, state);
        bool pinned = at(diver->path, shape, PSI_MIN(entry->depth, depth))->slot == slot;
        bool spared = (2 * diver->cached < diver->cache_count) & (entry->pass != 0);
        if (*held | !(pinned | spared)) return slot;
    }
}

PSI_INLINE void pin(psi_diver *diver, psi_shape shape, const psi_pass *pass, size_t depth, size_t slot)
{
    record *step = at(diver->path, shape, depth), *entry = at(diver->cache, shape, slot);
    step->slot = (uint32_t)slot;
    diver->cached += !entry->pass;
    *entry = (record){.g = step->g, .depth = (uint32_t)depth, .pass = pass->number};
    psi_bytes_copy(entry->state, step->state, shape.size);
}

/* Makes the cache at least twice as long as a path of `depth` states, and empties it of all others. */
static ps_status grow_cache(psi_diver *diver, const psi_pass *pass, size_t depth)
{
    const ps_space *space = &pass->query->space;
    psi_memory *memory = &pass->query->budget.memory;
    psi_shape shape = psi_shape_of(space);
    if (depth >= INT32_MAX / 2) return psi_fail(PS_LIMIT, "a path has more than %d moves", INT32_MAX / 2);
    size_t count = PSI_MAX(pass->cache_size / stride_of(shape), 3 * depth + 4);
    PSI_TRY(psi_zeroed_items(memory, &diver->cache, count, stride_of(shape)));
    diver->cache_count = count;
    diver->cached = 0;
    for (size_t i = 0; i < depth; i++) {
        const char *state = at(diver->path, shape, i)->state;
        bool held;
        pin(diver, shape, pass, i, find_slot(diver, space, shape, state, psi_hash(space, shape, state), i, &held));
    }
    return PS_OK;
}

/* Copies the path as the best so far. What it shares with the last best is there already. */
static ps_status save_path(psi_diver *diver, const psi_pass *pass, size_t depth, double h)
{
    psi_shape shape = psi_shape_of(&pass->query->space);
    PSI_TRY(psi_reserve_items(&pass->query->budget.memory, &diver->best, depth + 1, shape.size));
    for (size_t i = depth + 1; i-- && at(diver->path, shape, i)->unsaved;) {
        at(diver->path, shape, i)->unsaved = false;
        memcpy(diver->best + i * shape.size, at(diver->path, shape, i)->state, shape.size);
    }
    diver->best_length = depth;
    diver->best_g = at(diver->path, shape, depth)->g;
    diver->best_h = h;
    return PS_OK;
}

/* Stacks a state if it is within the bound, with no branch on that. The stack has room. */
PSI_INLINE ps_status offer(psi_diver *diver, psi_shape shape, const psi_pass *pass, const void *state, double g,
                           size_t depth)
{
    const psi_query *query = pass->query;
    double h = psi_estimate(query, state), f = g + query->budget.options.weight * h;
    if (psi_unlikely(!(h >= 0 && g + h <= pass->ceiling))) return psi_leave_out(query, state, g, h, &diver->beyond);
    record *top = at(diver->stack, shape, diver->stack_count);
    *top = (record){.g = g, .depth = (uint32_t)depth, .h = (float)PSI_MIN(h, FLT_MAX)};
    psi_bytes_copy(top->state, state, shape.size);
    f = PSI_MIN(f, DBL_MAX);
    bool within = f <= pass->bound;
    diver->stack_count += within;
    uint64_t outside = psi_double_bits(f) | -(uint64_t)within, least = psi_double_bits(diver->next_bound);
    diver->next_bound = psi_bits_double(PSI_MIN(outside, least));
    return PS_OK;
}

ps_status psi_dive_begin(psi_diver *diver, const psi_pass *pass)
{
    psi_query *query = pass->query;
    psi_shape shape = psi_shape_of(&query->space);
    diver->stack_count = diver->work = 0;
    diver->next_bound = diver->beyond = INFINITY;
    memset(diver->profile, 0, sizeof diver->profile);
    if (diver->cache_count <= pass->cache_size / stride_of(shape) / 2) PSI_TRY(grow_cache(diver, pass, 0));
    PSI_TRY(psi_reserve_items(&query->budget.memory, &diver->stack, query->start_count, stride_of(shape)));
    for (size_t i = query->start_count; i--;) PSI_TRY(offer(diver, shape, pass, psi_query_start(query, i), 0, 0));
    return PS_OK;
}

/* Stacks the children of the path's last state, so that the first to be emitted is tried first. */
PSI_INLINE ps_status expand(psi_diver *diver, psi_shape shape, const psi_pass *pass, size_t depth)
{
    const record *step = at(diver->path, shape, depth), *parent = at(diver->path, shape, depth - (depth > 0));
    ps_edges *edges = &diver->edges;
    PSI_TRY(psi_edges_list(edges, &pass->query->space, step->state));
    size_t count = edges->count, back = count;
    PSI_TRY(
        psi_reserve_items(&pass->query->budget.memory, &diver->stack, diver->stack_count + count, stride_of(shape)));
    for (size_t i = 0; i < count; i++)
        back = psi_bytes_equal(edges->states + i * shape.size, parent->state, shape.size) ? i : back;
    for (size_t i = count - (back < count); i--;) {
        size_t edge = i + (i >= back);
        PSI_TRY(
            offer(diver, shape, pass, edges->states + edge * shape.size, step->g + edges->list[edge].cost, depth + 1));
    }
    return PS_OK;
}

PSI_INLINE ps_status test_goal(const psi_pass *pass, psi_shape shape, const void *state, bool *is_goal)
{
    const psi_query *query = pass->query;
    psi_node node = PSI_NO_NODE;
    if (psi_unlikely(query->goal_count > 1)) PSI_TRY(psi_store_find(&pass->goals, state, &node));
    *is_goal = query->goal_count == 1 ? psi_equal(&query->space, shape, state, query->goals)
                                      : node != PSI_NO_NODE || psi_query_accepts(query, state);
    return PS_OK;
}

static bool claim(const psi_pass *pass, uint64_t hash, unsigned number)
{
    uint16_t owner = 0, own = (uint16_t)(number + 1);
    return atomic_compare_exchange_strong(&pass->claims[hash >> (64 - PSI_CLAIM_BITS)], &owner, own) || owner == own;
}

PSI_INLINE ps_status dive(psi_diver *diver, psi_shape shape, unsigned number, psi_pass *pass, ps_stats *tally)
{
    psi_budget *budget = &pass->query->budget;
    const ps_space *space = &pass->query->space;
    double bins_per_cost = (PSI_PROFILE_BINS - 1) / PSI_MAX(pass->bound, 0x1p-1000);
    for (size_t drawn = 0; diver->stack_count;) {
        const record *top = at(diver->stack, shape, --diver->stack_count);
        size_t depth = top->depth;
        double g = top->g;
        PSI_TRY(psi_reserve_items(&budget->memory, &diver->path, depth + 1, stride_of(shape)));
        if (psi_unlikely(2 * depth >= diver->cache_count)) PSI_TRY(grow_cache(diver, pass, depth));
        record *step = at(diver->path, shape, depth);
        *step = (record){.g = g, .unsaved = true};
        psi_bytes_copy(step->state, top->state, shape.size);

        bool is_goal, held;
        PSI_TRY(test_goal(pass, shape, step->state, &is_goal));
        if (psi_unlikely(is_goal)) {
            if (g > pass->ceiling) continue;
            PSI_TRY(save_path(diver, pass, depth, -1));
            if (g <= pass->enough) return psi_budget_halt(budget), PS_OK;
            pass->ceiling = psi_just_under(g);
            continue;
        }
        if (psi_unlikely(top->h <= (float)PSI_MIN(diver->best_h, FLT_MAX)) && space->heuristic) {
            double h = psi_estimate(pass->query, step->state);
            if (h >= 0 && h < diver->best_h) PSI_TRY(save_path(diver, pass, depth, h));
        }

        uint64_t hash = psi_hash(space, shape, step->state);
        size_t slot = find_slot(diver, space, shape, step->state, hash, depth, &held);
        const record *entry = at(diver->cache, shape, slot);
        if (held && (entry->pass == pass->number ? !psi_cheaper(g, entry->g) : psi_cheaper(entry->g, g))) continue;
        bool crosses = (at(diver->path, shape, depth - (depth > 0))->g < pass->split) & (g >= pass->split);
        if (psi_unlikely(crosses) && !claim(pass, hash, number)) continue;

        if (psi_unlikely(!drawn) &&
            !(drawn = psi_budget_draw(budget, (size_t)PSI_MIN(DRAW, pass->allowance - diver->work)))) {
            diver->stack_count++;
            break;
        }
        drawn--;
        diver->work++;
        diver->profile[(int)(g * bins_per_cost)]++;
        tally->expanded++;
        pin(diver, shape, pass, depth, slot);
        PSI_TRY(expand(diver, shape, pass, depth));
        tally->generated += diver->edges.count;
    }
    return PS_OK;
}

ps_status psi_dive(psi_diver *diver, unsigned number, const psi_pass *pass, ps_stats *tally)
{
    psi_pass own = *pass; /* its ceiling falls with each solution */
    psi_shape shape = psi_shape_of(&pass->query->space);
    if (shape.plain && shape.size == 8) return dive(diver, (psi_shape){8, true}, number, &own, tally);
    return dive(diver, shape, number, &own, tally);
}
