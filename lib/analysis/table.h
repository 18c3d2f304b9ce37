/* The inside of a ps_table. */
#ifndef PSI_TABLE_H
#define PSI_TABLE_H

#include "engine/costs.h"
#include "engine/query.h"
#include "engine/store.h"

#include <puzzlesearch/table.h>

/* An entry's number is its state's rank in a dense table, and otherwise its node in `store`. */
struct ps_table {
    psi_query query; /* first, for psi_query_new */
    bool dense;
    psi_store store;
    size_t count;
    psi_costs costs;
    double elsewhere; /* a lower bound for states with no cost; INFINITY if they are proven dead ends */
    uint64_t *goals;  /* entries, ascending: with moves that cost nothing, a cost of 0 does not make a goal */
    size_t goal_count;
};

/* Sets `entry`, to `count` or more if the state has none. */
ps_status psi_table_entry(const ps_table *table, const void *state, uint64_t *entry);

/* Frees all that building it took: every array but those that it lists. */
void psi_table_trim(ps_table *table);

/* Ends a constructor: sets `out` to the table, or frees it. */
ps_status psi_table_deliver(ps_table *table, ps_status status, ps_table **out);

/* Fills a dense table outward from the query's starts. */
ps_status psi_table_sweep(ps_table *table);

#endif
