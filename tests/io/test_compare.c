// throng compare: its measures on crowds whose answers are known, its variants and its pictures.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "formats/image.h"
#include "process.h"

enum { SEED, ARRIVED, HALF, CLEAR, SPEED, ACCELERATION, OVERLAPPING, DEEPEST, COST, SECONDS };

// Two walk 4 m and 8 m along lanes of their own, at 1 m/s.
static const char lanes[] =
    ROOM "duration: 20\n"
         "crowds: [{at: [[1, 1], [1, 9]], to: [[5, 1], [9, 9]], speed: 1, radius: 0.2}]\n";

// The cell of the row that starts with `start`; NAN if it is empty.
static double cell(const char *table, const char *start, int column) {
    const char *at = strstr(table, start);
    assert_non_null(at);
    at = strstr(at, "\",") + 2;
    while (column--) at = strchr(at, ',') + 1;
    return *at == ',' ? NAN : strtod(at, NULL);
}

static void test_times_and_speeds_are_those_of_the_walk(void **state) {
    (void)state;
    write_text("lanes.yaml", lanes);
    outcome got = throng("compare", "lanes.yaml", "--table", "-");
    assert_succeeds(got);
    for (const char *const *model = LIST("elastic", "social-force", "boids", "vision"); *model;
         model++)
        assert_between(cell(got.out, *model, ARRIVED), 100, 100);
    // Each arrives 0.3 m short, and `orca` is at full speed from its first step.
    assert_between(cell(got.out, "orca", HALF), 3.65, 3.85);
    assert_between(cell(got.out, "orca", CLEAR), 7.65, 7.85);
    assert_between(cell(got.out, "orca", SPEED), 0.99, 1.01);
    assert_between(cell(got.out, "orca", ACCELERATION), 0, 0.02);
    assert_between(cell(got.out, "walk", ACCELERATION), 0.05, 0.3);
    assert_between(cell(got.out, "walk", DEEPEST), 0, 0);
    assert_true(cell(got.out, "walk", COST) > 0);

    outcome run = throng("run", "lanes.yaml", "--summary", "-");
    json_t *summary = parse_json(run.out);
    assert_contains(got.out, json_string_value(json_object_get(summary, "state_hash")));
    json_decref(summary);

    got = throng("compare", "lanes.yaml", "--models", "orca", "--set", "duration=6");
    assert_succeeds(got);
    assert_contains(got.out, "\norca    50.0     3.");
    assert_contains(got.out, "       -    1.00");
}

static void test_overlap_counts_bodies_of_any_size(void **state) {
    (void)state;
    write_text("still.yaml",
               ROOM "duration: 1\n"
                    "crowds:\n"
                    "  - {at: [[2, 2], [8, 2], [8, 2.38]], radius: 0.2, rank: pinned}\n"
                    "  - {at: [[3.1, 2]], radius: 1.2, rank: pinned}\n");
    outcome got = throng("compare", "still.yaml", "--models=walk", "--table=-");
    assert_int_equal(got.status, 0);
    assert_between(cell(got.out, "walk", OVERLAPPING), 50, 50);
    assert_between(cell(got.out, "walk", DEEPEST), 0.299, 0.301);
    assert_true(isnan(cell(got.out, "walk", ARRIVED)) && isnan(cell(got.out, "walk", CLEAR)));
}

static void test_keys_and_seeds_multiply(void **state) {
    (void)state;
    write_text("lanes.yaml", lanes);
    outcome got = throng("compare", "lanes.yaml", "--models", "orca", "--vary",
                         "crowds.0.speed=1, 2", "--vary", "crowds.0.to.1=[9, 9],[7, 9]", "--seeds",
                         "2", "--set", "seed=7", "--table", "-");
    assert_succeeds(got);
    assert_between(cell(got.out, "\"orca, speed 1, 1 [7, 9]\",7", CLEAR), 5.65, 5.85);
    assert_between(cell(got.out, "\"orca, speed 2, 1 [9, 9]\",8", CLEAR), 3.85, 3.95);
    int rows = 0;
    for (const char *at = got.out; (at = strchr(at, '\n')); at++) rows++;
    assert_int_equal(rows, 1 + 2 * 2 * 2);
}

static void test_bad_requests_write_nothing(void **state) {
    (void)state;
    static const char *const cases[][4] = {
        {"--models", "walk,flock", "", "social-force"},
        {"--models", "walk,,orca", "throng compare: ", "commas between"},
        {"--vary", "dt", "throng compare: ", "KEY=A,B"},
        {"--vary", "seed=1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17", "throng compare: ", "most 16"},
        {"--at", "3", "throng compare: ", "expected --image"},
        {"--image", "x.jpg", "throng compare: ", "ends in .png"},
    };
    write_text("lanes.yaml", lanes);
    for (size_t i = 0; i < LENGTH(cases); i++)
        assert_fails(throng("compare", "lanes.yaml", cases[i][0], cases[i][1], "--table", "t.csv"),
                     2, cases[i][2], cases[i][3]);
    assert_files("lanes.yaml");
}

// Only the panels ask for the policy, which must give way to the flow.
static void test_each_panel_is_the_picture_of_its_own_run(void **state) {
    (void)state;
    write_text("two.yaml", ROOM "duration: 2\noverlays: {show: flow, legend: false}\ncrowds:\n"
                                "- {at: [[1, 1]], route: [[9, 0, 10, 10]], navigation: flow}\n"
                                "- {at: [[9, 9]], route: [[1, 5]], navigation: mdp}\n");
    assert_succeeds(throng("compare", "two.yaml", "--vary", "light=noon,night", "--at", "1",
                           "--overlay", "flow,policy", "--quality", "fast", "--size", "258x86",
                           "--image", "both.png"));
    assert_succeeds(throng("run", "two.yaml", "--set", "light=night", "--set", "duration=1",
                           "--quality", "fast", "--size", "128x86", "--image", "one.png"));
    throng_texture both, one;
    assert_ok(throng_image_load("both.png", &both, &err));
    assert_ok(throng_image_load("one.png", &one, &err));
    for (size_t y = 30; y < 60; y++) {
        const uint8_t *row = both.pixels + 4 * y * 258, *wanted = one.pixels + 4 * y * 128;
        assert_memory_equal(row + 4 * 130, wanted, 4 * 128);
        assert_memory_not_equal(row, wanted, 4 * 128);
    }
    throng_release(NULL, both.pixels);
    throng_release(NULL, one.pixels);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandbox_test(test_times_and_speeds_are_those_of_the_walk),
        sandbox_test(test_overlap_counts_bodies_of_any_size),
        sandbox_test(test_keys_and_seeds_multiply),
        sandbox_test(test_bad_requests_write_nothing),
        sandbox_test(test_each_panel_is_the_picture_of_its_own_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
