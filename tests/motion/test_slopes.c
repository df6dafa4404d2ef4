// Feet on stairs, ramps and escalators.
#include <math.h>

#include "check.h"
#include "film.h"

enum { CAST = 8 };

static cue pause_half_way(double time, double speed) {
    return (cue){.speed = time > 6 && time < 10 ? 0 : speed};
}

// The height over the ground of the lower sole, taken under its middle.
static double clearance(const shot *moment, terrain ground) {
    double least = INFINITY;
    for (int heel = LEFT_HEEL; heel < POINT_COUNT; heel += 2) {
        const double *back = moment->at[heel], *front = moment->at[heel + 1];
        least =
            fmin(least, fmin(back[2], front[2]) - terrain_height(ground, (back[0] + front[0]) / 2));
    }
    return least;
}

// A frame learns of a slope only when the body reaches it, so a foot may miss by more at the ends.
static void check_flight(terrain ground, script_fn *script, double speed, double most) {
    for (uint32_t serial = 1; serial <= CAST; serial++) {
        film take = film_shoot_on((film_def){serial, script, speed, 18, 0.1}, ground);
        assert_true(take.shots[take.count - 1].at[THRONG_HIPS][0] > ground.start + ground.length);
        for (int i = 0; i < take.count; i++) {
            double along = take.shots[i].at[THRONG_HIPS][0] - ground.start;
            double limit = along > 0.6 && along < ground.length - 0.6 ? most : 2.5 * most;
            assert_between(clearance(&take.shots[i], ground), -limit, limit);
        }
        assert_between(film_footwork(&take).jolt, 0, 6);
        free(take.shots);
    }
}

static void test_feet_keep_to_a_stair_up_down_and_at_rest(void **state) {
    (void)state;
    check_flight((terrain){1, 5, 3, false, UNKNOWN_FLIGHT}, steady, 0.47, 0.08);
    check_flight((terrain){1, 5, -3, false, UNKNOWN_FLIGHT}, steady, 0.62, 0.08);
    check_flight((terrain){1, 5, 3, false, UNKNOWN_FLIGHT}, pause_half_way, 0.5, 0.08);
}

static void test_feet_keep_to_a_ramp(void **state) {
    (void)state;
    check_flight((terrain){2, 12, 1, false, UNKNOWN_FLIGHT}, steady, 1.2, 0.02);
    check_flight((terrain){2, 12, -1, false, UNKNOWN_FLIGHT}, steady, 1.34, 0.02);
}

static void test_soles_lie_along_a_ramp_that_has_only_been_learnt(void **state) {
    (void)state;
    const terrain ramp = {1, 12, 1, false, UNKNOWN_FLIGHT};
    film take = film_shoot_on((film_def){1, pause_half_way, 1, 9.5, 0.1}, ramp);
    for (int point = LEFT_HEEL; point < POINT_COUNT; point++) {
        const double *at = take.shots[take.count - 1].at[point];
        assert_between(at[2] - terrain_height(ramp, at[0]), -0.004, 0.004);
    }
    free(take.shots);
}

static void test_those_who_are_carried_stand_and_then_walk_on(void **state) {
    (void)state;
    const terrain escalator = {1, 5, 3, true, UNKNOWN_FLIGHT};
    for (uint32_t serial = 1; serial <= CAST; serial++) {
        film take = film_shoot_on((film_def){serial, steady, 0.5, 16, 0.1}, escalator);
        const shot *settled = &take.shots[(size_t)5 * FILM_RATE];
        for (int i = 0; i < 6 * FILM_RATE; i++)
            for (int point = LEFT_HEEL; point < POINT_COUNT; point++) {
                double seconds = (double)i / FILM_RATE;
                const double *then = settled->at[point], *now = settled[i].at[point];
                assert_between(now[0] - then[0] - 0.5 * seconds, -0.005, 0.005);
                assert_between(now[2] - then[2] - 0.3 * seconds, -0.005, 0.005);
            }
        double widest = 0;
        for (int i = 14 * FILM_RATE; i < take.count; i++) {
            widest = fmax(widest, film_distance(&take.shots[i], LEFT_HEEL, RIGHT_HEEL));
            assert_between(clearance(&take.shots[i], escalator), -0.002, 0.002);
        }
        assert_true(widest > 0.25);
        free(take.shots);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_feet_keep_to_a_stair_up_down_and_at_rest),
        cmocka_unit_test(test_feet_keep_to_a_ramp),
        cmocka_unit_test(test_soles_lie_along_a_ramp_that_has_only_been_learnt),
        cmocka_unit_test(test_those_who_are_carried_stand_and_then_walk_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
