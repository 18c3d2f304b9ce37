/* The rule for word lists, which docs/words.md states: a line is a record, and its first field is the word. What the
   other fields are is decided once, by a survey of all the lines, and then the text is read. */
#include "fields.h"
#include "spelling.h"

#include "base/memory.h"

typedef struct record {
    psi_field first, second;
    size_t words, phrases; /* fields of each kind */
    struct psi_line_so_far line;
} record;

typedef struct layout {
    enum { MORE_WORDS, REMARKS, REMARKS_AFTER_SPACE, MEMBERS } rest; /* of a record */
    bool spaces_separate, has_several_lines, is_in_doubt;
    bool mostly_in_capitals, mostly_capitalized;
    size_t heading; /* its line, or 0 */
} layout;

static bool is_word(const psi_field *field)
{
    return field->tokens == 1 && !field->is_label && !field->has_equals && !field->has_markup;
}

static bool is_capitalized(const psi_token *token) { return token->begins_with_capital && token->has_small_letter; }

static ps_status scan_record(psi_field_scanner *scanner, record *out)
{
    psi_field other;
    out->words = out->phrases = 0;
    out->second = (psi_field){0};
    for (psi_field *field = &out->first;; field = field == &out->first ? &out->second : &other) {
        PSI_TRY(psi_scan_field(scanner, field));
        if (!field->tokens) break;
        ++*(is_word(field) ? &out->words : &out->phrases);
    }
    out->line = scanner->line;
    return PS_OK;
}

/* As in dog/SM or cold /kold/, but not cat/cot/cog. */
static bool has_flags(const record *it)
{
    bool after_slash = it->second.tokens && it->second.after_slash && !it->line.opens_with_bracket;
    return after_slash && (it->line.slashes == 1 || it->words + it->phrases == 2);
}

/* Prose, such as "Animals, birds and fish", has no more words than phrases. */
static bool is_row_of_words(const record *it) { return it->words > it->phrases; }

static bool says_word(const psi_field *field)
{
    const char *text = field->first.begin;
    if (!field->tokens || field->first.end - text != 4) return false;
    return memcmp(text, "word", 4) == 0 || memcmp(text, "Word", 4) == 0 || memcmp(text, "WORD", 4) == 0;
}

/* As in "word,meaning" or "rank,word,kind". */
static bool names_columns(const record *it)
{
    bool has_name = says_word(&it->first) || (is_word(&it->second) && says_word(&it->second));
    return has_name && it->line.words > 1 && !it->line.numbers && !it->line.has_bracket;
}

/* As in {"word": "cold", "count": 9}. */
static bool is_word_member(const record *it)
{
    return it->first.tokens == 1 && it->first.is_label && says_word(&it->first) && it->second.tokens &&
           it->line.has_quote && !it->second.after_bracket;
}

enum { TAG_BITS = 9 };

typedef struct survey {
    size_t lines, records, in_capitals, capitalized;
    size_t remarks[2]; /* records that have one: after a separator, and after a space */
    size_t words[2];   /* that the other records hold: those that are surely no remarks, and all */
    size_t preamble;   /* the remarks of capitalized lines, above a first row that is not */
    size_t rows, even_phrases, word_members;
    record first, first_row;
    size_t heading;
    struct tag {
        uint32_t hash, word_hash;
        bool is_counted;
    } tags[1 << TAG_BITS]; /* the latest tokens to follow a word */
} survey;

/* As in a list of a ladder's steps. */
static bool are_neighbors(const psi_token *a, const psi_token *b)
{
    size_t size = (size_t)(a->end - a->begin), differences = 0;
    if (size != (size_t)(b->end - b->begin) || size < 3) return false;
    for (size_t i = 0; i < size; i++) differences += a->begin[i] != b->begin[i];
    return differences == 1;
}

/* A tag, such as "noun", shows itself by following different words. Gives the records that are newly known to have one.
 */
static size_t count_tagged(survey *seen, const psi_token *word, const psi_token *next)
{
    if (are_neighbors(word, next)) return 0;
    struct tag *tag = &seen->tags[next->hash >> (32 - TAG_BITS)];
    bool repeats = tag->hash == next->hash && tag->word_hash != word->hash;
    size_t count = !repeats ? 0 : tag->is_counted ? 1 : 2;
    *tag = (struct tag){next->hash, word->hash, repeats};
    return count;
}

