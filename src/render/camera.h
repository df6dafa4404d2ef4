// From a camera of any kind to the place that it stands in, and the point that it looks at, now.
#ifndef THRONG_RENDER_CAMERA_H
#define THRONG_RENDER_CAMERA_H

#include "render/escort.h"
#include "render/framing.h"

// Scenes need these too, and are read without the renderer.
#define THRONG_CAMERA_DEFAULTS                                                                     \
    {                                                                                              \
        .size = sizeof(throng_camera_def), .automatic = 1, .from = {0, -20, 8}, .to = {0, 0, 1},   \
        .fov = NAN, .person = 1, .period = 60, .offset = {-4, -0.7, 2.3},                          \
        .key_size = sizeof(throng_camera_key)                                                      \
    }

// All that a moving camera remembers from one picture to the next.
typedef struct throng_operator {
    throng_framing framing;
    throng_escort escort;
    throng_camera_def aimed; // A fixed camera that gives the last view.
    bool calibrated;         // Then `aimed` has only the eye and the axis of `calibration`.
    throng_calibration calibration;
    bool sees_through; // Whether that view is better for translucent upper floors.
} throng_operator;

// `scenery` may be NULL.
void throng_operator_init(throng_operator *crew, const throng_place *place,
                          const throng_scenery *scenery, double aspect);
// Checks the host's camera, which may be NULL, and sets `aimed` for the frame's time.
throng_status throng_operator_aim(throng_operator *crew, const throng_camera_def *theirs,
                                  const throng_frame *frame, throng_error *err);

#endif
