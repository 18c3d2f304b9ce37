#include "test.h"

#include <stdatomic.h>
#include <stdlib.h>

/* Each block is preceded by its size, to check old_size, and always moves, to catch stale pointers. */
static void *heap_resize(void *block, size_t old_size, size_t new_size, void *context)
{
    test_heap *heap = context;
    max_align_t *old = block ? (max_align_t *)block - 1 : NULL, *moved = NULL;
    expect(old ? memcmp(old, &old_size, sizeof old_size) == 0 : old_size == 0);
    if (new_size) {
        size_t call = ++heap->calls;
        if (heap->refuse_at && (heap->keep_refusing ? call >= heap->refuse_at : call == heap->refuse_at)) {
            heap->refusals++;
            return NULL;
        }
        size_t held = atomic_fetch_add(&heap->held, new_size) + new_size, peak = heap->peak;
        while (held > peak && !atomic_compare_exchange_weak(&heap->peak, &peak, held)) continue;
        moved = malloc(sizeof *moved + new_size);
        expect(moved);
        memcpy(moved++, &new_size, sizeof new_size);
        memset(moved, 0xa5, new_size);
        if (old) memcpy(moved, block, old_size < new_size ? old_size : new_size);
    }
    heap->held -= old_size;
    free(old);
    return moved;
}

void test_heap_init(test_heap *heap) { *heap = (test_heap){.allocator = {.resize = heap_resize, .context = heap}}; }

void expect_survives_refusals(ps_status (*attempt)(const ps_allocator *allocator, void *context), void *context)
{
    for (int keep_refusing = 0; keep_refusing < 2; keep_refusing++)
        for (size_t call = 1;; call++) {
            test_heap heap;
            test_heap_init(&heap);
            heap.refuse_at = call;
            heap.keep_refusing = keep_refusing;
            ps_status status = attempt(&heap.allocator, context);
            expect_status(status, heap.refusals ? PS_NO_MEMORY : PS_OK);
            expect_number(heap.held, 0);
            expect(heap.calls > 0);
            if (!heap.refusals) break;
        }
}
