/* Exploring the 15-puzzle on disk, in an eighth of the memory that it takes without. */
#define _DEFAULT_SOURCE
#include "bench.h"

#include <dirent.h>
#include <unistd.h>

enum { DEPTH = 24, DEEPEST = 27, LAST_LAYER = 116238056 }; /* Korf and Schultze, 2005 */

static size_t memory_needed;

static void remove_folder(const char *path)
{
    DIR *folder = opendir(path);
    for (const struct dirent *entry; folder && (entry = readdir(folder));) unlinkat(dirfd(folder), entry->d_name, 0);
    if (folder) closedir(folder);
    rmdir(path);
}

static ps_status explore(ps_options options, bool on_disk, ps_layers *layers)
{
    char folder[4096];
    snprintf(folder, sizeof folder, "%s/puzzlesearch-bench-%d", getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp",
             (int)getpid());
    options.work_dir = on_disk ? folder : NULL;
    ps_tiles *tiles;
    uint64_t goal;
    ps_tiles_new(&(ps_tiles_spec){.rows = 4, .columns = 4}, &tiles);
    ps_tiles_encode(tiles, (const int[]){1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 0}, &goal);
    ps_status status = ps_explore(ps_tiles_space(tiles), &goal, NULL, NULL, &options, layers);
    ps_tiles_free(tiles);
    remove_folder(folder);
    return status;
}

static int64_t count_layers(ps_options options, bool on_disk)
{
    ps_layers layers;
    bool right =
        explore(options, on_disk, &layers) == PS_OK && (layers.count <= DEEPEST || layers.sizes[DEEPEST] == LAST_LAYER);
    int64_t digest = right ? layers_digest(&layers) : WRONG;
    ps_layers_free(&layers);
    return digest;
}

static int64_t peak_memory(void)
{
    ps_layers layers;
    explore((ps_options){.max_cost = DEPTH}, false, &layers);
    int64_t peak = (int64_t)layers.stats.peak_memory;
    ps_layers_free(&layers);
    return peak;
}

static int64_t in_memory(void) { return count_layers((ps_options){.max_cost = DEPTH}, false); }
static int64_t on_disk(void)
{
    return count_layers((ps_options){.max_cost = DEPTH, .max_memory = memory_needed / 8}, true);
}
static int64_t deepest(void)
{
    return count_layers((ps_options){.max_cost = DEEPEST, .max_memory = 256 << 20, .threads = 2}, true);
}

static bool eighth(void)
{
    memory_needed = (size_t)measure(peak_memory).digest;
    return race(in_memory, on_disk, 0.5, 0.125);
}

static bool depth_27(void)
{
    sample run = measure(deepest);
    printf("%.0f MB (limit 268), %.1f s", run.megabytes, run.seconds);
    return verdict(run.digest != WRONG, run.megabytes < 268);
}

const workload disk_workloads[] = {{"disk", eighth}, {"disk-depth-27", depth_27}, {0}};
