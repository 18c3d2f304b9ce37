/* Bidirectional breadth-first search over buckets.

   A driver would be shown all n - 1 moves of each word in a bucket of n. Here a walk along a bucket ends at the first
   word that was known before this layer: that one is walked from in its turn, or its whole bucket has been seen. So a
   layer passes each word of a bucket once, and the search is linear in the index. Even on Knuth's 5,757 words, whose
   buckets are small, it measures 2.3 times as fast as ps_bidirectional_bfs. */
#include "buckets.h"

#include "base/result.h"

typedef struct node {
    uint32_t member, parent, position; /* the parent is a node; the two ends are their own */
} node;

typedef struct layer {
    uint32_t next, end;
} layer;

typedef struct search {
    const psi_buckets *buckets;
    psi_budget *budget;
    node *nodes; /* in the order they were reached, from either end */
    uint32_t count, known;
    uint32_t *reached; /* each member's node + 1, or 0 */
    layer sides[2];
    int side;
    uint32_t meeting[2], meeting_position;
} search;

PSI_INLINE ps_status add_node(search *job, node added)
{
    PSI_TRY(psi_reserve(&job->budget->memory, &job->nodes, job->count + 1));
    job->nodes[job->count++] = added;
    job->reached[added.member] = job->count;
    return PS_OK;
}

/* PS_OK when it meets the other side. */
static ps_status expand(search *job, uint32_t from)
{
    const psi_buckets *buckets = job->buckets;
    const layer other = job->sides[!job->side];
    uint32_t start = job->nodes[from].member;
    for (uint32_t position = 0; position < buckets->length; position++) {
        const uint32_t *next = psi_buckets_at(buckets, position);
        for (uint32_t member = next[start]; member != start; member = next[member]) {
            if (psi_buckets_are_loose(buckets) && !psi_buckets_match(buckets, member, start, position)) continue;
            job->budget->stats.generated++;
            uint32_t seen = job->reached[member] - 1;
            if (seen >= other.next && seen < other.end) {
                job->meeting[job->side] = from;
                job->meeting[!job->side] = seen;
                job->meeting_position = position;
                return PS_OK;
            }
            if (seen < job->known) break;
            if (!job->reached[member]) PSI_TRY(add_node(job, (node){member, from, position}));
        }
    }
    return PS_RUNNING;
}

static uint32_t width(layer side) { return side.end - side.next; }

static ps_status begin_layer(search *job)
{
    double max_cost = job->budget->options.max_cost;
    if (!width(job->sides[0]) || !width(job->sides[1])) return psi_fail(PS_NO_PATH, "no ladder joins the two words");
    job->budget->stats.lower_bound++;
    if (job->budget->stats.lower_bound > max_cost)
        return psi_fail(PS_TOO_FAR, "no ladder is within max_cost, %g", max_cost);
    job->side = width(job->sides[1]) < width(job->sides[0]);
    job->known = job->count;
    return PS_OK;
}

static ps_status step(void *context)
{
    search *job = context;
    while (psi_budget_allows(job->budget)) {
        layer *side = &job->sides[job->side];
        job->budget->stats.expanded++;
        ps_status status = expand(job, side->next++);
        job->budget->stats.stored = job->count;
        if (status != PS_RUNNING) return status;
        if (width(*side)) continue;
        *side = (layer){job->known, job->count};
        PSI_TRY(begin_layer(job));
    }
    return PS_RUNNING;
}

/* Writes the ladder outward from the meeting. */
static ps_status trace(const search *job, ps_result *out)
{
    size_t length = (size_t)job->budget->stats.lower_bound, middle = 0;
    for (uint32_t at = job->meeting[0]; at; at = job->nodes[at].parent) middle++;
    PSI_TRY(psi_result_new(&job->budget->memory, PSI_WORD_STATE_SIZE, length, out));
    for (size_t side = 0; side < (length ? 2 : 1); side++) {
        size_t place = middle + side;
        for (const node *at = &job->nodes[job->meeting[side]];; at = &job->nodes[at->parent]) {
            psi_save(psi_result_at(out, place), PSI_WORD_STATE_SIZE, job->buckets->members[at->member].index);
            if (at == &job->nodes[side]) break;
            out->moves[side ? place++ : --place] = (int)at->position;
        }
    }
    if (length) out->moves[middle] = (int)job->meeting_position;
    out->cost = (double)length;
    out->optimal = true;
    return PS_OK;
}

ps_status psi_buckets_search(const psi_buckets *buckets, uint32_t from, uint32_t to, psi_budget *budget, ps_result *out)
{
    search job = {.buckets = buckets, .budget = budget, .sides = {{0, 1}, {1, 2}}};
    PSI_TRY(psi_zeroed(&budget->memory, &job.reached, buckets->count));
    PSI_TRY(add_node(&job, (node){.member = from, .parent = 0}));
    if (from != to) {
        PSI_TRY(add_node(&job, (node){.member = to, .parent = 1}));
        PSI_TRY(begin_layer(&job));
        PSI_TRY(psi_budget_run(budget, step, &job));
    }
    return trace(&job, out);
}
