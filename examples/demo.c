/* The three ready-made puzzles, each solved and printed step by step. */
#include "must.h"

static void open_a_lock(void)
{
    const char *deadends[] = {"0201", "0101", "0102", "1212", "2002"};
    ps_lock *lock;
    ps_result path;
    must(ps_lock_new(&(ps_lock_spec){.deadends = deadends, .deadend_count = 5}, &lock));
    must(ps_lock_solve(lock, "0000", "0202", NULL, &path));

    printf("Lock: 0000 to 0202 in %zu turns, around 5 dead ends\n", path.length);
    for (size_t i = 0; i <= path.length; i++) {
        char code[5];
        ps_lock_decode(lock, ps_result_state(&path, i), code);
        printf("  %s", code);
    }
    puts("\n");
    ps_result_free(&path);
    ps_lock_free(lock);
}

static void solve_a_ladder(void)
{
    const char *list[] = {"cold", "bold", "bolt", "boat", "cord", "word", "wood", "card", "cart", "ward", "warm"};
    ps_words *words;
    ps_result path;
    must(ps_words_new(&(ps_words_spec){.words = list, .count = sizeof list / sizeof *list}, &words));
    must(ps_words_solve(words, "cold", "warm", NULL, &path));

    printf("Ladder: cold to warm in %zu words\n", path.length + 1);
    for (size_t i = 0; i <= path.length; i++) printf("  %s", ps_words_decode(words, ps_result_state(&path, i)));
    puts("\n");
    ps_result_free(&path);
    ps_words_free(words);
}

static void slide_a_board(void)
{
    int board[] = {4, 1, 2, 5, 0, 3};
    ps_tiles *tiles;
    ps_result path;
    must(ps_tiles_new(&(ps_tiles_spec){.rows = 2, .columns = 3}, &tiles));
    must(ps_tiles_solve(tiles, board, NULL, &path));

    printf("Tiles: 412/503 in %zu moves\n", path.length);
    for (int row = 0; row < 2; row++) {
        for (size_t i = 0; i <= path.length; i++) {
            ps_tiles_decode(tiles, ps_result_state(&path, i), board);
            printf(i ? "   " : " ");
            for (int column = 0; column < 3; column++) printf(" %c", ".12345"[board[3 * row + column]]);
        }
        puts("");
    }
    puts("");
    ps_result_free(&path);
    ps_tiles_free(tiles);
}

int main(void)
{
    open_a_lock();
    solve_a_ladder();
    slide_a_board();
}
