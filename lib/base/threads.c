#define _POSIX_C_SOURCE 200809L
#include "base/threads.h"

#include "base/machine.h"
#include "base/status.h"

typedef struct crew {
    ps_status (*work)(void *job, unsigned worker);
    void *job;
    atomic_uint next_worker;
    atomic_bool failed;
    ps_status status;
    char error[PSI_ERROR_SIZE];
} crew;

static void work_as(crew *team, unsigned worker)
{
    ps_status status = team->work(team->job, worker);
    if (status >= PS_OK || atomic_exchange(&team->failed, true)) return;
    team->status = status;
    memcpy(team->error, ps_last_error(), sizeof team->error);
}

static void work_as_next(crew *team) { work_as(team, atomic_fetch_add(&team->next_worker, 1)); }

#if defined(_WIN32)
#include <windows.h>

typedef HANDLE thread;
static DWORD WINAPI thread_main(void *team) { return work_as_next(team), 0; }
static size_t stack_size(void) { return PS_THREAD_STACK_SIZE; }

static bool thread_start(thread *out, size_t stack, crew *team)
{
    *out = CreateThread(NULL, stack, thread_main, team, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    return *out != NULL;
}

static void thread_join(thread done) { WaitForSingleObject(done, INFINITE), CloseHandle(done); }
void psi_yield(void) { SwitchToThread(); }

#elif defined(__wasm__) && !defined(_REENTRANT)
typedef int thread;
static size_t stack_size(void) { return PS_THREAD_STACK_SIZE; }
static bool thread_start(thread *out, size_t stack, crew *team) { return (void)out, (void)stack, (void)team, false; }
static void thread_join(thread done) { (void)done; }
void psi_yield(void) {}

#else
#include <pthread.h>
#include <sched.h>

typedef pthread_t thread;
static void *thread_main(void *team) { return work_as_next(team), NULL; }

/* A larger default, such as one from `ulimit -s`, stands. */
static size_t stack_size(void)
{
    pthread_attr_t attributes;
    size_t size = 0;
    if (pthread_attr_init(&attributes) == 0) {
        pthread_attr_getstacksize(&attributes, &size);
        pthread_attr_destroy(&attributes);
    }
    return PSI_MAX(size, PS_THREAD_STACK_SIZE);
}

static bool thread_start(thread *out, size_t stack, crew *team)
{
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) return false;
    pthread_attr_setstacksize(&attributes, stack);
    bool started = pthread_create(out, &attributes, thread_main, team) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

static void thread_join(thread done) { pthread_join(done, NULL); }
void psi_yield(void) { sched_yield(); }
#endif

ps_status psi_parallel(unsigned count, ps_status (*work)(void *job, unsigned worker), void *job)
{
    if (count == 1) {
        ps_status status = work(job, 0);
        return PSI_MIN(status, PS_OK);
    }
    crew team = {.work = work, .job = job, .next_worker = 1};
    thread threads[PS_MAX_THREADS];
    unsigned started = 0;
    size_t stack = stack_size();
    uint64_t room = psi_machine_room_for_threads(stack);
    while (started + 1 < count && started < room && thread_start(&threads[started], stack, &team)) started++;
    work_as(&team, 0);
    for (unsigned i = started + 1; i < count; i++) work_as_next(&team);
    for (unsigned i = 0; i < started; i++) thread_join(threads[i]);
    return team.failed ? psi_fail(team.status, "%s", team.error) : PS_OK;
}
