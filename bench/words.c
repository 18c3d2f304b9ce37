/* Ladders of five-letter words, against a bidirectional search that tries every letter in a hash table. */
#include "bench.h"
#include "containers.h"

#include <inttypes.h>

enum { LADDERS = 1000, MAX_WORDS = 8000, MADE_UP_WORDS = 5757 };

HASH_TABLE(map, uint64_t, uint32_t, 1, MIX, kh_int64_hash_equal)

/* A word's value is the mark of the side that last reached it. */
typedef struct word_set {
    khash_t(map) * words;
    uint32_t last_mark;
} word_set;

static uint64_t pack(const char *word)
{
    uint64_t packed = 0;
    memcpy(&packed, word, 5);
    return packed;
}

static word_set *word_set_new(const char *const *words, size_t count)
{
    word_set *set = calloc(1, sizeof *set);
    set->words = kh_init(map);
    kh_resize(map, set->words, (khint_t)(2 * count));
    for (size_t i = 0; i < count; i++) {
        int fresh;
        khint_t slot = kh_put(map, set->words, pack(words[i]), &fresh);
        kh_val(set->words, slot) = 0;
    }
    return set;
}

static void word_set_free(word_set *set)
{
    kh_destroy(map, set->words);
    free(set);
}

/* The ladder's length in words, or 0. Both ends must be in the set. */
static int baseline_ladder(word_set *set, const char *begin, const char *end)
{
    khash_t(map) *words = set->words;
    LIST(uint64_t) queue[2] = {{0}};
    size_t head[2] = {0};
    uint32_t mark[2] = {set->last_mark + 1, set->last_mark + 2};
    set->last_mark += 2;
    for (int s = 0; s < 2; s++) {
        APPEND(queue[s], pack(s ? end : begin));
        kh_val(words, kh_get(map, words, queue[s].at[0])) = mark[s];
    }
    bool met = queue[0].at[0] == queue[1].at[0];
    int length = 1;
    for (; !met && head[0] < queue[0].count && head[1] < queue[1].count; length++) {
        int s = queue[0].count - head[0] > queue[1].count - head[1];
        for (size_t stop = queue[s].count; !met && head[s] < stop; head[s]++)
            for (int shift = 0; shift < 40; shift += 8)
                for (uint64_t letter = 'a'; letter <= 'z'; letter++) {
                    uint64_t word = (queue[s].at[head[s]] & ~((uint64_t)255 << shift)) | letter << shift;
                    khint_t slot = kh_get(map, words, word);
                    if (slot == kh_end(words) || kh_val(words, slot) == mark[s]) continue;
                    met |= kh_val(words, slot) == mark[!s];
                    kh_val(words, slot) = mark[s];
                    APPEND(queue[s], word);
                }
    }
    free(queue[0].at);
    free(queue[1].at);
    return met ? length : 0;
}

static char spellings[MAX_WORDS][8];
static const char *words[MAX_WORDS], *ends[LADDERS][2];
static size_t word_count;

static void add_word(const char *word)
{
    words[word_count] = memcpy(spellings[word_count], word, 5);
    word_count++;
}

static void read_words(FILE *file)
{
    for (char line[512]; word_count < MAX_WORDS && fgets(line, sizeof line, file);)
        if (strlen(line) == 6 && strspn(line, "abcdefghijklmnopqrstuvwxyz") == 5) add_word(line);
    fclose(file);
}

/* As many words as Knuth's, and like his with about five neighbors each, and one in five outside the main component. */
static void make_up_words(void)
{
    static const char letters[] = "aaaeeeeiiooouusssrrllttnndcpmhgbykfwvzxjq";
    static const uint32_t places[8] = {0, 0, 0, 1, 2, 3, 4, 4};
    while (word_count < MADE_UP_WORDS) {
        char word[6] = "";
        for (int i = 0; i < 5; i++) word[i] = letters[random_below(sizeof letters - 1)];
        if (word_count > 0 && word_count < MADE_UP_WORDS * 78 / 100) {
            uint32_t changed = places[random_below(8)];
            const char *earlier = words[random_below((uint32_t)word_count)];
            for (uint32_t i = 0; i < 5; i++)
                if (i != changed) word[i] = earlier[i];
        }
        size_t same = 0;
        while (same < word_count && strcmp(words[same], word) != 0) same++;
        if (same == word_count) add_word(word);
    }
}

static void pick_ladders(void)
{
    FILE *file = open_data("sgb-words.txt");
    if (file) read_words(file);
    else make_up_words();
    printf("on %s words: ", file ? "Knuth's" : "made-up");
    for (int i = 0; i < 2 * LADDERS; i++) ends[i / 2][i % 2] = words[random_below((uint32_t)word_count)];
}

