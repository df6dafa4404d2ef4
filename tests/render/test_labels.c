// Labels against the pictures that they describe. With the argument "full", at 1920 x 1080 and for
// 100 frames.
#include <math.h>
#include <string.h>
#include <throng/labels.h>

#include "base/lens.h"
#include "motion/skeleton.h"
#include "stage.h"

#define DEGREE (3.14159265358979323846 / 180)

static int width = 480, height = 270, stride = 20;

typedef struct set {
    throng_place *place;
    throng_renderer *renderer;
    throng_frame *frame;
    uint8_t (*pixels)[4];
    uint32_t *ids;
    float *depths;
    throng_person_label labels[4];
    uint32_t count;
    throng_calibration camera;
} set;

static int open_set(void **state) {
    set *s = *state = calloc(1, sizeof *s);
    if (!s) return -1;
    s->place = stage_hall((throng_point){0, 0});
    s->renderer = stage_renderer(s->place, NULL);
    assert_ok(throng_renderer_resize(s->renderer, width, height, &err));
    size_t count = (size_t)width * height;
    s->pixels = calloc(count, sizeof *s->pixels);
    s->ids = calloc(count, sizeof *s->ids);
    s->depths = calloc(count, sizeof *s->depths);
    return s->pixels && s->ids && s->depths ? 0 : -1;
}

static int close_set(void **state) {
    set *s = *state;
    throng_frame_destroy(s->frame);
    throng_renderer_destroy(s->renderer);
    throng_place_destroy(s->place);
    free(s->pixels);
    free(s->ids);
    free(s->depths);
    free(s);
    return 0;
}

static set *begin(void **state, bool people_only) {
    set *s = *state;
    throng_frame_destroy(s->frame);
    assert_ok(throng_frame_create(1, NULL, &s->frame, &err));
    throng_renderer_set_people_only(s->renderer, people_only);
    return s;
}

static void record(set *s, double time, const throng_person *people, uint32_t count) {
    assert_ok(throng_frame_record(s->frame, time, people, count, sizeof *people, &err));
}

static void shoot(set *s, const throng_camera_def *camera) {
    assert_ok(throng_renderer_draw_labelled(s->renderer, s->frame, camera, s->pixels[0], s->ids,
                                            s->depths, &err));
    s->count = throng_renderer_read_labels(s->renderer, s->labels, 4, sizeof *s->labels);
    throng_renderer_calibration(s->renderer, &s->camera, sizeof s->camera);
}

// Returns how many pixels are theirs.
static int assert_box_fits_mask(const set *s, const throng_person_label *label) {
    int left = width, top = height, right = -1, bottom = -1, count = 0;
    for (int i = 0; i < width * height; i++) {
        if (s->ids[i] != label->serial) continue;
        if (i % width < left) left = i % width;
        if (i % width > right) right = i % width;
        if (count++ == 0) top = i / width;
        bottom = i / width;
    }
    const throng_pixel_box box = {left, top, right - left + 1, bottom - top + 1}, none = {0};
    assert_memory_equal(&label->visible_box, count ? &box : &none, sizeof box);
    assert_int_equal(label->visible_pixels, count);
    return count;
}

// In a picture of people only, their pixels are the opaque ones, and shadows are fainter.
static void assert_mask_fits_picture(const set *s) {
    int masked = 0, wrong = 0;
    for (int i = 0; i < width * height; i++) {
        masked += s->ids[i] != 0;
        wrong += s->ids[i] ? s->pixels[i][3] == 0 : s->pixels[i][3] == 255;
    }
    assert_between((double)wrong / masked, 0, 0.01);
}

