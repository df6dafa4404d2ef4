// Feet on the stairs and ramps of a place that the frame knows.
#include <math.h>

#include "check.h"
#include "film.h"

#define PI 3.14159265358979
#define RISER 0.17
#define GOING 0.28

enum { CAST = 5, RISERS = 12 };

static uint32_t cast_member(int index) {
    return index == 0 ? film_shortest() : index == 1 ? film_tallest() : (uint32_t)index;
}

static terrain stair(double way) {
    return (terrain){1.5, RISERS * GOING, way * RISERS * RISER, false, KNOWN_STAIR};
}

static double height_of(const film *take, int index, int point) {
    const double *at = take->shots[index].at[point];
    return at[2] - terrain_surface(take->ground, at[0]);
}

static bool touches(const film *take, int index, int point) {
    return height_of(take, index, point) < 1e-3;
}

// The sole runs straight from the heel to under the ball, and from there to the toe.
static double lowest_of_soles(const film *take) {
    double lowest = INFINITY;
    for (const shot *moment = take->shots; moment < take->shots + take->count; moment++)
        for (int side = 0; side < 2; side++) {
            const double *ball = moment->at[side ? THRONG_RIGHT_BALL : THRONG_LEFT_BALL];
            for (int i = 0; i < 12; i++) {
                const double *end = moment->at[LEFT_HEEL + 2 * side + i % 2];
                double share = i / 12.0, x = end[0] + share * (ball[0] - end[0]);
                double z =
                    end[2] + share * (ball[2] - take->skeleton.rest[THRONG_LEFT_BALL][2] - end[2]);
                lowest = fmin(lowest, z - terrain_surface(take->ground, x));
            }
        }
    return lowest;
}

static void check_footing(const film *take) {
    footwork feet = film_footwork(take);
    assert_true(feet.contacts >= 20);
    assert_between(feet.slip, 0, 0.02);
    // A sole that straddles the crest of a ramp has it in its arch.
    assert_between(lowest_of_soles(take), take->ground.known == KNOWN_RAMP ? -0.012 : -0.003,
                   0.001);
    assert_between(feet.jolt, 0, 6);
    // A walker always stands on something, and a level sole at rest has both ends on it.
    for (int i = 1; i < take->count; i++) {
        int standing = 0;
        for (int heel = LEFT_HEEL; heel < POINT_COUNT; heel += 2) {
            const shot *now = &take->shots[i];
            int ends = touches(take, i, heel) + touches(take, i, heel + 1);
            standing += ends;
            if (ends && fabs(now->at[heel][2] - now->at[heel + 1][2]) < 1e-5 &&
                fabs(now->at[heel][2] - now[-1].at[heel][2]) < 1e-5)
                assert_int_equal(ends, 2);
        }
        if (!standing) fail_now("both feet are off the ground in shot %d\n", i);
    }
}

static void check_script(terrain ground, script_fn *script, double speed, double tick) {
    for (int i = 0; i < CAST; i++) {
        film take = film_shoot_on((film_def){cast_member(i), script, speed, 13, tick}, ground);
        check_footing(&take);
        free(take.shots);
    }
}

static cue pause_half_way(double time, double speed) {
    return (cue){.speed = time > 5.1 && time < 8 ? 0 : speed};
}

static cue slantwise(double time, double speed) {
    (void)time;
    return (cue){speed, 0.7, 0.7};
}

static cue turn_back(double time, double speed) {
    double heading = fmin(fmax(2 * (time - 6), 0), PI);
    return (cue){time > 5.5 && time < 8 ? 0 : speed, heading, heading};
}

// As a world does it: at a usual pace on the level, and slowly on the stair.
static cue slow_for_the_stair(double time, double speed) {
    double on = 1.5 / 1.34, off = on + RISERS * GOING / speed;
    return (cue){.speed = time > on && time < off ? speed : 1.34};
}

static void test_soles_land_on_treads_and_clear_every_nosing(void **state) {
    (void)state;
    for (int way = -1; way <= 1; way += 2) {
        check_script(stair(way), slow_for_the_stair, way > 0 ? 0.47 : 0.62, 0.1);
        check_script(stair(way), pause_half_way, 0.5, 0.04);
        check_script(stair(way), slantwise, 0.6, 0.1);
        check_script(stair(way), turn_back, 0.55, 0.1);
        check_script(stair(way), steady, 0.2, 0.25);
    }
}

// Of the left foot, in the middle of the flight; 0 if there is none.
static int next_landing(const film *take, int after) {
    for (int i = after + 1; i < take->count; i++) {
        double along = take->shots[i].at[LEFT_TOE][0] - take->ground.start;
        if (along > 0.7 && along < take->ground.length - 0.3 && touches(take, i, LEFT_TOE) &&
            !touches(take, i - 1, LEFT_TOE))
            return i;
    }
    return 0;
}

