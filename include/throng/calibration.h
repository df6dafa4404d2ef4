// A real camera, in OpenCV's terms. docs/vision/labels.md describes it.
#ifndef THRONG_CALIBRATION_H
#define THRONG_CALIBRATION_H

#include <throng/base.h>

#ifdef __cplusplus
extern "C" {
#endif

#define THRONG_DISTORTION_TERMS 12

// A point p of the world is at rotation * p + translation: metres to the right of the eye, below it
// and ahead of it. The middle of the top left pixel is (0, 0).
typedef struct throng_calibration {
    uint32_t size;
    // Of the picture that it was made for, from which it is stretched to any other. Default 0: it
    // is taken as it stands.
    uint32_t width, height;
    uint32_t unused;
    double fx, fy, cx, cy, skew;                // In pixels.
    double distortion[THRONG_DISTORTION_TERMS]; // k1, k2, p1, p2, k3 to k6, s1 to s4. Default 0.
    double rotation[3][3];                      // By rows.
    double translation[3];
} throng_calibration;

#define throng_calibration_init(c) throng_calibration_init_sized((c), sizeof *(c))
THRONG_API void throng_calibration_init_sized(throng_calibration *calibration, size_t size);

// Sets all but the size and the distortion from a 3 x 4 matrix, by rows and at any scale, that
// takes points of the world to pixels. A call with a bad argument changes nothing.
THRONG_API throng_status throng_calibration_set_projection(throng_calibration *calibration,
                                                           const double matrix[12],
                                                           throng_error *err);

#ifdef __cplusplus
}
#endif
#endif
