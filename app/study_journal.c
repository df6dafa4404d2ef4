#include "study_journal.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "base/try.h"
#include "formats/number.h"

#define MARK "{\"format\":\"throng study journal\",\"version\":"
#define HEADING MARK "1}\n"

static throng_status fail_to(const journal *j, const char *verb, throng_error *err) {
    return throng_fail_at(
        err, THRONG_SYSTEM_ERROR, j->path, 0,
        "cannot %s the journal: %s; --journal names another place for it, or none", verb,
        strerror(errno));
}

// It is on the disk before the next run is noted, so even a power cut loses only one line.
static throng_status write_text(journal *j, const char *text, throng_error *err) {
    if (fputs(text, j->file) >= 0 && fflush(j->file) == 0 && fdatasync(fileno(j->file)) == 0)
        return THRONG_OK;
    return fail_to(j, "write", err);
}

// Several variants may have one key.
static void take_run(journal *j, const json_t *run, findings *f) {
    const char *key = json_string_value(json_object_get(run, "key"));
    const char *seed_text = json_string_value(json_object_get(run, "seed"));
    uint64_t seed;
    if (!key || !seed_text || !throng_parse_whole(seed_text, &seed)) {
        j->damaged++;
        return;
    }
    bool is_stale = true;
    uint64_t index = seed - f->first_seed;
    for (finding *one = f->items; one < f->items + f->count; one++) {
        if (strcmp(one->key.hex, key) != 0) continue;
        is_stale = false;
        if (index >= f->seeds || one->trials[index].done) continue;
        *(trial_read(run, &one->trials[index]) ? &j->reused : &j->damaged) += 1;
    }
    j->stale += is_stale;
}

static throng_status check_heading(journal *j, bool *is_empty, throng_error *err) {
    char start[sizeof HEADING] = "";
    size_t length = fread(start, 1, sizeof start - 1, j->file);
    *is_empty = length == 0;
    if (*is_empty || strcmp(start, HEADING) == 0) return THRONG_OK;
    if (strncmp(start, MARK, strlen(MARK)) == 0)
        return throng_fail_at(err, THRONG_BAD_INPUT, j->path, 1,
                              "this journal is of another version; expected version 1, so remove "
                              "it or name another with --journal");
    return throng_fail_at(err, THRONG_BAD_INPUT, j->path, 1,
                          "this is not the journal of a study; expected one, or a new name, after "
                          "--journal");
}

// A kill may leave half a line at the end, which is cut off.
static throng_status read_runs(journal *j, findings *f, throng_error *err) {
    char *line = NULL;
    size_t room = 0;
    off_t whole = (off_t)strlen(HEADING);
    for (ssize_t length; (length = getline(&line, &room, j->file)) > 0 && line[length - 1] == '\n';
         whole += length) {
        json_t *run = json_loadb(line, (size_t)length, 0, NULL);
        take_run(j, run, f);
        json_decref(run);
    }
    free(line);
    if (ferror(j->file)) return fail_to(j, "read", err);
    return ftruncate(fileno(j->file), whole) == 0 ? THRONG_OK : fail_to(j, "write", err);
}

throng_status journal_open(journal *j, const char *path, findings *f, throng_error *err) {
    struct stat facts;
    *j = (journal){.path = path};
    if (stat(path, &facts) == 0 && !S_ISREG(facts.st_mode))
        return throng_fail_at(err, THRONG_BAD_ARGUMENT, path, 0,
                              "the journal is not a plain file; expected one, or --journal none");
    j->file = fopen(path, "a+");
    if (!j->file || fseek(j->file, 0, SEEK_SET) != 0) return fail_to(j, "open", err);
    // Some file systems have no locks, which is no reason to stop.
    if (fcntl(fileno(j->file), F_SETLK, &(struct flock){.l_type = F_WRLCK}) != 0 &&
        (errno == EACCES || errno == EAGAIN))
        return throng_fail_at(err, THRONG_BAD_ARGUMENT, path, 0,
                              "another study is using this journal; expected to wait for it, or "
                              "another name after --journal");
    bool is_empty;
    RETURN_IF_FAILED(check_heading(j, &is_empty, err));
    if (!is_empty) RETURN_IF_FAILED(read_runs(j, f, err));
    if (fseek(j->file, 0, SEEK_END) != 0) return fail_to(j, "write", err);
    return is_empty ? write_text(j, HEADING, err) : THRONG_OK;
}

throng_status journal_add(journal *j, const digest *key, json_t *run, throng_error *err) {
    if (!j->file) return THRONG_OK;
    if (json_object_set_new(run, "key", json_string(key->hex)) != 0) return throng_fail_memory(err);
    if (json_dumpf(run, j->file, JSON_COMPACT) != 0) return fail_to(j, "write", err);
    return write_text(j, "\n", err);
}

void journal_close(journal *j) {
    if (j->file) (void)fclose(j->file);
    j->file = NULL;
}
