/* /proc/self/cgroup names the process's group in each hierarchy. /proc/self/mountinfo says where each is mounted, and
   which group stands at the top of the mount: in a container that is the container's own. See cgroups(7). */
#define _POSIX_C_SOURCE 200809L
#include "base/cgroup.h"

#ifdef __linux__
#include "base/compiler.h"
#include "base/filesystem.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct hierarchy {
    const char *type, *controller; /* version 2 names none */
    const char *limits[2];
} hierarchy;

static const hierarchy hierarchies[] = {
    {"cgroup", "memory", {"memory.limit_in_bytes"}},
    {"cgroup2", "", {"memory.max", "memory.high"}},
};

typedef struct lines {
    int file;
    size_t next, end;
    char buffer[1024], line[PSI_PATH_SIZE];
} lines;

static bool open_lines(lines *in, const char *folder, const char *name)
{
    in->next = in->end = 0;
    return snprintf(in->line, sizeof in->line, "%s/%s", folder, name) < PSI_PATH_SIZE &&
           psi_fs_open_to_read(in->line, &in->file) == 0;
}

/* A line that is too long is cut. */
static bool next_line(lines *in)
{
    for (size_t size = 0;;) {
        if (in->next == in->end) {
            ssize_t got = read(in->file, in->buffer, sizeof in->buffer);
            if (got <= 0) return false;
            in->next = 0;
            in->end = (size_t)got;
        }
        char letter = in->buffer[in->next++];
        in->line[size] = '\0';
        if (letter == '\n') return true;
        if (size + 1 < sizeof in->line) in->line[size++] = letter;
    }
}

/* Cuts off what comes before the separator, or all that is left. */
static char *take(char **rest, const char *separator)
{
    char *taken = *rest, *end = strstr(taken, separator);
    *rest = end ? end + strlen(separator) : taken + strlen(taken);
    if (end) *end = '\0';
    return taken;
}

static bool is_among(const char *wanted, char *list)
{
    do
        if (strcmp(take(&list, ","), wanted) == 0) return true;
    while (*list);
    return false;
}

/* In a mount's paths, a space or a backslash is a backslash and three octal digits. */
static char *unescape(char *path)
{
    char *to = path;
    for (const char *from = path; *from; to++) {
        bool escaped = *from == '\\' && strspn(from + 1, "01234567") >= 3;
        *to = (char)(escaped ? (from[1] & 3) << 6 | (from[2] & 7) << 3 | (from[3] & 7) : *from);
        from += escaped ? 4 : 1;
    }
    *to = '\0';
    return path;
}

static bool find_group(const char *root, const hierarchy *kind, char *group)
{
    lines in;
    bool found = false;
    if (!open_lines(&in, root, "proc/self/cgroup")) return false;
    while (!found && next_line(&in)) {
        char *rest = in.line;
        take(&rest, ":");
        found = is_among(kind->controller, take(&rest, ":"));
        memcpy(group, rest, strlen(rest) + 1);
    }
    close(in.file);
    return found;
}

static uint64_t read_limit(const char *folder, const char *name)
{
    lines in;
    if (!name || !open_lines(&in, folder, name)) return UINT64_MAX;
    uint64_t limit = next_line(&in) ? strtoull(in.line, NULL, 10) : 0; /* 0 for "max" */
    close(in.file);
    return limit ? limit : UINT64_MAX;
}

/* The least limit from the group up to the top of the mount that this line describes. */
static uint64_t limit_in_mount(const char *root, const hierarchy *kind, const char *group, char *line)
{
    char *mount = take(&line, " - "), folder[PSI_PATH_SIZE];
    if (strcmp(take(&line, " "), kind->type) != 0) return UINT64_MAX;
    take(&line, " ");
    if (*kind->controller && !is_among(kind->controller, line)) return UINT64_MAX;
    for (int field = 0; field < 3; field++) take(&mount, " ");
    const char *top = unescape(take(&mount, " ")), *point = unescape(take(&mount, " "));

    size_t above = strcmp(top, "/") == 0 ? 0 : strlen(top);
    bool within = strncmp(group, top, above) == 0 && (group[above] == '/' || !group[above]);
    if (!within || snprintf(folder, sizeof folder, "%s%s%s", root, point, group + above) >= PSI_PATH_SIZE)
        return UINT64_MAX;
    uint64_t least = UINT64_MAX;
    char *below = folder + strlen(root) + strlen(point);
    for (char *end = below + strlen(below); end; end = strrchr(below, '/')) {
        *end = '\0';
        for (int i = 0; i < 2; i++) {
            uint64_t limit = read_limit(folder, kind->limits[i]);
            least = PSI_MIN(least, limit);
        }
    }
    return least;
}

uint64_t psi_cgroup_memory(const char *root)
{
    uint64_t least = UINT64_MAX;
    for (const hierarchy *kind = hierarchies; kind < hierarchies + sizeof hierarchies / sizeof *kind; kind++) {
        char group[PSI_PATH_SIZE];
        lines mounts;
        if (!find_group(root, kind, group) || !open_lines(&mounts, root, "proc/self/mountinfo")) continue;
        while (next_line(&mounts)) {
            uint64_t limit = limit_in_mount(root, kind, group, mounts.line);
            least = PSI_MIN(least, limit);
        }
        close(mounts.file);
    }
    return least;
}
#else
uint64_t psi_cgroup_memory(const char *root) { return (void)root, UINT64_MAX; }
#endif
