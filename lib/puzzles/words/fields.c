#include "fields.h"

#include "base/text.h"

#include <stdlib.h>

/* The first four make up tokens. */
typedef enum kind { LETTER, DIGIT, SIGN, MARKUP, SPACE, QUOTE, COLON, SEPARATOR, LINE_END } kind;

static kind kind_of(uint32_t letter)
{
    if ((letter | 0x20) - 'a' < 26) return LETTER;
    if (letter - '0' < 10 || letter - 0xff10 < 10) return DIGIT; /* full-width too */
    if (letter - 0x2000 < 12) return SPACE;                      /* from the en quad to the zero-width space */
    // clang-format off
    switch (letter) {
    case '\n': case '\r': case 0x85: case 0x2028: case 0x2029:
        return LINE_END;
    case ',': case ';': case '|': case '/': case '[': case ']': case '{': case '}': case '\t': case '\f': case '\v':
    case 0x3001: case 0xff0c: /* East Asian commas */
        return SEPARATOR;
    case ' ': case '(': case ')': case 0xa0: case 0x202f: case 0x3000:
    case 0xfeff: case 0x200e: case 0x200f: case 0x1a: /* marks of byte order, of direction, and of a DOS file's end */
        return SPACE;
    case '"': case 0xab: case 0xbb: case 0x201c: case 0x201d: case 0x201e:
        return QUOTE;
    case '`': case '<': case '>':
        return MARKUP;
    case ':': case '=':
        return COLON;
    default:
        return letter < 0xc0 || letter - 0x2010 < 24 /* dashes and bullets */ ? SIGN : LETTER;
    }
    // clang-format on
}

static bool is_mark(uint32_t letter)
{
    if (letter < 0x80) return strchr("*+#$%!?^~&@", (int)letter);
    return letter == 0xa7 || letter == 0xb0 || letter == 0x2020 || letter == 0x2021; /* section, degree and daggers */
}

/* JSON's \uXXXX. */
static bool read_escape(const char **at, const char *end, uint32_t *unit)
{
    if (end - *at < 6 || (*at)[0] != '\\' || (*at)[1] != 'u') return false;
    char digits[5] = "";
    if (strspn(memcpy(digits, *at + 2, 4), "0123456789abcdefABCDEF") != 4) return false;
    *unit = (uint32_t)strtoul(digits, NULL, 16);
    *at += 6;
    return true;
}

/* Gives NULL, or what is wrong. */
PSI_INLINE const char *read_letter(const char **at, const char *end, uint32_t *letter)
{
    *letter = (uint8_t) * *at;
    if (psi_likely(*letter - 1 < 0x7f && *letter != '\\')) return ++*at, NULL;
    if (read_escape(at, end, letter)) {
        uint32_t low;
        if (*letter >> 10 == 0xd800 >> 10 && read_escape(at, end, &low) && low >> 10 == 0xdc00 >> 10)
            *letter = 0x10000 + ((*letter & 0x3ff) << 10 | (low & 0x3ff));
        return *letter >> 11 == 0xd800 >> 11 ? "has half of a surrogate pair" : NULL;
    }
    size_t size = psi_utf8_read(*at, (size_t)(end - *at), letter);
    *at += size;
    return size && *letter ? NULL : "is not UTF-8: save the text as UTF-8";
}

/* Quotes the text from `begin` to the end of the word at fault. */
static ps_status refuse(const psi_field_scanner *scanner, const char *begin, const char *fault)
{
    const char *text = scanner->text, *stop = scanner->at;
    size_t size = (size_t)(scanner->end - text), line = scanner->line.number;
    if (memchr(text, 0, size) || (size >= 2 && (uint8_t)text[0] + (uint8_t)text[1] == 0xff + 0xfe))
        return psi_fail(PS_INVALID, "line %zu: the text looks like UTF-16, or has NUL bytes: save it as UTF-8", line);
    while (stop < scanner->end && !strchr(" \t\r\n,;\"", *stop)) stop++;
    return psi_fail(PS_INVALID, "line %zu: %s %s", line, psi_quote_bytes(begin, (size_t)(stop - begin)).text, fault);
}

