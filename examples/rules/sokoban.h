/* Sokoban, by pushes. A move is one push, wherever the player had to walk for it, so a state has the boxes in order and
   the first cell that the player can reach. A move's label is 4 times the box's cell, plus its direction. */
#ifndef SOKOBAN_H
#define SOKOBAN_H

#include <math.h>
#include <puzzlesearch.h>
#include <string.h>

enum { SOKOBAN_SIDE = 64, SOKOBAN_CELLS = SOKOBAN_SIDE * SOKOBAN_SIDE, MOST_BOXES = 128, UNREACHABLE = 30000 };
enum { WALL = 1, PLACE = 2, BOX = 4, DEAD = 8 }; /* no box on a DEAD cell can be pushed to any place */

static const int sokoban_step[4] = {-1, -SOKOBAN_SIDE, 1, SOKOBAN_SIDE}; /* left, up, right, down */

typedef uint16_t cell;

/* A state is the first 1 + box_count cells of this. */
typedef struct position {
    cell player, boxes[MOST_BOXES];
} position;

typedef struct warehouse {
    uint8_t map[SOKOBAN_CELLS]; /* WALL, PLACE and DEAD; walls enclose the player */
    int rows, box_count;
    cell places[MOST_BOXES];
    uint16_t pushes[SOKOBAN_CELLS][MOST_BOXES]; /* from a cell to each place, with no other box in the way */
} warehouse;

/* Lists the cells that the player can walk to, and gives their number. `ways` gets 1 + the direction in which each is
   entered, and must be zero for all the floor. */
static inline int walk_from(const uint8_t *map, cell start, uint8_t *ways, cell *reached)
{
    int count = 1;
    reached[0] = start;
    ways[start] = 1;
    for (int i = 0; i < count; i++)
        for (int way = 0; way < 4; way++) {
            int next = reached[i] + sokoban_step[way];
            if (ways[next] || map[next] & (WALL | BOX)) continue;
            ways[next] = (uint8_t)(1 + way);
            reached[count++] = (cell)next;
        }
    return count;
}

static inline cell first_reachable(const uint8_t *map, cell start, uint8_t *ways)
{
    cell reached[SOKOBAN_CELLS], first = start;
    for (int i = walk_from(map, start, ways, reached); i--; ways[reached[i]] = 0)
        if (reached[i] < first) first = reached[i];
    return first;
}

/* In a square of four walls and boxes, no box can ever move again. */
static inline bool freezes(const uint8_t *map, int box)
{
    for (int way = 0; way < 4; way++) {
        int ahead = sokoban_step[way], aside = sokoban_step[(way + 1) % 4];
        const int square[] = {box, box + ahead, box + aside, box + ahead + aside};
        bool solid = true, misplaced = false;
        for (int i = 0; i < 4; i++) {
            solid &= (map[square[i]] & (WALL | BOX)) != 0;
            misplaced |= (map[square[i]] & (BOX | PLACE)) == BOX;
        }
        if (solid && misplaced) return true;
    }
    return false;
}

static inline void put_boxes(const warehouse *house, const cell *boxes, uint8_t *map)
{
    memcpy(map, house->map, (size_t)house->rows * SOKOBAN_SIDE);
    for (int i = 0; i < house->box_count; i++) map[boxes[i]] |= BOX;
}

static inline void sokoban_neighbors(const void *state, ps_edges *out, void *context)
{
    const warehouse *house = context;
    const cell *player = state, *boxes = player + 1;
    uint8_t map[SOKOBAN_CELLS], ways[SOKOBAN_CELLS], scratch[SOKOBAN_CELLS];
    cell reached[SOKOBAN_CELLS];
    memset(ways, 0, (size_t)house->rows * SOKOBAN_SIDE);
    memset(scratch, 0, (size_t)house->rows * SOKOBAN_SIDE);
    put_boxes(house, boxes, map);
    walk_from(map, *player, ways, reached);
    for (int push = 0; push < 4 * house->box_count; push++) {
        int i = push / 4, from = boxes[i], to = from + sokoban_step[push % 4];
        if (!ways[2 * from - to] || map[to] & (WALL | BOX | DEAD)) continue;
        map[from] ^= BOX, map[to] ^= BOX;
        if (!freezes(map, to)) {
            position next = {.player = first_reachable(map, (cell)from, scratch)};
            memcpy(next.boxes, boxes, (size_t)house->box_count * sizeof *boxes);
            for (; i > 0 && boxes[i - 1] > to; i--) next.boxes[i] = boxes[i - 1];
            for (; i + 1 < house->box_count && boxes[i + 1] < to && to > from; i++) next.boxes[i] = boxes[i + 1];
            next.boxes[i] = (cell)to;
            ps_emit(out, &next, 4 * from + push % 4, 1);
        }
        map[from] ^= BOX, map[to] ^= BOX;
    }
}

