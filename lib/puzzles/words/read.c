/* Finding the words in a file as people save it; docs/words.md has the rules.

   A line is made of fields, and a field of tokens. Tokens without a letter are passed over, and a field with just one
   other token is a word. Each token is written to the buffer as it is read, and taken back if it proves to be no word.
 */
#include "read.h"

#include <stdlib.h>

/* The first four make up tokens. */
typedef enum kind { LETTER, DIGIT, SIGN, MARKUP, SPACE, QUOTE, COLON, SEPARATOR, LINE_END } kind;

typedef struct token {
    char *begin;
    const char *source;
    size_t letters, digits;
    kind last;
} token;

typedef struct field {
    char *begin;
    size_t words;
    bool markup, label, after_quote;
} field;

typedef struct line {
    char *begin;
    size_t number, words, numbers, phrases;
} line;

typedef struct reader {
    const char *text, *at, *end;
    char *first, *written; /* the words so far, each with its NUL */
    token token;
    field field;
    line line, first_row; /* a row is a line that gave words */
    size_t rows, count, skipped, first_skipped;
    bool spaces_separate, punctuated;
} reader;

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
    case '=': case '`': case '<': case '>':
        return MARKUP;
    case ':':
        return COLON;
    default:
        return letter < 0xc0 || letter - 0x2010 < 24 /* dashes and bullets */ ? SIGN : LETTER;
    }
    // clang-format on
}

static ps_status refuse(const reader *r, const char *fault)
{
    size_t size = (size_t)(r->end - r->text);
    if (memchr(r->text, 0, size) || (size >= 2 && (uint8_t)r->text[0] + (uint8_t)r->text[1] == 0xff + 0xfe))
        return psi_fail(PS_INVALID, "line %zu: the text looks like UTF-16, or has NUL bytes: save it as UTF-8",
                        r->line.number);
    const char *stop = r->at;
    while (stop < r->end && !strchr(" \t\r\n,;\"", *stop)) stop++;
    return psi_fail(PS_INVALID, "line %zu: %s %s", r->line.number,
                    psi_quote_bytes(r->token.source, (size_t)(stop - r->token.source)).text, fault);
}

static bool skip_over(reader *r, const char *text)
{
    size_t size = strlen(text);
    bool found = (size_t)(r->end - r->at) >= size && memcmp(r->at, text, size) == 0;
    r->at += found ? size : 0;
    return found;
}

/* JSON's \uXXXX. */
static bool read_escape(reader *r, uint32_t *unit)
{
    if (r->end - r->at < 6 || r->at[0] != '\\' || r->at[1] != 'u') return false;
    char digits[5] = "";
    if (strspn(memcpy(digits, r->at + 2, 4), "0123456789abcdefABCDEF") != 4) return false;
    *unit = (uint32_t)strtoul(digits, NULL, 16);
    r->at += 6;
    return true;
}

static ps_status read_letter(reader *r, uint32_t *letter)
{
    if (read_escape(r, letter)) {
        uint32_t low;
        if (*letter >> 10 == 0xd800 >> 10 && read_escape(r, &low) && low >> 10 == 0xdc00 >> 10)
            *letter = 0x10000 + ((*letter & 0x3ff) << 10 | (low & 0x3ff));
        return *letter >> 11 == 0xd800 >> 11 ? refuse(r, "has half of a surrogate pair") : PS_OK;
    }
    size_t size = psi_utf8_read(r->at, (size_t)(r->end - r->at), letter);
    r->at += size;
    return size && *letter ? PS_OK : refuse(r, "is not UTF-8: save the text as UTF-8");
}

static void write_letter(reader *r, uint32_t letter)
{
    static const uint8_t lead[] = {0, 0xc0, 0xe0, 0xf0};
    int more = (letter >= 0x80) + (letter >= 0x800) + (letter >= 0x10000);
    *r->written++ = (char)(lead[more] | letter >> 6 * more);
    while (more--) *r->written++ = (char)(0x80 | (letter >> 6 * more & 0x3f));
}

/* Single quotes are apostrophes, unless they stand at both ends. */
static void unwrap(reader *r, const char *open, const char *close)
{
    size_t size = (size_t)(r->written - r->token.begin), quote = strlen(open);
    if (size <= 2 * quote || memcmp(r->token.begin, open, quote) != 0 || memcmp(r->written - quote, close, quote) != 0)
        return;
    memmove(r->token.begin, r->token.begin + quote, size - 2 * quote);
    r->written -= 2 * quote;
}

