/* Reading sliding-tile boards. The text becomes a row of numbers, each with the gap before it. A board ends where its
   tiles are all there and another begins, and its rows end at its strongest gaps. */
#include "input.h"

#include <stdlib.h>
#include <string.h>

static const char symbols[] = "0123456789_.";

typedef struct number {
    uint32_t line;
    uint8_t tile, gap;
    bool after_empty_line;
} number;

typedef struct number_list {
    number *numbers;
    size_t count;
} number_list;

static bool next_word(scanner *words)
{
    while (scanner_next(words)) {
        if (!words->from->is_file || !words->newlines || !scanner_at_title(words, 0)) return true;
        scanner_skip_title(words);
    }
    return false;
}

bool looks_like_board(const char *text)
{
    source from = {.text = text};
    scanner words = scanner_new(&from, symbols);
    return !scanner_next(&words) || !scanner_at_title(&words, 0);
}

/* Whether each character is a tile, as in 412/503. Where tiles are set apart, the blank or the 1 stands alone. */
static bool is_compact(const source *from)
{
    for (scanner words = scanner_new(from, symbols); next_word(&words);)
        if (words.size == 1 || (words.size <= 3 && strspn(words.word, "0_.") == words.size)) return false;
    return true;
}

/* -1 if the text is not a tile. */
static int tile_of(const char *text, size_t size)
{
    if (size == 1 ? *text == '_' || *text == '.' : strspn(text, "_.") == size) return 0;
    int tile = 0;
    for (size_t i = 0; i < size; i++) {
        if (text[i] < '0' || text[i] > '9') return -1;
        tile = 10 * tile + text[i] - '0';
        if (tile >= MAX_CELLS) return -1;
    }
    return tile;
}

static ps_status read_numbers(const source *from, number_list *list, titles *skipped)
{
    bool compact = is_compact(from);
    scanner words = scanner_new(from, symbols);
    while (next_word(&words)) {
        size_t size = compact ? 1 : words.size;
        for (size_t i = 0; i < words.size; i += size) {
            int tile = tile_of(words.word + i, size);
            if (tile < 0) {
                set_reason("\"%.*s\" is not a tile: a board holds numbers from 1 to %d, and 0, _ or . for the blank",
                           shown(words.size), words.word, MAX_CELLS - 1);
                return fail_at(PS_INVALID, from, words.line);
            }
            list->numbers = grow(list->numbers, list->count, sizeof *list->numbers);
            list->numbers[list->count++] = (number){(uint32_t)words.line, (uint8_t)tile,
                                                    (uint8_t)(i ? GAP_NONE : words.gap), !i && words.newlines > 1};
        }
    }
    *skipped = words.skipped;
    return list->count ? PS_OK : fail(PS_INVALID, "there is no board in %s", from->name ? from->name : "the argument");
}

/* How many tiles of this line have been seen; after an empty line, of this paragraph. */
static size_t count_repeats(const number *numbers, size_t count, const bool *seen)
{
    size_t repeats = seen[numbers->tile];
    for (size_t i = 1; i < count; i++) {
        if (numbers->after_empty_line ? numbers[i].after_empty_line : numbers[i].gap >= GAP_LINE) break;
        repeats += seen[numbers[i].tile];
    }
    return repeats;
}

/* How many of the numbers belong to the first board. One that lacks a tile ends at a line with several repeats. */
static size_t board_size(const number *numbers, size_t count)
{
    bool seen[MAX_CELLS] = {0};
    size_t highest = 0;
    for (size_t size = 0; size + 4 <= count; size++) {
        if (size >= 4 && numbers[size].gap >= GAP_LINE &&
            count_repeats(numbers + size, count - size, seen) > (size > highest ? 0 : 2))
            return size;
        seen[numbers[size].tile] = true;
        if (numbers[size].tile > highest) highest = numbers[size].tile;
    }
    return count;
}

/* The weakest gap that ends a row, or GAP_NONE for a flat list. Slashes, line ends and brackets may be mixed. */
static gap row_gap(const number *numbers, size_t size)
{
    gap weakest = GAP_BRACKET, strongest = GAP_NONE;
    for (size_t i = 1; i < size; i++) {
        if (numbers[i].gap < weakest) weakest = numbers[i].gap;
        if (numbers[i].gap > strongest) strongest = numbers[i].gap;
    }
    if (weakest >= strongest) return GAP_NONE;
    return weakest < GAP_SLASH && strongest > GAP_SLASH ? GAP_SLASH : strongest;
}

static ps_status flat_columns(size_t size, shape flat, size_t *columns)
{
    *columns = (size_t)flat.columns;
    if (size == (size_t)flat.rows * *columns) return PS_OK;
    for (*columns = 2; *columns * *columns < size;) ++*columns;
    if (*columns * *columns == size) return PS_OK;
    return fail(PS_INVALID, "a list of %zu tile%s is not a square board: put / between its rows, or give --size", size,
                plural(size));
}

