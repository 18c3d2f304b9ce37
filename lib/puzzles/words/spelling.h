/* Checking, measuring and hashing one word. */
#ifndef PSI_SPELLING_H
#define PSI_SPELLING_H

#include "base/status.h"
#include "base/text.h"

#include <puzzlesearch/words.h>

/* A word's hash is the sum of letter * PSI_WEIGHT^(position + 1), so that any one letter can be taken out again. */
#define PSI_WEIGHT 0x9e3779b1U

typedef struct psi_spelling {
    const char *text;
    const char *fault;   /* why it cannot be a word, or NULL */
    size_t size, length; /* in bytes, and in letters */
    uint32_t hash;
    bool has_capital;
} psi_spelling;

/* psi_utf8_read, for text that ends in a NUL. */
PSI_INLINE size_t psi_letter_read(const char *text, uint32_t *letter)
{
    *letter = (uint8_t)*text;
    if (!psi_unlikely(*letter >= 0x80)) return 1;
    uint32_t wide; /* a variable of its own, so that `letter` can stay in a register */
    size_t size = psi_utf8_read(text, 4, &wide);
    *letter = wide;
    return size;
}

static inline uint32_t psi_ascii_lower(uint32_t letter) { return letter - 'A' < 26 ? letter - 'A' + 'a' : letter; }

/* With `any_case`, the hash takes ASCII capitals for small letters. */
PSI_INLINE psi_spelling psi_spell(const char *text, bool any_case)
{
    if (!text || !*text) return (psi_spelling){.fault = "a word needs a letter"};
    psi_spelling word = {.text = text};
    for (uint32_t letter, weight = PSI_WEIGHT; (letter = (uint8_t)*text); word.length++, weight *= PSI_WEIGHT) {
        size_t size = 1;
        if (psi_unlikely(letter - 'a' >= 26)) {
            size = psi_letter_read(text, &letter);
            if (!size) return (psi_spelling){.fault = "it is not UTF-8"};
            if (psi_is_control(letter)) return (psi_spelling){.fault = "it has a control character"};
            word.has_capital |= letter != psi_ascii_lower(letter);
        }
        word.hash += (any_case ? psi_ascii_lower(letter) : letter) * weight;
        text += size;
    }
    word.size = (size_t)(text - word.text);
    return word;
}

/* PS_INVALID, with the value, if the text cannot be a word. `role` names it. */
ps_status psi_spell_checked(const char *text, const char *role, psi_spelling *out);

/* The same failure, for list[index]. */
ps_status psi_refuse_word(const char *const *list, size_t index);

/* PS_LIMIT for more than PS_MAX_WORD_LIST_SIZE. */
ps_status psi_check_list_size(uint64_t size);

/* What can be checked without reading the list. */
ps_status psi_check_word_list(const char *const *list, size_t count);

#endif
