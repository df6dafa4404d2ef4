// Between points of the world and pixels, through a calibrated camera.
#ifndef THRONG_BASE_LENS_H
#define THRONG_BASE_LENS_H

#include <throng/calibration.h>

// A slope is how far a ray goes to the right and down for each metre ahead.
typedef struct throng_lens {
    throng_calibration is; // For the picture's size.
    // The steepest slope that it takes in. Further out, a fitted distortion may turn back on
    // itself, and would put into the picture what is far outside it.
    double reach;
} throng_lens;

// Copies the host's, and checks it.
throng_status throng_calibration_read(throng_calibration *out, const throng_calibration *theirs,
                                      throng_error *err);
void throng_calibration_eye(const throng_calibration *calibration, double eye[3]);
// A camera that does not roll. Looking straight down, north is at the top. `focal` is in pixels.
throng_calibration throng_calibration_upright(const double from[3], const double to[3],
                                              double focal, uint32_t width, uint32_t height);

throng_lens throng_lens_of(const throng_calibration *calibration, uint32_t width, uint32_t height);
// Metres to the right of the eye, below it and ahead of it.
void throng_lens_locate(const throng_lens *lens, const double point[3], double seen[3]);
// False if the slope is out of reach. It then gives the pixel of the nearest that is not.
bool throng_lens_pixel(const throng_lens *lens, const double slope[2], double pixel[2]);
// The inverse. False if no ray comes to that pixel.
bool throng_lens_slope(const throng_lens *lens, const double pixel[2], double slope[2]);

#endif
