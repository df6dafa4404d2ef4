#include "people/traits.h"

#include <math.h>

#include "base/random.h"
#include "people/curve.h"

// The numbers of the body's random stream.
enum { DRAW_SEX, DRAW_AGE, DRAW_HEIGHT, DRAW_BUILD, DRAW_PACE, DRAW_FORM };

static double clamp(double x, double low, double high) {
    return x < low ? low : x > high ? high : x;
}

// People in a street: fewer children and very old people than a census counts.
static const knot age_by_quantile[] = {{0, 5},     {0.045, 12}, {0.10, 18},  {0.35, 30}, {0.61, 45},
                                       {0.82, 60}, {0.96, 75},  {0.995, 85}, {1, 90}};

// Medians in metres, within 2 cm of the WHO's 2007 reference up to 19 years; then estimates.
static const knot male_height_by_age[] = {{5, 1.11},  {8, 1.29},  {12, 1.50},
                                          {14, 1.64}, {16, 1.74}, {19, 1.77},
                                          {45, 1.77}, {70, 1.73}, {90, 1.68}};
static const knot female_height_by_age[] = {{5, 1.10},  {8, 1.28},  {12, 1.52}, {14, 1.60},
                                            {17, 1.64}, {45, 1.64}, {70, 1.60}, {90, 1.54}};

// Weidmann's (1993) free speeds, in metres a second, from 20 to 70 years; the ends are estimates.
static const knot speed_by_age[] = {{5, 1.05},  {10, 1.33}, {15, 1.55}, {20, 1.62},
                                    {30, 1.54}, {40, 1.48}, {50, 1.41}, {60, 1.27},
                                    {70, 1.07}, {80, 0.85}, {90, 0.68}};

// The spread of body mass has a long upper tail.
static const knot build_by_deviation[] = {{-2.6, -1}, {-1, -0.45}, {0, 0}, {1, 0.33}, {2.4, 1}};

static uint64_t draw(uint64_t seed, uint32_t serial, uint32_t index) {
    return throng_random(seed, THRONG_STREAM_BODY, serial, index);
}

// The next of a series of bytes, each from 0 to 255.
static int next_byte(uint64_t *bits) {
    int byte = (int)(*bits & 0xffU);
    *bits >>= 8;
    return byte;
}

// The sum of two dice: within THRONG_PROPORTION_STEPS of zero, and most often near it.
static int8_t next_proportion(uint64_t *bits) {
    int dice = next_byte(bits);
    return (int8_t)(dice % 8 + dice / 8 % 8 - THRONG_PROPORTION_STEPS);
}

static throng_form draw_form(uint64_t bits) {
    // Few people train, and those who do stand well out.
    static const knot muscle_by_byte[] = {{0, -13}, {40, -6}, {200, 4}, {238, 9}, {255, 15}};
    uint64_t more = throng_mix(bits);
    throng_form form = {0};
    form.head = next_byte(&bits) % THRONG_HEAD_TEMPLATE_COUNT;
    form.torso = next_byte(&bits) % THRONG_TORSO_TEMPLATE_COUNT;
    form.arms = next_byte(&bits) % THRONG_ARM_TEMPLATE_COUNT;
    form.legs = next_byte(&bits) % THRONG_LEG_TEMPLATE_COUNT;
    form.muscle = (int8_t)FOLLOW(muscle_by_byte, next_byte(&bits));
    form.leg_length = next_proportion(&more);
    form.arm_length = next_proportion(&more);
    form.shoulders = next_proportion(&more);
    form.hips = next_proportion(&more);
    form.depth = next_proportion(&more);
    form.head_size = next_proportion(&more);
    return form;
}

double throng_median_height(bool female, double age) {
    return female ? FOLLOW(female_height_by_age, age) : FOLLOW(male_height_by_age, age);
}

throng_traits throng_traits_draw(uint64_t seed, uint32_t serial) {
    return throng_traits_given(seed, serial, NAN, NAN, NAN);
}

throng_traits throng_traits_given(uint64_t seed, uint32_t serial, double sex, double years,
                                  double bulk) {
    bool female = throng_uniform(draw(seed, serial, DRAW_SEX)) < 0.5;
    double age = FOLLOW(age_by_quantile, throng_uniform(draw(seed, serial, DRAW_AGE)));
    if (!isnan(sex)) female = sex != 0;
    if (!isnan(years)) age = years;
    double median = throng_median_height(female, age);
    double tallness = clamp(throng_normal(draw(seed, serial, DRAW_HEIGHT)), -3, 3);
    double build = FOLLOW(build_by_deviation, throng_normal(draw(seed, serial, DRAW_BUILD)));
    return (throng_traits){.female = female,
                           .age = (float)age,
                           .height = (float)(median * (1 + 0.04 * tallness)),
                           .build = (float)(isnan(bulk) ? build * clamp(age / 25, 0.5, 1) : bulk),
                           .form = draw_form(draw(seed, serial, DRAW_FORM))};
}

float throng_traits_childhood(throng_traits traits) {
    double grown = traits.female ? 16 : 18;
    return (float)clamp((grown - traits.age) / (grown - 5), 0, 1);
}

double throng_traits_speed(throng_traits traits, uint64_t seed, uint32_t serial) {
    // Weidmann's curve averages 1.40 over these ages; the factors bring that to his overall 1.34.
    double usual = FOLLOW(speed_by_age, traits.age) * (traits.female ? 0.935 : 1.0);
    double burden = 1 - 0.1 * clamp(traits.build, 0, 1);
    double pace = 1 + 0.13 * clamp(throng_normal(draw(seed, serial, DRAW_PACE)), -2, 2);
    return usual * burden * pace;
}

double throng_traits_mass(throng_traits traits) {
    // The body mass index runs from 18 through 24 to 35 in adults, and is two thirds of that at 5.
    double index = 24 + (traits.build > 0 ? 11.0 : 6.0) * traits.build;
    return index * (1 - throng_traits_childhood(traits) / 3.0) * traits.height * traits.height;
}

double throng_traits_radius(throng_traits traits) {
    // A body is wider than it is deep, so its circle is a little less than half its shoulders.
    double share = traits.female ? 0.112 : 0.116;
    double radius = traits.height * share * (1 + (traits.build > 0 ? 0.16 : 0.08) * traits.build);
    return clamp(radius, 0, 0.23); // The broadest turn a shoulder, so all pass a gate of 0.5 m.
}
