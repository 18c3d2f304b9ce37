#include "engine/edges.h"

#include <float.h>
#include <stdio.h>

enum { STACK_STATE_SIZE = 256 };

void psi_edges_reset(ps_edges *edges, const ps_space *space, psi_memory *memory)
{
    edges->count = 0;
    edges->state_size = space->state_size;
    edges->memory = memory;
}

static void keep_failure(ps_edges *out, ps_status status)
{
    if (status == PS_OK) return;
    out->status = status;
    out->room = 0;
    (void)snprintf(out->error.text, sizeof out->error.text, "%s", ps_last_error());
}

ps_status psi_edges_report(ps_edges *edges, const ps_space *space, const void *state)
{
    ps_status status = edges->status;
    edges->status = PS_OK;
    if (status == PS_LIMIT || status == PS_NO_MEMORY) return psi_fail(status, "%s", edges->error.text);
    return psi_fail(status, "could not list the moves of state %s: %s", psi_state_text(space, state).text,
                    edges->error.text);
}

void ps_edges_fail(ps_edges *out, const char *reason)
{
    if (out && out->status == PS_OK)
        keep_failure(out, psi_fail(PS_CALLBACK_FAILED, "%s", reason ? psi_quote(reason).text : "the callback failed"));
}

PSI_INLINE void append(ps_edges *out, const void *state, int move, double cost)
{
    size_t edge = out->count++, size = out->state_size;
    out->list[edge] = (psi_edge){cost, move, out->from};
    if (psi_likely(size == 8)) memcpy(out->states + edge * 8, state, 8);
    else psi_bytes_copy(out->states + edge * size, state, size);
}

static ps_status pass_on(ps_edges *out, const void *state, int move, double cost)
{
    _Alignas(max_align_t) char small[STACK_STATE_SIZE];
    size_t size = out->state_size;
    if ((uintptr_t)state % PSI_MIN(size & -size, _Alignof(max_align_t))) {
        if (size > sizeof small) PSI_TRY(psi_allocate(out->memory, &out->states, size));
        state = memcpy(size > sizeof small ? out->states : small, state, size);
    }
    out->visit(state, move, cost, out->visit_context);
    return PS_OK;
}

static ps_status check_and_append(ps_edges *out, const void *state, int move, double cost)
{
    if (!state) return psi_fail(PS_INVALID, "ps_emit got a NULL state for move %d", move);
    if (!(cost >= 0 && cost <= DBL_MAX))
        return psi_fail(PS_INVALID, "the cost of move %d is %g, not a finite number of at least 0", move, cost);
    if (out->visit) return pass_on(out, state, move, cost);
    if (out->count == INT32_MAX) return psi_fail(PS_LIMIT, "a state has more than %d moves", INT32_MAX);
    PSI_TRY(psi_reserve(out->memory, &out->list, out->count + 1));
    PSI_TRY(psi_reserve_items(out->memory, &out->states, out->count + 1, out->state_size));
    out->room = PSI_MIN(psi_capacity(out->list) / sizeof *out->list, psi_capacity(out->states) / out->state_size);
    out->room = PSI_MIN(out->room, INT32_MAX);
    append(out, state, move, cost);
    return PS_OK;
}

static PSI_NOINLINE void emit_slowly(ps_edges *out, const void *state, int move, double cost)
{
    if (out && out->status == PS_OK) keep_failure(out, check_and_append(out, state, move, cost));
}

void ps_emit(ps_edges *out, const void *state, int move, double cost)
{
    bool usual = out && state && out->count < out->room && psi_double_bits(cost) <= psi_double_bits(DBL_MAX);
    if (psi_unlikely(!usual)) emit_slowly(out, state, move, cost);
    else append(out, state, move, cost);
}

size_t psi_edges_find(const ps_edges *edges, const ps_space *space, const void *wanted)
{
    size_t best = edges->count;
    for (size_t edge = 0; edge < edges->count; edge++) {
        bool cheaper = best == edges->count || edges->list[edge].cost < edges->list[best].cost;
        if (cheaper && psi_same_state(space, psi_edge_state(edges, edge), wanted)) best = edge;
    }
    return best;
}

ps_status ps_neighbors(const ps_space *space, const void *state,
                       void (*visit)(const void *next, int move, double cost, void *context), void *visit_context)
{
    PSI_TRY(psi_space_check(space));
    PSI_REQUIRE(state);
    PSI_REQUIRE(visit);
    psi_memory memory;
    PSI_TRY(psi_memory_init(&memory, NULL, 0));
    ps_edges edges = {.visit = visit, .visit_context = visit_context};
    psi_edges_reset(&edges, space, &memory);
    ps_status status = psi_edges_list(&edges, space, state);
    psi_memory_release(&memory);
    return status;
}
