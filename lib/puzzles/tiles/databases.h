/* A set of pattern databases that covers every tile once.

   They are made for the board as seen upright: turned so that it is no wider than tall, with the goal's blank as near
   the first cell as can be. Each tile is named by its home cell there, so goals that differ by a turn, or in the tiles'
   numbers, have the same databases. If another turn puts the goal's blank in the same cell, it is a second view, whose
   estimate is as good. */
#ifndef PSI_TILES_DATABASES_H
#define PSI_TILES_DATABASES_H

#include "base/files.h"
#include "puzzles/tiles/pattern.h"
#include "puzzles/tiles/pruner.h"

enum { PSI_MAX_PATTERNS = 6, PSI_MAX_VIEWS = 2, PSI_TABLE_CELLS = PS_MAX_TILES_TABLE_CELLS };

typedef struct psi_databases {
    psi_grid grid; /* upright */
    int home;      /* of the blank */
    int view_count, pattern_count;
    uint8_t views[PSI_MAX_VIEWS][PSI_TABLE_CELLS]; /* the upright cell for each of the user's */
    psi_cohorts cohorts[2];                        /* for the last pattern if it is smaller, and for the others */
    psi_pattern patterns[PSI_MAX_PATTERNS];
    uint32_t sequences; /* for the pruner */
    psi_pruner_state *pruner;
    double entries;
    size_t table_bytes, all_bytes;
    psi_mapping file;
} psi_databases;

/* Chooses the largest patterns whose all_bytes fit in `memory`, for a goal with these homes. False if none do.
   The databases may not be moved afterwards. */
bool psi_databases_plan(psi_databases *databases, const psi_grid *grid, const uint8_t *homes, size_t memory);

/* Makes all but the tables, and then the tables. What lasts belongs to `home`. */
ps_status psi_databases_index(psi_databases *databases, const psi_grid *grid, psi_budget *budget, psi_memory *home);
ps_status psi_databases_build(psi_databases *databases, psi_budget *budget, psi_memory *home);

/* Gives the patterns their bits, which follow each other in `tables`. */
void psi_databases_attach(psi_databases *databases, const uint8_t *tables);

/* Finds the user's board in each pattern of one view, and returns the sum of the distances. That is -1 if a pattern
   cannot lead it home, since the board is unsolvable or the table was forged. */
int psi_databases_find(const psi_databases *databases, int view, const uint8_t *board, const uint8_t *homes,
                       psi_pattern_entry *entries);

/* Maps the tables from a folder, if it has just these; or writes them there. */
bool psi_cache_load(psi_databases *databases, const char *folder);
ps_status psi_cache_save(const psi_databases *databases, const char *folder);

#endif
