// What throng track reads besides the video, and what it writes.
#ifndef THRONG_APP_TRACK_FILES_H
#define THRONG_APP_TRACK_FILES_H

#include "options.h"
#include "vision/ground.h"
#include "vision/watch.h"

// Heads are tracked in a picture that is stretched across until its pixels are square, with (0, 0)
// at its corner. The user's pixels are the file's own, with (0, 0) in the middle of the first.

#define TRACK_HEAD_SIZE 0.23 // Metres from chin to crown.

typedef struct track_ground {
    const option_texts *given; // Each is u,v,x,y or a table of such rows.
    uint32_t width, height;    // Once stretched.
    double stretch, fov;
    bool places_people; // Whether a camera that could see no head is refused.
} track_ground;

throng_status track_fit_camera(const track_ground *ground, throng_ground_camera *out,
                               throng_error *err);

// Indexes into the points, in order of frame and then of id. Free it. NULL if there is no memory.
size_t *track_order(const throng_watched *tracks);

typedef struct track_result {
    throng_watched tracks;
    size_t *order;
    double fps, stretch;
} track_result;

throng_status track_write_heads(const track_result *result, throng_output *output,
                                throng_error *err);
// Warns if the sizes or speeds that result are hard to believe.
throng_status track_write_trajectories(const track_result *result,
                                       const throng_ground_camera *camera, double head_height,
                                       throng_output *output, throng_error *err);
// The source again, with a ring, a number and a trail for each head.
throng_status track_write_video(const track_result *result, const throng_footage_def *source,
                                throng_output *output, throng_error *err);

#endif
