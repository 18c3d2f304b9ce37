/* ps_word_ladder. One question sees few of the words, so nearly all the time goes to indexing them. It takes the
   cheapest index that will do: loose rings over the caller's own strings. */
#include "rings.h"

/* Each step along a loose ring reads two whole words, which for long ones could cost their length squared. */
enum { LONGEST_LOOSE = 32 };

static ps_status climb_exactly(const psi_rings *rings, const char *begin, const char *end, psi_memory *memory,
                               ps_result *out)
{
    const char **list = NULL;
    ps_words *words;
    PSI_TRY(psi_allocate(memory, &list, rings->count));
    for (size_t i = 0; i < rings->count; i++) list[i] = rings->members[i].text;
    PSI_TRY(ps_words_new(&(ps_words_spec){.words = list, .count = rings->count}, &words));
    ps_status status = ps_words_solve(words, begin, end, NULL, out);
    ps_words_free(words);
    return status;
}

static ps_status climb(const char *begin, const char *end, const char *const *words, size_t count, psi_budget *budget,
                       ps_result *out)
{
    psi_spelling first, last;
    PSI_TRY(psi_spell_checked(begin, "the first word", &first));
    PSI_TRY(psi_spell_checked(end, "the last word", &last));
    PSI_TRY(psi_check_list(words, count));

    psi_member *members = NULL;
    uint32_t kept = 1, goal = 0;
    uint64_t size = count;
    PSI_TRY(psi_allocate(&budget->memory, &members, count + 1));
    members[0] = (psi_member){.text = begin, .hash = first.hash};
    for (size_t i = 0; i < count; i++) {
        psi_spelling word = psi_spell(words[i], false);
        if (word.fault) return psi_refuse_word(words, i);
        size += word.size;
        if (word.length != first.length) continue;
        if (word.hash == last.hash && strcmp(word.text, end) == 0) goal = kept;
        members[kept++] = (psi_member){.text = word.text, .hash = word.hash};
    }
    PSI_TRY(psi_check_list_size(size));
    if (!goal) return PS_NO_PATH;

    psi_rings rings = {.members = members, .count = kept, .length = (uint32_t)first.length};
    if (rings.length > LONGEST_LOOSE) return climb_exactly(&rings, begin, end, &budget->memory, out);
    PSI_TRY(psi_rings_link_loosely(&rings, &budget->memory));
    return psi_rings_climb(&rings, 0, strcmp(begin, end) == 0 ? 0 : goal, budget, out);
}

int ps_word_ladder(const char *begin, const char *end, const char *const *words, size_t count)
{
    psi_budget budget;
    ps_result ladder = {0};
    PSI_TRY(psi_budget_init(&budget, NULL));
    ps_status status = climb(begin, end, words, count, &budget, &ladder);
    int answer = status == PS_OK ? (int)ladder.length + 1 : status == PS_NO_PATH ? 0 : status;
    ps_result_free(&ladder);
    psi_memory_release(&budget.memory);
    return answer;
}
