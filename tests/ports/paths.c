/* Prints the paths that many seeded searches find. Most have rivals of equal cost, yet every port must print the same.
 */
#include <puzzlesearch.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROUNDS = 20, SIDE = 6, WORD_COUNT = 400 };

static uint32_t scramble(uint32_t number) { return (number * 2654435761U >> 16) * 40503U >> 12; }

static void require(ps_status status)
{
    if (status == PS_OK || status == PS_NO_PATH) return;
    printf("%s\n", ps_last_error());
    exit(EXIT_FAILURE);
}

static void print(const char *what, ps_status status, ps_result *path)
{
    require(status);
    printf("%s: %s, cost %.9f:", what, ps_status_text(status), status == PS_OK ? path->cost : 0);
    for (size_t i = 0; i < path->length; i++) printf(" %d", path->moves[i]);
    printf("\n");
    ps_result_free(path);
}

static void search_every_way(const char *what, const ps_space *space, const void *start, const void *goal)
{
    ps_result path;
    ps_paths *paths;
    ps_table *table;
    print(what, ps_bfs(space, start, goal, NULL, &path), &path);
    print(what, ps_bidirectional_bfs(space, start, goal, NULL, &path), &path);
    print(what, ps_astar(space, start, goal, NULL, &path), &path);
    print(what, ps_astar(space, start, goal, &(ps_options){.weight = 1.7}, &path), &path);
    print(what, ps_idastar(space, start, goal, NULL, &path), &path);

    require(ps_paths_new(space, start, goal, NULL, &paths));
    for (int i = 0; i < 3; i++) print(what, ps_paths_next(paths, &path), &path);
    ps_paths_free(paths);

    require(ps_table_from_goals(space, goal, 1, NULL, &table));
    print(what, ps_table_path(table, start, &path), &path);
    ps_table_free(table);
}

/* A torus whose steps cost tenths, which round. The state is a native integer, so its bytes differ by byte order. */
static void torus_neighbors(const void *state, ps_edges *out, void *context)
{
    static const uint32_t steps[] = {1, SIDE, SIDE * SIDE - 1, SIDE * SIDE - SIDE};
    uint32_t cell = *(const uint32_t *)state, seed = *(uint32_t *)context;
    for (int move = 0; move < 4; move++) {
        uint32_t next = (cell + steps[move]) % (SIDE * SIDE);
        ps_emit(out, &next, move, (1 + scramble(seed + cell * next) % 3) / 10.0);
    }
}

static void solve_torus(uint32_t seed)
{
    ps_space space = {.state_size = sizeof seed, .context = &seed, .neighbors = torus_neighbors, .reversible = true};
    uint32_t start = 0, goal = scramble(seed) % (SIDE * SIDE);
    search_every_way("torus", &space, &start, &goal);
}

static void solve_lock(uint32_t seed)
{
    const char *deadends[] = {"0100", "0010", "9000"};
    char target[8];
    uint64_t start[4], goal[4];
    ps_lock *lock;
    ps_result path;
    snprintf(target, sizeof target, "%04u", (unsigned)(scramble(seed) % 10000));
    require(ps_lock_new(&(ps_lock_spec){.deadends = deadends, .deadend_count = 3}, &lock));
    print("lock", ps_lock_solve(lock, "0000", target, NULL, &path), &path);
    require(ps_lock_encode(lock, "0000", start));
    require(ps_lock_encode(lock, target, goal));
    search_every_way("lock", ps_lock_space(lock), start, goal);
    ps_lock_free(lock);
}

static void solve_ladder(uint32_t seed)
{
    char text[5 * WORD_COUNT];
    ps_words *words;
    ps_result path;
    for (uint32_t i = 0; i < sizeof text; i++) text[i] = "abcdef\n"[i % 5 == 4 ? 6 : scramble(seed + i * i) % 6];
    require(ps_words_new(&(ps_words_spec){.text = text, .text_size = sizeof text}, &words));
    const char *from = ps_words_at(words, 0), *to = ps_words_at(words, ps_words_count(words) - 1);
    print("ladder", ps_words_solve(words, from, to, NULL, &path), &path);
    ps_words_free(words);
}

static void solve_tiles(uint32_t seed)
{
    int board[9] = {0};
    ps_tiles *tiles;
    ps_result path;
    for (uint32_t i = 0; i < 9; i++) {
        uint32_t other = scramble(seed + i) % (i + 1);
        board[i] = board[other];
        board[other] = (int)i;
    }
    require(ps_tiles_new(&(ps_tiles_spec){.rows = 3, .columns = 3}, &tiles));
    print("tiles", ps_tiles_solve(tiles, board, NULL, &path), &path);
    print("tiles", ps_tiles_solve_quickly(tiles, board, NULL, &path), &path);
    require(ps_tiles_prepare(tiles, NULL));
    print("tiles", ps_tiles_solve(tiles, board, NULL, &path), &path);
    ps_tiles_free(tiles);
}

int main(void)
{
    for (uint32_t seed = 1000; seed <= 1000 * ROUNDS; seed += 1000) {
        solve_torus(seed);
        solve_lock(seed);
        solve_ladder(seed);
        solve_tiles(seed);
    }
}
