/* The little of Check that the tests use, for targets that have no package of it. runner.c is the other half. */
#ifndef CHECK_H
#define CHECK_H

#include <stdio.h>
#include <stdlib.h>

typedef struct TTest {
    const char *name;
    void (*fn)(int variant);
} TTest;

#define START_TEST(name)                                                                                               \
    static void name##_fn(int _i);                                                                                     \
    static const TTest name[] = {{#name, name##_fn}};                                                                  \
    static void name##_fn(int _i)
#define END_TEST

#define ck_abort_msg(...) (printf("%s:%d: ", __FILE__, __LINE__), printf(__VA_ARGS__), puts(""), exit(EXIT_FAILURE))

#endif
