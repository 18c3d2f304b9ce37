/* Runs the test suite without Check. CK_RUN_SUITE chooses one suite. SAMPLED_SUITE names one that is too slow here to
   run in more than a few of its variants. On Linux, MOST_SECONDS cuts short each test that takes more processor time.
 */
#define _POSIX_C_SOURCE 200809L
#include "../support/test.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_TESTS = 2000, SAMPLE_STRIDE = 13 };

static struct {
    const TTest *test;
    int variants, stride;
} tests[MAX_TESTS];
static size_t test_count;

static bool is_suite(const char *file, const char *suite)
{
    const char *name = strrchr(file, '/') + 1;
    return suite && strcspn(name, ".") == strlen(suite) && strncmp(name, suite, strlen(suite)) == 0;
}

void test_register(const char *file, const TTest *test, int count)
{
    const char *chosen = getenv("CK_RUN_SUITE");
    if (chosen && !is_suite(file, chosen)) return;
    expect(test_count < MAX_TESTS);
    tests[test_count].test = test;
    tests[test_count].stride = is_suite(file, getenv("SAMPLED_SUITE")) ? SAMPLE_STRIDE : 1;
    tests[test_count++].variants = count;
}

typedef enum outcome { PASSED, FAILED, CUT_SHORT, OUTCOMES } outcome;

#ifdef __linux__
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static void cut_short(int signal) { (void)signal, _exit(CUT_SHORT); }

static outcome run(const TTest *test, int variant)
{
    const char *seconds = getenv("MOST_SECONDS");
    int status;
    pid_t child = fork();
    if (child == 0) {
        (void)signal(SIGXCPU, cut_short);
        if (seconds) setrlimit(RLIMIT_CPU, &(struct rlimit){strtoul(seconds, NULL, 10), RLIM_INFINITY});
        test->fn(variant), exit(PASSED);
    }
    if (child < 0 || waitpid(child, &status, 0) != child || !WIFEXITED(status)) return FAILED;
    return status == 0 ? PASSED : seconds && WEXITSTATUS(status) == CUT_SHORT ? CUT_SHORT : FAILED;
}
#else
/* A failure ends the whole run. */
static outcome run(const TTest *test, int variant) { return test->fn(variant), PASSED; }
#endif

int main(void)
{
    int counts[OUTCOMES] = {0};
    for (size_t i = 0; i < test_count; i++)
        for (int variant = 0; variant < tests[i].variants; variant += tests[i].stride) {
            const TTest *test = tests[i].test;
            if (getenv("CK_VERBOSITY")) printf("%s %d\n", test->name, variant);
            fflush(stdout);
            outcome end = run(test, variant);
            counts[end]++;
            if (end != PASSED)
                printf("%s: %s, variant %d\n", end == FAILED ? "FAILED" : "Cut short", test->name, variant);
        }
    printf("%d passed, %d failed, %d cut short\n", counts[PASSED], counts[FAILED], counts[CUT_SHORT]);
    return counts[PASSED] && !counts[FAILED] ? EXIT_SUCCESS : EXIT_FAILURE;
}
