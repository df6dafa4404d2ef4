// OpenGL draws only through an upright pinhole. So a calibrated camera's picture is taken from a
// *plate*: a larger picture through such a pinhole, with the same eye and the same axis.
#ifndef THRONG_RENDER_WARP_H
#define THRONG_RENDER_WARP_H

#include <throng/render.h>

#include "base/lens.h"

// In pixels from the plate's top left corner. NAN where no ray comes.
typedef struct throng_spot {
    float x, y;
} throng_spot;

// Starts zeroed.
typedef struct throng_warp {
    throng_lens lens;  // The picture's.
    throng_lens plate; // The same, unless `active`.
    bool active;
    double turn[2];     // The cosine and sine of the roll.
    throng_spot *spots; // If `active`: for each pixel of the picture.
    uint8_t *pixels;    // If `active`: room for the plate's.
} throng_warp;

// `calibration` has been checked, or is NULL for the upright camera that `aimed` is. Gives `aimed`
// the plate's field of view.
throng_status throng_warp_plan(throng_warp *warp, const throng_calibration *calibration,
                               throng_camera_def *aimed, uint32_t width, uint32_t height,
                               throng_error *err);
void throng_warp_release(throng_warp *warp);

// Where the middle of a pixel is on the plate. Either may lie outside its picture.
throng_spot throng_warp_spot(const throng_warp *warp, int x, int y);
// The inverse, as throng_lens_pixel.
void throng_warp_pixel(const throng_warp *warp, throng_spot spot, double pixel[2]);
// The plate's pixel that holds a spot, counted from the top left; -1 if there is none.
ptrdiff_t throng_warp_index(const throng_warp *warp, throng_spot spot);

// Makes the picture from `warp->pixels`. Where no ray comes, it is black with this alpha.
void throng_warp_colours(const throng_warp *warp, uint8_t alpha, uint8_t *pixels);

#endif
