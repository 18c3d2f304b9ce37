/* Failing with a message. */
#ifndef PSI_STATUS_H
#define PSI_STATUS_H

#include "base/compiler.h"

#include <puzzlesearch/status.h>

enum { PSI_ERROR_SIZE = 1024 };

/* Sets this thread's error text. An argument may be ps_last_error(). Users' text goes through psi_quote. */
void psi_set_error(const char *format, ...) PSI_PRINTF(1);

#define psi_fail(status, ...) (psi_set_error(__VA_ARGS__), (status))

/* Returns from the calling function unless `call` gives PS_OK. */
#define PSI_TRY(call)                                                                                                  \
    do {                                                                                                               \
        ps_status tried = (call);                                                                                      \
        if (psi_unlikely(tried != PS_OK)) return tried;                                                                \
    } while (0)

/* Returns PS_INVALID from the calling function if the argument is NULL, and names it. */
#define PSI_REQUIRE(argument) PSI_TRY((argument) ? PS_OK : psi_fail(PS_INVALID, "%s is NULL", #argument))

/* Guards one of the library's own invariants, in the builds that the tests and the fuzzers run. The released library
   never aborts. */
#ifdef PSI_ASSERTIONS
#include <assert.h>
#define psi_assert(condition) assert(condition)
#else
#define psi_assert(condition) ((void)sizeof(condition))
#endif

ps_status psi_check_zeros(const uint64_t *reserved, size_t count, const char *type);

#define psi_check_reserved(filled, type) psi_check_zeros((filled)->reserved, sizeof(filled)->reserved / 8, (type))

/* Keeps this thread's message for later. */
void psi_copy_error(char copy[PSI_ERROR_SIZE]);

#endif
