/* A large board under a time limit gets the best solution that can be found in the time, and what is proven of it. */
#ifndef BEST_IN_TIME_H
#define BEST_IN_TIME_H

#include "puzzle.h"

bool wants_best_in_time(const puzzle *it);

/* As puzzle_solve. */
ps_status best_in_time(puzzle *it, const ps_options *options, ps_result *out);

#endif
