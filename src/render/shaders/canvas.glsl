// What the scenery's passes share: the lens, and the layers of canvas.h.
#include "light.glsl"

layout(std140, binding = 7) uniform Lens {
    vec3 lens_forward;
    float near;
    vec3 lens_right;
    float far;
    vec3 lens_up;
    float pixels_per_metre; // One metre from the eye.
    vec3 mesh_offset;       // Takes the mesh's positions to the view's.
};

layout(binding = 2) uniform sampler2D ground_shade_layer;
layout(binding = 3) uniform sampler2D backdrop_layer;
layout(binding = 4) uniform sampler2DMS scenery_depth_layer;
#ifdef FAST
layout(binding = 5) uniform sampler2D crowd_layer;
#else
layout(binding = 5) uniform sampler2DMS crowd_layer;
#endif

ivec2 upside_down(vec2 pixel) {
    return ivec2(pixel.x, float(textureSize(backdrop_layer, 0).y) - pixel.y);
}

// Goes one metre forwards.
vec3 ray_through(vec2 clip) { return lens_forward + clip.x * lens_right + clip.y * lens_up; }

// How many such rays reach the ground. Those that never do stop far beyond the haze.
float depth_of_ground(vec3 ray) { return eye.z / max(-ray.z, 1e-5); }

// At an edge it is the further surface that may be in shadow. The ground and the sky store 1.
// These two samples are the ones that a translucent floor covers.
float stored_depth(ivec2 pixel) {
#ifdef FAST
    return texelFetch(scenery_depth_layer, pixel, 0).r;
#endif
    return max(texelFetch(scenery_depth_layer, pixel, 0).r,
               texelFetch(scenery_depth_layer, pixel, 3).r);
}

float depth_of_backdrop(float stored, vec3 ray) {
    return stored == 1.0 ? depth_of_ground(ray) : near * far / mix(far, near, stored);
}

// Four filtered look-ups on a tilted square, which soften a shadow's edge over about three texels.
float soft_shadow(sampler2DShadow map, vec3 place) {
    vec3 arm = vec3(vec2(0.9, 0.35) / float(textureSize(map, 0).x), 0.0);
    vec3 other = vec3(-arm.y, arm.x, 0.0);
    return 0.25 * (texture(map, place + arm) + texture(map, place - arm) +
                   texture(map, place + other) + texture(map, place - other));
}

// The backdrop keeps in its alpha how much sun a point gets, for compose.frag to take away.
vec4 finish_backdrop(vec3 light, vec3 position, float sunlit) {
    return vec4(finish(light, position).rgb, sunlit);
}

// The backdrop's colour once the surface at `position` keeps only a share of its light. The mist
// in front of it keeps all of its own, though broad day has too little to matter.
vec3 dim_backdrop(vec3 backdrop, vec3 kept, vec3 position) {
    vec3 seen = undo_tone_map(backdrop), air = vec3(0.0);
#if LIGHTING == ANY_HOUR
    vec4 veil = veil_before(position);
    air = min(veil.rgb * veil.a, seen);
#endif
    return tone_map(air + (seen - air) * kept);
}
