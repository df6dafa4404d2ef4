// Clips in a controller, on people in a running frame.
#include <stdio.h>
#include <string.h>
#include <throng/pose.h>

#include "base/memory.h"
#include "formats/clip_motion.h"
#include "formats/yaml.h"
#include "motion/frame.h"
#include "motion/solve.h"
#include "rehearsal.h"

#define TICK 0.1
enum { SHOTS = 10, CROWD = 24 }; // In a tick.

static const puppet_clip march = {.style = {mixamo_names, .arm_angle = TURN / 4}, .frames = 75};

typedef struct stage {
    throng_controller *controller;
    throng_cast *cast;
    throng_frame *frame;
    throng_person people[CROWD];
    uint32_t count;
    double time;
    // Of each person, since `forget`.
    footwork feet[CROWD];
    float highest_knee[CROWD], highest_hand[CROWD]; // In legs, from the hip and from the head.
    float furthest[CROWD];                          // Of the hips from their position, in legs.
    float leg[CROWD];
    // The most that a change from one shot to the next differs from the change before.
    float knee_jerk[CROWD], hips_jerk[CROWD], toe_jerk[CROWD]; // Degrees, and metres.
    snapshot earlier[CROWD][2];
} stage;

static void forget(stage *s) {
    for (uint32_t i = 0; i < s->count; i++) {
        s->feet[i] = (footwork){0};
        s->highest_knee[i] = s->highest_hand[i] = -INFINITY;
        s->furthest[i] = s->knee_jerk[i] = s->hips_jerk[i] = s->toe_jerk[i] = 0;
    }
}

// The first person is a child, and the second a tall adult.
static void set_stage(stage *s, const char *controller, uint32_t count) {
    static const char *const pins[][3] = {{"age", "5", "30"}, {"height", "1.1", "2.05"}};
    *s = (stage){.count = count};
    throng_arena arena = {0};
    const throng_node *root;
    assert_ok(
        throng_yaml_read(controller, (throng_origin){"c.yaml", 1, true}, &arena, &root, &err));
    assert_ok(throng_controller_build(root, throng_clip_motion, NULL, NULL, &s->controller, &err));
    throng_arena_clear(&arena);
    assert_ok(throng_cast_create(3, NULL, &s->cast, &err));
    for (uint32_t i = 0; i < 4; i++)
        assert_ok(
            throng_cast_pin(s->cast, 1 + i / 2, 1, pins[i % 2][0], pins[i % 2][1 + i / 2], &err));
    assert_ok(throng_cast_pin(s->cast, 0, THRONG_EVERYBODY, "left_hand", "none", &err));
    assert_ok(throng_cast_pin(s->cast, 0, THRONG_EVERYBODY, "right_hand", "none", &err));
    assert_ok(throng_frame_create(3, NULL, &s->frame, &err));
    throng_frame_set_cast(s->frame, s->cast);
    throng_frame_set_controller(s->frame, s->controller);
    for (uint32_t i = 0; i < count; i++)
        s->people[i] = (throng_person){.serial = i + 1, .y = 10.0 * i, .radius = 0.2F};
    forget(s);
}

static void strike(stage *s) {
    throng_frame_destroy(s->frame);
    throng_cast_destroy(s->cast);
    throng_controller_destroy(s->controller);
}

static void watch_jerks(stage *s, uint32_t i, const snapshot *shot) {
    const vec *a = s->earlier[i][0].at, *b = s->earlier[i][1].at, *c = shot->at;
    for (int side = 0; side < 2 && s->feet[i].shots > 2; side++) {
        int toe = SOLES + 2 * side + 1;
        s->knee_jerk[i] = most(s->knee_jerk[i], knee_jerk_of(a, b, c, side));
        s->toe_jerk[i] = most(s->toe_jerk[i], jerk_of(a[toe], b[toe], c[toe]));
        s->hips_jerk[i] =
            most(s->hips_jerk[i], jerk_of(a[THRONG_HIPS], b[THRONG_HIPS], c[THRONG_HIPS]));
    }
    s->earlier[i][0] = s->earlier[i][1];
    s->earlier[i][1] = *shot;
}

