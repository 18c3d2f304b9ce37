#include "engine/store.h"

enum {
    SLOTS = 12,
    CROWDED = 10, /* nodes a line, on average, at which the table regrows; a batch may take it to one more */
    FIRST_LINES = 160,
    FRUGAL_LIMIT = 4 << 20, /* with more memory than this, a table begins four times as large, to spare a rebuild */
    SMALL_RANKS = 1 << 14,  /* an array of this many is cleared in no time */
    RANKS_PER_LINE = PSI_CACHE_LINE / sizeof(psi_node),

    FULL_BATCH = 512, /* edges */
    GROUP = 24,       /* edges to hash at once, between callbacks */

    PIECE_LINES = 1 << 11, /* to clear in one piece of a rebuild */
    PIECE_BYTES = 1 << 16, /* of states to index in one piece */
    LOOKAHEAD = 128        /* nodes between fetching a line and writing to it */
};

/* One cache line of the hash table. A full one spills into the next. A byte of each node's hash is compared first, all
   at once, so that a lookup rarely reads a wrong state or takes an unexpected branch. */
typedef struct bucket {
    uint8_t tags[15], count;
    psi_node nodes[SLOTS];
} bucket;

/* `plain` here also says that the index is the hash table. */
PSI_INLINE psi_shape shape_of(const psi_store *store)
{
    return (psi_shape){store->space->state_size, !store->space->hash && !store->by_rank};
}

PSI_INLINE bool is_by_rank(const psi_store *store, psi_shape shape) { return !shape.plain && store->by_rank; }

PSI_INLINE bucket *home(const psi_store *store, uint64_t hash)
{
    return (bucket *)(void *)store->table + ((hash >> 32) * store->lines >> 32);
}

PSI_INLINE bucket *after(const psi_store *store, bucket *line)
{
    return line + 1 < home(store, 0) + store->lines ? line + 1 : home(store, 0);
}

/* Holds a node + 1, or 0. */
PSI_INLINE psi_node *rank_slot(const psi_store *store, uint64_t rank)
{
    return (psi_node *)(void *)store->table + rank;
}

PSI_INLINE uint8_t tag_of(uint64_t hash) { return (uint8_t)(hash >> 24); }

PSI_INLINE unsigned matches(const bucket *line, uint64_t hash)
{
    return psi_bytes_match(line->tags, tag_of(hash)) & ((1U << line->count) - 1);
}

PSI_INLINE void enter(bucket *line, uint64_t hash, psi_node node)
{
    unsigned slot = line->count++;
    line->tags[slot] = tag_of(hash);
    line->nodes[slot] = node;
}

PSI_INLINE const void *place_of(const psi_store *store, psi_shape shape, uint64_t key)
{
    return is_by_rank(store, shape) ? (void *)rank_slot(store, key) : home(store, key);
}

PSI_INLINE ps_status key_of(const psi_store *store, psi_shape shape, const void *state, uint64_t *key)
{
    if (is_by_rank(store, shape)) return psi_rank(store->space, state, key);
    *key = psi_hash(store->space, shape, state);
    return PS_OK;
}

/* A state's node. If it has none, gives `fresh`, and enters that in the index unless it is PSI_NO_NODE. */
PSI_INLINE psi_node look_up(const psi_store *store, psi_shape shape, const void *state, uint64_t key, psi_node fresh)
{
    if (is_by_rank(store, shape)) {
        psi_node *slot = rank_slot(store, key), node = *slot ? *slot - 1 : fresh;
        if (fresh != PSI_NO_NODE) *slot = node + 1;
        return node;
    }
    for (bucket *line = home(store, key);; line = after(store, line)) {
        for (unsigned left = matches(line, key); left; left &= left - 1) {
            psi_node node = line->nodes[__builtin_ctz(left)];
            if (psi_equal(store->space, shape, store->states + node * shape.size, state)) return node;
        }
        if (line->count == SLOTS) continue;
        if (fresh != PSI_NO_NODE) enter(line, key, fresh);
        return fresh;
    }
}

