/* Sokoban levels, as the example reads them. Each byte is a mark or the end of a row. */
#include "../../examples/rules/sokoban.h"

#include <stdlib.h>

enum { MOST_ROWS = SOKOBAN_SIDE - 2 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char marks[] = "####    @$.*+-\n\n";
    static warehouse house;
    char text[MOST_ROWS][SOKOBAN_SIDE] = {""};
    const char *rows[MOST_ROWS];
    for (int i = 0; i < MOST_ROWS; i++) rows[i] = text[i];
    int row = 0, column = 0;
    for (size_t i = 0; i < size; i++) {
        char mark = marks[data[i] % 16];
        if (mark != '\n' && column < MOST_ROWS) text[row][column++] = mark;
        else if (row + 1 < MOST_ROWS) column = 0, row++;
    }
    position start = {0};
    if (sokoban_level(rows, row + 1, &house, &start)) return 0;
    ps_space space = sokoban_space(&house);
    ps_result path;
    ps_status status = ps_anytime(&space, &start, NULL, &(ps_options){.max_expansions = 200}, &path);
    if (status != PS_OK && status != PS_NO_PATH && status != PS_LIMIT) abort();
    ps_result_free(&path);
    return 0;
}