static bool at_double_quote(const psi_field_scanner *scanner, const char *at)
{
    return *at == '"' && (at == scanner->text || at[-1] != '\\');
}

/* Passes over a comment, or over a spreadsheet's error in a cell after the word. In the quotes of a later field, a
   comment ends with them, since the whole list may be on this line. */
static ps_status skip_comment(psi_field_scanner *scanner)
{
    const char *begin = scanner->at;
    size_t error_size = psi_spreadsheet_error(begin, (size_t)(scanner->end - begin));
    scanner->at += error_size;
    if (error_size) return scanner->line.words ? PS_OK : refuse(scanner, begin, "is a spreadsheet's error, not a word");
    bool ends_at_quote = scanner->line.is_in_quotes && scanner->line.has_separator;
    for (const char *next = begin; next < scanner->end; scanner->at = next) {
        if (ends_at_quote && at_double_quote(scanner, next)) break;
        uint32_t letter;
        const char *fault = read_letter(&next, scanner->end, &letter);
        if (fault) return refuse(scanner, begin, fault);
        if (kind_of(letter) == LINE_END) break;
    }
    return PS_OK;
}

static void add_token(psi_field *field, const psi_token *token)
{
    if (field->tokens == 0) field->first = *token, field->begin = token->begin;
    if (field->tokens == 1) field->second = *token;
    field->tokens++;
    field->end = token->end;
    field->lengths_differ |= token->letters != field->first.letters;
}

static ps_status scan_token(psi_field_scanner *scanner, psi_field *field)
{
    psi_token token = {.begin = scanner->at, .marks = scanner->at};
    bool has_digit = false;
    token.begins_with_capital = *token.begin >= 'A' && *token.begin <= 'Z';
    for (kind last = SPACE, now; (token.end = scanner->at) < scanner->end; last = now) {
        uint32_t letter;
        const char *fault = read_letter(&scanner->at, scanner->end, &letter);
        if (fault) return refuse(scanner, token.begin, fault);
        now = kind_of(letter);
        if (now >= SPACE) break;
        if (psi_is_control(letter)) return refuse(scanner, token.begin, "has a control character");
        bool is_exponent = (letter | 0x20) == 'e' && last == DIGIT; /* as in 1.5e-3 */
        token.letters += now == LETTER && !is_exponent;
        token.has_small_letter |= letter - 'a' < 26;
        token.hash = (token.hash + letter) * 0x9e3779b1U;
        if (now != SIGN || !is_mark(letter)) token.marks = scanner->at;
        has_digit |= now == DIGIT;
        field->has_markup |= now == MARKUP;
    }
    scanner->at = scanner->line.end = token.end;
    if (token.letters < 2) token.marks = token.end; /* C# and c++ */
    if (token.letters) {
        add_token(field, &token);
        scanner->line.words++;
    } else if (has_digit) {
        field->is_label = false; /* "cold: 912" is a word and its count */
        scanner->line.numbers++;
    }
    return PS_OK;
}

static const char *skip_spaces(const char *at, const char *end)
{
    while (at < end && *at == ' ') at++;
    return at;
}

/* At a quoted key whose value is text, true, false, null or the record's first list. Counts and further lists need no
   record of their own. */
static bool at_member(const psi_field_scanner *scanner)
{
    const char *end = scanner->end, *at = skip_spaces(scanner->at, end);
    if (at == end || (*at != '"' && *at != '\'')) return false;
    const char *close = memchr(at + 1, *at, (size_t)(end - at) - 1);
    at = close ? skip_spaces(close + 1, end) : end;
    if (at == end || *at != ':') return false;
    at = skip_spaces(at + 1, end);
    return at < end && (*at == '[' ? !scanner->line.has_bracket : *at && strchr("\"'tfnTFN", *at));
}

