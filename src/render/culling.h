// Decides who can be seen, whose shadow can, and at which level each is drawn.
#ifndef THRONG_RENDER_CULLING_H
#define THRONG_RENDER_CULLING_H

#include "motion/frame.h"
#include "render/crowd.h"

typedef enum throng_pass { THRONG_PASS_COLOUR, THRONG_PASS_SHADOW, THRONG_PASS_COUNT } throng_pass;

// Planes, facing inwards: the four sides, then near and far.
typedef struct throng_frustum {
    float planes[6][4];
} throng_frustum;

typedef struct throng_culler {
    const throng_view *view;
    throng_frustum seen, sunlit;
    float sun_slant;    // How much longer a ray is than the height that it falls.
    float shadow_slack; // Metres: how far from a shadow it may still darken something.
    const struct throng_near_cloth *cloth;
} throng_culler;

typedef struct throng_verdict {
    uint8_t levels[THRONG_PASS_COUNT]; // Or THRONG_NOT_DRAWN.
    bool hidden;                       // They are in view, but behind scenery, culled or not.
    float distance;
} throng_verdict;

// `cloth` may be NULL.
throng_culler throng_culler_of(const throng_view *view, const struct throng_near_cloth *cloth);
throng_verdict throng_cull(const throng_culler *culler, const throng_figure *figure,
                           const float feet[3]);

#endif
