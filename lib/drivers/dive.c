/* Two things set this apart from plain recursion, and neither changes which solution comes first.

   A cache of expanded states prunes the tree. A state is skipped if it was ever reached more cheaply, or as cheaply in
   this pass, since all that lies below it is then searched from there. Nothing is evicted until the cache is half full,
   and never a state whose descendants are being tried, so cycles are cut and a pass over a finite space ends.

   Where all moves cost the same, states of one depth are expanded in batches, so that the processor can overlap their
   callbacks. Each depth is still visited in depth-first order, and only states of one depth can tie. Every other depth
   then goes without the cache, which finds a repeat one move later for half the price. */
#include "drivers/dive.h"

#include "drivers/driver.h"
#include "engine/costs.h"

enum { DRAW = 512, MAX_STACK = 1 << 30 };
static const uint32_t NONE = UINT32_MAX;

/* The stack and the cache are arrays of these, each followed by its state. */
typedef struct record {
    double g;
    union {
        uint32_t parent; /* on the stack; for a start, the first place */
        uint32_t pass;   /* in the cache: when it was expanded, or 0 for an empty place */
    };
    union {
        uint32_t slot; /* on the stack: the place that it has pinned in the cache, or NONE */
        uint32_t pinned;
    };
    char state[];
} record;

PSI_INLINE size_t stride_of(psi_shape shape) { return sizeof(record) + (shape.size + 7) / 8 * 8; }

PSI_INLINE record *at(char *records, psi_shape shape, size_t index)
{
    return (record *)(void *)(records + index * stride_of(shape));
}

static bool is_cached(const psi_pass *pass, size_t depth) { return pass->batch == 1 || depth % 2 == 0; }

void psi_diver_reset(psi_diver *diver, psi_query *query)
{
    psi_edges_reset(&diver->edges, &query->space, &query->budget.memory);
    diver->level_count = diver->cache_count = diver->pinned = diver->best_length = 0;
    diver->first_cost = 0;
    diver->uneven = false;
    diver->best_g = diver->best_h = INFINITY;
}

/* The place in the cache that holds `state`, as `held` then says, or that can take it. */
PSI_INLINE size_t find_slot(const psi_diver *diver, const ps_space *space, psi_shape shape, const void *state,
                            bool *held)
{
    size_t slot = (size_t)((psi_hash(space, shape, state) >> 32) * diver->cache_count >> 32);
    for (bool roomy = 2 * diver->cached < diver->cache_count;; slot = slot + 1 < diver->cache_count ? slot + 1 : 0) {
        const record *entry = at(diver->cache, shape, slot);
        *held = (shape.plain || entry->pass) && psi_equal(space, shape, entry->state, state) && entry->pass;
        if (*held || !(roomy ? entry->pass : entry->pinned)) return slot;
    }
}

PSI_INLINE void pin(psi_diver *diver, psi_shape shape, const psi_pass *pass, record *node, size_t slot)
{
    record *entry = at(diver->cache, shape, slot);
    node->slot = (uint32_t)slot;
    diver->cached += !entry->pass;
    diver->pinned++;
    entry->g = node->g;
    entry->pass = pass->number;
    entry->pinned = true;
    psi_bytes_copy(entry->state, node->state, shape.size);
}

PSI_INLINE void end_batch(psi_diver *diver, psi_shape shape, const psi_pass *pass, size_t depth)
{
    psi_level *level = &diver->levels[depth];
    for (size_t i = level->batch; is_cached(pass, depth) && i < level->next; i++) {
        uint32_t slot = at(diver->stack, shape, i)->slot;
        if (psi_unlikely(slot == NONE)) continue;
        at(diver->cache, shape, slot)->pinned = false;
        diver->pinned--;
    }
    level->batch = level->next;
}

/* Makes the cache large enough for its pinned states and a batch, and empties it of all others. */
static ps_status grow_cache(psi_diver *diver, const psi_pass *pass)
{
    const ps_space *space = &pass->query->space;
    psi_shape shape = psi_shape_of(space);
    size_t places = PSI_MAX(pass->cache_size / stride_of(shape), 3 * (diver->pinned + pass->batch));
    PSI_TRY(psi_zeroed_items(diver->edges.memory, &diver->cache, places, stride_of(shape)));
    diver->cache_count = places;
    diver->cached = diver->pinned = 0;
    for (const psi_level *level = diver->levels; diver->level_count && level < diver->levels + diver->level_count;
         level++)
        for (size_t i = level->batch; i < level->next; i++) {
            record *node = at(diver->stack, shape, i);
            bool held;
            if (node->slot != NONE) pin(diver, shape, pass, node, find_slot(diver, space, shape, node->state, &held));
        }
    return PS_OK;
}

