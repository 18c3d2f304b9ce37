/* The buffer that ps_emit fills. */
#ifndef PSI_EDGES_H
#define PSI_EDGES_H

#include "base/memory.h"
#include "engine/space.h"

typedef struct psi_edge {
    double cost;
    int move;
    uint32_t from; /* the buffer's `from` when it was emitted */
} psi_edge;

struct ps_edges {
    size_t count, room; /* a `room` of 0 sends every move down the slow path: after a failure, or to `visit` */
    size_t state_size;
    char *states;
    psi_edge *list;
    uint32_t from; /* for a user that gathers several states' moves: which state is being expanded */
    psi_memory *memory;

    void (*visit)(const void *next, int move, double cost, void *context); /* for ps_neighbors, in place of the list */
    void *visit_context;

    ps_status status;
    psi_text error; /* kept here, since the callback may go on to call the library */
};

/* `edges` is zeroed, or was used with the same space and memory before. */
void psi_edges_reset(ps_edges *edges, const ps_space *space, psi_memory *memory);

/* Sets the message for a failure at `state`, and makes `edges` usable again. */
ps_status psi_edges_report(ps_edges *edges, const ps_space *space, const void *state);

/* Appends the moves from `state`, which must not lie in the buffer. */
PSI_INLINE ps_status psi_edges_append(ps_edges *edges, const ps_space *space, const void *state)
{
    space->neighbors(state, edges, space->context);
    return psi_unlikely(edges->status != PS_OK) ? psi_edges_report(edges, space, state) : PS_OK;
}

/* The same, in place of what was there. */
PSI_INLINE ps_status psi_edges_list(ps_edges *edges, const ps_space *space, const void *state)
{
    edges->count = 0;
    return psi_edges_append(edges, space, state);
}

static inline const char *psi_edge_state(const ps_edges *edges, size_t edge)
{
    return edges->states + edge * edges->state_size;
}

/* The cheapest edge to a state equal to `wanted`, or edges->count. */
size_t psi_edges_find(const ps_edges *edges, const ps_space *space, const void *wanted);

#endif
