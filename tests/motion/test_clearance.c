// How feet leave level ground and meet it again.
#include <math.h>

#include "check.h"
#include "film.h"

#define PI 3.14159265358979

static cue backwards(double time, double speed) {
    (void)time;
    return (cue){speed, PI, 0};
}

// Sets off sideways, and gathers speed while turning to face that way, as after a jam in a door.
static cue swerve(double time, double speed) {
    double since = fmax(fmod(time, 4) - 1, 0), course = 1.5 * floor(time / 4 + 1);
    return (cue){speed * (1 - exp(-since / 0.4)), course, course - 1.5 * exp(-since / 0.4)};
}

static film shoot(int member, script_fn *script, double speed) {
    uint32_t serial = member == 0   ? film_shortest()
                      : member == 1 ? film_tallest()
                                    : (uint32_t)member;
    return film_shoot((film_def){serial, script, speed, 8, 0.1});
}

static void test_a_swinging_foot_is_3_cm_up_before_it_has_gone_2(void **state) {
    (void)state;
    const double speeds[] = {0.2, 0.7, 1.34, 1.8, 3};
    for (int i = 0; i < 6 * 6; i++) {
        film take = i % 6 < 5 ? shoot(i / 6, steady, speeds[i % 6]) : shoot(i / 6, backwards, 0.6);
        footwork feet = film_footwork_within(&take, 0.03);
        free(take.shots);
        assert_true(feet.contacts >= 16);
        assert_between(feet.slip, 0, 0.02);
    }
}

static void test_a_step_back_lands_on_the_toes(void **state) {
    (void)state;
    film take = shoot(2, backwards, 0.6);
    int landings = 0;
    for (const shot *now = take.shots + FILM_RATE; now < take.shots + take.count; now++) {
        if (now->at[LEFT_TOE][2] >= 1e-3 || now[-1].at[LEFT_TOE][2] < 1e-3) continue;
        landings++;
        assert_between(now->at[LEFT_HEEL][2], 0.03, 0.1);
    }
    free(take.shots);
    assert_true(landings >= 5);
}

static void test_the_pelvis_does_not_spring_up_when_a_foot_left_behind_lifts(void **state) {
    (void)state;
    for (int member = 0; member < 10; member++) {
        film take = shoot(member, swerve, 1.4);
        for (const shot *now = take.shots + 4; now < take.shots + take.count; now++)
            assert_between(now->at[THRONG_HIPS][2] - now[-4].at[THRONG_HIPS][2], -0.06, 0.06);
        assert_between(film_footwork(&take).slip, 0, 0.02);
        free(take.shots);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_swinging_foot_is_3_cm_up_before_it_has_gone_2),
        cmocka_unit_test(test_a_step_back_lands_on_the_toes),
        cmocka_unit_test(test_the_pelvis_does_not_spring_up_when_a_foot_left_behind_lifts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
