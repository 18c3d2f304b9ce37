/* Reading a lock's dead ends. */
#include "input.h"

#include <stdlib.h>
#include <string.h>

static ps_status check_code(const scanner *words, const char *model)
{
    size_t wheels = strlen(model), size = words->size;
    if (strspn(words->word, words->symbols) < size)
        return fail(PS_INVALID, "dead end \"%.*s\" is not a code: the wheels have only %s", shown(size), words->word,
                    words->symbols);
    if (size == wheels) return PS_OK;
    bool has_zero = strchr(words->symbols, '0');
    return fail(PS_INVALID, "dead end \"%.*s\" has %zu symbol%s, but \"%s\" has %zu%s", shown(size), words->word, size,
                plural(size), model, wheels, has_zero ? "; did the shorter one lose a leading zero?" : "");
}

/* Among the codes, a word alone on its line may be a mistyped one, and leaving it out would change the answer. */
static bool is_alone(scanner words) { return !scanner_next(&words) || words.newlines; }

ps_status codes_read(const source *from, const char *symbols, const char *model, code_list *list)
{
    scanner words = scanner_new(from, symbols);
    size_t wheels = strlen(model), first = list->count;
    if (refuse_spreadsheet_errors(from, symbols) != PS_OK) return PS_INVALID;
    while (scanner_next(&words)) {
        if (has_titles(from) && words.newlines && scanner_at_title(&words, wheels) &&
            (list->count == first || !is_alone(words))) {
            scanner_skip_title(&words);
            continue;
        }
        if (check_code(&words, model) != PS_OK) return fail_at(PS_INVALID, from, words.line);
        list->codes = grow(list->codes, list->count, sizeof *list->codes);
        list->codes[list->count++] = copy_text(words.word, wheels);
    }
    list->skipped = words.skipped;
    list->commented_line = words.commented_line;
    if (has_titles(from) || !words.commented_line) return PS_OK;
    set_reason("dead end \"%.*s\" is not a code: # would begin a comment, so leave it off",
               shown(1 + strspn(words.commented + 1, symbols)), words.commented);
    return fail_at(PS_INVALID, from, words.commented_line);
}

void codes_free(code_list *list)
{
    for (size_t i = 0; i < list->count; i++) free(list->codes[i]);
    free(list->codes);
    *list = (code_list){0};
}
