/* A program for release 1.0.0: it sees only that release's header. tests/released.sh runs it. Its argument is a file
   that it may write. */
#include "../support/forgery.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define expect(condition)                                                                                              \
    ((condition) ? (void)0 : (fprintf(stderr, "released.c:%d: %s\n", __LINE__, ps_last_error()), exit(1)))

/* Each struct that the library writes is followed by a word that it must leave alone. */
static struct {
    ps_result path;
    uint64_t after_path;
    ps_layers layers;
    uint64_t after_layers;
} out;

static double no_estimate(const void *state, const void *goal, void *context)
{
    return (void)state, (void)context, goal ? 0 : NAN;
}
static double one_way(const void *state, const void *goal, void *context)
{
    return (void)context, memcmp(state, goal, 4) > 0;
}
static bool go_on(const ps_stats *stats, void *calls) { return ++*(int *)calls && stats->fraction <= 1; }
static bool count_bytes(const char *text, size_t size, void *total) { return (void)text, *(size_t *)total += size; }

static void expect_path(ps_status status, size_t length)
{
    expect(status == PS_OK && out.path.length == length && out.path.optimal && ps_result_state(&out.path, length));
    ps_result_free(&out.path);
}

static void use_the_lock(void)
{
    const char *deadends[] = {"0201", "0101", "0102", "1212", "2002"};
    ps_lock *lock;
    int calls = 0;
    const ps_options options = {
        .threads = 2, .max_cost = 6, .max_memory = 1 << 20, .progress = go_on, .progress_context = &calls};
    expect(ps_open_lock(deadends, 5, "0202") == 6);
    expect(ps_lock_new(&(ps_lock_spec){.deadends = deadends, .deadend_count = 5}, &lock) == PS_OK);
    const ps_space *space = ps_lock_space(lock);
    expect_path(ps_lock_solve(lock, NULL, "0202", NULL, &out.path), 6);
    expect_path(ps_bfs(space, "0000", "0202", &options, &out.path), 6);
    expect_path(ps_bidirectional_bfs(space, "0000", "0202", &options, &out.path), 6);
    expect_path(ps_astar(space, "0000", "0202", &options, &out.path), 6);
    expect_path(ps_idastar(space, "0000", "0202", &options, &out.path), 6);
    expect(calls >= 4 && ps_astar(space, "0000", "5555", &options, &out.path) == PS_TOO_FAR);

    ps_search *search;
    expect(ps_search_new(space, PS_IDASTAR, NULL, &search) == PS_OK &&
           ps_search_start(search, "0000", 1, "0202", 1) == PS_OK);
    expect(ps_search_step(search, 1) == PS_RUNNING);
    while (ps_search_step_for(search, 0.001) == PS_RUNNING) continue;
    expect_path(ps_search_result(search, &out.path), 6);
    ps_search_free(search);
    ps_lock_free(lock);
}

static void analyse_an_open_lock(const char *file)
{
    ps_lock *lock;
    ps_paths *paths;
    ps_table *table;
    uint64_t count;
    size_t bytes = 0;
    expect(ps_lock_new(NULL, &lock) == PS_OK);
    ps_space space = *ps_lock_space(lock);
    expect(ps_explore(&space, "0000", NULL, NULL, NULL, &out.layers) == PS_OK && out.layers.total == 10000 &&
           out.layers.count == 21);
    ps_layers_free(&out.layers);
    expect(ps_paths_new(&space, "0000", "0202", NULL, &paths) == PS_OK && ps_paths_count(paths, &count) == PS_OK &&
           count == 6);
    expect_path(ps_paths_next(paths, &out.path), 4);
    ps_paths_free(paths);
    expect(ps_table_from_goals(&space, "0000", 1, NULL, &table) == PS_OK && ps_table_save(table, file) == PS_OK);
    ps_table_free(table);
    expect(ps_table_load(&space, file, NULL, &table) == PS_OK && ps_table_distance(table, "5555") == 20);
    ps_table_free(table);
    expect(ps_dot(&space, "0000", NULL, 5, count_bytes, &bytes, NULL) == PS_OK && bytes > 100);

    /* It knows of no claims about a ready-made heuristic, so none may outlive that heuristic. */
    space.heuristic = one_way;
    expect(ps_check(&space, "0000", "0202", NULL) == PS_OK);
    ps_lock_free(lock);
}

static void load_the_fixtures(void)
{
    const char *const files[] = {"tests/fixtures/hashed.table", "tests/fixtures/ranked.table"};
    for (int ranked = 0; ranked < 2; ranked++) {
        ps_space space = dial_space(ranked);
        ps_table *table;
        space.heuristic = no_estimate;
        expect(ps_table_load(&space, files[ranked], NULL, &table) == PS_OK);
        expect(ps_astar(&space, "\1", "\0", NULL, &out.path) == PS_OK &&
               out.path.cost == ps_table_distance(table, "\1"));
        ps_result_free(&out.path);
        ps_table_free(table);
    }
    ps_tiles *tiles;
    expect(ps_tiles_new(&(ps_tiles_spec){.rows = 3, .columns = 3, .cache_dir = "tests/fixtures"}, &tiles) == PS_OK);
    expect(ps_tiles_prepare(tiles, &(ps_options){.max_expansions = 1}) == PS_OK); /* too few to build them */
    expect_path(ps_tiles_solve(tiles, (int[]){8, 7, 0, 6, 5, 4, 3, 2, 1}, NULL, &out.path), 26);
    ps_tiles_free(tiles);
}

int main(int argc, char **argv)
{
    const char *words[] = {"hot", "dot", "dog", "lot", "log", "cog"};
    ps_words *list;
    out.after_path = out.after_layers = UINT64_MAX / 3;
    expect(argc == 2 && ps_word_ladder("hit", "cog", words, 6) == 5 &&
           ps_sliding_puzzle((int[]){4, 1, 2, 5, 0, 3}) == 5);
    expect(ps_words_new(&(ps_words_spec){.words = words, .count = 6}, &list) == PS_OK);
    expect_path(ps_words_solve(list, "hot", "cog", NULL, &out.path), 3);
    ps_words_free(list);
    use_the_lock();
    analyse_an_open_lock(argv[1]);
    load_the_fixtures();
    expect(out.after_path == UINT64_MAX / 3 && out.after_layers == UINT64_MAX / 3);
}
