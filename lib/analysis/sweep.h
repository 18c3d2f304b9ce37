/* Expanding the states of a ranked space in rounds, on several threads.

   Its user keeps a few bits for each rank. Ranks are grouped in blocks, and a round visits only the blocks that are
   due, so a thin layer costs no scan of the whole array. Threads take blocks from one list, and share nothing else but
   the user's array. */
#ifndef PSI_SWEEP_H
#define PSI_SWEEP_H

#include "engine/query.h"

enum { PSI_BLOCK = 512 };

typedef struct psi_sweeper {
    ps_edges edges;
    char *state;
    uint64_t *targets; /* the rank at the end of each edge */
    uint64_t waiting[PSI_BLOCK];
    size_t waiting_count;
    size_t next_due, end_due; /* the part of the list that it has claimed */
    char apart[PSI_CACHE_LINE];
} psi_sweeper;

typedef struct psi_sweep psi_sweep;
struct psi_sweep {
    /* Its user sets these. `take` lists a block's ranks that are due. `reach` records a sweeper's targets. */
    size_t (*take)(psi_sweep *sweep, uint32_t block, uint64_t *ranks);
    ps_status (*reach)(psi_sweep *sweep, unsigned worker, ps_stats *tally);
    const char *cells; /* to prefetch from */
    size_t cell_bits;

    psi_query *query;
    psi_sweeper *sweepers;
    size_t block_count;
    uint32_t *due, *touched; /* blocks: this round's, and those that it changed */
    size_t due_count;
    atomic_bool *is_touched;
    char apart[PSI_CACHE_LINE];
    atomic_size_t claimed, touched_count;
};

/* How many expansions to spend on hashing before turning to an array of `bits` a rank: none if the array is small, a
   few in case the job is far smaller than the space, and UINT64_MAX if there is no rank or no room. */
uint64_t psi_sweep_trial(psi_query *query, double bits);

ps_status psi_sweep_init(psi_sweep *sweep, psi_query *query);

static inline void psi_sweep_touch(psi_sweep *sweep, uint64_t block)
{
    atomic_bool *flag = &sweep->is_touched[block];
    if (!atomic_load_explicit(flag, memory_order_relaxed) && !atomic_exchange(flag, true))
        sweep->touched[atomic_fetch_add(&sweep->touched_count, 1)] = (uint32_t)block;
}

/* Begins a round in which the touched blocks are due. The user may rewrite `due` before the first step. */
void psi_sweep_turn(psi_sweep *sweep);

/* A step of the round; PS_OK when it is over. */
ps_status psi_sweep_step(psi_sweep *sweep);

#endif
