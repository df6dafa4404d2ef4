// Poses in bulk, through the public calls alone.
#include <math.h>
#include <string.h>

#include <throng/throng.h>

#include "check.h"

enum { CROWD = 601 }; // Prime, so that the last batch and the last task are both partial.

typedef struct stage {
    throng_controller *controller;
    throng_frame *frame;
    throng_poser *poser;
    throng_person_pose poses[2][CROWD];
} stage;

static int open_stage(void **state) {
    stage *s = *state = calloc(1, sizeof *s);
    if (!s || throng_controller_create(NULL, NULL, &s->controller, NULL) != THRONG_OK ||
        throng_frame_create(5, NULL, &s->frame, NULL) != THRONG_OK)
        return 1;
    throng_frame_set_controller(s->frame, s->controller);
    return throng_poser_create(NULL, &s->poser, NULL) != THRONG_OK;
}

static int close_stage(void **state) {
    stage *s = *state;
    throng_poser_destroy(s->poser);
    throng_frame_destroy(s->frame);
    throng_controller_destroy(s->controller);
    free(s);
    return 0;
}

// People stand, walk and run, a metre apart along y, and do every action. With `churn`, some are
// away.
static void record_tick(stage *s, int tick, bool churn) {
    static throng_person people[CROWD];
    uint32_t count = 0;
    for (uint32_t i = 0; i < CROWD; i++) {
        if (churn && i % 50 == (uint32_t)tick % 50) continue;
        float speed = (float)(i % 3 * (i % 3));
        people[count++] = (throng_person){.serial = i + 1,
                                          .x = 0.1 * tick * speed,
                                          .y = i,
                                          .vx = speed,
                                          .wheelchair = i % 29 == 0,
                                          .action = tick > 2 ? i % 11 : 0};
    }
    assert_ok(throng_frame_record(s->frame, 0.1 * tick, people, count, sizeof *people, &err));
}

static void read_poses(stage *s, const throng_pose_detail *detail, int into) {
    assert_ok(throng_poser_read(s->poser, s->frame, detail, s->poses[into], CROWD,
                                sizeof **s->poses, &err));
}

static void test_lanes_and_threads_never_change_a_pose(void **state) {
    stage *s = *state;
    for (int tick = 0; tick < 40; tick++) {
        record_tick(s, tick, false);
        if (tick % 8 != 7) continue;
        throng_frame_seek(s->frame, 0.1 * tick - 0.03);
        read_poses(s, NULL, 0);
        for (throng_simd simd = THRONG_SIMD_PLAIN; throng_simd_name(simd); simd++) {
            if (!throng_simd_available(simd)) continue;
            throng_poser_def def;
            throng_poser_def_init(&def);
            def.simd = simd;
            def.threads = 1 + simd;
            throng_poser *other = NULL;
            assert_ok(throng_poser_create(&def, &other, &err));
            assert_ok(throng_poser_read(other, s->frame, NULL, s->poses[1], CROWD,
                                        sizeof **s->poses, &err));
            throng_poser_destroy(other);
            assert_memory_equal(s->poses[0], s->poses[1], sizeof s->poses[0]);
        }
    }
}

static void test_a_pose_and_its_skeleton_agree(void **state) {
    stage *s = *state;
    for (int tick = 0; tick < 20; tick++) record_tick(s, tick, false);
    read_poses(s, NULL, 0);
    for (const throng_person_pose *pose = s->poses[0]; pose < s->poses[0] + CROWD; pose++) {
        throng_person_skeleton rest;
        assert_ok(throng_frame_read_skeleton(s->frame, pose->serial, &rest, sizeof rest, &err));
        for (uint32_t joint = 1; joint < THRONG_POSE_JOINTS; joint++) {
            int32_t parent = throng_pose_joint_parent(joint);
            // A shoulder may shrug.
            double give = strstr(throng_pose_joint_name(joint), "shoulder") ? 0.07 : 1e-4;
            for (int r = 0; r < 3; r++) {
                const float *row = pose->joints[parent][r];
                double carried = row[3];
                for (int c = 0; c < 3; c++)
                    carried += row[c] * (rest.joints[joint][c] - rest.joints[parent][c]);
                assert_between(carried - pose->joints[joint][r][3], -give, give);
            }
        }
        for (int point = 0; point < 4; point++)
            assert_between(pose->soles[point / 2][point % 2][2], -0.002, 1.3);
    }
    assert_null(throng_pose_joint_name(THRONG_POSE_JOINTS));
    assert_int_equal(throng_pose_joint_parent(0), -1);
}

