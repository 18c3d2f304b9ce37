/* Cutting the text of a word list into fields. A field is made of tokens, and only a token with a letter counts: the
   others, such as numbers and bullets, are passed over, as are comments and quotes. */
#ifndef PSI_WORDS_FIELDS_H
#define PSI_WORDS_FIELDS_H

#include "base/status.h"

typedef struct psi_token {
    const char *begin, *marks, *end; /* marks are the signs at its end, as in cold* */
    size_t letters;
    uint32_t hash;
    bool begins_with_capital, has_small_letter; /* of ASCII */
} psi_token;

typedef struct psi_field {
    const char *begin, *end; /* around its tokens */
    psi_token first, second;
    size_t tokens;
    bool lengths_differ;
    bool is_label, has_equals, has_markup; /* a label has a colon, and no number after that */
    bool is_quoted_phrase;                 /* before a colon, as a key of several words is */
    bool after_slash, after_bracket;       /* that follows a word */
} psi_field;

typedef struct psi_field_scanner {
    const char *text, *at, *end;
    bool spaces_separate;
    struct psi_line_so_far {
        size_t number, words, numbers, slashes;
        bool has_quote, has_separator, has_bracket, opens_with_bracket, is_in_quotes, has_ended;
        bool goes_on;    /* it ended before a member of an object, and the next one has the same number */
        const char *end; /* of its last token of any kind */
    } line;
} psi_field_scanner;

/* Turns to the next line, once this one has ended. False at the end of the text. */
bool psi_scan_line(psi_field_scanner *scanner);

/* Gives the line's next field that has a token, or an empty one at its end. PS_INVALID names the line. */
ps_status psi_scan_field(psi_field_scanner *scanner, psi_field *out);

/* Writes part of a token as plain UTF-8 with a NUL, which takes at most one byte more. Returns its size. */
size_t psi_token_write(const char *begin, const char *end, char *out);

#endif
