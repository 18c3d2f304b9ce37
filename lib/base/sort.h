/* Sorting numbers in place. qsort will not do: it may call malloc. */
#ifndef PSI_SORT_H
#define PSI_SORT_H

#include <stddef.h>
#include <stdint.h>

/* Sorts in ascending order and drops repeats. Returns how many are left. */
size_t psi_sort_unique(uint64_t *numbers, size_t count);

/* The place of the last of `count` sorted numbers that is at most `wanted`, or 0. */
static inline size_t psi_sorted_place(const uint64_t *numbers, size_t count, uint64_t wanted)
{
    size_t place = 0;
    for (size_t span = count; span > 1; span -= span / 2) place += numbers[place + span / 2] <= wanted ? span / 2 : 0;
    return place;
}

#endif
