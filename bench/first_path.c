/* Maps and Sokoban: how soon ps_anytime has a path, against ps_greedy; and the cheapest thousand paths across a map. */
#include "bench.h"

#include "../examples/rules/grid.h"
#include "../examples/rules/sokoban.h"

enum { SIDE = 256, ROUTES = 500, LEVELS = 40, PATHS = 1000, SLICE = 64 };

ps_status find_first_path(const ps_space *space, const void *start, const void *goal, ps_result *out)
{
    ps_search *search;
    *out = (ps_result){0};
    ps_status status = ps_search_new(space, PS_ANYTIME, NULL, &search);
    if (status == PS_OK) status = ps_search_start(search, start, 1, goal, goal ? 1 : 0);
    if (status == PS_OK) status = PS_RUNNING;
    for (uint64_t done = 0; status == PS_RUNNING && !out->reaches_goal; done += SLICE + done / 16) {
        ps_result_free(out);
        ps_search_step(search, SLICE + done / 16);
        status = ps_search_result(search, out);
    }
    ps_search_free(search);
    return out->reaches_goal ? PS_OK : status;
}

/* What a run finds is its number of problems that have a path. */
static int64_t count_solved(const ps_space *space, const void *start, const void *goal, bool anytime)
{
    ps_result path;
    ps_status status =
        anytime ? find_first_path(space, start, goal, &path) : ps_greedy(space, start, goal, NULL, &path);
    ps_result_free(&path);
    return status == PS_OK;
}

static char cells[SIDE * SIDE];
static grid map = {.width = SIDE, .height = SIDE, .cells = cells};
static uint32_t ends[ROUTES][2];

/* Berlin from $DATA, or else random blocks. */
static void pick_map(void)
{
    FILE *file = open_data("movingai/Berlin_0_256.map");
    char line[2 * SIDE];
    memset(cells, '.', sizeof cells);
    for (int row = -4; file && row < SIDE && fgets(line, sizeof line, file); row++)
        if (row >= 0) memcpy(&cells[row * SIDE], line, SIDE);
    for (int block = 0; !file && block < 300; block++) {
        uint32_t x = random_below(SIDE - 16), y = random_below(SIDE - 16), width = 1 + random_below(16);
        for (uint32_t row = 1 + random_below(16); row--;) memset(&cells[(y + row) * SIDE + x], '@', width);
    }
    for (int i = 0; i < 2 * ROUTES; i += cells[ends[i / 2][i % 2]] == '.')
        ends[i / 2][i % 2] = random_below(SIDE * SIDE);
    if (file) fclose(file);
}

static int64_t cross_map(bool anytime)
{
    ps_space space = grid_space(&map);
    int64_t solved = 0;
    for (int i = 0; i < ROUTES; i++) solved += count_solved(&space, &ends[i][0], &ends[i][1], anytime);
    return solved;
}

static int64_t map_greedy(void) { return cross_map(false); }
static int64_t map_anytime(void) { return cross_map(true); }

static bool first_on_map(void)
{
    pick_map();
    return race(map_greedy, map_anytime, 0.5, 0);
}

/* One warehouse, with its boxes scattered anew for each level. Some cannot be solved. */
static char levels[LEVELS][9][13];

static void pick_levels(void)
{
    static const char empty[9][13] = {"  #########",  "###   #   #",  "#         #",  "# # ### # ##", "# #        #",
                                      "#    ##  # #", "## #  ...  #", " # @  ...###", " #########"};
    for (int i = 0; i < LEVELS; i++) {
        memcpy(levels[i], empty, sizeof empty);
        for (int boxes = 0; boxes < 6;) {
            char *at = &levels[i][2 + 2 * random_below(2) + (random_below(8) == 0)][3 + random_below(6)];
            if (*at == ' ') *at = '$', boxes++;
        }
    }
}

static int64_t push_boxes(bool anytime)
{
    static warehouse house;
    int64_t solved = 0;
    for (int i = 0; i < LEVELS; i++) {
        const char *rows[9];
        position start;
        for (int row = 0; row < 9; row++) rows[row] = levels[i][row];
        if (sokoban_level(rows, 9, &house, &start)) return WRONG;
        ps_space space = sokoban_space(&house);
        solved += count_solved(&space, &start, NULL, anytime);
    }
    return solved;
}

static int64_t sokoban_greedy(void) { return push_boxes(false); }
static int64_t sokoban_anytime(void) { return push_boxes(true); }

static bool first_in_sokoban(void)
{
    pick_levels();
    return race(sokoban_greedy, sokoban_anytime, 0.5, 0);
}

/* Between the two ends that are farthest apart. */
static int64_t list_paths(void)
{
    ps_space space = grid_space(&map);
    ps_result path;
    ps_paths *paths;
    const uint32_t *route = NULL;
    double cost = 0;
    for (int i = 0; i < 20; i++, ps_result_free(&path))
        if (ps_astar(&space, &ends[i][0], &ends[i][1], NULL, &path) == PS_OK && path.cost > cost)
            route = ends[i], cost = path.cost;
    if (!route || ps_paths_in_order(&space, &route[0], &route[1], NULL, &paths) != PS_OK) return WRONG;
    int listed = 0;
    for (; listed < PATHS && ps_paths_next(paths, &path) == PS_OK && path.cost > cost - 1e-9; listed++) {
        cost = path.cost;
        ps_result_free(&path);
    }
    ps_paths_free(paths);
    return listed == PATHS ? (int64_t)cost : WRONG;
}

static bool paths_in_order(void)
{
    pick_map();
    sample taken = measure(list_paths);
    printf("%d paths of cost up to %d in %.2f s and %.0f MB", PATHS, (int)taken.digest, taken.seconds, taken.megabytes);
    return verdict(taken.digest != WRONG, true);
}

const workload first_path_workloads[] = {{"first-path-map", first_on_map},
                                         {"first-path-sokoban", first_in_sokoban},
                                         {"paths-in-order", paths_in_order},
                                         {0}};
