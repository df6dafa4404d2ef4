// The shade at somebody's feet falls only on what is near them, and at about their level.
#include "canvas.glsl"

flat in vec4 feet; // Where they are, and the shade's radius.
flat in float strength;
out vec4 shade;

void main() {
    vec3 ray = ray_through(2.0 * gl_FragCoord.xy / vec2(textureSize(backdrop_layer, 0)) - 1.0);
    vec3 gap = eye + ray * depth_of_backdrop(stored_depth(ivec2(gl_FragCoord.xy)), ray) - feet.xyz;
    float closeness = max(1.0 - dot(gap.xy, gap.xy) / (feet.w * feet.w), 0.0);
    float touching = 1.0 - smoothstep(0.12, 0.4, abs(gap.z));
    shade = vec4(strength * closeness * closeness * closeness * touching);
}
