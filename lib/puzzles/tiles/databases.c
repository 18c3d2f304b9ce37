#include "puzzles/tiles/databases.h"

#include "puzzles/tiles/nibbles.h"

#include <math.h>

enum { TURNS = 8, LEAST_SEQUENCES = 128 };

/* False if this one of the symmetries would leave the grid wider than tall. */
static bool turn_upright(const psi_grid *grid, int turn, uint8_t *view)
{
    bool transposed = turn & 1;
    if (transposed ? grid->rows > grid->columns : grid->rows < grid->columns) return false;
    for (int cell = 0; cell < PSI_MIN(grid->cells, PSI_TABLE_CELLS); cell++) {
        int row = turn & 2 ? grid->rows - 1 - grid->row[cell] : grid->row[cell];
        int column = turn & 4 ? grid->columns - 1 - grid->column[cell] : grid->column[cell];
        view[cell] = (uint8_t)(transposed ? column * grid->rows + row : row * grid->columns + column);
    }
    return true;
}

static void choose_views(psi_databases *databases, const psi_grid *grid, int blank)
{
    databases->home = grid->cells;
    for (int turn = 0; turn < TURNS; turn++) {
        uint8_t view[PSI_TABLE_CELLS] = {0};
        if (!turn_upright(grid, turn, view) || view[blank] > databases->home) continue;
        if (view[blank] < databases->home) databases->view_count = 0;
        databases->home = view[blank];
        if (databases->view_count < PSI_MAX_VIEWS) memcpy(databases->views[databases->view_count++], view, sizeof view);
    }
}

/* The best that were found for square boards with the blank in a corner: compact, and unlike their mirror images. */
static const struct {
    int side, size;
    const char *rows;
} drawings[] = {
    {4, 5, "-aab aaab ccbb cccb"}, {4, 6, "-aab aabb aabb cccb"},           {4, 7, "-aaa aaaa bbbc bbbb"},
    {4, 8, "-bbb bbbb aaaa aaaa"}, {5, 6, "-aabb aaabb ccabb ccddd ccddd"},
};

/* Shares out the tiles as a drawing does, or else row by row. */
static void choose_tiles(psi_databases *databases, int size)
{
    const psi_grid *grid = &databases->grid;
    const char *drawing = NULL;
    for (size_t i = 0; i < sizeof drawings / sizeof *drawings && databases->home == 0; i++)
        if (drawings[i].side == grid->rows && grid->rows == grid->columns && drawings[i].size == size)
            drawing = drawings[i].rows;
    for (int cell = 0, dealt = 0; cell < grid->cells; cell++)
        if (cell != databases->home)
            databases->patterns[drawing ? drawing[cell + grid->row[cell]] - 'a' : dealt++ / size].tiles |= 1U << cell;
}

/* Sets the sizes for patterns of `size` tiles, and says whether they fit. */
static bool measure(psi_databases *databases, int size, size_t memory)
{
    int tiles = databases->grid.cells - 1, rest = tiles % size;
    uint64_t least_entries = (uint64_t)(tiles / size);
    for (int i = 0; i < size; i++) least_entries *= (uint64_t)(databases->grid.cells - i);
    if (least_entries / 8 > memory) return false; /* and not worth counting */

    uint64_t tables = 0, others = sizeof *databases + 8 * sizeof(psi_header);
    others += psi_cohorts_measure(&databases->cohorts[0], &databases->grid, size);
    databases->cohorts[1] = (psi_cohorts){0};
    if (rest) others += psi_cohorts_measure(&databases->cohorts[1], &databases->grid, rest);
    databases->pattern_count = (tiles + size - 1) / size;
    databases->entries = 0;
    for (int i = 0; i < databases->pattern_count; i++) {
        const psi_cohorts *cohorts = databases->patterns[i].cohorts = &databases->cohorts[i == tiles / size];
        tables += (uint64_t)cohorts->count * cohorts->bytes;
        databases->entries += (double)(cohorts->count * psi_factorial(cohorts->size));
    }
    if (tables + others + LEAST_SEQUENCES * sizeof(psi_pruner_state) > memory) return false;

    uint64_t worthwhile = LEAST_SEQUENCES + 4 * (uint64_t)sqrt(databases->entries); /* a small part of the build */
    databases->sequences = (uint32_t)PSI_MIN(worthwhile, (memory - tables - others) / sizeof(psi_pruner_state));
    databases->table_bytes = (size_t)tables;
    databases->all_bytes = (size_t)(tables + others) + databases->sequences * sizeof(psi_pruner_state);
    return true;
}

/* Two halves already solve a small board at once. On the largest boards, patterns of 7 tiles would be four as well, and
   no stronger than those of 6 at ten times the cost. */
static int largest_pattern(int cells) { return cells - 1 > 3 * 7 ? 6 : PSI_MIN(cells / 2, PSI_MAX_PATTERN); }

bool psi_databases_plan(psi_databases *databases, const psi_grid *grid, const uint8_t *homes, size_t memory)
{
    *databases = (psi_databases){0};
    psi_grid_init(&databases->grid, PSI_MAX(grid->rows, grid->columns), PSI_MIN(grid->rows, grid->columns));
    choose_views(databases, grid, homes[0]);
    for (int size = largest_pattern(grid->cells); size * PSI_MAX_PATTERNS >= grid->cells - 1; size--) {
        if (!measure(databases, size, memory)) continue;
        choose_tiles(databases, size);
        return true;
    }
    return false;
}

ps_status psi_databases_index(psi_databases *databases, const psi_grid *grid, psi_budget *budget, psi_memory *home)
{
    for (int i = 0; i < 2 && databases->cohorts[i].size; i++) PSI_TRY(psi_cohorts_number(&databases->cohorts[i], home));
    return psi_pruner_build(grid, databases->sequences, &budget->memory, home, &databases->pruner);
}

void psi_databases_attach(psi_databases *databases, const uint8_t *tables)
{
    for (psi_pattern *pattern = databases->patterns; pattern < databases->patterns + databases->pattern_count;
         pattern++) {
        pattern->bits = tables;
        tables += pattern->cohorts->count * pattern->cohorts->bytes;
    }
}

ps_status psi_databases_build(psi_databases *databases, psi_budget *budget, psi_memory *home)
{
    uint64_t *tables = NULL;
    PSI_TRY(psi_zeroed(home, &tables, databases->table_bytes / sizeof *tables));
    psi_databases_attach(databases, (const uint8_t *)tables);
    budget->stats.stored = 0;
    for (int i = 0; i < databases->pattern_count; i++) {
        const psi_pattern *pattern = &databases->patterns[i];
        PSI_TRY(psi_pattern_build(pattern, databases->home, tables, databases->entries, budget));
        tables += pattern->cohorts->count * pattern->cohorts->bytes / sizeof *tables;
    }
    return PS_OK;
}

int psi_databases_find(const psi_databases *databases, int view, const uint8_t *board, const uint8_t *homes,
                       psi_pattern_entry *entries)
{
    const uint8_t *upright = databases->views[view];
    uint8_t seen[PSI_TABLE_CELLS];
    for (int cell = 0; cell < databases->grid.cells; cell++) seen[upright[cell]] = upright[homes[board[cell]]];
    int sum = 0;
    for (int i = 0; i < databases->pattern_count; i++) {
        if (!psi_pattern_find(&databases->patterns[i], seen, databases->home, &entries[i])) return -1;
        sum += entries[i].distance;
    }
    return sum;
}
