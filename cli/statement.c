#define _POSIX_C_SOURCE 200809L
#include "statement.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const statement_form lock_form = {{" start from source ", " target goal end to ", " deadends deadend ends "}, GOAL, 1};
const statement_form ladder_form = {{" beginword startword begin start source from ",
                                     " endword targetword end target goal to ",
                                     " wordlist words dict dictionary list bank "},
                                    GOAL,
                                    2};
const statement_form tiles_form = {{" board start initial puzzle grid tiles state startstate initialstate ",
                                    " goal target final end goalstate targetstate finalstate endstate ", ""},
                                   START,
                                   0};

static const char *const part_names[] = {"start", "goal", "list"};
static const char answer_names[] = " output explanation expected answer constraints ";
static const char spaces[] = " \t\xc2\xa0", blanks[] = " \t\r\n\xc2\xa0", line_ends[] = "\r\n";

/* The size of the quotation mark at `at`, straight or curly, or 0. */
static size_t quote_at(const char *at)
{
    if (*at && strchr("\"'`", *at)) return 1;
    return strncmp(at, "\xe2\x80", 2) == 0 && at[2] && strchr("\x98\x99\x9c\x9d", at[2]) ? 3 : 0;
}

static size_t name_size(const char *at)
{
    size_t size = 0;
    while (isalpha((unsigned char)at[size]) || at[size] == '_') size++;
    return size;
}

/* Case and underscores make no difference. */
static bool is_named(const char *name, size_t size, const char *names)
{
    char plain[32] = " ";
    size_t length = 1;
    for (size_t i = 0; i < size && length + 2 < sizeof plain; i++)
        if (name[i] != '_') plain[length++] = (char)tolower((unsigned char)name[i]);
    plain[length] = ' ';
    return length > 1 && strstr(names, plain);
}

/* Where the value begins, if `=` follows a name; or a colon, and then data on the same line. Otherwise NULL. */
static const char *value_after(const char *at)
{
    at += quote_at(at);
    at += strspn(at, spaces);
    if (*at == '=') return at[1] == '=' ? NULL : at + 1 + strspn(at + 1, blanks);
    if (*at != ':') return NULL;
    at += 1 + strspn(at + 1, spaces);
    return *at == '[' || quote_at(at) || isdigit((unsigned char)*at) ? at : NULL;
}

static const char *end_of_brackets(const char *at)
{
    for (size_t depth = 0; *at; at++) {
        depth += strchr("[({", *at) != NULL;
        if (strchr("])}", *at) && --depth == 0) return at + 1;
    }
    return NULL;
}

/* A quote may hold an apostrophe. */
static const char *end_of_quotes(const char *at)
{
    size_t size = quote_at(at);
    for (const char *end = at + size; *end && !strchr(line_ends, *end); end++)
        if (quote_at(end) == size && (size > 1 || *end == *at) && !isalpha((unsigned char)end[size])) return end + size;
    return NULL;
}

/* Whether the line after this line end has rows or codes, as the one before it had. */
static bool goes_on(const char *at)
{
    at += strspn(at, blanks);
    if (*at == '*' || *at == '-') at += 1 + strspn(at + 1, " \t,");
    return isdigit((unsigned char)*at) || (*at && strchr("_.xX", *at) && !isalpha((unsigned char)at[1]));
}

/* Where the value begins, if a colon ends the line above it. Otherwise NULL. */
static const char *value_below(const char *at)
{
    at += quote_at(at);
    if (*at != ':') return NULL;
    at += 1 + strspn(at + 1, blanks);
    return *at == '[' || quote_at(at) || goes_on(at) ? at : NULL;
}

/* Whether the line after this line end begins with a label, such as "Goal state:", or with the answer. */
static bool is_label_next(const char *at)
{
    at += strspn(at, blanks);
    if (isupper((unsigned char)*at) && is_named(at, name_size(at), answer_names)) return true;
    while (name_size(at)) at += name_size(at), at += strspn(at, spaces);
    return *at == ':' || *at == '=';
}

/* Past the last of a row of quoted items. One that has a value is a name. */
static const char *end_of_quoted_list(const char *at)
{
    const char *end = end_of_quotes(at);
    while (end) {
        const char *item = end + strspn(end, ", \t\r\n"), *after = quote_at(item) ? end_of_quotes(item) : NULL;
        if (!after || after[strspn(after, spaces)] == ':') break;
        end = after;
    }
    return end;
}

