/* Numbering arrangements and sets from 0, with no gaps: the parts of a space's `rank` and `unrank`.

   Each call takes time linear in its items, and allocates nothing. For speed none reports a bad argument: an item that
   is repeated or too large, or a rank that is not below the count, gives an answer that means nothing. */
#ifndef PUZZLESEARCH_RANK_H
#define PUZZLESEARCH_RANK_H

#include "status.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Arrangements: k distinct items in a row, each below n, with k <= n <= 64. Ranks follow dictionary order.
   The count is 0 if the arguments are out of range or it does not fit 64 bits. */
PS_API uint64_t ps_permutation_count(unsigned n, unsigned k);
PS_API uint64_t ps_permutation_rank(const uint8_t *items, unsigned n, unsigned k);
PS_API void ps_permutation_unrank(uint64_t rank, uint8_t *items, unsigned n, unsigned k);

/* Sets of k items below n <= 64, as bit masks. Ranks follow the masks' numeric order, so they do not depend on n.
   The count is 0 if the arguments are out of range. */
PS_API uint64_t ps_combination_count(unsigned n, unsigned k);
PS_API uint64_t ps_combination_rank(uint64_t set);
PS_API uint64_t ps_combination_unrank(uint64_t rank, unsigned k);

#ifdef __cplusplus
}
#endif

#endif
