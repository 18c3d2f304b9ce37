/* What a Linux process may be short of: disk space and memory. Each test has its own process to put limits on. */
#define _DEFAULT_SOURCE
#include "support/calls.h"

#ifdef __linux__
#include "support/plane.h"
#include "support/scratch.h"

#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* Gives the limit that stood before. */
static rlim_t set_limit(int resource, rlim_t value)
{
    struct rlimit limit;
    expect(getrlimit(resource, &limit) == 0);
    expect(setrlimit(resource, &(struct rlimit){value, limit.rlim_max}) == 0);
    return limit.rlim_cur;
}

/* Gives how many files there were with the scratch name, or one that begins with it. */
static size_t remove_scratch_files(void)
{
    char pattern[2048];
    glob_t found;
    (void)snprintf(pattern, sizeof pattern, "%s.*", scratch_path());
    size_t count = glob(pattern, 0, NULL, &found) == 0 ? found.gl_pathc : 0;
    for (size_t i = 0; i < count; i++) expect(remove(found.gl_pathv[i]) == 0);
    globfree(&found);
    return count + (remove(scratch_path()) == 0);
}

static void die(int signal_number) { (void)signal_number, (void)raise(SIGKILL); }

TEST_EACH(the_old_file_is_whole_after_a_full_disk_or_a_kill, 2)
{
    bool killed = variant;
    graph *g = graph_grid(100, 100, false);
    const char *path = scratch_path();
    char contents[16];
    ps_table *table;
    expect_ok(build_table(TABLE_FROM_GOALS, g, NULL, &table));
    expect(signal(SIGXFSZ, killed ? die : SIG_IGN) != SIG_ERR);
    for (rlim_t room = 0; room < 40000; room += 13000) {
        scratch_write("old", 3);
        pid_t child = fork();
        if (child == 0) {
            set_limit(RLIMIT_FSIZE, room);
            _exit(ps_table_save(table, path) == PS_IO && strstr(ps_last_error(), "too large") ? 0 : 1);
        }
        int ending;
        expect(waitpid(child, &ending, 0) == child && (killed ? WIFSIGNALED(ending) : ending == 0));
        expect(read_whole_file(path, contents, sizeof contents) == 3 && memcmp(contents, "old", 3) == 0);
        expect(remove_scratch_files() == 1 || killed);
    }
    ps_table_free(table);
    graph_free(g);
}

TEST(a_folder_or_a_pipe_is_neither_replaced_nor_waited_for)
{
    graph *g = graph_grid(3, 3, true);
    ps_table *table, *loaded;
    expect_ok(build_table(TABLE_FROM_GOALS, g, NULL, &table));
    expect(mkdir(scratch_path(), 0700) == 0);
    expect_error(ps_table_save(table, scratch_path()), PS_IO, "directory");
    expect(remove_scratch_files() == 1 && mkfifo(scratch_path(), 0600) == 0);
    expect_error(ps_table_save(table, scratch_path()), PS_IO, "not a regular file");
    expect_error(ps_table_load(&g->space, scratch_path(), NULL, &loaded), PS_IO, "not a regular file");
    expect(remove_scratch_files() == 1);
    ps_table_free(table);
    graph_free(g);
}

/* Emulators ignore a limit on address space, and sanitizers have already taken more than it. */
static bool can_limit_address_space(size_t size)
{
    rlim_t before = set_limit(RLIMIT_AS, size);
    void *some = mmap(NULL, size / 2, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    void *more = mmap(NULL, size / 2, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    set_limit(RLIMIT_AS, before);
    if (some != MAP_FAILED) munmap(some, size / 2);
    if (more != MAP_FAILED) munmap(more, size / 2);
    return some != MAP_FAILED && more == MAP_FAILED;
}

TEST_EACH(by_default_a_search_takes_at_most_half_of_what_the_process_may_have, DRIVERS)
{
    enum { ADDRESS_SPACE = 48 << 20 };
    SKIP_UNLESS(can_limit_address_space(ADDRESS_SPACE), "the address space cannot be limited here");
    set_limit(RLIMIT_AS, ADDRESS_SPACE);
    ps_result path;
    expect_error(drivers[variant](&plane, &plane_origin, &plane_far_away, NULL, &path), PS_LIMIT, "memory");
    expect(path.stats.peak_memory <= ADDRESS_SPACE / 2);
    ps_result_free(&path);

    ps_options beyond_it = {.max_memory = 2 * ADDRESS_SPACE};
    if (variant == PS_BFS)
        expect_status(ps_bfs(&plane, &plane_origin, &plane_far_away, &beyond_it, &path), PS_NO_MEMORY);
}

TEST(by_default_threads_leave_a_search_its_half)
{
    enum { ADDRESS_SPACE = 200 << 20 };
    SKIP_UNLESS(can_limit_address_space(ADDRESS_SPACE), "the address space cannot be limited here");
    set_limit(RLIMIT_AS, ADDRESS_SPACE);
    ps_tiles *tiles;
    ps_layers layers;
    uint64_t start;
    expect_ok(ps_tiles_new(&(ps_tiles_spec){.rows = 4, .columns = 4}, &tiles));
    expect_ok(ps_tiles_encode(tiles, (const int[]){1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 0}, &start));
    ps_status status = ps_explore(ps_tiles_space(tiles), &start, NULL, NULL, &(ps_options){.threads = 32}, &layers);
    expect_error(status, PS_LIMIT, "memory");
    ps_layers_free(&layers);
    ps_tiles_free(tiles);
}
#endif
