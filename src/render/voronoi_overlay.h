// The overlay `voronoi`: the truncated Voronoi diagram of a frame's people. It is worked out for
// each pixel, so it keeps up with people between ticks.
#ifndef THRONG_RENDER_VORONOI_OVERLAY_H
#define THRONG_RENDER_VORONOI_OVERLAY_H

#include <throng/overlay.h>
#include <throng/world.h>

#include "render/canvas.h"
#include "render/ribbons.h"

// Start with it zeroed, and release `texels`.
typedef struct throng_voronoi_overlay {
    uint32_t picked[THRONG_MAX_NEIGHBOURS], picked_count;
    vec4s *texels; // See shaders/voronoi.frag.
    GLuint program, texture;
} throng_voronoi_overlay;

// It needs no context.
throng_status throng_voronoi_overlay_pick(throng_voronoi_overlay *overlay, const uint32_t *serials,
                                          uint32_t count, throng_error *err);
// The caller turns blending on.
throng_status throng_voronoi_overlay_draw(throng_voronoi_overlay *overlay,
                                          const throng_overlay_def *def, const throng_frame *frame,
                                          const throng_shot *shot, const throng_canvas *canvas,
                                          throng_error *err);

#endif
