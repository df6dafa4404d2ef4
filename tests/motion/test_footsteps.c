// The planner by itself, under what a controller may ask of it.
#include "check.h"
#include "motion/gait.h"
#include "motion/plane.h"
#include "motion/posture.h"

#define MOMENT 0.01F

static const throng_tread ADULT = {.leg = 0.83F,
                                   .stride = 1,
                                   .track = 0.06F,
                                   .stand = 0.13F,
                                   .stagger = 0.07F,
                                   .toe_out = 0.15F,
                                   .heel = 0.07F,
                                   .toe = 0.21F};

typedef struct stroll {
    float stance[2]; // The share of the time for which each foot is down.
    float step[2];   // How far each lands ahead of the other.
    float closest;   // That the ankles come.
    float widest;    // That a planted foot is from the line of travel.
} stroll;

static stroll stroll_with(throng_tread tread) {
    throng_travel travel = {.vx = 1.1F, .seconds = MOMENT};
    throng_gait gait = throng_gait_begin(&tread, travel, 0);
    stroll seen = {.closest = INFINITY};
    for (int i = -500; i < 5000; i++) {
        throng_gait last = gait;
        throng_gait_advance(&gait, &tread, travel, 1);
        for (int side = 0; i >= 0 && side < 2; side++) {
            throng_footprint own = throng_foot_print(&gait, side),
                             other = throng_foot_print(&gait, !side);
            seen.closest = least(seen.closest, length2d(own.x - other.x, own.y - other.y));
            if (throng_foot_phase(&gait, side) >= gait.duty) continue;
            seen.stance[side] += 1 / 5000.0F;
            seen.widest = most(seen.widest, fabsf(own.y));
            if (throng_foot_phase(&last, side) >= last.duty) seen.step[side] = own.x - other.x;
        }
    }
    return seen;
}

static void test_duty_is_added_to_the_time_that_a_foot_is_down(void **state) {
    (void)state;
    throng_tread careful = ADULT;
    careful.duty = 0.06F;
    assert_between(stroll_with(careful).stance[0] - stroll_with(ADULT).stance[0], 0.05, 0.07);
}

static void test_a_limp_shortens_the_sore_stance_and_the_step_taken_from_it(void **state) {
    (void)state;
    stroll even = stroll_with(ADULT);
    assert_between(even.step[0] - even.step[1], -0.005, 0.005);
    for (int sore = 0; sore < 2; sore++) {
        throng_tread tread = ADULT;
        tread.limp = sore == THRONG_RIGHT ? 1 : -1;
        stroll limp = stroll_with(tread);
        assert_between(limp.stance[sore] / limp.stance[!sore], 0.65, 0.85);
        assert_between(limp.step[!sore] / limp.step[sore], 0.5, 0.8);
    }
}

static void test_on_a_catwalk_feet_land_in_line_and_swing_round_each_other(void **state) {
    (void)state;
    throng_tread tread = ADULT;
    for (int i = 0; i < 2; i++) {
        tread.track = -0.01F * (float)i;
        stroll model = stroll_with(tread);
        assert_between(model.widest, 0, 0.02);
        assert_between(model.closest, 0.085, 0.13);
    }
}

static void test_the_neat_stance_is_reached_quickly_and_kept(void **state) {
    (void)state;
    for (int i = 0; i < 12; i++) {
        throng_tread tread = ADULT;
        // From a stand, and from every part of a stride.
        throng_travel travel = {.vx = i < 2 ? 0 : 1.3F, .seconds = 0.1F};
        throng_gait gait = throng_gait_begin(&tread, travel, 0.1F * (float)(i % 10));
        travel.vx = 0;
        for (int tick = 0; tick < 60; tick++) {
            tread.neat = least(0.3F * (float)(tick + 1), 1);
            throng_gait_advance(&gait, &tread, travel, 1);
            for (int side = 0; tick >= (i < 2 ? 9 : 16) && side < 2; side++) {
                throng_footprint print = throng_foot_print(&gait, side);
                float sign = side == THRONG_LEFT ? 1 : -1;
                assert_true(throng_foot_phase(&gait, side) < gait.duty);
                assert_between(print.x, -0.01, 0.01);
                assert_between(sign * print.y - THRONG_NEAT_STAND * tread.leg, -0.01, 0.01);
                assert_between(sign * print.twist - THRONG_NEAT_SPLAY, -0.035, 0.035);
            }
        }
    }
}

static void test_a_glance_goes_to_the_next_corner_before_the_body_does(void **state) {
    (void)state;
    const float aims[][3] = {{5, 0, 0}, {4, 2, 0.46F}, {4, -2, -0.46F}, {-4, 1, 1}, {0, 0, 0}};
    for (int i = 0; i < 5; i++) {
        throng_travel travel = {
            .vx = 1.3F, .seconds = 0.6F, .aim_x = aims[i][0], .aim_y = aims[i][1]};
        throng_gait gait = throng_gait_begin(&ADULT, travel, 0);
        throng_gait_advance(&gait, &ADULT, travel, 1);
        assert_between(gait.glance - aims[i][2], -0.1, 0.1);
        assert_true(gait.facing == 0);
    }
}

