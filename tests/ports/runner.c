/* Runs the test suite without Check. */
#include "../support/test.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_TESTS = 2000 };

static struct {
    const TTest *test;
    int variants;
} tests[MAX_TESTS];
static size_t test_count;

void test_register(const char *file, const TTest *test, int count)
{
    const char *suite = getenv("CK_RUN_SUITE"), *name = strrchr(file, '/') + 1;
    if (suite && (strcspn(name, ".") != strlen(suite) || strncmp(name, suite, strlen(suite)) != 0)) return;
    expect(test_count < MAX_TESTS);
    tests[test_count].test = test;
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
        for (int variant = 0; variant < tests[i].variants; variant++) {
            const TTest *test = tests[i].test;
            if (getenv("CK_VERBOSITY")) printf("%s %d\n", test->name, variant);
            fflush(stdout);
            if (passes(test, variant)) passed++;
            else failed++, printf("FAILED: %s, variant %d\n", test->name, variant);
        }
    printf("%d passed, %d failed\n", passed, failed);
    return passed && !failed ? EXIT_SUCCESS : EXIT_FAILURE;
}
