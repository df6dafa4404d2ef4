#include <math.h>

#include "check.h"
#include "film.h"

enum { CAST = 12 }; // How many different people play each script.

// Stands, walks, creeps round a corner and stands again, with no gentle changes of speed.
static cue stop_and_go(double time, double speed) {
    double turn = fmin(fmax(time - 5, 0), 1.57);
    return (cue){time < 1 ? 0 : time < 4 ? speed : time < 7 ? 0.2 : 0, turn, turn};
}

static cue speed_up_and_stop(double time, double speed) {
    return (cue){.speed = speed * fmax(sin(time / 2.5), 0)};
}

static cue turn_on_the_spot(double time, double speed) { return (cue){speed, 0, time < 1 ? 0 : 3}; }

static cue sidestep(double time, double speed) { return (cue){speed, time < 5 ? 1.57 : 3.14, 0}; }

static film_def walk_of(uint32_t serial, double speed) {
    return (film_def){.serial = serial, .script = steady, .speed = speed, .seconds = 5};
}

static uint32_t first_aged(float youngest, float oldest, uint32_t after) {
    for (uint32_t serial = after + 1;; serial++) {
        float age = throng_traits_draw(FILM_SEED, serial).age;
        if (age >= youngest && age <= oldest) return serial;
    }
}

static int next_landing(const film *take, int after) {
    for (int i = after + 1; i < take->count; i++)
        if (take->shots[i].at[LEFT_HEEL][2] < 1e-3 && take->shots[i - 1].at[LEFT_HEEL][2] >= 1e-3)
            return i;
    fail_now("the left heel does not land after shot %d\n", after);
}

// Of a point from the hips, along one axis.
static double range_of(const film *take, int point, int axis) {
    double low = INFINITY, high = -INFINITY;
    for (int i = 0; i < take->count; i++) {
        const shot *moment = &take->shots[i];
        double value = moment->at[point][axis] - moment->at[THRONG_HIPS][axis];
        low = fmin(low, value);
        high = fmax(high, value);
    }
    return high - low;
}

static void check_feet(script_fn *script, double speed, double tick, double most_jolt) {
    for (uint32_t i = 0; i < CAST; i++) {
        uint32_t serial = i ? i : first_aged(5, 7, 0);
        film take = film_shoot((film_def){serial, script, speed, 10, tick});
        footwork feet = film_footwork(&take);
        free(take.shots);
        assert_true(feet.contacts >= 8);
        assert_between(feet.slip, 0, 0.02);
        assert_between(feet.lowest, -0.001, 0.001);
        assert_between(feet.jolt, 0, most_jolt);
    }
}

// A joint that jumped by 5 cm between two shots would be a jolt of 6 m/s.
static void test_feet_neither_slide_nor_sink_at_any_steady_speed(void **state) {
    (void)state;
    const double speeds[] = {0.08, 0.3, 0.8, 1.34, 1.9, 3, 5};
    for (int i = 0; i < 7; i++) check_feet(steady, speeds[i], 0.1, 2 + 2 * speeds[i]);
}

static void test_feet_stay_planted_through_starts_stops_and_turns(void **state) {
    (void)state;
    check_feet(stop_and_go, 1.6, 0.1, 6);
    check_feet(speed_up_and_stop, 3.5, 0.1, 9);
    check_feet(turn_on_the_spot, 0, 0.1, 4);
    check_feet(sidestep, 0.4, 0.1, 4);
}

static void test_feet_stay_planted_whatever_the_length_of_a_tick(void **state) {
    (void)state;
    const double ticks[] = {0.004, 0.04, 0.25, 1};
    for (int i = 0; i < 4; i++) check_feet(stop_and_go, 1.3, ticks[i], 6);
}

