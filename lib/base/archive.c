#include "base/archive.h"

#include "base/text.h"

#include <inttypes.h>

enum { VERSION_AT = 8, SIZE_AT = 16, HEADER_SIZE = 24, CHECKSUM_SIZE = 8, STRIPE = 8 * PSI_CHECKSUM_LANES };

/* One to one in each argument, so a change within any one word always changes the checksum. */
static uint64_t absorb(uint64_t sum, uint64_t word)
{
    sum = (sum ^ word) * 0x9e3779b97f4a7c15;
    return sum ^ sum >> 32;
}

/* Words go to the lanes in turn, which lets a processor overlap them. A last, partial stripe is padded with zeros. */
static void checksum_add(uint64_t *restrict lanes, const uint8_t *restrict bytes, size_t size)
{
    uint8_t padded[STRIPE] = {0};
    memcpy(padded, bytes + size - size % STRIPE, size % STRIPE);
    for (size_t at = 0; at < size; at += STRIPE) {
        const uint8_t *stripe = size - at < STRIPE ? padded : bytes + at;
        for (size_t i = 0; i < PSI_CHECKSUM_LANES; i++) lanes[i] = absorb(lanes[i], psi_load(stripe + 8 * i, 8));
    }
}

static uint64_t checksum_end(const uint64_t *lanes)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < PSI_CHECKSUM_LANES; i++) sum = absorb(sum, lanes[i]);
    return sum;
}

uint64_t psi_checksum(const void *bytes, size_t size)
{
    uint64_t lanes[PSI_CHECKSUM_LANES] = {0};
    checksum_add(lanes, bytes, size);
    return checksum_end(lanes);
}

static void flush(psi_writer *writer)
{
    checksum_add(writer->lanes, writer->buffer, writer->buffered);
    psi_draft_write(&writer->draft, writer->buffer, writer->buffered);
    writer->buffered = 0;
}

void psi_writer_bytes(psi_writer *writer, const void *bytes, size_t size)
{
    for (size_t done = 0, part; done < size; done += part) {
        part = PSI_MIN(size - done, sizeof writer->buffer - writer->buffered);
        memcpy(writer->buffer + writer->buffered, (const char *)bytes + done, part);
        writer->buffered += part;
        if (writer->buffered == sizeof writer->buffer) flush(writer);
    }
}

void psi_writer_number(psi_writer *writer, uint64_t value, size_t size)
{
    value = psi_little_endian(value);
    psi_writer_bytes(writer, &value, size);
}

void psi_writer_begin(psi_writer *writer, const char *path, const psi_format *format, uint64_t payload_size)
{
    *writer = (psi_writer){0};
    psi_draft_begin(&writer->draft, path);
    psi_writer_bytes(writer, format->magic, VERSION_AT);
    psi_writer_number(writer, format->version, 8);
    psi_writer_number(writer, payload_size, 8);
}

ps_status psi_writer_end(psi_writer *writer)
{
    flush(writer);
    uint64_t checksum = psi_little_endian(checksum_end(writer->lanes));
    psi_draft_write(&writer->draft, &checksum, sizeof checksum);
    return psi_draft_end(&writer->draft);
}

static ps_status check_frame(const char *name, const psi_format *format, const uint8_t *bytes, size_t size)
{
    if (size && memcmp(bytes, format->magic, PSI_MIN(size, VERSION_AT)) != 0)
        return psi_fail(PS_INVALID, "%s is not %s", name, format->name);
    if (size < HEADER_SIZE + CHECKSUM_SIZE)
        return psi_fail(PS_INVALID, "%s is cut short: it has only %zu bytes", name, size);
    uint64_t version = psi_load(bytes + VERSION_AT, 8), stated = psi_load(bytes + SIZE_AT, 8);
    if (version > format->version)
        return psi_fail(PS_INVALID,
                        "%s is from a newer version: its format is %" PRIu64 ", and this library reads %" PRIu64, name,
                        version, format->version);
    size_t found = size - HEADER_SIZE - CHECKSUM_SIZE;
    if (found != stated)
        return psi_fail(PS_INVALID, "%s is %s: it has %zu bytes of contents, and its header says %" PRIu64, name,
                        found < stated ? "cut short" : "damaged", found, stated);
    if (psi_checksum(bytes, size - CHECKSUM_SIZE) != psi_load(bytes + size - CHECKSUM_SIZE, 8))
        return psi_fail(PS_INVALID, "%s is damaged: its checksum does not match", name);
    return version ? PS_OK : psi_fail(PS_INVALID, "%s is damaged: its format version is 0", name);
}

ps_status psi_archive_open(const char *path, const psi_format *format, psi_archive *out)
{
    *out = (psi_archive){0};
    PSI_TRY(psi_map(path, &out->file));
    ps_status status = check_frame(psi_quote(path).text, format, out->file.bytes, out->file.size);
    if (status != PS_OK) return psi_unmap(&out->file), status;
    out->payload = (const uint8_t *)out->file.bytes + HEADER_SIZE;
    out->payload_size = out->file.size - HEADER_SIZE - CHECKSUM_SIZE;
    return PS_OK;
}
