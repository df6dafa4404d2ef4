// Draws all that stands still: sky, ground, and walls or scenery.
#ifndef THRONG_RENDER_BACKDROP_H
#define THRONG_RENDER_BACKDROP_H

#include "render/canvas.h"
#include "render/fixtures.h"
#include "render/geometry.h"
#include "render/lighting.h"
#include "render/solids.h"

typedef struct throng_backdrop {
    throng_extents extents;
    throng_solids fixed, obstacles;
    throng_lamps lamps;
    throng_fixtures fixtures;
    vec3 own_bounds[2]; // Of the scenery without them.
    uint64_t obstacle_digest;
    uint32_t floor_count, shade_count;
    GLuint floor, shade; // Vertex arrays.
    struct {
        throng_solids_programs solids; // Only the first, unless the solids are graded.
        GLuint shadow, floor, shade, paving, lawn, sky;
    } programs;
    // What the canvas and the scenery's shadow map now hold.
    bool drawn;
    bool rough;        // At one sample a pixel, as a fast canvas has it until the camera rests.
    uint64_t revision; // How many times it has been.
    throng_shot shot;
    bool depth_only; // For a member of a guild who does not lead it.
    bool studio;
    bool featureless; // A studio shows nothing of its place, unless that has stairs or other links.
    bool bare;        // That, or the canvas wants only people.
} throng_backdrop;

// `scenery` may be NULL. Release the backdrop even if this fails.
throng_status throng_backdrop_init(throng_backdrop *backdrop, const throng_place *place,
                                   const throng_scenery *scenery, bool studio, throng_error *err);
void throng_backdrop_release(throng_backdrop *backdrop);
// Draws this mesh, which has the extents' origin, in place of the last. It may take its parts.
void throng_backdrop_set_obstacles(throng_backdrop *backdrop, throng_geometry *mesh);
// As throng_renderer_set_fixtures.
throng_status throng_backdrop_set_fixtures(throng_backdrop *backdrop,
                                           const throng_shown_fixture *shown, uint32_t count,
                                           size_t size, throng_error *err);

// Brings the canvas's backdrop and the scenery's shadow map up to date, which costs nothing while
// the camera is still.
void throng_backdrop_draw(throng_backdrop *backdrop, const throng_shot *shot,
                          const throng_canvas *canvas, const throng_lighting *lighting);
// Draws again whatever can hide people, into the framebuffer that is bound.
void throng_backdrop_draw_opaque(const throng_backdrop *backdrop);
// As throng_renderer_read_depths, at the canvas's size.
void throng_backdrop_read_depths(const throng_backdrop *backdrop, const throng_canvas *canvas,
                                 float *depths);

#endif