/* The cheapest way to give each box a place of its own, by the Hungarian method. Boxes and places number from 1. */
static inline double sokoban_estimate(const void *state, const void *goal, void *context)
{
    (void)goal;
    const warehouse *house = context;
    const cell *boxes = state;
    int count = house->box_count, box_price[MOST_BOXES + 1], place_price[MOST_BOXES + 1], box_in[MOST_BOXES + 1];
    for (int i = 0; i <= count; i++) box_price[i] = place_price[i] = box_in[i] = 0;
    for (box_in[0] = 1; box_in[0] <= count; box_in[0]++) {
        int slack[MOST_BOXES + 1], before[MOST_BOXES + 1], place = 0;
        bool tried[MOST_BOXES + 1];
        for (int i = 0; i <= count; i++) slack[i] = INT32_MAX, before[i] = tried[i] = 0;
        while (box_in[place]) {
            int box = box_in[place], least = INT32_MAX, next = 0;
            tried[place] = true;
            for (int i = 1; i <= count; i++) {
                int cost = house->pushes[boxes[box]][i - 1] - box_price[box] - place_price[i];
                if (!tried[i] && cost < slack[i]) slack[i] = cost, before[i] = place;
                if (!tried[i] && slack[i] < least) least = slack[i], next = i;
            }
            for (int i = 0; i <= count; i++)
                if (tried[i]) box_price[box_in[i]] += least, place_price[i] -= least;
                else slack[i] -= least;
            place = next;
        }
        for (; place; place = before[place]) box_in[place] = box_in[before[place]];
    }
    int total = 0;
    for (int i = 1; i <= count; i++) {
        if (house->pushes[boxes[box_in[i]]][i - 1] == UNREACHABLE) return INFINITY;
        total += house->pushes[boxes[box_in[i]]][i - 1];
    }
    return total;
}

static inline bool sokoban_is_goal(const void *state, void *context)
{
    const warehouse *house = context;
    return memcmp((const cell *)state + 1, house->places, (size_t)house->box_count * sizeof(cell)) == 0;
}

/* Pulls a box outward from each place. `house` has its map, and its places in order. */
static inline ps_space sokoban_space(warehouse *house)
{
    for (int at = 0; at < SOKOBAN_CELLS; at++) {
        house->map[at] |= DEAD;
        for (int i = 0; i < house->box_count; i++) house->pushes[at][i] = UNREACHABLE;
    }
    for (int i = 0; i < house->box_count; i++) {
        cell queue[SOKOBAN_CELLS] = {house->places[i]};
        house->pushes[*queue][i] = 0;
        for (int head = 0, tail = 1; head < tail; head++) {
            house->map[queue[head]] &= (uint8_t)~DEAD;
            for (int way = 0; way < 4; way++) {
                int from = queue[head] + sokoban_step[way];
                if (house->map[from] & WALL || house->map[from + sokoban_step[way]] & WALL) continue;
                if (house->pushes[from][i] != UNREACHABLE) continue;
                house->pushes[from][i] = (uint16_t)(house->pushes[queue[head]][i] + 1);
                queue[tail++] = (cell)from;
            }
        }
    }
    return (ps_space){.state_size = (size_t)(1 + house->box_count) * sizeof(cell),
                      .context = house,
                      .neighbors = sokoban_neighbors,
                      .heuristic = sokoban_estimate,
                      .is_goal = sokoban_is_goal};
}

/* Sets up a level from its rows, which are at most SOKOBAN_SIDE - 2 each way. Gives what is wrong with it, or NULL.
   `start` gets the player's own cell. */
static inline const char *sokoban_level(const char *const *rows, int row_count, warehouse *house, position *start)
{
    uint8_t map[SOKOBAN_CELLS], ways[SOKOBAN_CELLS] = {0};
    cell reached[SOKOBAN_CELLS];
    int players = 0, places = 0;
    memset(map, WALL | DEAD, sizeof map); /* DEAD marks the outside, for now */
    for (int row = 0; row < row_count; row++)
        for (int column = 0; rows[row][column]; column++) {
            char mark = rows[row][column];
            int at = (row + 1) * SOKOBAN_SIDE + column + 1;
            map[at] = mark == '#' ? WALL : strchr(".*+", mark) ? PLACE : 0;
            if (mark == '@' || mark == '+') start->player = (cell)at, players++;
        }
    if (players != 1) return players ? "it has more than one player" : "it has no player";
    for (int i = walk_from(map, start->player, ways, reached); i--;)
        for (int way = 0; way < 4; way++)
            if (map[reached[i] + sokoban_step[way]] & DEAD) return "its walls do not enclose the player";

    /* What the player cannot reach is wall, and may be decorated with boxes in their places. */
    house->rows = row_count + 2;
    house->box_count = 0;
    for (int at = 0; at < SOKOBAN_CELLS; at++) {
        bool has_box = !(map[at] & DEAD) && strchr("$*", rows[at / SOKOBAN_SIDE - 1][at % SOKOBAN_SIDE - 1]);
        house->map[at] = ways[at] ? map[at] : WALL;
        if (!ways[at] && has_box != !!(map[at] & PLACE)) return "a box or a place is out of the player's reach";
        if (!ways[at]) continue;
        if (house->box_count + has_box > MOST_BOXES || places + !!(map[at] & PLACE) > MOST_BOXES)
            return "it has more than 128 boxes or places";
        if (has_box) start->boxes[house->box_count++] = (cell)at;
        if (map[at] & PLACE) house->places[places++] = (cell)at;
    }
    return places == house->box_count  ? NULL
           : places > house->box_count ? "it has more places than boxes"
                                       : "it has more boxes than places";
}

#endif
