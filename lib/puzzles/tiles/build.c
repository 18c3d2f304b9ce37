/* Building a pattern database: breadth-first search from the goal, a bit an entry and a cohort at a time.

   A move that passes no tile of the pattern keeps their order, so it carries a whole cohort across in a few words; any
   other looks up each order's new rank. Every move changes the colour of a tile's cell, so at each depth the placements
   of one colour read the frontier and write only their own entries. Threads therefore need no locks.

   On 4x4, all three of the 6-6-3 databases measure 0.2 s, and one pattern of 6 through ps_table_from_goals 11 s. */
#include "puzzles/tiles/nibbles.h"
#include "puzzles/tiles/pattern.h"

enum { CHUNK_WORDS = 1 << 12, CHUNKS_PER_THREAD = 4 };

typedef struct builder {
    const psi_cohorts *cohorts;
    psi_budget *budget;
    double all_entries;
    size_t words, orders;          /* in a cohort */
    uint64_t *bits, *seen, *fresh; /* `fresh` holds this depth in one colour, and the one before in the other */
    bool *live;                    /* whether a cohort has anything fresh */
    uint16_t *ranks;               /* after a slide: by its two places, then by the rank before it */
    uint32_t *placements;          /* those of even depths from the front, and of odd depths from the back */
    size_t even_count, chunk, depth;
    atomic_size_t taken, found;
} builder;

static uint16_t *ranks_after(const builder *job, int from, int to)
{
    return job->ranks + (size_t)(from * job->cohorts->size + to) * job->orders;
}

static void list_ranks(builder *job)
{
    int size = job->cohorts->size, reach = job->cohorts->grid->columns - 1;
    for (size_t rank = 0; rank < job->orders; rank++) {
        uint64_t order = psi_code_order(psi_rank_code(rank, size), size);
        for (int from = 0; from < size; from++)
            for (int to = from + 1; to < size && to <= from + reach; to++) {
                uint32_t after = psi_order_rank(psi_order_slide(order, from, to), size);
                ranks_after(job, from, to)[rank] = (uint16_t)after;
                ranks_after(job, to, from)[after] = (uint16_t)rank;
            }
    }
}

static void list_placements(builder *job, uint32_t goal)
{
    const psi_grid *grid = job->cohorts->grid;
    uint32_t dark = 0, *back = job->placements + job->cohorts->placements;
    for (int cell = 0; cell < grid->cells; cell++) dark |= (uint32_t)psi_grid_distance(grid, 0, cell) % 2 << cell;
    for (uint32_t at = (1U << job->cohorts->size) - 1; at >> grid->cells == 0; at = psi_placement_after(at)) {
        if (psi_parity32((at ^ goal) & dark)) *--back = at;
        else job->placements[job->even_count++] = at;
    }
}

/* Carries the frontier of `source` into `target`, by undoing the slide that leads there. */
static void carry(const builder *job, const psi_slide *slide, uint32_t source, uint32_t target)
{
    const uint64_t *restrict from = job->fresh + source * job->words;
    uint64_t *restrict to = job->fresh + target * job->words;
    const uint16_t *ranks = ranks_after(job, slide->to, slide->from);
    size_t words = job->words;
    if (!job->live[target]) memset(to, 0, words * sizeof *to);
    job->live[target] = true;
    if (slide->from == slide->to) {
        for (size_t i = 0; i < words; i++) to[i] |= from[i];
        return;
    }
    for (size_t i = 0; i < words; i++, ranks += 64)
        for (uint64_t rest = from[i]; rest; rest &= rest - 1) {
            unsigned rank = ranks[psi_lowest_bit64(rest)];
            to[rank / 64] |= 1ULL << rank % 64;
        }
}

/* Keeps what is new of a cohort's frontier, and counts it. */
static size_t settle(const builder *job, uint32_t cohort)
{
    size_t found = 0;
    uint64_t recorded = job->depth & 2 ? UINT64_MAX : 0;
    for (size_t i = cohort * job->words, end = i + job->words; i < end; i++) {
        uint64_t fresh = job->fresh[i] &= ~job->seen[i];
        job->seen[i] |= fresh;
        job->bits[i] |= psi_little_endian(fresh & recorded);
        found += (size_t)psi_bit_count64(fresh);
    }
    job->live[cohort] = found > 0;
    return found;
}