static size_t count_remarks(survey *seen, const record *it)
{
    const psi_field *first = &it->first;
    size_t fields = it->words + it->phrases;
    if (first->has_equals && it->line.has_quote) return 0; /* a line of a program */
    if (first->tokens > 2 || (first->has_equals && it->line.numbers) || (first->tokens == 2 && first->is_label))
        return 1;
    if (first->tokens == 2) return count_tagged(seen, &first->first, &first->second);
    if (fields > 1 && first->is_label && !it->line.has_bracket) return 1; /* a key and its value */
    if (fields == 1 || !is_word(first) || has_flags(it)) return 0;
    return 2 * it->phrases >= fields - 1 ? 1 : count_tagged(seen, &first->first, &it->second.first);
}

/* A pair, or a row with a number that is no array, may as well be one record. */
static size_t count_sure_words(const record *it)
{
    bool is_array = it->line.has_bracket && it->line.has_quote;
    return it->words > 2 && (is_array || !it->line.numbers) && !has_flags(it) ? it->words : 1;
}

static void survey_record(survey *seen, const record *it)
{
    const record *above = &seen->first_row;
    seen->lines += it->line.words || it->line.numbers;
    if (!it->first.tokens) return;
    if (seen->records++ == 0) seen->first = *it;
    seen->in_capitals += it->first.first.begins_with_capital && !it->first.first.has_small_letter;
    seen->capitalized += is_capitalized(&it->first.first);
    seen->even_phrases += it->first.tokens > 2 && !it->first.lengths_differ && !it->second.tokens;
    seen->word_members += is_word_member(it);

    size_t remarks = count_remarks(seen, it);
    seen->remarks[!is_word(&it->first)] += remarks;
    size_t words = count_sure_words(it);
    if (remarks == 2 && is_word(&it->first))
        seen->words[0] -= PSI_MIN(seen->words[0], words); /* the earlier record's */
    if (!is_row_of_words(it)) return;
    if (!remarks) seen->words[0] += words, seen->words[1] += has_flags(it) ? 1 : it->words;
    if (++seen->rows == 1) seen->first_row = *it;
    if (seen->rows == 1 && !remarks && !is_capitalized(&it->first.first) && seen->capitalized + 1 == seen->records)
        seen->preamble = seen->remarks[0] + seen->remarks[1];
    bool may_be_heading =
        !above->line.numbers && !has_flags(above) && !(above->first.is_label && above->line.has_bracket);
    if (seen->rows == 2 && may_be_heading && it->line.numbers && above->words > it->words)
        seen->heading = above->line.number;
}

static layout decide(const survey *seen)
{
    if (seen->word_members > 1) return (layout){.rest = MEMBERS};
    const record *first = &seen->first;
    layout it = {.has_several_lines = seen->lines > 1,
                 .mostly_in_capitals = 2 * seen->in_capitals >= seen->records,
                 .mostly_capitalized = 2 * seen->capitalized > seen->records,
                 .heading = seen->heading};
    bool is_bare = !first->line.has_quote && !first->line.has_separator && !first->first.is_label;
    it.spaces_separate = seen->records == 1 ? is_bare : 2 * seen->even_phrases > seen->records;
    it.is_in_doubt =
        it.spaces_separate ? seen->records > 1 : seen->rows > 1 && !seen->first_row.line.opens_with_bracket;
    const record *top = &seen->first_row;
    bool after_space = seen->remarks[1] > seen->remarks[0];
    size_t remarks = seen->remarks[0] + seen->remarks[1], words = seen->words[after_space];
    if (seen->rows > 1 && (it.heading || names_columns(top))) words -= PSI_MIN(words, count_sure_words(top));
    if (seen->words[1] > 1 && remarks == seen->preamble) remarks = 0;
    bool are_most = remarks > 1 && remarks > words;
    bool is_declared = (seen->rows > 1 || (remarks && !after_space)) && names_columns(top) && says_word(&top->first) &&
                       top->second.first.letters != top->first.first.letters; /* or it may begin a ladder's words */
    if (it.spaces_separate || !(are_most || is_declared)) return it;
    it.rest = are_most && after_space ? REMARKS_AFTER_SPACE : REMARKS;
    if (first->line.number != it.heading) it.heading = 0;
    return it;
}

typedef struct reader {
    layout layout;
    psi_memory memory;
    char *word;
    bool has_begun;
    ps_word_visitor *visit;
    void *context;
} reader;

static ps_status report(reader *job, ps_word_role role, const char *begin, const char *end, size_t line)
{
    if (begin == end || job->visit(role, begin, (size_t)(end - begin), line, job->context)) return PS_OK;
    return psi_fail(PS_CANCELLED, "the visitor cancelled the work");
}

