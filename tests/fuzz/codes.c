/* Any bytes as a target and its dead ends, one a line: the one-call answer and the lock object must agree. */
#include <puzzlesearch.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CODES = 1000 };

static int solve(const char *const *deadends, size_t count, const char *target)
{
    ps_lock *lock;
    ps_result path = {0};
    ps_status status = ps_lock_new(&(ps_lock_spec){.deadends = deadends, .deadend_count = count}, &lock);
    if (status == PS_OK) status = ps_lock_solve(lock, NULL, target, NULL, &path);
    int turns = status == PS_OK ? (int)path.length : status;
    ps_result_free(&path);
    ps_lock_free(lock);
    return turns;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static char *codes[MOST_CODES]; /* each in a block of its own, so that reading past its end is seen */
    size_t count = 0;
    for (size_t begin = 0, end = 0; count == 0 || (begin <= size && count < MOST_CODES); begin = ++end) {
        while (end < size && data[end] != '\n') end++;
        codes[count] = calloc(end - begin + 1, 1);
        if (!codes[count]) abort();
        memcpy(codes[count++], data + begin, end - begin);
    }
    const char *const *deadends = (const char *const *)codes + 1;
    if (ps_open_lock(deadends, count - 1, codes[0]) != solve(deadends, count - 1, codes[0])) abort();
    while (count) free(codes[--count]);
    return 0;
}
