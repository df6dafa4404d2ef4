// Three ranges of hills round a ready-made place, or of bare mountains if DESERT is defined.
#include "light.glsl"
#include "pattern.glsl"

#ifdef DESERT
const vec3 HILL_ALBEDO = vec3(0.2, 0.145, 0.1);
const float HILL_HEIGHT = 0.085, CRAGS = 1.0;
#else
const vec3 HILL_ALBEDO = vec3(0.04, 0.085, 0.075);
const float HILL_HEIGHT = 0.034, CRAGS = 0.3;
#endif

// Metres at which they stand, and beyond which the ground gets no hazier. The air is clearer from
// high up, so it grows.
float distance_to_hills() { return 2400.0 + 90.0 * eye.z; }

vec3 behind_hills(vec3 sky, vec3 direction, vec3 air, float pixel) {
    vec2 bearing = normalize(direction.xy + 1e-6);
    vec3 hill = HILL_ALBEDO * (SKY_LIGHT + 0.4 * SUN_LIGHT);
    float crags = CRAGS * (0.22 * noise(21.0 * bearing) + 0.07 * noise(67.0 * bearing));
    for (int range = 0; range < 3; range++) {
        float near = float(range), swell = noise((3.0 + 1.7 * near) * bearing + 19.0 * near);
        float top = HILL_HEIGHT * (1.0 - 0.3 * near) * (0.75 + 1.2 * swell + crags * (1.0 - near));
        float cover = clamp((top - direction.z) / pixel + 0.5, 0.0, 1.0);
        float clear = 1.0 / (1.0 + haze * distance_to_hills() * (1.7 - 0.45 * near));
        sky = mix(sky, mix(air, hill, clear), cover);
    }
    return sky;
}
