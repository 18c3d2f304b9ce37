#define _POSIX_C_SOURCE 200809L
#include "team.h"

#include "test.h"

#ifdef HAS_TEAMS
#include <pthread.h>
#include <stdlib.h>

typedef struct member {
    psi_team team;
    struct member *all;
    pthread_barrier_t *barrier;
    ps_status (*work)(psi_team *team, void *context);
    void *context;
    ps_status status;
    char error[PSI_ERROR_SIZE];

    /* What it brings to the call in hand. */
    size_t call;
    const void *bytes;
    size_t size;
} member;

_Static_assert(offsetof(member, team) == 0, "a team is its member");

enum { REDUCE, BROADCAST, SHIFT, LEAVE, CALL_KINDS };

static const member *meet(psi_team *team, size_t kind, size_t detail, const void *bytes, size_t size)
{
    member *own = (member *)team;
    own->call = detail * CALL_KINDS + kind, own->bytes = bytes, own->size = size;
    pthread_barrier_wait(own->barrier);
    expect_number(own->call, own->all->call);
    return own->all;
}

static void part(psi_team *team) { pthread_barrier_wait(((member *)team)->barrier); }

static void reduce(psi_team *team, uint64_t *values, size_t count, psi_reduction reduction)
{
    uint64_t *results = calloc(count, sizeof *results);
    const member *all = meet(team, REDUCE, 2 * count + reduction, values, 0);
    expect(results);
    for (const member *other = all; other < all + team->size; other++)
        for (size_t i = 0; i < count; i++) {
            uint64_t value = ((const uint64_t *)other->bytes)[i];
            results[i] = reduction == PSI_SUM ? results[i] + value : PSI_MAX(results[i], value);
        }
    part(team);
    memcpy(values, results, count * sizeof *results);
    free(results);
}

static void broadcast(psi_team *team, void *bytes, size_t size, unsigned sender)
{
    const member *all = meet(team, BROADCAST, size * MOST_MEMBERS + sender, bytes, size);
    if (team->member != sender) memcpy(bytes, all[sender].bytes, size);
    part(team);
}

static size_t shift(psi_team *team, unsigned distance, const void *out, size_t size, void *in, size_t capacity)
{
    const member *sender = meet(team, SHIFT, distance, out, size) + (team->member + team->size - distance) % team->size;
    size = sender->size;
    expect(size <= capacity);
    memcpy(in, sender->bytes, size);
    part(team);
    return size;
}

static void *run_member(void *context)
{
    member *own = context;
    own->status = own->work(&own->team, own->context);
    memcpy(own->error, ps_last_error(), strlen(ps_last_error()) + 1);
    meet(&own->team, LEAVE, 0, NULL, 0);
    return NULL;
}

ps_status run_team(unsigned size, ps_status (*work)(psi_team *team, void *context), void *context)
{
    member all[MOST_MEMBERS];
    pthread_t threads[MOST_MEMBERS];
    pthread_barrier_t barrier;
    expect(size > 0 && size <= MOST_MEMBERS && pthread_barrier_init(&barrier, NULL, size) == 0);
    for (unsigned i = 0; i < size; i++) {
        psi_team team = {.size = size, .member = i, .reduce = reduce, .broadcast = broadcast, .shift = shift};
        all[i] = (member){.team = team, .all = all, .barrier = &barrier, .work = work, .context = context};
    }
    for (unsigned i = 1; i < size; i++) expect(pthread_create(&threads[i], NULL, run_member, &all[i]) == 0);
    run_member(all);
    for (unsigned i = 1; i < size; i++) {
        expect(pthread_join(threads[i], NULL) == 0);
        expect_status(all[i].status, all->status);
        expect(all->status >= PS_OK || strcmp(all[i].error, all->error) == 0);
    }
    pthread_barrier_destroy(&barrier);
    return all->status;
}
#endif
