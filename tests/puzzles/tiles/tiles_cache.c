/* Pattern databases on disk. */
#include "support/boards.h"
#include "support/forgery.h"
#include "support/scratch.h"

#include <stdio.h>
#include <unistd.h>

#define NAME "tiles-3x3-blank0-by4.pdb"

enum { MAX_FILE = 4096, TABLES_AT = CONTENTS_AT + 40 };

typedef struct contents {
    uint8_t bytes[MAX_FILE];
    size_t size;
} contents;

static contents read_contents(const char *path)
{
    contents file = {0};
    file.size = read_whole_file(path, file.bytes, MAX_FILE);
    return file;
}

static const char *cached_path(void)
{
    static char path[2048];
    (void)snprintf(path, sizeof path, "%s/" NAME, scratch_path());
    return path;
}

static void plant(const contents *file)
{
    FILE *out = fopen(cached_path(), "wb");
    expect(out && fwrite(file->bytes, 1, file->size, out) == file->size && fclose(out) == 0);
}

/* That the folder can go shows that no draft was left in it. */
static void clean_up(void) { expect(remove(cached_path()) == 0 && rmdir(scratch_path()) == 0); }

/* With a limit of one expansion, only loading can succeed. */
static const ps_options only_load = {.max_expansions = 1};

static ps_status prepare_in(const char *folder, const char *goal_text, const ps_options *options)
{
    board goal = board_from_text(goal_text), start = board_from_text("870/654/321");
    ps_tiles *tiles = tiles_for(&goal, (ps_tiles_spec){.cache_dir = folder}),
             *plain = tiles_for(&goal, (ps_tiles_spec){0});
    ps_status status = ps_tiles_prepare(tiles, options);
    if (status == PS_OK || status == PS_IO) {
        ps_result with = expect_solved(ps_tiles_solve, tiles, &start, &goal, NULL);
        ps_result without = expect_solved(ps_tiles_solve, plain, &start, &goal, NULL);
        expect(with.length == without.length && with.stats.expanded < without.stats.expanded);
    }
    ps_tiles_free(tiles);
    ps_tiles_free(plain);
    return status;
}

static ps_status prepare(const ps_options *options) { return prepare_in(scratch_path(), "123/456/780", options); }

static void expect_fixture_is_cached(void)
{
    contents fixture = read_contents("tests/fixtures/" NAME), cached = read_contents(cached_path());
    expect(memcmp(&fixture, &cached, sizeof cached) == 0);
}

TEST(tables_are_saved_as_the_fixture_was_and_load_for_any_goal_with_the_blank_in_a_corner)
{
    expect_status(prepare(&only_load), PS_LIMIT);
    expect_ok(prepare(NULL));
    expect_fixture_is_cached();
    expect_ok(prepare(&only_load));
    expect_ok(prepare_in(scratch_path(), "012/345/678", &only_load));
    expect_status(prepare_in(scratch_path(), "123/405/678", &only_load), PS_LIMIT);
    clean_up();
}

TEST(the_fixture_loads) { expect_ok(prepare_in("tests/fixtures", "123/456/780", &only_load)); }

TEST_EACH(a_damaged_or_foreign_file_is_rebuilt, 8)
{
    expect_ok(prepare(NULL));
    contents file = read_contents(cached_path());
    switch (variant) {
    case 0: file.size = 0; break;
    case 1: file.size--; break;
    case 2: file.bytes[file.size / 2] ^= 1; break;
    case 3: file.bytes[0]++; break;                   /* from here on with a true checksum: another kind, */
    case 4: file.bytes[VERSION_AT]++; break;          /* version, */
    case 5: file.bytes[CONTENTS_AT]++; break;         /* shape, */
    case 6: file.bytes[CONTENTS_AT + 16] ^= 3; break; /* pattern */
    default: file.size -= 8;                          /* or size */
    }
    if (variant >= 3) seal(file.bytes, file.size);
    plant(&file);
    expect_status(prepare(&only_load), PS_LIMIT);
    expect_ok(prepare(NULL));
    expect_fixture_is_cached();
    clean_up();
}

TEST(forged_tables_give_a_true_path_or_an_error)
{
    uint64_t seed = 1;
    int errors = 0;
    board goal = board_ascending(3, 3), start = board_from_text("870/654/321");
    expect_ok(prepare(NULL));
    contents whole = read_contents(cached_path());
    for (int round = 0; round < 60; round++) {
        contents file = whole;
        for (int i = 0; i < 10 * round; i++)
            file.bytes[TABLES_AT + random_below(&seed, (uint32_t)file.size - TABLES_AT)] ^= (uint8_t)(1 << i % 8);
        seal(file.bytes, file.size);
        plant(&file);
        ps_tiles *tiles = tiles_for(&goal, (ps_tiles_spec){.cache_dir = scratch_path()});
        ps_result path;
        expect_ok(ps_tiles_prepare(tiles, &only_load));
        ps_status status = ps_tiles_solve(tiles, start.at, NULL, &path);
        if (status == PS_OK) expect(memcmp(expect_slides(tiles, &start, &path).at, goal.at, sizeof goal.at) == 0);
        else expect_error(status, PS_INVALID, "delete their cache file");
        errors += status != PS_OK;
        ps_result_free(&path);
        ps_tiles_free(tiles);
    }
    expect(errors > 0);
    clean_up();
}

TEST(a_folder_that_cannot_be_written_is_reported_and_the_tables_are_kept)
{
    static char endless[5000];
    scratch_write("a file", 6);
    expect_error(prepare(NULL), PS_IO, "puzzlesearch-test");
    expect_error(prepare_in(cached_path(), "123/456/780", NULL), PS_IO, "cannot make the folder");
    expect_error(prepare_in(memset(endless, 'x', sizeof endless - 1), "123/456/780", NULL), PS_IO, "too long");
    expect(remove(scratch_path()) == 0);
}

TEST(an_empty_name_is_no_folder) { expect_status(prepare_in("", "123/456/780", NULL), PS_OK); }

static ps_status save_then_load(const ps_allocator *allocator, void *context)
{
    ps_tiles_spec spec = {.rows = 3, .columns = 3, .cache_dir = scratch_path(), .allocator = allocator};
    ps_status status = PS_OK;
    (void)context, (void)remove(cached_path());
    for (int run = 0; run < 2 && status == PS_OK; run++) {
        ps_tiles *tiles;
        status = ps_tiles_new(&spec, &tiles);
        if (status == PS_OK) status = ps_tiles_prepare(tiles, &(ps_options){.allocator = allocator});
        if (status == PS_OK) expect_ok(ps_tiles_prepare(tiles, &(ps_options){.max_memory = 1})); /* ready already */
        ps_tiles_free(tiles);
    }
    return status;
}

TEST(saving_and_loading_tables_survive_each_refused_allocation)
{
    expect_survives_refusals(save_then_load, NULL);
    clean_up();
}

#ifdef __linux__
#include <sys/wait.h>

TEST(processes_share_a_folder)
{
    char folder[1024];
    (void)snprintf(folder, sizeof folder, "%s", scratch_path());
    const char *path = cached_path();
    for (int i = 0; i < 4; i++) {
        if (fork() != 0) continue;
        for (int round = 0; round < 10; round++) {
            (void)remove(path);
            if (prepare_in(folder, "123/456/780", NULL) != PS_OK) _exit(1);
        }
        _exit(0);
    }
    for (int i = 0, status; i < 4; i++) expect(wait(&status) > 0 && status == 0);
    expect_fixture_is_cached();
    clean_up();
}
#endif
