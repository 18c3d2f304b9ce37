#include "numbers.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char digits[] = "0123456789", symbols[] = "0123456789_.", blanks[] = "_.xX*-";

scanner tile_scanner(const source *from) { return scanner_new(from, symbols); }

/* A row such as "D E F x" or "9ABC": single characters, or else one case and no character twice. */
static bool at_row_of_letters(scanner ahead)
{
    bool seen[256] = {0}, cases[2] = {0};
    size_t size = ahead.size;
    do {
        if (ahead.size != size) return false;
        for (const unsigned char *at = (const unsigned char *)ahead.word; at < (const unsigned char *)ahead.word + size;
             at++) {
            if ((!isalnum(*at) && !strchr(blanks, *at)) || seen[*at]) return false;
            seen[*at] = true;
            if (isalpha(*at) && !strchr(blanks, *at)) cases[isupper(*at) != 0] = true;
        }
    } while (scanner_next(&ahead) && !ahead.newlines);
    return !(cases[0] && cases[1]);
}

/* An x among tiles that each have a line, as in JSON laid out in full. */
static bool at_lone_blank(scanner ahead)
{
    if (ahead.size > 1 || tolower((unsigned char)*ahead.word) != 'x') return false;
    if (!scanner_next(&ahead)) return true;
    return ahead.newlines && ahead.size <= 3 && (!scanner_next(&ahead) || ahead.newlines);
}

static bool next_word(scanner *words, lettering letters)
{
    while (scanner_next(words)) {
        if (!has_titles(words->from) || !words->newlines || !scanner_at_title(words, 0)) return true;
        if ((letters >= LONE_X && at_lone_blank(*words)) || (letters == LETTERS && at_row_of_letters(*words)))
            return true;
        scanner_skip_title(words);
    }
    return false;
}

bool next_tile_word(scanner *words) { return next_word(words, NO_LETTERS); }

int count_letter_tiles(const source *from)
{
    bool seen[6] = {0};
    int count = 0;
    for (scanner words = tile_scanner(from); next_word(&words, LETTERS);)
        for (size_t i = 0; i < words.size; i++) {
            unsigned letter = (unsigned)tolower((unsigned char)words.word[i]) - 'a';
            if (letter < COUNT(seen) && !seen[letter]) seen[letter] = true, count++;
        }
    return count;
}

int tile_of(const char *text, size_t size)
{
    if (size == 1 ? strchr(blanks, *text) != NULL : strspn(text, "_.xX") == size) return 0;
    size_t whole = strspn(text, digits);
    if (size == 1) return whole ? *text - '0' : -1;
    if (!whole || (whole < size && text[whole] != '.' && text[whole + 1] != '+')) return -1;
    char *end;
    double value = strtod(text, &end); /* spreadsheets and arrays save 4 as 4.0 */
    return end == text + size && value < NUMBER_LIMIT && value == floor(value) ? (int)value : -1;
}

typedef struct notation {
    bool compact;
    int first_letter;
} notation;

/* Where tiles are set apart, the blank or the 1 stands alone. Where each character is a tile, as in 412/503, only the
   numbers of a size line do. */
static notation find_notation(const source *from, lettering letters)
{
    notation found = {.first_letter = 1};
    size_t longest = 0, in_line = 0;
    bool has_single = false, line_has_single = false, is_spaced = false;
    for (scanner words = tile_scanner(from); next_word(&words, letters);) {
        if (words.newlines) in_line = line_has_single = 0;
        bool is_times = in_line == 1 && words.size == 1 && tolower((unsigned char)*words.word) == 'x'; /* as in 3 x 3 */
        bool is_blank = !is_times && (*words.word == '0' || words.size <= 3) && tile_of(words.word, words.size) == 0;
        in_line += !is_times;
        line_has_single |= words.size == 1;
        has_single |= line_has_single;
        is_spaced |= is_blank || (line_has_single && in_line > 2);
        if (words.size > longest) longest = words.size;
        for (size_t i = 0; letters == LETTERS && i < words.size; i++)
            if (words.word[i] >= '1' && words.word[i] <= '9' && words.size > 1) found.first_letter = 10;
        if (*words.word == '9') found.first_letter = 10;
    }
    found.compact = !is_spaced && (!has_single || longest >= 3);
    return found;
}

static void add_number(number_list *list, const scanner *words, bool is_first, int tile, const char *text)
{
    list->numbers = grow(list->numbers, list->count, sizeof *list->numbers);
    list->numbers[list->count++] = (number){.line = (uint32_t)words->line,
                                            .tile = (uint16_t)tile,
                                            .gap = (uint8_t)(is_first ? words->gap : GAP_NONE),
                                            .after_empty_line = is_first && words->newlines > 1,
                                            .by_empty_cell = is_first && words->after_empty_cell,
                                            .is_x = *text == 'x' || *text == 'X'};
}

/* The size of the number or character at `at`. A size such as 4x4 is three of them in any notation. */
static size_t piece_size(const scanner *words, const char *at, notation how)
{
    size_t before = strspn(words->word, digits);
    bool is_size = before && before + 1 < words->size && tolower((unsigned char)words->word[before]) == 'x' &&
                   before + 1 + strspn(words->word + before + 1, digits) == words->size;
    if (how.compact || (is_size && at == words->word + before)) return 1;
    return is_size && words->newlines ? strspn(at, digits) : words->size;
}

ps_status numbers_read(const source *from, lettering letters, number_list *list)
{
    notation how = find_notation(from, letters);
    scanner words = tile_scanner(from);
    while (next_word(&words, letters))
        for (const char *at = words.word, *end = at + words.size; at < end;) {
            size_t size = piece_size(&words, at, how);
            int tile = tile_of(at, size);
            if (tile < 0 && letters == LETTERS && size == 1 && isalpha((unsigned char)*at))
                tile = tolower((unsigned char)*at) - 'a' + how.first_letter;
            if (tile < 0) {
                set_reason(
                    "\"%.*s\" is not a tile: a board holds whole numbers from 1 to %d, and 0, _, . or x for the blank",
                    shown(words.size), words.word, MAX_CELLS - 1);
                return fail_at(PS_INVALID, from, words.line);
            }
            add_number(list, &words, at == words.word, tile, at);
            at += size;
        }
    list->skipped = words.skipped;
    return list->count ? PS_OK : fail(PS_INVALID, "there is no board in %s", from->name ? from->name : "the argument");
}
