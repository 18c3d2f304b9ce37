/* Running one job on several threads. */
#ifndef PSI_THREADS_H
#define PSI_THREADS_H

#include <puzzlesearch/options.h>
#include <stdatomic.h>

/* Calls work(job, 0) to work(job, count - 1) at once, the first on this thread, and waits for them all. A call whose
   thread cannot start, or has no room, runs here afterwards, so none may wait for another to begin.
   Returns the first failure, with its message, or else PS_OK. `count` is 1 to PS_MAX_THREADS. */
ps_status psi_parallel(unsigned count, ps_status (*work)(void *job, unsigned worker), void *job);

void psi_yield(void);

/* A lock for short stretches. Zero is unlocked, and it needs no clean-up. */
typedef atomic_bool psi_mutex;

static inline bool psi_try_lock(psi_mutex *mutex)
{
    return !atomic_exchange_explicit(mutex, true, memory_order_acquire);
}

static inline void psi_lock(psi_mutex *mutex)
{
    while (!psi_try_lock(mutex)) psi_yield();
}

static inline void psi_unlock(psi_mutex *mutex) { atomic_store_explicit(mutex, false, memory_order_release); }

#endif
