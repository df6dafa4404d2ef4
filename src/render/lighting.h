// What shaders/light.glsl reads: one uniform block and two shadow maps.
#ifndef THRONG_RENDER_LIGHTING_H
#define THRONG_RENDER_LIGHTING_H

#include "render/crowd.h"
#include "render/gl.h"
#include "render/lights.h"

typedef struct throng_shadow_map {
    GLuint texture, framebuffer;
    int size;
} throng_shadow_map;

typedef struct throng_lighting {
    GLuint block;
    throng_shadow_map crowd, scenery;
    throng_variants variants;
    throng_light_block light; // The next picture's.
} throng_lighting;

// Both maps start empty, and stay bound to their texture units. Call it before any program is made,
// and release the lighting even if it fails.
throng_status throng_lighting_init(throng_lighting *lighting, int crowd_size, int scenery_size,
                                   throng_error *err);
void throng_lighting_release(throng_lighting *lighting);
// Fills the uniform block. `haze` is the optical depth of a metre of air.
void throng_lighting_set(const throng_lighting *lighting, const throng_view *view,
                         const float to_scenery_shadow[16], float haze, float time);
// Changes that one matrix of it.
void throng_lighting_set_clip(const throng_lighting *lighting, const float to_clip[16]);

// Binds a map as the framebuffer and empties it, ready for depth to be drawn.
void throng_shadow_map_begin(const throng_shadow_map *map);

#endif
