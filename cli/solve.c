/* Solving one problem in each of three ways: once, for every shortest solution, and with every driver. */
#include "best_in_time.h"
#include "commands.h"
#include "output.h"

#include <inttypes.h>

enum { SECONDS_TO_COMPARE = 5 };

/* Of many boards, each begins by saying which it is. */
static void begin_report(const puzzle *it)
{
    status_line_clear();
    if (it->asked->json) putchar('{');
    if (it->count > 1) printf(it->asked->json ? "\"line\":%zu," : "Line %zu: ", it->line);
}

static void print_unsolved(const puzzle *it, ps_status status, const ps_result *path)
{
    double least = path->stats.lower_bound;
    if (status == PS_LIMIT && !path->states && least > 0)
        set_reason("%s; a solution takes at least %.0f move%s", reason(), least, plural((uint64_t)least));
    if (it->count > 1 && status != PS_NO_PATH) puts("Not solved.");
    print_failure(it->asked, status);
}

ps_status run_solve(puzzle *it)
{
    const request *asked = it->asked;
    ps_options options = work_options(asked, "Solving");
    ps_result path;
    ps_status status =
        wants_best_in_time(it) ? best_in_time(it, &options, &path) : puzzle_solve(it, asked->driver, &options, &path);
    status = save_pictures(it, status, &path);
    begin_report(it);
    if (asked->json) {
        json_outcome(it, status, &path);
        puts("}");
    } else if (path.states && !picture_takes_stdout(asked) && asked->directions && it->count == 1) {
        print_on_one_line(it, &path);
    } else if (path.states && !picture_takes_stdout(asked)) {
        printf("Solved in %zu move%s%s", path.length, plural(path.length),
               path.optimal ? "" : ", maybe not the fewest");
        if (!path.optimal && !asked->quick && path.stats.lower_bound > 0)
            printf(" (at least %.0f are needed)", path.stats.lower_bound);
        fputs(it->count > 1 && path.length ? ": " : ".\n", stdout);
        if (it->count == 1) print_steps(it, &path);
        else if (path.length) print_on_one_line(it, &path);
    }
    if (!asked->json && status != PS_OK) print_unsolved(it, status, &path);
    ps_result_free(&path);
    return status;
}

static ps_status print_each(const puzzle *it, ps_paths *paths)
{
    const request *asked = it->asked;
    ps_status status = PS_OK;
    if (asked->json) fputs("\"solutions\":[", stdout);
    for (uint64_t listed = 0; status == PS_OK; listed++) {
        ps_result path;
        status = checked(ps_paths_next(paths, &path));
        if (status == PS_OK && listed == asked->max_solutions.value)
            status = fail(PS_LIMIT, "listed only the first %" PRIu64 "; --max-solutions raises that", listed);
        if (status == PS_OK && asked->json) {
            fputs(listed ? ",{" : "{", stdout);
            json_path(it, &path);
            json_directions(it, &path);
            putchar('}');
        } else if (status == PS_OK) {
            print_on_one_line(it, &path);
        }
        ps_result_free(&path);
        if (status == PS_OK) status = keep_printing();
    }
    if (asked->json) fputs("],", stdout);
    return status == PS_NO_PATH ? PS_OK : status;
}

static ps_status print_count(const puzzle *it, const ps_paths *paths, size_t length)
{
    uint64_t count;
    bool exact = ps_paths_count(paths, &count) == PS_OK;
    if (it->asked->json && exact) printf("\"count\":%" PRIu64 ",", count);
    else if (it->asked->json) fputs("\"count\":null,", stdout);
    else
        printf("%s%" PRIu64 " shortest solution%s of %zu move%s.\n", exact ? "" : "More than ", count, plural(count),
               length, plural(length));
    return exact ? PS_OK : fail(PS_LIMIT, "there are too many solutions to count exactly");
}

/* Most readers of JSON round a number above 2^53. */
static void json_count_text(const ps_paths *paths, ps_status status)
{
    uint64_t count = 0;
    if (paths ? ps_paths_count(paths, &count) == PS_OK : status == PS_NO_PATH)
        printf(",\"count_text\":\"%" PRIu64 "\"", count);
}

/* Solving first settles the hopeless cases, and builds any tables that the count needs. */
ps_status run_list(puzzle *it)
{
    const request *asked = it->asked;
    ps_options options = work_options(asked, "Solving");
    ps_result path;
    ps_paths *paths = NULL;
    ps_status status = puzzle_solve(it, drivers, &options, &path);
    options = work_options(asked, "Counting");
    if (status == PS_OK) status = work_checked(ps_paths_new(it->space, &it->start, &it->goal, &options, &paths));
    begin_report(it);
    if (paths) status = print_count(it, paths, path.length);
    if (paths && asked->all) status = print_each(it, paths);
    if (asked->json) {
        if (status == PS_NO_PATH) fputs("\"count\":0,", stdout);
        json_outcome(it, status, &path);
        json_count_text(paths, status);
        puts("}");
    } else if (status != PS_OK && !ferror(stdout)) {
        print_unsolved(it, status, &path);
    }
    ps_paths_free(paths);
    ps_result_free(&path);
    return status;
}

static void print_comparison(const puzzle *it, const driver *with, ps_status status, const ps_result *path)
{
    if (it->asked->json) {
        printf("%s{\"algorithm\":\"%s\",", with == drivers ? "\"comparison\":[" : ",", with->name);
        json_outcome(it, status, path);
        putchar('}');
        return;
    }
    if (with == drivers)
        printf("%s%-19s %12s %13s %11s %11s\n", it->count > 1 ? "\n" : "", "algorithm", "moves", "expansions", "time",
               "memory");
    if (status == PS_OK) printf("%-19s %12zu", with->name, path->length);
    else printf("%-19s %12s", with->name, outcome_name(status));
    printf(" %13" PRIu64 " %11s %11s\n", path->stats.expanded, in_seconds(path->stats.seconds).text,
           in_bytes(path->stats.peak_memory).text);
    fflush(stdout);
}

/* The outcome is that of the first driver to find the fewest moves, or else of the best, or else of the last. */
ps_status run_compare(puzzle *it)
{
    const request *asked = it->asked;
    ps_result best = {0};
    ps_status outcome = PS_LIMIT;
    for (const driver *with = drivers; with < drivers + COUNT(drivers) && outcome != PS_CANCELLED; with++) {
        work_begin(asked->max_seconds);
        ps_options options = work_options(asked, with->name);
        if (!(asked->max_seconds > 0) && !asked->max_expansions.given) options.max_seconds = SECONDS_TO_COMPARE;
        ps_result path;
        ps_status status = puzzle_solve(it, with, &options, &path);
        if (with == drivers) begin_report(it);
        status_line_clear();
        print_comparison(it, with, status, &path);
        bool improves =
            status == PS_OK && outcome == PS_OK && !best.optimal && (path.optimal || path.length < best.length);
        bool settled = (outcome == PS_OK && !improves) || outcome == PS_NO_PATH;
        if (improves) ps_result_free(&best);
        if (settled) ps_result_free(&path);
        else best = path;
        if (!settled || status == PS_CANCELLED) outcome = status;
    }
    if (outcome == PS_NO_PATH) set_reason("%s", it->obstacle ? it->obstacle : "nothing leads to the goal");
    if (asked->json) {
        fputs("],", stdout);
        json_outcome(it, outcome, &best);
        puts("}");
    } else {
        print_failure(asked, outcome);
    }
    ps_result_free(&best);
    return outcome;
}
