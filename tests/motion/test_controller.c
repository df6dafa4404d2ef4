// Changing the controller: trees, state machines, layers, and what is refused.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "check.h"
#include "film.h"
#include "ration.h"

enum { SERIAL = 24 };

static film film_with(const char *changes, film_def def, direction how) {
    throng_controller *controller = NULL;
    assert_ok(throng_controller_create(changes, NULL, &controller, &err));
    how.controller = controller;
    film take = film_direct(def, how);
    throng_controller_destroy(controller);
    return take;
}

// Of the left upper arm from straight down, the way that the chest faces, in degrees.
static double arm_at(const film *take, double time) {
    const throng_pose *pose = &take->shots[(int)(time * FILM_RATE)].pose;
    const float(*shoulder)[4] = pose->joints[THRONG_LEFT_SHOULDER],
          (*elbow)[4] = pose->joints[THRONG_LEFT_ELBOW];
    double facing = atan2f(pose->joints[THRONG_CHEST][1][0], pose->joints[THRONG_CHEST][0][0]);
    double ahead =
        cos(facing) * (elbow[0][3] - shoulder[0][3]) + sin(facing) * (elbow[1][3] - shoulder[1][3]);
    return atan2(ahead, shoulder[2][3] - elbow[2][3]) * 45 / atan(1);
}

static cue speed_up(double time, double speed) { return (cue){.speed = speed * time}; }

static void test_a_blend_follows_its_input(void **state) {
    (void)state;
    film take = film_with("motions: {moving: {blend: speed, at: {0.5: {arms: {forwards: 0}}, 1.5: "
                          "{arms: {forwards: 80}}}}}",
                          (film_def){SERIAL, speed_up, 0.1, 19, 0.1}, (direction){0});
    assert_between(arm_at(&take, 4), -4, 4);
    assert_between(arm_at(&take, 10.2), 35, 45);
    assert_between(arm_at(&take, 18), 76, 84);
    free(take.shots);
}

static void test_strides_of_a_blend_keep_in_phase_with_the_feet(void **state) {
    (void)state;
    film take =
        film_with("motions: {a: {timing: stride, varies: 0, arms: {forwards: {swing: 20}}}, "
                  "b: {like: a, seconds: 7, arms: {forwards: {swing: 60}}}, "
                  "moving: {blend: speed, at: {0: a, 2: b}}}",
                  (film_def){SERIAL, steady, 1, 8, 0.1}, (direction){0});
    int landings = 0;
    for (int i = 1; i < take.count; i++) {
        if (take.shots[i].at[LEFT_HEEL][2] >= 1e-3 || take.shots[i - 1].at[LEFT_HEEL][2] < 1e-3)
            continue;
        assert_between(arm_at(&take, (double)i / FILM_RATE), 35, 45);
        landings++;
    }
    free(take.shots);
    assert_true(landings >= 5);
}

static void test_sub_states_are_entered_and_left_in_order(void **state) {
    (void)state;
    film take =
        film_with("actions: {salute: {lasts: 0}}, layers: {arms: {fade: 0.2, states: {down: {play: "
                  "{arms: {forwards: 0}}}, "
                  "up: {when: {action: salute}, leave: out, states: {"
                  "in: {play: {timing: once, arms: {forwards: 30}}, next: hold}, hold: {play: "
                  "{arms: {forwards: 60}}}, "
                  "out: {play: {timing: once, arms: {forwards: -30}}}}}}}}",
                  (film_def){SERIAL, steady, 0, 8, 0.1},
                  (direction){.styles = "walk", .calls = {{1, "salute", 3}}});
    const double times[] = {0.9, 1.1, 1.7, 3, 4.7, 6}, angles[] = {0, 15, 30, 60, -30, 0};
    for (int i = 0; i < 6; i++) assert_between(arm_at(&take, times[i]) - angles[i], -4, 4);
    free(take.shots);
}

static void test_an_action_with_a_motion_needs_no_state(void **state) {
    (void)state;
    film take = film_with("actions: {point: {left_arm: {forwards: 80}}}",
                          (film_def){SERIAL, steady, 1.2, 5, 0.1},
                          (direction){.calls = {{0.5, "point", 2}}});
    assert_between(arm_at(&take, 2), 70, 85);
    assert_between(arm_at(&take, 4), -30, 25);
    free(take.shots);
}

