#include "boards.h"

#include <stdlib.h>

static int cells_of(const board *shape) { return shape->rows * shape->columns; }

static int find(const board *on, int tile)
{
    for (int cell = 0; cell < cells_of(on); cell++)
        if (on->at[cell] == tile) return cell;
    ck_abort_msg("the board has no tile %d", tile);
    return 0;
}

/* Slides the tile in that cell, if it touches the blank. */
static bool slide(board *on, int cell)
{
    int blank = find(on, 0), columns = on->columns;
    if (abs(cell / columns - blank / columns) + abs(cell % columns - blank % columns) != 1) return false;
    on->at[blank] = on->at[cell];
    on->at[cell] = 0;
    return true;
}

board board_from_text(const char *text)
{
    board read = {.rows = 1, .columns = (int)strcspn(text, "/")};
    for (int cell = 0; *text; text++) {
        if (*text == '/') read.rows++;
        else read.at[cell++] = *text <= '9' ? *text - '0' : *text - 'a' + 10;
    }
    return read;
}

board board_ascending(int rows, int columns)
{
    board goal = {.rows = rows, .columns = columns};
    for (int tile = 1; tile < rows * columns; tile++) goal.at[tile - 1] = tile;
    return goal;
}

board board_shuffled(int rows, int columns, uint64_t *seed)
{
    board shuffled = {.rows = rows, .columns = columns};
    for (int tile = 1; tile < rows * columns; tile++) {
        uint32_t cell = random_below(seed, (uint32_t)tile + 1);
        shuffled.at[tile] = shuffled.at[cell];
        shuffled.at[cell] = tile;
    }
    return shuffled;
}

board board_wandered(board from, int moves, uint64_t *seed)
{
    for (int came_from = -1; moves > 0;) {
        int blank = find(&from, 0), cell = (int)random_below(seed, (uint32_t)cells_of(&from));
        if (cell == came_from || !slide(&from, cell)) continue;
        came_from = blank;
        moves--;
    }
    return from;
}

size_t board_count(const board *shape)
{
    size_t count = 1;
    for (int n = 2; n <= cells_of(shape); n++) count *= (size_t)n;
    return count;
}

/* Digit n of the number is how many of the cells before n hold a smaller tile. */
board board_numbered(const board *shape, size_t number)
{
    board numbered = {.rows = shape->rows, .columns = shape->columns};
    for (int cell = 0; cell < cells_of(shape); number /= (size_t)++cell) {
        numbered.at[cell] = (int)(number % (size_t)(cell + 1));
        for (int before = 0; before < cell; before++) numbered.at[before] += numbered.at[before] >= numbered.at[cell];
    }
    return numbered;
}

static size_t number_of(const board *numbered)
{
    size_t number = 0;
    for (int cell = cells_of(numbered) - 1; cell > 0; cell--) {
        number *= (size_t)cell + 1;
        for (int before = 0; before < cell; before++) number += numbered->at[before] < numbered->at[cell];
    }
    return number;
}

uint8_t *board_distances(const board *goal)
{
    size_t count = board_count(goal), *queue = malloc(count * sizeof *queue), tail = 0;
    uint8_t *distances = malloc(count);
    expect(queue && distances);
    memset(distances, UNSOLVABLE, count);
    distances[queue[tail++] = number_of(goal)] = 0;
    for (size_t head = 0; head < tail; head++) {
        board now = board_numbered(goal, queue[head]);
        for (int cell = 0, blank = find(&now, 0); cell < cells_of(goal); cell++) {
            if (!slide(&now, cell)) continue;
            size_t next = number_of(&now);
            if (distances[next] == UNSOLVABLE) distances[queue[tail++] = next] = (uint8_t)(distances[queue[head]] + 1);
            slide(&now, blank);
        }
    }
    free(queue);
    return distances;
}

ps_tiles *tiles_for(const board *goal, ps_tiles_spec spec)
{
    ps_tiles *tiles;
    spec.rows = goal->rows;
    spec.columns = goal->columns;
    spec.goal = goal->at;
    expect_ok(ps_tiles_new(&spec, &tiles));
    return tiles;
}

board expect_slides(const ps_tiles *tiles, const board *start, const ps_result *path)
{
    board now = *start, given = *start;
    expect(path->states);
    expect_number(path->cost, path->length);
    for (size_t i = 0; i <= path->length; i++) {
        ps_tiles_decode(tiles, ps_result_state(path, i), given.at);
        expect(memcmp(&given, &now, sizeof now) == 0);
        if (i < path->length) expect(slide(&now, find(&now, path->moves[i])));
    }
    return now;
}

ps_result expect_solved(tiles_solver *solve, const ps_tiles *tiles, const board *start, const board *goal,
                        const ps_options *options)
{
    ps_result path;
    expect_ok(solve(tiles, start->at, options, &path));
    board end = expect_slides(tiles, start, &path);
    expect(memcmp(&end, goal, sizeof end) == 0);
    ps_result summary = {.length = path.length, .optimal = path.optimal, .stats = path.stats};
    ps_result_free(&path);
    return summary;
}
