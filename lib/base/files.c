#define _POSIX_C_SOURCE 200809L
#define _FILE_OFFSET_BITS 64
#include "base/files.h"

#include "base/bytes.h"
#include "base/system.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef _WIN32
#include <io.h>
#include <windows.h>

enum { OPEN_FLAGS = O_BINARY | O_NOINHERIT };
static int make_one_folder(const char *path) { return mkdir(path); }
static int sync_file(int file) { return _commit(file); }
static void unmap_file(const psi_mapping *mapping) { UnmapViewOfFile(mapping->bytes); }
static void describe_error(int error, char *text, size_t size) { strerror_s(text, size, error); }

static int replace_file(const char *from, const char *to)
{
    errno = EACCES;
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) ? 0 : -1;
}

static void *map_file(int file, size_t size)
{
    HANDLE section = CreateFileMappingA((HANDLE)_get_osfhandle(file), NULL, PAGE_READONLY, 0, 0, NULL);
    void *bytes = section ? MapViewOfFile(section, FILE_MAP_READ, 0, 0, size) : NULL;
    if (section) CloseHandle(section);
    errno = ENOMEM;
    return bytes;
}
#else
#include <sys/mman.h>

enum { OPEN_FLAGS = O_CLOEXEC | O_NONBLOCK }; /* a pipe is refused rather than waited for */
static int make_one_folder(const char *path) { return mkdir(path, 0777); }
static int sync_file(int file) { return fsync(file); }
static void unmap_file(const psi_mapping *mapping) { munmap(mapping->bytes, mapping->size); }
static void describe_error(int error, char *text, size_t size) { (void)strerror_r(error, text, size); }
static int replace_file(const char *from, const char *to) { return rename(from, to); }

static void *map_file(int file, size_t size)
{
    void *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0);
    return bytes == MAP_FAILED ? NULL : bytes;
}
#endif

static ps_status report(int error, const char *action, const char *path)
{
    char reason[128] = "";
    if (!error) return PS_OK;
    describe_error(error, reason, sizeof reason);
    return psi_fail(PS_IO, "cannot %s %s: %s", action, psi_quote(path).text,
                    error == ESPIPE ? "it is not a regular file" : reason);
}

static int wrong_kind(const struct stat *about) { return S_ISDIR(about->st_mode) ? EISDIR : ESPIPE; }

void psi_draft_begin(psi_draft *draft, const char *path)
{
    *draft = (psi_draft){.path = path, .file = -1, .error = EEXIST};
    struct stat old; /* renaming would put a file in the place of a device or a pipe */
    if (stat(path, &old) == 0 && !S_ISREG(old.st_mode)) draft->error = wrong_kind(&old);
    uint64_t unique = psi_double_bits(psi_clock()) ^ (uintptr_t)draft;
    for (int attempt = 0; attempt < 100 && draft->error == EEXIST; attempt++) {
        unique = psi_mix(unique + 1);
        errno = ENAMETOOLONG;
        if (snprintf(draft->name, PSI_PATH_SIZE, "%s.%08" PRIx64 ".tmp", path, unique >> 32) < PSI_PATH_SIZE)
            draft->file = open(draft->name, O_WRONLY | O_CREAT | O_EXCL | OPEN_FLAGS, 0666);
        draft->error = draft->file < 0 ? errno : 0;
    }
}

void psi_draft_write(psi_draft *draft, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size && !draft->error;) {
        ssize_t written = write(draft->file, (const char *)bytes + done, (unsigned)PSI_MIN(size - done, 1U << 30));
        if (written >= 0) done += (size_t)written;
        else if (errno != EINTR) draft->error = errno;
    }
}

ps_status psi_draft_end(psi_draft *draft)
{
    if (draft->file >= 0) {
        if (!draft->error && sync_file(draft->file) != 0) draft->error = errno;
        if (close(draft->file) != 0 && !draft->error) draft->error = errno;
        if (!draft->error && replace_file(draft->name, draft->path) != 0) draft->error = errno;
        if (draft->error) unlink(draft->name);
    }
    return report(draft->error, "write", draft->path);
}

static int map_whole(int file, psi_mapping *out)
{
    struct stat about;
    if (fstat(file, &about) != 0) return errno;
    if (!S_ISREG(about.st_mode)) return wrong_kind(&about);
    if ((uint64_t)about.st_size > PTRDIFF_MAX) return EFBIG;
    if (about.st_size && !(out->bytes = map_file(file, (size_t)about.st_size))) return errno;
    out->size = (size_t)about.st_size;
    return 0;
}

ps_status psi_map(const char *path, psi_mapping *out)
{
    *out = (psi_mapping){0};
    int file = open(path, O_RDONLY | OPEN_FLAGS);
    int error = file < 0 ? errno : map_whole(file, out);
    if (file >= 0) close(file);
    return report(error, "read", path);
}

void psi_unmap(psi_mapping *mapping)
{
    if (mapping->bytes) unmap_file(mapping);
    *mapping = (psi_mapping){0};
}

ps_status psi_make_folder(const char *path)
{
    char above[PSI_PATH_SIZE] = "";
    for (size_t i = 0; path[i] && i + 1 < sizeof above; i++) {
        if (path[i] == '/') make_one_folder(above); /* a failure here shows in the last step */
        above[i] = path[i];
    }
    return report(make_one_folder(path) == 0 || errno == EEXIST ? 0 : errno, "make the folder", path);
}
