// The cameras that move by themselves. Only the last case needs OpenGL.
#include <math.h>
#include <string.h>

#include "render/camera.h"
#include "render/camera_path.h"
#include "render/scenery.h"
#include "stage.h"

#define PI 3.14159265358979323846

typedef struct set {
    throng_place *place;
    throng_frame *frame;
    throng_operator crew;
    throng_camera_def camera;
    const throng_camera_def *seen;
} set;

static int open_set(void **state) {
    set *s = *state = calloc(1, sizeof *s);
    if (!s) return -1;
    s->place = stage_hall((throng_point){0, 0});
    assert_ok(throng_frame_create(1, NULL, &s->frame, &err));
    throng_operator_init(&s->crew, s->place, NULL, (double)STAGE_WIDTH / STAGE_HEIGHT);
    throng_camera_def_init(&s->camera);
    s->seen = &s->crew.aimed;
    return 0;
}

static int close_set(void **state) {
    set *s = *state;
    throng_frame_destroy(s->frame);
    throng_place_destroy(s->place);
    free(s);
    return 0;
}

static throng_person walker(double x, double y, double heading) {
    return (throng_person){.serial = 1,
                           .status = THRONG_WALKING,
                           .x = x,
                           .y = y,
                           .vx = (float)(1.3 * cos(heading)),
                           .vy = (float)(1.3 * sin(heading)),
                           .heading = (float)heading,
                           .radius = 0.2F};
}

static void aim(set *s, double time, const throng_person *person) {
    assert_ok(throng_frame_record(s->frame, time, person, person != NULL, sizeof *person, &err));
    assert_ok(throng_operator_aim(&s->crew, &s->camera, s->frame, &err));
}

static double eccentricity(const set *s, double x, double y, double z) {
    double seen[3];
    stage_project(s->seen, (double[]){x, y, z}, seen);
    return seen[2] > 0 ? fmax(fabs(seen[0]), fabs(seen[1])) : INFINITY;
}

static throng_camera_def on_path(const throng_camera_key *keys, uint32_t count, double time) {
    throng_camera_def camera = {
        .fov = 45, .keys = keys, .key_count = count, .key_size = sizeof *keys};
    throng_camera_path_aim(&camera, time);
    return camera;
}

static void test_a_path_meets_its_keys_smoothly_and_never_overshoots(void **state) {
    (void)state;
    // Uneven times and sizes, a halt and a reversal: all that makes a spline swing wide.
    const throng_camera_key keys[] = {
        {1, {0, -9, 30}, {0, 0, 1}, 60},    {2, {1, -8, 0.2}, {0, 0, 1}, NAN},
        {9, {2, -1, 0.2}, {2, 0, 1}, 10},   {10, {2, -1, 0.2}, {2, 0, 1}, 10},
        {13, {40, -90, 50}, {9, 5, 0}, 30}, {17, {90, -99, 55}, {20, 5, 0}, 30}};
    const double h = 1e-6;
    for (int k = 0; k < 6; k++) {
        throng_camera_def before = on_path(keys, 6, keys[k].time - h),
                          at = on_path(keys, 6, keys[k].time),
                          after = on_path(keys, 6, keys[k].time + h);
        assert_true(fabs(at.fov - (isnan(keys[k].fov) ? 45 : keys[k].fov)) < 1e-9);
        assert_true(throng_distance_between(at.from, keys[k].from) < 1e-9);
        assert_true(throng_distance_between(at.to, keys[k].to) < 1e-9);
        for (int i = 0; i < 3; i++)
            assert_true(fabs(after.from[i] - 2 * at.from[i] + before.from[i]) / h < 0.01);
    }
    for (int k = 0; k < 5; k++) {
        throng_camera_def last = on_path(keys, 6, keys[k].time);
        for (int step = 1; step <= 200; step++) {
            double time = keys[k].time + (keys[k + 1].time - keys[k].time) * step / 200;
            throng_camera_def now = on_path(keys, 6, time);
            for (int i = 0; i < 3; i++) {
                double goal = keys[k + 1].from[i];
                assert_true(fabs(now.from[i] - goal) <= fabs(last.from[i] - goal) + 1e-9);
            }
            last = now;
        }
    }
    // It does not stop at a key that lies on its way, and it rests before and after all.
    assert_true(on_path(keys, 6, 13.01).from[0] - 40 > 0.05);
    assert_true(on_path(keys, 6, -5).from[2] == 30 && on_path(keys, 6, 99).from[2] == 55);
}