static void test_a_stride_covers_the_ground_that_the_body_does(void **state) {
    (void)state;
    double last = 0;
    for (int i = 0; i < 5; i++) {
        double speed = 0.5 + 0.8 * i;
        film take = film_shoot(walk_of(first_aged(20, 40, 0), speed));
        int from = next_landing(&take, 0), to = next_landing(&take, from);
        double stride = take.shots[to].at[LEFT_HEEL][0] - take.shots[from].at[LEFT_HEEL][0];
        free(take.shots);
        assert_between(stride / (speed * (to - from) / FILM_RATE), 0.97, 1.03);
        assert_true(stride > last);
        if (i == 1) assert_between(stride, 1.15, 1.6); // 1.44 m in the ACCAD walk, on long legs.
        last = stride;
    }
}

static void test_a_walker_rolls_from_heel_to_toe(void **state) {
    (void)state;
    film take = film_shoot(walk_of(1, 1.3));
    char story[8] = "";
    int from = next_landing(&take, 0), to = next_landing(&take, from);
    for (int i = from, told = 0; i < to && told < 7; i++) {
        bool heel = take.shots[i].at[LEFT_HEEL][2] < 1e-3;
        bool toe = take.shots[i].at[LEFT_TOE][2] < 1e-3;
        char touch = "-htf"[heel + 2 * toe]; // Nothing, heel, toe or flat.
        if (!told || story[told - 1] != touch) story[told++] = touch;
    }
    free(take.shots);
    assert_string_equal(story, "hft-");
}

static double share_in_flight(double speed) {
    film take = film_shoot(walk_of(first_aged(20, 40, 0), speed));
    int flying = 0;
    for (int i = 0; i < take.count; i++) {
        double lowest = INFINITY;
        for (int point = LEFT_HEEL; point < POINT_COUNT; point++)
            lowest = fmin(lowest, take.shots[i].at[point][2]);
        flying += lowest > 1e-3;
    }
    free(take.shots);
    return (double)flying / take.count;
}

static void test_runners_leave_the_ground_and_walkers_never_do(void **state) {
    (void)state;
    assert_true(share_in_flight(1.8) == 0);
    assert_between(share_in_flight(3.5), 0.15, 0.5);
}

enum { SAMPLES = 16 };

// `captured` holds the thigh's and the knee's angles in degrees, through one stride. The foot comes
// down at the sample `landing`.
static void check_against_capture(double speed, const double captured[2][SAMPLES], int landing) {
    film take = film_shoot(walk_of(first_aged(18, 30, 0), speed));
    int from = next_landing(&take, FILM_RATE), period = next_landing(&take, from) - from;
    double ours[2][SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        const shot *moment = &take.shots[from + (i - landing) * period / SAMPLES];
        ours[0][i] = film_swing(moment, THRONG_LEFT_HIP, THRONG_LEFT_KNEE);
        ours[1][i] = ours[0][i] - film_swing(moment, THRONG_LEFT_KNEE, THRONG_LEFT_ANKLE);
    }
    free(take.shots);
    for (int joint = 0; joint < 2; joint++)
        assert_between(film_correlation(ours[joint], captured[joint], SAMPLES), 0.9, 1);
}

// Measured from Male 1 of ACCAD's Open Motion Project (The Ohio State University, CC BY 3.0).
static void test_thighs_and_knees_move_as_in_a_captured_walk_and_run(void **state) {
    (void)state;
    const double walk[2][SAMPLES] = {
        {28, 28, 27, 22, 16, 11, 6, 1, -4, -6, -1, 10, 20, 27, 29, 28},
        {8, 15, 23, 24, 23, 23, 24, 22, 23, 30, 44, 61, 66, 59, 41, 17}};
    const double run[2][SAMPLES] = {
        {40, 38, 34, 25, 10, -11, -25, -28, -24, -15, 2, 24, 41, 47, 46, 43},
        {29, 36, 49, 57, 54, 40, 30, 43, 70, 98, 120, 129, 119, 95, 64, 36}};
    check_against_capture(1.31, walk, 0);
    check_against_capture(4.94, run, 2);
}

