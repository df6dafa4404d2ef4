#include "render/shot.h"

#include <string.h>

#include "render/daylight.h"
#include "render/light_defaults.h"

#define ORIGIN_GRID 256.0 // The origin moves in steps, so that shadow maps outlast small moves.
#define FEWEST_SLICES 4
#define MOST_SLICES 256
// A shadow map's edges lie on a grid about this much finer than the map. The scenery's is dear to
// draw, so it takes longer strides, and the longest along the sun's rays, where they cost no
// texels.
#define CROWD_STEPS ((vec3s){{32, 32, 32}})
#define SCENERY_STEPS ((vec3s){{16, 16, 4}})

static void aim(throng_shot *shot, const throng_camera_def *camera, float aspect) {
    double towards[3];
    for (int i = 0; i < 3; i++) towards[i] = camera->to[i] - camera->from[i];
    double level = hypot(towards[0], towards[1]), length = hypot(level, towards[2]);
    for (int i = 0; i < 3; i++) shot->forward.raw[i] = (float)(towards[i] / length);
    vec3s right = GLMS_XUP; // Looking straight down, north is at the top.
    if (level > 1e-6 * length)
        right = (vec3s){{(float)(towards[1] / level), (float)(-towards[0] / level), 0}};
    vec3s up = glms_vec3_cross(right, shot->forward);

    float fov = glm_rad((float)camera->fov);
    shot->up = glms_vec3_scale(up, tanf(fov / 2));
    shot->right = glms_vec3_scale(right, tanf(fov / 2) * aspect);
    mat4s to_eye = GLMS_MAT4_IDENTITY;
    for (int i = 0; i < 3; i++)
        to_eye.col[i] = (vec4s){{right.raw[i], up.raw[i], -shot->forward.raw[i], 0}};
    const float *eye = shot->view.eye;
    to_eye = glms_translate(to_eye, (vec3s){{-eye[0], -eye[1], -eye[2]}});
    shot->to_eye = glms_mat4_mul(glms_scale_make((vec3s){{1, 1, -1}}), to_eye);
    mat4s to_clip = glms_mat4_mul(glms_perspective(fov, aspect, shot->near, shot->far), to_eye);
    memcpy(shot->view.to_clip, to_clip.raw, sizeof shot->view.to_clip);
}

// ---- The sun's view ----

typedef struct polygon {
    vec3s corners[12];
    int count;
} polygon;

// Keeps the part where dot(normal, corner) <= limit.
static polygon clipped(const polygon *whole, vec3s normal, float limit) {
    polygon kept = {0};
    for (int i = 0; i < whole->count && kept.count + 2 <= 12; i++) {
        vec3s a = whole->corners[i], b = whole->corners[(i + 1) % whole->count];
        float over_a = glms_vec3_dot(normal, a) - limit, over_b = glms_vec3_dot(normal, b) - limit;
        if (over_a <= 0) kept.corners[kept.count++] = a;
        if ((over_a <= 0) != (over_b <= 0))
            kept.corners[kept.count++] = glms_vec3_lerp(a, b, over_a / (over_a - over_b));
    }
    return kept;
}

// The part of a box's level slice that is in view and within `range`.
static polygon seen_slice(const throng_shot *shot, vec3s low, vec3s high, float z, float range) {
    polygon slice = {
        {{{low.x, low.y, z}}, {{high.x, low.y, z}}, {{high.x, high.y, z}}, {{low.x, high.y, z}}},
        4};
    vec3s eye = {{shot->view.eye[0], shot->view.eye[1], shot->view.eye[2]}};
    for (int side = 0; side < 4; side++) {
        vec3s axis = side < 2 ? shot->right : shot->up;
        vec3s normal = glms_vec3_sub(
            glms_vec3_divs(axis, (side % 2 ? 1.0F : -1.0F) * glms_vec3_norm2(axis)), shot->forward);
        slice = clipped(&slice, normal, glms_vec3_dot(normal, eye));
    }
    return clipped(&slice, shot->forward, glms_vec3_dot(shot->forward, eye) + range);
}

// Widens an interval to one of a few sizes, on a grid of whole texels. Then shadows do not crawl
// as the camera moves, and the scenery's map seldom needs drawing again.
static void snap(float *low, float *high, float steps) {
    float needed = (*high - *low + 2) * (1 + 2 / steps);
    float size = exp2f(ceilf(4 * log2f(needed)) / 4), step = size / steps;
    *low = roundf((*low + *high - size) / 2 / step) * step;
    *high = *low + size;
}

