/* `rank` and `unrank` for a state that is already a small uint32_t. */
#ifndef NUMBERS_H
#define NUMBERS_H

#include <stdint.h>

static inline uint64_t rank_number(const void *state, void *context)
{
    (void)context;
    return *(const uint32_t *)state;
}

static inline void unrank_number(uint64_t rank, void *state, void *context)
{
    (void)context;
    *(uint32_t *)state = (uint32_t)rank;
}

#endif
