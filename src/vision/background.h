// What a fixed camera would see with nobody there, and how a frame differs from that.
#ifndef THRONG_VISION_BACKGROUND_H
#define THRONG_VISION_BACKGROUND_H

#include "formats/footage.h"
#include "vision/pyramid.h"

#define THRONG_BACKGROUND_SAMPLES 24

// It starts zeroed. Pictures have four bytes a pixel.
typedef struct throng_background {
    uint8_t *samples[THRONG_BACKGROUND_SAMPLES]; // Evenly spaced frames, the oldest first.
    uint32_t count;
    uint32_t stride, seen; // Frames between samples, and frames read.
    uint8_t *median;       // NULL if there were too few frames.
} throng_background;

// Reads up to `frames` more. The first call spreads its samples over those, and later calls replace
// the oldest samples at the same pace.
throng_status throng_background_learn(throng_background *background, throng_footage *footage,
                                      uint32_t frames, throng_error *err);
void throng_background_release(throng_background *background);

// Fills `out` with 0 where the frame is as the median, up to 255 where it surely is not. False if
// so much differs that the camera has probably moved.
bool throng_foreground(const uint8_t *pixels, const uint8_t *median, throng_pyramid *out);

#endif
