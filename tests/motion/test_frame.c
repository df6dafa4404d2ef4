#include <math.h>
#include <string.h>

#include "check.h"
#include "motion/frame.h"
#include "ration.h"

static int create_frame(void **state) {
    return throng_frame_create(3, NULL, (throng_frame **)state, NULL) != THRONG_OK;
}

static int destroy_frame(void **state) {
    throng_frame_destroy(*state);
    return 0;
}

static void record(throng_frame *frame, double time, const throng_person *people, uint32_t count) {
    assert_ok(throng_frame_record(frame, time, people, count, sizeof *people, &err));
}

static const throng_figure *figures_at(throng_frame *frame, double time, uint32_t expected) {
    throng_frame_seek(frame, time);
    uint32_t count;
    const throng_figure *figures = throng_frame_figures(frame, &count);
    assert_int_equal(count, expected);
    return figures;
}

static void assert_poses_near(const throng_pose *a, const throng_pose *b, double tolerance) {
    for (int joint = 0; joint < THRONG_JOINT_COUNT; joint++)
        for (int i = 0; i < 12; i++)
            assert_between(a->joints[joint][i / 4][i % 4] - b->joints[joint][i / 4][i % 4],
                           -tolerance, tolerance);
}

static void test_a_frame_is_empty_until_somebody_is_recorded(void **state) {
    figures_at(*state, 1, 0);
    record(*state, 2, NULL, 0);
    figures_at(*state, 2, 0);
}

static void test_people_are_matched_by_serial_whatever_their_order(void **state) {
    const throng_person first[] = {{.serial = UINT32_MAX, .x = 9}, {.serial = 4, .x = 1}};
    const throng_person second[] = {{.serial = 4, .x = 1.2}, {.serial = UINT32_MAX, .x = 8.9}};
    record(*state, 0, first, 2);
    record(*state, 0.1, second, 2);
    const throng_figure *figures = figures_at(*state, 0.025, 2);
    assert_int_equal(figures[0].serial, 4);
    assert_between(figures[0].x, 1.0499, 1.0501);
    assert_between(figures[1].x, 8.9749, 8.9751);
    // A look holds its height in 120ths of a metre.
    assert_between(120 * (figures[0].traits.height - throng_traits_draw(3, 4).height), -0.5, 0.5);
}

static void test_headings_turn_the_short_way_round(void **state) {
    record(*state, 0, &(throng_person){.heading = 3}, 1);
    record(*state, 0.1, &(throng_person){.heading = -3}, 1);
    assert_between(fabsf(figures_at(*state, 0.05, 1)->heading), 3.14, 3.15);
}

static void test_times_outside_the_records_are_clamped(void **state) {
    record(*state, 1, &(throng_person){.x = 2}, 1);
    record(*state, 1.5, &(throng_person){.x = 2.5}, 1);
    assert_true(figures_at(*state, -5, 1)->x == 2 && throng_frame_time(*state) == 1);
    assert_true(figures_at(*state, 99, 1)->x == 2.5 && throng_frame_time(*state) == 1.5);
    assert_true(figures_at(*state, NAN, 1)->x == 2.5);
}

static void test_people_are_shown_from_their_first_record_to_their_last(void **state) {
    const throng_person first[] = {{.serial = 2}, {.serial = 3}, {.serial = 7}};
    const throng_person second[] = {{.serial = 1}, {.serial = 3}, {.serial = 5}, {.serial = 9}};
    record(*state, 0.2, first, 3);
    record(*state, 3 * 0.1, second, 4);
    assert_int_equal(figures_at(*state, 0.2, 3)[2].serial, 7);
    assert_int_equal(figures_at(*state, 0.25, 1)[0].serial, 3);
    assert_int_equal(figures_at(*state, 9 / 30.0, 4)[2].serial, 5); // Just short of 3 * 0.1.
    record(*state, 0.4, first, 3);
    assert_int_equal(figures_at(*state, 0.35, 1)[0].serial, 3);
    assert_int_equal(figures_at(*state, 0.4, 3)[0].serial, 2);
}

static void test_a_pose_does_not_depend_on_who_else_comes_and_goes(void **state) {
    enum { CROWD = 500, WATCHED = 250 };
    static throng_person people[CROWD];
    throng_frame *alone = NULL;
    assert_ok(throng_frame_create(3, NULL, &alone, &err));
    uint32_t count = 0, place = 0;
    for (uint32_t tick = 0; tick < 30; tick++) {
        throng_person walker = {.serial = WATCHED, .x = 0.13 * tick, .vx = 1.3F};
        record(alone, 0.1 * tick, &walker, 1);
        count = place = 0;
        for (walker.serial = CROWD; walker.serial > 0; walker.serial--) {
            if (walker.serial != WATCHED && (walker.serial * 7 + tick) % 11 < 4) continue;
            place += walker.serial < WATCHED;
            walker.y = 5.0 * walker.serial - 5.0 * WATCHED; // Too far off to be company.
            people[count++] = walker;
        }
        record(*state, 0.1 * tick, people, count);
    }
    assert_int_equal(figures_at(*state, 3, count)[place].serial, WATCHED);
    throng_pose expected, actual;
    throng_frame_pose(alone, 0, &expected);
    throng_frame_pose(*state, place, &actual);
    assert_poses_near(&actual, &expected, 0);
    throng_frame_destroy(alone);
}