static void test_bones_keep_their_lengths_and_joints_only_turn(void **state) {
    (void)state;
    const int parents[THRONG_JOINT_COUNT] = {0, 0, 1,  2,  3,  2, 5,  6,  2, 8,
                                             9, 0, 11, 12, 13, 0, 15, 16, 17};
    film take = film_shoot((film_def){2, speed_up_and_stop, 4, 9, 0.1});
    for (int i = 0; i < take.count; i += 7)
        for (int joint = 1; joint < THRONG_JOINT_COUNT; joint++) {
            const shot *moment = &take.shots[i];
            const float *from = take.skeleton.rest[parents[joint]], *to = take.skeleton.rest[joint];
            double rest = hypotf(hypotf(to[0] - from[0], to[1] - from[1]), to[2] - from[2]);
            assert_between(film_distance(moment, parents[joint], joint) - rest, -1e-4, 1e-4);
            const float(*m)[4] = moment->pose.joints[joint];
            float volume = m[0][0] * (m[1][1] * m[2][2] - m[1][2] * m[2][1]) -
                           m[0][1] * (m[1][0] * m[2][2] - m[1][2] * m[2][0]) +
                           m[0][2] * (m[1][0] * m[2][1] - m[1][1] * m[2][0]);
            assert_between(volume, 0.999, 1.001);
        }
    free(take.shots);
}

static void test_each_arm_swings_against_its_own_leg(void **state) {
    (void)state;
    film take = film_shoot(walk_of(1, 1.3));
    double arm[2 * FILM_RATE], leg[2 * FILM_RATE];
    for (int i = 0; i < 2 * FILM_RATE; i++) {
        arm[i] = film_swing(&take.shots[i], THRONG_LEFT_SHOULDER, THRONG_LEFT_HAND);
        leg[i] = film_swing(&take.shots[i], THRONG_LEFT_HIP, THRONG_LEFT_ANKLE);
    }
    free(take.shots);
    assert_between(film_correlation(arm, leg, 2 * FILM_RATE), -1, -0.8);
}

static void test_people_who_set_off_together_are_not_in_step(void **state) {
    (void)state;
    enum { WALKERS = 200 };
    static throng_person people[WALKERS];
    throng_frame *frame = NULL;
    assert_ok(throng_frame_create(FILM_SEED, NULL, &frame, &err));
    for (int tick = 0; tick < 12; tick++) {
        for (uint32_t i = 0; i < WALKERS; i++)
            people[i] = (throng_person){
                .serial = i + 1, .status = THRONG_WALKING, .x = 0.13 * tick, .vx = tick ? 1.3F : 0};
        assert_ok(throng_frame_record(frame, 0.1 * tick, people, WALKERS, sizeof *people, &err));
        int left_ahead = 0;
        for (uint32_t i = 0; i < WALKERS; i++) {
            throng_pose pose;
            throng_frame_pose(frame, i, &pose);
            left_ahead +=
                pose.joints[THRONG_LEFT_ANKLE][0][3] > pose.joints[THRONG_RIGHT_ANKLE][0][3];
        }
        assert_between(left_ahead, 0.38 * WALKERS, 0.62 * WALKERS);
    }
    throng_frame_destroy(frame);
}

typedef struct habits {
    double cadence, arm_swing, stoop;
} habits;

static habits mean_habits(float youngest, float oldest) {
    habits mean = {0};
    uint32_t serial = 0;
    for (int i = 0; i < CAST; i++) {
        serial = first_aged(youngest, oldest, serial);
        film take = film_shoot(walk_of(serial, 1.1));
        int from = next_landing(&take, 0);
        mean.cadence += (double)FILM_RATE / (next_landing(&take, from) - from) / CAST;
        mean.arm_swing += range_of(&take, THRONG_LEFT_HAND, 0) / take.traits.height / CAST;
        mean.stoop += film_swing(take.shots, THRONG_HEAD, THRONG_HIPS) / -CAST;
        free(take.shots);
    }
    return mean;
}

