#include "base/sort.h"

static void sink(uint64_t *heap, size_t count, size_t at, uint64_t number)
{
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && heap[child + 1] > heap[child];
        if (heap[child] <= number) break;
        heap[at] = heap[child];
    }
    heap[at] = number;
}

size_t psi_sort_unique(uint64_t *numbers, size_t count)
{
    for (size_t at = count / 2; at--;) sink(numbers, count, at, numbers[at]);
    for (size_t left = count; left-- > 1;) {
        uint64_t greatest = numbers[0];
        sink(numbers, left, 0, numbers[left]);
        numbers[left] = greatest;
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (kept == 0 || numbers[i] != numbers[kept - 1]) numbers[kept++] = numbers[i];
    return kept;
}
