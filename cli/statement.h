/* A problem as it is pasted: `name = value` parts among other text, or a test case of bare values. */
#ifndef STATEMENT_H
#define STATEMENT_H

#include "input.h"

enum { START, GOAL, LIST, PART_COUNT };

typedef struct statement_form {
    const char *names[PART_COUNT]; /* of each part, in small letters, each between spaces */
    int key;                       /* the part that shows a text to be a statement */
    size_t bare_ends; /* values that a test case has beside its list: the goal, or the start and the goal */
} statement_form;

extern const statement_form lock_form, ladder_form, tiles_form;

typedef struct statement {
    source parts[PART_COUNT]; /* a part that is absent has no text; one in quotes has lost them */
    size_t stray_line;        /* the first that has other data, which is left out; or 0 */
} statement;

/* PS_OK with no parts if the text is no statement. Free `out` whatever the status. */
ps_status statement_read(const source *from, const statement_form *form, statement *out);
void statement_free(statement *it);

static inline bool is_statement(const statement *it, const statement_form *form) { return it->parts[form->key].text; }
void note_stray_line(const statement *it, const source *from);

/* Reads one from the arguments, from the file that the only argument names, or with no argument from standard input.
   PS_OK with no parts if the arguments are something else. `needs` completes "expected ...". */
ps_status statement_take(char *const *arguments, size_t count, const statement_form *form, const char *needs,
                         statement *out);

#endif
