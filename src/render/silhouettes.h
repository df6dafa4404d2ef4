// The depth of each person on their own, and of all else, at the middle of each pixel. They are
// drawn with the very programs and buffers that drew the picture, so cloth, hair and cut-outs
// agree.
#ifndef THRONG_RENDER_SILHOUETTES_H
#define THRONG_RENDER_SILHOUETTES_H

#include "render/backdrop.h"
#include "render/crowd_list.h"
#include "render/cubicles.h"

#define THRONG_NO_DEPTH 0xffffffU

// Pixels from the canvas's top left. It stops short of `right` and `bottom`.
typedef struct throng_rect {
    int left, top, right, bottom;
} throng_rect;

// Depths as OpenGL stores them, above a byte of no meaning.
typedef struct throng_silhouette {
    throng_rect rect; // It may reach out of the canvas.
    const uint32_t *top_left;
    ptrdiff_t row;
} throng_silhouette;

static inline uint32_t throng_silhouette_at(const throng_silhouette *s, int x, int y) {
    const throng_rect *r = &s->rect;
    if (x < r->left || x >= r->right || y < r->top || y >= r->bottom) return THRONG_NO_DEPTH;
    return s->top_left[(y - r->top) * s->row + x - r->left] >> 8;
}

// What the renderer has just drawn.
typedef struct throng_drawing {
    const throng_shot *shot;
    const throng_frame *frame;
    const throng_place *place;
    const throng_canvas *canvas;
    const throng_backdrop *backdrop;
    const throng_lighting *lighting;
    throng_crowd_drawer *crowd;
    GLuint car_program;
} throng_drawing;

// Starts zeroed. The context owns its objects.
typedef struct throng_silhouettes {
    GLuint framebuffer, depth;
    int width, height, margin; // Of the sheet, which is the canvas with that margin all round.
    throng_silhouette scenery; // With seats and lifts' cars.
    uint64_t revision;         // Of the backdrop that it holds, if it holds nothing else; or 0.
    uint32_t *scenery_depths, *sheet;
    throng_cubicle *cubicles;
} throng_silhouettes;

// Brings `scenery` up to date. Call it first.
throng_status throng_silhouettes_begin(throng_silhouettes *s, const throng_drawing *drawing,
                                       throng_error *err);
// Calls `visit` for each of the crowd list's `drawn` who may touch the canvas.
typedef void throng_silhouette_fn(void *context, uint32_t drawn, const throng_silhouette *outline);
throng_status throng_silhouettes_visit(throng_silhouettes *s, const throng_drawing *drawing,
                                       throng_silhouette_fn *visit, void *context,
                                       throng_error *err);
void throng_silhouettes_release(throng_silhouettes *s);

#endif
