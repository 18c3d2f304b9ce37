/* Two MPI processes against one, on the 15-puzzle. bench/mpi/job.c does the searches. */
#define _POSIX_C_SOURCE 200809L
#include "bench.h"

static sample launch(const char *search, int processes)
{
    char command[128], line[128] = "-1 1 1", *rest;
    snprintf(command, sizeof command, "$MPI_LAUNCHER -n %d \"$BUILD/bench/mpi/job\" %s", processes, search);
    FILE *output = popen(command, "r");
    bool said = output && fgets(line, sizeof line, output);
    sample taken = {.digest = strtoll(line, &rest, 10)};
    taken.seconds = strtod(rest, &rest);
    taken.megabytes = strtod(rest, NULL);
    if (!output || pclose(output) != 0 || !said) taken.digest = WRONG;
    return taken;
}

static bool two_against_one(const char *search, double most_memory)
{
    const char *launcher = getenv("MPI_LAUNCHER");
    if (!launcher || !*launcher) return puts("skipped: it needs MPI, and `make bench`"), true;
    sample one = launch(search, 1), two = launch(search, 2);
    for (int round = 1; round < ROUNDS; round++) {
        one = faster(one, launch(search, 1));
        two = faster(two, launch(search, 2));
    }
    return compare(one, two, 1.6, most_memory);
}

static bool explore(void) { return two_against_one("explore", 0.65); }
static bool solve(void) { return two_against_one("solve", 0); }

const workload process_workloads[] = {{"mpi-explore", explore}, {"mpi-solve", solve}, {0}};
