/* Saving pictures. A file takes its name only when it is whole, so Ctrl-C or a full disk leaves the old one. */
#define _XOPEN_SOURCE 700
#include "output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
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

/* Opens a new file beside `name`, with the permissions of the one it will replace. */
static FILE *open_draft(const char *name, const struct stat *old, char **draft)
{
    size_t size = strlen(name) + 32;
    *draft = resize(NULL, size, 1);
    snprintf(*draft, size, "%s.%ld.tmp", name, (long)getpid());
    FILE *file = fopen(*draft, "wx");
    if (file && old) fchmod(fileno(file), old->st_mode & 0777);
    return file;
}

static ps_status save(const char *name, painter paint, const puzzle *it, const ps_result *path)
{
    if (is_dash(name)) return paint(stdout, it, path);
    struct stat old;
    bool exists = stat(name, &old) == 0;
    char *draft = NULL, *real = realpath(name, NULL);
    const char *target = real ? real : name;
    /* A pipe or a device is written to, never replaced. */
    FILE *file = exists && !S_ISREG(old.st_mode) ? fopen(name, "w") : open_draft(target, exists ? &old : NULL, &draft);
    ps_status status = file ? paint(file, it, path) : PS_IO;
    if (file && (ferror(file) | fclose(file))) status = PS_IO;
    if (status == PS_OK) status = work_check();
    if (status == PS_OK && draft && rename(draft, target) != 0) status = PS_IO;
    if (status == PS_IO) set_reason("cannot write %s: %s", name, strerror(errno));
    if (status != PS_OK && file && draft) remove(draft);
    free(draft);
    free(real);
    return status;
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
