// The automatic camera, which needs no OpenGL.
#include <math.h>
#include <string.h>

#include "render/framing.h"
#include "stage.h"

#define FRAME (1.0 / 30)

typedef struct site {
    throng_place *place;
    throng_framing framing;
    throng_camera_def camera;
} site;

static const throng_box field = {500000, 5600000, 501000, 5601000};

static site open_site(throng_box box) {
    site result = {.camera = {.automatic = 1, .fov = 28}};
    const throng_point corners[] = {
        {box.x0, box.y0}, {box.x1, box.y0}, {box.x1, box.y1}, {box.x0, box.y1}};
    assert_ok(throng_place_create(&(throng_ring){corners, 4, THRONG_OUTLINE}, 1, NULL,
                                  &result.place, &err));
    throng_framing_init(&result.framing, result.place, NULL, (double)STAGE_WIDTH / STAGE_HEIGHT);
    return result;
}

static void aim(site *at, const throng_figure *figures, uint32_t count, double time) {
    throng_framing_aim(&at->framing, figures, count, time, &at->camera);
}

// How far out the point is seen: 0 in the middle of the picture, 1 on its edge.
static double eccentricity(const site *at, double x, double y, double z) {
    double seen[3];
    stage_project(&at->camera, (double[]){x, y, z}, seen);
    return seen[2] > 0 ? fmax(fabs(seen[0]), fabs(seen[1])) : INFINITY;
}

static double furthest_out(const site *at, const throng_figure *figures, uint32_t count) {
    double most = 0;
    for (uint32_t i = 0; i < count; i++)
        most = fmax(most, fmax(eccentricity(at, figures[i].x, figures[i].y, 0),
                               eccentricity(at, figures[i].x, figures[i].y, 1.9)));
    return most;
}

static double distance(const double a[3], const double b[3]) {
    return hypot(hypot(a[0] - b[0], a[1] - b[1]), a[2] - b[2]);
}

static void test_any_crowd_from_one_to_a_million_fits_and_fills_the_picture(void **state) {
    (void)state;
    for (uint32_t side = 1; side <= 1000; side *= 10) {
        uint32_t count = side * side;
        throng_figure *figures = calloc(count, sizeof *figures);
        if (!figures) fail_now("out of memory\n");
        for (uint32_t row = 0; row < side; row++)
            for (uint32_t column = 0; column < side; column++)
                figures[row * side + column] =
                    (throng_figure){.x = field.x0 + 0.5 + column, .y = field.y0 + 0.5 + row};
        site at = open_site(field);
        aim(&at, figures, count, 0);
        assert_between(furthest_out(&at, figures, count), side == 1 ? 0.3 : 0.7, 1);
        throng_place_destroy(at.place);
        free(figures);
    }
}

static void test_with_nobody_or_in_a_small_room_the_whole_place_is_shown(void **state) {
    (void)state;
    throng_box boxes[] = {field, {0, 0, 10, 8}};
    for (uint32_t people = 0; people < 2; people++) {
        throng_box box = boxes[people];
        site at = open_site(box);
        aim(&at, &(throng_figure){.x = 1, .y = 1}, people, 0);
        throng_figure corners[] = {{.x = box.x0, .y = box.y0},
                                   {.x = box.x1, .y = box.y0},
                                   {.x = box.x1, .y = box.y1},
                                   {.x = box.x0, .y = box.y1}};
        assert_between(furthest_out(&at, corners, 4), 0.75, 1);
        throng_place_destroy(at.place);
    }
}

static void test_a_corridor_is_seen_from_higher_up_than_a_small_room(void **state) {
    (void)state;
    for (int corridor = 0; corridor < 2; corridor++) {
        site at = open_site(corridor ? (throng_box){0, 0, 16, 1.8} : (throng_box){0, 0, 4, 4});
        aim(&at, NULL, 0, 0);
        double fall =
            (at.camera.from[2] - at.camera.to[2]) / distance(at.camera.from, at.camera.to);
        assert_int_equal(fall > 0.85, corridor);
        throng_place_destroy(at.place);
    }
}

