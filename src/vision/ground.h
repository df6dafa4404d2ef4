// A camera fitted to points on the ground. `throng track --camera F.yml` writes it as an OpenCV
// calibration, which a scene can take as its camera.
#ifndef THRONG_VISION_GROUND_H
#define THRONG_VISION_GROUND_H

#include "formats/output.h"

#define THRONG_MAX_GROUND_POINTS 1000

// Pixels count from the top left corner of the picture; the ground is z = 0, in metres.
typedef struct throng_ground_point {
    double u, v, x, y;
} throng_ground_point;

// Square pixels, no distortion, and the principal point in the middle. As in OpenCV, a point p of
// the world is at rotation * p + translation, with x to the right, y down and z ahead.
typedef struct throng_ground_camera {
    uint32_t width, height;
    double focal; // Pixels.
    double rotation[3][3], translation[3];
    double misfit;    // Root mean square, in pixels, over the ground points.
    bool fov_guessed; // The points hardly tell it, as from straight above.
} throng_ground_camera;

// `fov` is vertical degrees, or 0 to fit it. `name` is for messages.
throng_status throng_ground_fit(const throng_ground_point *points, uint32_t count, uint32_t width,
                                uint32_t height, double fov, const char *name,
                                throng_ground_camera *out, throng_error *err);
void throng_ground_eye(const throng_ground_camera *camera, double out[3]);
// Where a pixel's ray comes to height `z`. False if it never does.
bool throng_ground_locate(const throng_ground_camera *camera, double u, double v, double z,
                          throng_point *out);
// How far ahead of the camera a point is, along its axis.
double throng_ground_depth(const throng_ground_camera *camera, throng_point at, double z);
// For a file whose pixels were stretched across by this much to make them square.
throng_status throng_ground_write(const throng_ground_camera *camera, double stretch,
                                  throng_output *output, throng_error *err);

#endif
