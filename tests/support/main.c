/* Runs the tests that registered themselves. CK_RUN_CASE=threads picks those with "thread" in their names. */
#include "test.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_SUITES = 100, TIMEOUT_SECONDS = 120 };

static struct {
    const char *file;
    char name[64];
    TCase *plain, *threaded;
} suites[MAX_SUITES];
static size_t suite_count;

void test_register(const char *file, const TTest *test, int count)
{
    if (suite_count == 0 || strcmp(suites[suite_count - 1].file, file) != 0) {
        const char *base = strrchr(file, '/') + 1;
        char *name = suites[suite_count].name;
        (void)snprintf(name, sizeof suites->name, "%.*s", (int)strcspn(base, "."), base);
        suites[suite_count].file = file;
        suites[suite_count].plain = tcase_create("plain");
        suites[suite_count++].threaded = tcase_create("threads");
    }
    TCase *group = strstr(test->name, "thread") ? suites[suite_count - 1].threaded : suites[suite_count - 1].plain;
    tcase_set_timeout(group, TIMEOUT_SECONDS);
    tcase_add_loop_test(group, test, 0, count);
}

int main(void)
{
    SRunner *runner = srunner_create(NULL);
    for (size_t i = 0; i < suite_count; i++) {
        Suite *suite = suite_create(suites[i].name);
        suite_add_tcase(suite, suites[i].plain);
        suite_add_tcase(suite, suites[i].threaded);
        srunner_add_suite(runner, suite);
    }
    srunner_run_all(runner, CK_ENV);
    bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