static void test_a_long_zoom_is_even_in_scale_and_keeps_its_subject(void **state) {
    set *s = *state;
    const throng_camera_key keys[] = {{0, {0, -0.5, 1.9}, {0, 0, 1.6}, NAN},
                                      {20, {300, -4000, 3000}, {300, 500, 0}, NAN}};
    s->camera.kind = THRONG_CAMERA_PATH;
    s->camera.keys = keys;
    s->camera.key_count = 2;
    double growth = pow(throng_distance_between(keys[1].from, keys[1].to) /
                            throng_distance_between(keys[0].from, keys[0].to),
                        1.0 / 20);
    double last = 0;
    for (int second = 0; second <= 20; second++) {
        aim(s, second, NULL);
        double distance = throng_distance_between(s->seen->from, s->seen->to);
        if (second > 3 && second < 18) assert_true(fabs(distance / last / growth - 1) < 0.01);
        assert_true(eccentricity(s, 0, 0, 1.6) < 0.3);
        last = distance;
    }
}

static void test_an_orbit_keeps_its_period_and_the_whole_place_in_view(void **state) {
    set *s = *state;
    s->camera.kind = THRONG_CAMERA_ORBIT;
    double most = 0;
    for (int second = 0; second < 60; second++) {
        aim(s, second, NULL);
        for (int i = 0; i < 4; i++)
            most = fmax(most, eccentricity(s, i % 2 ? 10 : -10, i < 2 ? 6 : -6, 0));
    }
    assert_true(most > 0.7 && most < 1);
    s->camera.automatic = 0;
    s->camera.period = 400;
    aim(s, 100, NULL);
    assert_true(throng_distance_between(s->seen->from, (double[]){20, 0, 8}) < 1e-9);
    s->camera.period = -404;
    aim(s, 101, NULL);
    assert_true(throng_distance_between(s->seen->from, (double[]){-20, 0, 8}) < 1e-9);
}

static void test_overhead_looks_straight_down_on_its_area_or_the_crowd(void **state) {
    set *s = *state;
    s->camera.kind = THRONG_CAMERA_OVERHEAD;
    throng_person person = walker(8, 5, 0);
    aim(s, 0, &person);
    assert_true(hypot(s->seen->from[0] - s->seen->to[0], s->seen->from[1] - s->seen->to[1]) < 1e-9);
    assert_true(fabs(8 - s->seen->from[0]) < s->seen->from[2] * tan(14 * PI / 180) * 16 / 9);
    s->camera.area = (throng_box){2, -4, 4, 6};
    aim(s, 1, &person);
    assert_true(s->seen->from[0] == 3 && s->seen->from[1] == 1);
    assert_true(fabs(s->seen->from[2] * tan(s->seen->fov * PI / 360) - 5) < 1e-9);
}

static void test_a_follower_waits_glides_round_a_corner_and_stays_when_they_leave(void **state) {
    set *s = *state;
    s->camera.kind = THRONG_CAMERA_FOLLOW;
    aim(s, 0, NULL);
    assert_true(eccentricity(s, 10, 6, 0) < 1 && eccentricity(s, -10, -6, 0) < 1);
    throng_camera_def last = *s->seen;
    throng_person person;
    for (int tick = 1; tick <= 90; tick++) {
        // The turn takes their heading from pi to -pi / 2, which is the short way to the left.
        person =
            tick < 30 ? walker(-0.13 * tick, 6, PI) : walker(-3.9, 6 - 0.13 * (tick - 30), -PI / 2);
        aim(s, 0.1 * tick, &person);
        assert_true(eccentricity(s, person.x, person.y, 1.2) < 0.5);
        assert_true(tick == 1 || throng_distance_between(last.from, s->seen->from) < 0.45);
        last = *s->seen;
    }
    assert_true(fabs(last.from[0] - (person.x - 0.7)) < 0.05 && last.from[1] > person.y + 4);
    aim(s, 9.1, NULL);
    aim(s, 20, NULL);
    assert_true(throng_distance_between(last.from, s->seen->from) < 1e-9);
}

