/* Grid benchmarks by Nathan Sturtevant, of the Moving AI Lab. */
#include "data.h"

#include "../../examples/rules/grid.h"

enum { MAX_SIDE = 256 };

static int read_header(FILE *file, const char *name)
{
    char line[64];
    expect(data_line(file, line, sizeof line) && strncmp(line, name, strlen(name)) == 0);
    return (int)strtol(line + strlen(name), NULL, 10);
}

static grid read_map(const char *name, char cells[MAX_SIDE * MAX_SIDE])
{
    FILE *file = data_open(name);
    grid map = {.cells = cells};
    read_header(file, "type octile");
    map.height = read_header(file, "height");
    map.width = read_header(file, "width");
    read_header(file, "map");
    expect(map.height <= MAX_SIDE && map.width <= MAX_SIDE);
    for (int y = 0; y < map.height; y++) {
        char row[MAX_SIDE + 3];
        expect(data_line(file, row, sizeof row) && strlen(row) == (size_t)map.width);
        memcpy(&cells[grid_cell(&map, 0, y)], row, (size_t)map.width);
    }
    (void)fclose(file);
    return map;
}

TEST_EACH(every_scenario_has_the_published_length, 2)
{
    static const struct {
        const char *map, *scenarios;
        int count;
    } sets[] = {
        {"movingai/arena.map", "movingai/arena.map.scen", 160},
        {"movingai/Berlin_0_256.map", "movingai/Berlin_0_256.map.scen", 930},
    };
    static char cells[MAX_SIDE * MAX_SIDE];
    grid map = read_map(sets[variant].map, cells);
    ps_space space = grid_space(&map);

    FILE *file = data_open(sets[variant].scenarios);
    read_header(file, "version");
    int count = 0;
    for (char line[256]; data_line(file, line, sizeof line); count++) {
        int x, y, goal_x, goal_y;
        double length;
        expect(sscanf(line, "%*d %*s %*d %*d %d %d %d %d %lf", &x, &y, &goal_x, &goal_y, &length) == 5);
        uint32_t start = grid_cell(&map, x, y), goal = grid_cell(&map, goal_x, goal_y);
        ps_result route;
        expect_ok(ps_astar(&space, &start, &goal, NULL, &route));
        ck_assert_msg(fabs(route.cost - length) < 0.001, "%s: found %f", line, route.cost);
        expect_playable(&space, &start, &route);
        expect(memcmp(ps_result_state(&route, route.length), &goal, sizeof goal) == 0);
        expect_number(route.stats.reopened, 0); /* the heuristic is consistent, but for rounding */
        ps_result_free(&route);
    }
    (void)fclose(file);
    expect_number(count, sets[variant].count);
}
