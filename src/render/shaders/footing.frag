// The shade at somebody's feet falls only on what is at about their level.
#include "canvas.glsl"

in vec2 from_centre;
flat in float level;
out vec4 shade;

void main() {
    vec2 clip = 2.0 * gl_FragCoord.xy / vec2(textureSize(backdrop_layer, 0)) - 1.0;
    vec3 ray = ray_through(clip);
    float height = eye.z + ray.z * depth_of_backdrop(stored_depth(ivec2(gl_FragCoord.xy)), ray);
    float closeness = max(1.0 - dot(from_centre, from_centre), 0.0);
    float touching = 1.0 - smoothstep(0.12, 0.4, abs(height - level));
    shade = vec4(0.5 * closeness * closeness * closeness * touching);
}
