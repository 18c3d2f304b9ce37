/* A 64-byte state: breadth-first search on the 8x8 sliding puzzle, a byte a cell. */
#include "bench.h"
#include "containers.h"

enum { SIDE = 8, CELLS = SIDE * SIDE, BOARDS = 3, MOVES = 15 };

typedef struct board {
    uint8_t tile[CELLS];
} board;

static board goal, starts[BOARDS];

static inline int blank_cell(const board *from) { return (int)((const uint8_t *)memchr(from, 0, CELLS) - from->tile); }

/* The cell in one of four directions, or -1. */
static inline int next_to(int cell, int direction)
{
    switch (direction) {
    case 0: return cell >= SIDE ? cell - SIDE : -1;
    case 1: return cell % SIDE > 0 ? cell - 1 : -1;
    case 2: return cell % SIDE < SIDE - 1 ? cell + 1 : -1;
    default: return cell + SIDE < CELLS ? cell + SIDE : -1;
    }
}

static inline board slide(board from, int cell, int blank)
{
    from.tile[blank] = from.tile[cell];
    from.tile[cell] = 0;
    return from;
}

/* No tile moves twice, so the walk is a shortest path. A walk that traps itself begins again. */
static board walk_from_goal(void)
{
    for (;;) {
        board at = goal;
        for (int moves = 0, blank = 0, tries = 0; tries < 10 * MOVES; tries++) {
            int cell = next_to(blank, (int)random_below(4));
            if (cell < 0 || at.tile[cell] != cell) continue;
            at = slide(at, cell, blank);
            blank = cell;
            if (++moves == MOVES) return at;
        }
    }
}

/* The baseline stores each board once. Its index holds node numbers with their hashes, so it regrows without them. */
typedef struct node {
    board board;
    uint32_t parent;
    int8_t blank, last_blank;
} node;

static LIST(node) nodes;

typedef struct entry {
    uint32_t hash, node;
} entry;

static inline entry newest_entry(void)
{
    uint64_t words[CELLS / 8], sum = 0;
    memcpy(words, &nodes.at[nodes.count - 1].board, CELLS);
    for (int i = 0; i < CELLS / 8; i++) sum = (sum << 23 | sum >> 41) + words[i] * 0xff51afd7ed558ccdU;
    return (entry){MIX(sum ^ sum >> 32), (uint32_t)nodes.count - 1};
}

#define KEY_HASH(k) ((k).hash)
#define KEY_EQUAL(a, b) ((a).hash == (b).hash && !memcmp(&nodes.at[(a).node].board, &nodes.at[(b).node].board, CELLS))
HASH_TABLE(boards, entry, char, 0, KEY_HASH, KEY_EQUAL)

static int baseline_bfs(const board *start, khash_t(boards) * seen)
{
    int fresh;
    APPEND(nodes, ((node){*start, 0, (int8_t)blank_cell(start), -1}));
    kh_put(boards, seen, newest_entry(), &fresh);
    size_t head = 0;
    for (int moves = 1; head < nodes.count; moves++)
        for (size_t end = nodes.count; head < end; head++) {
            node from = nodes.at[head];
            for (int direction = 0; direction < 4; direction++) {
                int cell = next_to(from.blank, direction);
                if (cell < 0 || cell == from.last_blank) continue;
                APPEND(nodes, ((node){slide(from.board, cell, from.blank), (uint32_t)head, (int8_t)cell, from.blank}));
                kh_put(boards, seen, newest_entry(), &fresh);
                if (!fresh) nodes.count--;
                else if (cell == 0 && !memcmp(&nodes.at[nodes.count - 1].board, &goal, CELLS)) return moves;
            }
        }
    return -1;
}

static int64_t wide_theirs(void)
{
    int64_t moves = 0;
    for (int i = 0; i < BOARDS; i++) {
        khash_t(boards) *seen = kh_init(boards);
        nodes.count = 0;
        moves += baseline_bfs(&starts[i], seen);
        kh_destroy(boards, seen);
    }
    return moves;
}

static void wide_neighbors(const void *state, ps_edges *out, void *context)
{
    (void)context;
    const board *from = state;
    int blank = blank_cell(from);
    for (int direction = 0; direction < 4; direction++) {
        int cell = next_to(blank, direction);
        if (cell < 0) continue;
        board next = slide(*from, cell, blank);
        ps_emit(out, &next, direction, 1);
    }
}

static int64_t wide_ours(void)
{
    ps_space space = {.state_size = sizeof(board), .neighbors = wide_neighbors, .reversible = true};
    for (int i = 0; i < BOARDS; i++) {
        ps_result result;
        bool right = ps_bfs(&space, &starts[i], &goal, NULL, &result) == PS_OK && result.length == MOVES;
        ps_result_free(&result);
        if (!right) return WRONG;
    }
    return (int64_t)BOARDS * MOVES;
}

static bool wide(void)
{
    for (int cell = 0; cell < CELLS; cell++) goal.tile[cell] = (uint8_t)cell;
    for (int i = 0; i < BOARDS; i++) starts[i] = walk_from_goal();
    return race(wide_theirs, wide_ours, 1, 1);
}

const workload wide_workloads[] = {{"bfs-64-bytes", wide}, {0}};