static int64_t ladder_once_theirs(void)
{
    int64_t digest = 0;
    for (int i = 0; i < LADDERS; i++) {
        word_set *set = word_set_new(words, word_count);
        digest = fold(digest, baseline_ladder(set, ends[i][0], ends[i][1]));
        word_set_free(set);
    }
    return digest;
}

static int64_t ladder_once_ours(void)
{
    int64_t digest = 0;
    for (int i = 0; i < LADDERS; i++) digest = fold(digest, ps_word_ladder(ends[i][0], ends[i][1], words, word_count));
    return digest;
}

static int64_t ladder_many_theirs(void)
{
    int64_t digest = 0;
    word_set *set = word_set_new(words, word_count);
    for (int i = 0; i < LADDERS; i++) digest = fold(digest, baseline_ladder(set, ends[i][0], ends[i][1]));
    word_set_free(set);
    return digest;
}

static int64_t ladder_many_ours(void)
{
    int64_t digest = 0;
    ps_words *list;
    if (ps_words_new(&(ps_words_spec){.words = words, .count = word_count}, &list) != PS_OK) return WRONG;
    for (int i = 0; i < LADDERS; i++) {
        ps_result result;
        ps_status status = ps_words_solve(list, ends[i][0], ends[i][1], NULL, &result);
        digest = fold(digest, status == PS_OK ? (int64_t)result.length + 1 : status == PS_NO_PATH ? 0 : status);
        ps_result_free(&result);
    }
    ps_words_free(list);
    return digest;
}

/* A new list for every question. */
static bool ladder_once(void)
{
    pick_ladders();
    return race(ladder_once_theirs, ladder_once_ours, 1, 0);
}

/* One list for them all. */
static bool ladder_many(void)
{
    pick_ladders();
    return race(ladder_many_theirs, ladder_many_ours, 8, 0);
}

/* Indexing a tenth of a text, and then all of it */

static LIST(char) text;

static void append(const char *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) APPEND(text, bytes[i]);
}

/* Each line of the text is a different word. */
static int64_t index_lines(size_t size)
{
    while (text.at[size - 1] != '\n') size++;
    size_t lines = 0;
    for (size_t i = 0; i < size; i++) lines += text.at[i] == '\n';
    ps_words *list;
    ps_words_new(&(ps_words_spec){.text = text.at, .text_size = size}, &list);
    int64_t count = ps_words_count(list) == lines ? (int64_t)lines : WRONG;
    ps_result ladder;
    ps_status status = ps_words_solve(list, ps_words_at(list, 0), ps_words_at(list, lines - 1), NULL, &ladder);
    ps_result_free(&ladder);
    ps_words_free(list);
    return status == PS_OK || status == PS_NO_PATH ? count : WRONG;
}

static int64_t index_tenth(void) { return index_lines(text.count / 10); }
static int64_t index_whole(void) { return index_lines(text.count); }
static int64_t index_nothing(void) { return 0; }

static bool index_text(void)
{
    const double most_memory = 12;
    sample tenth, whole;
    measure_both(index_tenth, index_whole, &tenth, &whole);
    double before = measure(index_nothing).megabytes, memory = (whole.megabytes - before) / (tenth.megabytes - before);
    printf("%" PRId64 " words, %.0f MB: %.2f s and %.0f MB; against a tenth, time %.2fx, memory %.2fx (target %g)",
           whole.digest, (double)text.count / 1e6, whole.seconds, whole.megabytes - before,
           whole.seconds / tenth.seconds, memory, most_memory);
    return verdict(tenth.digest != WRONG && whole.digest != WRONG, memory <= most_memory);
}

static bool index_polish(void)
{
    FILE *file = fopen("/usr/share/dict/polish", "rb");
    if (!file) return puts("skipped: it needs Debian's wpolish") >= 0;
    char block[1 << 16];
    for (size_t size; (size = fread(block, 1, sizeof block, file)) > 0;) append(block, size);
    fclose(file);
    return index_text();
}

/* Two crowds of half a million words, each differing in one position only, and no ladder between the crowds. */
static bool index_crowds(void)
{
    for (uint32_t i = 0; i < 1000000; i++) {
        uint32_t letter = 0x10000 + i / 2;
        char bytes[4] = {(char)(0xf0 | letter >> 18)};
        for (int at = 1; at < 4; at++) bytes[at] = (char)(0x80 | (letter >> (18 - 6 * at) & 63));
        append(bytes, sizeof bytes);
        append(i % 2 ? "ab\n" : "cd\n", 3);
    }
    return index_text();
}

const workload word_workloads[] = {
    {"ladder-once", ladder_once},
    {"ladder-many", ladder_many},
    {"index-polish", index_polish},
    {"index-crowds", index_crowds},
    {0},
};
