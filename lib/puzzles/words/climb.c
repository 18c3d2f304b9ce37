/* Bidirectional breadth-first search over rings.

   A driver would be shown all n - 1 moves of each word in a ring of n. Here a walk along a ring ends at the first word
   that was known before this layer: that one is walked from in its turn, or its whole ring has been seen. So a layer
   passes each word of a ring once, and the search is linear in the index. */
#include "rings.h"

#include "base/result.h"

typedef struct rung {
    uint32_t member, parent, position; /* the parent is a rung; the two ends are their own */
} rung;

typedef struct layer {
    uint32_t next, end;
} layer;

typedef struct climb {
    const psi_rings *rings;
    psi_budget *budget;
    rung *rungs; /* in the order they were reached, from either end */
    uint32_t count, known;
    uint32_t *reached; /* each member's rung + 1, or 0 */
    layer sides[2];
    int side;
    uint32_t meeting[2], meeting_position;
} climb;

PSI_INLINE ps_status reach(climb *c, rung step)
{
    PSI_TRY(psi_reserve(&c->budget->memory, &c->rungs, c->count + 1));
    c->rungs[c->count++] = step;
    c->reached[step.member] = c->count;
    return PS_OK;
}

/* PS_OK when it meets the other side. */
static ps_status expand(climb *c, uint32_t from)
{
    const psi_rings *rings = c->rings;
    const layer other = c->sides[!c->side];
    uint32_t start = c->rungs[from].member;
    for (uint32_t position = 0; position < rings->length; position++) {
        const uint32_t *next = psi_rings_at(rings, position);
        for (uint32_t member = next[start]; member != start; member = next[member]) {
            if (psi_rings_are_loose(rings) && !psi_rings_match(rings, member, start, position)) continue;
            c->budget->stats.generated++;
            uint32_t seen = c->reached[member] - 1;
            if (seen >= other.next && seen < other.end) {
                c->meeting[c->side] = from;
                c->meeting[!c->side] = seen;
                c->meeting_position = position;
                return PS_OK;
            }
            if (seen < c->known) break;
            if (!c->reached[member]) PSI_TRY(reach(c, (rung){member, from, position}));
        }
    }
    return PS_RUNNING;
}

static uint32_t width(layer side) { return side.end - side.next; }

static ps_status begin_layer(climb *c)
{
    double max_cost = c->budget->options.max_cost;
    if (!width(c->sides[0]) || !width(c->sides[1])) return psi_fail(PS_NO_PATH, "no ladder joins the two words");
    if (++c->budget->stats.lower_bound > max_cost)
        return psi_fail(PS_TOO_FAR, "no ladder is within max_cost, %g", max_cost);
    c->side = width(c->sides[1]) < width(c->sides[0]);
    c->known = c->count;
    return PS_OK;
}

static ps_status step(void *job)
{
    climb *c = job;
    while (psi_budget_allows(c->budget)) {
        layer *side = &c->sides[c->side];
        c->budget->stats.expanded++;
        ps_status status = expand(c, side->next++);
        c->budget->stats.stored = c->count;
        if (status != PS_RUNNING) return status;
        if (width(*side)) continue;
        *side = (layer){c->known, c->count};
        PSI_TRY(begin_layer(c));
    }
    return PS_RUNNING;
}

/* Writes the ladder outward from the meeting. */
static ps_status trace(const climb *c, ps_result *out)
{
    size_t length = (size_t)c->budget->stats.lower_bound, middle = 0;
    for (uint32_t at = c->meeting[0]; at; at = c->rungs[at].parent) middle++;
    PSI_TRY(psi_result_new(&c->budget->memory, PSI_WORD_STATE_SIZE, length, out));
    for (size_t side = 0; side < (length ? 2 : 1); side++) {
        size_t place = middle + side;
        for (const rung *at = &c->rungs[c->meeting[side]];; at = &c->rungs[at->parent]) {
            psi_save(psi_result_at(out, place), PSI_WORD_STATE_SIZE, c->rings->members[at->member].index);
            if (at == &c->rungs[side]) break;
            out->moves[side ? place++ : --place] = (int)at->position;
        }
    }
    if (length) out->moves[middle] = (int)c->meeting_position;
    out->cost = (double)length;
    out->optimal = true;
    return PS_OK;
}

ps_status psi_rings_climb(const psi_rings *rings, uint32_t from, uint32_t to, psi_budget *budget, ps_result *out)
{
    climb c = {.rings = rings, .budget = budget, .sides = {{0, 1}, {1, 2}}};
    PSI_TRY(psi_zeroed(&budget->memory, &c.reached, rings->count));
    PSI_TRY(reach(&c, (rung){.member = from, .parent = 0}));
    if (from != to) {
        PSI_TRY(reach(&c, (rung){.member = to, .parent = 1}));
        PSI_TRY(begin_layer(&c));
        PSI_TRY(psi_budget_run(budget, step, &c));
    }
    return trace(&c, out);
}
