/* Reading files, and boards and codes as people type them. */
#ifndef INPUT_H
#define INPUT_H

#include "message.h"

enum { MAX_SIDE = PS_MAX_TILES_SIDE, MAX_CELLS = MAX_SIDE * MAX_SIDE, MAX_FILE_MEBIBYTES = 256 };

typedef struct source {
    const char *name; /* of the file or the flag, for messages */
    const char *text;
    bool is_file; /* only then are lines numbered, and titles left out */
} source;

/* The lines of a file that were left out. */
typedef struct titles {
    size_t count, first_line;
} titles;

void note_titles(const char *name, titles skipped);

/* Reads a file, or standard input for "-", and checks that it is UTF-8. Free `text` whatever the status. */
ps_status read_file(const char *path, char **text);
const char *file_name(const char *path);
static inline bool is_dash(const char *path) { return path && path[0] == '-' && !path[1]; }

/* Puts the place in front of the reason, and gives `status`. */
ps_status fail_at(ps_status status, const source *from, size_t line);

/* What stands between two words, weakest first. */
typedef enum gap { GAP_NONE, GAP_SPACE, GAP_COMMA, GAP_SEMICOLON, GAP_SLASH, GAP_LINE, GAP_BRACKET } gap;

/* Splits text into words at separators, and passes over quotes and comments. A symbol is never a separator. */
typedef struct scanner {
    const source *from;
    const char *symbols;
    const char *word; /* not terminated */
    size_t size, line;
    gap gap;         /* the strongest before this word */
    size_t newlines; /* before this word; the first word counts one more */
    titles skipped;
} scanner;

scanner scanner_new(const source *from, const char *symbols);
bool scanner_next(scanner *words);

/* Whether the rest of the line is mostly not symbols, by characters and by words, and has no code of `code_size`. */
bool scanner_at_title(const scanner *words, size_t code_size);
void scanner_skip_title(scanner *words);

/* For "%.*s": as much of a word as a message needs. */
static inline int shown(size_t size) { return size < 60 ? (int)size : 60; }

typedef struct code_list {
    char **codes;
    size_t count;
    titles skipped; /* in the last text */
} code_list;

/* Adds the codes in the text to `list`, each with as many of `symbols` as `model` has. */
ps_status codes_read(const source *from, const char *symbols, const char *model, code_list *list);
void codes_free(code_list *list);

typedef struct shape {
    int rows, columns;
} shape;

typedef struct board {
    shape shape;
    size_t line;
    int *tiles; /* each of 0 to rows * columns - 1, once */
} board;

typedef struct board_list {
    board *boards;
    size_t count;
    titles skipped;
    bool numbered; /* they stood in a table, between other columns */
} board_list;

/* Reads one board or more. A flat list takes the shape `flat` if that fits, and must otherwise be square. */
ps_status boards_read(const source *from, shape flat, board_list *list);
void boards_free(board_list *list);
bool looks_like_board(const char *text);

#endif
