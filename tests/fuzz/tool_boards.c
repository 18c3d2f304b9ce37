/* The tool's reader of boards: whatever it accepts is a board to the library, and reads back the same when printed. */
#include "../../cli/boards.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_board(const board *read)
{
    ps_tiles *tiles;
    unsigned char state[MAX_CELLS];
    char text[4 * MAX_CELLS];
    if (ps_tiles_new(&(ps_tiles_spec){.rows = read->shape.rows, .columns = read->shape.columns}, &tiles) != PS_OK ||
        ps_tiles_encode(tiles, read->tiles, state) != PS_OK)
        abort();
    const ps_space *space = ps_tiles_space(tiles);
    space->format(state, text, sizeof text, space->context);
    ps_tiles_free(tiles);

    board_list again = {0};
    size_t bytes = (size_t)(read->shape.rows * read->shape.columns) * sizeof *read->tiles;
    if (boards_read(&(source){.text = text}, (shape){0}, &again) != PS_OK || again.count != 1 ||
        again.boards->shape.columns != read->shape.columns || memcmp(again.boards->tiles, read->tiles, bytes) != 0)
        abort();
    boards_free(&again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = memcpy(resize(NULL, size + 1, 1), data, size);
    text[size] = '\0';
    for (int is_file = 0; is_file <= 1; is_file++) {
        board_list list = {0};
        if (boards_read(&(source){.name = "fuzz", .text = text, .is_file = is_file}, (shape){2, 3}, &list) == PS_OK &&
            !list.count)
            abort();
        for (size_t i = 0; i < list.count; i++) check_board(&list.boards[i]);
        boards_free(&list);
    }
    free(text);
    return 0;
}
