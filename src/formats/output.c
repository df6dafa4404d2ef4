#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for O_TMPFILE.
#include "formats/output.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/text.h"

// Tells files apart. One that does not exist yet is known by its folder and its name.
typedef struct identity {
    dev_t device;
    ino_t inode;
    char name[NAME_MAX + 1];
} identity;

struct throng_output {
    char path[PATH_MAX];       // As the user gave it.
    char target[PATH_MAX];     // With links followed, so that we replace the file and not the link.
    char draft_path[PATH_MAX]; // A name in /proc while the draft has none of its own.
    bool draft_is_named;
    int draft;  // Where the bytes gather, or -1.
    int stream; // The pipe or device, or -1.
    identity identity;
};

static throng_status fail_to_write(const char *path, int code, throng_error *err) {
    bool wrong_path = code == ENOENT || code == ENOTDIR || code == EISDIR || code == ENAMETOOLONG;
    throng_status status = wrong_path ? THRONG_BAD_ARGUMENT : THRONG_SYSTEM_ERROR;
    return throng_fail_at(err, status, path, 0, "cannot write it: %s",
                          code == ENOENT ? "its folder does not exist" : strerror(code));
}

int throng_write_all(int descriptor, const void *data, size_t size) {
    for (const char *at = data; size > 0;) {
        ssize_t written = write(descriptor, at, size);
        if (written < 0 && errno == EAGAIN)
            (void)poll(&(struct pollfd){descriptor, POLLOUT, 0}, 1, -1);
        else if (written < 0 && errno != EINTR) return errno;
        if (written <= 0) continue;
        at += written;
        size -= (size_t)written;
    }
    return 0;
}

// ---- Paths ----

// Writes `name` as seen from the folder of `path`. They may be the same buffer as `out`.
static bool path_beside(char out[PATH_MAX], const char *path, const char *name) {
    size_t folder = name[0] == '/' ? 0 : (size_t)(throng_file_name(path) - path);
    if (folder + strlen(name) >= PATH_MAX) {
        errno = ENAMETOOLONG;
        return false;
    }
    memmove(out, path, folder);
    memcpy(out + folder, name, strlen(name) + 1);
    return true;
}

static bool follow_links(char out[PATH_MAX], const char *path) {
    if (!path_beside(out, "", path)) return false;
    for (int hops = 0; hops < 40; hops++) {
        char link[PATH_MAX] = "";
        if (readlink(out, link, sizeof link - 1) < 0) return true;
        if (!path_beside(out, out, link)) return false;
    }
    errno = ELOOP;
    return false;
}

// Opening a descriptor's path afresh would lose its place in a file that the shell is appending to.
static int descriptor_named(const char *path) {
    return strcmp(path, "-") == 0 ? STDOUT_FILENO : throng_descriptor_named(path);
}

static bool identify(const char *path, identity *out) {
    *out = (identity){0};
    struct stat facts;
    int descriptor = descriptor_named(path);
    if (descriptor >= 0 ? fstat(descriptor, &facts) : stat(path, &facts)) {
        char target[PATH_MAX], folder[PATH_MAX];
        if (errno != ENOENT || !follow_links(target, path) || !path_beside(folder, target, ".") ||
            stat(folder, &facts))
            return false;
        (void)snprintf(out->name, sizeof out->name, "%.*s", NAME_MAX, throng_file_name(target));
    }
    out->device = facts.st_dev;
    out->inode = facts.st_ino;
    return true;
}

bool throng_output_is(const throng_output *output, const char *path) {
    identity other;
    return identify(path, &other) && other.device == output->identity.device &&
           other.inode == output->identity.inode && strcmp(other.name, output->identity.name) == 0;
}

const char *throng_output_path(const throng_output *output) { return output->path; }

// ---- Drafts ----

