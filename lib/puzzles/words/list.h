/* A list of distinct words of any lengths. */
#ifndef PSI_WORDS_LIST_H
#define PSI_WORDS_LIST_H

#include "rings.h"

typedef struct psi_entry {
    uint32_t text, hash, length;
    uint32_t member; /* its place among the words of its length */
} psi_entry;

struct ps_words {
    psi_memory memory;
    ps_space space;
    char *text; /* the words, each with its NUL */
    psi_entry *entries;
    uint32_t *slots;   /* a hash table of index + 1 */
    psi_rings *groups; /* one for each length, the shortest first */
    uint32_t text_size, count, slot_count, group_count;
    size_t skipped, first_skipped;
};

/* The group for that length, or the place where it belongs. That takes fewer steps than the word has letters. */
static inline psi_rings *psi_words_group(const ps_words *words, size_t length)
{
    psi_rings *group = words->groups;
    while (group < words->groups + words->group_count && group->length < length) group++;
    return group;
}

ps_space psi_words_space(ps_words *words);

/* Finds the words in a file's text, and counts the lines left out. `*list` points into `*buffer`; both are arrays of
   words->memory. */
ps_status psi_words_read(ps_words *words, const char *text, size_t size, char **buffer, const char ***list,
                         size_t *count);

#endif
