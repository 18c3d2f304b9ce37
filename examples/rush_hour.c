/* A level designer's questions about a Rush Hour board: the next move, the hardest position, and how many solutions. */
#include "rules/rush_hour.h"
#include "must.h"

#include <inttypes.h>

typedef struct survey {
    size_t positions;
    double most_moves;
    char hardest[LOT_CELLS];
} survey;

static bool note_position(const void *state, double moves, void *context)
{
    survey *so_far = context;
    so_far->positions++;
    if (moves > so_far->most_moves) {
        so_far->most_moves = moves;
        memcpy(so_far->hardest, state, LOT_CELLS);
    }
    return true;
}

static void give_hint(const ps_table *table, const char *board)
{
    ps_result path;
    must(ps_table_path(table, board, &path));
    char hint[32] = "drive out";
    if (path.length > 0) rush_hour.format_move(path.moves[0], hint, sizeof hint, NULL);
    printf("%zu moves to win; hint: %s\n", path.length, hint);
    ps_result_free(&path);
}

static void count_solutions(const char *board)
{
    ps_paths *paths;
    uint64_t count;
    must(ps_paths_new(&rush_hour, board, NULL, NULL, &paths));
    bool exact = ps_paths_count(paths, &count) == PS_OK;
    if (count == 1) puts("the shortest solution is unique");
    else printf("%s%" PRIu64 " shortest solutions\n", exact ? "" : "over ", count);
    ps_paths_free(paths);
}

int main(int argc, char **argv)
{
    const char *board = argc > 1 ? argv[1] : "BBoooHEooFoHEAAFoHEooFooGoooCCGoDDDo";
    if (strlen(board) != LOT_CELLS || strspn(board, "oxABCDEFGHIJKLMNOPQRSTUVWXYZ") != LOT_CELLS) {
        fputs("usage: rush_hour [BOARD], where a board is 36 cells: o empty, x wall, A to Z vehicles\n", stderr);
        return 2;
    }

    ps_table *table;
    must(ps_table_from_start(&rush_hour, board, NULL, NULL, &table));
    give_hint(table, board);
    count_solutions(board);

    survey all = {.most_moves = -1};
    must(ps_table_each(table, note_position, &all));
    printf("the hardest of %zu positions takes %g moves:\n", all.positions, all.most_moves);
    for (int row = 0; row < LOT_SIDE; row++) printf("  %.6s\n", &all.hardest[row * LOT_SIDE]);
    ps_table_free(table);
}