// Makes a hidden file beside `path`, or gives such a name to the draft that is open.
static bool name_draft(throng_output *output, const char *path) {
    for (int attempt = 0; attempt < 1000; attempt++) {
        char name[64], named[PATH_MAX];
        (void)snprintf(name, sizeof name, ".throng-%ld-%d.part", (long)getpid(), attempt);
        if (!path_beside(named, path, name)) return false;
        if (output->draft >= 0) {
            output->draft_is_named =
                linkat(AT_FDCWD, output->draft_path, AT_FDCWD, named, AT_SYMLINK_FOLLOW) == 0;
        } else {
            output->draft = open(named, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
            output->draft_is_named = output->draft >= 0;
        }
        if (output->draft_is_named) return path_beside(output->draft_path, "", named);
        if (errno != EEXIST) return false;
    }
    return false;
}

// Where the system allows it, the draft has no name, so that even a killed run leaves nothing.
static bool open_draft(throng_output *output, const char *path) {
#ifdef O_TMPFILE
    char folder[PATH_MAX];
    if (!path_beside(folder, path, ".")) return false;
    output->draft = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
    if (output->draft >= 0) {
        (void)snprintf(output->draft_path, PATH_MAX, "/proc/self/fd/%d", output->draft);
        if (access(output->draft_path, W_OK) == 0) return true;
        (void)close(output->draft);
        output->draft = -1;
    }
#endif
    return name_draft(output, path);
}

// Sets errno on failure.
static bool open_path(throng_output *output, const char *path) {
    if (!path_beside(output->path, "", path) || !identify(path, &output->identity)) return false;
    int descriptor = descriptor_named(path);
    if (descriptor >= 0) {
        errno = EBADF;
        if ((fcntl(descriptor, F_GETFL) & O_ACCMODE) == O_RDONLY) return false;
        output->stream = fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
        return output->stream >= 0;
    }
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        output->stream = open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
        return output->stream >= 0;
    }
    if (exists && access(path, W_OK)) return false;
    if (!follow_links(output->target, path) || !open_draft(output, output->target)) return false;
    // The owner must be able to write, or a program that we lend the draft to could not open it.
    if (exists) (void)fchmod(output->draft, (old.st_mode & 0777) | S_IWUSR);
    return true;
}

throng_status throng_output_open(const char *path, throng_output **out, throng_error *err) {
    if (!path[0]) return throng_fail(err, THRONG_BAD_ARGUMENT, "an output's name is empty");
    throng_output *output = throng_allocate(NULL, 1, sizeof *output);
    if (!output) return throng_fail_memory(err);
    output->draft = output->stream = -1;
    if (!open_path(output, path)) {
        int code = errno;
        throng_output_close(output);
        return fail_to_write(path, code, err);
    }
    *out = output;
    return THRONG_OK;
}

throng_status throng_output_open_new(const char *path, throng_output **out, throng_error *err) {
    struct stat facts;
    if (strcmp(path, "-") != 0 && stat(path, &facts) == 0 && S_ISREG(facts.st_mode) &&
        facts.st_size)
        return throng_fail_at(err, THRONG_BAD_ARGUMENT, path, 0,
                              "this file exists, and may hold your edits; remove it or choose "
                              "another name");
    return throng_output_open(path, out, err);
}

void throng_output_close(throng_output *output) {
    if (!output) return;
    if (output->draft_is_named) (void)unlink(output->draft_path);
    if (output->draft >= 0) (void)close(output->draft);
    if (output->stream >= 0) (void)close(output->stream);
    throng_release(NULL, output);
}

// ---- Writing ----

throng_status throng_output_write(throng_output *output, const void *data, size_t size,
                                  throng_error *err) {
    int code = throng_write_all(output->draft >= 0 ? output->draft : output->stream, data, size);
    return code ? fail_to_write(output->path, code, err) : THRONG_OK;
}

throng_status throng_output_lend(throng_output *output, const char **path, int *descriptor,
                                 throng_error *err) {
    if (output->draft < 0) {
        const char *folder = getenv("TMPDIR");
        if (!folder || !folder[0]) folder = "/tmp";
        char inside[PATH_MAX];
        (void)snprintf(inside, sizeof inside, "%s/", folder);
        if (!open_draft(output, inside))
            return throng_fail_at(err, THRONG_SYSTEM_ERROR, output->path, 0,
                                  "cannot make a working file in %s: %s", folder, strerror(errno));
    }
    *path = output->draft_path;
    *descriptor = output->draft;
    return THRONG_OK;
}

static int copy_draft_to_stream(const throng_output *output) {
    char block[1 << 16];
    for (off_t at = 0;;) {
        ssize_t got = pread(output->draft, block, sizeof block, at);
        if (got <= 0) return got < 0 ? errno : 0;
        int code = throng_write_all(output->stream, block, (size_t)got);
        if (code) return code;
        at += got;
    }
}

throng_status throng_output_finish(throng_output *output, throng_error *err) {
    if (output->draft < 0) return THRONG_OK;
    int code = 0;
    if (output->stream >= 0) code = copy_draft_to_stream(output);
    // Some file systems own up to being full only when asked to sync.
    else if ((fsync(output->draft) && errno != EINVAL) ||
             (!output->draft_is_named && !name_draft(output, output->target)))
        code = errno;
    return code ? fail_to_write(output->path, code, err) : THRONG_OK;
}

throng_status throng_output_publish(throng_output *output, throng_error *err) {
    if (output->stream >= 0) return THRONG_OK;
    if (rename(output->draft_path, output->target)) return fail_to_write(output->path, errno, err);
    output->draft_is_named = false;
    return THRONG_OK;
}
