/* Every call that takes ps_options, made on a graph and checked against the naive answer. */
#ifndef CALLS_H
#define CALLS_H

#include "graph.h"

/* The first are the values of ps_algorithm. */
enum { DRIVERS = PS_ANYTIME + 1, EXPLORE = DRIVERS, TABLE_FROM_GOALS, TABLE_FROM_START, PATHS, CHECK, DOT, CALLS };

/* Makes the call, frees what it made, and gives its first failure or PS_OK. The test fails on an answer or a proof that
   is wrong, and on a partial answer that is. `options` may be NULL. */
ps_status checked_call(int call, const graph *g, const ps_options *options);

/* The same, for a call that must end in an answer or a proof. */
void expect_answer(int call, const graph *g, const ps_options *options);

/* As expect_survives_refusals. */
void expect_call_survives_refusals(int call, const graph *g, unsigned threads);

typedef ps_status driver_call(const ps_space *, const void *, const void *, const ps_options *, ps_result *);
extern driver_call *const drivers[DRIVERS];

static inline bool searches_backward(int driver)
{
    return driver == PS_BIDIRECTIONAL_BFS || driver == PS_BIDIRECTIONAL_ASTAR;
}

static inline bool seeks_the_best(int driver) { return driver != PS_GREEDY && driver != PS_BEAM; }

/* Whether a driver ended in an answer, in a proof or, if it need not find every path, by giving up. */
bool is_conclusion(int driver, const graph *g, ps_status status);

/* Starts a search with all the graph's starts and goals. */
ps_status start_search(ps_search *search, int driver, const graph *g);

/* Checks what a driver gave, whatever its status. */
void expect_outcome(int driver, const graph *g, const ps_options *options, ps_status status, const ps_result *path);

/* Builds the table of TABLE_FROM_GOALS or TABLE_FROM_START. */
ps_status build_table(int call, const graph *g, const ps_options *options, ps_table **out);

/* Checks all that such a table says. Only what allocates can fail. */
ps_status checked_table(int call, const graph *g, const ps_options *options, const ps_table *table);

#endif
