/* What the library asks of the machine: the time, and memory. */
#ifndef PSI_SYSTEM_H
#define PSI_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>

/* Seconds since some moment, on a clock that never goes back. */
double psi_clock(void);

/* Whether a block of this size is mapped from the kernel, in whole huge pages. Such a block begins as zeros that cost
   nothing until they are touched, and grows without being copied. */
enum { PSI_HUGE_PAGE = 2 << 20 };
bool psi_system_maps(size_t size);

/* The default ps_allocator. Any context but NULL asks for small pages. */
void *psi_system_resize(void *block, size_t old_size, size_t new_size, void *context);

#endif