/* `end` is that of its remark, if it has one. */
static ps_status report_word(reader *job, ps_word_role role, const psi_token *token, const char *end, size_t line)
{
    PSI_TRY(psi_reserve(&job->memory, &job->word, (size_t)(token->end - token->begin) + 1));
    size_t size = psi_token_write(token->begin, token->marks, job->word);
    PSI_TRY(report(job, role, job->word, job->word + size, line));
    const char *remark = token->marks;
    while (remark < end && strchr(" \t,;|\"", *remark)) remark++;
    return report(job, PS_WORD_REMARK, remark, end, line);
}

static ps_status report_fields(reader *job, psi_field_scanner line)
{
    psi_field field;
    for (ps_word_role role = PS_WORD;;) {
        PSI_TRY(psi_scan_field(&line, &field));
        if (!field.tokens) return PS_OK;
        if (is_word(&field)) PSI_TRY(report_word(job, role, &field.first, field.first.end, line.line.number));
        else PSI_TRY(report(job, PS_WORD_PHRASE, field.begin, field.end, line.line.number));
        if (is_word(&field) && job->layout.is_in_doubt) role = PS_WORD_IN_DOUBT;
    }
}

/* Among records with remarks, whether this one is something else. */
static bool is_title(const reader *job, const record *it)
{
    const layout *form = &job->layout;
    const psi_token *word = &it->first.first;
    if (form->rest == REMARKS ? !is_word(&it->first) : form->mostly_in_capitals && word->has_small_letter) return true;
    if (it->first.is_quoted_phrase || (it->first.tokens == 1 && it->first.has_markup)) return true;
    if (job->has_begun) return false;
    return names_columns(it) || (is_capitalized(word) && !form->mostly_capitalized);
}

static ps_status report_member(reader *job, const record *it)
{
    size_t line = it->line.number;
    if (!is_word_member(it)) return report(job, PS_WORD_REMARK, it->first.begin, it->line.end, line);
    if (!is_word(&it->second)) return report(job, PS_WORD_PHRASE, it->second.begin, it->second.end, line);
    return report_word(job, PS_WORD, &it->second.first, it->line.end, line);
}

static ps_status read_record(reader *job, psi_field_scanner *scanner)
{
    const layout *form = &job->layout;
    psi_field_scanner start = *scanner;
    record it;
    PSI_TRY(scan_record(scanner, &it));
    if (!it.first.tokens) return PS_OK;
    if (form->rest == MEMBERS) return report_member(job, &it);
    size_t line = it.line.number;
    bool has_remark = form->rest != MORE_WORDS || (form->has_several_lines && has_flags(&it));
    bool is_left_out = form->rest != MORE_WORDS ? is_title(job, &it)
                       : has_remark             ? !is_word(&it.first)
                                                : !is_row_of_words(&it);
    job->has_begun |= form->rest != REMARKS || is_word(&it.first);
    if (is_left_out || line == form->heading) return report(job, PS_WORD_PHRASE, it.first.begin, it.line.end, line);
    if (it.line.words == 1) return report_word(job, PS_WORD, &it.first.first, it.first.first.end, line);
    return has_remark ? report_word(job, PS_WORD, &it.first.first, it.line.end, line) : report_fields(job, start);
}

static ps_status read_text(reader *job, psi_field_scanner start)
{
    survey seen = {0};
    record it;
    for (psi_field_scanner scanner = start; psi_scan_line(&scanner); survey_record(&seen, &it))
        PSI_TRY(scan_record(&scanner, &it));
    job->layout = decide(&seen);
    start.spaces_separate = job->layout.spaces_separate;
    for (psi_field_scanner scanner = start; psi_scan_line(&scanner);) PSI_TRY(read_record(job, &scanner));
    return PS_OK;
}

ps_status ps_words_read(const char *text, size_t size, ps_word_visitor *visit, void *context,
                        const ps_allocator *allocator)
{
    reader job = {.visit = visit, .context = context};
    PSI_REQUIRE(visit);
    PSI_TRY(psi_memory_init(&job.memory, allocator, 0));
    PSI_TRY(psi_check_list_size(size));
    if (!size) return PS_OK;
    PSI_REQUIRE(text);
    if (size > 1 && !text[size - 1] && !memchr(text, 0, size - 1)) size--; /* a string's own NUL */
    ps_status status = read_text(&job, (psi_field_scanner){.text = text, .at = text, .end = text + size});
    psi_memory_release(&job.memory);
    return status;
}