static void shoot(stage *s) {
    uint32_t count;
    const throng_figure *figures = throng_frame_figures(s->frame, &count);
    for (uint32_t i = 0; i < count; i++) {
        throng_skeleton body;
        throng_pose pose;
        throng_skeleton_of(figures[i].traits, &body);
        throng_frame_pose(s->frame, i, &pose);
        snapshot shot = snapshot_of(&body, &pose, (vec){(float)figures[i].x, 0, 0});
        watch_feet(&s->feet[i], &shot);
        watch_jerks(s, i, &shot);
        float leg = s->leg[i] = leg_of(&body);
        const vec *at = shot.at;
        s->highest_knee[i] =
            most(s->highest_knee[i], (at[THRONG_LEFT_KNEE].z - at[THRONG_LEFT_HIP].z) / leg);
        s->highest_hand[i] =
            most(s->highest_hand[i], (at[THRONG_RIGHT_HAND].z - at[THRONG_HEAD].z) / leg);
        s->furthest[i] =
            most(s->furthest[i],
                 length2d(at[THRONG_HIPS].x - (float)figures[i].x, at[THRONG_HIPS].y) / leg);
    }
}

static void go(stage *s, double speed, double seconds) {
    for (long tick = lround(seconds / TICK); tick > 0; tick--) {
        for (uint32_t i = 0; i < s->count; i++) {
            s->people[i].status = speed > 0 ? THRONG_WALKING : THRONG_WAITING;
            s->people[i].vx = (float)speed;
            s->people[i].x += speed * TICK;
        }
        assert_ok(throng_frame_record(s->frame, s->time += TICK, s->people, s->count,
                                      sizeof *s->people, &err));
        for (int shot = 1 - SHOTS; shot <= 0; shot++) {
            throng_frame_seek(s->frame, s->time + shot * TICK / SHOTS);
            shoot(s);
        }
    }
}

static bool marches(const stage *s, uint32_t person) { return s->highest_knee[person] > -0.39F; }

static void assert_planted(const stage *s, const char *what) {
    // A half turn on a toe is exact only for a foot of the usual length for its leg.
    float most_slip = strstr(what, "dance") ? 0.04F : 0.02F;
    for (uint32_t i = 0; i < s->count; i++) {
        const footwork *feet = &s->feet[i];
        if (feet->slip > most_slip || feet->lowest < -0.01F || feet->contacts < 4)
            fail_now("%s: person %u slips %.4f and sinks %.4f in %d contacts\n", what, i + 1,
                     feet->slip, -feet->lowest, feet->contacts);
    }
}

static void test_a_clip_replaces_the_walk_with_planted_feet_through_starts_and_stops(void **state) {
    (void)state;
    puppet_save_bvh(march, "march.bvh");
    stage s;
    set_stage(&s, "motions: {walk: {clip: march.bvh}}\n", 2);
    assert_ok(throng_frame_set_styles(s.frame, 1, 2, "walk", &err));
    go(&s, 0, 1);
    assert_false(marches(&s, 0) || marches(&s, 1));
    go(&s, 1.1, 4);
    go(&s, 0.5, 2);
    go(&s, 0, 2);
    assert_true(marches(&s, 0) && marches(&s, 1));
    assert_planted(&s, "march");
    strike(&s);
}

static void test_at_the_clip_s_pace_people_take_its_strides(void **state) {
    (void)state;
    puppet_save_bvh(march, "march.bvh");
    stage s;
    set_stage(&s, "styles: {march: {clip: march.bvh}}\n", CROWD);
    assert_ok(throng_frame_set_styles(s.frame, 1, CROWD, "march", &err));
    go(&s, PUPPET_STRIDE / PUPPET_PERIOD, 2);
    forget(&s);
    go(&s, PUPPET_STRIDE / PUPPET_PERIOD, 10);
    assert_planted(&s, "march");
    // Each has a stride of their own about the clip's. Heels and toes make four contacts in one.
    double sum = 0, adults = 0;
    for (uint32_t i = 0; i < CROWD; i++) {
        assert_true(marches(&s, i));
        if (fabsf(s.leg[i] - PUPPET_LEG) > 0.08F) continue;
        sum += 10 * PUPPET_STRIDE / PUPPET_PERIOD / ((s.feet[i].contacts - 2) / 4.0);
        adults++;
    }
    assert_between(sum / adults / PUPPET_STRIDE, 0.92, 1.05);
    strike(&s);
}

static void test_a_clip_that_joins_the_walk_is_taken_by_some(void **state) {
    (void)state;
    puppet_save_bvh(march, "march.bvh");
    stage s;
    set_stage(&s, "motions: {mine: {clip: march.bvh, join: walk, share: 1}}\n", CROWD);
    assert_ok(throng_frame_set_styles(s.frame, 1, CROWD, "walk", &err));
    go(&s, 1.1, 3);
    int marching = 0;
    for (uint32_t i = 0; i < CROWD; i++) marching += marches(&s, i);
    assert_between(marching, 0.2 * CROWD, 0.8 * CROWD);
    assert_planted(&s, "joined");
    strike(&s);
}

