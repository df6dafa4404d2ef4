// The poses of a run: everybody's joints at even intervals from time 0.
#ifndef THRONG_APP_POSES_H
#define THRONG_APP_POSES_H

#include <throng/pose.h>

#include "cluster/peers.h"
#include "formats/output.h"

typedef struct pose_log pose_log;

// `output` must outlive the log. Destroy `*out` even if this fails. With `peers`, every rank makes
// each call, with its part of a shared frame, and only rank 0 has an output.
throng_status pose_log_create(throng_output *output, double fps, const throng_poser_def *def,
                              throng_peers *peers, pose_log **out, throng_error *err);
void pose_log_destroy(pose_log *log);

// Leaves out the frames up to and at `time`, which must be the first to be added.
void pose_log_skip(pose_log *log, double time);
// Writes the frames up to `time`, which `frame` has just recorded.
throng_status pose_log_add(pose_log *log, throng_frame *frame, double time, throng_error *err);
throng_status pose_log_finish(pose_log *log, throng_error *err);

#endif
