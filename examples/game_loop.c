/* A game that thinks for 2 ms a frame, and a player who takes every hint that it gives. */
#include "must.h"

int main(void)
{
    int board[] = {1, 3, 5, 6, 0, 13, 14, 9, 11, 4, 8, 12, 10, 7, 15, 2};
    unsigned char state[PS_MAX_TILES_SIDE * PS_MAX_TILES_SIDE];
    ps_tiles *tiles;
    must(ps_tiles_new(&(ps_tiles_spec){.rows = 4, .columns = 4}, &tiles));
    must(ps_tiles_encode(tiles, board, state));

    ps_search *search;
    must(ps_search_new(ps_tiles_space(tiles), PS_ASTAR, NULL, &search));
    must(ps_search_start(search, state, 1, NULL, 0));

    for (int frame = 1, solved = false; !solved; frame++) {
        /* A real game reads its input and draws here. */
        if (ps_search_step_for(search, 0.002) == PS_RUNNING) continue;

        ps_result hint;
        must(ps_search_result(search, &hint));
        solved = hint.length == 0;
        if (!solved) {
            printf("frame %d: slide %d, then %zu more\n", frame, hint.moves[0], hint.length - 1);
            /* The player has moved, so think again from there, in the same memory. */
            must(ps_search_start(search, ps_result_state(&hint, 1), 1, NULL, 0));
        }
        ps_result_free(&hint);
    }
    ps_search_free(search);
    ps_tiles_free(tiles);
}