static void assert_joints_reproject(const set *s, const throng_person_label *label) {
    const throng_calibration *c = &s->camera;
    const double *d = c->distortion;
    for (const throng_label_point *p = label->joints; p < label->joints + THRONG_POSE_JOINTS; p++) {
        double seen[3] = {c->translation[0], c->translation[1], c->translation[2]};
        for (int i = 0; i < 9; i++) seen[i / 3] += c->rotation[i / 3][i % 3] * p->position[i % 3];
        double x = seen[0] / seen[2], y = seen[1] / seen[2], r2 = x * x + y * y;
        double radial = 1 + d[0] * r2 + d[1] * r2 * r2;
        double u = c->cx + c->fx * (x * radial + 2 * d[2] * x * y + d[3] * (r2 + 2 * x * x));
        double v = c->cy + c->fy * (y * radial + d[2] * (r2 + 2 * y * y) + 2 * d[3] * x * y);
        assert_between(hypot(u - p->x, v - p->y), 0, 0.01);
    }
    // And they are where the body was drawn.
    const throng_label_point *inner[] = {&label->head, &label->joints[THRONG_CHEST],
                                         &label->joints[THRONG_LEFT_KNEE],
                                         &label->joints[THRONG_RIGHT_KNEE]};
    for (int i = 0; i < 4; i++) {
        long at = lroundf(inner[i]->y) * width + lroundf(inner[i]->x);
        assert_int_equal(s->ids[at], label->serial);
        assert_between(inner[i]->depth - s->depths[at], 0, 0.5);
    }
}

static void test_labels_never_lag_a_runner_under_a_panning_camera(void **state) {
    set *s = begin(state, true);
    for (int tick = 0, number = 0; number < 100; tick++) {
        const throng_person runner = {
            .serial = 7, .status = THRONG_WALKING, .x = 0.3 * tick - 5, .y = 5, .vx = 3};
        record(s, 0.1 * tick, &runner, 1);
        for (; number <= 3 * tick && number < 100; number += stride) {
            double time = number / 30.0, bearing = (30 * time - 50) * DEGREE;
            throng_frame_seek(s->frame, time);
            const throng_camera_def camera = stage_camera(
                (double[]){0, -5, 1.6}, (double[]){10 * sin(bearing), 10 * cos(bearing) - 5, 1});
            shoot(s, &camera);
            assert_int_equal(s->count, 1);
            assert_between(s->labels[0].joints[THRONG_HIPS].position[0] - 3 * time, -5.1, -4.9);
            assert_box_fits_mask(s, s->labels);
            assert_mask_fits_picture(s);
            assert_joints_reproject(s, s->labels);
        }
    }
}

static void test_visibility_is_visible_over_unoccluded_pixels(void **state) {
    set *s = begin(state, false);
    throng_person people[3];
    for (uint32_t i = 0; i < 3; i++)
        people[i] = (throng_person){.serial = i + 1, .x = 2.0 * i - 2, .y = 5, .heading = -1.57F};
    record(s, 0, people, 3);
    const throng_camera_def camera = stage_camera((double[]){0, -5, 0.6}, (double[]){0, 5, 1});
    shoot(s, &camera);
    throng_person_label alone[3];
    int unoccluded[3];
    memcpy(alone, s->labels, sizeof alone);
    for (int i = 0; i < 3; i++) unoccluded[i] = assert_box_fits_mask(s, &alone[i]);

    throng_area *wall;
    assert_ok(throng_area_create_box((throng_box){0, -2, 1, -1.8}, NULL, &wall, &err));
    const throng_shown_obstacle shown = {.shape = wall};
    assert_ok(throng_renderer_set_obstacles(s->renderer, &shown, 1, sizeof shown, &err));
    throng_area_destroy(wall);
    shoot(s, &camera);
    assert_int_equal(s->count, 3);
    for (int i = 0; i < 3; i++) {
        double share = (double)assert_box_fits_mask(s, &s->labels[i]) / unoccluded[i];
        assert_between(s->labels[i].visible - share, -0.001, 0.001);
        assert_memory_equal(&s->labels[i].full_box, &alone[i].visible_box, sizeof alone->full_box);
    }
    assert_true(s->labels[0].visible == 1 && s->labels[0].head_visible == 1);
    assert_between(s->labels[1].visible, 0.35, 0.65);
    assert_true(s->labels[2].visible == 0 && s->labels[2].head_visible == 0);
    assert_int_equal(s->labels[0].face[0].sight, THRONG_SIGHT_VISIBLE);
    assert_int_equal(s->labels[2].head.sight, THRONG_SIGHT_HIDDEN);
    assert_between(s->depths[height / 2 * width + width / 2 + width / 10], 2.95, 3.05);
    assert_true(isinf(s->depths[0]));

    for (int tick = 1; tick <= 20; tick++) {
        people[2] = (throng_person){.serial = 3, .x = 2 + 0.11 * tick, .y = 5, .vx = 1.1F};
        record(s, 0.1 * tick, people, 3);
    }
    shoot(s, &camera);
    assert_true(s->labels[2].serial == 3 && s->labels[2].visible == 1);
    assert_ok(throng_renderer_set_obstacles(s->renderer, NULL, 0, sizeof shown, &err));
}

