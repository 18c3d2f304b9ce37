/* Runs the test suite without Check. CK_RUN_SUITE chooses one suite. SAMPLED_SUITE names one that is too slow here to
   run in more than a few of its variants. */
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

#ifdef __linux__
#include <sys/wait.h>
#include <unistd.h>

static bool passes(const TTest *test, int variant)
{
    int status;
    pid_t child = fork();
    if (child == 0) test->fn(variant), exit(EXIT_SUCCESS);
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}
#else
/* A failure ends the whole run. */
static bool passes(const TTest *test, int variant) { return test->fn(variant), true; }
#endif

int main(void)
{
    int passed = 0, failed = 0;
    for (size_t i = 0; i < test_count; i++)
        for (int variant = 0; variant < tests[i].variants; variant += tests[i].stride) {
            const TTest *test = tests[i].test;
            if (getenv("CK_VERBOSITY")) printf("%s %d\n", test->name, variant);
            fflush(stdout);
            if (passes(test, variant)) passed++;
            else failed++, printf("FAILED: %s, variant %d\n", test->name, variant);
        }
    printf("%d passed, %d failed\n", passed, failed);
    return passed && !failed ? EXIT_SUCCESS : EXIT_FAILURE;
}
