/* What every test file includes. A file is a suite: CK_RUN_SUITE=lock runs puzzles/lock/lock.c alone. */
#ifndef TEST_H
#define TEST_H

#include <check.h>
#include <puzzlesearch.h>
#include <stdio.h>
#include <string.h>

void test_register(const char *file, const TTest *test, int count);

/* Defines and registers a test that runs once for each `variant` from 0 to count - 1. */
#define TEST_EACH(name, count)                                                                                         \
    static void name##_body(int variant);                                                                              \
    START_TEST(name) { name##_body(_i); }                                                                              \
    END_TEST                                                                                                           \
    __attribute__((constructor)) static void name##_register(void) { test_register(__FILE__, name, (count)); }         \
    static void name##_body(__attribute__((unused)) int variant)

#define TEST(name) TEST_EACH(name, 1)

/* Ends a test that cannot run here, and says so. */
#define SKIP_UNLESS(condition, why)                                                                                    \
    do {                                                                                                               \
        if (!(condition)) {                                                                                            \
            printf("\nSKIPPED at %s:%d: %s\n", __FILE__, __LINE__, (why));                                             \
            return;                                                                                                    \
        }                                                                                                              \
    } while (0)

/* Ends the message of a failure: a test that loops over inputs says here which one it is at. */
extern char test_scene[64];

/* Check's own assertions write to a file even when they pass, which is too slow inside loops. */
#define expect(condition) ((condition) ? (void)0 : (void)ck_abort_msg("expected %s%s", #condition, test_scene))

#define expect_number(found, wanted) test_compare((double)(found), (double)(wanted), #found, __FILE__, __LINE__)
#define expect_status(call, wanted) test_status((call), (wanted), "", __FILE__, __LINE__)
#define expect_ok(call) expect_status(call, PS_OK)

/* The call fails with this status, and its message holds these words. */
#define expect_error(call, wanted, words) test_status((call), (wanted), (words), __FILE__, __LINE__)

void test_compare(double found, double wanted, const char *what, const char *file, int line);
void test_status(int found, ps_status wanted, const char *words, const char *file, int line);

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* A seeded stream of numbers below `bound`, the same on every platform. */
uint32_t random_below(uint64_t *seed, uint32_t bound);

/* Fails unless `neighbors` plays the path from `start`, move by move, at the stated cost. */
void expect_playable(const ps_space *space, const void *start, const ps_result *path);

/* An allocator that counts what it holds, and refuses on demand. */
typedef struct test_heap {
    ps_allocator allocator;
    _Atomic size_t calls, refusals, held, peak; /* `peak` counts both copies of a block that grows */
    size_t refuse_at;                           /* the call to refuse, from 1; 0 for none */
    bool keep_refusing;
} test_heap;

void test_heap_init(test_heap *heap);

/* Runs `attempt` with each allocation refused in turn, once and from then on. It frees what it makes, checks its answer
   when it gets one, and returns its first failure or PS_OK. That must be PS_NO_MEMORY exactly when an allocation was
   refused, and nothing may leak. */
void expect_survives_refusals(ps_status (*attempt)(const ps_allocator *allocator, void *context), void *context);

#endif
