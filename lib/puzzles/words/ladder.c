/* ps_word_ladder. One question sees few of the words, so nearly all the time goes to indexing them. It takes the
   cheapest index that will do: loose buckets over the caller's own strings. */
#include "buckets.h"

/* Each step along a loose bucket reads two whole words, which for long ones could cost their length squared. */
enum { LONGEST_LOOSE = 32 };

static ps_status search_exactly(const psi_buckets *buckets, const char *begin, const char *end, psi_memory *memory,
                                ps_result *out)
{
    const char **list = NULL;
    ps_words *words;
    PSI_TRY(psi_allocate(memory, &list, buckets->count));
    for (size_t i = 0; i < buckets->count; i++) list[i] = buckets->members[i].text;
    PSI_TRY(ps_words_new(&(ps_words_spec){.words = list, .count = buckets->count}, &words));
    ps_status status = ps_words_solve(words, begin, end, NULL, out);
    ps_words_free(words);
    return status;
}

static ps_status search(const char *begin, const char *end, const char *const *words, size_t count, psi_budget *budget,
                        ps_result *out)
{
    psi_spelling first, last;
    PSI_TRY(psi_spell_checked(begin, "the first word", &first));
    PSI_TRY(psi_spell_checked(end, "the last word", &last));
    PSI_TRY(psi_check_word_list(words, count));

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

    psi_buckets buckets = {.members = members, .count = kept, .length = (uint32_t)first.length};
    if (buckets.length > LONGEST_LOOSE) return search_exactly(&buckets, begin, end, &budget->memory, out);
    PSI_TRY(psi_buckets_link_loosely(&buckets, &budget->memory));
    return psi_buckets_search(&buckets, 0, strcmp(begin, end) == 0 ? 0 : goal, budget, out);
}

int ps_word_ladder(const char *begin, const char *end, const char *const *words, size_t count)
{
    psi_budget budget;
    ps_result ladder = {0};
    PSI_TRY(psi_budget_init(&budget, NULL));
    ps_status status = search(begin, end, words, count, &budget, &ladder);
    int answer = status == PS_OK ? (int)ladder.length + 1 : status == PS_NO_PATH ? 0 : status;
    ps_result_free(&ladder);
    psi_memory_release(&budget.memory);
    return answer;
}
