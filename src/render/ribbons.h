// The overlays that belong to one person, as triangle strips for shaders/ribbon.vert. No OpenGL.
#ifndef THRONG_RENDER_RIBBONS_H
#define THRONG_RENDER_RIBBONS_H

#include "render/shot.h"
#include "render/trails.h"

// As in shaders/ribbon.frag, and in the order in which they are drawn.
typedef enum throng_ribbon_style {
    THRONG_SECTOR,
    THRONG_DASHED,
    THRONG_PLAIN,
    THRONG_OUTLINED,
    THRONG_RING,
    THRONG_RIBBON_STYLES
} throng_ribbon_style;

typedef struct throng_ribbon_vertex {
    float position[3];
    float way[3];        // Along the ribbon. Its length is the half width there, in metres.
    float across, along; // From -1 to 1, and metres. On a sector: from side to side, and outwards.
    uint8_t colour[4];
} throng_ribbon_vertex;

// Start with it zeroed. Each style is one strip, whose pieces are joined by empty triangles.
typedef struct throng_ribbons {
    throng_ribbon_vertex *vertices;
    uint32_t count, ends[THRONG_RIBBON_STYLES];
    bool failed;
} throng_ribbons;

// `routes` and `badges` are in order of serial. False if there is no memory.
bool throng_ribbons_lay(throng_ribbons *ribbons, const throng_overlay_def *def,
                        const throng_place *place, const throng_frame *frame,
                        const throng_shot *shot, const throng_trails *trails,
                        const throng_shown_route *routes, uint32_t route_count,
                        const uint64_t *badges, uint32_t badge_count);

#endif
