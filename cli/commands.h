/* What main chooses from: the kinds of puzzle, and the commands. Each command reports its own outcome. */
#ifndef COMMANDS_H
#define COMMANDS_H

#include "puzzle.h"

extern const puzzle_kind lock_kind, ladder_kind, tiles_kind;

ps_status run_solve(puzzle *it);
ps_status run_list(puzzle *it);
ps_status run_compare(puzzle *it);
ps_status run_explore(puzzle *it);
ps_status run_generate(puzzle *it);
ps_status run_words(const request *asked);

#endif