/* Drops the index for one of `lines`, or for an array by rank. It is empty until psi_store_rebuild has rebuilt it.
   A failure leaves a store with no index, which counts as crowded, so that the next addition tries again. */
static ps_status replace_index(psi_store *store, size_t lines)
{
    const ps_space *space = store->space;
    uint64_t rank_lines = space->rank_count / RANKS_PER_LINE + 1;
    bool by_rank = space->rank && (space->rank_count <= SMALL_RANKS || rank_lines <= 8 * (uint64_t)lines);
    if (by_rank && rank_lines > lines && space->rank_count > SMALL_RANKS)
        by_rank = rank_lines <= psi_memory_room(store->memory) / 2 / PSI_CACHE_LINE;
    if (by_rank) lines = (size_t)rank_lines;

    store->table = NULL;
    store->by_rank = false;
    store->crowded_at = store->lines = store->cleared = store->indexed = 0;
    PSI_TRY(psi_allocate_items(store->memory, &store->index, (uint64_t)lines + 1, PSI_CACHE_LINE));
    store->table = store->index + -(uintptr_t)store->index % PSI_CACHE_LINE;
    store->by_rank = by_rank;
    store->lines = lines;
    store->crowded_at = by_rank ? UINT64_MAX : (uint64_t)lines * CROWDED;
    return PS_OK;
}

/* While it fits in the cache, time matters more than memory. */
static size_t lines_for(uint64_t nodes)
{
    size_t lines = FIRST_LINES;
    while ((uint64_t)lines * CROWDED <= nodes) lines *= lines < PSI_CACHED_LINES ? 4 : 2;
    return lines;
}

/* Indexes the nodes up to `end`, fetching each one's place well before it is needed. */
PSI_INLINE ps_status index_nodes(psi_store *shared, psi_shape shape, psi_node end)
{
    const psi_store own = *shared, *store = &own; /* a copy that writes to the table cannot be thought to change */
    uint64_t keys[LOOKAHEAD];
    for (psi_node ahead = own.indexed; ahead < end + LOOKAHEAD; ahead++) {
        uint64_t *key = &keys[ahead % LOOKAHEAD];
        if (ahead >= own.indexed + LOOKAHEAD && is_by_rank(store, shape)) {
            *rank_slot(store, *key) = ahead - LOOKAHEAD + 1;
        } else if (ahead >= own.indexed + LOOKAHEAD) {
            bucket *line = home(store, *key);
            while (line->count == SLOTS) line = after(store, line);
            enter(line, *key, ahead - LOOKAHEAD);
        }
        if (ahead >= end) continue;
        PSI_TRY(key_of(store, shape, own.states + ahead * shape.size, key));
        psi_prefetch(place_of(store, shape, *key));
    }
    shared->indexed = end;
    return PS_OK;
}

ps_status psi_store_rebuild(psi_store *store)
{
    if (store->count >= store->crowded_at) PSI_TRY(replace_index(store, lines_for(store->count)));
    size_t lines = PSI_MIN(store->lines - store->cleared, PIECE_LINES);
    memset(store->table + store->cleared * PSI_CACHE_LINE, 0, lines * PSI_CACHE_LINE);
    store->cleared += lines;
    if (store->cleared < store->lines) return PS_OK;

    psi_shape shape = shape_of(store);
    psi_node end = (psi_node)PSI_MIN(store->count, store->indexed + PIECE_BYTES / (shape.size + 8) + 1);
    if (shape.plain && shape.size == 8) return index_nodes(store, (psi_shape){8, true}, end);
    return index_nodes(store, shape, end);
}

PSI_INLINE ps_status finish_index(psi_store *store)
{
    while (store->cleared < store->lines || store->indexed < store->count) PSI_TRY(psi_store_rebuild(store));
    return PS_OK;
}

