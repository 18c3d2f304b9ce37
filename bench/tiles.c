/* The four drivers on sliding tiles. */
#include "bench.h"
#include "tiles_baseline.h"

enum { MAX_BOARDS = 4000 };

typedef ps_status driver(const ps_space *, const void *, const void *, const ps_options *, ps_result *);

static grid puzzle;
static uint8_t byte_distance[8][256];
static uint64_t boards[MAX_BOARDS];
static int lengths[MAX_BOARDS], board_count;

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

static double manhattan(const void *state, const void *goal, void *context)
{
    (void)goal, (void)context;
    uint64_t board = *(const uint64_t *)state;
    int sum = 0;
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++) sum += byte_distance[i][board >> 8 * i & 255];
    return sum;
}

/* Random walks from the goal, kept when their solution's length and IDA* effort are in range. */
static void pick_boards(int rows, int columns, int count, int walk, int length, uint64_t least, uint64_t most)
{
    grid_init(&puzzle, rows, columns);
    for (int i = 0; i < 8; i++)
        for (int pair = 0; pair < 256; pair++)
            byte_distance[i][pair] =
                (uint8_t)(puzzle.distance[pair & 15][2 * i] + puzzle.distance[pair >> 4][2 * i + 1]);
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

static void pick_large_boards(void) { pick_boards(4, 4, 3, 1000, 0, 10000000, 30000000); }

static int64_t each_board(int (*solve)(const grid *, uint64_t))
{
    int64_t digest = 0;
    for (int i = 0; i < board_count; i++) digest = fold(digest, solve(&puzzle, boards[i]));
    return digest;
}

static int64_t each_board_through(driver *search, unsigned threads)
{
    ps_space space = {.state_size = sizeof(uint64_t),
                      .context = &puzzle,
                      .neighbors = tile_neighbors,
                      .heuristic = manhattan,
                      .reversible = true};
    int64_t digest = 0;
    for (int i = 0; i < board_count; i++) {
        ps_result result;
        ps_status status = search(&space, &boards[i], &puzzle.goal, &(ps_options){.threads = threads}, &result);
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

static int64_t astar_theirs(void) { return each_board(baseline_astar); }
static int64_t astar_ours(void) { return each_board_through(ps_astar, 1); }
static int64_t bfs_theirs(void) { return each_board(baseline_bfs); }
static int64_t bfs_ours(void) { return each_board_through(ps_bfs, 1); }
static int64_t bidirectional_theirs(void) { return each_board(baseline_bidirectional); }
static int64_t bidirectional_ours(void) { return each_board_through(ps_bidirectional_bfs, 1); }
static int64_t idastar_theirs(void) { return each_board(unbounded_idastar); }
static int64_t idastar_ours(void) { return each_board_through(ps_idastar, 1); }
static int64_t idastar_on_two(void) { return each_board_through(ps_idastar, 2); }

static bool astar(void)
{
    pick_large_boards();
    return race(astar_theirs, astar_ours, 2.5, 0.7);
}

static bool astar_small(void)
{
    pick_boards(3, 3, MAX_BOARDS, 300, 0, 0, 100000000);
    return race(astar_theirs, astar_ours, 1, 0);
}

static bool bfs(void)
{
    pick_boards(3, 4, 2, 120, 26, 0, 100000000);
    return race(bfs_theirs, bfs_ours, 2.2, 0.7);
}

static bool bidirectional(void)
{
    pick_boards(4, 4, 3, 150, 40, 0, 20000000);
    return race(bidirectional_theirs, bidirectional_ours, 2.2, 0.7);
}

static bool idastar(void)
{
    pick_large_boards();
    return race(idastar_theirs, idastar_ours, 0.5, 0);
}

static bool idastar_threads(void)
{
    pick_large_boards();
    return race(idastar_ours, idastar_on_two, 1.6, 0);
}

const workload tile_workloads[] = {
    {"astar", astar},     {"astar-small", astar_small},         {"bfs", bfs}, {"bidirectional", bidirectional},
    {"idastar", idastar}, {"threads-idastar", idastar_threads}, {0},
};