static void test_gait_follows_age(void **state) {
    (void)state;
    habits child = mean_habits(5, 8), adult = mean_habits(20, 40), old = mean_habits(78, 90);
    assert_true(child.cadence > 1.15 * adult.cadence);
    assert_true(old.cadence > 1.05 * adult.cadence);
    assert_true(old.arm_swing < 0.85 * adult.arm_swing);
    assert_true(old.stoop > adult.stoop + 5);
}

static void test_standing_people_shift_and_look_about_but_keep_their_feet_still(void **state) {
    (void)state;
    film take = film_shoot((film_def){.serial = 1, .script = steady, .seconds = 40});
    double sway = 0, look = 0;
    for (int i = 0; i < take.count; i++) {
        const shot *moment = &take.shots[i];
        sway = fmax(sway, fabs(moment->at[THRONG_HIPS][1]));
        look = fmax(look, fabsf(moment->pose.joints[THRONG_HEAD][1][0]));
        assert_true(moment->at[THRONG_LEFT_HAND][2] < moment->at[THRONG_CHEST][2]);
    }
    footwork feet = film_footwork(&take);
    free(take.shots);
    assert_between(sway, 0.02, 0.08);
    assert_between(look, 0.3, 0.9);
    assert_int_equal(feet.contacts, 4);
    assert_between(feet.slip, 0, 1e-4);
}

static void test_standing_people_rest_their_arms_in_different_ways(void **state) {
    (void)state;
    int behind = 0, in_front = 0, at_the_sides = 0;
    for (uint32_t serial = 1; behind + in_front + at_the_sides < 100; serial++) {
        film take = film_shoot((film_def){.serial = serial, .script = steady, .seconds = 0.05});
        const shot *moment = take.shots;
        bool together =
            film_distance(moment, THRONG_LEFT_HAND, THRONG_RIGHT_HAND) < 0.15 * take.traits.height;
        bool ahead = moment->at[THRONG_LEFT_HAND][0] > moment->at[THRONG_HIPS][0];
        free(take.shots);
        if (!take.unladen) continue;
        behind += together && !ahead;
        in_front += together && ahead;
        at_the_sides += !together;
    }
    assert_true(behind >= 8 && in_front >= 20 && at_the_sides >= 30);
}

static void test_people_who_stop_bring_their_feet_under_them(void **state) {
    (void)state;
    for (uint32_t serial = 1; serial <= CAST; serial++) {
        film take = film_shoot((film_def){serial, speed_up_and_stop, 1.5, 10, 0.1});
        const shot *last = &take.shots[take.count - 1];
        assert_between(film_swing(last, THRONG_LEFT_HIP, THRONG_LEFT_ANKLE), -13, 13);
        assert_between(film_swing(last, THRONG_RIGHT_HIP, THRONG_RIGHT_ANKLE), -13, 13);
        for (int point = LEFT_HEEL; point < POINT_COUNT; point++)
            assert_between(last->at[point][2], -0.001, 0.003);
        free(take.shots);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_feet_neither_slide_nor_sink_at_any_steady_speed),
        cmocka_unit_test(test_feet_stay_planted_through_starts_stops_and_turns),
        cmocka_unit_test(test_feet_stay_planted_whatever_the_length_of_a_tick),
        cmocka_unit_test(test_a_stride_covers_the_ground_that_the_body_does),
        cmocka_unit_test(test_a_walker_rolls_from_heel_to_toe),
        cmocka_unit_test(test_runners_leave_the_ground_and_walkers_never_do),
        cmocka_unit_test(test_thighs_and_knees_move_as_in_a_captured_walk_and_run),
        cmocka_unit_test(test_bones_keep_their_lengths_and_joints_only_turn),
        cmocka_unit_test(test_each_arm_swings_against_its_own_leg),
        cmocka_unit_test(test_people_who_set_off_together_are_not_in_step),
        cmocka_unit_test(test_gait_follows_age),
        cmocka_unit_test(test_standing_people_shift_and_look_about_but_keep_their_feet_still),
        cmocka_unit_test(test_standing_people_rest_their_arms_in_different_ways),
        cmocka_unit_test(test_people_who_stop_bring_their_feet_under_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
