/* The frame of every saved file: a kind, a version, a size and a checksum around a payload. docs/formats.md has the
   layout. */
#ifndef PSI_ARCHIVE_H
#define PSI_ARCHIVE_H

#include "base/files.h"

typedef struct psi_format {
    char magic[9];    /* the file's first 8 bytes */
    uint64_t version; /* the one that is written, and the newest that is read */
    const char *name; /* for messages, as in "is not a saved table" */
} psi_format;

enum { PSI_CHECKSUM_LANES = 4 };

uint64_t psi_checksum(const void *bytes, size_t size);

typedef struct psi_writer {
    psi_draft draft;
    uint64_t lanes[PSI_CHECKSUM_LANES];
    size_t buffered;
    uint8_t buffer[1 << 14];
} psi_writer;

/* Writes exactly `payload_size` bytes between begin and end. Only end reports a failure, as PS_IO; until it succeeds,
   the old file stands. */
void psi_writer_begin(psi_writer *writer, const char *path, const psi_format *format, uint64_t payload_size);
void psi_writer_bytes(psi_writer *writer, const void *bytes, size_t size);
void psi_writer_number(psi_writer *writer, uint64_t value, size_t size); /* little-endian */
ps_status psi_writer_end(psi_writer *writer);

typedef struct psi_archive {
    psi_mapping file; /* to give to psi_unmap */
    const uint8_t *payload;
    size_t payload_size;
} psi_archive;

/* Maps a file and checks its frame, allocating nothing. PS_IO if it cannot be read, and PS_INVALID with the reason if
   it is refused; then nothing is left mapped. */
ps_status psi_archive_open(const char *path, const psi_format *format, psi_archive *out);

#endif