static void test_resting_arms_give_way_to_an_action_of_the_whole_body(void **state) {
    (void)state;
    for (uint32_t serial = 1; serial <= 16; serial++) {
        film take = film_with("actions: {reach: {timing: once, seconds: 6, hips: {lean: 2}, "
                              "left_arm: {forwards: 80}}}",
                              (film_def){serial, steady, 0, 10, 0.1},
                              (direction){.calls = {{7, "reach", 0}}});
        if (take.unladen) assert_between(arm_at(&take, 9.5), 65, 95);
        free(take.shots);
    }
}

static void test_a_motion_may_join_another_by_its_share(void **state) {
    (void)state;
    throng_controller *controller = NULL;
    assert_ok(throng_controller_create(
        "motions: {sleepwalk: {like: walk, arms: {forwards: 85}, join: walk, share: 3}}", NULL,
        &controller, &err));
    int asleep = 0;
    for (uint32_t serial = 1; serial <= 200; serial++) {
        film take = film_direct((film_def){serial, steady, 1.3, 0.01, 0.1},
                                (direction){.controller = controller, .styles = "walk"});
        asleep += arm_at(&take, 0) > 60;
        free(take.shots);
    }
    throng_controller_destroy(controller);
    assert_between(asleep, 130, 170);
}

static void test_a_style_swaps_only_its_own_motions(void **state) {
    (void)state;
    const char *changes = "styles: {zombie: {add: [walk, {arms: {forwards: 70}}]}}";
    film_def def = {SERIAL, steady, 1.3, 1, 0.1};
    film zombie = film_with(changes, def, (direction){.styles = "zombie"});
    film other = film_with(changes, def, (direction){.styles = "walk"});
    assert_between(arm_at(&zombie, 0.9) - arm_at(&other, 0.9), 50, 80);
    free(zombie.shots);
    free(other.shots);
}

static void test_an_entry_for_a_built_in_style_changes_only_its_own_keys(void **state) {
    (void)state;
    film_def def = {SERIAL, steady, 1.3, 0.5, 0.1};
    film changed = film_with("styles: {happy: {share: 20}}", def, (direction){.styles = "happy"});
    film plain = film_with(NULL, def, (direction){.styles = "happy"});
    assert_memory_equal(changed.shots, plain.shots, (size_t)plain.count * sizeof(shot));
    free(changed.shots);
    free(plain.shots);
}

static void test_a_jump_on_the_move_follows_a_change_to_the_jump(void **state) {
    (void)state;
    film take = film_with("motions: {jump: {like: jump, height: 0.9}}",
                          (film_def){SERIAL, steady, 1.3, 3, 0.1},
                          (direction){.styles = "walk", .calls = {{0.5, "jump", 0}}});
    double highest = 0;
    for (int i = 0; i < take.count; i++) highest = fmax(highest, take.shots[i].at[THRONG_HIPS][2]);
    assert_between(highest - take.skeleton.rest[THRONG_HIPS][2], 0.85, 1);
    free(take.shots);
}

static void test_an_action_may_hold_its_last_posture(void **state) {
    (void)state;
    film take =
        film_with("actions: {point: {timing: once, hold: yes, left_arm: {forwards: [0, 80]}}}",
                  (film_def){SERIAL, steady, 0, 8, 0.1},
                  (direction){.styles = "walk", .calls = {{0.1, "point", 0}, {5, NULL, 0}}});
    for (int second = 2; second <= 5; second++) assert_between(arm_at(&take, second), 75, 85);
    assert_between(arm_at(&take, 7.5), -35, 30);
    free(take.shots);
}

