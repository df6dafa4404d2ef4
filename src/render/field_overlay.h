// The overlays that show a host's field: arrows over a number in colour, laid on the ground.
#ifndef THRONG_RENDER_FIELD_OVERLAY_H
#define THRONG_RENDER_FIELD_OVERLAY_H

#include <throng/overlay.h>

#include "render/canvas.h"
#include "render/legend.h"
#include "render/ribbons.h"

// Start with it zeroed, and release `cells`.
typedef struct throng_field_overlay {
    throng_shown_field shown; // With no columns if there is none. Its pointers are not kept.
    char title[THRONG_MAX_FIELD_TITLE + 1];
    vec4s *cells; // The share of the scale, the arrow, and 1; or all 0.
    bool sent;
    GLuint program, texture;
} throng_field_overlay;

// It needs no context.
throng_status throng_field_overlay_set(throng_field_overlay *overlay,
                                       const throng_shown_field *field, size_t size,
                                       throng_error *err);
// The caller turns blending on.
throng_status throng_field_overlay_draw(throng_field_overlay *overlay, const throng_shot *shot,
                                        const throng_canvas *canvas, throng_error *err);
// Draws it again over the people, for a field that is just where they hide the ground.
void throng_field_overlay_draw_over(const throng_field_overlay *overlay,
                                    const throng_canvas *canvas);
// Over `below` other legends.
void throng_field_overlay_paint_legend(const throng_field_overlay *overlay,
                                       const throng_canvas *canvas, uint8_t *pixels, int below);

#endif