static void test_a_new_record_takes_up_where_the_last_left_off(void **state) {
    throng_person person = {.serial = 1, .x = 5e6, .y = -4e6}; // Map coordinates.
    record(*state, 0, &person, 1);
    for (int tick = 1; tick < 60; tick++) {
        throng_pose before, after;
        throng_frame_pose(*state, 0, &before);
        person.x += 0.01 * (tick % 25);
        person.heading = sinf((float)tick / 5);
        record(*state, 0.1 * tick, &person, 1);
        throng_frame_seek(*state, 0.1 * (tick - 1) + 1e-6);
        throng_frame_pose(*state, 0, &after);
        assert_poses_near(&after, &before, 1e-3);
        throng_frame_seek(*state, 0.1 * tick);
    }
}

static void test_somebody_moved_far_in_one_tick_does_not_fly_there(void **state) {
    record(*state, 0, &(throng_person){.x = 0}, 1);
    throng_pose before, after;
    throng_frame_pose(*state, 0, &before);
    record(*state, 0.1, &(throng_person){.x = 500}, 1);
    throng_frame_pose(*state, 0, &after);
    assert_poses_near(&after, &before, 0.1);
    assert_true(figures_at(*state, 0.05, 1)->x == 0);
}

static void test_absurd_but_finite_movement_gives_a_finite_pose(void **state) {
    const double gaps[] = {1e-8, 1e-3, 0.1, 1, 1e6}, jumps[] = {0, 0.49, -2.4, 24, 1e7};
    throng_person person = {.vx = 1e9F};
    double time = 0;
    record(*state, time, &person, 1);
    for (int i = 0; i < 100; i++) {
        time = i < 75 ? time + gaps[i % 4] : time + gaps[1 + i % 4];
        person.x += jumps[i / 4 % 5];
        person.heading = 1e30F * (float)i;
        record(*state, time, &person, 1);
        throng_pose pose;
        throng_frame_pose(*state, 0, &pose);
        assert_poses_near(&pose, &(throng_pose){0}, 2.5);
    }
}

static void refuse(throng_frame *frame, double time, const throng_person *people, size_t size,
                   const char *words) {
    throng_error err;
    assert_int_equal(throng_frame_record(frame, time, people, 2, size, &err), THRONG_BAD_ARGUMENT);
    if (!strstr(err.message, words)) fail_now("\"%s\" lacks \"%s\"\n", err.message, words);
    assert_true(figures_at(frame, 9, 1)->x == 6 && throng_frame_time(frame) == 1);
}

static void test_a_bad_record_is_refused_and_changes_nothing(void **state) {
    const size_t size = sizeof(throng_person);
    const throng_person good[] = {{.serial = 1}, {.serial = 2}};
    record(*state, 1, &(throng_person){.x = 6}, 1);
    refuse(*state, 1, good, size, "after the last record");
    refuse(*state, NAN, good, size, "time is");
    refuse(*state, 2, good, 8, "size is 8");
    refuse(*state, 2, NULL, size, "people is NULL");
    refuse(*state, 2, (throng_person[]){{.serial = 8}, {.serial = 8}}, size, "serial 8");
    refuse(*state, 2, (throng_person[]){{.serial = 1}, {.serial = 5, .y = NAN}}, size, "person 5");
}

static void test_people_may_be_part_of_larger_structs(void **state) {
    const struct {
        throng_person person;
        double more[3];
    } people[] = {{.person.serial = 1}, {.person = {.serial = 2, .y = 4}}};
    assert_ok(throng_frame_record(*state, 0, &people->person, 2, sizeof *people, &err));
    assert_true(figures_at(*state, 0, 2)[1].y == 4);
}

static void test_running_out_of_memory_keeps_the_last_record(void **state) {
    (void)state;
    const throng_person people[] = {{.serial = 1}, {.serial = 2}, {.serial = 3}};
    throng_status status = THRONG_NO_MEMORY;
    for (int allowed = 0; status != THRONG_OK; allowed++) {
        ration blocks = {.left = 1000};
        throng_frame *frame = NULL;
        throng_allocator allocator = {allocate_ration, release_ration, &blocks};
        assert_ok(throng_frame_create(3, &allocator, &frame, &err));
        record(frame, 0, people, 1);
        blocks.left = allowed;
        status = throng_frame_record(frame, 1, people, 3, sizeof *people, NULL);
        assert_true(status == THRONG_NO_MEMORY || (status == THRONG_OK && allowed > 0));
        figures_at(frame, 1, status == THRONG_OK ? 3 : 1);
        throng_frame_destroy(frame);
        assert_int_equal(blocks.held, 0);
    }
}

static void test_actions_are_named_by_speed(void **state) {
    (void)state;
    assert_string_equal(throng_action_name(0), "idle");
    assert_string_equal(throng_action_name(1.34F), "walk");
    assert_string_equal(throng_action_name(3), "run");
}

#define frame_test(test) cmocka_unit_test_setup_teardown(test, create_frame, destroy_frame)

int main(void) {
    const struct CMUnitTest tests[] = {
        frame_test(test_a_frame_is_empty_until_somebody_is_recorded),
        frame_test(test_people_are_matched_by_serial_whatever_their_order),
        frame_test(test_headings_turn_the_short_way_round),
        frame_test(test_times_outside_the_records_are_clamped),
        frame_test(test_people_are_shown_from_their_first_record_to_their_last),
        frame_test(test_a_pose_does_not_depend_on_who_else_comes_and_goes),
        frame_test(test_a_new_record_takes_up_where_the_last_left_off),
        frame_test(test_somebody_moved_far_in_one_tick_does_not_fly_there),
        frame_test(test_absurd_but_finite_movement_gives_a_finite_pose),
        frame_test(test_a_bad_record_is_refused_and_changes_nothing),
        frame_test(test_people_may_be_part_of_larger_structs),
        cmocka_unit_test(test_running_out_of_memory_keeps_the_last_record),
        cmocka_unit_test(test_actions_are_named_by_speed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
