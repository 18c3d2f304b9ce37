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

static void expect_never_overestimates(const ps_tiles *tiles, const board *goal, const uint8_t *truth, uint64_t *total)
{
    const ps_space *space = ps_tiles_space(tiles);
    uint64_t from, to;
    expect_ok(ps_tiles_encode(tiles, goal->at, &to));
    for (size_t i = 0; i < board_count(goal); i++) {
        if (truth[i] == UNSOLVABLE) continue;
        expect_ok(ps_tiles_encode(tiles, board_numbered(goal, i).at, &from));
        double estimate = space->heuristic(&from, &to, space->context);
        expect(estimate <= truth[i] && (estimate > 0) == (truth[i] > 0));
        *total += (uint64_t)estimate;
    }
}

static const char *const small_goals[] = {"12/30",     "03/12",     "123/450",     "405/132",     "53/10/24",
                                          "1234/5670", "7305/1642", "26/40/17/53", "123/456/780", "817/206/354"};

TEST_EACH(no_heuristic_overestimates_on_any_board_of_a_small_shape, COUNT(small_goals))
{
    uint64_t seed = 2, plain = 0, prepared = 0, foreign = 0;
    board goal = board_from_text(small_goals[variant]), other = board_wandered(goal, 11, &seed);
    uint8_t *truth = board_distances(&goal);
    ps_tiles *tiles = tiles_for(&goal, (ps_tiles_spec){0}), *for_other = tiles_for(&other, (ps_tiles_spec){0});
    expect_never_overestimates(tiles, &goal, truth, &plain);
    expect_ok(ps_tiles_prepare(tiles, NULL));
    expect_ok(ps_tiles_prepare(for_other, NULL));
    expect_never_overestimates(tiles, &goal, truth, &prepared);
    expect_never_overestimates(for_other, &goal, truth, &foreign);
    expect_number(foreign, plain);
    expect(goal.rows * goal.columns == 4 ? prepared >= plain : prepared > plain);
    free(truth);
    ps_tiles_free(tiles);
    ps_tiles_free(for_other);
}

TEST_EACH(parity_agrees_with_search_on_every_board, 8)
{
    board goal = board_from_text(small_goals[variant]);
    uint8_t *truth = board_distances(&goal);
    ps_tiles *tiles = tiles_for(&goal, (ps_tiles_spec){0});
    for (size_t i = 0; i < board_count(&goal); i++)
        expect_status(ps_tiles_solvable(tiles, board_numbered(&goal, i).at),
                      truth[i] == UNSOLVABLE ? PS_NO_PATH : PS_OK);
    free(truth);
    ps_tiles_free(tiles);
}

static double estimate_of(const char *text)
{
    board start = board_from_text(text), goal = board_ascending(start.rows, start.columns);
    ps_tiles *tiles = tiles_for(&goal, (ps_tiles_spec){0});
    const ps_space *space = ps_tiles_space(tiles);
    uint64_t state;
    expect_ok(ps_tiles_encode(tiles, start.at, &state));
    double estimate = space->heuristic(&state, NULL, space->context);
    ps_tiles_free(tiles);
    return estimate;
}

TEST(each_tile_that_must_leave_its_line_adds_two_moves)
{
    expect_number(estimate_of("123/456/708"), 1);
    expect_number(estimate_of("213/456/780"), 2 + 2);
    expect_number(estimate_of("423/156/780"), 2 + 2);
    expect_number(estimate_of("231/456/780"), 4 + 2);
    expect_number(estimate_of("321/456/780"), 4 + 4);
}

static const int checked_shapes[][2] = {{2, 2}, {2, 3}, {3, 4}, {4, 4}, {3, 6}, {16, 16}};

TEST_EACH(the_space_passes_ps_check, COUNT(checked_shapes))
{
    uint64_t seed = 3;
    board goal = board_shuffled(checked_shapes[variant][0], checked_shapes[variant][1], &seed);
    ps_tiles *tiles = tiles_for(&goal, (ps_tiles_spec){.table_memory = 1 << 20});
    uint8_t from[MAX_CELLS], to[MAX_CELLS];
    expect_ok(ps_tiles_encode(tiles, board_wandered(goal, 7, &seed).at, from));
    expect_ok(ps_tiles_encode(tiles, goal.at, to));
    expect_ok(ps_check(ps_tiles_space(tiles), from, to, &(ps_options){.max_expansions = 500}));
    expect_status(ps_tiles_prepare(tiles, NULL), goal.rows == 16 ? PS_LIMIT : PS_OK);
    expect_ok(ps_check(ps_tiles_space(tiles), from, NULL, &(ps_options){.max_expansions = 500}));
    ps_tiles_free(tiles);
}

