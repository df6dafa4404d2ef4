// The clear sky, from the haze at the horizon to blue overhead.
#include "light.glsl"

vec3 clear_sky(vec3 direction) {
    float low = 1.0 - clamp(direction.z, 0.0, 1.0);
    low *= low;
    low *= low;
    return mix(ZENITH_COLOUR, HAZE_COLOUR, low * (0.45 + 0.55 * low * low));
}
