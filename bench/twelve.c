/* All 239,500,800 states of the 3x4 sliding puzzle, and the memory that it takes to count them. */
#include "bench.h"

enum { STATES = 239500800, MOST_MEGABYTES = 200 };

static int64_t published = WRONG; /* the digest of the layers, if there are any to compare with */

static void read_published(FILE *file)
{
    for (char line[4096]; fgets(line, sizeof line, file);) {
        if (strcmp(strtok(line, " "), "tiles-3x4") != 0) continue;
        published = 0;
        for (const char *size; (size = strtok(NULL, " \r\n"));) published = fold(published, strtoll(size, NULL, 10));
    }
    fclose(file);
}

static int64_t explore(void)
{
    ps_tiles *tiles;
    if (ps_tiles_new(&(ps_tiles_spec){.rows = 3, .columns = 4}, &tiles) != PS_OK) return WRONG;
    unsigned char goal[PS_MAX_TILES_SIDE * PS_MAX_TILES_SIDE];
    ps_tiles_encode(tiles, (const int[]){1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 0}, goal);
    ps_layers layers;
    ps_status status = ps_explore(ps_tiles_space(tiles), goal, NULL, NULL, NULL, &layers);
    int64_t digest = status == PS_OK && layers.total == STATES ? layers_digest(&layers) : WRONG;
    ps_layers_free(&layers);
    ps_tiles_free(tiles);
    return digest;
}

static bool twelve(void)
{
    FILE *file = open_data("layers.txt");
    bool by_layers = file != NULL;
    if (file) read_published(file);
    sample run = measure(explore);
    printf("%.0f MB (target %d), %.1f s; checked by %s", run.megabytes, MOST_MEGABYTES, run.seconds,
           by_layers ? "every layer" : "the total");
    return verdict(run.digest != WRONG && (!by_layers || run.digest == published), run.megabytes < MOST_MEGABYTES);
}

const workload twelve_workloads[] = {{"explore-3x4", twelve}, {0}};
