/* Rubik's cube, and its corners and its edges as puzzles of their own.
   Move 3 * face + n turns a face of URFDLB clockwise by n + 1 quarters. Call prepare_moves first. */
#ifndef RUBIKS_CUBE_H
#define RUBIKS_CUBE_H

#include "numbers.h"

#include <puzzlesearch.h>
#include <string.h>

enum { MOVES = 18, CORNERS = 8, EDGES = 12, HALF = 6, ORDERS = 40320, TWISTS = 2187 };

typedef struct cube {
    uint16_t order, twist; /* of the corners: their permutation's rank, and seven twists in base 3 */
    uint8_t edges[EDGES];  /* for each piece, twice its place, plus 1 if it is flipped */
} cube;

static const cube solved_cube = {0, 0, {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22}};

/* The places that each face cycles. Corners are URF UFL ULB UBR DFR DLF DBL DRB; edges UR UF UL UB DR DF DL DB FR FL BL
   BR. A side face twists the corners that it moves, and the front and back faces flip the edges. */
static const uint8_t corner_rings[6][4] = {{0, 1, 2, 3}, {3, 7, 4, 0}, {0, 4, 5, 1},
                                           {4, 7, 6, 5}, {1, 5, 6, 2}, {2, 6, 7, 3}};
static const uint8_t edge_rings[6][4] = {{0, 1, 2, 3}, {0, 11, 4, 8}, {1, 8, 5, 9},
                                         {5, 4, 7, 6}, {2, 9, 6, 10}, {3, 10, 7, 11}};

/* What each move makes of each value. */
static uint16_t order_after[ORDERS][MOVES], twist_after[TWISTS][MOVES];
static uint8_t edge_after[2 * EDGES][MOVES];

static inline void cycle(uint8_t *places, const uint8_t *ring)
{
    uint8_t last = places[ring[3]];
    for (int i = 3; i > 0; i--) places[ring[i]] = places[ring[i - 1]];
    places[ring[0]] = last;
}

static inline void prepare_orders(int face)
{
    for (unsigned order = 0; order < ORDERS; order++) {
        uint8_t pieces[CORNERS];
        ps_permutation_unrank(order, pieces, CORNERS, CORNERS);
        for (int move = 3 * face; move < 3 * face + 3; move++) {
            cycle(pieces, corner_rings[face]);
            order_after[order][move] = (uint16_t)ps_permutation_rank(pieces, CORNERS, CORNERS);
        }
    }
}

static inline void prepare_twists(int face)
{
    const uint8_t *ring = corner_rings[face];
    for (int twist = 0; twist < TWISTS; twist++) {
        uint8_t thirds[CORNERS] = {0}; /* the last makes their sum a multiple of 3 */
        for (int i = 0, rest = twist; i < 7; i++, rest /= 3) {
            thirds[i] = (uint8_t)(rest % 3);
            thirds[7] = (uint8_t)((thirds[7] + 2 * rest) % 3);
        }
        for (int move = 3 * face; move < 3 * face + 3; move++) {
            int turned = 0;
            cycle(thirds, ring);
            for (int i = 0; i < 4 && face % 3; i++) thirds[ring[i]] = (uint8_t)((thirds[ring[i]] + 1 + i % 2) % 3);
            for (int i = 7; i--;) turned = 3 * turned + thirds[i];
            twist_after[twist][move] = (uint16_t)turned;
        }
    }
}

static inline void prepare_edges(int face)
{
    const uint8_t *ring = edge_rings[face];
    for (int quarters = 1; quarters <= 3; quarters++) {
        int move = 3 * face + quarters - 1, flip = face % 3 == 2 && quarters != 2;
        for (int edge = 0; edge < 2 * EDGES; edge++) edge_after[edge][move] = (uint8_t)edge;
        for (int i = 0; i < 8; i++)
            edge_after[2 * ring[i / 2] + i % 2][move] = (uint8_t)(2 * ring[(i / 2 + quarters) % 4] + (i % 2 ^ flip));
    }
}

static inline void prepare_moves(void)
{
    for (int face = 0; face < 6; face++) prepare_orders(face), prepare_twists(face), prepare_edges(face);
}

static inline cube turn(const cube *before, int move)
{
    cube after = {order_after[before->order][move], twist_after[before->twist][move], {0}};
    for (int piece = 0; piece < EDGES; piece++) after.edges[piece] = edge_after[before->edges[piece]][move];
    return after;
}

static inline void cube_neighbors(const void *state, ps_edges *out, void *context)
{
    (void)context;
    for (int move = 0; move < MOVES; move++) {
        cube next = turn(state, move);
        ps_emit(out, &next, move, 1);
    }
}

/* The corners alone. A state is its own rank. */

static inline uint32_t corners_after(unsigned order, unsigned twist, int move)
{
    return (uint32_t)order_after[order][move] * TWISTS + twist_after[twist][move];
}

static inline void corner_neighbors(const void *state, ps_edges *out, void *context)
{
    (void)context;
    uint32_t corners = *(const uint32_t *)state;
    for (int move = 0; move < MOVES; move++)
        ps_emit(out, &(uint32_t){corners_after(corners / TWISTS, corners % TWISTS, move)}, move, 1);
}

static const ps_space corner_space = {
    .state_size = sizeof(uint32_t),
    .neighbors = corner_neighbors,
    .reversible = true,
    .rank_count = (uint64_t)ORDERS * TWISTS,
    .rank = rank_number,
    .unrank = unrank_number,
    .identity = 0xc0be0301,
    .all_ranks_used = true,
};

/* Half of the edges alone. A state is that half of a cube's `edges`. */

static inline void edge_neighbors(const void *state, ps_edges *out, void *context)
{
    (void)context;
    uint8_t next[MOVES][HALF];
    for (int i = 0; i < HALF; i++)
        for (int move = 0; move < MOVES; move++) next[move][i] = edge_after[((const uint8_t *)state)[i]][move];
    for (int move = 0; move < MOVES; move++) ps_emit(out, next[move], move, 1);
}

static inline uint64_t rank_edges(const void *state, void *context)
{
    (void)context;
    const uint8_t *edges = state;
    uint8_t places[HALF];
    unsigned flips = 0;
    for (int i = 0; i < HALF; i++) {
        places[i] = edges[i] / 2;
        flips |= (edges[i] & 1U) << i;
    }
    return ps_permutation_rank(places, EDGES, HALF) << HALF | flips;
}

static inline void unrank_edges(uint64_t rank, void *state, void *context)
{
    (void)context;
    uint8_t *edges = state;
    ps_permutation_unrank(rank >> HALF, edges, EDGES, HALF);
    for (int i = 0; i < HALF; i++) edges[i] = (uint8_t)(2U * edges[i] + (rank >> i & 1));
}

static const ps_space edge_space = {
    .state_size = HALF,
    .neighbors = edge_neighbors,
    .reversible = true,
    .rank_count = 12 * 11 * 10 * 9 * 8 * 7 << HALF,
    .rank = rank_edges,
    .unrank = unrank_edges,
    .identity = 0xc0be0302,
    .all_ranks_used = true,
};

#endif
