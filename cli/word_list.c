#include "word_list.h"

#include "work.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum { WORDS_BETWEEN_CHECKS = 1 << 12 };

/* Full case folding would spell ß as ss. This keeps each letter one letter, and Greek's two small sigmas the same. */
static utf8proc_int32_t fold_letter(utf8proc_int32_t letter)
{
    return letter == 0x3c2 ? 0x3c3 : utf8proc_tolower(letter);
}

/* Letters are composed before they are folded, so that each folds alike in any form, and
   again afterwards. None decomposes into more code points than twice its bytes. */
char *word_normalize(const request *asked, const char *text, size_t size)
{
    utf8proc_option_t form = UTF8PROC_COMPOSE | UTF8PROC_STABLE;
    utf8proc_int32_t *letters = resize(NULL, 2 * size + 1, sizeof *letters);
    utf8proc_ssize_t bytes = (utf8proc_ssize_t)size;
    utf8proc_ssize_t count = utf8proc_decompose((const utf8proc_uint8_t *)text, bytes, letters, 2 * bytes, form);
    if (count < 0 || count > 2 * bytes) return free(letters), NULL;
    if (!asked->keep_case) {
        count = utf8proc_normalize_utf32(letters, count, form);
        for (utf8proc_ssize_t i = 0; i < count; i++) letters[i] = fold_letter(letters[i]);
    }
    utf8proc_reencode(letters, count, form);
    return (char *)letters;
}

size_t word_length(const char *word)
{
    size_t count = 0;
    for (; *word; word++) count += (*word & 0xc0) != 0x80;
    return count;
}

const char *word_list_path(const request *asked)
{
    const char *chosen = asked->words ? asked->words : getenv("WORDLIST");
    return chosen && *chosen ? chosen : "/usr/share/dict/words";
}

ps_status word_list_read_file(const request *asked, const char *path, char **text)
{
    ps_status status = read_file(path, text);
    if (status != PS_IO || asked->words || path != word_list_path(asked)) return status;
    return fail(PS_IO, "%s; name a list with --words FILE, or install one, such as Debian's wamerican", reason());
}

void word_list_add(word_list *list, const char *word)
{
    size_t size = strlen(word) + 1;
    if (list->size + size > list->room) list->text = resize(list->text, list->room = 2 * (list->size + size), 1);
    memcpy(list->text + list->size, word, size);
    list->size += size;
    list->count++;
}

static bool take(ps_word_role role, const char *text, size_t size, size_t line, void *context)
{
    word_list *list = context;
    line += list->lines_before;
    if (line != list->last_line[role] && list->lines[role].count++ == 0) list->lines[role].first_line = line;
    list->last_line[role] = line;
    if (role != PS_WORD && list->show) list->show(list, role, text, size, line);
    if (role != PS_WORD && role != PS_WORD_IN_DOUBT) return true;

    char *word = word_normalize(list->asked, text, size);
    if (word && (!list->letters || word_length(word) == list->letters)) word_list_add(list, word);
    free(word);
    return line % WORDS_BETWEEN_CHECKS || work_check() == PS_OK;
}

ps_status word_list_read(word_list *list, const source *from)
{
    list->lines_before = from->lines_before;
    ps_status status = work_checked(ps_words_read(from->text, strlen(from->text), take, list, NULL));
    if (status != PS_INVALID) return status;
    return from->is_part ? fail_at(fail(status, "in its list, %s", reason()), from, 1)
                         : fail(status, "%s, %s", from->name, reason());
}

void word_list_note(const word_list *list, const char *name)
{
    titles remarks = list->lines[PS_WORD_REMARK], doubts = list->lines[PS_WORD_IN_DOUBT];
    note_titles(name, list->lines[PS_WORD_PHRASE]);
    if (remarks.count)
        note("%s: left out what follows the word on %zu line%s, the first at line %zu", name, remarks.count,
             plural(remarks.count), remarks.first_line);
    if (doubts.count)
        note("%s, line %zu: several words stand on this line, and all were read; if only the first is meant, remove "
             "the other columns",
             name, doubts.first_line);
}

bool word_list_has(const word_list *list, const char *word)
{
    for (size_t at = 0; at < list->size; at += strlen(list->text + at) + 1)
        if (strcmp(list->text + at, word) == 0) return true;
    return false;
}

ps_status word_list_finish(word_list *list, ps_status status, ps_words **out)
{
    const char **words = resize(NULL, list->count, sizeof *words);
    for (size_t i = 0, at = 0; i < list->count; i++, at += strlen(list->text + at) + 1) words[i] = list->text + at;
    *out = NULL;
    if (status == PS_OK) status = checked(ps_words_new(&(ps_words_spec){.words = words, .count = list->count}, out));
    free(words);
    free(list->text);
    list->text = NULL;
    return status;
}
