/* How much of the machine this process may use. */
#ifndef PSI_MACHINE_H
#define PSI_MACHINE_H

#include <stddef.h>
#include <stdint.h>

/* The least of the machine's memory, the container's limit and the process's. It reads files, so ask it rarely. */
size_t psi_machine_memory(void);

/* How many new threads, with stacks of this size, fit in a quarter of the process's own limits on memory. The default
   max_memory is half of them, so both fit, with room for the program. */
uint64_t psi_machine_room_for_threads(size_t stack_size);

/* The processors that this process may run on: at least 1. */
unsigned psi_machine_processors(void);

#endif
