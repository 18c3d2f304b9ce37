/* Counts the stacks of N pancakes that need each number of flips, on as many processes as mpiexec starts:

       mpiexec -n 2 build/examples/mpi/pancakes 10 [WORK_DIR]

   With a WORK_DIR the layers go to disk, and a run that was stopped goes on where it left off. */
#include <inttypes.h>
#include <puzzlesearch/mpi.h>
#include <stdio.h>
#include <stdlib.h>

/* A stack has four bits for each pancake, the top one lowest. */
static void flips(const void *state, ps_edges *out, void *context)
{
    uint64_t stack = *(const uint64_t *)state, flipped = stack & 15;
    for (int count = 2; count <= *(const int *)context; count++) {
        flipped = flipped << 4 | (stack >> 4 * (count - 1) & 15);
        uint64_t next = (stack & UINT64_MAX << 4 << 4 * (count - 1)) | flipped;
        ps_emit(out, &next, count, 1);
    }
}

static bool show_progress(const ps_stats *stats, void *next_time)
{
    if (stats->seconds < *(double *)next_time) return true;
    *(double *)next_time += 5;
    fprintf(stderr, "layer %.0f, %" PRIu64 " states, %.1f MB on disk\n", stats->lower_bound, stats->stored,
            (double)stats->disk_bytes / 1e6);
    return true;
}

static bool count_stacks(int pancakes, const char *work_dir, bool speaks)
{
    uint64_t sorted = 0xfedcba9876543210 & UINT64_MAX >> 4 * (16 - pancakes);
    double next_report = 5;
    ps_space space = {.state_size = sizeof sorted,
                      .context = &pancakes,
                      .neighbors = flips,
                      .reversible = true,
                      .identity = (uint64_t)pancakes};
    ps_options options = {
        .work_dir = work_dir, .progress = speaks ? show_progress : NULL, .progress_context = &next_report};
    ps_layers layers;
    ps_status status = ps_mpi_explore(MPI_COMM_WORLD, &space, &sorted, &options, &layers);
    if (speaks && status != PS_OK) fprintf(stderr, "%s\n", ps_last_error());
    if (speaks && layers.count) {
        printf("%" PRIu64 " stacks, by flips:", layers.total);
        for (size_t depth = 0; depth < layers.count; depth++) printf(" %" PRIu64, layers.sizes[depth]);
        puts("");
    }
    ps_layers_free(&layers);
    return status == PS_OK;
}

int main(int argc, char **argv)
{
    int process, exit_status = 2;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &process);
    char *rest = "?";
    long pancakes = argc == 2 || argc == 3 ? strtol(argv[1], &rest, 10) : 0;
    if (!*rest && pancakes >= 1 && pancakes <= 16) exit_status = !count_stacks((int)pancakes, argv[2], process == 0);
    else if (process == 0) fputs("usage: pancakes N [WORK_DIR], with N from 1 to 16\n", stderr);
    MPI_Finalize();
    return exit_status;
}
