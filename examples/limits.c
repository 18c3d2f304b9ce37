/* One hard board, and what a search gives back when it may not take all that it needs. */
#include "must.h"

static void try_with(const char *title, const ps_space *space, const void *start, const ps_options *options)
{
    ps_result path;
    ps_status status = ps_astar(space, start, NULL, options, &path);
    printf("%s: ", title);
    if (status == PS_OK) printf("solved in %zu moves%s\n", path.length, path.optimal ? "" : ", perhaps not the fewest");
    else printf("%s; a solution needs %g moves or more\n", ps_last_error(), path.stats.lower_bound);
    if (status != PS_OK && path.states) printf("  the most promising board comes after %zu moves\n", path.length);
    ps_result_free(&path);
}

static bool player_is_waiting(const ps_stats *stats, void *context)
{
    (void)stats;
    return *(const bool *)context;
}

/* An allocator is told each block's old size, so keeping count needs no headers. */
static void *counting_resize(void *block, size_t old_size, size_t new_size, void *context)
{
    void *moved = NULL;
    if (new_size == 0) free(block);
    else if (!(moved = realloc(block, new_size))) return NULL;
    *(size_t *)context += new_size - old_size;
    return moved;
}

int main(void)
{
    int board[] = {15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 1, 2, 0};
    unsigned char start[PS_MAX_TILES_SIDE * PS_MAX_TILES_SIDE];
    ps_tiles *tiles;
    must(ps_tiles_new(&(ps_tiles_spec){.rows = 4, .columns = 4}, &tiles));
    must(ps_tiles_encode(tiles, board, start));
    const ps_space *space = ps_tiles_space(tiles);

    try_with("expansions", space, start, &(ps_options){.max_expansions = 10000});
    try_with("memory", space, start, &(ps_options){.max_memory = 1 << 20});
    try_with("time", space, start, &(ps_options){.max_seconds = 0.01});
    try_with("cost", space, start, &(ps_options){.max_cost = 40});
    try_with("weight", space, start, &(ps_options){.weight = 3});

    bool waiting = false;
    try_with("progress", space, start, &(ps_options){.progress = player_is_waiting, .progress_context = &waiting});

    size_t held = 0;
    ps_allocator allocator = {.resize = counting_resize, .context = &held};
    try_with("allocator", space, start, &(ps_options){.weight = 3, .allocator = &allocator});
    printf("  %zu bytes are still held\n", held);
    ps_tiles_free(tiles);
}