/* Keeps the path of `length` moves to `state` as the best so far. What it shares with the last is there already. */
static ps_status save_path(psi_diver *diver, size_t length, uint32_t parent, const void *state, double g, double h)
{
    psi_shape shape = {diver->edges.state_size, false};
    PSI_TRY(psi_reserve_items(diver->edges.memory, &diver->best, length + 1, shape.size));
    memcpy(diver->best + length * shape.size, state, shape.size);
    for (size_t depth = length; depth--; parent = at(diver->stack, shape, parent)->parent) {
        if (depth < diver->best_length && diver->levels[depth].saved == parent) break;
        diver->levels[depth].saved = parent;
        memcpy(diver->best + depth * shape.size, at(diver->stack, shape, parent)->state, shape.size);
    }
    diver->best_length = length;
    diver->best_g = g;
    diver->best_h = h;
    return PS_OK;
}

/* Makes a new level of those children that are within the bound. Loops with calls and loops with tests are kept apart,
   and neither has a branch that is hard to predict. */
PSI_INLINE ps_status add_level(psi_diver *diver, psi_shape shape, const psi_pass *pass, size_t count)
{
    const psi_query *query = pass->query;
    const char *states = diver->edges.states;
    psi_child *children = diver->children, *last = children + count;
    psi_estimator estimator = psi_estimator_of(query);
    for (psi_child *child = children; child < last; child++)
        child->h = psi_ask(estimator, states + child->edge * shape.size);

    size_t depth = diver->level_count;
    uint32_t first = depth ? diver->levels[depth - 1].end : 0;
    if (count > MAX_STACK - first) return psi_fail(PS_LIMIT, "IDA* holds at most %d states at once", MAX_STACK);
    PSI_TRY(psi_reserve(diver->edges.memory, &diver->levels, depth + 1));
    PSI_TRY(psi_reserve_items(diver->edges.memory, &diver->stack, first + count, stride_of(shape)));
    char *stack = diver->stack, *top = (char *)at(stack, shape, first);
    const psi_edge *list = diver->edges.list;
    const double weight = query->budget.options.weight;
    const uint64_t bound = psi_double_bits(pass->bound), ceiling = psi_double_bits(PSI_MAX(pass->ceiling, 0));
    double usual_h = PSI_MAX(diver->best_h, 0);
    uint64_t least = psi_double_bits(diver->next_bound);
    for (const psi_child *child = children; child < last; child++) {
        const char *state = states + child->edge * shape.size;
        uint32_t parent = list[child->edge].from;
        double g = at(stack, shape, parent)->g + list[child->edge].cost, h = child->h;
        uint64_t f = psi_double_bits(g + weight * h);
        if (psi_unlikely(f >= ceiling || h < usual_h)) {
            if (!(h >= 0 && g + h <= pass->ceiling)) {
                PSI_TRY(psi_leave_out(query, state, g, h, &diver->beyond));
                continue;
            }
            if (h < usual_h) PSI_TRY(save_path(diver, depth, parent, state, g, usual_h = h));
            f = PSI_MIN(f, psi_double_bits(DBL_MAX));
        }
        at(top, shape, 0)->g = g;
        at(top, shape, 0)->parent = parent;
        at(top, shape, 0)->slot = NONE;
        psi_bytes_copy(at(top, shape, 0)->state, state, shape.size);
        uint64_t within = -(uint64_t)(f <= bound);
        top += stride_of(shape) & within;
        least = PSI_MIN(least, f | within);
    }
    diver->next_bound = psi_bits_double(least);
    diver->levels[depth] = (psi_level){first, first, (uint32_t)((size_t)(top - stack) / stride_of(shape)), NONE};
    diver->level_count += diver->levels[depth].end > first;
    return PS_OK;
}

/* The starts enter as moves, at no cost, from the first of them. */
ps_status psi_dive_begin(psi_diver *diver, const psi_pass *pass)
{
    const psi_query *query = pass->query;
    psi_shape shape = psi_shape_of(&query->space);
    ps_edges *edges = &diver->edges;
    diver->level_count = 0;
    diver->work = diver->passed_over = 0;
    diver->next_bound = diver->beyond = INFINITY;
    memset(diver->profile, 0, sizeof diver->profile);
    bool abandoned = diver->pinned;
    diver->pinned = 0;
    if (abandoned || diver->cache_count <= pass->cache_size / stride_of(shape) / 2) PSI_TRY(grow_cache(diver, pass));
    PSI_TRY(psi_reserve(edges->memory, &diver->children, query->start_count));
    PSI_TRY(psi_reserve_items(edges->memory, &diver->stack, 1, stride_of(shape)));
    at(diver->stack, shape, 0)->g = 0;
    edges->count = edges->from = 0;
    for (size_t i = 0; i < query->start_count; i++) {
        ps_emit(edges, psi_query_start(query, i), 0, 0);
        diver->children[i].edge = i;
    }
    if (edges->status != PS_OK) return psi_edges_report(edges, &query->space, query->starts);
    return add_level(diver, shape, pass, query->start_count);
}