/* A bare value ends at the next part, or at a line of other text. A list takes in such lines, and its reader reports
   them. NULL if a bracket or a quote is not closed. */
static const char *end_of_value(const char *at, bool is_list)
{
    if (*at && strchr("[({", *at)) return end_of_brackets(at);
    if (quote_at(at)) return is_list ? end_of_quoted_list(at) : end_of_quotes(at);
    const char *end = at;
    for (const char *next = at; *next;) {
        if (strchr(line_ends, *next)) {
            if (!goes_on(next) && next[strspn(next, blanks)] != '#' && (!is_list || is_label_next(next))) break;
            next += strspn(next, blanks);
            continue;
        }
        bool is_comment = *next == '#';
        size_t size = is_comment ? strcspn(next, line_ends) : name_size(next);
        if (size && !is_comment && next > at && value_after(next + size)) break;
        next += size ? size : 1;
        if (is_list || !is_comment) end = next;
    }
    while (end > at && strchr(" \t,;", end[-1])) end--;
    return end;
}

static size_t count_lines(const char *at, const char *end)
{
    size_t count = 0;
    for (; at < end; at++) count += ends_line(at);
    return count;
}

static void take_part(const source *from, size_t line, const char *value, const char *end, source *part)
{
    size_t quote = quote_at(value), size = (size_t)(end - value) - 2 * quote;
    *part = *from;
    part->text = copy_text(value + quote, size);
    part->lines_before = line - 1;
    part->is_part = true;
}

