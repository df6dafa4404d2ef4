// Follows a point from one frame to the next, by Lucas and Kanade's method on a pyramid.
#ifndef THRONG_VISION_LUCAS_KANADE_H
#define THRONG_VISION_LUCAS_KANADE_H

#include "vision/pyramid.h"

#define THRONG_MAX_PATCH_RADIUS 15

typedef struct throng_shift {
    float x, y;
    float residual; // The mean difference that is left between the patches, in levels of 255.
} throng_shift;

// The patch is 2 * `radius` + 1 pixels a side, in each of the first `octaves`. `*shift` comes in as
// a guess. False if the patch is too plain to follow, or leaves the picture.
bool throng_lucas_kanade(const throng_pyramid *before, const throng_pyramid *after, float x,
                         float y, int radius, int octaves, throng_shift *shift);

#endif
