// Draws the people of a frame: culling, mesh levels, instancing and skinning. Every call needs the
// renderer's OpenGL context to be current.
#ifndef THRONG_RENDER_CROWD_H
#define THRONG_RENDER_CROWD_H

#include "render/ladder.h"

typedef struct throng_crowd_drawer throng_crowd_drawer;

typedef enum throng_pass { THRONG_PASS_COLOUR, THRONG_PASS_SHADOW, THRONG_PASS_COUNT } throng_pass;

// Drawing happens in metres from `origin`, so that floats hold map coordinates. Matrices are
// column-major and take such positions to OpenGL clip space.
typedef struct throng_view {
    double origin[3];
    float eye[3];
    float to_clip[16];
    float to_shadow[16];    // The sun's view.
    float sun[3];           // Unit vector towards the sun.
    float pixels_per_metre; // For something one metre from the eye.
    throng_detail detail;
    throng_ladder ladder;
    const struct throng_occluders *occluders; // Specks need them. Otherwise they may be NULL.
    struct throng_guild *guild;               // NULL unless others draw some of the crowd.
    bool studio;
    bool labelled; // Then nobody holds a pose, and the list notes who is drawn.
} throng_view;

throng_status throng_crowd_drawer_create(const throng_renderer_def *def, throng_crowd_drawer **out,
                                         throng_error *err);
void throng_crowd_drawer_destroy(throng_crowd_drawer *drawer);

// Once a picture: culls, picks levels, poses and uploads.
throng_status throng_crowd_prepare(throng_crowd_drawer *drawer, const throng_frame *frame,
                                   const throng_view *view, throng_error *err);
const struct throng_crowd_list *throng_crowd_listed(const throng_crowd_drawer *drawer);
// Depth alone, through to_shadow, into the framebuffer that is bound.
void throng_crowd_draw_shadows(throng_crowd_drawer *drawer);
// Lit colour, through to_clip, into the framebuffer that is bound. Neither draws the specks.
void throng_crowd_draw(throng_crowd_drawer *drawer);
struct throng_cubicles;
// The same again in two halves, for labels: the people, each on their own, and their seats.
void throng_crowd_draw_apart(throng_crowd_drawer *drawer, const struct throng_cubicles *apart);
void throng_crowd_draw_seats(throng_crowd_drawer *drawer);
struct throng_canvas;
// Over the canvas's crowd, once all that is solid is there.
throng_status throng_crowd_draw_specks(throng_crowd_drawer *drawer,
                                       const struct throng_canvas *canvas, throng_error *err);

#endif