static void test_a_runner_who_turns_never_leaves_the_picture(void **state) {
    (void)state;
    site at = open_site(field);
    throng_figure runner = {.x = field.x0 + 500, .y = field.y0 + 500, .speed = 4};
    for (int i = 0; i < 900; i++) {
        runner.heading += i % 150 < 30 ? 0.06F : 0;
        runner.x += FRAME * runner.speed * cosf(runner.heading);
        runner.y += FRAME * runner.speed * sinf(runner.heading);
        aim(&at, &runner, 1, i * FRAME);
        assert_between(furthest_out(&at, &runner, 1), 0, 1);
        assert_between(distance(at.camera.from, at.camera.to), 5, 60);
    }
    throng_place_destroy(at.place);
}

static void test_when_people_leave_the_camera_glides_in_and_then_rests(void **state) {
    (void)state;
    site at = open_site(field);
    throng_figure pair[] = {{.x = field.x0 + 400, .y = field.y0 + 400},
                            {.x = field.x0 + 460, .y = field.y0 + 420}};
    aim(&at, pair, 2, 0);
    double first = distance(at.camera.from, at.camera.to), step = 0;
    for (int i = 1; i <= 600; i++) {
        throng_camera_def before = at.camera;
        aim(&at, pair, i < 500 ? 1 : 0, i * FRAME);
        double next = distance(at.camera.from, before.from);
        assert_between(next - step, -0.003 * first, 0.003 * first);
        assert_between(furthest_out(&at, pair, 1), 0, 1);
        step = next;
    }
    assert_true(step == 0);
    assert_between(distance(at.camera.from, at.camera.to), 5, first / 3);
    throng_place_destroy(at.place);
}

static void test_people_milling_about_leave_the_camera_still(void **state) {
    (void)state;
    enum { COUNT = 40 };
    site at = open_site(field);
    int moves = 0;
    for (int i = 0; i < 900; i++) {
        throng_figure ring[COUNT];
        for (int j = 0; j < COUNT; j++) {
            double angle = 0.08 * i * FRAME + j * j;
            ring[j] = (throng_figure){.x = field.x0 + 500 + 15 * cos(angle),
                                      .y = field.y0 + 500 + 15 * sin(angle),
                                      .heading = (float)angle + 1.57F,
                                      .speed = 1.2F};
        }
        throng_camera_def before = at.camera;
        aim(&at, ring, COUNT, i * FRAME);
        assert_between(furthest_out(&at, ring, COUNT), 0.7, 1);
        moves += distance(at.camera.from, before.from) > 0;
    }
    assert_between(moves, 1, 200);
    throng_place_destroy(at.place);
}

static void test_the_camera_cuts_when_time_goes_back(void **state) {
    (void)state;
    site at = open_site(field), fresh = open_site(field);
    throng_figure early = {.x = field.x0 + 100, .y = field.y0 + 100};
    aim(&at, &(throng_figure){.x = field.x0 + 900, .y = field.y0 + 900}, 1, 50);
    aim(&at, &early, 1, 49);
    aim(&fresh, &early, 1, 49);
    assert_true(distance(at.camera.from, fresh.camera.from) == 0);
    throng_place_destroy(at.place);
    throng_place_destroy(fresh.place);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_any_crowd_from_one_to_a_million_fits_and_fills_the_picture),
        cmocka_unit_test(test_with_nobody_or_in_a_small_room_the_whole_place_is_shown),
        cmocka_unit_test(test_a_corridor_is_seen_from_higher_up_than_a_small_room),
        cmocka_unit_test(test_a_runner_who_turns_never_leaves_the_picture),
        cmocka_unit_test(test_when_people_leave_the_camera_glides_in_and_then_rests),
        cmocka_unit_test(test_people_milling_about_leave_the_camera_still),
        cmocka_unit_test(test_the_camera_cuts_when_time_goes_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
