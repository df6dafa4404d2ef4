// For drawing people apart: each in a rectangle of their own, so that nobody hides anybody.
#ifndef THRONG_RENDER_CUBICLES_H
#define THRONG_RENDER_CUBICLES_H

#include "render/gl.h"

// Each is a left, a bottom, a width and a height.
typedef struct throng_cubicle {
    GLint viewport[4], scissor[4];
} throng_cubicle;

// A run of a crowd list's `drawn`, whose cubicles share the framebuffer.
typedef struct throng_cubicles {
    const throng_cubicle *items; // For each of `drawn`, from 0.
    uint32_t first, end;
} throng_cubicles;

// False if that person is not to be drawn now.
static inline bool throng_cubicle_enter(const throng_cubicles *cubicles, uint32_t drawn) {
    if (drawn < cubicles->first || drawn >= cubicles->end) return false;
    const GLint *view = cubicles->items[drawn].viewport, *cut = cubicles->items[drawn].scissor;
    if (cut[2] == 0) return false;
    glViewport(view[0], view[1], view[2], view[3]);
    glScissor(cut[0], cut[1], cut[2], cut[3]);
    return true;
}

#endif
