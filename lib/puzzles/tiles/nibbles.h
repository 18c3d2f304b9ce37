/* A list of up to 16 numbers below 16 in one word, the first in the lowest four bits. */
#ifndef PSI_TILES_NIBBLES_H
#define PSI_TILES_NIBBLES_H

#include "base/compiler.h"

#include <puzzlesearch/rank.h>

enum { PSI_NIBBLES = 16 };
static const uint64_t PSI_NIBBLE_ONES = 0x1111111111111111;

PSI_INLINE int psi_nibbles_at(uint64_t list, int at) { return (int)(list >> 4 * at & 15); }

/* Where the first 0 is. */
PSI_INLINE int psi_nibbles_zero(uint64_t list)
{
    return psi_lowest_bit64(((list - PSI_NIBBLE_ONES) & ~list & 8 * PSI_NIBBLE_ONES) | 1ULL << 63) / 4;
}

PSI_INLINE uint64_t psi_nibbles_insert(uint64_t list, int at, int value)
{
    uint64_t later = list & UINT64_MAX << 4 * at;
    return (list ^ later) | later << 4 | (uint64_t)value << 4 * at;
}

PSI_INLINE uint64_t psi_nibbles_remove(uint64_t list, int at)
{
    uint64_t from_here = UINT64_MAX << 4 * at;
    return (list & ~from_here) | (list >> 4 & from_here);
}

/* The code of an ordering of 0 to count - 1 is a list too: item n of it says how many smaller numbers come before n,
   which is from 0 to n. */
PSI_INLINE uint64_t psi_order_code(uint64_t order, int count)
{
    uint64_t code = 0, smaller = 0;
    for (int i = 0; i < count; i++, order >>= 4) {
        int shift = 4 * psi_nibbles_at(order, 0);
        code |= smaller & 15ULL << shift;
        smaller += PSI_NIBBLE_ONES << 4 << shift;
    }
    return code;
}

PSI_INLINE uint64_t psi_code_order(uint64_t code, int count)
{
    uint64_t order = 0;
    for (int n = 1; n < count; n++) order = psi_nibbles_insert(order, psi_nibbles_at(code, n), n);
    return order;
}

/* A code read as a number below count!, with item 1 its highest digit. This is not ps_permutation_rank's order: cache
   files are laid out by it, and a slide changes few of its digits. */
PSI_INLINE uint64_t psi_code_rank(uint64_t code, int count)
{
    uint64_t rank = 0;
    PSI_UNROLL(16)
    for (int n = 1; n < PSI_NIBBLES; n++)
        if (n < count) rank = rank * (uint64_t)(n + 1) + (uint64_t)psi_nibbles_at(code, n);
    return rank;
}

/* Unrolled, it divides only by constants. */
PSI_INLINE uint64_t psi_rank_code(uint64_t rank, int count)
{
    uint64_t code = 0;
    PSI_UNROLL(16)
    for (int n = PSI_NIBBLES - 1; n > 0; n--) {
        if (n >= count) continue;
        code |= rank % (uint64_t)(n + 1) << 4 * n;
        rank /= (uint64_t)(n + 1);
    }
    return code;
}

static inline uint64_t psi_factorial(int count) { return ps_permutation_count((unsigned)count, (unsigned)count); }

#endif
