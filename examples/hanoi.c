/* A whole small puzzle, the Tower of Hanoi with three discs and four pegs: its layers and all its best solutions.
   With --dot it prints a picture instead, for Graphviz. */
#include "rules/hanoi.h"
#include "must.h"

#include <inttypes.h>
#include <string.h>

static const uint32_t tower = 0;

static void print_layers(const ps_space *space)
{
    ps_layers layers;
    must(ps_explore(space, &tower, NULL, NULL, NULL, &layers));
    printf("%" PRIu64 " positions, by distance:", layers.total);
    for (size_t depth = 0; depth < layers.count; depth++) printf(" %" PRIu64, layers.sizes[depth]);
    puts("");
    ps_layers_free(&layers);
}

static int name_move(int move, char *text, size_t size, void *context)
{
    (void)context;
    return snprintf(text, size, "%c%c", 'a' + move / 4, 'a' + move % 4);
}

static void print_solutions(const ps_space *space, uint32_t goal)
{
    ps_paths *paths;
    must(ps_paths_new(space, &tower, &goal, NULL, &paths));
    for (ps_result path; ps_paths_next(paths, &path) == PS_OK; ps_result_free(&path)) {
        for (size_t i = 0; i < path.length; i++) {
            char name[3];
            name_move(path.moves[i], name, sizeof name, NULL);
            printf("%s%c", name, i + 1 < path.length ? ' ' : '\n');
        }
    }
    ps_paths_free(paths);
}

/* Each disc's peg, the smallest first. */
static int name_position(const void *state, char *text, size_t size, void *context)
{
    (void)context;
    uint32_t pegs = *(const uint32_t *)state;
    return snprintf(text, size, "%c%c%c", "abcd"[pegs & 3], "abcd"[pegs >> 2 & 3], "abcd"[pegs >> 4]);
}

static bool write_to(const char *text, size_t size, void *file) { return fwrite(text, 1, size, file) == size; }

static void draw(ps_space space, uint32_t goal)
{
    space.format = name_position;
    space.format_move = name_move;
    ps_result path;
    must(ps_bfs(&space, &tower, &goal, NULL, &path));
    must(ps_dot(&space, &tower, &path, 25, write_to, stdout, NULL));
    ps_result_free(&path);
}

int main(int argc, char **argv)
{
    int discs = 3;
    ps_space space = hanoi_space(&discs);
    if (argc > 1 && strcmp(argv[1], "--dot") == 0) {
        draw(space, hanoi_goal(discs));
    } else {
        print_layers(&space);
        print_solutions(&space, hanoi_goal(discs));
    }
}
