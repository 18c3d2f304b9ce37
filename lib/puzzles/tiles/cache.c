/* Pattern databases on disk. docs/formats.md has the layout. */
#include "base/archive.h"
#include "base/text.h"
#include "puzzles/tiles/databases.h"

#include <stdio.h>

static const psi_format format = {"PSTILES\n", 1, "a file of pattern databases"};

enum { FIELD_SIZE = 4, FIELD_COUNT = 4 + PSI_MAX_PATTERNS, HEADER_SIZE = FIELD_COUNT * FIELD_SIZE };

/* All that the tables depend on. */
static void describe(const psi_databases *databases, uint8_t *header)
{
    uint32_t fields[FIELD_COUNT] = {(uint32_t)databases->grid.rows, (uint32_t)databases->grid.columns,
                                    (uint32_t)databases->home, (uint32_t)databases->pattern_count};
    for (int i = 0; i < databases->pattern_count; i++) fields[4 + i] = databases->patterns[i].tiles;
    for (size_t i = 0; i < FIELD_COUNT; i++) psi_save(header + i * FIELD_SIZE, FIELD_SIZE, fields[i]);
}

static ps_status name_file(const psi_databases *databases, const char *folder, char *path)
{
    int length = snprintf(path, PSI_PATH_SIZE, "%s/tiles-%dx%d-blank%d-by%d.pdb", folder, databases->grid.rows,
                          databases->grid.columns, databases->home, databases->cohorts->size);
    return length < PSI_PATH_SIZE ? PS_OK : psi_fail(PS_IO, "the path %s is too long", psi_quote(folder).text);
}

bool psi_cache_load(psi_databases *databases, const char *folder)
{
    char path[PSI_PATH_SIZE];
    uint8_t header[HEADER_SIZE];
    psi_archive archive;
    if (name_file(databases, folder, path) != PS_OK || psi_archive_open(path, &format, &archive) != PS_OK) return false;
    describe(databases, header);
    if (archive.payload_size != HEADER_SIZE + databases->table_bytes ||
        memcmp(archive.payload, header, HEADER_SIZE) != 0)
        return psi_unmap(&archive.file), false;
    databases->file = archive.file;
    psi_databases_attach(databases, archive.payload + HEADER_SIZE);
    return true;
}

ps_status psi_cache_save(const psi_databases *databases, const char *folder)
{
    char path[PSI_PATH_SIZE];
    uint8_t header[HEADER_SIZE];
    psi_writer writer;
    PSI_TRY(name_file(databases, folder, path));
    PSI_TRY(psi_make_folder(folder));
    describe(databases, header);
    psi_writer_begin(&writer, path, &format, HEADER_SIZE + databases->table_bytes);
    psi_writer_bytes(&writer, header, HEADER_SIZE);
    psi_writer_bytes(&writer, databases->patterns->bits, databases->table_bytes);
    return psi_writer_end(&writer);
}
