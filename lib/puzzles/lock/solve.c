/* Opening a lock of any size.

   Twelve wheels have 10^12 codes, so a search from outside never learns that the target is walled in, or open only from
   behind. From inside that is quick, because a few dead ends enclose only a few codes. So A* tries from each end in
   turn, twice as long each time, and the whole takes a few times as long as the easier direction. */
#include "lock.h"

#include "base/budget.h"
#include "base/result.h"
#include "base/text.h"

enum { FIRST_TRY = 4096 }; /* expansions */

typedef struct tries {
    const ps_options *options;
    ps_stats spent;
} tries;

static ps_stats in_all(ps_stats stats, const ps_stats *spent)
{
    stats.expanded += spent->expanded;
    stats.generated += spent->generated;
    stats.reopened += spent->reopened;
    stats.seconds += spent->seconds;
    stats.peak_memory = PSI_MAX(stats.peak_memory, spent->peak_memory);
    stats.lower_bound = PSI_MAX(stats.lower_bound, spent->lower_bound);
    return stats;
}

static bool report(const ps_stats *stats, void *context)
{
    const tries *earlier = context;
    ps_stats all = in_all(*stats, &earlier->spent);
    return earlier->options->progress(&all, earlier->options->progress_context);
}

/* What is left of the user's options for one more try. */
static ps_options next_try(tries *earlier, uint64_t expansions)
{
    ps_options rest = *earlier->options;
    if (rest.max_expansions) expansions = PSI_MIN(expansions, rest.max_expansions - earlier->spent.expanded);
    rest.max_expansions = expansions;
    if (rest.max_seconds > 0) rest.max_seconds -= earlier->spent.seconds;
    if (rest.progress) rest.progress = report, rest.progress_context = earlier;
    return rest;
}

static void reverse(const ps_lock *lock, ps_result *path)
{
    int undo = lock->directions == 2;
    for (size_t i = 0, j = path->length; i < j; i++, j--) {
        char code[PS_MAX_WHEELS];
        memcpy(code, psi_result_at(path, i), lock->wheels);
        memcpy(psi_result_at(path, i), psi_result_at(path, j), lock->wheels);
        memcpy(psi_result_at(path, j), code, lock->wheels);
        int move = path->moves[i];
        path->moves[i] = path->moves[j - 1] ^ undo;
        path->moves[j - 1] = move ^ undo;
    }
}

static ps_status search(const ps_lock *lock, const char *start, const char *target, const ps_options *options,
                        ps_result *out)
{
    tries earlier = {.options = options};
    for (uint64_t expansions = FIRST_TRY, back = false;; expansions *= 2, back = !back) {
        ps_options brief = next_try(&earlier, expansions);
        ps_status status = ps_astar(&lock->space, back ? target : start, back ? start : target, &brief, out);
        bool used_up = out->stats.expanded == expansions;
        earlier.spent = in_all(out->stats, &earlier.spent);
        if (status != PS_OK) ps_result_free(out); /* a path so far might be one from the target */
        else if (back) reverse(lock, out);
        out->stats = earlier.spent;

        if (status != PS_LIMIT) return status;
        if (options->max_expansions && out->stats.expanded == options->max_expansions)
            return psi_out_of_expansions(options);
        if (options->max_seconds > 0 && out->stats.seconds >= options->max_seconds)
            return psi_fail(PS_LIMIT, "the time limit of %g seconds is reached", options->max_seconds);
        if (!used_up) return status;
    }
}

static ps_status check_end(const ps_lock *lock, const char *code, const char *role)
{
    if (!psi_lock_is_dead(lock, code)) return PS_OK;
    return psi_fail(PS_NO_PATH, "%s, %s, is a dead end", role, psi_quote(code).text);
}

ps_status ps_lock_solve(const ps_lock *lock, const char *start, const char *target, const ps_options *options,
                        ps_result *out)
{
    PSI_REQUIRE(out);
    *out = (ps_result){0};
    PSI_REQUIRE(lock);
    char home[PS_MAX_WHEELS + 1] = "";
    if (!start) start = memset(home, lock->symbols[0], lock->wheels);
    PSI_TRY(psi_check_code(start, "the start", lock->wheels, lock->symbols));
    PSI_TRY(psi_check_code(target, "the target", lock->wheels, lock->symbols));
    PSI_TRY(psi_budget_init(&(psi_budget){0}, options)); /* bad options are refused even when no search is needed */
    PSI_TRY(check_end(lock, start, "the start"));
    PSI_TRY(check_end(lock, target, "the target"));
    return search(lock, start, target, options ? options : &(ps_options){0}, out);
}