/* Goes down a level, through the moves in the buffer that do not lead straight back. */
PSI_INLINE ps_status descend(psi_diver *diver, psi_shape shape, const psi_pass *pass)
{
    const ps_edges *edges = &diver->edges;
    PSI_TRY(psi_reserve(edges->memory, &diver->children, edges->count));
    if (diver->first_cost == 0) diver->first_cost = edges->list->cost;
    uint64_t usual = psi_double_bits(diver->first_cost), unusual = diver->first_cost == 0;
    const psi_edge *list = edges->list;
    char *stack = diver->stack, *states = edges->states;
    psi_child *child = diver->children;
    for (size_t edge = 0, count = edges->count; edge < count; edge++) {
        const record *behind = at(stack, shape, at(stack, shape, list[edge].from)->parent);
        unusual |= psi_double_bits(list[edge].cost) ^ usual;
        child->edge = edge;
        child += !psi_bytes_equal(states + edge * shape.size, behind->state, shape.size);
    }
    diver->uneven |= unusual != 0;
    return add_level(diver, shape, pass, (size_t)(child - diver->children));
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

static bool claim(const psi_pass *pass, unsigned number, const void *state)
{
    const ps_space *space = &pass->query->space;
    uint64_t hash = psi_hash(space, psi_shape_of(space), state);
    uint16_t owner = 0, own = (uint16_t)(number + 1);
    return atomic_compare_exchange_strong(&pass->claims[hash >> (64 - PSI_CLAIM_BITS)], &owner, own) || owner == own;
}

/* Lists the moves of the deepest level's next states, up to `*count` of them, and sets that to how many it did. It
   passes over those that the cache prunes or that are another diver's, and keeps those that are goals as solutions. */
PSI_INLINE ps_status expand_batch(psi_diver *diver, psi_shape shape, unsigned number, psi_pass *pass, size_t *count)
{
    const ps_space *space = &pass->query->space;
    size_t depth = diver->level_count - 1, left = *count;
    bool cached = is_cached(pass, depth), shared = pass->split < INFINITY, is_goal, held;
    if (psi_unlikely(2 * (diver->pinned + left) >= diver->cache_count)) PSI_TRY(grow_cache(diver, pass));
    uint32_t next = diver->levels[depth].next, end = diver->levels[depth].end;
    for (diver->edges.count = 0; next < end; next++) {
        record *node = at(diver->stack, shape, next);
        PSI_TRY(test_goal(pass, shape, node->state, &is_goal));
        if (psi_unlikely(is_goal)) {
            if (node->g > pass->ceiling) continue;
            PSI_TRY(save_path(diver, depth, node->parent, node->state, node->g, -1));
            pass->ceiling = psi_just_under(node->g);
            if (node->g <= pass->enough) break;
            continue;
        }
        size_t slot = cached ? find_slot(diver, space, shape, node->state, &held) : 0;
        const record *entry = at(diver->cache, shape, slot);
        if (cached && held &&
            (entry->pass == pass->number ? !psi_cheaper(node->g, entry->g) : psi_cheaper(entry->g, node->g)))
            continue;
        bool crosses = shared && (node->g >= pass->split) & (at(diver->stack, shape, node->parent)->g < pass->split);
        if (psi_unlikely(crosses) && !claim(pass, number, node->state)) continue;
        if (!left) break;
        left--;
        if (cached) pin(diver, shape, pass, node, slot);
        diver->edges.from = next;
        PSI_TRY(psi_edges_append(&diver->edges, space, node->state));
    }
    diver->levels[depth].next = next;
    *count -= left;
    return PS_OK;
}

PSI_INLINE ps_status dive(psi_diver *diver, psi_shape shape, unsigned number, psi_pass *pass, ps_stats *tally)
{
    psi_budget *budget = &pass->query->budget;
    double bins_per_cost = (PSI_PROFILE_BINS - 1) / PSI_MAX(pass->bound, 0x1p-1000);
    for (size_t drawn = 0; diver->level_count;) {
        const psi_level *level = &diver->levels[diver->level_count - 1];
        end_batch(diver, shape, pass, diver->level_count - 1);
        if (level->next == level->end) {
            diver->level_count--;
            continue;
        }
        if (psi_dive_is_stuck(diver, pass)) break;
        if (pass->split == INFINITY) drawn = psi_budget_allows(budget) ? psi_budget_batch(budget, pass->batch) : 0;
        else if (!drawn) drawn = psi_budget_draw(budget, DRAW);
        size_t count = (size_t)PSI_MIN(PSI_MIN(drawn, pass->batch), pass->allowance - diver->work);
        PSI_TRY(expand_batch(diver, shape, number, pass, &count));
        drawn -= count;
        diver->work += count;
        diver->passed_over += level->next - level->batch - count;
        diver->profile[(int)(at(diver->stack, shape, level->batch)->g * bins_per_cost)] += count;
        tally->expanded += count;
        tally->generated += diver->edges.count;
        if (diver->best_h < 0 && diver->best_g <= pass->enough) return psi_budget_halt(budget), PS_OK;
        if (!count && level->next < level->end) break; /* the next state must be expanded, and that is not allowed */
        if (diver->edges.count) PSI_TRY(descend(diver, shape, pass));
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
