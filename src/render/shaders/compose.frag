// The last pass. It takes from the backdrop the sun and the sky that people hide, lays the people
// over it, and turns the picture so that its top row is read first.
#include "canvas.glsl"

in vec2 clip;
out vec4 colour;

vec3 shaded_backdrop(ivec2 pixel, vec3 ray) {
    vec4 backdrop = texelFetch(backdrop_layer, pixel, 0);
#if LIGHTING == CLASSIC
    return backdrop.rgb;
#else
    float stored = stored_depth(pixel), depth = depth_of_backdrop(stored, ray);
    bool on_ground = stored == 1.0; // The sky gets no sun, so it may pass for ground.
    lit_point = eye + depth * ray;
    vec3 place = (to_shadow * vec4(lit_point, 1.0)).xyz * 0.5 + 0.5;
    // Shadows fade out at the edges of their map.
    vec2 margin = 0.5 - abs(place.xy - 0.5);
    float strength = clamp(200.0 * min(margin.x, margin.y), 0.0, 1.0) * step(place.z, 1.0);
    // In a studio they also fade towards the sides, where a sheet of pictures would cut them off.
    strength *= 1.0 - studio * smoothstep(-0.1, 0.95, abs(clip.x));
#ifdef FAST
    float sunlight = mix(1.0, texture(crowd_shadow_map, place), strength);
#else
    float sunlight = mix(1.0, soft_shadow(crowd_shadow_map, place), strength);
#endif
    float shade = texelFetch(ground_shade_layer, pixel, 0).r;
    // The shade takes some sun too. Bright ground hides the loss of the sky alone, and the map is
    // too coarse for a shoe's shadow, so people would seem to hover.
    sunlight *= 1.0 - 0.7 * shade;

    vec3 direct = SUN_LIGHT * backdrop.a;
    vec3 ambient = ambient_light(vec3(0.0, 0.0, on_ground ? 1.0 : 0.5));
    vec3 kept = (ambient * (1.0 - shade) + direct * sunlight) / (ambient + direct);
    return dim_backdrop(backdrop.rgb, kept, lit_point);
#endif
}

vec4 laid_over(vec4 crowd, vec3 shaded, ivec2 pixel) {
#ifdef PEOPLE_ONLY // A shadow is black, and as opaque as it darkens the backdrop.
    float kept = (shaded.g + 0.002) / (texelFetch(backdrop_layer, pixel, 0).g + 0.002);
    return vec4(crowd.rgb, 1.0 - (1.0 - crowd.a) * min(kept, 1.0));
#else
    return vec4(crowd.rgb + (1.0 - crowd.a) * shaded, 1.0);
#endif
}

#if defined(DIMMING)
// The fast quality finds how much the backdrop is dimmed once for every four pixels.
void main() {
    ivec2 size = textureSize(backdrop_layer, 0), pixel = min(2 * ivec2(gl_FragCoord.xy), size - 1);
    vec3 shaded = shaded_backdrop(pixel, ray_through(2.0 * (vec2(pixel) + 1.0) / vec2(size) - 1.0));
    colour = vec4((shaded + 0.002) / (texelFetch(backdrop_layer, pixel, 0).rgb + 0.002), 1.0);
}
#elif defined(FAST)
layout(binding = 7) uniform sampler2D dimming_layer;

void main() {
    ivec2 pixel = upside_down(gl_FragCoord.xy);
    vec4 crowd = texelFetch(crowd_layer, pixel, 0);
    vec3 backdrop = texelFetch(backdrop_layer, pixel, 0).rgb * texelFetch(dimming_layer, pixel >> 1, 0).rgb;
    colour = laid_over(crowd, backdrop, pixel);
}
#else
void main() {
    ivec2 pixel = upside_down(gl_FragCoord.xy);
    vec4 crowd = 0.25 * (texelFetch(crowd_layer, pixel, 0) + texelFetch(crowd_layer, pixel, 1) +
                         texelFetch(crowd_layer, pixel, 2) + texelFetch(crowd_layer, pixel, 3));
    vec3 backdrop = shaded_backdrop(pixel, ray_through(vec2(clip.x, -clip.y)));
    colour = laid_over(crowd, backdrop, pixel);
}
#endif