/* These two leave `line` at the fault. */
static ps_status find_shape(const number *numbers, size_t size, shape flat, shape *out, size_t *line)
{
    gap between_rows = row_gap(numbers, size);
    size_t columns = 0;
    if (between_rows == GAP_NONE && flat_columns(size, flat, &columns) != PS_OK) return PS_INVALID;
    for (size_t begin = 0, end = 1; between_rows != GAP_NONE && end <= size; end++) {
        if (end < size && numbers[end].gap < between_rows) continue;
        if (begin == 0) columns = end;
        if (end - begin != columns) {
            *line = numbers[begin].line;
            return fail(PS_INVALID, "the board is ragged: row %zu has %zu tile%s, but row 1 has %zu",
                        begin / columns + 1, end - begin, plural(end - begin), columns);
        }
        begin = end;
    }
    size_t rows = columns ? size / columns : 0;
    if (rows < 2 || columns < 2 || rows > MAX_SIDE || columns > MAX_SIDE)
        return fail(PS_INVALID, "the board is %zux%zu, but each side must be from 2 to %d", rows, columns, MAX_SIDE);
    *out = (shape){(int)rows, (int)columns};
    return PS_OK;
}

static ps_status check_tiles(const number *numbers, shape form, size_t *line)
{
    bool seen[MAX_CELLS] = {0};
    int size = form.rows * form.columns, missing = 0;
    const number *fault = NULL;
    for (const number *at = numbers; at < numbers + size; at++) {
        if (!fault && (at->tile >= size || seen[at->tile])) fault = at;
        seen[at->tile] = true;
    }
    if (!fault) return PS_OK;
    while (seen[missing]) missing++;
    *line = fault->line;
    return fail(PS_INVALID, "%d %s this %dx%d board, and %s%d is missing", fault->tile,
                fault->tile < size ? "is repeated on" : "is too high for", form.rows, form.columns,
                missing ? "" : "the blank ", missing);
}

static ps_status add_board(const source *from, const number *numbers, size_t size, shape flat, board_list *list)
{
    board added = {.line = numbers->line};
    if (find_shape(numbers, size, flat, &added.shape, &added.line) != PS_OK ||
        check_tiles(numbers, added.shape, &added.line) != PS_OK)
        return fail_at(PS_INVALID, from, added.line);
    added.tiles = resize(NULL, size, sizeof *added.tiles);
    for (size_t i = 0; i < size; i++) added.tiles[i] = numbers[i].tile;
    list->boards = grow(list->boards, list->count, sizeof *list->boards);
    list->boards[list->count++] = added;
    return PS_OK;
}

static ps_status read_plain(const source *from, shape flat, board_list *list)
{
    number_list all = {0};
    ps_status status = read_numbers(from, &all, &list->skipped);
    for (size_t done = 0, size; status == PS_OK && done < all.count; done += size) {
        size = board_size(all.numbers + done, all.count - done);
        status = add_board(from, all.numbers + done, size, flat, list);
    }
    free(all.numbers);
    return status;
}

/* A table as papers print it: on each line a rising number, a flat board, and perhaps a few figures. */
static ps_status read_table(const source *from, shape flat, board_list *list)
{
    scanner words = scanner_new(from, symbols);
    long previous = -1;
    for (bool more = next_word(&words); more;) {
        number numbers[MAX_CELLS] = {{.line = (uint32_t)words.line}};
        size_t count = 0, side = 3, size = (size_t)flat.rows * (size_t)flat.columns;
        long label = strtol(words.word, NULL, 10);
        bool tiles_only = true;
        while ((more = next_word(&words)) && !words.newlines) {
            int tile = tile_of(words.word, words.size);
            tiles_only = tiles_only && tile >= 0 && count < MAX_CELLS;
            if (tiles_only) numbers[count++] = (number){.line = numbers->line, .tile = (uint8_t)tile};
        }
        while ((side + 1) * (side + 1) <= count) side++;
        if (!size) size = side * side;
        if (label <= previous || count < size)
            return fail_at(fail(PS_INVALID, "expected a number above %ld and a board", previous), from, numbers->line);
        if (add_board(from, numbers, size, flat, list) != PS_OK) return PS_INVALID;
        previous = label;
    }
    list->skipped = words.skipped;
    return PS_OK;
}

/* It takes two sound lines to make a table: one alone may be a board with a tile too many. */
ps_status boards_read(const source *from, shape flat, board_list *list)
{
    ps_status status = from->is_file ? read_table(from, flat, list) : PS_INVALID;
    list->numbered = list->count > 1;
    if (list->numbered) return status;
    boards_free(list);
    return read_plain(from, flat, list);
}

void boards_free(board_list *list)
{
    for (size_t i = 0; i < list->count; i++) free(list->boards[i].tiles);
    free(list->boards);
    *list = (board_list){0};
}
