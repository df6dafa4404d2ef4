// Draws a host's own scenery, as a part of the backdrop.
#ifndef THRONG_RENDER_FIXTURES_H
#define THRONG_RENDER_FIXTURES_H

#include <throng/fixture.h>

#include "render/gl.h"
#include "render/shot.h"

// Start with it zeroed.
typedef struct throng_fixtures {
    struct throng_fixture_copy *copies;
    struct throng_fixture_stand *stands;
    uint32_t copy_count, stand_count;
    GLuint colour_program, shadow_program, white;
} throng_fixtures;

// As throng_renderer_set_fixtures. Positions are kept from the extents' origin.
throng_status throng_fixtures_set(throng_fixtures *fixtures, const throng_shown_fixture *shown,
                                  uint32_t count, size_t size, const throng_extents *extents,
                                  throng_error *err);
// Needs no context, which owns the rest.
void throng_fixtures_release(throng_fixtures *fixtures);

// Widens a box to hold them all.
void throng_fixtures_enclose(const throng_fixtures *fixtures, vec3 box[2]);
// Into the framebuffer that is bound: the scenery's shadow map, or the canvas's scenery.
void throng_fixtures_draw(const throng_fixtures *fixtures, const throng_shot *shot, bool shadows);

#endif
