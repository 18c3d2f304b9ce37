/* Forged table files, for the tests and the fuzzer: a true frame around any contents, and a puzzle to load them for. */
#ifndef FORGERY_H
#define FORGERY_H

#include <puzzlesearch.h>

enum { VERSION_AT = 8, SIZE_AT = 16, CONTENTS_AT = 24, CHECKSUM_SIZE = 8, DIAL_MARKS = 60 };

static inline void put_number(uint8_t *at, uint64_t value)
{
    for (int i = 0; i < 8; i++) at[i] = (uint8_t)(value >> 8 * i);
}

static inline uint64_t absorb(uint64_t sum, uint64_t word)
{
    sum = (sum ^ word) * 0x9e3779b97f4a7c15;
    return sum ^ sum >> 32;
}

/* As docs/formats.md defines it. */
static inline uint64_t checksum_of(const uint8_t *file, size_t covered)
{
    uint64_t lanes[4] = {0}, checksum = 0;
    for (size_t word = 0; word < (covered + 31) / 32 * 4; word++) {
        uint64_t value = 0;
        for (size_t at = 8 * word; at < 8 * word + 8 && at < covered; at++) value |= (uint64_t)file[at] << at % 8 * 8;
        lanes[word % 4] = absorb(lanes[word % 4], value);
    }
    for (int lane = 0; lane < 4; lane++) checksum = absorb(checksum, lanes[lane]);
    return checksum;
}

/* Makes the stated size and the checksum true. */
static inline void seal(uint8_t *file, size_t size)
{
    size_t covered = size - CHECKSUM_SIZE;
    put_number(file + SIZE_AT, covered - CONTENTS_AT);
    put_number(file + covered, checksum_of(file, covered));
}

/* A dial that turns one way. Any byte is safe to hand it as a state. */
static inline void dial_neighbors(const void *state, ps_edges *out, void *long_turn_cost)
{
    unsigned mark = *(const uint8_t *)state;
    ps_emit(out, &(uint8_t){(uint8_t)((mark + 1) % DIAL_MARKS)}, 1, mark % 5 ? 100 : 0);
    ps_emit(out, &(uint8_t){(uint8_t)((mark + 7) % DIAL_MARKS)}, 7, *(const double *)long_turn_cost);
}

static inline uint64_t dial_rank(const void *state, void *context) { return (void)context, *(const uint8_t *)state; }
static inline void dial_unrank(uint64_t rank, void *state, void *context)
{
    (void)context, *(uint8_t *)state = (uint8_t)rank;
}

/* The puzzles of tests/fixtures/ranked.table and hashed.table. */
static inline ps_space dial_space(bool ranked)
{
    static double long_turn_costs[] = {250.5, 250};
    ps_space space = {.state_size = 1,
                      .context = &long_turn_costs[ranked],
                      .neighbors = dial_neighbors,
                      .identity = 0x0102030405060708};
    if (ranked) space.rank = dial_rank, space.unrank = dial_unrank, space.rank_count = DIAL_MARKS;
    return space;
}

static inline bool is_a_cost(const void *state, double cost, void *context)
{
    return (void)state, (void)context, cost >= 0;
}

/* Whether a file is refused, or else gives a table that is safe to use and has no negative or undefined cost. */
static inline bool loads_safely(const ps_space *space, const char *path)
{
    ps_table *table;
    ps_status status = ps_table_load(space, path, &(ps_options){.max_memory = 1 << 24}, &table);
    if (status != PS_OK) return status == PS_INVALID && !table;
    bool safe = ps_table_each(table, is_a_cost, NULL) == PS_OK;
    for (unsigned mark = 0; mark < DIAL_MARKS; mark++) {
        ps_result hint;
        safe = safe && ps_table_distance(table, &(uint8_t){(uint8_t)mark}) >= 0;
        if (mark % 16 == 1 && ps_table_path(table, &(uint8_t){(uint8_t)mark}, &hint) == PS_OK) ps_result_free(&hint);
    }
    ps_table_free(table);
    return safe;
}

#endif