static void test_mistakes_are_named(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"motoins: {a: walk}", "unknown key 'motoins'; did you mean 'motions'?"},
        {"version: 2", "version is 2; expected 1"},
        {"motions: {a: wlak}", "unknown motion 'wlak'; did you mean 'walk'?"},
        {"motions: {a: b, b: a}", "holds itself"},
        {"motions: {stand: idle}", "holds itself"},
        {"motions: {a: {arms: {elbow: 400}}}", "elbow is 400; expected a number from -165 to 165"},
        {"motions: {a: {arms: {elbo: 4}}}", "did you mean 'elbow'?"},
        {"motions: {a: {arms: {elbow: {0.5: 1, 0.2: 3}}}}", "expected one after that of the key"},
        {"motions: {a: {arms: {elbow: {swing: 1, times: 1.5}}}}", "so that the loop closes"},
        {"motions: {a: {like: run}}", "made of keys"},
        {"motions: {a: {height: 1}}", "timing: once"},
        {"motions: {a: {blend: pace}}", "has no 'at'"},
        {"motions: {a: {blend: action, at: {0: walk}}}", "an amount to blend by"},
        {"motions: {a: {pick: {walk: 0}}}", "every share is 0"},
        {"motions: {a: {play: walk, share: 2}}", "expected 'join' beside it"},
        {"motions: {a: {clip: a.bvh}}", "a clip is a file"},
        {"motions: {walk: a.bvh}", "for a file {clip: FILE}"},
        {"motions: {jmup: {like: jump}}", "nothing plays the motion 'jmup'; did you mean 'jump'?"},
        {"styles: {a: {like: walk, join: walk}}", "under motions"},
        {"motions: {a b: walk}", "plain letters"},
        {"styles: {own: {share: 1}}", "which are taken"},
        {"styles: {a: {suits: {age: old}}}",
         "age is 'old'; expected yes, no, a number, or a range"},
        {"styles: {a: {carries: {left_hand: sword}}}", "unknown left_hand 'sword'"},
        {"layers: {arms: {states: {a: {play: walk, next: b}}}}", "unknown state 'b'"},
        {"layers: {arms: {states: {a: {fade: 1}}}}", "either 'play', or 'states'"},
        {"layers: {arms: {states: {a: {play: walk, when: {action: fly}}}}}",
         "unknown action 'fly'"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        throng_controller *controller;
        throng_error err = {THRONG_OK, ""};
        throng_status status = throng_controller_create(cases[i][0], NULL, &controller, &err);
        if (status != THRONG_BAD_INPUT || controller || !strstr(err.message, cases[i][1]))
            fail_now("%s gave '%s'\n", cases[i][0], err.message);
    }
}

static void test_a_tree_that_doubles_at_every_level_is_refused(void **state) {
    (void)state;
    char text[2048] = "motions: {m0: walk";
    size_t length = strlen(text);
    for (int i = 1; i <= 40; i++)
        length +=
            (size_t)snprintf(text + length, sizeof text - length, ", m%d: {add: [m%d, m%d]}%s", i,
                             i - 1, i - 1, i == 40 ? "}" : "");
    throng_controller *controller;
    throng_error err;
    assert_int_equal(throng_controller_create(text, NULL, &controller, &err), THRONG_BAD_INPUT);
    assert_non_null(strstr(err.message, "is too large"));
}

static void test_running_out_of_memory_leaks_nothing(void **state) {
    (void)state;
    throng_status status = THRONG_NO_MEMORY;
    for (int allowed = 0; status != THRONG_OK; allowed += 1 + allowed / 16) {
        ration blocks = {.left = allowed};
        throng_allocator allocator = {allocate_ration, release_ration, &blocks};
        throng_controller *controller;
        status = throng_controller_create("actions: {bow: {chest: {lean: [0, 40]}}}", &allocator,
                                          &controller, NULL);
        assert_true(status == THRONG_OK || (status == THRONG_NO_MEMORY && !controller));
        throng_controller_destroy(controller);
        assert_int_equal(blocks.held, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_blend_follows_its_input),
        cmocka_unit_test(test_strides_of_a_blend_keep_in_phase_with_the_feet),
        cmocka_unit_test(test_sub_states_are_entered_and_left_in_order),
        cmocka_unit_test(test_an_action_with_a_motion_needs_no_state),
        cmocka_unit_test(test_resting_arms_give_way_to_an_action_of_the_whole_body),
        cmocka_unit_test(test_a_motion_may_join_another_by_its_share),
        cmocka_unit_test(test_a_style_swaps_only_its_own_motions),
        cmocka_unit_test(test_an_entry_for_a_built_in_style_changes_only_its_own_keys),
        cmocka_unit_test(test_a_jump_on_the_move_follows_a_change_to_the_jump),
        cmocka_unit_test(test_an_action_may_hold_its_last_posture),
        cmocka_unit_test(test_mistakes_are_named),
        cmocka_unit_test(test_a_tree_that_doubles_at_every_level_is_refused),
        cmocka_unit_test(test_running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
