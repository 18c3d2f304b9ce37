#include "engine/open.h"

static const uint32_t STACK = 0x80000000;

void psi_open_reset(psi_open *open, psi_memory *memory)
{
    if (open->memory) memset(open->cache, 0, sizeof open->cache);
    open->memory = memory;
    open->count = open->free_cell = 0;
    open->cell_count = 1;
}

PSI_INLINE bool precedes(psi_open_entry a, psi_open_entry b) { return a.f < b.f + (a.h < b.h); }

/* Puts `entry` at or above the vacant place `at`. */
PSI_INLINE void rise(psi_open_entry *heap, size_t at, psi_open_entry entry)
{
    for (; at > 0 && precedes(entry, heap[(at - 1) / 2]); at = (at - 1) / 2) heap[at] = heap[(at - 1) / 2];
    heap[at] = entry;
}

static ps_status take_cell(psi_open *open, uint32_t *cell)
{
    if ((*cell = open->free_cell)) {
        open->free_cell = open->cells[*cell].below;
        return PS_OK;
    }
    PSI_TRY(psi_reserve(open->memory, &open->cells, (size_t)open->cell_count + 1));
    *cell = open->cell_count++;
    return PS_OK;
}

static void release_cell(psi_open *open, uint32_t cell)
{
    open->cells[cell].below = open->free_cell;
    open->free_cell = cell;
}

ps_status psi_open_add(psi_open *open, psi_open_entry entry)
{
    PSI_TRY(psi_reserve(open->memory, &open->heap, open->count + 1));
    psi_open_entry *recent = psi_open_recent(open, entry);
    if (recent->f != entry.f || recent->h != entry.h) {
        *recent = (psi_open_entry){entry.f, entry.h, 0};
    } else {
        uint32_t cell, top = recent->item;
        PSI_TRY(take_cell(open, &cell));
        if (top) open->cells[cell] = open->cells[top]; /* the top cell stays where the heap knows it */
        else recent->item = cell;
        psi_open_cell *stack = &open->cells[recent->item];
        stack->count = 1;
        stack->below = top ? cell : 0;
        stack->items[0] = entry.item;
        if (top) return PS_OK;
        entry.item = cell | STACK;
    }
    rise(open->heap, open->count++, entry);
    return PS_OK;
}

void psi_open_remove(psi_open *open)
{
    psi_open_entry *heap = open->heap;
    psi_open_cell *stack = psi_open_stack(open);
    if (stack && stack->below) {
        uint32_t below = stack->below;
        *stack = open->cells[below];
        release_cell(open, below);
        psi_prefetch(&open->cells[stack->below]);
        return;
    }
    if (stack) {
        psi_open_entry *recent = psi_open_recent(open, *heap);
        if (recent->item == (heap->item & ~STACK)) recent->item = 0;
        release_cell(open, heap->item & ~STACK);
    }
    /* The vacancy sinks to the bottom, with no branch to mispredict, and the last entry rises from there. */
    size_t count = --open->count, at = 0;
    for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += precedes(heap[child + 1], heap[child]);
        heap[at] = heap[child];
    }
    rise(heap, at, heap[count]);
}
