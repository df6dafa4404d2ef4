// The built-in walk and run against captured ones, measured as validate/gait.py does.
#include <math.h>

#include "check.h"
#include "film.h"

enum { HIP, KNEE, SAMPLES = 20, PEOPLE = 4 };

// Degrees of flexion, through a stride that starts with the ankle furthest ahead of the hip.
typedef struct capture {
    double speed, ranges[2], curves[2][SAMPLES];
} capture;

// Means over the strides of Male 1 of ACCAD's Open Motion Project (The Ohio State University,
// CC BY 3.0), whose legs are this many metres long.
#define CAPTURED_LEG 0.92
static const capture walk = {
    1.29,
    {36.0, 62.7},
    {{26, 27, 27, 25, 21, 17, 12, 8, 3, -2, -5, -7, -5, 3, 12, 20, 26, 29, 28, 26},
     {7, 13, 21, 26, 27, 26, 25, 25, 23, 22, 22, 28, 39, 54, 66, 69, 64, 52, 33, 14}}};
static const capture run = {
    4.95,
    {76.5, 100.6},
    {{42, 39, 37, 33, 27, 15, 0, -14, -24, -26, -21, -14, -4, 11, 29, 42, 49, 50, 48, 45},
     {30, 30, 40, 51, 58, 56, 49, 36, 31, 42, 63, 86, 106, 121, 127, 121, 107, 85, 60, 39}}};

static double flexion(const shot *moment, int joint) {
    double thigh = film_swing(moment, THRONG_LEFT_HIP, THRONG_LEFT_KNEE);
    return joint == HIP ? thigh : thigh - film_swing(moment, THRONG_LEFT_KNEE, THRONG_LEFT_ANKLE);
}

static double reach(const shot *moment) {
    return moment->at[THRONG_LEFT_ANKLE][0] - moment->at[THRONG_LEFT_HIP][0];
}

static int next_stride(const film *take, int at) {
    while (reach(&take->shots[at]) > 0) at++;
    int furthest = at;
    while (at + 1 < take->count &&
           (reach(&take->shots[at]) > 0 || reach(&take->shots[furthest]) <= 0))
        if (reach(&take->shots[++at]) > reach(&take->shots[furthest])) furthest = at;
    return furthest;
}

static uint32_t next_young_man(uint32_t serial) {
    for (;;) {
        throng_traits traits = throng_traits_draw(FILM_SEED, ++serial);
        if (!traits.female && traits.age >= 20 && traits.age <= 35 && fabsf(traits.build) < 0.35F)
            return serial;
    }
}

// Adds one person's share. Bodies move alike at speeds that go with the root of their legs' length.
static void add_stride(uint32_t serial, double speed, capture *sum) {
    throng_skeleton body;
    throng_skeleton_of(throng_traits_draw(FILM_SEED, serial), &body);
    double leg = body.rest[THRONG_LEFT_HIP][2] - body.rest[THRONG_LEFT_ANKLE][2];
    film take = film_shoot((film_def){.serial = serial,
                                      .script = steady,
                                      .speed = speed * sqrt(leg / CAPTURED_LEG),
                                      .seconds = 6});
    int from = next_stride(&take, 2 * FILM_RATE), period = next_stride(&take, from) - from;
    for (int joint = HIP; joint <= KNEE; joint++) {
        double low = INFINITY, high = -INFINITY;
        for (int i = 0; i < period; i++) {
            low = fmin(low, flexion(&take.shots[from + i], joint));
            high = fmax(high, flexion(&take.shots[from + i], joint));
        }
        sum->ranges[joint] += (high - low) / PEOPLE;
        for (int i = 0; i < SAMPLES; i++)
            sum->curves[joint][i] +=
                flexion(&take.shots[from + (i * period + SAMPLES / 2) / SAMPLES], joint) / PEOPLE;
    }
    free(take.shots);
}

static void check_against(const capture *captured) {
    capture ours = {0};
    for (uint32_t i = 0, serial = 0; i < PEOPLE; i++)
        add_stride(serial = next_young_man(serial), captured->speed, &ours);
    for (int joint = HIP; joint <= KNEE; joint++) {
        assert_between(film_correlation(ours.curves[joint], captured->curves[joint], SAMPLES), 0.9,
                       1);
        assert_between(ours.ranges[joint] / captured->ranges[joint], 0.8, 1.2);
    }
}

static void test_a_walker_s_hips_and_knees_move_as_far_and_when_a_captured_one_s_do(void **state) {
    (void)state;
    check_against(&walk);
}

static void test_so_do_a_runner_s(void **state) {
    (void)state;
    check_against(&run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_walker_s_hips_and_knees_move_as_far_and_when_a_captured_one_s_do),
        cmocka_unit_test(test_so_do_a_runner_s),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
