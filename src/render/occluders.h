// What the scenery hides: a pyramid of its depth over ever larger squares, built on the device.
#ifndef THRONG_RENDER_OCCLUDERS_H
#define THRONG_RENDER_OCCLUDERS_H

#include "render/canvas.h"
#include "render/store.h"

// Squares are 4 pixels wide at the first level, and 1,024 at the last. Eight of those span the
// largest picture.
enum { THRONG_OCCLUDER_LEVELS = 9 };

// Starts zeroed. The context owns its objects.
typedef struct throng_occluders {
    GLuint program;
    GLuint depths; // The canvas's, at the farthest sample of each pixel.
    throng_store pyramid;
    int32_t levels[THRONG_OCCLUDER_LEVELS][4]; // Columns, rows and the first square.
    int width, height;
    float near, far;
    mat4s to_eye;
    uint64_t revision; // Of the backdrop that they were built from.
} throng_occluders;

// Does nothing if the canvas's backdrop is still of the same revision.
throng_status throng_occluders_build(throng_occluders *occluders, const throng_canvas *canvas,
                                     const throng_shot *shot, uint64_t revision, throng_error *err);
// For occluders.glsl.
void throng_occluders_bind(const throng_occluders *occluders);

#endif
