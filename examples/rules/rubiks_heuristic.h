/* Korf's heuristic for Rubik's cube: the most turns that its corners, or either half of its edges, need by themselves.
   The context of these callbacks is the three tables. */
#ifndef RUBIKS_HEURISTIC_H
#define RUBIKS_HEURISTIC_H

#include "rubiks_cube.h"

#include <math.h>

enum { CORNER_TABLE, FIRST_HALF, SECOND_HALF, TABLES };

static inline double greater(double a, double b) { return a > b ? a : b; }

static inline ps_status build_pattern(int pattern, const ps_options *options, ps_table **out)
{
    if (pattern == CORNER_TABLE) return ps_table_from_goals(&corner_space, &(uint32_t){0}, 1, options, out);
    return ps_table_from_goals(&edge_space, solved_cube.edges + (pattern == SECOND_HALF ? HALF : 0), 1, options, out);
}

static inline double turns_needed(const void *state, const void *goal, void *context)
{
    (void)goal;
    const cube *at = state;
    ps_table **tables = context;
    return greater(ps_table_distance_at(tables[CORNER_TABLE], (uint64_t)at->order * TWISTS + at->twist),
                   greater(ps_table_distance(tables[FIRST_HALF], at->edges),
                           ps_table_distance(tables[SECOND_HALF], at->edges + HALF)));
}

/* Two turns of one face make one. Opposite faces commute, so they turn in one order only. */
static inline bool may_follow(int move, int last_move)
{
    return move / 3 != last_move / 3 && move / 3 + 3 != last_move / 3;
}

typedef struct successor {
    int move;
    double estimate;
    uint64_t ranks[TABLES];
    cube state;
} successor;

/* Each table's entries are fetched for all the moves before any is read, so that the waits for memory overlap. Most
   moves are over the limit by their corners alone, and their edges are never turned. */
static inline void expand_cube(const ps_node *node, ps_edges *out, void *context)
{
    const cube *at = node->state;
    ps_table **tables = context;
    successor next[MOVES];
    int count = 0, kept = 0;
    double least = INFINITY;
    for (int move = 0; move < MOVES; move++) {
        if (node->has_last_move && !may_follow(move, node->last_move)) continue;
        next[count].move = move;
        next[count].ranks[CORNER_TABLE] = corners_after(at->order, at->twist, move);
        ps_table_prefetch(tables[CORNER_TABLE], next[count++].ranks[CORNER_TABLE]);
    }
    for (int i = 0; i < count; i++) {
        double estimate = ps_table_distance_at(tables[CORNER_TABLE], next[i].ranks[CORNER_TABLE]);
        if (1 + estimate > node->limit) {
            least = least < estimate ? least : estimate;
            continue;
        }
        successor *it = &next[kept++];
        *it = (successor){next[i].move, estimate, {0}, turn(at, next[i].move)};
        for (int half = FIRST_HALF; half <= SECOND_HALF; half++) {
            it->ranks[half] = rank_edges(it->state.edges + (half == SECOND_HALF ? HALF : 0), NULL);
            ps_table_prefetch(tables[half], it->ranks[half]);
        }
    }
    for (const successor *it = next; it < next + kept; it++) {
        double estimate = it->estimate;
        for (int half = FIRST_HALF; half <= SECOND_HALF; half++)
            estimate = greater(estimate, ps_table_distance_at(tables[half], it->ranks[half]));
        if (1 + estimate <= node->limit) ps_emit_estimated(out, &it->state, it->move, 1, estimate);
        else least = least < estimate ? least : estimate;
    }
    if (least < INFINITY) ps_edges_defer(out, 1 + least);
}

static inline ps_space cube_space(ps_table **tables)
{
    return (ps_space){.state_size = sizeof(cube),
                      .context = tables,
                      .neighbors = cube_neighbors,
                      .heuristic = turns_needed,
                      .expand = expand_cube,
                      .reversible = true};
}

#endif
