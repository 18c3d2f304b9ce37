/* Sorting numbers in place. qsort will not do: it may call malloc. */
#ifndef PSI_SORT_H
#define PSI_SORT_H

#include <stddef.h>
#include <stdint.h>

/* Sorts in ascending order and drops repeats. Returns how many are left. */
size_t psi_sort_unique(uint64_t *numbers, size_t count);

#endif
