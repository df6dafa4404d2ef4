// A camera that passes through keys.
#ifndef THRONG_RENDER_CAMERA_PATH_H
#define THRONG_RENDER_CAMERA_PATH_H

#include <math.h>
#include <throng/render.h>

static inline double throng_distance_between(const double a[3], const double b[3]) {
    return hypot(hypot(a[0] - b[0], a[1] - b[1]), a[2] - b[2]);
}

throng_camera_key throng_camera_key_at(const throng_camera_def *camera, uint32_t index);
// Sets `from`, `to` and `fov`. The keys have been checked, and `fov` holds that of those with none.
void throng_camera_path_aim(throng_camera_def *camera, double time);

#endif
