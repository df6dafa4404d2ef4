// One corner of a limb's ribbon. impostor.h gives the layout of a limb.
#include "canvas.glsl"
#include "person_common.glsl"

layout(binding = 8) uniform usamplerBuffer limbs;
layout(location = 0) uniform int first_limb;

#ifndef SHADOW
out vec3 shade;
#endif

// How far an ellipse reaches in a direction, if it reaches `depth` forwards and 1 sideways.
float reach(vec3 direction, vec3 front, float depth) {
    float ahead = dot(direction, front);
    return sqrt(1.0 + ahead * ahead * (depth * depth - 1.0));
}

void main() {
    int limb = first_limb + gl_InstanceID * LIMBS_AT_ONCE + gl_VertexID / 4;
    uvec4 first = texelFetch(limbs, 2 * limb), second = texelFetch(limbs, 2 * limb + 1);
    vec3 from = uintBitsToFloat(first.xyz), to = uintBitsToFloat(second.xyz);
    vec4 sizes = unpackUnorm4x8(second.w) * (255.0 * vec4(0.0025, 0.0025, 1.0 / 64.0, 6.2831853 / 256.0));
    bool at_end = (gl_VertexID & 2) != 0;
    float hand = (gl_VertexID & 1) != 0 ? 1.0 : -1.0, radius = at_end ? sizes.y : sizes.x;
    vec3 centre = at_end ? to : from, axis = normalize(to - from + 1e-5);
    vec3 front = vec3(cos(sizes.w), sin(sizes.w), 0.0);
#ifdef SHADOW
    vec3 towards = sun;
#else
    float range = distance(eye, centre);
    vec3 towards = (eye - centre) / range;
#endif
    vec3 across = normalize(cross(axis, towards) + 0.01 * vec3(-front.y, front.x, 0.3));
    vec3 outwards = (at_end ? 1.0 : -1.0) * cross(towards, across);
    // Seen end on, a limb has no length, and it is its section that shows.
    float end_on = abs(dot(axis, towards));
    vec3 position = centre + radius * (hand * reach(across, front, sizes.z) * across +
                                       (0.08 + 0.7 * end_on * end_on) * reach(outwards, front, sizes.z) * outwards);
#ifdef SHADOW
    gl_Position = to_shadow * vec4(position, 1.0);
#else
    // The ribbon lies on the limb's near side, so that cloth covers what is inside it.
    float bulge = radius * reach(towards, front, sizes.z);
    float forwards = first.w >> 31 != 0u ? -0.5 * bulge : bulge; // THRONG_LIMB_TUCKED.
    gl_Position = to_clip * vec4(position + forwards * normalize(eye - position), 1.0);
    // Across less than a pixel, a change of light would only sparkle.
    float rounded = min(1.5 * radius * pixels_per_metre / range, 1.0);
    vec3 normal = normalize(towards + 0.85 * rounded * hand * across + 0.15 * outwards);
    position = mix(centre, 0.5 * (from + to), 0.3) + bulge * normal;
    vec3 albedo = from_srgb(unpackUnorm4x8(first.w).rgb) + 0.003;
    float sunlight = 0.95 * sunlight_on_person(position, normal);
    shade = finish(light_person(albedo, normal, sunlight, 0.85), position).rgb;
#endif
}
