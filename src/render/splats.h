// Specks: people a few pixels tall or less. Each is some boxes, which add exactly their area to the
// pixels under them. All those in one pixel are so merged into one, and nothing sparkles. Compute
// shaders do it, because a driver takes far longer to draw a point that small, and does it worse.
#ifndef THRONG_RENDER_SPLATS_H
#define THRONG_RENDER_SPLATS_H

#include "render/culling.h"

// Starts zeroed. The context owns its objects.
typedef struct throng_splats {
    throng_store sheet; // See splats.glsl. A large picture goes through it a band at a time.
    throng_store limbs;
    // For each kind of speck and then for limbs, when they are small and when they are large.
    GLuint programs[THRONG_SPECK_KINDS][2];
    GLuint show;
} throng_splats;

// Lays the specks that `culler` found, the list's points and their shadows over the canvas's crowd.
throng_status throng_splats_draw(throng_splats *splats, const throng_sieve *sieve,
                                 const throng_culler *culler, const throng_crowd_list *list,
                                 const throng_canvas *canvas, throng_error *err);

#endif
