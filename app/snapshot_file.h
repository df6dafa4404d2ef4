// The snapshot of a run in a file. Messages name the file, and "-" is a standard stream. `cluster`
// is NULL for a plain run; otherwise every rank must make the call.
#ifndef THRONG_APP_SNAPSHOT_FILE_H
#define THRONG_APP_SNAPSHOT_FILE_H

#include "cluster/snapshot.h"

// By its first bytes. False for anything but a regular file.
bool snapshot_file_recognise(const char *path);
throng_status snapshot_file_describe(const char *path, throng_snapshot_facts *out,
                                     throng_error *err);
// Destroy `*out` even if this fails.
throng_status snapshot_file_resume(const char *path, const throng_scene *scene,
                                   const throng_world_def *host, throng_cluster *cluster,
                                   throng_run **out, throng_error *err);
// It is published at once, so it outlasts whatever befalls the rest of the run. Only rank 0 has an
// output.
throng_status snapshot_file_save(const throng_run *run, throng_cluster *cluster,
                                 throng_output *output, throng_error *err);

#endif
