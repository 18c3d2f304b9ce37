/* Filling a table of four bits a rank, layer by layer: breadth-first search, with whole costs as in Dial's algorithm.

   The table is its own queue. With at most 14 layers, it can be scanned for each, so no state needs a bit to say that
   it is open. Only a move that costs nothing adds to the layer in hand; its target is marked LATE for another round.

   Once most states are settled, nearly every move from the layer is wasted. If every rank is a state and moves can be
   undone, the unsettled states look for a neighbor in the layer instead, and each stops at its first. The result is the
   same (Beamer, Asanović and Patterson's bottom-up step). */
#include "analysis/rank_scan.h"
#include "analysis/table.h"

enum { LATE = PSI_NIBBLE_DEAD_END, BLOCK_WORDS = PSI_BLOCK / PSI_NIBBLES_PER_WORD };

typedef enum round_kind { TOP_DOWN, BOTTOM_UP, LATE_STATES } round_kind;

/* What one worker has learned. */
typedef struct notes {
    uint64_t counts[PSI_NIBBLE_VALUES]; /* the change in how many ranks have each nibble, modulo 2^64 */
    psi_pruned pruned;
    bool met_fraction;
    char apart[PSI_CACHE_LINE];
} notes;

typedef struct builder {
    psi_scan scan;
    ps_table *table;
    atomic_bool *occupied; /* whether any state of a block has a cost */
    notes *notes;
    double cost_limit;
    unsigned level;
    round_kind round;
    uint64_t counts[PSI_NIBBLE_VALUES]; /* as the layer began */
} builder;

static unsigned layer_nibble(const builder *build) { return build->level + 1; }

/* The lowest bit of each nibble that this round expands. */
static uint64_t selected(builder *build, psi_nibbles *cells)
{
    uint64_t word = atomic_load_explicit(cells, memory_order_relaxed), found;
    if (build->round == TOP_DOWN) return psi_nibbles_equal(word, layer_nibble(build));
    if (build->round == LATE_STATES) {
        found = psi_nibbles_equal(word, LATE);
        if (found) atomic_fetch_xor_explicit(cells, found * (LATE ^ layer_nibble(build)), memory_order_relaxed);
        return found;
    }
    found = psi_nibbles_equal(word, 0);
    for (unsigned nibble = layer_nibble(build) + 1; nibble < LATE; nibble++)
        if (build->counts[nibble]) found |= psi_nibbles_equal(word, nibble);
    return found;
}

static size_t select_ranks(void *job, uint32_t block, uint64_t *ranks)
{
    builder *build = job;
    size_t count = 0, first = (size_t)block * BLOCK_WORDS;
    size_t end = PSI_MIN(first + BLOCK_WORDS, psi_nibble_words(build->table->count));
    for (size_t word = first; word < end; word++)
        for (uint64_t left = selected(build, &build->table->nibbles[word]); left; left &= left - 1)
            ranks[count++] = (uint64_t)word * PSI_NIBBLES_PER_WORD + (unsigned)__builtin_ctzll(left) / 4;
    while (count && ranks[count - 1] >= build->table->count) count--;
    return count;
}

/* Lowers a rank's nibble to `nibble`, unless it is settled or as low already. */
PSI_INLINE void lower(builder *build, notes *own, uint64_t rank, unsigned nibble)
{
    psi_nibbles *cells = &build->table->nibbles[rank / PSI_NIBBLES_PER_WORD];
    unsigned shift = (unsigned)(rank % PSI_NIBBLES_PER_WORD * 4), old;
    bool late = nibble == layer_nibble(build);
    uint64_t word = atomic_load_explicit(cells, memory_order_relaxed), lowered;
    do {
        old = word >> shift & 15;
        if (old - 1 < nibble || old == LATE) return;
        lowered = word ^ (uint64_t)(old ^ (late ? LATE : nibble)) << shift;
        if (build->scan.workers == 1) atomic_store_explicit(cells, lowered, memory_order_relaxed);
    } while (build->scan.workers > 1 && !atomic_compare_exchange_weak(cells, &word, lowered));
    own->counts[old]--;
    own->counts[nibble]++;
    atomic_bool *occupied = &build->occupied[rank / PSI_BLOCK];
    if (!atomic_load_explicit(occupied, memory_order_relaxed)) atomic_store(occupied, true);
    if (late) psi_scan_touch(&build->scan, rank / PSI_BLOCK);
}