TEST(a_wide_space_is_searched_towards_any_goal)
{
    uint64_t seed = 4;
    board own = board_ascending(5, 6), goal = board_shuffled(5, 6, &seed), start = board_wandered(goal, 14, &seed);
    ps_tiles *tiles = tiles_for(&own, (ps_tiles_spec){0});
    uint8_t from[MAX_CELLS], to[MAX_CELLS];
    ps_result guided, blind;
    expect_ok(ps_tiles_encode(tiles, start.at, from));
    expect_ok(ps_tiles_encode(tiles, goal.at, to));
    expect_ok(ps_astar(ps_tiles_space(tiles), from, to, NULL, &guided));
    expect_ok(ps_bidirectional_bfs(ps_tiles_space(tiles), from, to, NULL, &blind));
    expect_number(guided.length, blind.length);
    expect(memcmp(expect_slides(tiles, &start, &guided).at, goal.at, sizeof goal.at) == 0);
    ps_result_free(&guided);
    ps_result_free(&blind);
    ps_tiles_free(tiles);
}

TEST(boards_and_moves_are_formatted_as_snprintf_would)
{
    board shown = board_from_text("a123/4567/890b");
    ps_tiles *tiles = tiles_for(&shown, (ps_tiles_spec){0});
    const ps_space *space = ps_tiles_space(tiles);
    char text[40];
    uint64_t state;
    expect_ok(ps_tiles_encode(tiles, shown.at, &state));
    expect_number(space->format(&state, text, sizeof text, space->context), 25);
    expect(strcmp(text, "10 1 2 3/4 5 6 7/8 9 0 11") == 0);
    expect_number(space->format(&state, text, 5, space->context), 25);
    expect(strcmp(text, "10 1") == 0);
    expect_number(space->format_move(11, text, sizeof text, space->context), 2);
    expect(strcmp(text, "11") == 0);
    ps_tiles_free(tiles);
}

static uint64_t identity_of(const char *text)
{
    board goal = board_from_text(text);
    ps_tiles *tiles = tiles_for(&goal, (ps_tiles_spec){0});
    uint64_t identity = ps_tiles_space(tiles)->identity;
    ps_tiles_free(tiles);
    return identity;
}

TEST(the_identity_names_the_shape_and_the_goal_and_never_changes)
{
    expect(identity_of("123/450") == 0x9775af0875c28cb6);
    expect(identity_of("123/450") != identity_of("12/34/50"));
    expect(identity_of("123/450") != identity_of("012/345"));
}

TEST(scrambles_are_solvable_and_fair)
{
    enum { BOARDS = 360, EACH = 50 };
    board goal = board_from_text("405/132"), scrambled = goal;
    ps_tiles *tiles = tiles_for(&goal, (ps_tiles_spec){0});
    const ps_space *space = ps_tiles_space(tiles);
    int counts[2 * BOARDS] = {0}, met = 0, chi_squared = 0;
    for (uint64_t seed = 0, state; seed < BOARDS * EACH; seed++) {
        expect_ok(ps_tiles_scramble(tiles, seed, scrambled.at));
        expect_ok(ps_tiles_solvable(tiles, scrambled.at));
        expect_ok(ps_tiles_encode(tiles, scrambled.at, &state));
        met += !counts[space->rank(&state, space->context)]++;
    }
    for (size_t i = 0; i < COUNT(counts); i++) chi_squared += counts[i] ? (counts[i] - EACH) * (counts[i] - EACH) : 0;
    expect_number(met, BOARDS);
    expect(abs(chi_squared / EACH - (BOARDS - 1)) < 90); /* over three standard deviations */
    ps_tiles_free(tiles);
}

TEST(a_seed_gives_the_same_scramble_everywhere)
{
    board goal = board_ascending(4, 4), scrambled = goal;
    ps_tiles *tiles = tiles_for(&goal, (ps_tiles_spec){0});
    expect_ok(ps_tiles_scramble(tiles, 1, scrambled.at));
    expect(memcmp(scrambled.at, board_from_text("95ad/6cb3/f107/8e24").at, sizeof goal.at) == 0);
    ps_tiles_free(tiles);
}
