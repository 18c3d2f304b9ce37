/* Sorting a stack of pancakes by flipping its top. A move's label is the number of pancakes that it flips. */
#ifndef PANCAKES_H
#define PANCAKES_H

#include <puzzlesearch.h>
#include <string.h>

enum { PANCAKES = 40 };

/* Sizes from the top down. The goal is 0, 1, 2 and so on, and the plate has the size PANCAKES. */
typedef struct stack {
    uint8_t size[PANCAKES];
} stack;

static inline stack flipped(const stack *from, int count)
{
    stack to = *from;
    for (int i = 0; i < count; i++) to.size[i] = from->size[count - 1 - i];
    return to;
}

static inline void pancake_neighbors(const void *state, ps_edges *out, void *context)
{
    (void)context;
    for (int count = 2; count <= PANCAKES; count++) {
        stack next = flipped(state, count);
        ps_emit(out, &next, count, 1);
    }
}

/* 1 if what lies under the top `count` pancakes is not next in size to `size`. */
static inline int gap(const stack *now, int count, int size)
{
    return (unsigned)(size - (count < PANCAKES ? now->size[count] : PANCAKES) + 1) > 2;
}

/* A flip parts one pair of neighbors, so it closes at most one gap. */
static inline double count_gaps(const void *state, const void *goal, void *context)
{
    (void)goal, (void)context;
    const stack *now = state;
    int gaps = 0;
    for (int count = 1; count <= PANCAKES; count++) gaps += gap(now, count, now->size[count - 1]);
    return gaps;
}

static inline void pancake_expand(const ps_node *node, ps_edges *out, void *context)
{
    (void)context;
    const stack *now = node->state;
    int estimate = (int)node->estimate, last = node->has_last_move ? node->last_move : 0;
    int limit = node->limit < INT32_MAX ? (int)node->limit : INT32_MAX, least = INT32_MAX;
    for (int count = 2; count <= PANCAKES; count++) {
        if (count == last) continue; /* step 3: it would undo the last flip */
        int gaps = estimate - gap(now, count, now->size[count - 1]) + gap(now, count, now->size[0]);
        if (1 + gaps > limit) { /* step 2: a stack that is of no use yet is never built */
            least = 1 + gaps < least ? 1 + gaps : least;
            continue;
        }
        stack next = flipped(now, count);
        ps_emit_estimated(out, &next, count, 1, gaps);
    }
    if (least < INT32_MAX) ps_edges_defer(out, least);
}

static inline stack sorted_stack(void)
{
    stack sorted;
    for (int i = 0; i < PANCAKES; i++) sorted.size[i] = (uint8_t)i;
    return sorted;
}

#endif