static void test_a_side_step_leads_with_the_near_foot_and_never_crosses(void **state) {
    (void)state;
    for (int near = 0; near < 2; near++) {
        throng_travel travel = {.seconds = MOMENT};
        throng_gait gait = throng_gait_begin(&ADULT, travel, 0);
        travel.vy = near == THRONG_LEFT ? 0.4F : -0.4F;
        int lifted = 0;
        for (int i = 0; i < 600; i++) {
            throng_gait_advance(&gait, &ADULT, travel, 1);
            if (!lifted) assert_true(throng_foot_phase(&gait, !near) < gait.duty);
            lifted += throng_foot_phase(&gait, near) >= gait.duty;
            assert_between(throng_foot_print(&gait, THRONG_LEFT).y -
                               throng_foot_print(&gait, THRONG_RIGHT).y,
                           0.09, 0.62);
        }
        assert_true(lifted > 100);
    }
}

static void test_prints_never_jump_while_the_tread_changes_at_every_tick(void **state) {
    (void)state;
    throng_tread tread = ADULT;
    throng_travel travel = {.vx = 1.2F, .seconds = 0.1F};
    throng_gait gait = throng_gait_begin(&tread, travel, 0), last = gait;
    for (int tick = 0; tick < 200; tick++) {
        float t = (float)tick;
        tread.stride = 1 + 0.25F * sinf(0.7F * t);
        tread.track = 0.05F + 0.06F * sinf(1.1F * t);
        tread.limp = sinf(0.3F * t);
        tread.duty = 0.06F * sinf(1.7F * t);
        for (int part = 1; part <= 100; part++) {
            throng_gait now = gait;
            throng_gait_advance(&now, &tread, travel, (float)part / 100);
            for (int side = 0; side < 2; side++) {
                throng_footprint a = throng_foot_print(&last, side),
                                 b = throng_foot_print(&now, side);
                assert_between(length2d(a.x - b.x, a.y - b.y), 0, 0.01);
            }
            last = now;
        }
        gait = last;
    }
}

static void test_directions_match_the_c_library(void **state) {
    (void)state;
    for (int i = -1000; i <= 1000; i++) {
        float angle = 0.01F * (float)i;
        vec way = direction(angle);
        assert_between(length2d(way.x - cosf(angle), way.y - sinf(angle)), 0, 2e-5);
    }
}

static void test_the_moments_between_two_gaits_are_those_that_following_gives(void **state) {
    (void)state;
    throng_gait gait = throng_gait_begin(&ADULT, (throng_travel){0}, 0);
    int even = 0;
    for (int tick = 0; tick < 600; tick++) {
        float speed = most(1.7F * sinf(0.03F * (float)tick), 0),
              heading = 2 * sinf(0.08F * (float)tick);
        throng_travel travel = {.vx = speed * cosf(heading),
                                .vy = speed * sinf(heading),
                                .heading = heading,
                                .seconds = 0.1F};
        throng_gait after = gait, followed = gait, between;
        float share = fraction(0.37F * (float)tick);
        throng_gait_advance(&after, &ADULT, travel, 1);
        throng_gait_advance(&followed, &ADULT, travel, share);
        throng_gait_between(&gait, &after, 0.1F * travel.vx, 0.1F * travel.vy, share, &between);
        for (int side = 0; side < 2 && throng_gait_is_even(&gait, &after, &travel);
             side++, even++) {
            throng_footprint exact = throng_foot_print(&followed, side),
                             quick = throng_foot_print(&between, side);
            assert_between(length2d(exact.x - quick.x, exact.y - quick.y), 0, 0.002);
            assert_between(exact.twist - quick.twist, -0.002, 0.002);
        }
        gait = after;
    }
    assert_true(even > 1100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_duty_is_added_to_the_time_that_a_foot_is_down),
        cmocka_unit_test(test_a_limp_shortens_the_sore_stance_and_the_step_taken_from_it),
        cmocka_unit_test(test_on_a_catwalk_feet_land_in_line_and_swing_round_each_other),
        cmocka_unit_test(test_the_neat_stance_is_reached_quickly_and_kept),
        cmocka_unit_test(test_a_glance_goes_to_the_next_corner_before_the_body_does),
        cmocka_unit_test(test_a_side_step_leads_with_the_near_foot_and_never_crosses),
        cmocka_unit_test(test_prints_never_jump_while_the_tread_changes_at_every_tick),
        cmocka_unit_test(test_the_moments_between_two_gaits_are_those_that_following_gives),
        cmocka_unit_test(test_directions_match_the_c_library),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