static void test_a_follower_keeps_out_of_houses(void **state) {
    set *s = *state;
    const throng_scenery town = {.square = {-10, -6, 10, 6}};
    throng_operator_init(&s->crew, s->place, &town, 1);
    s->camera.kind = THRONG_CAMERA_FOLLOW;
    throng_person person = walker(-8, 0, 0);
    aim(s, 0, &person);
    assert_true(s->seen->from[0] > -9.7 && s->seen->from[0] < -9.3);
}

static double slope(const void *context, throng_point point) {
    (void)context;
    return fmax(-point.x, 0);
}

static void test_cameras_stay_above_hills(void **state) {
    set *s = *state;
    static const throng_terrain hill = {.height = slope, .highest = 20};
    throng_place_set_terrain(s->place, &hill);
    s->camera.kind = THRONG_CAMERA_FOLLOW;
    throng_person person = walker(0, 0, 0);
    aim(s, 0, &person);
    assert_between(s->seen->from[2], 6.2, 6.4);
    s->camera.kind = THRONG_CAMERA_ORBIT;
    s->camera.automatic = 0;
    aim(s, 45, &person);
    assert_between(s->seen->from[2], 20.1, 20.2);
    s->camera.kind = THRONG_CAMERA_PLAIN;
    s->camera.from[0] = -15;
    aim(s, 46, &person);
    assert_between(s->seen->from[2], 15.1, 15.2);
}

static void test_eyes_are_steadier_than_the_head_and_always_in_front_of_it(void **state) {
    set *s = *state;
    s->camera.kind = THRONG_CAMERA_FIRST_PERSON;
    double head_travel = 0, eye_travel = 0, last_head[3] = {0};
    throng_camera_def last = *s->seen;
    for (int tick = 0; tick < 240; tick++) {
        double time = tick / 30.0, jostle = sin(9 * time);
        throng_person person = walker(1.3 * time - 9, 0.04 * jostle, 0.3 * jostle);
        aim(s, time, &person);
        throng_pose pose;
        throng_frame_pose(s->frame, 0, &pose);
        const double head[3] = {person.x + pose.joints[THRONG_HEAD][0][3],
                                person.y + pose.joints[THRONG_HEAD][1][3],
                                pose.joints[THRONG_HEAD][2][3]};
        double seen[3];
        stage_project(s->seen, head, seen);
        assert_true(seen[2] < -0.1 && throng_distance_between(head, s->seen->from) < 0.3);
        if (tick > 60) {
            head_travel += hypot(head[1] - last_head[1], head[2] - last_head[2]);
            eye_travel += hypot(s->seen->from[1] - last.from[1], s->seen->from[2] - last.from[2]);
            assert_true(fabs(s->seen->to[1] - s->seen->from[1]) < 0.05 * 5);
        }
        memcpy(last_head, head, sizeof head);
        last = *s->seen;
    }
    assert_true(eye_travel < 0.5 * head_travel);
}

