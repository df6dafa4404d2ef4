// Draws the limbs of a list's impostors. Every call needs the renderer's context.
#ifndef THRONG_RENDER_IMPOSTORS_H
#define THRONG_RENDER_IMPOSTORS_H

#include "render/crowd_list.h"
#include "render/cubicles.h"

// Starts zeroed, and makes its programs when the first impostor comes.
typedef struct throng_impostor_drawer {
    GLuint programs[THRONG_PASS_COUNT], limbs[THRONG_PASS_COUNT];
    GLuint array, indices, texture;
} throng_impostor_drawer;

throng_status throng_impostors_prepare(throng_impostor_drawer *drawer,
                                       const throng_crowd_list *list, throng_error *err);
// It may leave culling off.
void throng_impostors_draw(const throng_impostor_drawer *drawer, const throng_crowd_list *list,
                           throng_pass pass);
void throng_impostors_draw_apart(const throng_impostor_drawer *drawer,
                                 const throng_crowd_list *list, const throng_cubicles *apart);
void throng_impostors_release(throng_impostor_drawer *drawer);

#endif
