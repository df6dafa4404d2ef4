// Plans from 3-D levels.
#include <math.h>
#include <stdio.h>

#include "crossing.h"
#include "scene/scene.h"

#define Z_UP "place.level.up=z", "place.level.cell=0.1", "crowds=[]"

typedef struct builder {
    FILE *file;
    double turn, unit;
} builder;

// Its top goes from `west` to `east`.
static void add_wedge(builder b, throng_box box, double bottom, double west, double east) {
    for (int i = 0; i < 8; i++) {
        double x = i & 1 ? box.x1 : box.x0, y = i & 2 ? box.y1 : box.y0;
        (void)fprintf(b.file, "v %f %f %f\n", (x * cos(b.turn) - y * sin(b.turn)) / b.unit,
                      (x * sin(b.turn) + y * cos(b.turn)) / b.unit,
                      (i < 4   ? bottom
                       : i & 1 ? east
                               : west) /
                          b.unit);
    }
    (void)fputs("f -8 -6 -5 -7\nf -4 -3 -1 -2\nf -8 -7 -3 -4\nf -7 -5 -1 -3\nf -5 -6 -2 -1\n"
                "f -6 -8 -4 -2\n",
                b.file);
}

static void add_box(builder b, throng_box box, double bottom, double top) {
    add_wedge(b, box, bottom, top, top);
}

static builder begin_level(double turn, double unit) {
    builder b = {fopen("level.obj", "w"), turn, unit};
    assert_non_null(b.file);
    add_box(b, (throng_box){0, 0, 14, 6}, -0.2, 0);
    return b;
}

static throng_scene *load_level(builder b, const char *const *settings) {
    assert_false(fclose(b.file));
    return load_file("level.obj", settings);
}

static void test_people_climb_a_stair_that_is_askew_in_centimetres(void **state) {
    (void)state;
    for (int i = 0; i < 4; i++) {
        builder b = begin_level(0.45 * i, 0.01);
        for (int k = 0; k < 16; k++)
            add_box(b, (throng_box){4 + 0.28 * k, 2, 4.28 + 0.28 * k, 3.5}, 0, 3.0 * (k + 1) / 17);
        add_box(b, (throng_box){8.48, 0, 14, 6}, 2.8, 3);
        char goal[100];
        (void)snprintf(goal, sizeof goal, "crowds=[{count: 3, route: [[%f, %f, 3]]}]",
                       12 * cos(b.turn) - 3 * sin(b.turn), 12 * sin(b.turn) + 3 * cos(b.turn));
        throng_scene *scene = load_level(b, LIST(Z_UP, "place.unit=cm", "duration=60", goal));
        assert_int_equal(scene->plan.link_count, 1);
        const throng_link_def *stair = &scene->plan.links[0].def;
        assert_int_equal(stair->kind, THRONG_STAIR);
        assert_true(fabs(stair->width - 1.5) < 0.2);
        assert_true(fabs(atan2(stair->to.y - stair->from.y, stair->to.x - stair->from.x) - b.turn) <
                    0.05);
        assert_true(assert_everybody_crosses(scene) == 3);
    }
    assert_refused("level.obj", LIST(Z_UP), "level.obj: ", "place.unit");
}

static void test_slope_decides_whether_a_ramp_is_a_way_up(void **state) {
    (void)state;
    builder b = begin_level(0, 1);
    add_wedge(b, (throng_box){2, 2, 10, 4}, 0, 0, 1);
    add_box(b, (throng_box){10, 0, 14, 6}, 0, 1);
    throng_scene *scene = load_level(b, LIST(Z_UP));
    assert_int_equal(scene->storey_count, 2);
    assert_int_equal(scene->link_count, 1);
    assert_int_equal(scene->plan.links[0].def.kind, THRONG_RAMP);
    assert_int_equal(info_of(scene).fixture_count, 1);
    throng_scene_destroy(scene);
    scene = load_file("level.obj", LIST(Z_UP, "place.level.slope=5"));
    assert_int_equal(scene->storey_count, 1);
    assert_noted(scene, "16 m² that slopes by more than 5 degrees");
    assert_noted(scene, "nobody can get to 2");
    throng_scene_destroy(scene);
}