static void test_a_bad_camera_is_named(void **state) {
    set *s = *state;
    const throng_camera_key keys[] = {{1, {0, 0, 5}, {1, 0, 0}, NAN},
                                      {1, {0, 0, 5}, {1, 0, 0}, NAN},
                                      {2, {0, 0, -5}, {1, 0, 0}, NAN}};
    const uint32_t size = sizeof *keys;
    const struct {
        throng_camera_def camera;
        const char *part;
    } cases[] = {
        {{.kind = THRONG_CAMERA_CALIBRATED}, "throng_calibration is missing"},
        {{.kind = (throng_camera_kind)7}, "kind is 7"},
        {{.kind = THRONG_CAMERA_ORBIT}, "period is 0"},
        {{.kind = THRONG_CAMERA_ORBIT, .period = 9}, "above the ground"},
        {{.kind = THRONG_CAMERA_FIRST_PERSON}, "person is 0"},
        {{.kind = THRONG_CAMERA_FOLLOW, .person = 1, .offset = {NAN, 1, 1}}, "offset is"},
        {{.kind = THRONG_CAMERA_OVERHEAD, .area = {2, 0, 1, 1}}, "x0 < x1"},
        {{.kind = THRONG_CAMERA_PATH}, "no keys"},
        {{.kind = THRONG_CAMERA_PATH, .keys = keys, .key_count = 1}, "key_size is 0"},
        {{.kind = THRONG_CAMERA_PATH, .keys = keys, .key_count = 2, .key_size = size}, "that rise"},
        {{.kind = THRONG_CAMERA_PATH, .keys = keys + 1, .key_count = 2, .key_size = size},
         "key 1: the camera's height is -5"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        throng_camera_def camera = cases[i].camera;
        camera.size = sizeof camera;
        camera.fov = NAN;
        throng_error why;
        assert_int_equal(throng_operator_aim(&s->crew, &camera, s->frame, &why),
                         THRONG_BAD_ARGUMENT);
        if (!strstr(why.message, cases[i].part)) fail_now("%s\n", why.message);
    }
    // A host that was built before there were kinds has a shorter def.
    s->camera.kind = THRONG_CAMERA_PATH;
    s->camera.size = offsetof(throng_camera_def, kind);
    aim(s, 0, NULL);
}

static void test_pictures_survive_resizing_and_eyes_do_not_see_their_own_head(void **state) {
    set *s = *state;
    throng_renderer *renderer = stage_renderer(s->place, NULL);
    throng_person person = walker(-8, 0, 0);
    s->camera.kind = THRONG_CAMERA_FIRST_PERSON;
    stage_picture *through_eyes = stage_draw_people(renderer, &s->camera, &person, 1, 0);
    throng_camera_def fixed;
    throng_renderer_camera(renderer, &fixed, sizeof fixed);
    assert_true(!fixed.automatic && fixed.fov == 60 && fabs(fixed.from[0] + 7.8) < 0.2);

    throng_error why;
    assert_int_equal(throng_renderer_resize(renderer, 0, 9, &why), THRONG_BAD_ARGUMENT);
    assert_ok(throng_renderer_resize(renderer, STAGE_WIDTH / 2, STAGE_HEIGHT / 2, &err));
    stage_picture *small = stage_draw_people(renderer, &fixed, &person, 1, 0);
    assert_ok(throng_renderer_resize(renderer, STAGE_WIDTH, STAGE_HEIGHT, &err));
    stage_picture *again = stage_draw_people(renderer, &fixed, &person, 1, 0);
    assert_int_equal(stage_difference(through_eyes, again, 0), 0);
    const uint8_t *halved = (const uint8_t *)small->pixels;
    int difference = 0;
    for (int y = 0; y < STAGE_HEIGHT; y += 2)
        for (int x = 0; x < STAGE_WIDTH; x += 2, halved += 4)
            difference += abs(halved[1] - again->pixels[y][x][1]);
    assert_true(difference < 4 * STAGE_WIDTH / 2 * STAGE_HEIGHT / 2);

    // Only their shadow may show, and that lies low in the picture.
    stage_picture *empty = stage_draw_people(renderer, &fixed, NULL, 0, 0);
    assert_memory_equal(empty->pixels, again->pixels, sizeof empty->pixels * 2 / 3);
    free(through_eyes);
    free(small);
    free(again);
    free(empty);
    throng_renderer_destroy(renderer);
}

#define set_test(test) cmocka_unit_test_setup_teardown(test, open_set, close_set)

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_path_meets_its_keys_smoothly_and_never_overshoots),
        set_test(test_a_long_zoom_is_even_in_scale_and_keeps_its_subject),
        set_test(test_an_orbit_keeps_its_period_and_the_whole_place_in_view),
        set_test(test_overhead_looks_straight_down_on_its_area_or_the_crowd),
        set_test(test_a_follower_waits_glides_round_a_corner_and_stays_when_they_leave),
        set_test(test_a_follower_keeps_out_of_houses),
        set_test(test_cameras_stay_above_hills),
        set_test(test_eyes_are_steadier_than_the_head_and_always_in_front_of_it),
        set_test(test_a_bad_camera_is_named),
        set_test(test_pictures_survive_resizing_and_eyes_do_not_see_their_own_head),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
