#include "render/lighting.h"

#include <math.h>
#include <string.h>

// The layout of View in light.glsl.
typedef struct view_block {
    float to_clip[16], to_shadow[16], to_scenery_shadow[16];
    float eye[3], haze;
    float sun[3], time;
    float crowd_texel, scenery_texel, studio, padding;
    throng_light_block light;
} view_block;

static void init_shadow_map(throng_shadow_map *map, int unit, int size) {
    static const float unshadowed[4] = {1, 1, 1, 1};
    map->size = size;
    glGenTextures(1, &map->texture);
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, map->texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_DEPTH_COMPONENT16, size, size);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_BORDER);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_BORDER);
    glTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, unshadowed);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glGenFramebuffers(1, &map->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, map->framebuffer);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, map->texture, 0);
    glDrawBuffer(GL_NONE);
    throng_shadow_map_begin(map);
}

throng_status throng_lighting_init(throng_lighting *lighting, int crowd_size, int scenery_size,
                                   throng_error *err) {
    throng_variants_init(&lighting->variants);
    glGenBuffers(1, &lighting->block);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, lighting->block);
    init_shadow_map(&lighting->crowd, 0, crowd_size);
    init_shadow_map(&lighting->scenery, 1, scenery_size);
    glActiveTexture(GL_TEXTURE8); // So that a careless bind spares the maps.
    return throng_gl_check("making the shadow maps", err);
}

void throng_lighting_release(throng_lighting *lighting) {
    throng_variants_release(&lighting->variants);
}

// The longer side of a texel, in metres.
static float texel_size(const float to_map[16], int size) {
    float across = hypotf(hypotf(to_map[0], to_map[4]), to_map[8]);
    float up = hypotf(hypotf(to_map[1], to_map[5]), to_map[9]);
    return 2 / (fminf(across, up) * (float)size);
}

void throng_lighting_set(const throng_lighting *lighting, const throng_view *view,
                         const float to_scenery_shadow[16], float haze, float time) {
    view_block block = {.haze = haze,
                        .light = lighting->light,
                        .studio = view->studio,
                        .time = time,
                        .crowd_texel = texel_size(view->to_shadow, lighting->crowd.size),
                        .scenery_texel = texel_size(to_scenery_shadow, lighting->scenery.size)};
    memcpy(block.to_clip, view->to_clip, sizeof block.to_clip);
    memcpy(block.to_shadow, view->to_shadow, sizeof block.to_shadow);
    memcpy(block.to_scenery_shadow, to_scenery_shadow, sizeof block.to_scenery_shadow);
    memcpy(block.eye, view->eye, sizeof block.eye);
    if (lighting->variants.now != THRONG_CLASSIC) memcpy(block.sun, view->sun, sizeof block.sun);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, lighting->block);
    glBufferData(GL_UNIFORM_BUFFER, sizeof block, &block, GL_STREAM_DRAW);
}

void throng_lighting_set_clip(const throng_lighting *lighting, const float to_clip[16]) {
    glBindBuffer(GL_UNIFORM_BUFFER, lighting->block);
    glBufferSubData(GL_UNIFORM_BUFFER, offsetof(view_block, to_clip), 16 * sizeof *to_clip,
                    to_clip);
}

void throng_shadow_map_begin(const throng_shadow_map *map) {
    glBindFramebuffer(GL_FRAMEBUFFER, map->framebuffer);
    glViewport(0, 0, map->size, map->size);
    glEnable(GL_DEPTH_TEST);
    glDepthMask(GL_TRUE);
    glClear(GL_DEPTH_BUFFER_BIT);
}
