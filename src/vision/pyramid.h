// A picture of one byte a pixel, and its halves. Positions count from the top left corner, so a
// pixel's middle is at 0.5, and halving a position moves it to the next octave.
#ifndef THRONG_VISION_PYRAMID_H
#define THRONG_VISION_PYRAMID_H

#include <throng/base.h>

#define THRONG_OCTAVES 7

typedef struct throng_plane {
    int width, height;
    uint8_t *pixels;
} throng_plane;

typedef struct throng_pyramid {
    throng_plane octaves[THRONG_OCTAVES];
    uint16_t *row; // Scratch.
} throng_pyramid;

// False if there is no memory. Release it either way.
bool throng_pyramid_init(throng_pyramid *pyramid, int width, int height);
void throng_pyramid_release(throng_pyramid *pyramid);
// Makes every octave from the first.
void throng_pyramid_halve(throng_pyramid *pyramid);
// Makes them all from the grey of a picture with four bytes a pixel.
void throng_pyramid_of_grey(throng_pyramid *pyramid, const uint8_t *pixels);

static inline int throng_between(int value, int low, int high) {
    return value < low ? low : value > high ? high : value;
}

// A row beyond the edge is the one at the edge.
static inline const uint8_t *throng_plane_row(const throng_plane *plane, int y) {
    return plane->pixels + (size_t)throng_between(y, 0, plane->height - 1) * plane->width;
}

#endif