/* The nibble for the target of a move from the layer, or 0 if it has none. */
static unsigned nibble_after(const builder *build, double move_cost)
{
    double cost = build->level + move_cost;
    return cost <= build->cost_limit ? psi_nibble_for(cost) : 0;
}

/* Deals with a move for which nibble_after is 0. */
static void prune(const builder *build, notes *own, uint64_t rank, double move_cost)
{
    double cost = build->level + move_cost;
    if (cost <= build->cost_limit) own->met_fraction = true;
    else if (!psi_nibble(build->table->nibbles, rank))
        psi_pruned_add(&own->pruned, (psi_pruned){cost, rank, build->level});
}

static bool costs_are_alike(const ps_edges *edges)
{
    uint64_t first = psi_double_bits(edges->list[0].cost), differences = 0;
    for (size_t edge = 0; edge < edges->count; edge++) differences |= psi_double_bits(edges->list[edge].cost) ^ first;
    return !differences;
}

static void offer(builder *build, notes *own, uint64_t rank, double move_cost)
{
    unsigned nibble = nibble_after(build, move_cost);
    if (nibble) lower(build, own, rank, nibble);
    else prune(build, own, rank, move_cost);
}

static ps_status relax_top_down(builder *build, psi_scanner *batch, notes *own)
{
    const psi_nibbles *nibbles = build->table->nibbles;
    PSI_TRY(psi_scan_rank_targets(&build->scan, batch, nibbles, 4));
    uint64_t *targets = batch->targets;
    size_t count = batch->edges.count, lowered = 0;
    unsigned nibble = costs_are_alike(&batch->edges) ? nibble_after(build, batch->edges.list[0].cost) : 0;
    if (!nibble) {
        for (size_t edge = 0; edge < count; edge++) offer(build, own, targets[edge], batch->edges.list[edge].cost);
        return PS_OK;
    }
    for (size_t edge = 0; edge < count; edge++) { /* with no branch to mispredict */
        uint64_t rank = targets[lowered] = targets[edge];
        lowered += psi_nibble(nibbles, rank) - 1 >= nibble;
    }
    for (size_t i = 0; i < lowered; i++) lower(build, own, targets[i], nibble);
    return PS_OK;
}

/* Tries the first move of every state, then the second of those that are left, and so on: the look-ups of one wave
   overlap, and the moves after a state's best are never ranked. */
static ps_status relax_bottom_up(builder *build, psi_scanner *batch, notes *own)
{
    const psi_nibbles *nibbles = build->table->nibbles;
    const ps_edges *edges = &batch->edges;
    bool alike = costs_are_alike(edges);
    size_t next[PSI_SCAN_BATCH], count = 0;
    uint64_t neighbors[PSI_SCAN_BATCH];
    for (size_t i = 0, begin = 0; i < batch->source_count; i++) {
        size_t end = batch->ends[count] = batch->ends[i];
        batch->sources[count] = batch->sources[i];
        next[count] = begin;
        count += begin < end;
        begin = end;
    }
    for (size_t left = 0; count; count = left, left = 0) {
        for (size_t i = 0; i < count; i++) {
            PSI_TRY(psi_rank(&build->table->query.space, psi_edge_state(edges, next[i]), &neighbors[i]));
            psi_prefetch(&nibbles[neighbors[i] / PSI_NIBBLES_PER_WORD]);
        }
        for (size_t i = 0; i < count; i++) {
            bool in_layer = psi_nibble(nibbles, neighbors[i]) == layer_nibble(build);
            if (in_layer) offer(build, own, batch->sources[i], edges->list[next[i]].cost);
            if ((in_layer && alike) || next[i] + 1 == batch->ends[i]) continue;
            batch->sources[left] = batch->sources[i];
            batch->ends[left] = batch->ends[i];
            next[left++] = next[i] + 1;
        }
    }
    return PS_OK;
}

