#include "snapshot_file.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "base/try.h"

bool snapshot_file_recognise(const char *path) {
    struct stat facts;
    FILE *file = stat(path, &facts) == 0 && S_ISREG(facts.st_mode) ? fopen(path, "rb") : NULL;
    if (!file) return false;
    char start[8];
    size_t size = fread(start, 1, sizeof start, file);
    (void)fclose(file);
    return throng_any_snapshot_recognise(start, size);
}

static throng_status open_file(const char *path, FILE **out, throng_error *err) {
    *out = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    return *out ? THRONG_OK
                : throng_fail_at(err, THRONG_BAD_INPUT, path, 0, "cannot open it: %s",
                                 strerror(errno));
}

// A device that is absent or too small is not the file's fault.
static throng_status close_file(const char *path, FILE *file, throng_status status,
                                throng_error *err) {
    if (file && file != stdin) (void)fclose(file);
    if (status == THRONG_OK || status == THRONG_UNSUPPORTED || status == THRONG_NO_MEMORY)
        return status;
    return throng_fail_at(err, status, path, 0, "%s", err->message);
}

throng_status snapshot_file_describe(const char *path, throng_snapshot_facts *out,
                                     throng_error *err) {
    FILE *file;
    RETURN_IF_FAILED(open_file(path, &file, err));
    return close_file(path, file, throng_any_snapshot_describe(file, out, err), err);
}

throng_status snapshot_file_resume(const char *path, const throng_scene *scene,
                                   const throng_world_def *host, throng_cluster *cluster,
                                   throng_run **out, throng_error *err) {
    FILE *file = NULL;
    if (!cluster || !cluster->peers->rank) RETURN_IF_FAILED(open_file(path, &file, err));
    return close_file(path, file, throng_any_snapshot_load(file, scene, host, cluster, out, err),
                      err);
}

static throng_status save_whole(const throng_run *run, throng_output *output, throng_error *err) {
    size_t size = throng_run_save(run, NULL, 0);
    void *data = throng_allocate(NULL, size, 1);
    if (!data) return throng_fail_memory(err);
    throng_run_save(run, data, size);
    throng_status status = throng_output_write(output, data, size, err);
    throng_release(NULL, data);
    return status;
}

throng_status snapshot_file_save(const throng_run *run, throng_cluster *cluster,
                                 throng_output *output, throng_error *err) {
    RETURN_IF_FAILED(cluster ? throng_cluster_save(cluster, output, err)
                             : save_whole(run, output, err));
    if (!output) return THRONG_OK;
    RETURN_IF_FAILED(throng_output_finish(output, err));
    return throng_output_publish(output, err);
}