static void perform(stage *s, const char *keys, double seconds) {
    char text[2400];
    (void)snprintf(text, sizeof text, "actions: {mine: {%s}}\n", keys);
    set_stage(s, text, 2);
    go(s, 0, 1);
    for (uint32_t serial = 1; serial <= 2; serial++)
        assert_ok(throng_frame_act(s->frame, serial, "mine", seconds, &err));
    go(s, 0, seconds + 1.5);
    assert_planted(s, keys);
}

static void test_a_clip_is_an_action(void **state) {
    (void)state;
    puppet_clip wave = march;
    wave.act = PUPPET_WAVE;
    puppet_save_bvh(wave, "wave.bvh");
    stage s;
    perform(&s, "clip: wave.bvh", 4);
    assert_true(s.highest_hand[0] > 0 && s.highest_hand[1] > 0);
    forget(&s);
    go(&s, 0, 1);
    assert_true(s.highest_hand[0] < -0.3F && s.highest_hand[1] < -0.3F);
    strike(&s);
}

static void test_a_clip_that_travels_and_turns_is_kept_on_the_spot_without_a_slide(void **state) {
    (void)state;
    puppet_clip round = march;
    round.act = PUPPET_ROUND;
    puppet_save_bvh(round, "round.bvh");
    static const char *const uses[] = {"clip: round.bvh, as: loop", "clip: round.bvh, as: once",
                                       "clip: round.bvh, loop: [0.1, 1.8], as: loop"};
    for (size_t i = 0; i < LENGTH(uses); i++) {
        stage s;
        perform(&s, uses[i], 5);
        for (uint32_t person = 0; person < 2; person++) {
            assert_true(s.feet[person].contacts > 10);
            assert_between(s.furthest[person], 0, 0.5);
        }
        strike(&s);
    }
}

// The most that a point's step from `a` to `b` differs from its step from `b` to `c`.
static float jolt_of(const throng_posture *a, const throng_posture *b, const throng_posture *c) {
    const throng_skeleton body = body_of(30, 1.8F);
    const throng_posture *const rows[3] = {a, b, c};
    snapshot shots[3];
    for (int k = 0; k < 3; k++) {
        throng_pose pose;
        throng_solve_posture(&body, rows[k], &pose);
        shots[k] = snapshot_of(&body, &pose, (vec){0});
    }
    float jolt = 0;
    for (int p = 0; p < POINTS; p++)
        jolt = most(
            jolt, length(subtract(add(shots[0].at[p], shots[2].at[p]), scale(shots[1].at[p], 2))));
    return jolt;
}

static void test_a_loop_closes_without_a_pop(void **state) {
    (void)state;
    puppet_clip round = march;
    round.act = PUPPET_ROUND;
    puppet_save_bvh(round, "round.bvh");
    throng_motion loop;
    assert_ok(throng_clip_bake(load_clip("clip: round.bvh, as: loop"), NULL, &loop, &err));
    assert_between(loop.seconds, 2 * PUPPET_PERIOD - 0.02, 2 * PUPPET_PERIOD + 0.02);
    const throng_posture *first = loop.rows, *last = first + loop.row_count - 1;
    float within = 0;
    for (const throng_posture *row = first + 1; row < last; row++)
        within = most(within, jolt_of(row - 1, row, row + 1));
    assert_between(jolt_of(first, last, first), 0, 1e-4);
    assert_between(jolt_of(last - 1, first, first + 1), 0, 1.1 * within);
    assert_between(within, 0, 0.05);
    throng_release(NULL, loop.rows);
}

static void test_captures_keep_their_feet_planted_as_walks_runs_and_actions(void **state) {
    (void)state;
    static const struct {
        const char *name, *motion;
        double speed;
    } gaits[] = {{"mocap/accad_walk.bvh", "walk", 1.3},
                 {"mocap/cmu_12_01_walk.bvh", "walk", 1},
                 {"mocap/accad_run.bvh", "run", 4}};
    static const char *const actions[] = {
        "mocap/cmu_05_06_dance.bvh", "mocap/accad_run_jump_walk.bvh", "mocap/fair_wave_hello.bvh"};
    if (!shared_file("mocap")) {
        skip();
        return;
    }
    char text[2200];
    stage s;
    for (size_t i = 0; i < LENGTH(gaits); i++) {
        (void)snprintf(text, sizeof text, "motions: {%s: {clip: '%s'}}\n", gaits[i].motion,
                       shared_file(gaits[i].name));
        set_stage(&s, text, 2);
        assert_ok(throng_frame_set_styles(s.frame, 1, 2, "walk", &err));
        go(&s, gaits[i].speed, 5);
        assert_planted(&s, text);
        strike(&s);
    }
    for (size_t i = 0; i < 2 * LENGTH(actions); i++) {
        (void)snprintf(text, sizeof text, "clip: '%s', as: %s", shared_file(actions[i / 2]),
                       i % 2 ? "loop" : "once");
        perform(&s, text, 8);
        assert_between(s.furthest[1], 0, 1.5);
        strike(&s);
    }
}

