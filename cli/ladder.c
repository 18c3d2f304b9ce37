#include "commands.h"
#include "statement.h"
#include "word_list.h"

#include <stdlib.h>
#include <string.h>

/* Checks that the word has as many letters as were asked for, if any were. */
static ps_status read_word(const request *asked, const char *typed, size_t *letters, char **out)
{
    *out = word_normalize(asked, typed, strlen(typed));
    if (!*out) return fail(PS_INVALID, "\"%s\" is not UTF-8", typed);
    size_t count = word_length(*out);
    if (count < 1 || count > MAX_CELLS)
        return fail(PS_INVALID, "a word has 1 to %d letters, and \"%.60s\" has %zu", MAX_CELLS, typed, count);
    if (*letters && count != *letters)
        return fail(PS_INVALID, "\"%s\" has %zu letter%s, not %zu: a ladder's words are all of one length", typed,
                    count, plural(count), *letters);
    *letters = count;
    return PS_OK;
}

/* A file may hold a whole problem, of which only the list is wanted. */
static ps_status read_list_file(const char *path, word_list *list)
{
    char *text;
    statement posed = {0};
    ps_status status = word_list_read_file(list->asked, path, &text);
    source from = {.name = file_name(path), .text = text, .is_file = true};
    bool is_whole = status == PS_OK && statement_read(&from, &ladder_form, &posed) == PS_OK &&
                    posed.parts[START].text && posed.parts[GOAL].text && posed.parts[LIST].text &&
                    *posed.parts[LIST].text == '[';
    if (is_whole) note("%s holds a whole problem: took only its list", from.name);
    if (status == PS_OK) status = word_list_read(list, is_whole ? &posed.parts[LIST] : &from);
    statement_free(&posed);
    free(text);
    return status;
}

/* The start need not be listed. Nor need the goal of a pasted problem, which then has no solution. */
static ps_status read_list(puzzle *it, const source *pasted, size_t letters, char *const *ends)
{
    const char *path = word_list_path(it->asked);
    const char *name = !pasted ? file_name(path) : pasted->name ? pasted->name : "the argument";
    word_list list = {.asked = it->asked, .letters = letters};
    ps_status status = pasted ? word_list_read(&list, pasted) : read_list_file(path, &list);
    if (status == PS_OK) word_list_note(&list, name);
    if (status == PS_OK && !list.count && !pasted)
        status = letters ? fail(PS_INVALID, "%s has no words of %zu letter%s", name, letters, plural(letters))
                         : fail(PS_INVALID, "%s has no words", name);
    if (status == PS_OK && pasted && !word_list_has(&list, ends[GOAL])) {
        it->obstacle = "the last word is not in the list";
        word_list_add(&list, ends[GOAL]);
    }
    bool is_the_goal = ends[GOAL] && strcmp(ends[START], ends[GOAL]) == 0;
    if (status == PS_OK && ends[START] && !is_the_goal && !word_list_has(&list, ends[START])) {
        note("%s: the start, \"%s\", is not in the list", name, ends[START]);
        word_list_add(&list, ends[START]);
    }
    ps_words *words;
    status = word_list_finish(&list, status, &words);
    it->rules = words;
    it->space = ps_words_space(words);
    for (int end = START; status == PS_OK && end <= GOAL && ends[end]; end++)
        if ((status = ps_words_encode(words, ends[end], end == GOAL ? &it->goal : &it->start)) != PS_OK)
            set_reason("%s: %s", name, ps_last_error());
    return status;
}

static ps_status open_ladder(puzzle *it)
{
    const request *asked = it->asked;
    size_t most = asked->command == SOLVE ? 2 : 1, letters = (size_t)asked->letters.value;
    statement posed = {0};
    char *ends[2] = {0};
    ps_status status = PS_OK;
    if (asked->command == SOLVE)
        status = statement_take(asked->arguments, asked->argument_count, &ladder_form,
                                "two words, or a problem with beginWord = and endWord =", &posed);
    bool is_pasted = is_statement(&posed, &ladder_form);
    if (status == PS_OK && !is_pasted)
        status = puzzle_expect(it, asked->command == GENERATE ? 0 : most, most, most == 2 ? "two words" : "a word");
    size_t count = is_pasted ? 2 : asked->argument_count;
    for (size_t i = 0; status == PS_OK && i < count && i < most; i++)
        status = read_word(asked, is_pasted ? posed.parts[i].text : asked->arguments[i], &letters, &ends[i]);
    const source *list = is_pasted && posed.parts[LIST].text && !asked->words ? &posed.parts[LIST] : NULL;
    if (status == PS_OK) status = read_list(it, list, letters, ends);
    it->homeless = count == 0;
    statement_free(&posed);
    free(ends[START]);
    free(ends[GOAL]);
    return status;
}

static void close_ladder(puzzle *it) { ps_words_free(it->rules); }

static ps_status solve_ladder(const puzzle *it, const ps_options *options, ps_result *out)
{
    const ps_words *words = it->rules;
    return ps_words_solve(words, ps_words_decode(words, &it->start), ps_words_decode(words, &it->goal), options, out);
}

const puzzle_kind ladder_kind = {.noun = "word", .open = open_ladder, .close = close_ladder, .solve = solve_ladder};
