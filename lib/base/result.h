/* Making a ps_result. */
#ifndef PSI_RESULT_H
#define PSI_RESULT_H

#include "base/memory.h"

#include <puzzlesearch/search.h>

/* Gives an empty result room for a path of `length` moves. The caller fills in the states, the moves and the rest. */
ps_status psi_result_new(psi_memory *memory, size_t state_size, size_t length, ps_result *out);

static inline char *psi_result_at(const ps_result *result, size_t index)
{
    return (char *)result->states + index * result->state_size;
}

#endif
