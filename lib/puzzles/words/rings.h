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
    uint32_t *links; /* [position][member] */

    /* Words that merely hash alike share a ring too, and a word may be there twice. Such rings are made several times
       as fast, but each step along one must be checked. */
    bool loose;
} psi_rings;

/* Makes the links, once the rest is filled in. */
ps_status psi_rings_link(psi_rings *rings, psi_memory *memory);

static inline uint32_t *psi_rings_at(const psi_rings *rings, uint32_t position)
{
    return rings->links + (size_t)position * rings->count;
}

/* Whether two members agree at every other position. */
bool psi_rings_match(const psi_rings *rings, uint32_t a, uint32_t b, uint32_t position);

/* A shortest ladder between two members. */
ps_status psi_rings_climb(const psi_rings *rings, uint32_t from, uint32_t to, psi_budget *budget, ps_result *out);

/* A number below `count`, from the high bits of a hash. */
static inline uint32_t psi_hash_slot(uint32_t hash, uint32_t count) { return (uint32_t)((uint64_t)hash * count >> 32); }

#endif