ps_status psi_store_reset(psi_store *store, const ps_space *space, psi_memory *memory)
{
    *store = (psi_store){.space = space, .memory = memory, .states = store->states, .index = store->index};
    bool frugal = memory->limit && memory->limit < FRUGAL_LIMIT;
    PSI_TRY(replace_index(store, frugal ? FIRST_LINES : 4 * FIRST_LINES));
    return finish_index(store);
}

ps_status psi_store_forget(psi_store *store, psi_node count)
{
    psi_node before = store->count;
    store->count -= count;
    memmove(store->states, psi_store_state(store, count), store->count * store->space->state_size);
    PSI_TRY(replace_index(store, lines_for(PSI_MIN(before, 2 * (uint64_t)store->count))));
    return finish_index(store);
}

/* Makes sure that `extra` more states cannot fail to go in. This may change what a key is. */
PSI_INLINE ps_status make_room(psi_store *store, size_t extra)
{
    uint64_t total = (uint64_t)store->count + extra;
    if (total >= PSI_NO_NODE) return psi_fail(PS_LIMIT, "a search holds fewer than %d states", PSI_NO_NODE);
    PSI_TRY(psi_reserve_items(store->memory, &store->states, total, store->space->state_size));
    if (store->count >= store->crowded_at || (!store->by_rank && total > store->crowded_at + store->lines))
        PSI_TRY(replace_index(store, lines_for(total)));
    return finish_index(store);
}

ps_status psi_store_expect(psi_store *store, size_t extra) { return make_room(store, extra); }

static psi_node scan(const psi_store *store, const void *state)
{
    for (psi_node node = 0; node < store->count; node++)
        if (psi_same_state(store->space, psi_store_state(store, node), state)) return node;
    return PSI_NO_NODE;
}

ps_status psi_store_find(const psi_store *store, const void *state, psi_node *node)
{
    if (psi_unlikely(!store->table || store->indexed < store->count)) {
        *node = scan(store, state);
        return PS_OK;
    }
    uint64_t key;
    PSI_TRY(key_of(store, shape_of(store), state, &key));
    *node = look_up(store, shape_of(store), state, key, PSI_NO_NODE);
    return PS_OK;
}

ps_status psi_store_add(psi_store *store, const void *state, psi_node *node)
{
    uint64_t key;
    PSI_TRY(make_room(store, 1));
    psi_shape shape = shape_of(store);
    char *spare = memcpy(store->states + store->count * shape.size, state, shape.size); /* aligned for the callbacks */
    PSI_TRY(key_of(store, shape, spare, &key));
    *node = look_up(store, shape, spare, key, store->count);
    store->indexed = store->count += *node == store->count;
    return PS_OK;
}

/* Fetches what each probe will read after its own line: the state that it probably equals, or the next line. */
PSI_INLINE void fetch_further(const psi_store *store, psi_shape shape, const psi_probe *probes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const bucket *line = home(store, probes[i].key);
        unsigned found = matches(line, probes[i].key);
        uintptr_t state = (uintptr_t)store->states + line->nodes[__builtin_ctz(found | 1U << (SLOTS - 1))] * shape.size;
        uintptr_t next = (uintptr_t)(line + (line->count == SLOTS)), any = -(uintptr_t)(found != 0);
        psi_prefetch((void *)((state & any) | (next & ~any))); // NOLINT(performance-no-int-to-ptr): no branch
        if (shape.size > 16)
            psi_prefetch((void *)((state + shape.size - 1) & any)); // NOLINT(performance-no-int-to-ptr)
    }
}

PSI_INLINE void add_probes(psi_store *shared, psi_shape shape, const char *states, psi_probe *probes, size_t count)
{
    const psi_store own = *shared, *store = &own;
    if (psi_store_is_large(store) && !is_by_rank(store, shape)) fetch_further(store, shape, probes, count);
    psi_node fresh = own.count;
    for (size_t i = 0; i < count; i++) {
        const char *state = states + probes[i].edge * shape.size;
        psi_node node = probes[i].node = look_up(store, shape, state, probes[i].key, fresh);
        if (shape.size <= 16 || node == fresh) psi_bytes_copy(own.states + fresh * shape.size, state, shape.size);
        fresh += node == fresh;
    }
    shared->indexed = shared->count = fresh;
}

