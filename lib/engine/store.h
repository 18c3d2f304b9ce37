/* The states seen so far, numbered in the order they came, and an index to find them by.

   A large search waits on memory, so states are looked up in batches: each one's place in the index is fetched while
   the callback works on the next. The index is a hash table, or an array by rank once that is not much larger. It holds
   nothing that the states do not, so it regrows by being dropped and rebuilt, a piece at a time.

   A store that could not grow stays valid: it keeps its states, and any call may follow. */
#ifndef PSI_STORE_H
#define PSI_STORE_H

#include "engine/edges.h"

typedef uint32_t psi_node;

enum {
    PSI_NO_NODE = INT32_MAX, /* also the most nodes, which leaves users of a node its top bit */
    PSI_CACHED_LINES = 4096, /* an index up to this size is taken to be in the processor's cache */
    PSI_BATCH = 128          /* the most states to expand at once */
};

typedef struct psi_store {
    const ps_space *space;
    psi_memory *memory;
    char *states;
    psi_node count;

    char *index, *table; /* the allocation, and its first whole cache line */
    size_t lines;        /* in the table */
    bool by_rank;
    uint64_t crowded_at; /* a count at which the index should regrow */
    size_t cleared;      /* the progress of a rebuild: first lines, then nodes */
    psi_node indexed;

} psi_store;

/* One edge on its way into a store. */
typedef struct psi_probe {
    uint64_t key;
    uint32_t edge;
    psi_node node; /* the answer. New nodes number on from the store's former count, in the order of the probes */

} psi_probe;

typedef struct psi_batch {
    ps_edges edges;
    psi_probe *probes;
    size_t count;    /* of probes */
    size_t expanded; /* states */
} psi_batch;

/* Empties a store that is zeroed, or was used with the same space and memory, in constant time. */
ps_status psi_store_reset(psi_store *store, const ps_space *space, psi_memory *memory);

static inline const char *psi_store_state(const psi_store *store, psi_node node)
{
    return store->states + (size_t)node * store->space->state_size;
}

static inline bool psi_store_is_large(const psi_store *store) { return store->lines > PSI_CACHED_LINES; }

/* Whether the index needs psi_store_rebuild. Adding states does it all at once, so a step that must not stall asks
 * first.
 */
static inline bool psi_store_needs_rebuild(const psi_store *store)
{
    return store->count >= store->crowded_at || store->indexed < store->count;
}

/* Does a fraction of a millisecond's work on the index. */
ps_status psi_store_rebuild(psi_store *store);

/* Sets `node` to a state's number, or PSI_NO_NODE. It reads every state while the index is not whole: part way
   through psi_store_rebuild, or after a failure to grow. */
ps_status psi_store_find(const psi_store *store, const void *state, psi_node *node);

/* The same, adding the state if it is new. It must not lie in the store. */
ps_status psi_store_add(psi_store *store, const void *state, psi_node *node);

/* Expands the first of `count` nodes, and more until the batch is full; then adds what they reach. An edge back to
   parents[i], or to nodes[i] itself if that is its parent, gets no probe. `parents` may be NULL, to keep them all. */
ps_status psi_store_expand(psi_store *store, psi_batch *batch, const ps_space *direction, const psi_node *nodes,
                           const psi_node *parents, size_t count);

/* Adds the states of `count` probes, whose `edge` is set and whose `key` is their psi_hash, to a store without rank. */
ps_status psi_store_add_probes(psi_store *store, const char *states, psi_probe *probes, size_t count);

/* Makes room for `extra` more states now, rather than when they come. */
ps_status psi_store_expect(psi_store *store, size_t extra);

/* Drops the first `count` nodes, and numbers the rest from 0. */
ps_status psi_store_forget(psi_store *store, psi_node count);

#endif
