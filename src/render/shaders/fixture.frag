// A base colour and its texture, matt, and the same from both sides.
#include "canvas.glsl"

in vec3 position, normal;
in vec2 uv;
in vec4 paint;

layout(binding = 10) uniform sampler2D image;
layout(location = 4) uniform bool cut_out;

#ifdef SHADOW
void main() {
    if (texture(image, uv).a * paint.a < 0.5 && cut_out) discard;
}
#else
out vec4 colour;

void main() {
    vec4 texel = texture(image, uv) * max(paint, 0.0);
    // The face's own normal, on the eye's side, serves where the file has none.
    vec3 face = normalize(cross(dFdx(position), dFdy(position)) + 1e-20);
    vec3 facing = dot(normal, normal) < 0.01 ? face : normalize(dot(normal, face) < 0.0 ? -normal : normal);
    // Alpha becomes a number of the pixel's samples, so nothing needs sorting.
    gl_SampleMask[0] = cut_out ? (1 << int(float(gl_NumSamples) * min(texel.a, 1.0) + 0.5)) - 1 : -1;
    float sunlight = soft_shadow(scenery_shadow_map, shadow_place(to_scenery_shadow, position, 1.3 * face, scenery_texel));
    // Daylight is exposed for paint that is at most this white, as in scenery.vert.
    vec3 albedo = (LIGHTING == CLASSIC ? 1.0 : 0.8) * texel.rgb;
    colour = finish_backdrop(light_surface(albedo, facing, sunlight, 1.0), position,
                             sunlight * max(dot(facing, sun), 0.0));
}
#endif