static void check_rhythm(uint32_t serial, double speed, double way, int treads_a_step) {
    terrain ground = {1.5, 30 * GOING, way * 30 * RISER, false, KNOWN_STAIR};
    film take = film_shoot_on((film_def){serial, steady, speed, 10 / speed, 0.1}, ground);
    int strides = 0, last = next_landing(&take, next_landing(&take, 0));
    for (int next; (next = next_landing(&take, last)) != 0; last = next, strides++) {
        const shot *landing = &take.shots[next];
        double rise = landing->at[LEFT_TOE][2] - take.shots[last].at[LEFT_TOE][2];
        assert_between(way * rise / RISER - 2 * treads_a_step, -0.02, 0.02);
        // The toes come first going down, and the whole sole going up.
        double heel = landing->at[LEFT_HEEL][2] - landing->at[LEFT_TOE][2];
        assert_between(heel, way > 0 ? -0.001 : 0.03, way > 0 ? 0.02 : 0.12);
        // The pelvis never turns back by more than a little.
        for (int i = last + 6; i < next; i++)
            assert_between(
                way * (take.shots[i].at[THRONG_HIPS][2] - take.shots[i - 6].at[THRONG_HIPS][2]),
                -0.015, 0.25 * speed);
    }
    assert_true(strides >= 9 / treads_a_step);
    free(take.shots);
}

static void test_a_step_is_one_tread_or_two_for_somebody_in_a_hurry(void **state) {
    (void)state;
    for (int i = 0; i < CAST; i++) {
        check_rhythm(cast_member(i), 0.35, 1, 1);
        check_rhythm(cast_member(i), 0.5, 1, 1);
        check_rhythm(cast_member(i), 0.65, -1, 1);
    }
    check_rhythm(film_tallest(), 1.2, 1, 2);
}

static void test_a_sole_lies_along_a_ramp(void **state) {
    (void)state;
    for (int way = -1; way <= 1; way += 2) {
        terrain ramp = {1.5, 6, 0.75 * way, false, KNOWN_RAMP};
        check_script(ramp, steady, 1.2, 0.1);
        film take = film_shoot_on((film_def){2, pause_half_way, 0.8, 7.5, 0.1}, ramp);
        for (int point = LEFT_HEEL; point < POINT_COUNT; point++)
            assert_between(height_of(&take, take.count - 1, point), -0.001, 0.003);
        free(take.shots);
    }
}

static void test_riders_of_an_escalator_stand_level_and_step_off_onto_the_floor(void **state) {
    (void)state;
    const terrain escalator = {1.02, 3, 1.75, true, KNOWN_RAMP};
    film take = film_shoot_on((film_def){3, steady, 0.5, 12, 0.1}, escalator);
    const shot *riding = &take.shots[(size_t)6 * FILM_RATE];
    for (int point = LEFT_HEEL; point < POINT_COUNT; point++) {
        assert_between(riding->at[point][2] - terrain_height(escalator, 3), -0.001, 0.003);
        for (int i = (int)(8.1 * FILM_RATE); i < take.count; i++)
            assert_between(take.shots[i].at[point][2] - escalator.rise, -0.001, 0.3);
    }
    free(take.shots);
}

// North at 0, 1.6, 0.2 and 0 m/s over 20 s, a right angle on the spot, and then up the steps.
static cue errand(double time, double speed) {
    const double speeds[] = {0, 1.6, 0.2, 0};
    if (time < 20) {
        int leg = (int)(time * 3 / 20);
        double share = time * 3 / 20 - leg;
        // Either smoothly, or in jumps.
        double pace = speed > 0 ? speeds[leg] + share * (speeds[leg + 1] - speeds[leg])
                                : speeds[(int)(time / 5)];
        return (cue){pace, PI / 2, PI / 2};
    }
    return (cue){time < 22 ? 0 : 0.47, 0, PI / 2 * fmax(21 - time, 0)};
}

static void test_no_foot_slides_through_starts_stops_a_turn_and_steps_of_17_by_28(void **state) {
    (void)state;
    for (int i = 0; i < 2 * CAST; i++) {
        film take = film_shoot_on((film_def){cast_member(i / 2), errand, i % 2, 35, 0.1}, stair(1));
        assert_between(take.shots[take.count - 1].at[THRONG_HIPS][2] - RISERS * RISER, 0.4, 1.2);
        check_footing(&take);
        // Whatever is within 2 cm of the surface might be taken to touch it.
        assert_between(film_footwork_within(&take, 0.02).slip, 0, 0.02);
        free(take.shots);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_soles_land_on_treads_and_clear_every_nosing),
        cmocka_unit_test(test_a_step_is_one_tread_or_two_for_somebody_in_a_hurry),
        cmocka_unit_test(test_a_sole_lies_along_a_ramp),
        cmocka_unit_test(test_riders_of_an_escalator_stand_level_and_step_off_onto_the_floor),
        cmocka_unit_test(test_no_foot_slides_through_starts_stops_a_turn_and_steps_of_17_by_28),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
