/* The text of boards as a row of numbers, each with the gap before it. */
#ifndef NUMBERS_H
#define NUMBERS_H

#include "input.h"

enum { NUMBER_LIMIT = 4096 /* well above any tile, so that a board that is too large is refused as that */ };

typedef struct number {
    uint32_t line;
    uint16_t tile;
    uint8_t gap;
    bool after_empty_line : 1, by_empty_cell : 1, is_x : 1;
} number;

typedef struct number_list {
    number *numbers;
    size_t count;
    titles skipped;
} number_list;

/* What is taken for tiles, though it may be a title. Each includes the one before. */
typedef enum lettering { NO_LETTERS, LONE_X, LETTERS } lettering;

/* Tiles are written in decimal, or one digit each. With LETTERS, A is 10, or 1 where there are no digits. */
ps_status numbers_read(const source *from, lettering letters, number_list *list);

/* How many of the letters A to F stand where tiles may. */
int count_letter_tiles(const source *from);

/* For reading word by word: passes over titles, and gives a word's tile, or -1. */
scanner tile_scanner(const source *from);
bool next_tile_word(scanner *words);
int tile_of(const char *text, size_t size);

#endif
