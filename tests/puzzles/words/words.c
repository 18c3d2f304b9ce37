#include "support/test.h"

#include <math.h>
#include <stdio.h>

#define WORDS(...) (const char *const[]){__VA_ARGS__}, COUNT(((const char *const[]){__VA_ARGS__}))

static ps_words *new_list(const char *const *list, size_t count)
{
    ps_words *words;
    expect_ok(ps_words_new(&(ps_words_spec){.words = list, .count = count}, &words));
    return words;
}

static uint32_t state_of(const ps_words *words, const char *word)
{
    uint32_t state;
    expect_ok(ps_words_encode(words, word, &state));
    return state;
}

/* The words in the ladder that ps_words_solve finds, with its path replayed; 0 for none; or its status. */
static int solve(const ps_words *words, const char *from, const char *to, const ps_options *options)
{
    ps_result path;
    int answer = ps_words_solve(words, from, to, options, &path);
    if (answer == PS_OK) {
        expect_playable(ps_words_space(words), &(uint32_t){state_of(words, from)}, &path);
        expect(strcmp(ps_words_decode(words, ps_result_state(&path, path.length)), to) == 0 && path.optimal);
        answer = (int)path.length + 1;
    }
    ps_result_free(&path);
    return answer == PS_NO_PATH ? 0 : answer;
}

TEST(the_classic_ladder_has_five_words)
{
    expect_number(ps_word_ladder("hit", "cog", WORDS("hot", "dot", "dog", "lot", "log", "cog")), 5);
    expect_number(ps_word_ladder("hit", "cog", WORDS("hot", "dot", "dog", "lot", "log")), 0);
}

TEST(only_the_last_word_must_be_listed)
{
    expect_number(ps_word_ladder("hit", "hit", WORDS("hit")), 1);
    expect_number(ps_word_ladder("hit", "hit", WORDS("hot")), 0);
    expect_number(ps_word_ladder("hit", "hot", WORDS("hot")), 2);
    expect_number(ps_word_ladder("hit", "hits", WORDS("hit", "hits")), 0);
    expect_number(ps_word_ladder("hit", "hot", NULL, 0), 0);
}

TEST(a_letter_is_a_code_point)
{
    expect_number(ps_word_ladder("bar", "bäh", WORDS("bär", "bäh")), 3);
    expect_number(ps_word_ladder("ä", "ab", WORDS("ab")), 0);
    expect_number(ps_word_ladder("a猫", "😀b", WORDS("😀猫", "😀b")), 3);
}

TEST(the_ladder_is_the_same_everywhere_and_labelled_by_position)
{
    static const char *const ladder[] = {"hit", "hot", "dot", "dog", "cog"};
    static const int moves[] = {1, 0, 2, 0};
    ps_words *words = new_list(WORDS("hit", "hot", "dot", "dog", "lot", "log", "cog"));
    const ps_space *space = ps_words_space(words);
    ps_result path;
    char text[16];
    expect_ok(ps_words_solve(words, "hit", "cog", NULL, &path));
    expect(path.length == 4 && memcmp(path.moves, moves, sizeof moves) == 0);
    for (size_t i = 0; i < COUNT(ladder); i++)
        expect(space->format(ps_result_state(&path, i), text, sizeof text, space->context) == 3 &&
               !strcmp(text, ladder[i]));
    expect(memcmp(ps_result_state(&path, 4), "\6\0\0", 4) == 0);
    expect(space->format_move(1, text, sizeof text, space->context) > 0 && !strcmp(text, "letter 2"));
    ps_result_free(&path);
    ps_words_free(words);
}

TEST(words_are_copied_and_kept_once_in_their_first_order)
{
    char first[] = "ice cream";
    ps_words *words = new_list(WORDS(first, "b", "ice cream", "B", "b"));
    first[0] = 'a';
    expect(ps_words_count(words) == 3 && !ps_words_at(words, 3));
    expect(!strcmp(ps_words_at(words, 0), "ice cream") && !strcmp(ps_words_at(words, 2), "B"));
    ps_words_free(words);
}

