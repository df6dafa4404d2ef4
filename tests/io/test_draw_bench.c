// throng bench --draw, and the keys and options of the ladder of detail.
#include <string.h>

#include "process.h"

static void test_the_drawing_benchmark_counts_heads_and_compares_details(void **state) {
    (void)state;
    outcome result = throng("bench", "--draw", "--people", "9", "--view", "wide", "--size", "96x54",
                            "--frames", "1", "--quality", "fast", "--json", "--image", "last.png");
    assert_succeeds(result);
    json_t *figures = parse_json(result.out);
    assert_true(number_in(json_object_get(figures, "rungs"), "impostor") == 9);
    assert_true(number_in(figures, "seconds") > 0 && number_in(figures, "full_seconds") > 0);
    assert_between(number_in(figures, "ssim"), 0.5, 0.999);
    assert_true(json_string_length(json_object_get(figures, "renderer")) > 0);
    json_decref(figures);
    assert_files("last.png");
}

static void test_houses_hide_some_of_the_crowd_of_the_thesis_and_change_no_pixel(void **state) {
    (void)state;
    outcome result = throng("bench", "--draw", "--thesis", "--people", "55", "--size", "96x54",
                            "--frames", "1", "--quality", "fast");
    assert_succeeds(result);
    const char *row = strstr(result.out, "\n| 55 | ");
    if (!row) fail_now("there is no row for 55 people\n");
    char *rest;
    assert_in_range(strtol(row + strlen("\n| 55 | "), &rest, 10), 5, 45);
    assert_in_range(strtol(rest + strlen(" | "), &rest, 10), 5, 45);
    assert_contains(rest, " | 58 | 81.2 | | | ");
    assert_contains(rest, " | Identical |");
}

static void test_bad_choices_are_refused(void **state) {
    (void)state;
    assert_fails(throng("bench", "--quality", "fast"), 2, "throng bench: ", "need --draw");
    assert_fails(throng("bench", "--draw", "--poses"), 2, "throng bench: ", "its own places");
    assert_fails(throng("bench", "--draw", "--size", "big"), 2, "throng bench: ", "expected WxH");
    assert_fails(throng("bench", "--draw", "--thesis", "--people", "12"), 2,
                 "throng bench: ", "no crowd of 12");
    write_text("scene.yaml", "place: {walkable: [0, 0, 9, 9]}\nvideo: {quality: quick}\n");
    assert_fails(throng("run", "scene.yaml"), 2, "scene.yaml:2: ", "fast");
    assert_fails(throng("run", "scene.yaml", "--rung", "dot"), 2, "throng run: ", "impostor");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandbox_test(test_the_drawing_benchmark_counts_heads_and_compares_details),
        sandbox_test(test_houses_hide_some_of_the_crowd_of_the_thesis_and_change_no_pixel),
        sandbox_test(test_bad_choices_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