static void test_people_and_edges_hide_and_far_people_are_specks(void **state) {
    set *s = begin(state, false);
    double focal = height / (2 * tan(22.5 * DEGREE)), edge = 10 * width / (2 * focal);
    const throng_person people[] = {{.serial = 1, .x = 0, .y = 3},
                                    {.serial = 2, .x = 0.25, .y = 5},
                                    {.serial = 3, .x = -edge, .y = 5, .heading = -1.57F},
                                    {.serial = 4, .x = 0.06 * focal, .y = 0.35 * focal}};
    record(s, 0, people, 4);
    const throng_camera_def camera = stage_camera((double[]){0, -5, 2}, (double[]){0, 5, 2});
    shoot(s, &camera);
    assert_int_equal(s->count, 4);
    assert_true(s->labels[0].visible == 1);
    assert_between(s->labels[1].visible, 0.1, 0.9);
    assert_between(s->labels[2].visible, 0.35, 0.65);
    assert_true(s->labels[2].full_box.left < 0 && s->labels[2].visible_box.left == 0);
    assert_true(s->labels[3].speck && s->labels[3].visible_pixels == 0);
    assert_between(s->labels[3].full_box.height, 3, 7);
}

static void test_a_lens_bends_pictures_and_labels_alike(void **state) {
    set *s = begin(state, true);
    const throng_person person = {.serial = 1, .x = -6, .y = 3};
    record(s, 0, &person, 1);
    const throng_calibration upright =
        throng_calibration_upright((double[]){0, -5, 3}, (double[]){0, 5, 0}, 500, 1000, 600);
    throng_calibration c = upright;
    for (int i = 0; i < 3; i++) {
        c.rotation[0][i] = 0.96 * upright.rotation[0][i] + 0.28 * upright.rotation[1][i];
        c.rotation[1][i] = 0.96 * upright.rotation[1][i] - 0.28 * upright.rotation[0][i];
    }
    c.translation[0] = 0.96 * upright.translation[0] + 0.28 * upright.translation[1];
    c.translation[1] = 0.96 * upright.translation[1] - 0.28 * upright.translation[0];
    c.cx += 40;
    c.cy -= 25;
    memcpy(c.distortion, (double[]){-0.25, 0.08, 0.004, -0.003}, 4 * sizeof(double));
    throng_camera_def camera;
    throng_camera_def_init(&camera);
    camera.kind = THRONG_CAMERA_CALIBRATED;
    camera.calibration = &c;
    shoot(s, &camera);
    assert_true(s->count == 1 && s->labels[0].visible == 1);
    assert_between(s->camera.fx * 1000 / width, 499.999, 500.001);
    assert_box_fits_mask(s, s->labels);
    assert_mask_fits_picture(s);
    assert_joints_reproject(s, s->labels);

    throng_error err;
    c.rotation[0][0] *= 2;
    assert_int_equal(throng_renderer_draw(s->renderer, s->frame, &camera, s->pixels[0], &err),
                     THRONG_BAD_ARGUMENT);
    assert_non_null(strstr(err.message, "stretches or mirrors"));
}

int main(int count, char **arguments) {
    if (count > 1 && strcmp(arguments[1], "full") == 0) {
        width = 1920;
        height = 1080;
        stride = 1;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_labels_never_lag_a_runner_under_a_panning_camera),
        cmocka_unit_test(test_visibility_is_visible_over_unoccluded_pixels),
        cmocka_unit_test(test_people_and_edges_hide_and_far_people_are_specks),
        cmocka_unit_test(test_a_lens_bends_pictures_and_labels_alike),
    };
    return cmocka_run_group_tests(tests, open_set, close_set);
}
