/* The pattern database of a Rubik's cube's corners, against a builder written for it on the same move tables. */
#include "bench.h"

#include "../examples/rules/rubiks_cube.h"

enum { ENTRIES = ORDERS * TWISTS, UNSEEN = 15, DEPTHS = 12, FIRST_FROM_UNSEEN = 8, SAMPLE = 97 };

static const uint32_t layers[DEPTHS] = {1,       18,      243,      2874,     28000,    205416,
                                        1168516, 5402628, 20776176, 45391616, 15139616, 64736};

static inline unsigned entry(const uint8_t *table, uint32_t at) { return table[at / 2] >> at % 2 * 4 & 15; }
static inline void reach(uint8_t *table, uint32_t at, unsigned depth)
{
    table[at / 2] ^= (uint8_t)((UNSEEN ^ depth) << at % 2 * 4);
}

static uint32_t from_the_layer(uint8_t *table, unsigned depth)
{
    uint32_t found = 0;
    for (unsigned order = 0, at = 0; order < ORDERS; order++)
        for (unsigned twist = 0; twist < TWISTS; twist++, at++) {
            if (entry(table, at) != depth) continue;
            for (int move = 0; move < MOVES; move++) {
                uint32_t next = corners_after(order, twist, move);
                if (entry(table, next) == UNSEEN) reach(table, next, depth + 1), found++;
            }
        }
    return found;
}

static uint32_t from_the_unseen(uint8_t *table, unsigned depth)
{
    uint32_t found = 0;
    for (unsigned order = 0, at = 0; order < ORDERS; order++)
        for (unsigned twist = 0; twist < TWISTS; twist++, at++) {
            if (entry(table, at) != UNSEEN) continue;
            int move = 0;
            while (move < MOVES && entry(table, corners_after(order, twist, move)) != depth) move++;
            if (move < MOVES) reach(table, at, depth + 1), found++;
        }
    return found;
}

/* It turns to the unseen states at the layer where that is fastest. */
static int64_t corners_theirs(void)
{
    uint8_t *table = memset(malloc(ENTRIES / 2), 0xff, ENTRIES / 2);
    bool right = true;
    reach(table, 0, 0);
    for (unsigned depth = 0; depth + 1 < DEPTHS; depth++)
        right &= (depth < FIRST_FROM_UNSEEN ? from_the_layer : from_the_unseen)(table, depth) == layers[depth + 1];
    int64_t digest = 0;
    for (uint32_t at = 0; at < ENTRIES; at += SAMPLE) digest = fold(digest, entry(table, at));
    free(table);
    return right ? digest : WRONG;
}

static int64_t build(unsigned threads, bool all_ranks_used)
{
    ps_space space = corner_space;
    ps_table *table;
    space.all_ranks_used = all_ranks_used;
    if (ps_table_from_goals(&space, &(uint32_t){0}, 1, &(ps_options){.threads = threads}, &table) != PS_OK)
        return WRONG;
    int64_t digest = 0;
    for (uint32_t at = 0; at < ENTRIES; at += SAMPLE) digest = fold(digest, (int64_t)ps_table_distance_at(table, at));
    ps_table_free(table);
    return digest;
}

static int64_t on_one(void) { return build(1, true); }
static int64_t on_two(void) { return build(2, true); }
static int64_t top_down(void) { return build(1, false); }

static bool corners(void) { return prepare_moves(), race(corners_theirs, on_one, 1, 0); }
static bool corners_on_two(void) { return prepare_moves(), race(corners_theirs, on_two, 1.7, 0); }
static bool corners_late_layers(void) { return prepare_moves(), race(top_down, on_one, 0, 0); }

const workload corner_workloads[] = {
    {"corners", corners}, {"corners-threads", corners_on_two}, {"corners-late-layers", corners_late_layers}, {0}};
