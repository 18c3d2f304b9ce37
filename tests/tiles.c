/* The object, its space and the one-call answer. */
#include "support/boards.h"

#include <stdlib.h>

static const struct {
    const char *board;
    int moves;
} known[] = {{"123/450", 0},  {"123/405", 1},  {"412/503", 5}, {"324/150", 14}, {"123/540", -1},    {"051/342", 13},
             {"024/315", 15}, {"120/345", 13}, {"10/32", 1},   {"10/23", -1},   {"870/654/321", 26}};

TEST_EACH(known_boards_take_their_known_moves, COUNT(known))
{
    board start = board_from_text(known[variant].board), goal = board_ascending(start.rows, start.columns);
    ps_tiles *tiles;
    expect_ok(ps_tiles_new(&(ps_tiles_spec){.rows = start.rows, .columns = start.columns}, &tiles));
    if (known[variant].moves < 0) expect_error(ps_tiles_solvable(tiles, start.at), PS_NO_PATH, "unsolvable");
    else expect_number(expect_solved(ps_tiles_solve, tiles, &start, &goal, NULL).length, known[variant].moves);
    if (start.rows * start.columns == 6) expect_number(ps_sliding_puzzle(start.at), known[variant].moves);
    ps_tiles_free(tiles);
}

TEST(every_2x3_board_gets_the_right_answer_from_the_one_call_and_every_driver)
{
    board goal = board_ascending(2, 3);
    uint8_t *truth = board_distances(&goal);
    ps_tiles *tiles = tiles_for(&goal, (ps_tiles_spec){0});
    const ps_space *space = ps_tiles_space(tiles);
    uint64_t from, to;
    expect_ok(ps_tiles_encode(tiles, goal.at, &to));
    for (size_t i = 0; i < board_count(&goal); i++) {
        board start = board_numbered(&goal, i);
        expect_number(ps_sliding_puzzle(start.at), truth[i] == UNSOLVABLE ? -1 : truth[i]);
        expect_ok(ps_tiles_encode(tiles, start.at, &from));
        for (int driver = 0; driver < (truth[i] == UNSOLVABLE ? 3 : 4); driver++) {
            ps_result path;
            ps_status status = (driver == 0   ? ps_bfs
                                : driver == 1 ? ps_bidirectional_bfs
                                : driver == 2 ? ps_astar
                                              : ps_idastar)(space, &from, &to, NULL, &path);
            expect_status(status, truth[i] == UNSOLVABLE ? PS_NO_PATH : PS_OK);
            if (status == PS_OK) {
                expect_number(path.length, truth[i]);
                expect_playable(space, &from, &path);
            }
            ps_result_free(&path);
        }
    }
    free(truth);
    ps_tiles_free(tiles);
}

static const int shapes[][2] = {{2, 2}, {2, 3}, {3, 2}, {2, 4}, {3, 4}, {4, 3}, {4, 4}, {5, 3}, {2, 8}};

TEST_EACH(a_rank_names_one_board_and_solvable_boards_share_a_half, COUNT(shapes))
{
    uint64_t seed = 1, state, again;
    board goal = board_shuffled(shapes[variant][0], shapes[variant][1], &seed);
    ps_tiles *tiles = tiles_for(&goal, (ps_tiles_spec){0});
    const ps_space *space = ps_tiles_space(tiles);
    expect_ok(ps_tiles_encode(tiles, goal.at, &state));
    uint64_t half = space->rank_count / 2, goal_half = space->rank(&state, space->context) / half;
    for (int i = 0; i < 2000; i++) {
        board any = board_shuffled(goal.rows, goal.columns, &seed);
        expect_ok(ps_tiles_encode(tiles, any.at, &state));
        uint64_t rank = space->rank(&state, space->context);
        expect(rank < space->rank_count);
        space->unrank(rank, &again, space->context);
        expect(again == state);
        expect_status(ps_tiles_solvable(tiles, any.at), rank / half == goal_half ? PS_OK : PS_NO_PATH);
    }
    ps_tiles_free(tiles);
}
