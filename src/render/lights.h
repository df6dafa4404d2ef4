// The light that a host has asked for, and what it comes to in one picture. No OpenGL.
#ifndef THRONG_RENDER_LIGHTS_H
#define THRONG_RENDER_LIGHTS_H

#include <throng/light.h>

#include "render/geometry.h"
#include "render/shot.h"
#include "render/variants.h"

#define THRONG_MOST_LIT 48 // The host's lights, and the place's lamps that are nearest the eye.

typedef struct throng_lights {
    throng_light_def def; // Its `lights` are not kept.
    throng_light given[THRONG_MAX_LIGHTS];
    double own_hour; // The place's.
} throng_lights;

// The layout of the second half of View in light.glsl.
typedef struct throng_light_block {
    vec4s direct, sky, bounced, horizon, zenith, glow, cloud, cloud_shade;
    vec4s sun_and_stars, specular_and_shininess;
    float lamps, diffuse;
    int32_t count, unused;
    vec4s places[THRONG_MOST_LIT];  // w is 0 for a direction, and 1 for a point.
    vec4s colours[THRONG_MOST_LIT]; // w is how quickly it fades with distance.
} throng_light_block;

// `own_hour` is 0 for a place that has none.
void throng_lights_init(throng_lights *lights, double own_hour);
// `def` may be NULL.
throng_status throng_lights_set(throng_lights *lights, const throng_light_def *def,
                                throng_error *err);

// Fills `block`, and gives the shot its sun, its haze and the digest of its light.
throng_variant throng_lights_shine(const throng_lights *lights, double time, throng_lamps lamps,
                                   const throng_extents *extents, throng_shot *shot,
                                   throng_light_block *block);

#endif