static ps_status relax(void *job, unsigned worker, ps_stats *tally)
{
    builder *build = job;
    notes *own = &build->notes[worker];
    uint64_t uncovered = own->counts[0];
    PSI_TRY((build->round == BOTTOM_UP ? relax_bottom_up : relax_top_down)(build, &build->scan.scanners[worker], own));
    tally->stored += uncovered - own->counts[0];
    return PS_OK;
}

static void begin_layer(builder *build)
{
    const ps_space *space = &build->table->query.space;
    for (unsigned nibble = 0; nibble < PSI_NIBBLE_VALUES; nibble++)
        for (notes *own = build->notes; own < build->notes + build->table->query.budget.options.threads; own++) {
            build->counts[nibble] += own->counts[nibble];
            own->counts[nibble] = 0;
        }
    uint64_t unsettled = space->rank_count, size = build->counts[layer_nibble(build)];
    for (unsigned nibble = 1; nibble <= layer_nibble(build); nibble++) unsettled -= build->counts[nibble];
    bool may_go_up = space->reversible && space->all_ranks_used;
    build->round = may_go_up && unsettled < size + size / 2 ? BOTTOM_UP : TOP_DOWN;
    for (size_t block = 0; size && unsettled && block < build->scan.block_count; block++)
        if (build->round == BOTTOM_UP || build->occupied[block]) psi_scan_touch(&build->scan, block);
    psi_scan_begin_round(&build->scan);
    if (size) build->table->query.budget.stats.lower_bound = build->level;
}

static bool met_fraction(const builder *build)
{
    for (unsigned i = 0; i < build->scan.workers; i++)
        if (build->notes[i].met_fraction) return true;
    return false;
}

static ps_status step(void *job)
{
    builder *build = job;
    ps_stats *stats = &build->table->query.budget.stats;
    for (;;) {
        ps_status status = psi_scan_step(&build->scan);
        stats->fraction = (double)stats->stored / (double)build->table->count;
        if (status >= PS_OK && met_fraction(build)) return PS_OK;
        PSI_TRY(status);
        psi_scan_begin_round(&build->scan);
        build->round = LATE_STATES;
        if (build->scan.due_count) continue;
        if (build->level == PSI_NIBBLE_MAX_COST) return PS_OK;
        build->level++;
        begin_layer(build);
    }
}

/* Counts the costs that the table has so far. */
static void survey(builder *build)
{
    for (size_t word = 0; word < psi_nibble_words(build->table->count); word++)
        for (uint64_t left = atomic_load_explicit(&build->table->nibbles[word], memory_order_relaxed); left;
             left >>= 4) {
            build->counts[left & 15]++;
            atomic_store_explicit(&build->occupied[word / BLOCK_WORDS], true, memory_order_relaxed);
        }
}

ps_status psi_table_bfs(ps_table *table, double level, double cost_limit, psi_pruned *pruned)
{
    psi_budget *budget = &table->query.budget;
    builder build = {.scan = {.user = &build, .select = select_ranks, .relax = relax},
                     .table = table,
                     .cost_limit = PSI_MIN(cost_limit, PSI_NIBBLE_MAX_COST),
                     .level = (unsigned)level};
    PSI_TRY(psi_scan_init(&build.scan, &table->query));
    PSI_TRY(psi_zeroed(&budget->memory, &build.occupied, build.scan.block_count));
    PSI_TRY(psi_zeroed(&budget->memory, &build.notes, budget->options.threads));
    for (unsigned i = 0; i < budget->options.threads; i++) build.notes[i].pruned = PSI_NONE_PRUNED;
    survey(&build);
    begin_layer(&build);
    PSI_TRY(psi_budget_run(budget, step, &build));
    *pruned = PSI_NONE_PRUNED;
    for (unsigned i = 0; i < budget->options.threads; i++) psi_pruned_add(pruned, build.notes[i].pruned);
    if (!met_fraction(&build)) return PS_OK;

    for (size_t i = 0; i < table->count; i++)
        if (psi_nibble(table->nibbles, i) == LATE) psi_nibble_set(table->nibbles, i, layer_nibble(&build));
    pruned->first_level = PSI_MIN(pruned->first_level, build.level);
    return PS_RUNNING;
}
