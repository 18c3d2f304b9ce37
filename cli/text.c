/* Outcomes and solutions for a person to read. */
#define _DEFAULT_SOURCE 1
#include "output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { MAX_DRAWN_CELLS = 5000, CAPTION_WIDTH = 10, FRAME_GAP = 3 };

int exit_status(ps_status status)
{
    switch (status) {
    case PS_OK: return EXIT_SOLVED;
    case PS_NO_PATH: return EXIT_NO_SOLUTION;
    case PS_INVALID:
    case PS_IO: return EXIT_BAD_INPUT;
    default: return EXIT_LIMIT;
    }
}

const char *outcome_name(ps_status status)
{
    static const char *const names[] = {"solved", "no solution", "bad input", "limit"};
    return status == PS_CANCELLED ? "interrupted" : names[exit_status(status)];
}

void print_failure(const request *asked, ps_status status)
{
    if (status == PS_NO_PATH && asked->command == SOLVE && !picture_takes_stdout(asked)) {
        fputs("No solution: ", stdout);
        write_text(stdout, TERMINAL, reason());
        puts(".");
    } else if (status != PS_OK) {
        note("%s", reason());
    }
}

ps_status keep_printing(void)
{
    ps_status status = work_check();
    return status == PS_OK && ferror(stdout) ? fail(PS_IO, "cannot write the output: %s", strerror(errno)) : status;
}

static void set_highlight(bool on)
{
    const char *refusal = getenv("NO_COLOR");
    if (is_terminal(stdout) && !(refusal && *refusal)) fputs(on ? "\033[1;7m" : "\033[0m", stdout);
}

static int page_width(void)
{
    struct winsize size;
    return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : 80;
}

void print_state(const puzzle *it, const void *at) { write_text(stdout, TERMINAL, spell_state(it, at).text); }

/* "  1  cord  ..r.  letter 3": the state stays whole for copying, and the mark needs no colour. */
static void print_row_step(size_t step, const frame *now)
{
    printf("%3zu  ", step);
    for (int cell = 0; cell < now->columns; cell++) {
        if (cell == now->changed) set_highlight(true);
        write_text(stdout, TERMINAL, now->cells[cell]);
        if (cell == now->changed) set_highlight(false);
    }
    for (int cell = 0; step && cell < now->columns; cell++) {
        if (cell == 0) fputs("  ", stdout);
        write_text(stdout, TERMINAL, cell == now->changed ? now->cells[cell] : ".");
    }
    printf("%s%s\n", step ? "  " : "", now->move);
}

/* Pads to `width`, if that is more than 0. */
static void print_board_row(const frame *now, int row, int digits, int width)
{
    int end = (row + 1) * now->columns;
    for (int cell = row * now->columns; cell < end; cell++) {
        const char *text = *now->cells[cell] ? now->cells[cell] : "_";
        if (cell == now->changed) set_highlight(true);
        width -= printf(cell == now->changed ? "[%*s]" : cell + 1 < end ? " %*s " : " %*s", digits, text);
        if (cell == now->changed) set_highlight(false);
    }
    if (width > 0) printf("%*s", width, "");
}

/* The steps up to `last`, as many side by side as the page holds. */
static void print_boards(const puzzle *it, const ps_result *path, size_t last)
{
    frame boards[8];
    frame_of_step(it, path, 0, boards);
    int cells = boards->rows * boards->columns, digits = 1 + (cells > 10) + (cells > 100);
    int width = boards->columns * (digits + 2), pitch = (width > CAPTION_WIDTH ? width : CAPTION_WIDTH) + FRAME_GAP;
    size_t across = (size_t)((page_width() + FRAME_GAP) / pitch);
    across = across < 1 ? 1 : across > COUNT(boards) ? COUNT(boards) : across;
    for (size_t first = 0; first <= last; first += across) {
        size_t count = last + 1 - first < across ? last + 1 - first : across;
        putchar('\n');
        for (size_t i = 0, used = 0; i < count; i++) {
            frame_of_step(it, path, first + i, &boards[i]);
            if (i) printf(" %*s", pitch - (int)used - 1, "");
            used = (size_t)(first + i ? printf("%zu: %s", first + i, boards[i].move) : printf("start"));
        }
        putchar('\n');
        for (int row = 0; row < boards->rows; row++) {
            for (size_t i = 0; i < count; i++) print_board_row(&boards[i], row, digits, i + 1 < count ? pitch : 0);
            putchar('\n');
        }
    }
}

void print_steps(const puzzle *it, const ps_result *path)
{
    frame now;
    frame_of_step(it, path, 0, &now);
    if (!it->kind->is_board) {
        for (size_t step = 0; step <= path->length; step++) {
            frame_of_step(it, path, step, &now);
            print_row_step(step, &now);
        }
    } else if (path->length * (size_t)(now.rows * now.columns) <= MAX_DRAWN_CELLS) {
        print_boards(it, path, path->length);
    } else {
        print_boards(it, path, 0);
        fputs("\nSlide these tiles in turn:", stdout);
        for (size_t i = 0; i < path->length; i++) printf("%c%d", i % 20 ? ' ' : '\n', path->moves[i]);
        putchar('\n');
    }
}

void print_directions(const puzzle *it, const ps_result *path)
{
    const char *letters = it->asked->directions ? it->asked->directions : "udlr";
    frame now;
    for (size_t step = 0, was = 0, blank; step <= path->length; step++, was = blank) {
        frame_of_state(it, ps_result_state(path, step), &now);
        for (blank = 0; *now.cells[blank];) blank++;
        if (step) putchar(letters[blank + 1 == was ? 2 : blank == was + 1 ? 3 : blank > was]);
    }
}

/* The blank's directions, the tiles that slide, or else the states. */
void print_on_one_line(const puzzle *it, const ps_result *path)
{
    if (it->asked->directions) print_directions(it, path);
    for (size_t i = 0; !it->asked->directions && i < path->length + !it->kind->is_board; i++) {
        if (i) putchar(' ');
        if (it->kind->is_board) printf("%d", path->moves[i]);
        else print_state(it, ps_result_state(path, i));
    }
    putchar('\n');
}
