#include "render/daylight.h"

// Late April at 50 degrees north. The sun rises at about 5:00 and sets at about 19:00.
#define LATITUDE 49.79F
#define DECLINATION 12.92F
#define LOWEST_CASTER 7.0F // Degrees. Longer shadows than this would outgrow their maps.
#define MOON_FROM (-3.0F)  // The sun's height at which neither casts any light.

static const vec3s moon = {{0.4545F, -0.5417F, 0.7071F}};

// By the sun's height, in degrees.
// clang-format off
static const struct {
    float height;
    float colours[8][3]; // In the order of throng_palette.
} keys[] = {
    {-14,       {{0.26F, 0.36F, 0.56F}, {0.110F, 0.150F, 0.270F}, {0.100F, 0.110F, 0.160F},
                 {0.030F, 0.042F, 0.095F}, {0.003F, 0.007F, 0.030F}, {0, 0, 0},
                 {0.050F, 0.058F, 0.095F}, {0.018F, 0.022F, 0.045F}}},
    {-7,        {{0.08F, 0.11F, 0.18F}, {0.200F, 0.250F, 0.460F}, {0.160F, 0.155F, 0.230F},
                 {0.130F, 0.150F, 0.340F}, {0.012F, 0.035F, 0.170F}, {0.55F, 0.17F, 0.04F},
                 {0.190F, 0.140F, 0.250F}, {0.045F, 0.055F, 0.140F}}},
    {MOON_FROM, {{0, 0, 0}, {0.380F, 0.390F, 0.600F}, {0.330F, 0.260F, 0.290F},
                 {0.420F, 0.320F, 0.480F}, {0.040F, 0.090F, 0.330F}, {1.50F, 0.42F, 0.04F},
                 {0.950F, 0.400F, 0.380F}, {0.170F, 0.150F, 0.300F}}},
    {2,         {{2.30F, 0.90F, 0.30F}, {0.540F, 0.510F, 0.680F}, {0.540F, 0.390F, 0.320F},
                 {0.800F, 0.560F, 0.540F}, {0.080F, 0.170F, 0.480F}, {2.40F, 0.85F, 0.08F},
                 {2.100F, 0.980F, 0.560F}, {0.420F, 0.340F, 0.470F}}},
    {10,        {{3.00F, 1.85F, 0.85F}, {0.560F, 0.590F, 0.730F}, {0.590F, 0.450F, 0.330F},
                 {0.920F, 0.820F, 0.800F}, {0.100F, 0.250F, 0.680F}, {1.50F, 0.80F, 0.20F},
                 {2.400F, 1.800F, 1.250F}, {0.700F, 0.660F, 0.780F}}},
    {25,        {{2.40F, 2.04F, 1.52F}, {0.470F, 0.560F, 0.700F}, {0.470F, 0.400F, 0.310F},
                 {0.740F, 0.920F, 1.140F}, {0.120F, 0.320F, 0.860F}, {0, 0, 0},
                 {2.300F, 2.200F, 2.050F}, {0.880F, 0.940F, 1.120F}}},
    {40,        {{2.40F, 2.04F, 1.52F}, {0.470F, 0.560F, 0.700F}, {0.470F, 0.400F, 0.310F},
                 {0.740F, 0.920F, 1.140F}, {0.120F, 0.320F, 0.860F}, {0, 0, 0},
                 {2.300F, 2.200F, 2.050F}, {0.880F, 0.940F, 1.120F}}},
    {54,        {{2.15F, 1.98F, 1.66F}, {0.470F, 0.560F, 0.700F}, {0.490F, 0.440F, 0.360F},
                 {0.740F, 0.930F, 1.180F}, {0.100F, 0.310F, 0.900F}, {0, 0, 0},
                 {2.300F, 2.260F, 2.200F}, {0.880F, 0.950F, 1.140F}}},
};
// clang-format on

static throng_palette palette_at(float height) {
    size_t next = 1;
    while (next + 1 < sizeof keys / sizeof *keys && keys[next].height < height) next++;
    float share = glm_percentc(keys[next - 1].height, keys[next].height, height);
    vec3s c[8];
    for (int i = 0; i < 8; i++)
        for (int k = 0; k < 3; k++)
            c[i].raw[k] = glm_lerp(keys[next - 1].colours[i][k], keys[next].colours[i][k], share);
    return (throng_palette){c[0], c[1], c[2], c[3], c[4], c[5], c[6], c[7]};
}

static vec3s sun_at(double hour) {
    float angle = glm_rad(15 * (float)(fmod(hour, 24) - 12)), latitude = glm_rad(LATITUDE);
    float polar = sinf(glm_rad(DECLINATION)), circle = cosf(glm_rad(DECLINATION));
    return (vec3s){{-circle * sinf(angle),
                    cosf(latitude) * polar - sinf(latitude) * circle * cosf(angle),
                    sinf(latitude) * polar + cosf(latitude) * circle * cosf(angle)}};
}

throng_daylight throng_daylight_at(double hour) {
    vec3s sun = sun_at(hour);
    float height = glm_deg(asinf(sun.z));
    throng_daylight day = {.colours = palette_at(height),
                           .sun = sun,
                           .caster = height < MOON_FROM ? moon : sun,
                           .lamps = 1 - glm_smoothstep(-6, 3, height),
                           .stars = 1 - glm_smoothstep(-14, -6, height)};
    if (height >= MOON_FROM && height < LOWEST_CASTER) {
        day.caster.z = hypotf(sun.x, sun.y) * tanf(glm_rad(LOWEST_CASTER));
        day.caster = glms_vec3_normalize(day.caster);
    }
    day.broad = day.lamps == 0 && day.colours.glow.x == 0;
    return day;
}
