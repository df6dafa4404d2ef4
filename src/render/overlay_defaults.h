// What the renderer and the reader of scenes, which does not link it, must agree on about overlays.
#ifndef THRONG_RENDER_OVERLAY_DEFAULTS_H
#define THRONG_RENDER_OVERLAY_DEFAULTS_H

#include <throng/overlay.h>

#define THRONG_OVERLAY_WORDS                                                                       \
    "trails", "routes", "density", "view", "velocity", "states", "map", "policy", "voronoi",       \
        "flow", "landscape" // Bit by bit.
#define THRONG_ALL_OVERLAYS 2047
// Those that show the renderer's field.
#define THRONG_FIELD_OVERLAYS                                                                      \
    (THRONG_OVERLAY_POLICY | THRONG_OVERLAY_FLOW | THRONG_OVERLAY_LANDSCAPE)
#define THRONG_MOST_MARKED 20000 // People. A larger crowd has marks on a share of it.

static inline throng_overlay_def throng_overlay_defaults(void) {
    return (throng_overlay_def){.size = sizeof(throng_overlay_def),
                                .legend = 1,
                                .trail_seconds = 6,
                                .top_speed = 2,
                                .top_density = 4,
                                .view_angle = 120,
                                .view_range = 2,
                                .voronoi_radius = 1};
}

// Whether a person gets marks, in a crowd of `count`. Those who do keep them as the crowd shrinks.
static inline bool throng_is_marked(const throng_overlay_def *def, uint32_t serial,
                                    uint32_t count) {
    if (def->serial) return serial == def->serial;
    uint32_t stride = 1;
    while (count / stride > THRONG_MOST_MARKED) stride *= 2;
    return serial % stride == 0;
}

#endif
