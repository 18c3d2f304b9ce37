#include "tiles_baseline.h"

#include "bench.h"
#include "containers.h"

HASH_TABLE(map, uint64_t, uint32_t, 1, MIX, kh_int64_hash_equal)
HASH_TABLE(set, uint64_t, char, 0, MIX, kh_int64_hash_equal)

enum { NO_CELL = 16, MAX_COST = 96 };

typedef struct node {
    uint64_t board;
    uint32_t parent;
    uint8_t g, h, blank, last_blank;
} node;

void grid_init(grid *g, int rows, int columns)
{
    *g = (grid){.cells = rows * columns};
    for (int cell = 0; cell < g->cells; cell++) {
        int8_t *next = g->next_to[cell];
        if (cell >= columns) *next++ = (int8_t)(cell - columns);
        if (cell % columns > 0) *next++ = (int8_t)(cell - 1);
        if (cell % columns < columns - 1) *next++ = (int8_t)(cell + 1);
        if (cell + columns < g->cells) *next++ = (int8_t)(cell + columns);
        *next = -1;
        for (int tile = 1; tile < g->cells; tile++)
            g->distance[tile][cell] =
                (int8_t)(abs(tile / columns - cell / columns) + abs(tile % columns - cell % columns));
        g->goal |= (uint64_t)cell << 4 * cell;
    }
}

static node root(const grid *g, uint64_t board)
{
    node n = {.board = board, .blank = (uint8_t)blank_cell(board), .last_blank = NO_CELL};
    for (int cell = 0; cell < g->cells; cell++) n.h = (uint8_t)(n.h + g->distance[tile_at(board, cell)][cell]);
    return n;
}

static inline node child(const grid *g, node from, size_t parent, int cell)
{
    const int8_t *distance = g->distance[tile_at(from.board, cell)];
    return (node){slide(from.board, cell, from.blank),
                  (uint32_t)parent,
                  (uint8_t)(from.g + 1),
                  (uint8_t)(from.h - distance[cell] + distance[from.blank]),
                  (uint8_t)cell,
                  from.blank};
}

/* The board must be solvable. */
int baseline_astar(const grid *g, uint64_t start)
{
    static LIST(uint32_t) open[MAX_COST][MAX_COST]; /* [f][g]; empty between calls */
    int deepest[MAX_COST] = {0}, fresh;
    LIST(node) nodes = {0};
    khash_t(map) *index = kh_init(map);
    APPEND(nodes, root(g, start));
    khint_t slot = kh_put(map, index, start, &fresh);
    kh_val(index, slot) = 0;
    int f = nodes.at[0].h;
    APPEND(open[f][0], 0);
    for (;;) {
        while (open[f][deepest[f]].count == 0) deepest[f] ? deepest[f]-- : f++;
        uint32_t id = open[f][deepest[f]].at[--open[f][deepest[f]].count];
        node from = nodes.at[id];
        if (from.g != deepest[f]) continue;
        if (from.h == 0) break;
        for (const int8_t *cell = g->next_to[from.blank]; *cell >= 0; cell++) {
            if (*cell == from.last_blank) continue;
            node to = child(g, from, id, *cell);
            slot = kh_put(map, index, to.board, &fresh);
            if (fresh) {
                kh_val(index, slot) = (uint32_t)nodes.count;
                APPEND(nodes, to);
            } else if (to.g < nodes.at[kh_val(index, slot)].g) {
                nodes.at[kh_val(index, slot)] = to;
            } else {
                continue;
            }
            APPEND(open[to.g + to.h][to.g], kh_val(index, slot));
            if (to.g > deepest[to.g + to.h]) deepest[to.g + to.h] = to.g;
        }
    }
    for (int left = f; left <= f + 2; left += 2)
        for (int depth = 0; depth <= deepest[left]; depth++) open[left][depth].count = 0;
    kh_destroy(map, index);
    free(nodes.at);
    return f;
}

/* One direction of a breadth-first search; the nodes from `head` on are its frontier. */
typedef struct side {
    LIST(node) nodes;
    size_t head;
    khash_t(set) * seen;
} side;

static side side_new(const grid *g, uint64_t board)
{
    side s = {.seen = kh_init(set)};
    int fresh;
    kh_put(set, s.seen, board, &fresh);
    APPEND(s.nodes, root(g, board));
    return s;
}

static void side_free(side *s)
{
    kh_destroy(set, s->seen);
    free(s->nodes.at);
}

/* Expands one layer, and says whether it met the goal or, if there is one, the other side. */
static inline bool side_advance(const grid *g, side *s, const side *other)
{
    for (size_t end = s->nodes.count; s->head < end; s->head++) {
        node from = s->nodes.at[s->head];
        for (const int8_t *cell = g->next_to[from.blank]; *cell >= 0; cell++) {
            if (*cell == from.last_blank) continue;
            node to = {slide(from.board, *cell, from.blank), (uint32_t)s->head, 0, 0, (uint8_t)*cell, from.blank};
            int fresh;
            kh_put(set, s->seen, to.board, &fresh);
            if (!fresh) continue;
            if (other ? kh_get(set, other->seen, to.board) != kh_end(other->seen) : to.board == g->goal) return true;
            APPEND(s->nodes, to);
        }
    }
    return false;
}

static size_t frontier(const side *s) { return s->nodes.count - s->head; }

int baseline_bfs(const grid *g, uint64_t start)
{
    side s = side_new(g, start);
    bool found = start == g->goal;
    int depth = 0;
    for (; !found && frontier(&s); depth++) found = side_advance(g, &s, NULL);
    side_free(&s);
    return found ? depth : -1;
}

int baseline_bidirectional(const grid *g, uint64_t start)
{
    side a = side_new(g, start), b = side_new(g, g->goal);
    bool found = start == g->goal;
    int depth = 0;
    for (; !found && frontier(&a) && frontier(&b); depth++)
        found = frontier(&a) <= frontier(&b) ? side_advance(g, &a, &b) : side_advance(g, &b, &a);
    side_free(&a);
    side_free(&b);
    return found ? depth : -1;
}

typedef struct descent {
    const grid *g;
    int tiles[16];
    uint64_t nodes;
} descent;

static bool descend(descent *d, int blank, int last_blank, int h, int moves_left)
{
    if (h == 0) return true;
    for (const int8_t *cell = d->g->next_to[blank]; *cell >= 0; cell++) {
        if (*cell == last_blank) continue;
        int tile = d->tiles[*cell];
        int next_h = h - d->g->distance[tile][*cell] + d->g->distance[tile][blank];
        d->nodes++;
        if (next_h >= moves_left) continue;
        d->tiles[blank] = tile;
        if (descend(d, *cell, blank, next_h, moves_left - 1)) return true;
        d->tiles[*cell] = tile;
    }
    return false;
}

/* Gives up after the first pass that ends beyond max_nodes. */
int baseline_idastar(const grid *g, uint64_t start, uint64_t max_nodes, uint64_t *nodes)
{
    descent d = {.g = g};
    node n = root(g, start);
    for (int cell = 0; cell < g->cells; cell++) d.tiles[cell] = tile_at(start, cell);
    int length = -1;
    for (int bound = n.h; length < 0 && d.nodes <= max_nodes; bound += 2)
        if (descend(&d, n.blank, NO_CELL, n.h, bound)) length = bound;
    *nodes = d.nodes;
    return length;
}
