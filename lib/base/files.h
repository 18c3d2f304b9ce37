/* Replacing a file in one step, and mapping one to read. Failures are PS_IO, with the system's reason. */
#ifndef PSI_FILES_H
#define PSI_FILES_H

#include "base/filesystem.h"
#include "base/status.h"

/* PS_OK for an error number of 0. Otherwise the message is "cannot ACTION "PATH": REASON", the same in any locale. */
ps_status psi_file_status(int error, const char *action, const char *path);

/* A file being written beside `path`, under a name of its own. It takes the place of `path` only when it is whole and
   on the disk, and keeps the old file's permissions. A symbolic link stays, and its target is replaced.
   The first error is kept, and psi_draft_end reports it and removes the draft. */
typedef struct psi_draft {
    const char *path;
    char target[PSI_PATH_SIZE], name[PSI_PATH_SIZE];
    bool is_stream;
    int file, error;
} psi_draft;

/* A device, a pipe, or an open file by a name such as /dev/stdout, cannot be replaced. The first of these refuses such
   a stream, and the second writes straight to it. */
void psi_draft_begin(psi_draft *draft, const char *path);
void psi_draft_begin_or_stream(psi_draft *draft, const char *path);

void psi_draft_write(psi_draft *draft, const void *bytes, size_t size);
ps_status psi_draft_end(psi_draft *draft);
void psi_draft_abandon(psi_draft *draft); /* in place of psi_draft_end: the old file stands */

typedef struct psi_mapping {
    void *bytes; /* read-only; NULL for an empty file */
    size_t size;
} psi_mapping;

ps_status psi_map(const char *path, psi_mapping *out);
void psi_unmap(psi_mapping *mapping); /* takes a zeroed one too */

/* Makes a folder and those above it, for this user alone, unless they exist. */
ps_status psi_make_folder(const char *path);

#endif
