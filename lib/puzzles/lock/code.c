/* Checking codes, and saying what is wrong with one. */
#include "lock.h"

#include "base/text.h"

#include <stdio.h>

static bool fits(const char *code, size_t wheels, const char *symbols)
{
    return code && strspn(code, symbols) == wheels && !code[wheels];
}

ps_status psi_check_code(const char *code, const char *role, size_t wheels, const char *symbols)
{
    if (fits(code, wheels, symbols)) return PS_OK;
    if (!code) return psi_fail(PS_INVALID, "%s is NULL", role);
    size_t good = strspn(code, symbols);
    if (code[good]) {
        uint32_t letter;
        size_t size = psi_utf8_read(code + good, strlen(code + good), &letter);
        psi_text stranger = psi_quote_bytes(code + good, PSI_MAX(size, 1));
        return psi_fail(PS_INVALID, "%s is %s: %s is not on the wheels", role, psi_quote(code).text, stranger.text);
    }
    bool zero_lost = good > 0 && good < wheels && symbols[0] == '0';
    return psi_fail(PS_INVALID, "%s is %s: its length is %zu, not %zu%s", role, psi_quote(code).text, good, wheels,
                    zero_lost ? " (was a leading zero lost?)" : "");
}

ps_status psi_check_deadends(const char *const *deadends, size_t count, size_t wheels, const char *symbols)
{
    if (count > PS_MAX_DEADENDS)
        return psi_fail(PS_LIMIT, "there are %zu dead ends, more than the limit of %d", count, PS_MAX_DEADENDS);
    if (count) PSI_REQUIRE(deadends);
    for (size_t i = 0; i < count; i++) {
        if (fits(deadends[i], wheels, symbols)) continue;
        char role[40];
        (void)snprintf(role, sizeof role, "dead end %zu", i + 1);
        return psi_check_code(deadends[i], role, wheels, symbols);
    }
    return PS_OK;
}