/* A test case is a list in brackets and the puzzle's ends, in quotes or in digits, and nothing else. */
static void read_bare(const source *from, const statement_form *form, statement *out)
{
    int next_end = GOAL + 1 - (int)form->bare_ends;
    size_t line = 1;
    const char *at = from->text + (strncmp(from->text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0);
    for (const char *end; *at; line += count_lines(at, end), at = end) {
        size_t digits = strspn(at, "0123456789");
        end = at + strspn(at, " \t\r\n,");
        if (end > at) continue;
        int part = *at == '[' ? LIST : (digits || quote_at(at)) && next_end <= GOAL ? next_end++ : -1;
        end = digits ? at + digits : end_of_value(at, false);
        if (part < 0 || !end || out->parts[part].text) break;
        take_part(from, line, at, end, &out->parts[part]);
    }
    if (*at || next_end <= GOAL || !out->parts[LIST].text) statement_free(out);
}

typedef struct parser {
    const source *from;
    const statement_form *form;
    const char *at;
    size_t line;
    bool with_headings; /* whether a value may stand below its colon */
    bool in_answer;     /* after "Output" or "Explanation", where other data is to be expected */
    size_t fault_line, stray_list_line;
    size_t starts_size, starts_line; /* of the starts so far, and at their end */
} parser;

static void advance(parser *in, const char *to)
{
    in->line += count_lines(in->at, to);
    in->at = to;
}

/* Boards may be many. They are gathered into one text, each on the line that it had. */
static void add_start(parser *in, const char *value, const char *end, source *starts)
{
    if (!in->starts_size) {
        in->starts_size = strlen(starts->text);
        in->starts_line = starts->lines_before + 1 + count_lines(starts->text, starts->text + in->starts_size);
        starts->text = resize((char *)starts->text, strlen(in->from->text) + 1, 1);
    }
    char *text = (char *)starts->text;
    size_t quote = quote_at(value), size = (size_t)(end - value) - 2 * quote;
    text[in->starts_size++] = ']'; /* which parts two boards on one line */
    for (; in->starts_line < in->line; in->starts_line++) text[in->starts_size++] = '\n';
    memcpy(text + in->starts_size, value + quote, size);
    text[in->starts_size += size] = '\0';
    in->starts_line += count_lines(value, end);
}

/* "Near the target:" is no name of a part. */
static bool is_heading(const parser *in, const char *name)
{
    const char *text = in->from->text;
    while (name > text && strchr(spaces, name[-1])) name--;
    return name == text || !isalpha((unsigned char)name[-1]);
}

/* At a name. After a fault the reason is set, and the rest is only searched for the key part. */
static void read_name(parser *in, statement *out)
{
    const char *name = in->at;
    size_t size = name_size(name);
    int part = 0;
    while (part < PART_COUNT && !is_named(name, size, in->form->names[part])) part++;
    const char *noun = name + size + strspn(name + size, spaces); /* as in "Goal state:" */
    bool has_noun = part < PART_COUNT && is_named(noun, name_size(noun), " state board ");
    const char *after = has_noun ? noun + name_size(noun) : name + size, *value = value_after(after);
    if (!value && in->with_headings && (part == LIST || is_heading(in, name))) value = value_below(after);
    in->in_answer |= is_named(name, size, answer_names);
    if (is_named(name, size, " example case test ")) size += strspn(name + size, " #0123456789");
    in->in_answer &= !is_named(name, size, " input ");
    advance(in, value && part < PART_COUNT ? value : name + size);
    if (!value || part == PART_COUNT) return;

    const char *end = end_of_value(value, part == LIST);
    if (end && part == START && !in->form->bare_ends && out->parts[START].text) {
        add_start(in, value, end, &out->parts[START]);
    } else if (!in->fault_line && (!end || out->parts[part].text)) {
        in->fault_line = in->line;
        if (!end) set_reason("the bracket or quote after \"%.*s\" is never closed", shown(size), name);
        else set_reason("\"%.*s\" gives a second %s: paste one problem at a time", shown(size), name, part_names[part]);
    }
    if (!out->parts[part].text) take_part(in->from, in->line, end ? value : "", end ? end : "", &out->parts[part]);
    advance(in, end ? end : value + strlen(value));
    in->in_answer = false;
}

static ps_status read_named(const source *from, const statement_form *form, bool with_headings, statement *out)
{
    parser in = {.from = from, .form = form, .at = from->text, .line = 1, .with_headings = with_headings};
    while (*in.at) {
        char first = *in.at;
        if (!in.in_answer && !out->stray_line && (first == '[' || isdigit((unsigned char)first)))
            out->stray_line = in.line;
        if (!in.in_answer && !in.stray_list_line && first == '[') in.stray_list_line = in.line;
        if (name_size(in.at)) read_name(&in, out);
        else advance(&in, in.at + (first == '#' ? strcspn(in.at, line_ends) : 1));
    }
    bool is_one = is_statement(out, form), has_list = out->parts[LIST].text;
    if (in.fault_line && (is_one || has_list)) return fail_at(PS_INVALID, from, in.fault_line);
    if (!is_one || has_list || !in.stray_list_line || !form->bare_ends) return PS_OK;
    const char *name = form->names[LIST] + 1;
    set_reason("this list has no name that is known: put \"%.*s =\" before it", (int)strcspn(name, " "), name);
    return fail_at(PS_INVALID, from, in.stray_list_line);
}

/* A line such as "Board:" is only a title, unless the text names a goal too. */
ps_status statement_read(const source *from, const statement_form *form, statement *out)
{
    *out = (statement){0};
    if (form->bare_ends) read_bare(from, form, out);
    if (is_statement(out, form) || !strpbrk(from->text, "=:")) return PS_OK;
    statement headed = {0};
    ps_status status = read_named(from, form, true, &headed);
    if (headed.parts[GOAL].text) return *out = headed, status;
    statement_free(&headed);
    return read_named(from, form, false, out);
}

void statement_free(statement *it)
{
    for (int part = 0; part < PART_COUNT; part++) free((char *)it->parts[part].text);
    *it = (statement){0};
}

void note_stray_line(const statement *it, const source *from)
{
    if (it->stray_line)
        note("%s: left out data on line %zu, which has no name that is known", from->name ? from->name : "the argument",
             it->stray_line);
}

ps_status statement_take(char *const *arguments, size_t count, const statement_form *form, const char *needs,
                         statement *out)
{
    *out = (statement){0};
    const char *path = count ? *arguments : "-";
    bool is_file = count ? count == 1 && (is_dash(path) || access(path, F_OK) == 0) : !isatty(STDIN_FILENO);
    char *text = is_file ? NULL : join_words(arguments, count);
    ps_status status = is_file ? read_file(path, &text) : PS_OK;
    source from = {.name = is_file ? file_name(path) : NULL, .text = text, .is_file = is_file};
    if (status == PS_OK) status = statement_read(&from, form, out);
    bool is_whole = is_statement(out, form) && (form->bare_ends < 2 || out->parts[START].text);
    bool is_meant =
        is_file ? count || (text && *text) : out->parts[START].text || out->parts[GOAL].text || out->parts[LIST].text;
    if (status == PS_OK && !is_whole && is_meant)
        status = fail(PS_INVALID, "expected %s, but found none in %s", needs, is_file ? from.name : "the argument");
    if (status == PS_OK && is_whole) note_stray_line(out, &from);
    free(text);
    return status;
}
