/* Boards from Michael Fogleman's Rush Hour database. */
#include "data.h"

#include "../../examples/rules/rush_hour.h"

#include <stdlib.h>

static void expect_solution(const char *board, ps_result *path, unsigned long moves)
{
    expect_number(path->length, moves);
    expect_playable(&rush_hour, board, path);
    expect(rush_hour_is_goal(ps_result_state(path, path->length), NULL));
    ps_result_free(path);
}

static bool count_state(const void *state, double cost, void *count)
{
    (void)state, (void)cost;
    ++*(size_t *)count;
    return true;
}

TEST(all_40_boards_have_the_published_moves_and_states)
{
    FILE *file = data_open("rushhour.txt");
    int boards = 0;
    for (char line[256]; data_line(file, line, sizeof line); boards++) {
        char *board;
        unsigned long moves = strtoul(line, &board, 10);
        expect(strlen(++board) > LOT_CELLS);
        unsigned long states = strtoul(board + LOT_CELLS, NULL, 10);

        ps_result path;
        expect_ok(ps_bfs(&rush_hour, board, NULL, NULL, &path));
        expect_solution(board, &path, moves);

        ps_layers layers;
        expect_ok(ps_explore(&rush_hour, board, NULL, NULL, NULL, &layers));
        expect_number(layers.total, states);
        ps_layers_free(&layers);

        ps_table *table;
        size_t covered = 0;
        expect_ok(ps_table_from_start(&rush_hour, board, NULL, NULL, &table));
        expect_ok(ps_table_each(table, count_state, &covered));
        expect_number(covered, states);
        expect_ok(ps_table_path(table, board, &path));
        expect_solution(board, &path, moves);
        ps_table_free(table);
    }
    (void)fclose(file);
    expect_number(boards, 40);
}
