/* A rectangle of cells, numbered row by row, and what can be said of a board on it without searching.
   Here a board is one byte a cell. */
#ifndef PSI_TILES_GRID_H
#define PSI_TILES_GRID_H

#include "base/compiler.h"

#include <puzzlesearch/tiles.h>
#include <stdlib.h>

enum { PSI_MAX_CELLS = PS_MAX_TILES_SIDE * PS_MAX_TILES_SIDE, PSI_NO_CELL = -1 };

/* The ways that the blank can move. */
enum { PSI_UP, PSI_LEFT, PSI_RIGHT, PSI_DOWN, PSI_WAYS };

typedef struct psi_grid {
    int rows, columns, cells;
    uint8_t row[PSI_MAX_CELLS], column[PSI_MAX_CELLS];
    int16_t beside[PSI_MAX_CELLS][PSI_WAYS]; /* or PSI_NO_CELL */
} psi_grid;

void psi_grid_init(psi_grid *grid, int rows, int columns);

static inline int psi_grid_distance(const psi_grid *grid, int a, int b)
{
    return abs(grid->row[a] - grid->row[b]) + abs(grid->column[a] - grid->column[b]);
}

static inline int psi_grid_blank(const psi_grid *grid, const uint8_t *board)
{
    const uint8_t *blank = memchr(board, 0, (size_t)grid->cells);
    return blank ? (int)(blank - board) : 0;
}

/* Sets places[tile] to the cell of each tile. */
void psi_grid_locate(const psi_grid *grid, const uint8_t *board, uint8_t *places);

/* In these, `homes` are the places of the goal. */

bool psi_grid_solvable(const psi_grid *grid, const uint8_t *board, const uint8_t *homes);

/* Manhattan distance with linear conflict: never more than the moves that are needed, and 0 only at the goal. */
int psi_grid_estimate(const psi_grid *grid, const uint8_t *board, const uint8_t *homes);

#endif
