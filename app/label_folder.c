#include "label_folder.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/path.h"
#include "formats/text.h"

#define LIST ".throng-labels"
#define LONGEST_PATH 1500 // That throng_path_join has room for, with our own names after it.

struct label_folder {
    const char *given;
    throng_path path, draft; // The draft is inside the folder if that exists, or else beside it.
    bool has_draft;
    FILE *list;
    char *old_list;
    char **old_names; // Sorted. They point into that.
    uint32_t old_count;
};

static throng_status fail_to_write(const label_folder *f, int code, throng_error *err) {
    bool wrong_path = code == ENOENT || code == ENOTDIR || code == ENAMETOOLONG;
    return throng_fail_at(err, wrong_path ? THRONG_BAD_ARGUMENT : THRONG_SYSTEM_ERROR, f->given, 0,
                          "cannot write labels there: %s",
                          code == ENOENT ? "the folder above it does not exist" : strerror(code));
}

static const char *next_name(DIR *listing) {
    for (const struct dirent *entry; listing && (entry = readdir(listing));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            return entry->d_name;
    return NULL;
}

// NULL for a link, so that nothing outside is ever touched.
static DIR *open_subfolder(const char *path) {
    struct stat about;
    return lstat(path, &about) == 0 && S_ISDIR(about.st_mode) ? opendir(path) : NULL;
}

static void remove_tree(const char *path) {
    DIR *listing = open_subfolder(path);
    for (const char *name; (name = next_name(listing));)
        remove_tree(throng_path_join(path, name).text);
    if (listing) closedir(listing);
    (void)remove(path);
}

static bool make_hidden(const char *parent, const char *ending, throng_path *out) {
    for (int attempt = 0; attempt < 1000; attempt++) {
        char name[64];
        (void)snprintf(name, sizeof name, ".throng-%ld-%d.%s", (long)getpid(), attempt, ending);
        *out = throng_path_join(parent, name);
        if (mkdir(out->text, 0777) == 0) return true;
        if (errno != EEXIST) break;
    }
    return false;
}

static bool has_folder(const char *file) {
    throng_path folder;
    int length = (int)(throng_file_name(file) - file);
    (void)snprintf(folder.text, sizeof folder.text, "%.*s.", length, file);
    return access(folder.text, F_OK) == 0;
}

// Asking the file system sees through every way of spelling a path.
bool label_folder_make_for(const char *path, const char *const *files, int count) {
    for (int i = 0; i < count; i++) {
        if (!files[i] || has_folder(files[i]) || mkdir(path, 0777) != 0) continue;
        if (has_folder(files[i])) return true;
        (void)rmdir(path);
    }
    return false;
}

throng_status label_folder_open(const char *path, label_folder **out, throng_error *err) {
    label_folder *f = *out = throng_allocate(NULL, 1, sizeof *f);
    if (!f) return throng_fail_memory(err);
    f->given = path;
    size_t length = strlen(path);
    if (length > LONGEST_PATH) return fail_to_write(f, ENAMETOOLONG, err);
    while (length > 1 && path[length - 1] == '/') length--;
    memcpy(f->path.text, path, length);
    struct stat about;
    bool exists = lstat(f->path.text, &about) == 0;
    if (exists && (stat(f->path.text, &about) != 0 || !S_ISDIR(about.st_mode)))
        return throng_fail_at(err, THRONG_BAD_ARGUMENT, path, 0,
                              "--labels names a file; expected a folder");
    throng_path parent = f->path;
    if (!exists) memcpy(parent.text + (throng_file_name(parent.text) - parent.text), ".", 2);
    f->has_draft = make_hidden(parent.text, "part", &f->draft);
    if (f->has_draft) f->list = fopen(throng_path_join(f->draft.text, LIST).text, "we");
    return f->list ? THRONG_OK : fail_to_write(f, errno, err);
}

void label_folder_close(label_folder *f) {
    if (!f) return;
    if (f->list) (void)fclose(f->list);
    if (f->has_draft) remove_tree(f->draft.text);
    throng_release(NULL, f->old_list);
    throng_release(NULL, f->old_names);
    throng_release(NULL, f);
}

bool label_folder_has_labels(const label_folder *f) {
    return throng_is_file(throng_path_join(f->path.text, LIST).text);
}

const char *label_folder_name(const label_folder *f) { return throng_file_name(f->path.text); }

throng_status label_folder_add(label_folder *f, const char *name, FILE **out, throng_error *err) {
    const throng_path path = throng_path_join(f->draft.text, name);
    if (out ? !(*out = fopen(path.text, "we")) : mkdir(path.text, 0777) != 0)
        return fail_to_write(f, errno, err);
    (void)fprintf(f->list, "%.*s\n", (int)strlen(name) - !out, name);
    return THRONG_OK;
}

throng_status label_folder_check_file(const label_folder *f, FILE *file, throng_error *err) {
    if (fflush(file) == 0 && !ferror(file)) return THRONG_OK;
    return fail_to_write(f, errno ? errno : EIO, err);
}

throng_status label_folder_end_file(const label_folder *f, FILE **file, throng_error *err) {
    throng_status status = label_folder_check_file(f, *file, err);
    if (fclose(*file) != 0 && status == THRONG_OK) status = fail_to_write(f, errno, err);
    *file = NULL;
    return status;
}

// ---- What is there already ----

static int by_name(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static throng_status read_old_list(label_folder *f, throng_error *err) {
    const throng_path path = throng_path_join(f->path.text, LIST);
    throng_release(NULL, f->old_list);
    f->old_list = NULL;
    f->old_count = 0;
    if (!throng_is_file(path.text)) return THRONG_OK;
    RETURN_IF_FAILED(throng_text_load(path.text, &f->old_list, err));
    for (char *at = f->old_list, *end; (end = strchr(at, '\n')); at = end + 1) {
        if (!throng_reserve(NULL, f->old_names, f->old_count + 1)) return throng_fail_memory(err);
        *end = '\0';
        f->old_names[f->old_count++] = at;
    }
    if (f->old_count) qsort(f->old_names, f->old_count, sizeof *f->old_names, by_name);
    return THRONG_OK;
}

// Whether an earlier run wrote this and all that is in it. If not, `stranger` is what it did not.
static bool is_ours(const label_folder *f, const char *name, throng_path *stranger) {
    *stranger = throng_path_join(f->path.text, name);
    if (strcmp(name, LIST) == 0) return throng_is_file(stranger->text);
    if (!f->old_count || !bsearch(&name, f->old_names, f->old_count, sizeof name, by_name))
        return false;
    DIR *listing = open_subfolder(stranger->text);
    bool ours = listing || throng_is_file(stranger->text);
    for (const char *inner; ours && (inner = next_name(listing));)
        ours = is_ours(f, throng_path_join(name, inner).text, stranger);
    if (listing) closedir(listing);
    return ours;
}

throng_status label_folder_refuse_clashes(label_folder *f, throng_error *err) {
    RETURN_IF_FAILED(read_old_list(f, err));
    DIR *listing = opendir(f->draft.text);
    if (!listing) return fail_to_write(f, errno, err);
    throng_path stranger;
    bool clashes = false;
    struct stat about;
    for (const char *name; !clashes && (name = next_name(listing));)
        clashes = lstat(throng_path_join(f->path.text, name).text, &about) == 0 &&
                  !is_ours(f, name, &stranger);
    closedir(listing);
    if (!clashes) return THRONG_OK;
    return throng_fail_at(err, THRONG_BAD_ARGUMENT, stranger.text, 0,
                          "--labels would replace this, which throng did not write; expected it "
                          "moved, or another folder");
}

// ---- Publishing ----

// Moves what is in one folder to another; if `only_ours`, just what an earlier run wrote.
static bool move_all(const label_folder *f, const char *from, const char *to, bool only_ours) {
    DIR *listing = opendir(from);
    bool moved = listing != NULL;
    throng_path stranger;
    for (const char *name; moved && (name = next_name(listing));)
        if (!only_ours || is_ours(f, name, &stranger))
            moved = !rename(throng_path_join(from, name).text, throng_path_join(to, name).text);
    int code = errno;
    if (listing) closedir(listing);
    errno = code;
    return moved;
}

static throng_status move_in(label_folder *f, throng_error *err) {
    struct stat about;
    if (stat(f->path.text, &about) != 0)
        return rename(f->draft.text, f->path.text) ? fail_to_write(f, errno, err) : THRONG_OK;
    RETURN_IF_FAILED(label_folder_refuse_clashes(f, err));
    throng_path old;
    if (!make_hidden(f->path.text, "old", &old)) return fail_to_write(f, errno, err);
    if (!move_all(f, f->path.text, old.text, true) ||
        !move_all(f, f->draft.text, f->path.text, false))
        return fail_to_write(f, errno, err);
    remove_tree(old.text);
    (void)rmdir(f->draft.text);
    return THRONG_OK;
}

throng_status label_folder_publish(label_folder *f, throng_error *err) {
    RETURN_IF_FAILED(label_folder_end_file(f, &f->list, err));
    f->has_draft = false; // It may have taken hours, so it is kept even if it cannot move in.
    throng_error why;
    throng_status status = move_in(f, &why);
    if (status == THRONG_OK) return status;
    return throng_fail(err, status, "%.400s. The new labels are in %.400s", why.message,
                       f->draft.text);
}
