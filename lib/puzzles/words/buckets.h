/* The index of words of one length, and the search over it.

   Words that differ only at some position form a wildcard bucket, such as c?ld. A bucket is a circular list: each
   word has a link, for that position, to the next. So the index takes one link a letter, however many neighbors a word
   has. */
#ifndef PSI_BUCKETS_H
#define PSI_BUCKETS_H

#include "spelling.h"

#include "base/budget.h"

#include <puzzlesearch/search.h>

enum { PSI_WORD_STATE_SIZE = 4 }; /* a word's index in its list, little-endian */

typedef struct psi_member {
    const char *text;
    uint32_t hash, index;
} psi_member;

typedef struct psi_buckets {
    psi_member *members;
    uint32_t count, length;
    uint32_t *links; /* `stride` for each position */
    uint32_t stride;
} psi_buckets;

/* Makes the links, once the members are there. They are distinct words. */
ps_status psi_buckets_link(psi_buckets *buckets, psi_memory *memory);

/* The same, several times as fast, for words that may repeat. But a loose bucket also has words that merely hash alike,
   and a place that is no member, so each step along it must be checked. */
ps_status psi_buckets_link_loosely(psi_buckets *buckets, psi_memory *memory);

static inline bool psi_buckets_are_loose(const psi_buckets *buckets) { return buckets->stride > buckets->count; }

static inline uint32_t *psi_buckets_at(const psi_buckets *buckets, uint32_t position)
{
    return buckets->links + (size_t)position * buckets->stride;
}

/* Whether `a` is a member that agrees with member `b` at every other position. */
bool psi_buckets_match(const psi_buckets *buckets, uint32_t a, uint32_t b, uint32_t position);

/* A shortest ladder between two members. */
ps_status psi_buckets_search(const psi_buckets *buckets, uint32_t from, uint32_t to, psi_budget *budget,
                             ps_result *out);

/* A number below `count`, from the high bits of a hash. */
static inline uint32_t psi_hash_slot(uint32_t hash, uint32_t count) { return (uint32_t)((uint64_t)hash * count >> 32); }

#endif
