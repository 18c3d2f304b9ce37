/* A priority queue of numbers below 2^31: least f first, then least h.

   It is a heap of stacks, one for each (f, h) that keeps coming. With whole costs there are few such keys, and nearly
   every push and pop touches only a stack, as in a bucket queue. With fractional costs most keys come once, and stand
   in the heap by themselves. A small cache of recent keys tells which is which, so the user declares nothing. */
#ifndef PSI_OPEN_H
#define PSI_OPEN_H

#include "base/memory.h"

enum { PSI_OPEN_CACHE_BITS = 9, PSI_OPEN_CELL_ITEMS = 14 };

typedef struct psi_open_entry {
    uint64_t f;    /* the bits of a double */
    uint32_t h;    /* the leading bits of another */
    uint32_t item; /* or, with the top bit set, the top cell of a stack */
} psi_open_entry;

typedef struct psi_open_cell {
    uint32_t count, below;
    uint32_t items[PSI_OPEN_CELL_ITEMS];
} psi_open_cell;

typedef struct psi_open {
    psi_memory *memory;
    psi_open_entry *heap;
    size_t count; /* in the heap; 0 when the queue is empty */
    psi_open_cell *cells;
    uint32_t cell_count, free_cell;                 /* cell 0 stands for none */
    psi_open_entry cache[1 << PSI_OPEN_CACHE_BITS]; /* `item` is the key's stack, or 0 while it has none */
} psi_open;

/* Empties a queue that is zeroed, or was used with the same memory. */
void psi_open_reset(psi_open *open, psi_memory *memory);

/* The halves of push and pop that touch the heap or change cells. */
ps_status psi_open_add(psi_open *open, psi_open_entry entry);
void psi_open_remove(psi_open *open);

PSI_INLINE psi_open_entry *psi_open_recent(psi_open *open, psi_open_entry key)
{
    return &open->cache[((key.f ^ key.f >> 29) + key.h) * 0x9e3779b97f4a7c15 >> (64 - PSI_OPEN_CACHE_BITS)];
}

/* Neither key may be negative, and f not -0. Only the leading bits of h count. */
PSI_INLINE psi_open_entry psi_open_entry_for(double f, double h, uint32_t item)
{
    return (psi_open_entry){psi_double_bits(f), (uint32_t)(psi_double_bits(h) >> 31), item};
}

PSI_INLINE ps_status psi_open_push(psi_open *open, psi_open_entry entry)
{
    const psi_open_entry *recent = psi_open_recent(open, entry);
    if (recent->f != entry.f || recent->h != entry.h || !recent->item) return psi_open_add(open, entry);
    psi_open_cell *cell = &open->cells[recent->item];
    if (cell->count == PSI_OPEN_CELL_ITEMS) return psi_open_add(open, entry);
    cell->items[cell->count++] = entry.item;
    return PS_OK;
}

/* These need a queue that is not empty. */

static inline double psi_open_least(const psi_open *open) { return psi_bits_double(open->heap->f); }

static inline psi_open_cell *psi_open_stack(const psi_open *open)
{
    return open->heap->item > INT32_MAX ? &open->cells[open->heap->item & INT32_MAX] : NULL;
}

static inline uint32_t psi_open_peek(const psi_open *open)
{
    const psi_open_cell *cell = psi_open_stack(open);
    return cell ? cell->items[cell->count - 1] : open->heap->item;
}

static inline void psi_open_pop(psi_open *open)
{
    psi_open_cell *cell = psi_open_stack(open);
    if (!cell || --cell->count == 0) psi_open_remove(open);
}

#endif
