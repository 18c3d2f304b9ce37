/* The tool's reader of pasted problems: a part is no longer than the text, and begins on one of its lines. */
#include "../../cli/statement.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const statement_form forms[] = {lock_form, ladder_form, tiles_form};
    char *text = copy_text((const char *)data, size);
    size_t line_ends = 0;
    for (const char *at = text; *at; at++) line_ends += ends_line(at);
    for (size_t i = 0; i < COUNT(forms); i++) {
        statement posed;
        statement_read(&(source){.name = "fuzz", .text = text, .is_file = true}, &forms[i], &posed);
        for (const source *part = posed.parts; part < posed.parts + PART_COUNT; part++)
            if (part->text && (strlen(part->text) > size || part->lines_before > line_ends)) abort();
        statement_free(&posed);
    }
    free(text);
    return 0;
}
