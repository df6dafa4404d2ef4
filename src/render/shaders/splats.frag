// Lights the specks that splats.glsl has merged at each pixel, over the shadows that they cast.
#include "canvas.glsl"
#include "occluders.glsl"
#include "person_common.glsl"

layout(binding = 13) uniform usamplerBuffer sheet;
layout(location = 1) uniform int first_row;

in vec2 clip;
out vec4 colour;

// What to lay over the backdrop to take the sun from it, as compose.frag would.
vec4 shadow_on(vec4 backdrop, vec3 position) {
    if (LIGHTING == CLASSIC) return vec4(0.0);
    vec3 ambient = ambient_light(vec3(0.0, 0.0, 1.0));
    vec3 shaded = dim_backdrop(backdrop.rgb, ambient / (ambient + SUN_LIGHT * backdrop.a), position);
    vec3 kept = shaded / (backdrop.rgb + 0.001);
    float least = min(min(kept.r, kept.g), kept.b);
    return vec4(shaded - least * backdrop.rgb, 1.0 - least);
}

vec3 colour_in(uint key) { return vec3(uvec3(key) >> uvec3(0u, 5u, 10u) & uvec3(31u, 31u, 15u)) / vec3(31.0, 31.0, 15.0); }

// Lays one of the sheet's layers behind `people`, whose colour is multiplied by its cover. A mean of
// everybody in a dense crowd would be dull, so somebody who fills the pixel has the larger say.
vec4 with_layer(vec4 people, uint layer, uvec2 words, uint key) {
    vec4 sums = vec4(words.x & 0xffffu, words.x >> 16, words.y & 0xffffu, words.y >> 16);
    float say = key >> 31 != 0u && (key >> 14 & 3u) == layer ? 0.7 : 0.0;
    vec3 colour = mix(sums.rgb / max(sums.a, 1.0), colour_in(key), say);
    return people + (1.0 - people.a) * (1.0 - exp(-sums.a / 256.0)) * vec4(colour, 1.0);
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    int index = 2 * ((pixel.y - first_row) * textureSize(backdrop_layer, 0).x + pixel.x);
    uvec4 first = texelFetch(sheet, index), second = texelFetch(sheet, index + 1);
    if ((first.x | first.y) == 0u) discard;
    // A ray that comes down on a crowd meets heads before trunks, and trunks before legs.
    vec4 people = with_layer(vec4(0.0), 0u, first.zw, first.x);
    people = with_layer(with_layer(people, 1u, second.xy, first.x), 2u, second.zw, first.x);
    bool is_large = (first.x >> 14 & 3u) == 3u; // As only a forced rung makes a speck.
    if ((is_large && first.x >> 31 != 0u) || first.y >> 31 != 0u) people = vec4(colour_in(first.x), 1.0);
    vec3 ray = ray_through(clip);
    // Where there is only shadow, it lies on the backdrop.
    float depth = first.x == 0u ? min(depth_of_backdrop(texelFetch(scenery_depths, pixel, 0).r, ray), far)
                                : uintBitsToFloat(floatBitsToUint(0.0625) + ((~first.x >> 16 & 0x7fffu) << 13));
    float shade = 1.0 - exp(-float(first.y & 0x7fffffffu) / 256.0);
    vec3 position = eye + depth * ray;
    // Everybody is lit as the side of them that faces the eye. Where the ground is all in shadow,
    // so is much of the crowd. The numbers are fitted to the mean colours of meshes and impostors.
    vec3 normal = normalize(0.2 * sun - normalize(ray));
    float sunlight = (0.76 - (is_large ? 0.0 : 0.38 * shade)) * sunlight_past_scenery(position, normal);
    vec3 albedo = from_srgb(people.rgb / (people.a + 1e-5)) + 0.003;
    colour = people.a * finish(light_person(albedo, normal, sunlight, 0.78), position) +
             (1.0 - people.a) * shade * shadow_on(texelFetch(backdrop_layer, pixel, 0), position);
    // A floor that is seen at a slant spans many metres in one pixel, and must not hide its people.
    float nearer = max(depth * (1.0 - 3.0 / pixels_per_metre) - 0.5, near);
    gl_FragDepth = far / (far - near) * (1.0 - near / nearer);
}
