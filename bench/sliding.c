#include "sliding.h"

enum { MAX_BOARDS = 4000 };

static grid puzzle;
typedef uint8_t distances[8][256]; /* of two cells' tiles from their places on some board */

static distances to_goal;
static uint64_t boards[MAX_BOARDS];
static int lengths[MAX_BOARDS], board_count;
uint64_t board_expansions;

static void tile_neighbors(const void *state, ps_edges *out, void *context)
{
    const grid *g = context;
    uint64_t board = *(const uint64_t *)state;
    int blank = blank_cell(board);
    for (const int8_t *cell = g->next_to[blank]; *cell >= 0; cell++) {
        uint64_t next = slide(board, *cell, blank);
        ps_emit(out, &next, tile_at(board, *cell), 1);
    }
}

static void measure_to(uint64_t board, distances table)
{
    int places[16] = {0};
    for (int cell = 0; cell < puzzle.cells; cell++) places[tile_at(board, cell)] = cell;
    for (int i = 0; i < 8; i++)
        for (int pair = 0; pair < 256; pair++) {
            int sum = 0;
            for (int half = 0; half < 2; half++) {
                int tile = pair >> 4 * half & 15, cell = 2 * i + half;
                if (tile && cell < puzzle.cells)
                    sum += places[tile] ? puzzle.distance[places[tile]][cell] : puzzle.distance[cell][0];
            }
            table[i][pair] = (uint8_t)sum;
        }
}

static inline int look_up(distances table, uint64_t board)
{
    int sum = 0;
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++) sum += table[i][board >> 8 * i & 255];
    return sum;
}

static double manhattan(const void *state, const void *goal, void *context)
{
    (void)goal, (void)context;
    return look_up(to_goal, *(const uint64_t *)state);
}

/* It keeps a table for the goal, and one for the last other board that it was asked about. */
static double manhattan_between(const void *state, const void *other, void *context)
{
    static distances to_last;
    static uint64_t last;
    (void)context;
    uint64_t from = *(const uint64_t *)state, to = *(const uint64_t *)other;
    if (to == puzzle.goal || from == puzzle.goal) return look_up(to_goal, from ^ to ^ puzzle.goal);
    if (to != last) measure_to(last = to, to_last);
    return look_up(to_last, from);
}

static void tile_expand(const ps_node *node, ps_edges *out, void *context)
{
    const grid *g = context;
    uint64_t board = *(const uint64_t *)node->state;
    int blank = blank_cell(board), estimate = (int)node->estimate, last = node->has_last_move ? node->last_move : 0;
    bool deferred = false;
    for (const int8_t *cell = g->next_to[blank]; *cell >= 0; cell++) {
        int tile = tile_at(board, *cell), left = estimate + g->distance[tile][blank] - g->distance[tile][*cell];
        if (tile == last) continue;
        if (1 + left > node->limit) {
            deferred = true;
            continue;
        }
        uint64_t next = slide(board, *cell, blank);
        ps_emit_estimated(out, &next, tile, 1, left);
    }
    if (deferred) ps_edges_defer(out, estimate + 2);
}

#define TILES .state_size = sizeof(uint64_t), .context = &puzzle, .neighbors = tile_neighbors, .reversible = true

const ps_space tile_space = {TILES, .heuristic = manhattan};
const ps_space expanding_tile_space = {TILES, .heuristic = manhattan, .expand = tile_expand};
const ps_space symmetric_tile_space = {TILES, .heuristic = manhattan_between, .symmetric_heuristic = true};

void pick_boards(int rows, int columns, int count, int walk, int length, uint64_t least, uint64_t most)
{
    grid_init(&puzzle, rows, columns);
    measure_to(puzzle.goal, to_goal);
    for (board_count = 0; board_count < count;) {
        uint64_t board = puzzle.goal, nodes;
        for (int step = 0; step < walk; step++) {
            int blank = blank_cell(board);
            uint32_t choices = 0;
            while (puzzle.next_to[blank][choices] >= 0) choices++;
            board = slide(board, puzzle.next_to[blank][random_below(choices)], blank);
        }
        int found = baseline_idastar(&puzzle, board, most / 3, &nodes);
        if (found < 0 || (length && found != length) || nodes < least || nodes > most) continue;
        boards[board_count] = board;
        lengths[board_count++] = found;
    }
}

void pick_large_boards(void) { pick_boards(4, 4, 3, 1000, 0, 10000000, 30000000); }
void pick_small_boards(void) { pick_boards(3, 3, MAX_BOARDS, 300, 0, 0, 100000000); }

int64_t each_board(int (*solve)(const grid *, uint64_t))
{
    int64_t digest = 0;
    for (int i = 0; i < board_count; i++) digest = fold(digest, solve(&puzzle, boards[i]));
    return digest;
}

int64_t each_board_through(driver *search, const ps_space *space, ps_options options)
{
    board_expansions = 0;
    int64_t digest = 0;
    for (int i = 0; i < board_count; i++) {
        ps_result result;
        ps_status status = search(space, &boards[i], &puzzle.goal, &options, &result);
        board_expansions += result.stats.expanded;
        int length = (int)result.length;
        ps_result_free(&result);
        if (status != PS_OK || length != lengths[i]) return WRONG;
        digest = fold(digest, length);
    }
    return digest;
}

static int unbounded_idastar(const grid *g, uint64_t board)
{
    uint64_t nodes;
    return baseline_idastar(g, board, UINT64_MAX, &nodes);
}

int64_t idastar_theirs(void) { return each_board(unbounded_idastar); }