TEST(letters_keeps_one_length)
{
    const char *list[] = {"bär", "bars", "bar", "ää"};
    ps_words *words;
    expect_ok(ps_words_new(&(ps_words_spec){.words = list, .count = COUNT(list), .letters = 3}, &words));
    expect(ps_words_count(words) == 2 && solve(words, "bär", "bar", NULL) == 2);
    ps_words_free(words);
}

static uint64_t identity(const char *const *list, size_t count)
{
    ps_words *words = new_list(list, count);
    uint64_t number = ps_words_space(words)->identity;
    ps_words_free(words);
    return number;
}

TEST(identity_names_the_words_and_their_order)
{
    uint64_t usual = identity(WORDS("ab", "c"));
    expect(usual == identity(WORDS("ab", "c", "ab")));
    expect(usual != identity(WORDS("c", "ab")) && usual != identity(WORDS("a", "bc")));
}

/* Random lists, against comparing every pair of words */

enum { MOST = 120, LONGEST = 12 };

typedef struct sample {
    int length;
    uint32_t letters[LONGEST];
    char text[4 * LONGEST + 1];
} sample;

static sample samples[MOST];
static const char *texts[MOST];

/* A long word varies in only a few places, or it would have no neighbors. */
static void invent(sample *word, uint64_t *seed, uint32_t alphabet, int length)
{
    static const char *const letters[] = {"a", "ä", "A", "猫", "😀", "b"};
    *word = (sample){.length = length + (random_below(seed, 4) == 0)};
    for (int i = 0; i < word->length; i++) {
        word->letters[i] = length < 6 || i % 4 == 2 ? random_below(seed, alphabet) : 1;
        memcpy(word->text + strlen(word->text), letters[word->letters[i]], strlen(letters[word->letters[i]]));
    }
}

static int differences(const sample *a, const sample *b)
{
    int count = 0;
    for (int i = 0; i < a->length; i++) count += a->letters[i] != b->letters[i];
    return a->length == b->length ? count : LONGEST + 1;
}

/* The words in the shortest ladder from each sample to `goal`, or 0. */
static void naive_ladders(size_t count, size_t goal, int *lengths)
{
    for (size_t i = 0; i < count; i++) lengths[i] = differences(&samples[i], &samples[goal]) == 0;
    for (int depth = 1, grew = 1; grew; depth++) {
        grew = 0;
        for (size_t i = 0; i < count; i++)
            for (size_t j = 0; lengths[i] == depth && j < count; j++)
                if (!lengths[j] && differences(&samples[i], &samples[j]) == 1) lengths[j] = grew = depth + 1;
    }
}

typedef struct census {
    const ps_words *words;
    const sample *from;
    size_t count, moves;
} census;

static const sample *sample_of(const char *text, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(texts[i], text) == 0) return &samples[i];
    return NULL;
}

static void check_move(const void *next, int move, double cost, void *context)
{
    census *seen = context;
    const sample *to = sample_of(ps_words_decode(seen->words, next), seen->count);
    expect(differences(seen->from, to) == 1 && seen->from->letters[move] != to->letters[move] && cost == 1);
    seen->moves++;
}

static void expect_every_move(const ps_words *words, const sample *from, size_t count)
{
    census seen = {words, from, count, 0};
    size_t moves = 0;
    for (size_t i = 0; i < count; i++)
        moves += differences(from, &samples[i]) == 1 && sample_of(texts[i], count) == &samples[i];
    expect_ok(ps_neighbors(ps_words_space(words), &(uint32_t){state_of(words, from->text)}, check_move, &seen));
    expect_number(seen.moves, moves);
}

