// What throng track reads besides the video, and what it writes.
#ifndef THRONG_APP_TRACK_FILES_H
#define THRONG_APP_TRACK_FILES_H

#include "options.h"
#include "vision/ground.h"
#include "vision/watch.h"

// Each of `given` is u,v,x,y or a table of such rows.
throng_status track_fit_camera(const option_texts *given, throng_footage_info info, double fov,
                               throng_ground_camera *out, throng_error *err);

// Indexes into the points, in order of frame and then of id. Free it. NULL if there is no memory.
size_t *track_order(const throng_watched *tracks);

typedef struct track_result {
    throng_watched tracks;
    size_t *order;
    double fps;
} track_result;

throng_status track_write_heads(const track_result *result, throng_output *output,
                                throng_error *err);
throng_status track_write_trajectories(const track_result *result,
                                       const throng_ground_camera *camera, double head_height,
                                       throng_output *output, throng_error *err);
// The source again, with a ring, a number and a trail for each head.
throng_status track_write_video(const track_result *result, const throng_footage_def *source,
                                throng_output *output, throng_error *err);

#endif
