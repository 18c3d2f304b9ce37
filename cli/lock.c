#include "commands.h"

#include <stdlib.h>
#include <string.h>

static ps_status read_deadends(const request *asked, const char *symbols, const char *model, code_list *out)
{
    ps_status status = PS_OK;
    for (size_t i = 0; status == PS_OK && i < asked->deadends.count; i++)
        status = codes_read(&(source){.text = asked->deadends.texts[i]}, symbols, model, out);
    for (size_t i = 0; status == PS_OK && i < asked->deadend_files.count; i++) {
        const char *path = asked->deadend_files.texts[i];
        size_t before = out->count;
        char *text;
        status = read_file(path, &text);
        if (status == PS_OK) status = codes_read(&(source){file_name(path), text, true}, symbols, model, out);
        if (status == PS_OK) note_titles(file_name(path), out->skipped);
        if (status == PS_OK && out->count == before) note("%s has no dead ends", file_name(path));
        free(text);
    }
    return status;
}

/* The wheels are as many as the first code that was given has symbols. */
static ps_status open_lock(puzzle *it)
{
    const request *asked = it->asked;
    bool solving = asked->command == SOLVE;
    if (puzzle_expect(it, solving, solving || !asked->from, solving ? "a target code" : "one start") != PS_OK)
        return PS_INVALID;
    const char *symbols = asked->symbols ? asked->symbols : "0123456789";
    const char *given = asked->argument_count ? *asked->arguments : asked->from;
    size_t wheels = given ? strlen(given) : 4;
    if (wheels < 1 || wheels > PS_MAX_WHEELS)
        return fail(PS_INVALID, "a code has 1 to %d symbols, and \"%s\" has %zu", PS_MAX_WHEELS, given, wheels);
    char zeros[PS_MAX_WHEELS + 1] = "";
    memset(zeros, *symbols, wheels);
    const char *target = given ? given : zeros, *start = asked->from ? asked->from : solving ? zeros : target;
    if (strlen(start) != wheels)
        return fail(PS_INVALID, "the start \"%s\" and the target \"%s\" differ in length", start, target);

    code_list dead = {0};
    ps_lock *lock = NULL;
    ps_status status = read_deadends(asked, symbols, target, &dead);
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

static void close_lock(puzzle *it) { ps_lock_free(it->rules); }

static ps_status solve_lock(const puzzle *it, const ps_options *options, ps_result *out)
{
    return ps_lock_solve(it->rules, spell_state(it, &it->start).text, spell_state(it, &it->goal).text, options, out);
}

const puzzle_kind lock_kind = {.noun = "code", .open = open_lock, .close = close_lock, .solve = solve_lock};
