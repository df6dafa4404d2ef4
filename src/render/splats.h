// Specks: people a few pixels tall or less. Each is one box, or a box for the head, the trunk and
// the legs, that adds exactly its area to the pixels under it. All those in one pixel are so merged
// into one, and nothing sparkles. This is done on the CPU, because a software driver takes ten
// times as long to draw a point.
#ifndef THRONG_RENDER_SPLATS_H
#define THRONG_RENDER_SPLATS_H

#include "render/crowd_list.h"
#include "render/occluders.h"

// Starts zeroed. The context owns its OpenGL objects.
typedef struct throng_splats {
    struct throng_splat_pixel *pixels; // Left empty between pictures.
    uint32_t *starts;                  // Of each slice of depth in `sorted`.
    throng_speck *sorted;
    int width, height;
    GLuint program, texture;
} throng_splats;

// Lays the list's specks and their shadows over the canvas's crowd.
throng_status throng_splats_draw(throng_splats *splats, const throng_crowd_list *list,
                                 const throng_shot *shot, const throng_canvas *canvas,
                                 throng_error *err);
void throng_splats_release(throng_splats *splats);

#endif