static void assert_smooth(const stage *s, const char *what, float knee, float hips, float toe) {
    for (uint32_t i = 0; i < s->count; i++)
        if (s->knee_jerk[i] > knee || s->hips_jerk[i] > hips || s->toe_jerk[i] > toe)
            fail_now("%s: person %u jerks a knee by %.1f, the hips by %.4f and a toe by %.4f\n",
                     what, i + 1, s->knee_jerk[i], s->hips_jerk[i], s->toe_jerk[i]);
}

static void test_captures_in_a_crowd_neither_flick_a_knee_nor_hop(void **state) {
    (void)state;
    static const char *const walks[] = {"mocap/accad_walk.bvh", "mocap/cmu_12_01_walk.bvh"};
    if (!shared_file("mocap")) {
        skip();
        return;
    }
    char text[2200];
    stage s;
    for (size_t i = 0; i < LENGTH(walks); i++) {
        (void)snprintf(text, sizeof text, "motions: {walk: {clip: '%s'}}\n", shared_file(walks[i]));
        set_stage(&s, text, 4);
        assert_ok(throng_frame_set_styles(s.frame, 1, 4, "walk", &err));
        go(&s, 1.2, 2);
        forget(&s);
        go(&s, 1.2, 3);
        assert_smooth(&s, text, 15, 0.006F, 0.02F);
        strike(&s);
    }
    (void)snprintf(text, sizeof text, "clip: '%s'", shared_file("mocap/cmu_05_06_dance.bvh"));
    perform(&s, text, 8);
    assert_smooth(&s, text, 20, 0.022F, 0.1F);
    strike(&s);
}

static throng_status note_file(void *context, const char *path, throng_error *err) {
    (void)err;
    size_t used = strlen(context);
    (void)snprintf((char *)context + used, 256 - used, "%s ", path);
    return THRONG_OK;
}

static void test_the_example_controller_loads_its_clip(void **state) {
    (void)state;
    throng_controller *controller;
    assert_ok(throng_controller_load(EXAMPLES "clips/controller.yaml", &controller, &err));
    assert_true(throng_controller_action(controller, "mark_time") > 0);
    throng_controller_destroy(controller);
    const throng_skeleton body = body_of(30, 1.8F);
    const throng_clip *clip = load_clip("clip: '" EXAMPLES "clips/march.bvh'");
    assert_between(worst_limb(clip, &body, PUPPET_MARCH, 0), 0, 4);
}

static void test_paths_are_relative_to_the_file_that_names_them(void **state) {
    (void)state;
    write_text("m.yaml", "to: 2\n");
    char heard[256] = "";
    puppet_save_bvh(march, "march.bvh");
    const char *text = "{clip: march.bvh, map: m.yaml}";
    throng_arena arena = {0};
    const throng_node *entry;
    throng_motion motion;
    assert_ok(throng_yaml_read(text, (throng_origin){"./c.yaml", 1, true}, &arena, &entry, &err));
    assert_ok(throng_clip_motion(&(throng_clip_listener){.has_read = note_file, .context = heard},
                                 entry, NULL, NULL, &motion, &err));
    assert_string_equal(heard, "./march.bvh ./m.yaml ");
    assert_int_equal(motion.timing, THRONG_BY_STRIDE);
    throng_release(NULL, motion.rows);
    throng_arena_clear(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandbox_test(test_a_clip_replaces_the_walk_with_planted_feet_through_starts_and_stops),
        sandbox_test(test_at_the_clip_s_pace_people_take_its_strides),
        sandbox_test(test_a_clip_that_joins_the_walk_is_taken_by_some),
        sandbox_test(test_a_clip_is_an_action),
        sandbox_test(test_a_clip_that_travels_and_turns_is_kept_on_the_spot_without_a_slide),
        sandbox_test(test_a_loop_closes_without_a_pop),
        sandbox_test(test_captures_keep_their_feet_planted_as_walks_runs_and_actions),
        sandbox_test(test_captures_in_a_crowd_neither_flick_a_knee_nor_hop),
        sandbox_test(test_the_example_controller_loads_its_clip),
        sandbox_test(test_paths_are_relative_to_the_file_that_names_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
