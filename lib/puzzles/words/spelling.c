#include "spelling.h"

#include <stdio.h>

ps_status psi_spell_checked(const char *text, const char *role, psi_spelling *out)
{
    *out = psi_spell(text, false);
    if (!text) return psi_fail(PS_INVALID, "%s is NULL", role);
    return out->fault ? psi_fail(PS_INVALID, "%s is %s: %s", role, psi_quote(text).text, out->fault) : PS_OK;
}

ps_status psi_refuse_word(const char *const *list, size_t index)
{
    char role[40];
    (void)snprintf(role, sizeof role, "word %zu", index + 1);
    return psi_spell_checked(list[index], role, &(psi_spelling){0});
}

ps_status psi_check_list_size(uint64_t size)
{
    if (size <= PS_MAX_WORD_LIST_SIZE) return PS_OK;
    return psi_fail(PS_LIMIT, "the word list is larger than the limit of %d bytes", PS_MAX_WORD_LIST_SIZE);
}

ps_status psi_check_word_list(const char *const *list, size_t count)
{
    if (count && !list) return psi_fail(PS_INVALID, "words is NULL, but count is %zu", count);
    return psi_check_list_size(count);
}
