/* The cheapest way to the nearer of two exits, on a map with diagonal steps. */
#include "rules/grid.h"
#include "must.h"

int main(void)
{
    char cells[] = "........#..........."
                   "..####..#..######..."
                   ".....#..#.......#..."
                   ".....#..#####...#..."
                   ".....#..........#..."
                   "######.......####...";
    grid map = {.width = 20, .height = 6, .cells = cells};
    ps_space space = grid_space(&map);

    uint32_t start = grid_cell(&map, 3, 4), exits[] = {grid_cell(&map, 19, 5), grid_cell(&map, 9, 0)};
    ps_search *search;
    ps_result route;
    must(ps_search_new(&space, PS_ASTAR, NULL, &search));
    must(ps_search_start(search, &start, 1, exits, 2));
    ps_search_step(search, 0);
    must(ps_search_result(search, &route));
    ps_search_free(search);

    printf("%zu steps cost %.3f\n", route.length, route.cost);
    for (size_t i = 0; i <= route.length; i++) cells[*(const uint32_t *)ps_result_state(&route, i)] = 'o';
    for (int y = 0; y < map.height; y++) printf("  %.*s\n", map.width, &cells[grid_cell(&map, 0, y)]);
    ps_result_free(&route);
}
