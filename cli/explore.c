/* A histogram of distances from the home, and the states that are farthest from it. */
#include "commands.h"
#include "output.h"

#include <inttypes.h>
#include <string.h>

enum { MAX_SHOWN = 10, BAR_WIDTH = 40 };

typedef struct sample {
    size_t depth, count;
    state states[MAX_SHOWN];
} sample;

/* A limit may cut the last layer short, so the one before it is kept too. */
typedef struct samples {
    size_t state_size;
    sample by_parity[2];
} samples;

static bool keep_some(const void *at, size_t depth, void *context)
{
    samples *kept = context;
    sample *layer = &kept->by_parity[depth % 2];
    if (layer->depth != depth) layer->count = 0;
    layer->depth = depth;
    if (layer->count < MAX_SHOWN) memcpy(&layer->states[layer->count++], at, kept->state_size);
    return true;
}

static void print_layers(puzzle *it, const ps_layers *layers, const sample *farthest, bool complete)
{
    uint64_t widest = 0, last = layers->sizes[layers->count - 1];
    for (size_t depth = 0; depth < layers->count; depth++)
        if (layers->sizes[depth] > widest) widest = layers->sizes[depth];
    printf("moves %11ss\n", it->kind->noun);
    for (size_t depth = 0; depth < layers->count; depth++) {
        printf("%5zu %12" PRIu64 "  ", depth, layers->sizes[depth]);
        for (uint64_t i = 0; i * widest < layers->sizes[depth] * BAR_WIDTH; i++) putchar('#');
        putchar('\n');
    }
    printf("\n%" PRIu64 " %s%s%s. The %s, at %zu move%s:\n", layers->total, it->kind->noun, plural(layers->total),
           complete ? " in all" : " so far", complete ? "hardest" : "farthest", layers->count - 1,
           plural(layers->count - 1));
    for (size_t i = 0; i < farthest->count; i++) {
        fputs("  ", stdout);
        print_state(it, &farthest->states[i]);
        putchar('\n');
    }
    if (!farthest->count && it->asked->work_dir) puts("  not listed, since an earlier run found them");
    else if (last > farthest->count) printf("  and %" PRIu64 " more\n", last - farthest->count);
}

static void json_layers(const puzzle *it, const ps_layers *layers, const sample *farthest)
{
    printf(",\"total\":%" PRIu64 ",\"layers\":[", layers->total);
    for (size_t depth = 0; depth < layers->count; depth++) printf("%s%" PRIu64, depth ? "," : "", layers->sizes[depth]);
    fputs("],\"hardest\":[", stdout);
    for (size_t i = 0; i < farthest->count; i++) {
        if (i) putchar(',');
        json_state(it, &farthest->states[i]);
    }
    putchar(']');
}

ps_status run_explore(puzzle *it)
{
    const request *asked = it->asked;
    ps_options options = work_options(asked, "Exploring");
    samples kept = {.state_size = it->space->state_size};
    ps_layers layers = {0};
    ps_status status = it->obstacle
                           ? fail(PS_NO_PATH, "%s", it->obstacle)
                           : work_checked(ps_explore(it->space, puzzle_home(it), keep_some, &kept, &options, &layers));
    sample *farthest = &kept.by_parity[(layers.count + 1) % 2];
    if (farthest->depth + 1 != layers.count) farthest->count = 0;
    bool complete = status == PS_OK && !(asked->max_moves.given && layers.count > asked->max_moves.value);
    status_line_clear();
    if (asked->json) {
        putchar('{');
        json_outcome(it, status, &(ps_result){.stats = layers.stats});
        json_layers(it, &layers, farthest);
        puts("}");
    } else {
        if (layers.count) print_layers(it, &layers, farthest, complete);
        print_failure(asked, status);
        if (layers.stats.disk_bytes)
            printf("%s are kept in --work-dir, for a later run to go on from.\n",
                   in_bytes(layers.stats.disk_bytes).text);
    }
    ps_layers_free(&layers);
    return status;
}
