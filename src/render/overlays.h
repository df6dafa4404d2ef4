// Draws the overlays of throng/overlay.h.
#ifndef THRONG_RENDER_OVERLAYS_H
#define THRONG_RENDER_OVERLAYS_H

#include "render/canvas.h"
#include "render/density.h"
#include "render/field_overlay.h"
#include "render/map_overlay.h"
#include "render/ribbons.h"
#include "render/voronoi_overlay.h"

// Start with it zeroed. It takes nothing from OpenGL until something is shown.
typedef struct throng_overlays {
    throng_overlay_def def;
    struct throng_guild *guild; // If not NULL, its leader draws for all.
    throng_trails trails;
    throng_shown_route *routes; // In order of serial.
    double *route_points;
    uint32_t route_count;
    uint64_t *badges; // Each is a serial and then a colour, in order.
    uint32_t badge_count;
    throng_density density;
    throng_map_overlay map;
    throng_voronoi_overlay voronoi;
    throng_field_overlay field;
    throng_ribbons ribbons;
    GLuint ribbon_program, ribbon_array, ribbon_buffer, density_program, density_texture;
} throng_overlays;

// These four need no context. `def` may be NULL.
throng_status throng_overlays_set(throng_overlays *overlays, const throng_overlay_def *def,
                                  throng_error *err);
throng_status throng_overlays_set_routes(throng_overlays *overlays,
                                         const throng_shown_route *routes, uint32_t count,
                                         size_t size, throng_error *err);
throng_status throng_overlays_set_badges(throng_overlays *overlays,
                                         const throng_shown_badge *badges, uint32_t count,
                                         size_t size, throng_error *err);
throng_status throng_overlays_note(throng_overlays *overlays, const throng_frame *frame,
                                   throng_error *err);
void throng_overlays_release(throng_overlays *overlays);

// Into the canvas's crowd layer, before the people, who then hide what they stand in front of.
throng_status throng_overlays_draw(throng_overlays *overlays, const throng_place *place,
                                   const throng_frame *frame, const throng_shot *shot,
                                   const throng_canvas *canvas, throng_error *err);
// Into the same, after them. It marks the tiles that both calls have touched.
void throng_overlays_draw_over(const throng_overlays *overlays, const throng_canvas *canvas,
                               throng_tiles *touched);
// Onto the finished picture.
void throng_overlays_paint_legends(const throng_overlays *overlays, const throng_canvas *canvas,
                                   uint8_t *pixels);

#endif
