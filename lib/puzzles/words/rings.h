/* The index of words of one length, and the search over it.

   Words that differ only at some position form a ring: each has a link, for that position, to the next. So the index
   takes one link a letter, however many neighbors a word has. */
#ifndef PSI_RINGS_H
#define PSI_RINGS_H

#include "spelling.h"

#include "base/budget.h"

#include <puzzlesearch/search.h>

enum { PSI_WORD_STATE_SIZE = 4 }; /* a word's index in its list, little-endian */

typedef struct psi_member {
    const char *text;
    uint32_t hash, index;
} psi_member;

typedef struct psi_rings {
    psi_member *members;
    uint32_t count, length;
    uint32_t *links; /* `stride` for each position */
    uint32_t stride;
} psi_rings;

/* Makes the links, once the members are there. They are distinct words. */
ps_status psi_rings_link(psi_rings *rings, psi_memory *memory);

/* The same, several times as fast, for words that may repeat. But a loose ring also has words that merely hash alike,
   and a place that is no member, so each step along it must be checked. */
ps_status psi_rings_link_loosely(psi_rings *rings, psi_memory *memory);

static inline bool psi_rings_are_loose(const psi_rings *rings) { return rings->stride > rings->count; }

static inline uint32_t *psi_rings_at(const psi_rings *rings, uint32_t position)
{
    return rings->links + (size_t)position * rings->stride;
}

/* Whether `a` is a member that agrees with member `b` at every other position. */
bool psi_rings_match(const psi_rings *rings, uint32_t a, uint32_t b, uint32_t position);

/* A shortest ladder between two members. */
ps_status psi_rings_climb(const psi_rings *rings, uint32_t from, uint32_t to, psi_budget *budget, ps_result *out);

/* A number below `count`, from the high bits of a hash. */
static inline uint32_t psi_hash_slot(uint32_t hash, uint32_t count) { return (uint32_t)((uint64_t)hash * count >> 32); }

#endif