static size_t advance(const builder *job, uint32_t placement)
{
    psi_slide slides[PSI_MAX_SLIDES];
    int count = psi_list_slides(job->cohorts->grid, placement, slides);
    const uint32_t *regions = psi_cohorts_of(job->cohorts, placement);
    uint32_t first = UINT32_MAX, last = 0;
    for (int i = 0; i < count; i++) {
        first = PSI_MIN(first, regions[slides[i].blank]);
        last = PSI_MAX(last, regions[slides[i].blank]);
    }
    for (uint32_t cohort = first; cohort <= last; cohort++) job->live[cohort] = false;
    for (int i = 0; i < count; i++) {
        uint32_t source = psi_cohorts_of(job->cohorts, slides[i].placement)[slides[i].cell];
        if (job->live[source]) carry(job, &slides[i], source, regions[slides[i].blank]);
    }
    size_t found = 0;
    for (uint32_t cohort = first; cohort <= last; cohort++)
        if (job->live[cohort]) found += settle(job, cohort);
    return found;
}

static ps_status report(builder *job)
{
    ps_stats *stats = &job->budget->stats;
    stats->stored += atomic_exchange(&job->found, 0);
    if (stats->fraction >= 0) stats->fraction = (double)stats->stored / job->all_entries;
    return psi_budget_poll(job->budget);
}

static ps_status advance_chunks(void *context, unsigned worker)
{
    builder *job = context;
    size_t end = job->depth % 2 ? job->cohorts->placements : job->even_count;
    for (size_t first; (first = atomic_fetch_add(&job->taken, job->chunk)) < end;) {
        size_t found = 0;
        for (size_t i = first; i < PSI_MIN(first + job->chunk, end); i++) found += advance(job, job->placements[i]);
        job->found += found;
        ps_status status = worker == 0 ? report(job) : PS_OK;
        if (status == PS_OK) continue;
        job->taken = end;
        return status;
    }
    return PS_OK;
}

ps_status psi_pattern_build(const psi_pattern *pattern, int home, uint64_t *bits, double all_entries,
                            psi_budget *budget)
{
    const psi_cohorts *cohorts = pattern->cohorts;
    builder job = {.cohorts = cohorts, .budget = budget, .all_entries = all_entries, .bits = bits};
    job.words = cohorts->bytes / sizeof *bits;
    job.orders = (size_t)psi_factorial(cohorts->size);
    job.chunk = CHUNK_WORDS / (job.words + 8) + 1;
    psi_memory *memory = &budget->memory;
    PSI_TRY(psi_zeroed(memory, &job.seen, cohorts->count * job.words));
    PSI_TRY(psi_zeroed(memory, &job.fresh, cohorts->count * job.words));
    PSI_TRY(psi_zeroed(memory, &job.live, cohorts->count));
    PSI_TRY(psi_allocate(memory, &job.ranks, job.orders * (size_t)cohorts->size * (size_t)cohorts->size));
    PSI_TRY(psi_allocate(memory, &job.placements, cohorts->placements));
    list_ranks(&job);
    list_placements(&job, pattern->tiles);

    uint32_t goal = psi_cohorts_of(cohorts, pattern->tiles)[home];
    job.fresh[goal * job.words + (job.orders - 1) / 64] = 1ULL << (job.orders - 1) % 64;
    job.found = settle(&job, goal);
    size_t threads = PSI_MIN(budget->options.threads, cohorts->placements / job.chunk / CHUNKS_PER_THREAD + 1);
    for (uint64_t before = UINT64_MAX; before != budget->stats.stored;) {
        before = budget->stats.stored;
        job.taken = ++job.depth % 2 ? job.even_count : 0;
        PSI_TRY(psi_parallel((unsigned)threads, advance_chunks, &job));
        PSI_TRY(report(&job));
    }
    psi_free(memory, &job.seen);
    psi_free(memory, &job.fresh);
    psi_free(memory, &job.live);
    psi_free(memory, &job.ranks);
    psi_free(memory, &job.placements);
    return PS_OK;
}
