#include "base/status.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static _Thread_local char last_error[PSI_ERROR_SIZE];

void psi_set_error(const char *format, ...)
{
    char text[PSI_ERROR_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    memcpy(last_error, text, strlen(text) + 1);
}

ps_status psi_check_zeros(const uint64_t *reserved, size_t count, const char *type)
{
    for (size_t i = 0; i < count; i++)
        if (reserved[i])
            return psi_fail(PS_INVALID, "%s.reserved[%zu] is %" PRIu64 ", not 0: zero the struct before filling it",
                            type, i, reserved[i]);
    return PS_OK;
}

const char *ps_last_error(void) { return last_error; }

const char *ps_version(void) { return PS_VERSION; }

const char *ps_status_text(ps_status status)
{
    switch (status) {
    case PS_RUNNING: return "still running";
    case PS_OK: return "ok";
    case PS_NO_PATH: return "no path";
    case PS_INVALID: return "invalid input";
    case PS_NO_MEMORY: return "out of memory";
    case PS_LIMIT: return "limit reached";
    case PS_CANCELLED: return "cancelled";
    case PS_CALLBACK_FAILED: return "callback failed";
    case PS_IO: return "input or output failed";
    case PS_TOO_FAR: return "no path within the cost limit";
    default: return "unknown status";
    }
}

void psi_copy_error(char copy[PSI_ERROR_SIZE]) { memcpy(copy, ps_last_error(), strlen(ps_last_error()) + 1); }
