// Somebody a few pixels tall: legs, body and head as three rigid blocks in their own colours.
#include "light.glsl"

layout(location = 0) in vec4 feet_and_height;
layout(location = 1) in float heading;
layout(location = 2) in uvec4 colours; // Hair, skin, top and bottom.

#ifndef SHADOW
flat out vec4 shade;
#endif

// Four corners each at the hips, shoulders and brow; then the feet, neck, chin and crown.
const vec3 RINGS[3] = vec3[](vec3(0.075, 0.11, 0.52), vec3(0.06, 0.125, 0.81), vec3(0.055, 0.046, 0.94));
const vec4 TIPS = vec4(-0.2, 0.86, 0.8, 1.02);

void main() {
    int ring = gl_VertexID / 4, k = gl_VertexID % 4;
    vec2 outwards = ring == 3 ? vec2(0.0) : vec2(k == 0 || k == 3 ? 1.0 : -1.0, k < 2 ? 1.0 : -1.0);
    vec3 size = ring == 0 ? RINGS[0] : ring == 1 ? RINGS[1] : RINGS[2];
    vec3 corner = ring == 3 ? vec3(0.0, 0.0, TIPS[k]) : size * vec3(outwards, 1.0);
    // A sitter's body sinks, and their legs slope forwards from it.
    vec2 sunk_and_seated = vec2(colours.xy >> 24) / 255.0;
    corner += gl_VertexID == 12 ? sunk_and_seated.y * vec3(0.36, 0.0, 0.14) : vec3(0.0, 0.0, -sunk_and_seated.x);
    mat2 turn = mat2(cos(heading), sin(heading), -sin(heading), cos(heading));
    vec3 position = feet_and_height.xyz + feet_and_height.w * vec3(turn * corner.xy, corner.z);
#ifdef SHADOW
    gl_Position = to_shadow * vec4(position, 1.0);
#else
    gl_Position = to_clip * vec4(position, 1.0);
    uint word = ring < 3 || k == 1 ? colours.z : k == 0 ? colours.w : k == 2 ? colours.y : colours.x;
    // The whole figure is lit as the side of it that faces the eye.
    vec3 normal = normalize(normalize(eye - position) + 0.35 * sun);
    vec3 chest = feet_and_height.xyz + vec3(0.0, 0.0, 0.7 * feet_and_height.w);
    vec3 albedo = from_srgb(unpackUnorm4x8(word).rgb) + 0.003;
    shade = finish(light_surface(albedo, normal, 0.7 * sunlight_past_scenery(chest, normal), 0.85), position);
#endif
}
