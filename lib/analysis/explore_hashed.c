/* Layers as ranges of stores. Threads split the states by hash among several times as many stores, each with a lock,
   and hold one only to take a batch or to add one. In a reversible space a move spans at most one layer, so older
   layers are dropped. */
#include "analysis/explore.h"
#include "engine/store.h"

enum {
    SHARDS_PER_THREAD = 4,
    MAX_SHARDS = 256,
    EDGES_PER_SHARD = 192,
    STATES_PER_THREAD = 2048,
    DRAW = 512,
    TAKEN_BYTES = 1 << 16,
    PATIENCE = 256, /* tries at a lock */
    LEAST_DROP = 128
};

typedef struct shard {
    psi_mutex mutex;
    psi_store store;
    psi_node previous, current, next; /* where each layer begins */
    psi_node unexpanded;
    char apart[PSI_CACHE_LINE];
} shard;

typedef struct hand {
    ps_edges edges;
    char *states;
    psi_probe *probes, *sorted;
    unsigned source; /* the shard to take from next */
    char apart[PSI_CACHE_LINE];
} hand;

typedef struct hashed {
    psi_query *query;
    ps_space unranked;
    shard *shards;
    unsigned shard_count; /* a power of two */
    hand *hands;
    uint64_t width; /* of the current layer */
} hashed;

/* By bits that the stores do not use. */
static unsigned shard_of(const hashed *layers, uint64_t hash)
{
    return (unsigned)(hash >> 16) & (layers->shard_count - 1);
}

static ps_status start(void *job, psi_query *query)
{
    hashed *layers = job;
    psi_memory *memory = &query->budget.memory;
    ps_space *space = &layers->unranked;
    unsigned threads = query->budget.options.threads;
    layers->query = query;
    *space = query->space;
    space->rank = NULL;
    layers->shard_count = 1;
    while (threads > 1 && layers->shard_count < PSI_MIN(threads * SHARDS_PER_THREAD, MAX_SHARDS))
        layers->shard_count *= 2;
    PSI_TRY(psi_zeroed(memory, &layers->shards, layers->shard_count));
    PSI_TRY(psi_zeroed(memory, &layers->hands, threads));
    for (unsigned i = 0; i < layers->shard_count; i++)
        PSI_TRY(psi_store_reset(&layers->shards[i].store, space, memory));
    for (unsigned i = 0; i < threads; i++) {
        psi_edges_reset(&layers->hands[i].edges, space, memory);
        layers->hands[i].source = i * layers->shard_count / threads;
    }
    psi_node node;
    query->budget.stats.stored = 1;
    shard *first = &layers->shards[shard_of(layers, psi_hash(space, psi_shape_of(space), query->starts))];
    return psi_store_add(&first->store, query->starts, &node);
}

/* Drops old layers, and grows an index that will soon need it, in every shard that is free. Shards come due together,
   so a thread does this when it begins and whenever it would otherwise wait: then the threads share the rebuilding. */
static ps_status maintain(const hashed *layers)
{
    ps_status status = PS_OK;
    for (shard *part = layers->shards; part < layers->shards + layers->shard_count && status == PS_OK; part++) {
        if (!psi_try_lock(&part->mutex)) continue;
        psi_node old = part->previous;
        if (layers->unranked.reversible && old >= PSI_MAX(part->store.count / 3, LEAST_DROP)) {
            status = psi_store_forget(&part->store, old);
            part->previous = 0;
            part->current -= old;
            part->next -= old;
            part->unexpanded -= old;
        } else if (part->store.count > part->store.crowded_at - part->store.crowded_at / 16) {
            status = psi_store_expect(&part->store, part->store.count / 4);
        }
        psi_unlock(&part->mutex);
    }
    return status;
}

static ps_status wait_a_moment(const hashed *layers, unsigned *waits)
{
    if (++*waits % PATIENCE) return PS_OK;
    psi_yield();
    return maintain(layers);
}

/* Copies out up to `*count` states to expand, since the store may move meanwhile. */
static ps_status take_locked(shard *from, hand *own, size_t *count)
{
    *count = PSI_MIN(*count, from->next - from->unexpanded);
    PSI_TRY(psi_reserve_items(from->store.memory, &own->states, *count, own->edges.state_size));
    if (*count) memcpy(own->states, psi_store_state(&from->store, from->unexpanded), *count * own->edges.state_size);
    from->unexpanded += (psi_node)*count;
    return PS_OK;
}

