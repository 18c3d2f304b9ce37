/* Opening a lock of any size.

   Twelve wheels have 10^12 codes, so a search from outside never learns that the target is walled in. From inside it is
   quick, because a few dead ends enclose only a few codes. So A* first runs from the start, for as long as it could be
   walled in itself. If that decides nothing, the obstacle lies nearer the target, and A* runs from there. */
#include "lock.h"

#include "base/budget.h"
#include "base/result.h"
#include "base/text.h"

#include <inttypes.h>

typedef struct first_try {
    const ps_options *options;
    ps_stats stats;
} first_try;

static ps_stats with_first_try(ps_stats stats, const ps_stats *first)
{
    stats.expanded += first->expanded;
    stats.generated += first->generated;
    stats.reopened += first->reopened;
    stats.seconds += first->seconds;
    stats.peak_memory = PSI_MAX(stats.peak_memory, first->peak_memory);
    stats.lower_bound = PSI_MAX(stats.lower_bound, first->lower_bound);
    return stats;
}

static bool report_both(const ps_stats *stats, void *context)
{
    const first_try *first = context;
    ps_stats both = with_first_try(*stats, &first->stats);
    return first->options->progress(&both, first->options->progress_context);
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

/* Spends what the first try, whose result is in `out`, has left of the limits. */
static ps_status search_back(const ps_lock *lock, const char *start, const char *target, const ps_options *options,
                             ps_result *out)
{
    first_try first = {options, out->stats};
    ps_options rest = *options;
    if (rest.max_expansions) rest.max_expansions -= first.stats.expanded;
    if (rest.max_seconds > 0) rest.max_seconds = PSI_MAX(rest.max_seconds - first.stats.seconds, 1e-9);
    if (rest.progress) rest.progress = report_both, rest.progress_context = &first;

    ps_result_free(out);
    ps_status status = ps_astar(&lock->space, target, start, &rest, out);
    out->stats = with_first_try(out->stats, &first.stats);
    if (status == PS_OK) reverse(lock, out);
    if (status != PS_LIMIT) return status;
    return psi_fail(PS_LIMIT, "searching from the target, after %" PRIu64 " expansions from the start: %s",
                    first.stats.expanded, ps_last_error());
}

static ps_status search(const ps_lock *lock, const char *start, const char *target, const ps_options *options,
                        ps_result *out)
{
    uint64_t enclosed = ((uint64_t)lock->deadend_count + 1) * lock->wheels * lock->symbol_count;
    if (options->max_expansions && options->max_expansions <= enclosed)
        return ps_astar(&lock->space, start, target, options, out);
    ps_options brief = *options;
    brief.max_expansions = enclosed;
    ps_status status = ps_astar(&lock->space, start, target, &brief, out);
    if (status != PS_LIMIT || out->stats.expanded < enclosed) return status;
    return search_back(lock, start, target, options, out);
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

    ps_status status = search(lock, start, target, options ? options : &(ps_options){0}, out);
    if (status != PS_OK) { /* a path so far might be one from the target */
        ps_stats stats = out->stats;
        ps_result_free(out);
        out->stats = stats;
    }
    return status;
}