/* Takes a character between tokens, and says whether it ends the field. */
static bool punctuate(psi_field_scanner *scanner, psi_field *field, uint32_t letter, kind what, bool *after_quote)
{
    struct psi_line_so_far *line = &scanner->line;
    if (letter == '\r' && scanner->at < scanner->end && *scanner->at == '\n') scanner->at++;
    bool ends = what >= SEPARATOR || scanner->spaces_separate || (what == QUOTE && *after_quote);
    *after_quote = !ends && (*after_quote || what == QUOTE);
    field->is_label |= what == COLON && field->tokens;
    field->is_quoted_phrase |=
        letter == ':' && *after_quote && field->tokens > 1 && field->begin > scanner->text && field->begin[-1] == '"';
    field->has_equals |= letter == '=';
    line->slashes += letter == '/' && line->words;
    line->has_bracket |= letter == '[';
    line->opens_with_bracket |= letter == '[' && !line->words;
    line->has_quote |= what == QUOTE;
    line->has_separator |= what == SEPARATOR;
    line->is_in_quotes ^= at_double_quote(scanner, scanner->at - 1);
    line->goes_on = (letter == ',' || letter == '{') && line->words && at_member(scanner);
    line->has_ended = what == LINE_END || line->goes_on;
    return ends;
}

ps_status psi_scan_field(psi_field_scanner *scanner, psi_field *out)
{
    *out = (psi_field){0};
    for (bool after_quote = false; !scanner->line.has_ended && scanner->at < scanner->end;) {
        const char *next = scanner->at;
        uint32_t letter;
        bool is_comment = *next == '#' || (*next == '/' && next + 1 < scanner->end && next[1] == '/');
        kind what = read_letter(&next, scanner->end, &letter) ? LETTER : kind_of(letter); /* scan_token refuses it */
        if (is_comment) {
            PSI_TRY(skip_comment(scanner));
        } else if (what < SPACE) {
            after_quote = false;
            out->after_slash = scanner->line.slashes > 0;
            out->after_bracket = scanner->line.has_bracket && !scanner->line.opens_with_bracket;
            PSI_TRY(scan_token(scanner, out));
        } else {
            scanner->at = next;
            if (!punctuate(scanner, out, letter, what, &after_quote)) continue;
            if (out->tokens) break;
            out->has_markup = out->has_equals = false;
        }
    }
    return PS_OK;
}

bool psi_scan_line(psi_field_scanner *scanner)
{
    bool goes_on = scanner->line.goes_on;
    scanner->line = (struct psi_line_so_far){.number = scanner->line.number + !goes_on, .has_separator = goes_on};
    return scanner->at < scanner->end;
}

/* Single quotes are apostrophes, unless they stand at both ends. */
static size_t unwrap(char *word, size_t size, const char *open, const char *close)
{
    size_t quote = strlen(open);
    if (size <= 2 * quote || memcmp(word, open, quote) != 0 || memcmp(word + size - quote, close, quote) != 0)
        return size;
    memmove(word, word + quote, size - 2 * quote);
    return size - 2 * quote;
}

size_t psi_token_write(const char *begin, const char *end, char *out)
{
    static const uint8_t lead[] = {0, 0xc0, 0xe0, 0xf0};
    size_t size = 0;
    for (uint32_t letter; begin < end && !read_letter(&begin, end, &letter);) {
        int more = (letter >= 0x80) + (letter >= 0x800) + (letter >= 0x10000);
        out[size++] = (char)(lead[more] | letter >> 6 * more);
        while (more--) out[size++] = (char)(0x80 | (letter >> 6 * more & 0x3f));
    }
    size = unwrap(out, unwrap(out, size, "'", "'"), "\xe2\x80\x98", "\xe2\x80\x99");
    out[size] = '\0';
    return size;
}