/* From each shard in turn, so that states found together are expanded together, while their neighbors are cached. */
static ps_status take(const hashed *layers, hand *own, size_t most, size_t *count)
{
    ps_status status = PS_OK;
    *count = 0;
    for (unsigned tries = 0; tries < layers->shard_count && !*count && status == PS_OK; tries++) {
        shard *from = &layers->shards[own->source];
        *count = PSI_MIN(most, TAKEN_BYTES / own->edges.state_size + 1);
        for (unsigned waits = 0; !psi_try_lock(&from->mutex);) PSI_TRY(wait_a_moment(layers, &waits));
        status = take_locked(from, own, count);
        psi_unlock(&from->mutex);
        own->source = (own->source + 1) % layers->shard_count;
    }
    return status;
}

/* Makes a probe of each edge, grouped by shard. ends[s] is where shard s's group ends. */
static ps_status sort_edges(const hashed *layers, hand *own, size_t *ends)
{
    const ps_space *space = &layers->unranked;
    size_t count = own->edges.count, begin = 0;
    PSI_TRY(psi_reserve(own->edges.memory, &own->probes, count));
    PSI_TRY(psi_reserve(own->edges.memory, &own->sorted, count));
    memset(ends, 0, layers->shard_count * sizeof *ends);
    psi_shape shape = psi_shape_of(space);
    for (uint32_t edge = 0; edge < count; edge++) {
        uint64_t hash = psi_hash(space, shape, psi_edge_state(&own->edges, edge));
        own->probes[edge] = (psi_probe){.key = hash, .edge = edge};
        ends[shard_of(layers, hash)]++;
    }
    for (unsigned s = 0; s < layers->shard_count; s++) {
        size_t size = ends[s];
        ends[s] = begin;
        begin += size;
    }
    for (size_t i = 0; i < count; i++) own->sorted[ends[shard_of(layers, own->probes[i].key)]++] = own->probes[i];
    return PS_OK;
}

/* Adds the hand's edges to their shards, coming back later to any that is busy. */
static ps_status deliver(const hashed *layers, hand *own, ps_stats *tally)
{
    size_t ends[MAX_SHARDS];
    bool done[MAX_SHARDS] = {false};
    PSI_TRY(sort_edges(layers, own, ends));
    for (unsigned s = own->source, left = layers->shard_count, waits = 0; left; s = (s + 1) % layers->shard_count) {
        shard *to = &layers->shards[s];
        size_t begin = s ? ends[s - 1] : 0;
        if (done[s]) continue;
        if (!psi_try_lock(&to->mutex)) {
            PSI_TRY(wait_a_moment(layers, &waits));
            continue;
        }
        psi_node known = to->store.count;
        ps_status status = psi_store_add_probes(&to->store, &own->edges, own->sorted + begin, ends[s] - begin);
        tally->stored += to->store.count - known;
        psi_unlock(&to->mutex);
        PSI_TRY(status);
        done[s] = true;
        left--;
    }
    tally->generated += own->edges.count;
    own->edges.count = 0;
    return PS_OK;
}

static ps_status work(void *job, unsigned worker, ps_stats *tally)
{
    const hashed *layers = job;
    hand *own = &layers->hands[worker];
    PSI_TRY(maintain(layers));
    for (size_t drawn = 0, count = 1; count && (drawn || (drawn = psi_budget_draw(&layers->query->budget, DRAW)));
         drawn -= count) {
        PSI_TRY(take(layers, own, drawn, &count));
        for (size_t i = 0; i < count; i++) {
            PSI_TRY(psi_edges_append(&own->edges, &layers->unranked, own->states + i * own->edges.state_size));
            tally->expanded++;
            if (own->edges.count >= EDGES_PER_SHARD * layers->shard_count) PSI_TRY(deliver(layers, own, tally));
        }
    }
    return own->edges.count ? deliver(layers, own, tally) : PS_OK;
}

static ps_status expand(void *job)
{
    hashed *layers = job;
    psi_budget *budget = &layers->query->budget;
    unsigned workers = (unsigned)PSI_MIN(budget->options.threads, 1 + layers->width / STATES_PER_THREAD);
    PSI_TRY(psi_budget_share(budget, workers, work, layers));
    for (const shard *part = layers->shards; part < layers->shards + layers->shard_count; part++)
        if (part->unexpanded < part->next) return PS_RUNNING;
    return PS_OK;
}

static void turn(void *job)
{
    hashed *layers = job;
    layers->width = 0;
    for (shard *part = layers->shards; part < layers->shards + layers->shard_count; part++) {
        part->previous = part->current;
        part->current = part->next;
        part->next = part->store.count;
        layers->width += part->next - part->current;
    }
}

static ps_status visit(void *job, psi_exploration *exploration)
{
    const hashed *layers = job;
    for (const shard *part = layers->shards; part < layers->shards + layers->shard_count; part++)
        for (psi_node node = part->current; node < part->next; node++)
            PSI_TRY(psi_explore_visit(exploration, psi_store_state(&part->store, node)));
    return PS_OK;
}

const psi_explorer psi_hashed_explorer = {sizeof(hashed), start, expand, turn, visit};
