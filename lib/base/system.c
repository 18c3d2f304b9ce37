#define _GNU_SOURCE 1
#include "base/system.h"

#include "base/compiler.h"

#include <stdlib.h>

#ifdef _WIN32
#include <windows.h>

double psi_clock(void)
{
    LARGE_INTEGER ticks, per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&per_second);
    return (double)ticks.QuadPart / (double)per_second.QuadPart;
}
#else
#include <time.h>

double psi_clock(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
#endif

static void *heap_resize(void *block, size_t size)
{
    if (size) return realloc(block, size);
    free(block);
    return NULL;
}

#if defined(__linux__) && !defined(PSI_PORTABLE)
#include <sys/mman.h>

bool psi_system_maps(size_t size) { return size >= PSI_HUGE_PAGE; }

void *psi_system_resize(void *block, size_t old_size, size_t new_size, void *context)
{
    bool was_mapped = psi_system_maps(old_size);
    if (!was_mapped && !psi_system_maps(new_size)) return heap_resize(block, new_size);
    if (new_size == 0) return munmap(block, old_size), NULL;

    void *moved = was_mapped ? mremap(block, old_size, new_size, MREMAP_MAYMOVE)
                             : mmap(NULL, new_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (moved == MAP_FAILED) return NULL;
    madvise(moved, new_size, context ? MADV_NOHUGEPAGE : MADV_HUGEPAGE);
    if (!was_mapped && block) {
        memcpy(moved, block, old_size);
        free(block);
    }
    return moved;
}
#else
bool psi_system_maps(size_t size) { return (void)size, false; }

void *psi_system_resize(void *block, size_t old_size, size_t new_size, void *context)
{
    (void)old_size, (void)context;
    return heap_resize(block, new_size);
}
#endif
