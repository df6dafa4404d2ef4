// The snapshot of a run, as a file.
#ifndef THRONG_APP_SNAPSHOT_FILE_H
#define THRONG_APP_SNAPSHOT_FILE_H

#include <throng/scene.h>

#include "formats/output.h"
#include "scene/snapshot.h"

// By its first bytes. A pipe is never looked into, since that would use them up.
bool snapshot_file_recognise(const char *path);

// In both, "-" is standard input, and errors name the file.
throng_status snapshot_file_describe(const char *path, throng_snapshot_facts *out,
                                     throng_error *err);
throng_status snapshot_file_resume(const char *path, const throng_scene *scene,
                                   const throng_world_def *host, throng_run **out,
                                   throng_error *err);

// Publishes the output at once, so that it outlasts whatever becomes of the run.
throng_status snapshot_file_save(const throng_run *run, throng_output *output, throng_error *err);

#endif
