// The sky, with fair-weather clouds, and the sun, moon and stars when it is not broad day.
#include "canvas.glsl"
#include "pattern.glsl"
#include "sky.glsl"
#include "horizon.glsl"

in vec2 clip;
out vec4 colour;

float cloud(vec2 at, int octaves) {
    float sum = 0.0, weight = 1.0;
    for (int i = 0; i < octaves; i++) {
        sum += weight * noise(at);
        at = mat2(1.7, 1.2, -1.2, 1.7) * at + 5.3;
        weight *= 0.55;
    }
    return sum;
}

// At most one to a cell of a grid on the sky, and never less than a pixel across.
float starlight(vec3 direction) {
    vec2 at = 70.0 * direction.xy / (1.0 + direction.z), cell = floor(at);
    vec2 spot = 0.5 + 0.6 * vec2(hash(cell + 17.0), hash(cell - 31.0));
    float size = 0.5 + hash(cell), radius = max(55.0 / pixels_per_metre, 0.035);
    return pow(size, 26.0) * (1.0 - smoothstep(0.0, radius, distance(at - cell, spot))) *
           smoothstep(0.03, 0.3, direction.z);
}

float disc(vec3 direction, vec3 centre, float radius) {
    return clamp((radius - distance(direction, centre)) * pixels_per_metre + 0.5, 0.0, 1.0);
}

vec3 heavens(vec3 direction) {
    float seas = 1.0 + 0.8 * noise(190.0 * direction.xy), aside = distance(direction, sun);
    float moon = 1.6 * seas * disc(direction, sun, 0.014) + 0.06 / (1.0 + 300.0 * aside * aside);
    return 9.0 * GLOW_COLOUR * disc(direction, true_sun, 0.012) +
           stars * vec3(0.85, 0.92, 1.0) * (0.9 * starlight(direction) + moon);
}

#if LIGHTING == CLASSIC
void main() { colour = vec4(tone_map(vec3(0.02, 0.023, 0.03)), 0.0); }
#elif defined(STUDIO)
void main() {
    lit_point = eye + 1e4 * lens_forward;
    colour = vec4(tone_map(light_surface(STUDIO_GROUND, vec3(0.0, 0.0, 1.0), 1.0, 1.0)), 0.0);
}
#else
void main() {
    vec3 direction = normalize(ray_through(clip));
    vec2 at = 2.4 * direction.xy / (max(direction.z, 0.0) + 0.22) + vec2(11.0, 3.0);
    float thickness = cloud(at, 6);
    float cover = smoothstep(0.08, 0.32, thickness) * smoothstep(0.01, 0.14, direction.z);
    // A cloud is grey where there is more of it above.
    float underside = smoothstep(0.05, 0.55, cloud(at - 0.22 * direction.xy, 3));
    vec3 cloud_light = mix(CLOUD_COLOUR, CLOUD_SHADE, underside);
#if LIGHTING == ANY_HOUR
    vec3 glow = sun_glow(direction);
    vec3 light = mix(clear_sky(direction) + glow + heavens(direction),
                     cloud_light + glow * (1.2 - underside), cover * cover);
#ifdef COUNTRY
    light = behind_hills(light, direction, HAZE_COLOUR + glow, 1.0 / pixels_per_metre);
#endif
    // Air that is thicker than usual hides the sky too, from the horizon up.
    float depth = 110.0 * max(haze - 1.0 / 1900.0, 0.0) / max(direction.z, 1e-3);
    light = mix(light, HAZE_COLOUR + glow, depth / (1.0 + depth));
    // A little noise breaks up the bands that a dark sky would show.
    colour = vec4(tone_map(light) + hash(gl_FragCoord.xy) / 255.0, 0.0);
#else
    vec3 light = mix(clear_sky(direction), cloud_light, cover * cover);
#ifdef COUNTRY
    light = behind_hills(light, direction, HAZE_COLOUR, 1.0 / pixels_per_metre);
#endif
    colour = vec4(tone_map(light), 0.0);
#endif
}
#endif
