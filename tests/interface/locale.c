/* The program's locale changes neither a picture nor the encoding of a message. */
#include "support/calls.h"

#include <locale.h>

static bool find_cost(const char *text, size_t size, void *found)
{
    *(bool *)found |= size == 6 && memcmp(text, " (2.5)", size) == 0;
    return true;
}

TEST(a_locale_with_decimal_commas_and_latin_1_changes_nothing)
{
    graph *g = graph_parse("S>G 2.5");
    bool is_set = setlocale(LC_ALL, "fr_FR.ISO-8859-1"), found = false;
    ps_table *table;
    expect_ok(ps_dot(&g->space, "S", NULL, 0, find_cost, &found, NULL));
    expect(found);
    expect_error(ps_table_load(&g->space, "absent", NULL, &table), PS_IO, "No such file or directory");
    (void)setlocale(LC_ALL, "C");
    graph_free(g);
    SKIP_UNLESS(is_set, "the locale fr_FR.ISO-8859-1 is not installed");
}