static void end_token(reader *r)
{
    if (r->token.letters) {
        unwrap(r, "'", "'");
        unwrap(r, "\xe2\x80\x98", "\xe2\x80\x99");
        *r->written++ = '\0';
        r->field.words++;
    } else {
        r->written = r->token.begin;
        r->line.numbers += r->token.digits > 0;
        r->field.label &= !r->token.digits; /* "cold: 912" is a word and its count */
    }
    r->token = (token){.begin = r->written, .source = r->at};
}

static void end_field(reader *r)
{
    if (r->field.words == 1 && !r->field.markup && !r->field.label) r->line.words++;
    else if (r->field.words) r->line.phrases++, r->written = r->field.begin;
    r->field = (field){.begin = r->written};
    r->token.begin = r->written;
}

static void leave_out(reader *r, const line *left)
{
    r->skipped++;
    if (!r->first_skipped || left->number < r->first_skipped) r->first_skipped = left->number;
}

static void end_line(reader *r)
{
    const line *now = &r->line, *heading = &r->first_row;
    if (now->phrases) leave_out(r, now);
    if (now->words <= now->phrases) r->written = now->begin; /* prose, such as "Animals, birds and fish" */
    else {
        if (++r->rows == 1) r->first_row = *now;
        if (r->rows == 2 && !heading->numbers && now->numbers && heading->words > now->words) {
            if (!heading->phrases) leave_out(r, heading);
            r->first = now->begin;
            r->count = 0;
        }
        r->count += now->words;
    }
    r->token.begin = r->field.begin = r->written;
    r->line = (line){.begin = r->written, .number = now->number + 1};
}

static ps_status extend_token(reader *r, uint32_t letter, kind what)
{
    if (psi_is_control(letter)) return refuse(r, "has a control character");
    bool exponent = (letter | 0x20) == 'e' && r->token.last == DIGIT; /* as in 1.5e-3 */
    r->token.letters += what == LETTER && !exponent;
    r->token.digits += what == DIGIT;
    r->token.last = what;
    r->field.markup |= what == MARKUP;
    r->field.after_quote = false;
    write_letter(r, letter);
    return PS_OK;
}

static void punctuate(reader *r, kind what)
{
    end_token(r);
    bool between_quotes = what == QUOTE && r->field.after_quote;
    if (what >= SEPARATOR || between_quotes || r->spaces_separate) end_field(r);
    else if (what == QUOTE) r->field.after_quote = true;
    else if (what == COLON) r->field.label = r->field.words > 0;
    r->punctuated |= what != SPACE && what != LINE_END;
    if (what == LINE_END) end_line(r);
}

static ps_status read_all(reader *r, char *buffer)
{
    r->at = r->token.source = r->text;
    r->first = r->written = r->token.begin = r->field.begin = r->line.begin = buffer;
    r->line.number = 1;
    for (bool comment = false; r->at < r->end;) {
        uint32_t letter;
        comment |= r->written == r->token.begin && (skip_over(r, "#") || skip_over(r, "//"));
        if (r->at == r->end) break;
        PSI_TRY(read_letter(r, &letter));
        if (letter == '\r') skip_over(r, "\n");
        kind what = kind_of(letter);
        comment &= what != LINE_END;
        if (comment) continue;
        if (what < SPACE) PSI_TRY(extend_token(r, letter, what));
        else punctuate(r, what);
    }
    punctuate(r, LINE_END);
    return PS_OK;
}

ps_status psi_words_read(ps_words *words, const char *text, size_t size, char **buffer, const char ***list,
                         size_t *count)
{
    if (size > 1 && !text[size - 1] && !memchr(text, 0, size - 1)) size--; /* a string's own NUL */
    PSI_TRY(psi_allocate(&words->memory, buffer, size + 1));
    reader r = {.text = text, .end = text + size};
    PSI_TRY(read_all(&r, *buffer));
    if (!r.count && r.skipped == 1 && !r.punctuated) { /* with nothing beneath it, a line is no title */
        r = (reader){.text = text, .end = text + size, .spaces_separate = true};
        PSI_TRY(read_all(&r, *buffer));
    }

    PSI_TRY(psi_allocate(&words->memory, list, r.count));
    for (size_t i = 0; i < r.count; i++, r.first += strlen(r.first) + 1) (*list)[i] = r.first;
    *count = r.count;
    words->skipped = r.skipped;
    words->first_skipped = r.first_skipped;
    return PS_OK;
}
