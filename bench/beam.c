/* Good answers on the 24-puzzle, with Manhattan distance: the 50 published boards from $DATA, or else scrambles. */
#include "bench.h"
#include "containers.h"

enum { SIDE = 5, CELLS = SIDE * SIDE, BOARDS = 50, WIDTH = 10000, FIRST_PATH_WITHIN = 200000, EXPANSIONS = 5000000 };

typedef struct board {
    uint8_t tiles[CELLS], blank;
} board;

static board boards[BOARDS], goal;
static int optimal[BOARDS]; /* 0 where it is not known */
static uint8_t distance[CELLS][32];
static int8_t next_to[CELLS][5]; /* ends in -1 */

static inline board slid(board from, int cell)
{
    from.tiles[from.blank] = from.tiles[cell];
    from.tiles[cell] = 0;
    from.blank = (uint8_t)cell;
    return from;
}

static void neighbors(const void *state, ps_edges *out, void *context)
{
    (void)context;
    const board *from = state;
    for (const int8_t *cell = next_to[from->blank]; *cell >= 0; cell++) {
        board next = slid(*from, *cell);
        ps_emit(out, &next, from->tiles[*cell], 1);
    }
}

static double manhattan(const void *state, const void *target, void *context)
{
    (void)target, (void)context;
    int sum = 0;
#pragma GCC unroll 25
    for (int cell = 0; cell < CELLS; cell++) sum += distance[cell][((const board *)state)->tiles[cell]];
    return sum;
}

static const ps_space space = {
    .state_size = sizeof(board), .neighbors = neighbors, .heuristic = manhattan, .reversible = true};

static void pick_boards(void)
{
    for (int cell = 0; cell < CELLS; cell++) {
        int8_t *next = next_to[cell];
        goal.tiles[cell] = (uint8_t)cell;
        for (int other = 0; other < CELLS; other++) {
            int apart = abs(other / SIDE - cell / SIDE) + abs(other % SIDE - cell % SIDE);
            if (other) distance[cell][other] = (uint8_t)apart;
            if (apart == 1) *next++ = (int8_t)other;
        }
        *next = -1;
    }
    FILE *file = open_data("korf-felner-24.txt");
    char line[512], *at;
    for (int i = 0; file && i < BOARDS && (at = fgets(line, sizeof line, file));) {
        if (!strtol(at, &at, 10)) continue;
        for (int cell = 0; cell < CELLS; cell++)
            if (!(boards[i].tiles[cell] = (uint8_t)strtol(at, &at, 10))) boards[i].blank = (uint8_t)cell;
        optimal[i++] = (int)strtol(at, NULL, 10);
    }
    for (int i = 0; !file && i < BOARDS; i++) {
        boards[i] = goal;
        for (int step = 0; step < 20000; step++) {
            uint32_t choices = 0;
            while (next_to[boards[i].blank][choices] >= 0) choices++;
            boards[i] = slid(boards[i], next_to[boards[i].blank][random_below(choices)]);
        }
    }
    if (file) fclose(file);
}

/* The hand-written beam: packed boards, an incremental estimate, a counting sort, and only the kept boards hashed. */

__extension__ typedef unsigned __int128 packed;

typedef struct node {
    packed tiles; /* five bits a cell */
    uint32_t parent;
    uint8_t blank, last_blank, h;
} node;

#define HASH_PACKED(key) MIX((uint64_t)(key) ^ (uint64_t)((key) >> 64) * 0xff51afd7ed558ccdU ^ (uint64_t)((key) >> 29))
HASH_TABLE(boards, packed, char, 0, HASH_PACKED, kh_int64_hash_equal)

