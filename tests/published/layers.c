/* States at each distance from the goal, and the fewest moves for Hanoi. */
#include "data.h"

#include "../../examples/rules/hanoi.h"
#include "../../examples/rules/pocket_cube.h"

static ps_space without_ranks(ps_space space)
{
    space.rank_count = 0;
    space.rank = NULL;
    space.unrank = NULL;
    return space;
}

static void expect_layers(const char *name, const ps_space *space, const void *goal)
{
    uint64_t published[MAX_FIGURES];
    size_t count = data_figures(name, published);
    ps_layers layers;
    expect_ok(ps_explore(space, goal, NULL, NULL, NULL, &layers));
    expect_number(layers.count, count);
    for (size_t depth = 0; depth < count; depth++) expect_number(layers.sizes[depth], published[depth]);
    ps_layers_free(&layers);
}

TEST_EACH(tiles_have_the_published_layers_ranked_or_hashed, 3)
{
    static const struct {
        const char *name;
        int rows, columns, goal[9];
    } shapes[] = {
        {"tiles-2x3", 2, 3, {1, 2, 3, 4, 5, 0}},
        {"tiles-2x4", 2, 4, {1, 2, 3, 4, 5, 6, 7, 0}},
        {"tiles-3x3", 3, 3, {1, 2, 3, 4, 5, 6, 7, 8, 0}},
    };
    ps_tiles *tiles;
    unsigned char goal[PS_MAX_TILES_SIDE * PS_MAX_TILES_SIDE];
    expect_ok(ps_tiles_new(&(ps_tiles_spec){.rows = shapes[variant].rows, .columns = shapes[variant].columns}, &tiles));
    expect_ok(ps_tiles_encode(tiles, shapes[variant].goal, goal));
    ps_space hashed = without_ranks(*ps_tiles_space(tiles));
    expect_layers(shapes[variant].name, ps_tiles_space(tiles), goal);
    expect_layers(shapes[variant].name, &hashed, goal);
    ps_tiles_free(tiles);
}

/* Each flip is the one before it, with one more pancake brought to the top. */
static void flips(const void *state, ps_edges *out, void *context)
{
    size_t pancakes = *(const size_t *)context;
    const char *stack = state;
    char next[10];
    memcpy(next, stack, pancakes);
    for (size_t lifted = 1; lifted < pancakes; lifted++) {
        memmove(next + 1, next, lifted);
        next[0] = stack[lifted];
        ps_emit(out, next, (int)lifted + 1, 1);
    }
}

TEST_EACH(eight_to_ten_pancakes_have_the_published_layers, 3)
{
    static const char *const names[] = {"pancake-8", "pancake-9", "pancake-10"};
    size_t pancakes = 8 + (size_t)variant;
    ps_space space = {.state_size = pancakes, .context = &pancakes, .neighbors = flips, .reversible = true};
    expect_layers(names[variant], &space, "0123456789");
}

TEST(the_pocket_cube_has_the_published_layers) { expect_layers("cube222-htm", &pocket_cube, &solved_cube); }

TEST_EACH(four_peg_hanoi_takes_the_published_moves_by_search_and_by_table, 11)
{
    uint64_t published[MAX_FIGURES];
    int discs = variant;
    expect(data_figures("hanoi4-optimal-moves", published) > (size_t)discs);
    ps_space spaces[] = {hanoi_space(&discs), without_ranks(hanoi_space(&discs))};
    uint32_t tower = 0, goal = hanoi_goal(discs);
    for (const ps_space *space = spaces; space < spaces + COUNT(spaces); space++) {
        ps_table *table;
        ps_result paths[3];
        expect_ok(ps_bfs(space, &tower, &goal, NULL, &paths[0]));
        expect_ok(ps_bidirectional_bfs(space, &tower, &goal, NULL, &paths[1]));
        expect_ok(ps_table_from_goals(space, &goal, 1, NULL, &table));
        expect_ok(ps_table_path(table, &tower, &paths[2]));
        for (ps_result *path = paths; path < paths + COUNT(paths); path++) {
            expect_number(path->length, published[discs]);
            expect_playable(space, &tower, path);
            expect(memcmp(ps_result_state(path, path->length), &goal, sizeof goal) == 0);
            ps_result_free(path);
        }
        ps_table_free(table);
    }
}
