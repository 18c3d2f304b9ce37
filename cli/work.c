#define _XOPEN_SOURCE 700
#include "work.h"

#include <inttypes.h>
#include <signal.h>
#include <string.h>
#include <time.h>

enum { BAR_WIDTH = 20 };

static volatile sig_atomic_t caught;
static double began, allowed, next_drawing;

static void catch_signal(int number) { caught = number; }

void work_catch_signals(void)
{
    static const int stops[] = {SIGINT, SIGTERM, SIGHUP};
    struct sigaction action = {.sa_handler = catch_signal}, before; /* no SA_RESTART, so a waiting read gives up */
    for (size_t i = 0; i < COUNT(stops); i++)
        if (sigaction(stops[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN) sigaction(stops[i], &action, NULL);
    signal(SIGXFSZ, SIG_IGN);
}

void work_end_if_interrupted(void)
{
    if (!caught) return;
    signal(caught, SIG_DFL);
    raise(caught);
}

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

void work_begin(double max_seconds)
{
    began = now();
    allowed = max_seconds;
    next_drawing = began + 0.3;
}

double work_seconds_left(void)
{
    double left = allowed - (now() - began);
    return left > 1e-6 ? left : 1e-6;
}

ps_status work_check(void)
{
    if (caught) return fail(PS_CANCELLED, "interrupted");
    if (allowed > 0 && now() - began > allowed) return fail(PS_LIMIT, "reached the time limit of %g s", allowed);
    return PS_OK;
}

ps_status work_checked(ps_status status)
{
    ps_status stop = status == PS_CANCELLED || status == PS_LIMIT ? work_check() : PS_OK;
    return stop == PS_OK ? checked(status) : stop;
}

/* When nobody knows how much is left, a block travels along the bar. */
static void draw_progress(const char *label, const ps_stats *stats, double seconds)
{
    char bar[BAR_WIDTH + 1] = "", detail[80] = "", line[160];
    memset(bar, ' ', BAR_WIDTH);
    if (stats->fraction >= 0) {
        double done = stats->fraction < 1 ? stats->fraction : 1;
        memset(bar, '=', (size_t)(done * BAR_WIDTH));
        snprintf(detail, sizeof detail, "%.0f%%", 100 * done);
    } else {
        memset(bar + (uint64_t)(10 * seconds) % (BAR_WIDTH - 2), '=', 3);
        int used = snprintf(detail, sizeof detail, "%" PRIu64 " states", stats->expanded);
        if (stats->lower_bound > 0)
            used += snprintf(detail + used, sizeof detail - (size_t)used, ", depth %.0f", stats->lower_bound);
        if (stats->disk_bytes)
            snprintf(detail + used, sizeof detail - (size_t)used, ", %s on disk", in_bytes(stats->disk_bytes).text);
    }
    snprintf(line, sizeof line, "%s [%s] %.0f s, %s", label, bar, seconds, detail);
    status_line_show(line);
}

static bool on_progress(const ps_stats *stats, void *label)
{
    double time = now();
    if (time >= next_drawing) {
        next_drawing = time + 0.1;
        if (is_terminal(stderr)) draw_progress(label, stats, time - began);
    }
    return work_check() == PS_OK;
}

ps_options work_options(const request *asked, const char *label)
{
    return (ps_options){
        .max_expansions = asked->max_expansions.value,
        .max_memory = asked->max_memory,
        .max_seconds = allowed,
        .max_cost = (double)asked->max_moves.value,
        .has_max_cost = asked->max_moves.given,
        .threads = (unsigned)asked->threads.value,
        .work_dir = asked->work_dir,
        .progress = on_progress,
        .progress_context = (void *)label,
    };
}

figure in_bytes(uint64_t bytes)
{
    figure out;
    int power = bytes >> 30 ? 3 : bytes >> 20 ? 2 : 1;
    snprintf(out.text, sizeof out.text, "%.1f %ciB", (double)bytes / (1 << 10 * power), " KMG"[power]);
    return out;
}

figure in_seconds(double seconds)
{
    figure out;
    snprintf(out.text, sizeof out.text, "%.2f %s", seconds < 1 ? 1000 * seconds : seconds, seconds < 1 ? "ms" : "s");
    return out;
}