TEST_EACH(random_lists_agree_with_comparing_every_pair, LONGEST - 1)
{
    uint64_t seed = (uint64_t)variant;
    for (uint32_t round = 0; round < 30; round++) {
        size_t count = 1 + random_below(&seed, MOST), goal = random_below(&seed, (uint32_t)count);
        for (size_t i = 0; i < count; i++)
            invent(&samples[i], &seed, 2 + round % 5, variant + 1), texts[i] = samples[i].text;
        int lengths[MOST] = {0};
        naive_ladders(count, goal, lengths);
        ps_words *words = new_list(texts, count);
        const ps_space *space = ps_words_space(words);
        uint32_t last = state_of(words, texts[goal]);
        for (size_t i = 0; i < count; i += 3) {
            expect_every_move(words, &samples[i], count);
            expect_number(solve(words, texts[i], texts[goal], NULL), lengths[i]);
            double estimate = space->heuristic(&(uint32_t){state_of(words, texts[i])}, &last, space->context);
            expect(!lengths[i] || (estimate >= differences(&samples[i], &samples[goal]) && estimate < lengths[i]));
        }
        if (goal > 0) expect_number(ps_word_ladder(texts[0], texts[goal], texts + 1, count - 1), lengths[0]);
        if (round % 5 == 0) expect_ok(ps_check(space, &(uint32_t){state_of(words, texts[0])}, &last, NULL));
        ps_words_free(words);
    }
}

/* Scale */

static size_t write_ideograph(char *text, uint32_t index)
{
    uint32_t letter = 0x20000 + index;
    return (size_t)snprintf(text, 5, "\xf0%c%c%c", 0x80 | letter >> 12, 0x80 | (letter >> 6 & 63),
                            0x80 | (letter & 63));
}

/* The words in each of two crowds differ in one position, and a bridge joins the crowds' last words. */
TEST(thousands_of_words_that_differ_in_one_position_take_linear_memory_and_work)
{
    enum { CROWD = 20000, ALL = 2 * CROWD + 1 };
    static char spellings[ALL][8];
    static const char *list[ALL];
    for (uint32_t i = 0; i < ALL; i++) {
        size_t size = write_ideograph(spellings[i], i < 2 * CROWD ? i % CROWD : CROWD - 1);
        list[i] = spellings[i];
        memcpy(spellings[i] + size, i < CROWD ? "aa" : i < 2 * CROWD ? "bb" : "ab", 2);
    }
    test_heap heap;
    test_heap_init(&heap);
    ps_words *words;
    ps_result path;
    expect_ok(ps_words_new(&(ps_words_spec){.words = list, .count = ALL, .allocator = &heap.allocator}, &words));
    expect(heap.peak < 100 * ALL);
    expect_ok(ps_words_solve(words, list[7], list[CROWD + 8], NULL, &path));
    expect(path.length == 4 && path.stats.generated < 3 * ALL);
    expect_number(ps_word_ladder(list[7], list[CROWD + 8], list, ALL), 5);
    expect_number(ps_word_ladder(list[7], list[CROWD + 8], list, ALL - 1), 0);
    ps_result_free(&path);
    ps_words_free(words);
}

TEST(words_may_repeat_very_often)
{
    static const char *const ladder[] = {"cat", "cot", "cog", "dog"};
    static const char *list[200000];
    for (size_t i = 0; i < COUNT(list); i++) list[i] = ladder[i % COUNT(ladder)];
    expect_number(ps_word_ladder("cat", "dog", list, COUNT(list)), 4);
}

TEST(words_may_be_very_long)
{
    enum { LENGTH = 200000 };
    static char spellings[3][LENGTH + 1];
    for (int i = 0; i < 3; i++) memset(spellings[i], 'a', LENGTH);
    spellings[1][LENGTH - 1] = spellings[2][LENGTH - 1] = spellings[2][LENGTH / 2] = 'b';
    expect_number(ps_word_ladder(spellings[0], spellings[2], WORDS(spellings[0], spellings[1], spellings[2])), 3);
    expect_number(ps_word_ladder(spellings[0], spellings[2], WORDS(spellings[2])), 0);
}

/* These seven letters hash alike. */
TEST(a_hash_never_stands_in_for_a_word)
{
    ps_words *words = new_list(WORDS("drgcdhq", "iomwxvc", "drgcdhqx", "iomwxvcy"));
    expect_number(ps_words_count(words), 4);
    expect_number(solve(words, "drgcdhqx", "iomwxvcy", NULL), 0);
    expect_number(ps_word_ladder("drgcdhqx", "iomwxvcy", WORDS("iomwxvcy")), 0);
    expect_number(ps_word_ladder("drgcdhq", "iomwxvc", WORDS("drgcdhq")), 0);
    ps_words_free(words);
}