static void test_far_people_are_posed_less_often_while_others_come_and_go(void **state) {
    stage *s = *state;
    throng_pose_detail detail;
    throng_pose_detail_init(&detail);
    detail.far_distance = 500;
    int posed[CROWD + 1] = {0};
    for (int shot = 0; shot < 60; shot++) {
        if (shot % 3 == 0) record_tick(s, shot / 3, true);
        throng_frame_seek(s->frame, (shot - 2) / 30.0);
        read_poses(s, &detail, 0);
        read_poses(s, NULL, 1);
        detail.kept = throng_frame_count(s->frame);
        for (uint32_t i = 0; i < detail.kept; i++) {
            const throng_person_pose *cheap = &s->poses[0][i], *full = &s->poses[1][i];
            assert_true(cheap->serial == full->serial && cheap->x == full->x &&
                        cheap->y == full->y);
            if (cheap->y > 500) assert_true(isnan(cheap->time));
            if (cheap->y < 490) assert_between(full->time - cheap->time, 0, cheap->y / 890 + 0.01);
            if (cheap->time != full->time) continue;
            assert_memory_equal(cheap, full, sizeof *full);
            posed[cheap->serial]++;
        }
    }
    assert_int_equal(posed[25], 60);
    assert_between(posed[121], 14, 19);
    assert_between(posed[481], 3, 8);
}

static void test_a_small_array_is_refused(void **state) {
    stage *s = *state;
    record_tick(s, 0, false);
    throng_error err;
    assert_int_equal(
        throng_poser_read(s->poser, s->frame, NULL, s->poses[0], 600, sizeof **s->poses, &err),
        THRONG_FULL);
    assert_string_equal(err.message,
                        "capacity is 600; expected room for the 601 people in the frame");
    assert_int_equal(throng_poser_read(s->poser, s->frame, NULL, s->poses[0], CROWD, 8, &err),
                     THRONG_BAD_ARGUMENT);
}

static void test_a_frame_may_change_its_controller_while_people_act(void **state) {
    stage *s = *state;
    for (int tick = 0; tick < 20; tick++) record_tick(s, tick, false);
    throng_controller *stiff = NULL;
    assert_ok(throng_controller_create(
        "layers: {body: {states: {only: {play: {hips: {rise: 2}}}}}}", NULL, &stiff, &err));
    throng_frame_set_controller(s->frame, stiff);
    record_tick(s, 20, false);
    read_poses(s, NULL, 0);
    for (int i = 0; i < CROWD; i++) assert_between(s->poses[0][i].soles[0][0][2], 1.99, 2.9);
    throng_frame_set_controller(s->frame, NULL);
    record_tick(s, 21, false);
    throng_controller_destroy(stiff);
    read_poses(s, NULL, 0);
    for (int i = 0; i < CROWD; i++) assert_between(s->poses[0][i].soles[0][0][2], -0.01, 1.3);
}

#define stage_test(test) cmocka_unit_test_setup_teardown(test, open_stage, close_stage)

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(test_lanes_and_threads_never_change_a_pose),
        stage_test(test_a_pose_and_its_skeleton_agree),
        stage_test(test_far_people_are_posed_less_often_while_others_come_and_go),
        stage_test(test_a_small_array_is_refused),
        stage_test(test_a_frame_may_change_its_controller_while_people_act),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
