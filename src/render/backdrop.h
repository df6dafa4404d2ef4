// Draws all that stands still: sky, ground, and walls or scenery.
#ifndef THRONG_RENDER_BACKDROP_H
#define THRONG_RENDER_BACKDROP_H

#include "render/canvas.h"
#include "render/geometry.h"
#include "render/lighting.h"
#include "render/shot.h"

typedef struct throng_backdrop {
    throng_extents extents;
    throng_part *parts;
    uint32_t part_count, floor_count, shade_count;
    GLuint solids, floor, shade; // Vertex arrays.
    struct {
        GLuint solid, shadow, floor, shade, paving, lawn, sky;
    } programs;
    // What the canvas and the scenery's shadow map now hold.
    bool drawn;
    throng_shot shot;
} throng_backdrop;

// `scenery` may be NULL. Release the backdrop even if this fails.
throng_status throng_backdrop_init(throng_backdrop *backdrop, const throng_area *ground,
                                   const throng_scenery *scenery, throng_error *err);
void throng_backdrop_release(throng_backdrop *backdrop);

// Brings the canvas's backdrop and the scenery's shadow map up to date, which costs nothing while
// the camera is still.
void throng_backdrop_draw(throng_backdrop *backdrop, const throng_shot *shot,
                          const throng_canvas *canvas, const throng_lighting *lighting);

#endif
