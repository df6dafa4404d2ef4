// Three ranges of hills round a ready-made place, or of bare mountains if DESERT is defined. Each
// sinks into the haze at its foot, as the ground does on its way there.
#include "light.glsl"
#include "pattern.glsl"

#ifdef DESERT
const vec3 HILL_ALBEDO = vec3(0.2, 0.145, 0.1);
const float HILL_HEIGHT = 0.085, CRAGS = 1.0;
#else
const vec3 HILL_ALBEDO = vec3(0.04, 0.085, 0.075);
const float HILL_HEIGHT = 0.034, CRAGS = 0.3;
#endif

vec3 behind_hills(vec3 sky, vec3 direction, vec3 air, float pixel) {
    vec2 bearing = normalize(direction.xy + 1e-6);
    // In mist they are lost, and from high up they flatten into the land.
    float clarity = min(1.0 / (1900.0 * haze), 1.0) / (1.0 + 0.002 * eye.z);
    vec3 hill = HILL_ALBEDO * (SKY_LIGHT + 0.4 * SUN_LIGHT);
    float crags = CRAGS * (0.22 * noise(21.0 * bearing) + 0.07 * noise(67.0 * bearing));
    for (int range = 0; range < 3; range++) {
        float near = float(range), swell = noise((3.0 + 1.7 * near) * bearing + 19.0 * near);
        float top = HILL_HEIGHT * (1.0 - 0.3 * near) * (0.75 + 1.2 * swell + crags * (1.0 - near));
        float cover = clamp((top - direction.z) / pixel + 0.5, 0.0, 1.0);
        float clear = (0.36 + 0.17 * near) * clarity * smoothstep(-0.004 / eye.z, 0.0002 * eye.z + 0.002, direction.z);
        sky = mix(sky, mix(air, hill, clear), cover * min(4.0 * clarity, 1.0));
    }
    return sky;
}
