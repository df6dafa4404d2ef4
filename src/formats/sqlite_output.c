// An output's draft has no name that SQLite could open, so it gets a file system of one file.
#include "formats/sqlite_output.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "base/try.h"

typedef struct draft {
    sqlite3_file file;
    throng_sqlite_output *owner;
} draft;

// ---- The file ----

static int descriptor_of(sqlite3_file *file) { return ((draft *)file)->owner->descriptor; }

static int fail(sqlite3_file *file, int code) {
    ((draft *)file)->owner->fault = errno;
    return code;
}

static int read_at(sqlite3_file *file, void *data, int size, sqlite3_int64 offset) {
    ssize_t got = pread(descriptor_of(file), data, (size_t)size, offset);
    if (got < 0) return fail(file, SQLITE_IOERR_READ);
    memset((char *)data + got, 0, (size_t)(size - got));
    return got == size ? SQLITE_OK : SQLITE_IOERR_SHORT_READ;
}

static int write_at(sqlite3_file *file, const void *data, int size, sqlite3_int64 offset) {
    if (lseek(descriptor_of(file), offset, SEEK_SET) < 0) return fail(file, SQLITE_IOERR_SEEK);
    errno = throng_write_all(descriptor_of(file), data, (size_t)size);
    return errno ? fail(file, SQLITE_IOERR_WRITE) : SQLITE_OK;
}

static int cut_to(sqlite3_file *file, sqlite3_int64 size) {
    return ftruncate(descriptor_of(file), size) ? fail(file, SQLITE_IOERR_TRUNCATE) : SQLITE_OK;
}

static int find_size(sqlite3_file *file, sqlite3_int64 *size) {
    struct stat facts;
    if (fstat(descriptor_of(file), &facts)) return fail(file, SQLITE_IOERR_FSTAT);
    *size = facts.st_size;
    return SQLITE_OK;
}

// The output closes and syncs it, and nobody else can reach it to need a lock.
static int nothing(sqlite3_file *file) {
    (void)file;
    return 0;
}

static int no_lock(sqlite3_file *file, int level) {
    (void)level;
    return nothing(file);
}

static int is_reserved(sqlite3_file *file, int *out) { return *out = nothing(file); }

static int no_control(sqlite3_file *file, int operation, void *argument) {
    (void)file, (void)operation, (void)argument;
    return SQLITE_NOTFOUND;
}

// ---- The file system ----

static int open_draft(sqlite3_vfs *system, const char *name, sqlite3_file *file, int flags,
                      int *granted) {
    static const sqlite3_io_methods methods = {.iVersion = 1,
                                               .xClose = nothing,
                                               .xRead = read_at,
                                               .xWrite = write_at,
                                               .xTruncate = cut_to,
                                               .xSync = no_lock,
                                               .xFileSize = find_size,
                                               .xLock = no_lock,
                                               .xUnlock = no_lock,
                                               .xCheckReservedLock = is_reserved,
                                               .xFileControl = no_control,
                                               .xSectorSize = nothing,
                                               .xDeviceCharacteristics = nothing};
    (void)name;
    file->pMethods = NULL;
    if (!(flags & SQLITE_OPEN_MAIN_DB)) return SQLITE_CANTOPEN;
    *(draft *)file = (draft){{&methods}, (throng_sqlite_output *)system};
    if (granted) *granted = flags;
    return SQLITE_OK;
}

static int find_nothing(sqlite3_vfs *system, const char *name, int flags, int *exists) {
    (void)system, (void)name, (void)flags;
    *exists = 0;
    return SQLITE_OK;
}

static int delete_nothing(sqlite3_vfs *system, const char *name, int syncs) {
    (void)system, (void)name, (void)syncs;
    return SQLITE_OK;
}

static int keep_name(sqlite3_vfs *system, const char *name, int room, char *out) {
    (void)system;
    (void)snprintf(out, (size_t)room, "%s", name);
    return SQLITE_OK;
}

throng_status throng_sqlite_output_check(const throng_sqlite_output *s, int code,
                                         throng_error *err) {
    if (code == SQLITE_OK || code == SQLITE_DONE) return THRONG_OK;
    if (code == SQLITE_NOMEM) return throng_fail_memory(err);
    return throng_fail_at(err, THRONG_SYSTEM_ERROR, s->path, 0, "cannot write it: %s",
                          s->fault ? strerror(s->fault) : sqlite3_errstr(code));
}

throng_status throng_sqlite_output_open(throng_sqlite_output *s, throng_output *output,
                                        throng_error *err) {
    const char *unused;
    s->path = throng_output_path(output);
    RETURN_IF_FAILED(throng_output_lend(output, &unused, &s->descriptor, err));
    const sqlite3_vfs *usual = sqlite3_vfs_find(NULL); // For its clock and its random numbers.
    if (!usual) return throng_sqlite_output_check(s, SQLITE_CANTOPEN, err);
    (void)snprintf(s->name, sizeof s->name, "throng-%p", (void *)s);
    s->system = *usual;
    s->system.szOsFile = sizeof(draft);
    s->system.zName = s->name;
    s->system.xOpen = open_draft;
    s->system.xAccess = find_nothing;
    s->system.xDelete = delete_nothing;
    s->system.xFullPathname = keep_name;
    int code = sqlite3_vfs_register(&s->system, 0);
    const int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX;
    if (code == SQLITE_OK) code = sqlite3_open_v2(s->name, &s->base, flags, s->name);
    if (code == SQLITE_OK)
        code = sqlite3_exec(s->base, "PRAGMA journal_mode = OFF; PRAGMA temp_store = MEMORY", NULL,
                            NULL, NULL);
    return throng_sqlite_output_check(s, code, err);
}

void throng_sqlite_output_close(throng_sqlite_output *s) {
    sqlite3_close(s->base);
    if (s->system.zName) sqlite3_vfs_unregister(&s->system);
}
