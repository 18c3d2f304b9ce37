#define _CRT_SECURE_NO_WARNINGS 1
#include "base/filesystem.h"

#ifdef _WIN32
#include <direct.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

typedef struct wide_path {
    wchar_t text[PSI_PATH_SIZE];
} wide_path;

/* A path that is not UTF-8 is in the process's code page, as older programs give it. */
static int widen(const char *path, wide_path *out)
{
    bool is_utf8 = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, NULL, 0) > 0;
    return MultiByteToWideChar(is_utf8 ? CP_UTF8 : CP_ACP, 0, path, -1, out->text, PSI_PATH_SIZE) ? 0 : ENAMETOOLONG;
}

/* One that has no errno stays Windows's own number, negated. */
static int last_error(void)
{
    DWORD error = GetLastError();
    switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND: return ENOENT;
    case ERROR_ACCESS_DENIED: return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_USER_MAPPED_FILE: return EBUSY;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL: return ENOSPC;
    case ERROR_WRITE_PROTECT: return EROFS;
    case ERROR_FILENAME_EXCED_RANGE: return ENAMETOOLONG;
    case ERROR_INVALID_NAME: return EINVAL;
    case ERROR_NOT_ENOUGH_MEMORY: return ENOMEM;
    default: return -(int)error;
    }
}

static HANDLE open_existing(const wide_path *path, DWORD access, DWORD sharing)
{
    return CreateFileW(path->text, access, sharing, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

bool psi_fs_is_separator(char letter) { return letter == '/' || letter == '\\'; }

static int take_facts(int result, const struct _stat64 *about, psi_file_facts *out)
{
    if (result != 0) return errno;
    *out = (psi_file_facts){.kind = PSI_STREAM, .size = (uint64_t)about->st_size};
    if ((about->st_mode & _S_IFMT) == _S_IFREG) out->kind = PSI_REGULAR_FILE;
    if ((about->st_mode & _S_IFMT) == _S_IFDIR) out->kind = PSI_FOLDER;
    return 0;
}

int psi_fs_facts(const char *path, psi_file_facts *out)
{
    wide_path wide;
    struct _stat64 about;
    int error = widen(path, &wide);
    return error ? error : take_facts(_wstat64(wide.text, &about), &about, out);
}

int psi_fs_facts_of_open(int file, psi_file_facts *out)
{
    struct _stat64 about;
    return take_facts(_fstat64(file, &about), &about, out);
}

/* Windows gives the end of the whole chain of links. */
int psi_fs_read_link(const char *path, char *out, bool *relative)
{
    wide_path wide;
    WIN32_FIND_DATAW found;
    HANDLE listing = widen(path, &wide) ? INVALID_HANDLE_VALUE : FindFirstFileW(wide.text, &found);
    if (listing == INVALID_HANDLE_VALUE) return ENOENT;
    FindClose(listing);
    if (!(found.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) || found.dwReserved0 != IO_REPARSE_TAG_SYMLINK)
        return EINVAL;
    HANDLE file = open_existing(&wide, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE);
    if (file == INVALID_HANDLE_VALUE) return last_error();
    DWORD length = GetFinalPathNameByHandleW(file, wide.text, PSI_PATH_SIZE, 0);
    CloseHandle(file);
    *relative = false;
    bool fits = length && length < PSI_PATH_SIZE &&
                WideCharToMultiByte(CP_UTF8, 0, wide.text, -1, out, PSI_PATH_SIZE, NULL, NULL);
    return fits ? 0 : ENAMETOOLONG;
}

int psi_fs_open(const char *path, int flags, unsigned mode, int *file)
{
    wide_path wide;
    int error = widen(path, &wide);
    *file = error ? -1 : _wopen(wide.text, flags | O_BINARY | O_NOINHERIT, (int)mode & (_S_IREAD | _S_IWRITE));
    return error || *file >= 0 ? error : errno;
}

int psi_fs_open_to_read(const char *path, int *file) { return psi_fs_open(path, O_RDONLY, 0, file); }

/* A file takes its folder's access list. */
void psi_fs_copy_access(int file, const psi_file_facts *from) { (void)file, (void)from; }

int psi_fs_write(int file, const void *bytes, size_t size, size_t *written)
{
    int count = _write(file, bytes, (unsigned)size);
    *written = count > 0 ? (size_t)count : 0;
    return count < 0 ? errno : 0;
}

static OVERLAPPED position(uint64_t offset)
{
    return (OVERLAPPED){.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
}

/* No caller's size passes a DWORD. */
int psi_fs_read_at(int file, void *bytes, size_t size, uint64_t offset, size_t *found)
{
    OVERLAPPED at = position(offset);
    DWORD count = 0;
    bool done = ReadFile((HANDLE)_get_osfhandle(file), bytes, (DWORD)size, &count, &at);
    *found = count;
    return done || GetLastError() == ERROR_HANDLE_EOF ? 0 : last_error();
}

int psi_fs_write_at(int file, const void *bytes, size_t size, uint64_t offset)
{
    OVERLAPPED at = position(offset);
    DWORD count;
    if (!WriteFile((HANDLE)_get_osfhandle(file), bytes, (DWORD)size, &count, &at)) return last_error();
    return count == size ? 0 : ENOSPC;
}

int psi_fs_truncate(int file, uint64_t size) { return _chsize_s(file, (int64_t)size); }

/* A lock here bars reading too, so it is on a byte far past the end. */
int psi_fs_lock(int file)
{
    OVERLAPPED at = position(INT64_MAX - 1);
    DWORD flags = LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY;
    return LockFileEx((HANDLE)_get_osfhandle(file), flags, 0, 1, 0, &at) ? 0 : last_error();
}

int psi_fs_duplicate(int file, int *copy) { return (*copy = _dup(file)) < 0 ? errno : 0; }
int psi_fs_close(int file) { return _close(file) == 0 ? 0 : errno; }

int psi_fs_sync(int file) { return _commit(file) == 0 ? 0 : errno; }

/* The rename writes through. */
void psi_fs_sync_folder(const char *path) { (void)path; }

int psi_fs_rename(const char *from, const char *to)
{
    wide_path old, new;
    if (widen(from, &old) || widen(to, &new)) return ENAMETOOLONG;
    if (MoveFileExW(old.text, new.text, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) return 0;
    int error = last_error();
    if (error != EACCES) return error;

    /* Access is denied too when the old file is merely open. */
    HANDLE file = open_existing(&new, DELETE, 0);
    if (file == INVALID_HANDLE_VALUE) return last_error() == EBUSY ? EBUSY : EACCES;
    CloseHandle(file);
    return EACCES;
}

static int call_with_path(int (*call)(const wchar_t *), const char *path)
{
    wide_path wide;
    int error = widen(path, &wide);
    return error || call(wide.text) == 0 ? error : errno;
}

int psi_fs_remove(const char *path) { return call_with_path(_wunlink, path); }
int psi_fs_make_folder(const char *path) { return call_with_path(_wmkdir, path); }

int psi_fs_map(int file, size_t size, void **bytes)
{
    HANDLE section = CreateFileMappingW((HANDLE)_get_osfhandle(file), NULL, PAGE_READONLY, 0, 0, NULL);
    if (!section) return last_error();
    *bytes = MapViewOfFile(section, FILE_MAP_READ, 0, 0, size);
    int error = *bytes ? 0 : last_error();
    CloseHandle(section);
    return error;
}

void psi_fs_unmap(void *bytes, size_t size) { (void)size, UnmapViewOfFile(bytes); }
#endif
