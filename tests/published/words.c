/* The ladder graph of Knuth's five-letter words. */
#include "data.h"

#include <stdlib.h>

enum { MAX_WORDS = 6000 };

static ps_words *read_words(void)
{
    static char text[8 * MAX_WORDS];
    FILE *file = data_open("sgb-words.txt");
    size_t size = fread(text, 1, sizeof text, file);
    expect(feof(file));
    (void)fclose(file);
    ps_words *words;
    expect_ok(ps_words_new(&(ps_words_spec){.text = text, .text_size = size}, &words));
    expect(ps_words_count(words) <= MAX_WORDS && !ps_words_skipped(words, NULL));
    return words;
}

/* The figure in a row such as "published edges 14135". The row's examples, after a colon, go to strtok(NULL, ...). */
static long fact(const char *name)
{
    static char line[512];
    FILE *file = data_open("sgb-facts.txt");
    bool found = false;
    while (!found && data_line(file, line, sizeof line)) found = strtok(line, " ") && !strcmp(strtok(NULL, " "), name);
    (void)fclose(file);
    ck_assert_msg(found, "sgb-facts.txt has no row %s", name);
    return strtol(strtok(NULL, ":"), NULL, 10);
}

static uint32_t state_of(const ps_words *words, const char *word)
{
    uint32_t state;
    expect_ok(ps_words_encode(words, word, &state));
    return state;
}

/* In steps, or -1: every way of asking must give it. */
static void expect_ladder(const ps_words *words, const char *from, const char *to, long steps)
{
    static const char *list[MAX_WORDS];
    for (size_t i = 0; i < ps_words_count(words); i++) list[i] = ps_words_at(words, i);
    expect_number(ps_word_ladder(from, to, list, ps_words_count(words)), steps + 1);

    const ps_space *space = ps_words_space(words);
    uint32_t start = state_of(words, from), goal = state_of(words, to);
    ps_result paths[3];
    ps_status wanted = steps < 0 ? PS_NO_PATH : PS_OK;
    expect_status(ps_words_solve(words, from, to, NULL, &paths[0]), wanted);
    expect_status(ps_bfs(space, &start, &goal, NULL, &paths[1]), wanted);
    expect_status(ps_astar(space, &start, &goal, NULL, &paths[2]), wanted);
    for (size_t i = 0; steps >= 0 && i < COUNT(paths); i++) {
        expect_number(paths[i].length, steps);
        expect_playable(space, &start, &paths[i]);
        expect(memcmp(ps_result_state(&paths[i], paths[i].length), &goal, sizeof goal) == 0);
        ps_result_free(&paths[i]);
    }
    expect_ok(ps_check(space, &start, &goal, NULL));
}

TEST(the_published_ladders_have_their_lengths)
{
    ps_words *words = read_words();
    FILE *file = data_open("sgb-facts.txt");
    size_t ladders = 0;
    for (char line[512], from[8], to[8], steps[8]; data_line(file, line, sizeof line);) {
        if (sscanf(line, "%*s ladder %7s %7s %7s", from, to, steps) != 3) continue;
        expect_ladder(words, from, to, strcmp(steps, "none") == 0 ? -1 : strtol(steps, NULL, 10));
        ladders++;
    }
    expect(ladders > 0);
    (void)fclose(file);
    ps_words_free(words);
}

static void count_move(const void *next, int move, double cost, void *context)
{
    (void)next, (void)move, (void)cost;
    ++*(long *)context;
}

static long degree(const ps_words *words, const void *state)
{
    long moves = 0;
    expect_ok(ps_neighbors(ps_words_space(words), state, count_move, &moves));
    return moves;
}

TEST(the_words_and_their_edges_are_as_published)
{
    ps_words *words = read_words();
    long ends = 0, isolated = 0, most = 0;
    for (size_t i = 0; i < ps_words_count(words); i++) {
        long moves = degree(words, &(uint32_t){state_of(words, ps_words_at(words, i))});
        ends += moves;
        isolated += moves == 0;
        if (moves > most) most = moves;
    }
    expect_number(ps_words_count(words), fact("words"));
    expect_number(ends, 2 * fact("edges"));
    expect_number(isolated, fact("isolated-words"));
    expect_number(most, fact("max-degree"));
    for (const char *word; (word = strtok(NULL, " "));)
        expect_number(degree(words, &(uint32_t){state_of(words, word)}), most);
    ps_words_free(words);
}

typedef struct component {
    const ps_words *words;
    bool *seen;
    long size, ends;
} component;

static bool count_member(const void *state, size_t depth, void *context)
{
    (void)depth;
    component *part = context;
    const ps_space *space = ps_words_space(part->words);
    part->seen[space->rank(state, space->context)] = true;
    part->size++;
    part->ends += degree(part->words, state);
    return true;
}

TEST(the_components_and_the_diameter_are_as_published)
{
    static bool seen[MAX_WORDS];
    ps_words *words = read_words();
    component largest = {0};
    long components = 0, diameter = 0;
    for (size_t i = 0; i < ps_words_count(words); i++) {
        uint32_t start = state_of(words, ps_words_at(words, i));
        component part = {words, seen, 0, 0};
        ps_layers layers;
        components += !seen[i];
        expect_ok(ps_explore(ps_words_space(words), &start, seen[i] ? NULL : count_member, &part, NULL, &layers));
        if (part.size > largest.size) largest = part;
        if ((long)layers.count - 1 > diameter) diameter = (long)layers.count - 1;
        ps_layers_free(&layers);
    }
    expect_number(components, fact("components"));
    expect_number(largest.size, fact("largest-component-words"));
    expect_number(largest.ends, 2 * fact("largest-component-edges"));
    expect_number(diameter, fact("diameter"));
    for (const char *from; (from = strtok(NULL, " -"));) expect_ladder(words, from, strtok(NULL, " -"), diameter);
    ps_words_free(words);
}
