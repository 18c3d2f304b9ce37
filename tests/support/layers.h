/* Explorations whose layers are known. */
#ifndef LAYERS_H
#define LAYERS_H

#include "graph.h"

/* Each node has two chords to others, so the layers widen quickly. */
static inline graph *graph_tangle(uint32_t node_count, bool reversible, size_t state_size)
{
    uint64_t seed = node_count;
    graph *g = graph_new(node_count);
    g->space.reversible = reversible;
    g->space.state_size = state_size;
    g->twins = state_size == 5;
    for (uint32_t i = 0; i < 2 * node_count; i++) graph_add(g, i / 2, random_below(&seed, node_count), 1);
    return graph_finish(g);
}

/* Checks the layers that there are, frees them, and says whether they were all of the graph's. */
static inline bool are_all_layers(const graph *g, ps_layers *layers)
{
    bool all = true;
    for (size_t depth = 0; depth < layers->count; depth++) expect(layers->sizes[depth] > 0);
    for (uint32_t node = 0; node < g->node_count; node++) {
        if (g->depth[node] < (double)layers->count) layers->sizes[(size_t)g->depth[node]]--, layers->total--;
        else if (g->depth[node] < g->node_count) all = false;
    }
    for (size_t depth = 0; depth < layers->count; depth++) expect_number(layers->sizes[depth], 0);
    expect_number(layers->total, 0);
    ps_layers_free(layers);
    return all;
}

#endif
