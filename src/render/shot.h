// From a camera to everything that a picture's geometry follows from: the eye's matrices and the
// sun's.
#ifndef THRONG_RENDER_SHOT_H
#define THRONG_RENDER_SHOT_H

#include <cglm/struct.h>

#include "render/crowd.h"

// What a shot must cover. Boxes are in metres from `origin`.
typedef struct throng_extents {
    throng_point origin;
    double base; // The origin's height, which is that of the lowest storey.
    vec3 crowd[2], scenery[2];
} throng_extents;

typedef struct throng_shot {
    throng_view view;
    float to_scenery_shadow[16];
    // The ray through the point (x, y) of clip space is forward + x * right + y * up.
    vec3s forward, right, up;
    mat4s to_eye; // For throng_shot_see.
    float near, far;
    float haze;
    float shadow_range;
    float cut_height;      // Where that cuts through fixtures.
    float top_level;       // Storeys above this height are cut away. INFINITY by default.
    uint64_t light_digest; // Changes with anything that lights the backdrop.
    bool see_through;      // Whether floors that lie over others are translucent.
    vec3s offset;          // Takes positions from the extents' origin to the view's.
} throng_shot;

// `camera` has been checked, and its `from` and `to` hold. `view.detail` and `see_through` are left
// at their defaults.
void throng_shot_compose(throng_shot *shot, const throng_camera_def *camera,
                         const throng_extents *extents, uint32_t width, uint32_t height);

// Fits the shadow maps to another sun than the afternoon's. It must be well above the horizon.
void throng_shot_set_sun(throng_shot *shot, const throng_extents *extents, vec3s sun);

// The planes that cull boxes in the extents' space from a view. Only the four sides do, since a
// caster may lie nearer the sun than its map begins.
void throng_shot_sides(const throng_shot *shot, const float to_clip[16], vec4 planes[6]);

static inline vec3s throng_shot_locate(const throng_shot *shot, double x, double y, double z) {
    const double *origin = shot->view.origin;
    return (vec3s){{(float)(x - origin[0]), (float)(y - origin[1]), (float)(z - origin[2])}};
}

// Metres to the right of the eye, above it and ahead of it.
static inline vec3s throng_shot_see(const throng_shot *shot, vec3s position) {
    return glms_mat4_mulv3(shot->to_eye, position, 1);
}

#endif
