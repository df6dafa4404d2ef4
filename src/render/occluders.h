// What the scenery hides: its depth at each pixel, and over ever larger squares of them.
#ifndef THRONG_RENDER_OCCLUDERS_H
#define THRONG_RENDER_OCCLUDERS_H

#include "render/canvas.h"

enum { THRONG_OCCLUDER_LEVELS = 14 }; // Down to one square, from the largest picture.

// Starts zeroed.
typedef struct throng_occluders {
    // Metres ahead of the eye, never less than those of any sample in the square. The ground and
    // the sky are infinitely far. Rows run from the bottom.
    float *depths;
    size_t firsts[THRONG_OCCLUDER_LEVELS]; // Where each level starts. Its squares are 2^level wide.
    int width, height;
    float nearest; // Of them all.
    float near;    // The near plane.
    mat4s to_eye;
    float pixels_per_metre;
    uint64_t revision; // Of the backdrop that they were read from.
} throng_occluders;

// Reads the canvas, unless its backdrop is still of the same revision.
throng_status throng_occluders_read(throng_occluders *occluders, const throng_canvas *canvas,
                                    const throng_shot *shot, uint64_t revision, throng_error *err);
void throng_occluders_release(throng_occluders *occluders);

// True only if every point within `radius` of the line between two places is behind scenery or out
// of the picture.
bool throng_occluders_hide(const throng_occluders *occluders, const float from[3],
                           const float to[3], float radius);

#endif
