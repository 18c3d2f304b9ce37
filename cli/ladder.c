#define _POSIX_C_SOURCE 200809L
#include "commands.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

/* Full case folding would spell ß as ss. This keeps each letter one letter, and Greek's two small sigmas the same. */
static utf8proc_int32_t fold_letter(utf8proc_int32_t letter)
{
    return letter == 0x3c2 ? 0x3c3 : utf8proc_tolower(letter);
}

/* NULL if the text is not UTF-8. Letters are composed before they are folded, so that each folds alike in any form, and
   again afterwards. None decomposes into more code points than twice its bytes. */
static char *normalize(const request *asked, const char *text, size_t size)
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

/* A few lines at a time, because normalizing takes several times the memory, and so that Ctrl-C is heard. */
static ps_status normalize_list(const request *asked, const char *text, char **out, size_t *out_size)
{
    for (size_t size, room = 0; *text && work_check() == PS_OK; text += size) {
        size = strnlen(text, 1 << 14);
        size += strcspn(text + size, "\r\n, ");
        char *piece = normalize(asked, text, size);
        if (!piece) return fail(PS_INVALID, "the word list cannot be normalized");
        size_t length = strlen(piece);
        if (*out_size + length >= room) *out = resize(*out, room = 2 * (*out_size + length), 1);
        memcpy(*out + *out_size, piece, length);
        *out_size += length;
        free(piece);
    }
    return work_check();
}

static const char *list_path(const request *asked)
{
    const char *chosen = asked->words ? asked->words : getenv("WORDLIST");
    return chosen && *chosen ? chosen : "/usr/share/dict/words";
}

static ps_status index_list(const char *path, const char *text, size_t size, size_t letters, ps_words **out)
{
    ps_status status = ps_words_new(&(ps_words_spec){.text = text, .text_size = size, .letters = letters}, out);
    if (status != PS_OK) return fail(status, "%s: %s", file_name(path), ps_last_error());
    titles skipped = {0};
    skipped.count = ps_words_skipped(*out, &skipped.first_line);
    note_titles(file_name(path), skipped);
    return PS_OK;
}

/* JSON's escapes hide letters from normalizing, so such a list is first written out plainly, which is never longer. */
static ps_status unescape_list(const char *path, char *text)
{
    ps_words *words;
    ps_status status = index_list(path, text, strlen(text), 0, &words);
    if (status == PS_OK) *text = '\0';
    for (size_t i = 0; status == PS_OK && i < ps_words_count(words); i++)
        text = stpcpy(stpcpy(text, i ? "\n" : ""), ps_words_at(words, i));
    ps_words_free(words);
    return status;
}

static ps_status read_list(puzzle *it, size_t letters)
{
    const char *path = list_path(it->asked);
    char *raw, *text = NULL;
    size_t size = 0;
    ps_words *words = NULL;
    ps_status status = read_file(path, &raw);
    if (status == PS_IO && !it->asked->words)
        set_reason("%s; name a list with --words FILE, or install one, such as Debian's wamerican", reason());
    if (status == PS_OK && strstr(raw, "\\u")) status = unescape_list(path, raw);
    if (status == PS_OK) status = normalize_list(it->asked, raw, &text, &size);
    free(raw);
    if (status == PS_OK) status = index_list(path, text, size, letters, &words);
    free(text);
    it->rules = words;
    it->space = ps_words_space(words);
    if (status != PS_OK || ps_words_count(words)) return status;
    if (!letters) return fail(PS_INVALID, "%s has no words", file_name(path));
    return fail(PS_INVALID, "%s has no words of %zu letter%s", file_name(path), letters, plural(letters));
}

/* Checks that the word has as many letters as were asked for, if any were. */
static ps_status read_word(const request *asked, const char *typed, size_t *letters, char **out)
{
    *out = normalize(asked, typed, strlen(typed));
    if (!*out) return fail(PS_INVALID, "\"%s\" is not UTF-8", typed);
    size_t count = 0;
    for (const char *at = *out; *at; at++) count += (*at & 0xc0) != 0x80;
    if (count < 1 || count > MAX_CELLS)
        return fail(PS_INVALID, "a word has 1 to %d letters, and \"%.60s\" has %zu", MAX_CELLS, typed, count);
    if (*letters && count != *letters)
        return fail(PS_INVALID, "\"%s\" has %zu letter%s, not %zu: a ladder's words are all of one length", typed,
                    count, plural(count), *letters);
    *letters = count;
    return PS_OK;
}

static ps_status open_ladder(puzzle *it)
{
    const request *asked = it->asked;
    size_t most = asked->command == SOLVE ? 2 : 1, letters = (size_t)asked->letters.value;
    size_t count = asked->argument_count < most ? asked->argument_count : most;
    char *ends[2] = {0};
    ps_status status =
        puzzle_expect(it, asked->command == GENERATE ? 0 : most, most, most == 2 ? "two words" : "a word");
    for (size_t i = 0; status == PS_OK && i < count; i++)
        status = read_word(asked, asked->arguments[i], &letters, &ends[i]);
    if (status == PS_OK) status = read_list(it, letters);
    for (size_t i = 0; status == PS_OK && i < count; i++)
        if ((status = ps_words_encode(it->rules, ends[i], i ? &it->goal : &it->start)) != PS_OK)
            set_reason("%s: %s", file_name(list_path(asked)), ps_last_error());
    it->homeless = count == 0;
    free(ends[0]);
    free(ends[1]);
    return status;
}

static void close_ladder(puzzle *it) { ps_words_free(it->rules); }

static ps_status solve_ladder(const puzzle *it, const ps_options *options, ps_result *out)
{
    const ps_words *words = it->rules;
    return ps_words_solve(words, ps_words_decode(words, &it->start), ps_words_decode(words, &it->goal), options, out);
}

const puzzle_kind ladder_kind = {.noun = "word", .open = open_ladder, .close = close_ladder, .solve = solve_ladder};
