#include "commands.h"
#include "statement.h"

#include <stdlib.h>
#include <string.h>

/* A file may hold a whole problem, whose target is no dead end. */
static ps_status read_deadend_file(const char *path, const char *symbols, const char *model, code_list *out)
{
    size_t before = out->count;
    char *text;
    statement posed = {0};
    ps_status status = read_file(path, &text);
    source from = {.name = file_name(path), .text = text, .is_file = true};
    if (status == PS_OK) status = statement_read(&from, &lock_form, &posed);
    const source *list = &posed.parts[LIST], *target = &posed.parts[GOAL];
    bool is_whole = list->text && target->text;
    if (status == PS_OK && is_whole) {
        note("%s, line %zu: took \"%.64s\" for the target of a whole problem, and not for a dead end", from.name,
             target->lines_before + 1, target->text);
        note_stray_line(&posed, &from);
    }
    bool is_named_list = list->text && !posed.stray_line;
    if (status == PS_OK) status = codes_read(is_whole || is_named_list ? list : &from, symbols, model, out);
    if (status == PS_OK) note_titles(from.name, out->skipped);
    if (status == PS_OK && out->commented_line)
        note("%s, line %zu: left out a code after # as a comment", from.name, out->commented_line);
    if (status == PS_OK && out->count == before) note("%s has no dead ends", from.name);
    statement_free(&posed);
    free(text);
    return status;
}

static ps_status read_deadends(const request *asked, const source *pasted, const char *symbols, const char *model,
                               code_list *out)
{
    ps_status status = pasted->text ? codes_read(pasted, symbols, model, out) : PS_OK;
    for (size_t i = 0; status == PS_OK && i < asked->deadends.count; i++)
        status = codes_read(&(source){.text = asked->deadends.texts[i]}, symbols, model, out);
    for (size_t i = 0; status == PS_OK && i < asked->deadend_files.count; i++)
        status = read_deadend_file(asked->deadend_files.texts[i], symbols, model, out);
    return status;
}

/* The wheels are as many as the first code that was given has symbols. */
static ps_status make_lock(puzzle *it, const char *symbols, const statement *posed)
{
    const request *asked = it->asked;
    bool solving = asked->command == SOLVE;
    const char *from = asked->from ? asked->from : posed->parts[START].text, *given = posed->parts[GOAL].text;
    if (!given && puzzle_expect(it, solving, solving || !from, solving ? "a target code" : "one start") != PS_OK)
        return PS_INVALID;
    if (!given) given = asked->argument_count ? *asked->arguments : from;
    size_t wheels = given ? strlen(given) : 4;
    if (wheels < 1 || wheels > PS_MAX_WHEELS)
        return fail(PS_INVALID, "a code has 1 to %d symbols, and \"%s\" has %zu", PS_MAX_WHEELS, given, wheels);
    char zeros[PS_MAX_WHEELS + 1] = "";
    memset(zeros, *symbols, wheels);
    const char *target = given ? given : zeros, *start = from ? from : solving ? zeros : target;
    if (strlen(start) != wheels)
        return fail(PS_INVALID, "the start \"%s\" and the target \"%s\" differ in length", start, target);

    code_list dead = {0};
    ps_lock *lock = NULL;
    ps_status status = read_deadends(asked, &posed->parts[LIST], symbols, target, &dead);
    ps_lock_spec spec = {.wheels = (int)wheels,
                         .symbols = symbols,
                         .deadends = (const char *const *)dead.codes,
                         .deadend_count = dead.count};
    if (status == PS_OK) status = checked(ps_lock_new(&spec, &lock));
    if (status == PS_OK) status = checked(ps_lock_encode(lock, start, &it->start));
    if (status == PS_OK) status = checked(ps_lock_encode(lock, target, &it->goal));
    for (size_t i = 0; i < dead.count; i++) {
        if (strcmp(dead.codes[i], target) == 0) it->obstacle = "the target is a dead end";
        if (strcmp(dead.codes[i], start) == 0) it->obstacle = "the start is a dead end";
    }
    codes_free(&dead);
    it->rules = lock;
    it->space = ps_lock_space(lock);
    return status;
}

static ps_status open_lock(puzzle *it)
{
    const request *asked = it->asked;
    const char *symbols = asked->symbols ? asked->symbols : "0123456789";
    bool is_code = asked->argument_count && !asked->arguments[0][strspn(*asked->arguments, symbols)];
    statement posed = {0};
    ps_status status = PS_OK;
    if (asked->command == SOLVE && !is_code)
        status = statement_take(asked->arguments, asked->argument_count, &lock_form,
                                "a target code, or a problem with target =", &posed);
    if (status == PS_OK) status = make_lock(it, symbols, &posed);
    statement_free(&posed);
    return status;
}

static void close_lock(puzzle *it) { ps_lock_free(it->rules); }

static ps_status solve_lock(const puzzle *it, const ps_options *options, ps_result *out)
{
    return ps_lock_solve(it->rules, spell_state(it, &it->start).text, spell_state(it, &it->goal).text, options, out);
}

const puzzle_kind lock_kind = {.noun = "code", .open = open_lock, .close = close_lock, .solve = solve_lock};