ps_status psi_store_add_probes(psi_store *store, const char *states, psi_probe *probes, size_t count)
{
    PSI_TRY(make_room(store, count));
    psi_shape shape = shape_of(store);
    for (size_t i = 0; i < count; i++) psi_prefetch(home(store, probes[i].key));
    if (shape.plain && shape.size == 8) add_probes(store, (psi_shape){8, true}, states, probes, count);
    else add_probes(store, shape, states, probes, count);
    return PS_OK;
}

/* Makes a probe of each edge from `edge` on, and fetches its place. An edge to a parent is dropped with no branch. */
PSI_INLINE ps_status make_probes(const psi_store *shared, psi_shape shape, psi_batch *batch, size_t edge,
                                 const psi_node *parents)
{
    PSI_TRY(psi_reserve(shared->memory, &batch->probes, batch->edges.count));
    const psi_store own = *shared, *store = &own;
    const psi_edge *list = batch->edges.list;
    const char *states = batch->edges.states;
    psi_probe *probe = batch->probes + batch->count;
    for (size_t end = batch->edges.count; edge < end; edge++) {
        const char *state = states + edge * shape.size;
        uint64_t key;
        PSI_TRY(key_of(store, shape, state, &key));
        bool keep = !parents || !psi_bytes_equal(state, own.states + parents[list[edge].from] * shape.size, shape.size);
        if (psi_store_is_large(store)) psi_prefetch(place_of(store, shape, key & -(uint64_t)keep));
        *probe = (psi_probe){key, (uint32_t)edge, 0};
        probe += keep;
    }
    batch->count = (size_t)(probe - batch->probes);
    return PS_OK;
}

PSI_INLINE ps_status expand(psi_store *store, psi_shape shape, psi_batch *batch, const ps_space *direction,
                            const psi_node *nodes, const psi_node *parents, size_t count)
{
    ps_edges *edges = &batch->edges;
    size_t group = psi_store_is_large(store) ? GROUP : FULL_BATCH;
    batch->count = edges->count = edges->from = 0;
    while (edges->from < count && edges->count < FULL_BATCH) {
        size_t first = edges->count;
        for (; edges->from < count && edges->count < first + group; edges->from++)
            PSI_TRY(psi_edges_append(edges, direction, store->states + nodes[edges->from] * shape.size));
        PSI_TRY(make_probes(store, shape, batch, first, parents));
    }
    batch->expanded = edges->from;

    size_t kept = batch->count;
    bool was_by_rank = store->by_rank;
    PSI_TRY(make_room(store, kept));
    if (psi_unlikely(store->by_rank != was_by_rank)) {
        for (psi_probe *probe = batch->probes; probe < batch->probes + kept; probe++)
            PSI_TRY(psi_rank(store->space, psi_edge_state(edges, probe->edge), &probe->key));
        add_probes(store, (psi_shape){shape.size, false}, edges->states, batch->probes, kept);
    } else {
        add_probes(store, shape, edges->states, batch->probes, kept);
    }
    return PS_OK;
}

ps_status psi_store_expand(psi_store *store, psi_batch *batch, const ps_space *direction, const psi_node *nodes,
                           const psi_node *parents, size_t count)
{
    psi_shape shape = shape_of(store);
    if (shape.plain && shape.size == 8)
        return expand(store, (psi_shape){8, true}, batch, direction, nodes, parents, count);
    if (shape.plain && shape.size > 8 && shape.size <= 16)
        return expand(store, (psi_shape){shape.size, true}, batch, direction, nodes, parents, count);
    if (shape.size == 4) return expand(store, (psi_shape){4, shape.plain}, batch, direction, nodes, parents, count);
    return expand(store, shape, batch, direction, nodes, parents, count);
}
