// Lights the specks that splats.c has merged at each pixel, over the shadows that they cast.
#include "canvas.glsl"
#include "person_common.glsl"

layout(binding = 8) uniform usampler2D splats;

in vec2 clip;
out vec4 colour;

// What to lay over the backdrop to take the sun from it, as compose.frag would.
vec4 shadow_on(vec4 backdrop) {
    if (LIGHTING == CLASSIC) return vec4(0.0);
    vec3 ambient = ambient_light(vec3(0.0, 0.0, 1.0));
    vec3 shaded = tone_map(undo_tone_map(backdrop.rgb) * ambient / (ambient + SUN_LIGHT * backdrop.a));
    vec3 kept = shaded / (backdrop.rgb + 0.001);
    float least = min(min(kept.r, kept.g), kept.b);
    return vec4(shaded - least * backdrop.rgb, 1.0 - least);
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    uvec4 texel = texelFetch(splats, pixel, 0);
    if (texel.z == 0u) discard;
    vec4 people = vec4(unpackUnorm2x16(texel.x), unpackUnorm2x16(texel.y));
    float depth = uintBitsToFloat(texel.z), shade = uintBitsToFloat(texel.w);
    vec3 ray = ray_through(clip), position = eye + depth * ray;
    // Everybody is lit as the side of them that faces the eye. Where the ground is all in shadow,
    // so is much of the crowd.
    vec3 normal = normalize(0.12 * sun - normalize(ray));
    float sunlight = (0.88 - 0.38 * shade) * sunlight_past_scenery(position, normal);
    vec3 albedo = from_srgb(people.rgb / (people.a + 1e-5)) + 0.003;
    colour = people.a * finish(light_person(albedo, normal, sunlight, 0.85), position) +
             (1.0 - people.a) * shade * shadow_on(texelFetch(backdrop_layer, pixel, 0));
    // A floor that is seen at a slant spans many metres in one pixel, and must not hide its people.
    float nearer = max(depth * (1.0 - 3.0 / pixels_per_metre) - 0.5, near);
    gl_FragDepth = far / (far - near) * (1.0 - near / nearer);
}
