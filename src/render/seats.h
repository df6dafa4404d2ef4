// Draws the chairs and wheelchairs of a crowd list. Every call needs the renderer's OpenGL context.
#ifndef THRONG_RENDER_SEATS_H
#define THRONG_RENDER_SEATS_H

#include "render/crowd_list.h"
#include "render/gl.h"

// It starts zeroed, and makes its programs and meshes when somebody first has a seat.
typedef struct throng_seat_drawer {
    struct throng_seat_mesh meshes[THRONG_SEAT_KIND_COUNT][THRONG_SEAT_LEVELS];
    GLuint programs[THRONG_PASS_COUNT];
    GLuint array, buffers[3];
} throng_seat_drawer;

throng_status throng_seats_prepare(throng_seat_drawer *drawer, const throng_crowd_list *list,
                                   throng_error *err);
void throng_seats_draw(const throng_seat_drawer *drawer, const throng_crowd_list *list,
                       throng_pass pass);
void throng_seats_release(throng_seat_drawer *drawer);

#endif
