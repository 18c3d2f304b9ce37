/* Status texts, error messages, and the moves from one state. */
#include "support/calls.h"

#include <stdio.h>

TEST(every_status_has_words_of_its_own)
{
    for (int status = PS_TOO_FAR - 1; status <= PS_RUNNING; status++)
        for (int other = status + 1; other <= PS_RUNNING; other++)
            expect(strcmp(ps_status_text((ps_status)status), ps_status_text((ps_status)other)) != 0);
    expect(strcmp(ps_status_text(PS_NO_PATH), "no path") == 0);
}

TEST(the_library_is_the_version_of_its_header) { expect(strcmp(ps_version(), PS_VERSION) == 0); }

TEST_EACH(no_path_comes_with_a_message_too, DRIVERS)
{
    graph *g = graph_parse("S>A, B>G");
    expect_status(ps_search_step(NULL, 0), PS_INVALID);
    expect_error(checked_call(variant, g, NULL), PS_NO_PATH, "no ");
    graph_free(g);
}

static void fail_with_reason(const void *state, ps_edges *out, void *reason)
{
    ps_edges_fail(out, reason);
    ps_edges_fail(out, "a second reason");
    ps_emit(out, state, 0, -1);
}

static const char *message_for(char *reason)
{
    ps_space space = {.state_size = 1, .context = reason, .neighbors = fail_with_reason};
    ps_result path;
    expect_status(ps_bfs(&space, "S", "G", NULL, &path), PS_CALLBACK_FAILED);
    expect(!strstr(ps_last_error(), "second"));
    return ps_last_error();
}

TEST(a_users_text_stays_one_line_of_utf8_and_is_never_a_format)
{
    expect(strstr(message_for("100%s%n"), "100%s%n"));
    expect(strstr(message_for("b\xc3\xa4r \xe2\x82\xac \xf0\x9f\x99\x82"), "b\xc3\xa4r \xe2\x82\xac \xf0\x9f\x99\x82"));
    expect(!strpbrk(message_for("two\nlines \x1b[31m \x7f \xc2\x9b"), "\n\x1b\x7f\x9b"));
    expect(!strpbrk(message_for("\xff \xc0\xaf \xed\xa0\x80 \xf4\x90\x80\x80 \xe2( \xc3"), "\xff\xc0\xed\xf4\xe2\xc3"));
    expect(*message_for(NULL));
}

TEST_EACH(a_long_reason_is_cut_between_letters, 2)
{
    char reason[4000] = "x";
    for (size_t i = (size_t)variant; i + 2 < sizeof reason; i += 2) memcpy(reason + i, "\xc3\xa4", sizeof "\xc3\xa4");
    const char *message = message_for(reason);
    expect(strstr(message, "...") && strrchr(message, '\xc3')[1] == '\xa4');
}

static void fail_with_inner_message(const void *state, ps_edges *out, void *context)
{
    (void)state, (void)context;
    ps_search_step(NULL, 0);
    ps_edges_fail(out, ps_last_error());
    ps_paths_count(NULL, NULL);
}

TEST(a_callback_may_pass_on_the_librarys_message_and_go_on_calling_it)
{
    ps_result path;
    ps_space space = {.state_size = 1, .neighbors = fail_with_inner_message};
    expect_error(ps_bfs(&space, "S", "G", NULL, &path), PS_CALLBACK_FAILED, "search");
}

static int format_badly(const void *state, char *text, size_t size, void *context)
{
    memset(text, '\n', size);
    return *(const char *)state == 'S' ? (void)context, -1 : 1 << 30;
}

TEST_EACH(a_format_that_fails_or_overflows_spoils_no_message, 2)
{
    graph *g = graph_parse(variant ? "S>A>G, h(A) = -1" : "S>A>G, h(S) = -1");
    g->space.format = format_badly;
    expect_error(checked_call(PS_ASTAR, g, NULL), PS_INVALID, "-1");
    expect(!strchr(ps_last_error(), '\n'));
    graph_free(g);
}

typedef struct listing {
    const graph *g;
    char text[100];
} listing;

static void list_move(const void *next, int move, double cost, void *context)
{
    listing *list = context;
    size_t used = strlen(list->text);
    (void)snprintf(list->text + used, sizeof list->text - used, "%u:%d:%g ", (unsigned)graph_node(list->g, next), move,
                   cost);
}

TEST_EACH(neighbors_are_visited_in_order_and_aligned_until_a_bad_move, 3)
{
    const size_t sizes[] = {8, 256, 272};
    graph *g = graph_new(4);
    g->space.state_size = sizes[variant];
    graph_add(g, 0, 3, 2.5), graph_add(g, 0, 0, 0), graph_add(g, 0, 1, 7);
    listing all = {graph_finish(g), ""}, some = all;
    expect_ok(ps_neighbors(&g->space, g->start, list_move, &all));
    expect(strcmp(all.text, "3:0:2.5 0:2:0 1:4:7 ") == 0);
    g->arcs[1].weight = -4;
    expect_error(ps_neighbors(&g->space, g->start, list_move, &some), PS_INVALID, "-4");
    expect(strcmp(some.text, "3:0:2.5 ") == 0);
    graph_free(g);
}

TEST(ps_neighbors_reports_a_failure_and_refuses_null)
{
    ps_space space = {.state_size = 1, .context = "stuck", .neighbors = fail_with_reason};
    expect_error(ps_neighbors(&space, "S", list_move, NULL), PS_CALLBACK_FAILED, "stuck");
    expect_error(ps_neighbors(NULL, "S", list_move, NULL), PS_INVALID, "space");
    expect_error(ps_neighbors(&space, NULL, list_move, NULL), PS_INVALID, "state");
    expect_error(ps_neighbors(&space, "S", NULL, NULL), PS_INVALID, "visit");
}

TEST(a_null_edge_list_is_ignored)
{
    expect_status(ps_search_step(NULL, 0), PS_INVALID);
    ps_emit(NULL, "S", 0, 1);
    ps_edges_fail(NULL, "nobody asked");
    expect(strstr(ps_last_error(), "search"));
}
