/* Long work: its limits, its progress bar, and stopping it with Ctrl-C. */
#ifndef WORK_H
#define WORK_H

#include "request.h"

/* From here on a signal to stop only cancels the work, until work_end_if_interrupted dies of it. */
void work_catch_signals(void);
void work_end_if_interrupted(void);

/* Starts the clock for a task, which may make many calls. 0 is no limit. */
void work_begin(double max_seconds);

/* The limits that were asked for, with progress shown under `label`, a literal. */
ps_options work_options(const request *asked, const char *label);

/* The seconds that the task has left, which is a little above 0 when it has none. */
double work_seconds_left(void);

/* PS_OK, or why the task must stop. */
ps_status work_check(void);

/* As checked(), for a call that was given work_options. */
ps_status work_checked(ps_status status);

/* Such as "1.5 MiB" and "12 ms". */
typedef struct figure {
    char text[32];
} figure;

figure in_bytes(uint64_t bytes);
figure in_seconds(double seconds);

#endif