static int baseline_beam(const board *start)
{
    static node candidates[3 * WIDTH + 1], sorted[3 * WIDTH + 1];
    LIST(node) kept = {0};
    khash_t(boards) *seen = kh_init(boards);
    node root = {.blank = start->blank, .last_blank = CELLS, .h = (uint8_t)manhattan(start, NULL, NULL)};
    int fresh, depth = 0;
    for (int cell = 0; cell < CELLS; cell++) root.tiles |= (packed)start->tiles[cell] << 5 * cell;
    kh_put(boards, seen, root.tiles, &fresh);
    APPEND(kept, root);
    for (size_t first = 0; first < kept.count && kept.at[first].h; depth++) {
        size_t count = 0, places[257] = {0};
        for (; first < kept.count; first++) {
            node from = kept.at[first];
            for (const int8_t *cell = next_to[from.blank]; *cell >= 0; cell++) {
                if (*cell == from.last_blank) continue;
                unsigned tile = (unsigned)(from.tiles >> 5 * *cell) & 31;
                uint8_t h = (uint8_t)(from.h - distance[*cell][tile] + distance[from.blank][tile]);
                candidates[count++] = (node){from.tiles ^ (packed)tile << 5 * *cell ^ (packed)tile << 5 * from.blank,
                                             (uint32_t)first, (uint8_t)*cell, from.blank, h};
                places[h + 1]++;
            }
        }
        for (int h = 1; h <= 256; h++) places[h] += places[h - 1];
        for (size_t i = 0; i < count; i++) sorted[places[candidates[i].h]++] = candidates[i];
        for (size_t i = 0; i < count && kept.count - first < WIDTH; i++) {
            kh_put(boards, seen, sorted[i].tiles, &fresh);
            if (fresh) APPEND(kept, sorted[i]);
        }
    }
    kh_destroy(boards, seen);
    free(kept.at);
    return depth;
}

static int64_t beam_theirs(void)
{
    int64_t moves = 0;
    for (int i = 0; i < BOARDS; i++) moves += baseline_beam(&boards[i]);
    return moves;
}

/* The moves of all the boards' solutions. */
static int64_t moves_by(driver *search, ps_options options)
{
    int64_t moves = 0;
    for (int i = 0; i < BOARDS; i++) {
        ps_result path;
        bool solved = search(&space, &boards[i], &goal, &options, &path) == PS_OK;
        bool is_true = !optimal[i] || (path.cost >= optimal[i] && path.stats.lower_bound <= optimal[i]);
        moves += (int64_t)path.length;
        ps_result_free(&path);
        if (!solved || !is_true) return WRONG;
    }
    return moves;
}

static int64_t beam_ours(void) { return moves_by(ps_beam, (ps_options){.beam_width = WIDTH}); }
static int64_t beam_on_two(void) { return moves_by(ps_beam, (ps_options){.beam_width = WIDTH, .threads = 2}); }

/* Prints the moves, and gives them as a multiple of the fewest, or 0 where those are not known. */
static double show_moves(int64_t moves)
{
    int fewest = 0;
    for (int i = 0; i < BOARDS; i++) fewest += optimal[i];
    printf("%.1f moves", (double)moves / BOARDS);
    if (fewest) printf(", %.3f times the fewest", (double)moves / fewest);
    return fewest ? (double)moves / fewest : 0;
}

static bool beam(void)
{
    pick_boards();
    sample theirs = measure(beam_theirs), ours = measure(beam_ours);
    printf("speed %5.2fx (target 1; %.3f s against %.3f s)  memory %.2fx  ", theirs.seconds / ours.seconds,
           ours.seconds, theirs.seconds, ours.megabytes / theirs.megabytes);
    double excess = show_moves(ours.digest);
    return verdict(ours.digest == theirs.digest, ours.seconds <= theirs.seconds && excess <= 1.22);
}

static bool beam_threads(void)
{
    pick_boards();
    sample one = measure(beam_ours), two = measure(beam_on_two);
    printf("speed %5.2fx (%.3f s against %.3f s)", one.seconds / two.seconds, two.seconds, one.seconds);
    return verdict(one.digest == two.digest && one.digest != WRONG, true);
}

static bool anytime(void)
{
    pick_boards();
    uint64_t latest = 0;
    for (int i = 0; i < BOARDS; i++) {
        ps_result path;
        if (find_first_path(&space, &boards[i], &goal, &path) != PS_OK) return verdict(false, false);
        if (path.stats.expanded > latest) latest = path.stats.expanded;
        ps_result_free(&path);
    }
    int64_t moves = moves_by(ps_anytime, (ps_options){.max_expansions = EXPANSIONS}), by_beam = beam_ours();
    printf("a path within %llu expansions (target %d); then ", (unsigned long long)latest, FIRST_PATH_WITHIN);
    show_moves(moves);
    printf(" (target: the beam's %.1f)", (double)by_beam / BOARDS);
    return verdict(moves != WRONG, latest <= FIRST_PATH_WITHIN && moves <= by_beam);
}

const workload beam_workloads[] = {{"beam", beam}, {"threads-beam", beam_threads}, {"anytime", anytime}, {0}};