// Covers what is seen of `box` within `range`. Casters nearer the sun than `top` lie inside too.
static void fit_sun(const throng_shot *shot, const vec3 box[2], float range, float top, vec3s steps,
                    float to_map[16]) {
    vec3s sun = {{shot->view.sun[0], shot->view.sun[1], shot->view.sun[2]}};
    mat4s to_sun = glms_look(GLMS_VEC3_ZERO, glms_vec3_negate(sun), GLMS_ZUP);
    vec3s low = glms_vec3_add(shot->offset, (vec3s){{box[0][0], box[0][1], 0}});
    vec3s high = glms_vec3_add(shot->offset, (vec3s){{box[1][0], box[1][1], box[1][2]}});
    vec3s least = glms_vec3_broadcast(FLT_MAX), most = glms_vec3_broadcast(-FLT_MAX);
    int slices = (int)glm_clamp(high.z / 2, FEWEST_SLICES, MOST_SLICES);
    for (int i = 0; i <= slices; i++) {
        polygon slice = seen_slice(shot, low, high, high.z * (float)i / (float)slices, range);
        for (int j = 0; j < slice.count; j++) {
            vec3s at = glms_mat4_mulv3(to_sun, slice.corners[j], 1);
            least = glms_vec3_minv(least, at);
            most = glms_vec3_maxv(most, at);
        }
    }
    if (least.x > most.x) least = most = GLMS_VEC3_ZERO;
    least.z -= top / sun.z;
    most.z += top / sun.z;
    for (int i = 0; i < 3; i++) snap(&least.raw[i], &most.raw[i], steps.raw[i]);
    mat4s fitted =
        glms_mat4_mul(glms_ortho(least.x, most.x, least.y, most.y, -most.z, -least.z), to_sun);
    memcpy(to_map, fitted.raw, sizeof fitted.raw);
}

// From the eye to the nearest and the farthest point of a box.
static void measure(const throng_shot *shot, const vec3 box[2], float *nearest, float *farthest) {
    vec3s gap, span;
    for (int i = 0; i < 3; i++) {
        float eye = shot->view.eye[i] - shot->offset.raw[i];
        gap.raw[i] = eye - glm_clamp(eye, box[0][i], box[1][i]);
        span.raw[i] = fmaxf(eye - box[0][i], box[1][i] - eye);
    }
    *nearest = glms_vec3_norm(gap);
    *farthest = glms_vec3_norm(span);
}

void throng_shot_compose(throng_shot *shot, const throng_camera_def *camera,
                         const throng_extents *extents, uint32_t width, uint32_t height) {
    memset(shot, 0, sizeof *shot);
    shot->top_level = shot->cut_height = INFINITY;
    throng_view *view = &shot->view;
    const double anchor[2] = {extents->origin.x, extents->origin.y};
    for (int i = 0; i < 2; i++) {
        double shift = round((camera->from[i] - anchor[i]) / ORIGIN_GRID) * ORIGIN_GRID;
        view->origin[i] = anchor[i] + shift;
        shot->offset.raw[i] = (float)-shift;
    }
    view->origin[2] = extents->base;
    for (int i = 0; i < 3; i++) view->eye[i] = (float)(camera->from[i] - view->origin[i]);
    float slope = tanf(glm_rad((float)camera->fov) / 2);
    view->pixels_per_metre = (float)height / (2 * slope);

    // The further off the camera stands, the further off it can clip, and the clearer the air.
    float nearest, farthest, above = view->eye[2];
    float over_people = above - extents->crowd[1][2];
    measure(shot, extents->scenery, &nearest, &farthest);
    shot->near = fmaxf(0.1F, fmaxf(0.03F * over_people, 0.2F * nearest));
    shot->far = 2 * farthest + 100;
    measure(shot, extents->crowd, &nearest, &farthest);
    shot->haze = 1 / (1900 + 40 * (above + nearest));
    aim(shot, camera, (float)width / (float)height);

    // Beyond this, shadows would be too small on screen to be worth coarsening the near ones.
    shot->shadow_range = nearest + (48 + 3 * above) * fmaxf(1, 0.4F / slope);
    throng_shot_set_sun(shot, extents, throng_daylight_at(THRONG_DEFAULT_HOUR).caster);
}

void throng_shot_set_sun(throng_shot *shot, const throng_extents *extents, vec3s sun) {
    if (glm_vec3_eqv(shot->view.sun, sun.raw)) return;
    memcpy(shot->view.sun, sun.raw, sizeof shot->view.sun);
    float range = shot->shadow_range;
    fit_sun(shot, extents->crowd, range, extents->crowd[1][2], CROWD_STEPS, shot->view.to_shadow);
    fit_sun(shot, extents->scenery, 2.2F * range, extents->scenery[1][2], SCENERY_STEPS,
            shot->to_scenery_shadow);
}

void throng_shot_sides(const throng_shot *shot, const float to_clip[16], vec4 planes[6]) {
    mat4 matrix;
    vec3s offset = shot->offset;
    memcpy(matrix, to_clip, sizeof matrix);
    glm_translate(matrix, offset.raw);
    glm_frustum_planes(matrix, planes);
    glm_vec4_zero(planes[GLM_NEAR]);
    glm_vec4_zero(planes[GLM_FAR]);
}