/* Options */

static bool cancel(const ps_stats *stats, void *context) { return (void)stats, (void)context, false; }

TEST(solving_honours_the_options)
{
    ps_words *words = new_list(WORDS("hit", "hot", "dot", "dog", "cog", "ink"));
    expect_number(solve(words, "hit", "cog", &(ps_options){.max_cost = 4}), 5);
    expect_number(solve(words, "hit", "cog", &(ps_options){.max_cost = 3}), PS_TOO_FAR);
    expect_number(solve(words, "hit", "cog", &(ps_options){.max_expansions = 2}), PS_LIMIT);
    expect_number(solve(words, "hit", "cog", &(ps_options){.max_memory = 1}), PS_LIMIT);
    expect_number(solve(words, "hit", "cog", &(ps_options){.progress = cancel}), PS_CANCELLED);
    expect_number(solve(words, "hit", "cog", &(ps_options){.max_seconds = 1e-9}), PS_LIMIT);
    expect_number(solve(words, "hit", "ink", &(ps_options){.max_seconds = NAN}), PS_INVALID);
    ps_words_free(words);
}

TEST(the_statistics_tell_how_far_a_search_came)
{
    ps_words *words = new_list(WORDS("hit", "hot", "dot", "dog", "cog", "ink", "inks"));
    ps_result path;
    expect_status(ps_words_solve(words, "hit", "cog", &(ps_options){.max_expansions = 3}, &path), PS_LIMIT);
    expect(path.stats.expanded == 3 && path.stats.stored == 5 && path.stats.lower_bound == 4 && !path.states);
    expect_ok(ps_words_solve(words, "hit", "cog", &(ps_options){.max_expansions = 4}, &path));
    expect(path.cost == 4 && path.stats.lower_bound == 4 && path.stats.peak_memory > 0);
    ps_result_free(&path);
    expect_error(ps_words_solve(words, "hit", "ink", NULL, &path), PS_NO_PATH, "no ladder");
    expect_number(path.stats.lower_bound, INFINITY);
    expect_error(ps_words_solve(words, "ink", "inks", NULL, &path), PS_NO_PATH, "differ in length");
    ps_words_free(words);
}

static ps_status build_and_solve(const ps_allocator *allocator, void *context)
{
    ps_words_spec *spec = context;
    ps_words *words;
    spec->allocator = allocator;
    ps_status status = ps_words_new(spec, &words);
    expect((status == PS_OK) == (words != NULL));
    if (status != PS_OK) return status;
    int length = solve(words, "cat", "cog", &(ps_options){.allocator = allocator});
    ps_words_free(words);
    expect(length < 0 || length == 3);
    return length < 0 ? (ps_status)length : PS_OK;
}

TEST(every_refused_allocation_is_survived)
{
    const char *list[] = {"cat", "cot", "cog"};
    expect_survives_refusals(build_and_solve, &(ps_words_spec){.words = list, .count = 3});
    expect_survives_refusals(build_and_solve, &(ps_words_spec){.text = "cat,cot,cog", .text_size = 11});
}

static ps_status solve_with(const ps_allocator *allocator, void *words)
{
    int length = solve(words, "aaaa", "gggg", &(ps_options){.allocator = allocator});
    expect(length < 0 || length == 5);
    return length < 0 ? (ps_status)length : PS_OK;
}

TEST(a_wide_search_survives_each_refused_allocation)
{
    enum { LETTERS = 16, ALL = LETTERS * LETTERS * LETTERS * LETTERS };
    static char spellings[ALL][5];
    static const char *list[ALL];
    for (unsigned i = 0; i < ALL; i++) {
        for (unsigned place = 0; place < 4; place++) spellings[i][place] = (char)('a' + (i >> 4 * place) % LETTERS);
        list[i] = spellings[i];
    }
    ps_words *words = new_list(list, ALL);
    expect_survives_refusals(solve_with, words);
    ps_words_free(words);
}
