// The overlay `map`: a host's grid of colours, laid on the ground.
#ifndef THRONG_RENDER_MAP_OVERLAY_H
#define THRONG_RENDER_MAP_OVERLAY_H

#include <throng/overlay.h>

#include "render/canvas.h"
#include "render/ribbons.h"

// Start with it zeroed, and release `colours`.
typedef struct throng_map_overlay {
    throng_shown_map shown; // With no columns if there is none.
    uint8_t *colours;
    GLuint program, texture;
} throng_map_overlay;

// It needs no context.
throng_status throng_map_overlay_set(throng_map_overlay *overlay, const throng_shown_map *map,
                                     size_t size, throng_error *err);
// The caller turns blending on.
throng_status throng_map_overlay_draw(throng_map_overlay *overlay, const throng_shot *shot,
                                      const throng_canvas *canvas, throng_error *err);

#endif
