/* The examples' answer to any failure: say why, and stop. */
#ifndef MUST_H
#define MUST_H

#include <puzzlesearch.h>
#include <stdio.h>
#include <stdlib.h>

static inline void must(ps_status status)
{
    if (status == PS_OK) return;
    fprintf(stderr, "%s: %s\n", ps_status_text(status), ps_last_error());
    exit(EXIT_FAILURE);
}

#endif
