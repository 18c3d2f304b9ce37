/* Saving pictures. A file takes its name only when it is whole, so Ctrl-C or a full disk leaves the old one. */
#define _XOPEN_SOURCE 700
#include "output.h"

#include "base/files.h"

#include <errno.h>
#include <unistd.h>

typedef ps_status (*painter)(FILE *file, const puzzle *it, const ps_result *path);

static ps_status paint_svg(FILE *file, const puzzle *it, const ps_result *path)
{
    write_svg(file, it, path);
    return PS_OK;
}

static bool write_piece(const char *text, size_t size, void *file) { return fwrite(text, 1, size, file) == size; }

static ps_status paint_dot(FILE *file, const puzzle *it, const ps_result *path)
{
    ps_options options = work_options(&(request){.max_memory = it->asked->max_memory}, "Drawing");
    return work_checked(ps_dot(it->space, &it->start, path->states ? path : NULL, (size_t)it->asked->dot_states.value,
                               write_piece, file, &options));
}

static ps_status save(const char *name, painter paint, const puzzle *it, const ps_result *path)
{
    if (is_dash(name)) return paint(stdout, it, path);
    psi_draft draft;
    fflush(stdout); /* which the name may lead to */
    psi_draft_begin_or_stream(&draft, name);
    FILE *file = draft.error ? NULL : fdopen(dup(draft.file), "w");
    ps_status status = file ? paint(file, it, path) : PS_IO;
    if (file && (ferror(file) | fclose(file))) status = PS_IO;
    if (status == PS_IO && !draft.error) draft.error = errno ? errno : EIO;
    if (status == PS_OK) status = work_check();
    if (status != PS_OK && status != PS_IO) return psi_draft_abandon(&draft), status;
    return checked(psi_draft_end(&draft));
}

ps_status save_pictures(const puzzle *it, ps_status status, const ps_result *path)
{
    const request *asked = it->asked;
    ps_status saved = PS_OK;
    work_begin(0);
    if (asked->svg && status == PS_OK) saved = save(asked->svg, paint_svg, it, path);
    if (asked->dot && status != PS_CANCELLED && saved == PS_OK) saved = save(asked->dot, paint_dot, it, path);
    status_line_clear();
    return saved == PS_OK ? status : saved;
}

bool picture_takes_stdout(const request *asked) { return is_dash(asked->svg) || is_dash(asked->dot); }