static void test_step_and_headroom_decide_what_is_in_the_way(void **state) {
    (void)state;
    builder b = begin_level(0, 1);
    add_box(b, (throng_box){1, 1, 3, 3}, 0, 0.2);
    add_box(b, (throng_box){5, 1, 7, 3}, 1.5, 1.6);
    add_box(b, (throng_box){9, 1, 11, 3}, 0, 2.6);
    add_box(b, (throng_box){-1, -1, 15, 7}, 2.6, 2.8); // A roof that is larger than the floor.
    throng_scene *scene = load_level(b, LIST(Z_UP));
    assert_true(throng_place_height(scene->place, 0) == 0);
    assert_true(is_walkable(scene, 2, 2) && !is_walkable(scene, 6, 2) &&
                !is_walkable(scene, 10, 2));
    assert_noted(scene, "with less than 1.9 m of headroom");
    assert_int_equal(info_of(scene).fixture_count, 0);
    throng_scene_destroy(scene);
    scene = load_file("level.obj", LIST(Z_UP, "place.level.step=0.1", "place.level.headroom=1.2"));
    assert_true(!is_walkable(scene, 2, 2) && is_walkable(scene, 6, 2));
    throng_scene_destroy(scene);
}

static void test_terraces_and_switchbacks_are_joined(void **state) {
    (void)state;
    builder b = begin_level(0, 1);
    for (int k = 1; k <= 4; k++) add_box(b, (throng_box){2.0 * k + 2, 0, 14, 6}, 0, 0.2 * k);
    throng_scene *scene =
        load_level(b, LIST(Z_UP, "duration=40", "crowds=[{at: [[1, 3]], route: [[13, 3, 0.8]]}]"));
    assert_true(assert_everybody_crosses(scene) == 0.8);

    b = begin_level(0, 1);
    for (int k = 0; k < 9; k++) {
        add_box(b, (throng_box){8 + 0.3 * k, 0, 8.3 + 0.3 * k, 1.5}, 0, 0.15 * (k + 1));
        add_box(b, (throng_box){10.4 - 0.3 * k, 1.5, 10.7 - 0.3 * k, 3}, 0, 1.5 + 0.15 * (k + 1));
    }
    add_box(b, (throng_box){10.7, 0, 12.2, 3}, 0, 1.5);
    add_box(b, (throng_box){0, 0, 8, 6}, 2.8, 3);
    scene = load_level(b, LIST(Z_UP, "duration=60", "crowds=[{count: 3, route: [[2, 3, 3]]}]"));
    assert_int_equal(scene->link_count, 2);
    assert_true(assert_everybody_crosses(scene) == 3);
}

static void test_a_stair_that_turns_with_no_landing_is_reported(void **state) {
    (void)state;
    builder b = begin_level(0, 1);
    for (int k = 0; k < 30; k++) {
        b.turn = 0.1 * k;
        add_box(b, (throng_box){2.5, 0, 3.7, 0.4}, 0.1 * k, 0.1 * k + 0.1);
    }
    b.turn = 0;
    add_box(b, (throng_box){-6, -4, -2, 0.4}, 2.9, 3.1);
    throng_scene *scene = load_level(b, LIST(Z_UP));
    assert_int_equal(scene->link_count, 0);
    assert_noted(scene, "as it is not straight");
    throng_scene_destroy(scene);
}

static void test_people_visit_the_gallery_of_the_yard(void **state) {
    (void)state;
    throng_scene *scene = load_file(EXAMPLES "yard.yaml", LIST("crowds.0.count=8"));
    assert_int_equal(scene->storey_count, 3);
    assert_int_equal(scene->link_count, 3);
    assert_true(assert_everybody_crosses(scene) == 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandbox_test(test_people_climb_a_stair_that_is_askew_in_centimetres),
        sandbox_test(test_slope_decides_whether_a_ramp_is_a_way_up),
        sandbox_test(test_step_and_headroom_decide_what_is_in_the_way),
        sandbox_test(test_terraces_and_switchbacks_are_joined),
        sandbox_test(test_a_stair_that_turns_with_no_landing_is_reported),
        sandbox_test(test_people_visit_the_gallery_of_the_yard),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
