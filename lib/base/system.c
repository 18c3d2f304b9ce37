#define _GNU_SOURCE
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

static uint64_t physical_memory(void)
{
    MEMORYSTATUSEX status = {.dwLength = sizeof status};
    return GlobalMemoryStatusEx(&status) ? status.ullTotalPhys : UINT64_MAX;
}
#else
#include <time.h>
#include <unistd.h>

double psi_clock(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static uint64_t physical_memory(void)
{
    long pages = sysconf(_SC_PHYS_PAGES);
    return pages > 0 ? (uint64_t)pages * (uint64_t)sysconf(_SC_PAGESIZE) : UINT64_MAX;
}
#endif

#ifdef __linux__
#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>

enum { PATH_SIZE = 4096 };

static char *read_text(const char *path, char *text, size_t size)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t length = file < 0 ? 0 : read(file, text, size - 1);
    if (file >= 0) close(file);
    text[PSI_MAX(length, 0)] = '\0';
    return text;
}

/* The least limit on this process's control group and those above it. `marker` begins the group's line. */
static uint64_t group_limit(const char *marker, const char *root, const char *name)
{
    char groups[PATH_SIZE], path[PATH_SIZE], number[32];
    char *group = strstr(read_text("/proc/self/cgroup", groups, sizeof groups), marker);
    uint64_t least = UINT64_MAX;
    if (!group) return least;
    group += strlen(marker);
    for (char *end = group + strcspn(group, "\n"); end; end = strrchr(group, '/')) {
        *end = '\0';
        if (snprintf(path, sizeof path, "%s%s/%s", root, group, name) >= PATH_SIZE) continue;
        uint64_t limit = strtoull(read_text(path, number, sizeof number), NULL, 10);
        if (limit) least = PSI_MIN(least, limit);
    }
    return least;
}

static uint64_t process_limit(void)
{
    struct rlimit addresses = {RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(RLIMIT_AS, &addresses);
    uint64_t v1 = group_limit(":memory:", "/sys/fs/cgroup/memory", "memory.limit_in_bytes");
    uint64_t v2 = group_limit("0::", "/sys/fs/cgroup", "memory.max");
    return PSI_MIN(PSI_MIN(v1, v2), addresses.rlim_cur);
}
#else
static uint64_t process_limit(void) { return UINT64_MAX; }
#endif

size_t psi_system_memory(void)
{
    uint64_t machine = physical_memory(), process = process_limit();
    return (size_t)PSI_MIN(PSI_MIN(machine, process), SIZE_MAX);
}

static void *heap_resize(void *block, size_t size)
{
    if (size) return realloc(block, size);
    free(block);
    return NULL;
}

#if defined(__linux__) && !defined(PSI_PORTABLE)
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
