// The surfaces on which a picture is built up.
#ifndef THRONG_RENDER_CANVAS_H
#define THRONG_RENDER_CANVAS_H

#include "render/gl.h"
#include "render/tiles.h"

typedef struct throng_canvas_layer {
    GLuint framebuffer, colour, depth;
} throng_canvas_layer;

// The context owns every object in it.
typedef struct throng_canvas {
    int width, height;
    bool fast;
    bool people_only;             // As throng_renderer_set_people_only.
    throng_canvas_layer scenery;  // Multisampled. Alpha is how much sun each point gets.
    throng_canvas_layer backdrop; // The same, resolved.
    throng_canvas_layer
        ground_shade; // How much of the sky is hidden from the ground at each pixel.
    throng_canvas_layer
        farthest;              // The scenery's depth alone, at the farthest sample of each pixel.
    throng_canvas_layer crowd; // Multisampled unless `fast`, and clear wherever the backdrop shows.
    throng_canvas_layer dimming; // If `fast`: what shadows leave of the backdrop, at half size.
    throng_canvas_layer picture;
    GLuint compose, cut_out, copy, dim, find_farthest, spread_depth, no_vertices;
} throng_canvas;

throng_status throng_canvas_init(throng_canvas *canvas, int width, int height,
                                 throng_quality quality, throng_error *err);
// Makes every layer anew.
throng_status throng_canvas_resize(throng_canvas *canvas, int width, int height, throng_error *err);

// Each empties a layer and binds it for drawing. The crowd's starts with the scenery's depth.
void throng_canvas_begin_ground_shade(const throng_canvas *canvas);
void throng_canvas_begin_scenery(const throng_canvas *canvas, bool rough);
void throng_canvas_begin_crowd(const throng_canvas *canvas);
// Rough scenery, which only a fast canvas can take, has one sample a pixel.
void throng_canvas_end_scenery(const throng_canvas *canvas, bool rough);

// Runs the current program, whose vertex shader is screen.vert, over the pixels between two heights
// in clip space.
void throng_canvas_cover(const throng_canvas *canvas, float bottom, float top);

// Casts the crowd's shadows on the backdrop, lays the crowd over it, and reads the result.
throng_status throng_canvas_finish(throng_canvas *canvas, const throng_tiles *touched,
                                   uint8_t *pixels, throng_error *err);

#endif
