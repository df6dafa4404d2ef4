// Plans from images.
#include <math.h>
#include <string.h>
#include <unistd.h>

#include "crossing.h"
#include "formats/outlines.h"
#include "formats/png.h"
#include "scene/scene.h"

#define SCALE "place.scale=0.05", "crowds=[]"
enum { WIDTH = 240, HEIGHT = 200, BLACK = 0, WHITE = 0xffffff, RED = 0xe02020 };

static uint8_t pixels[HEIGHT][WIDTH][4];

// From the bottom left.
static void fill(int x0, int y0, int x1, int y1, uint32_t colour) {
    for (int y = y0; y < y1; y++)
        for (int x = x0; x < x1; x++)
            for (int c = 0; c < 3; c++)
                pixels[HEIGHT - 1 - y][x][c] = (uint8_t)(colour >> (16 - 8 * c));
}

// Its floor is from (1, 1) to (11, 9).
static void draw_room(void) {
    fill(0, 0, WIDTH, HEIGHT, WHITE);
    fill(16, 16, 224, 184, BLACK);
    fill(20, 20, 220, 180, WHITE);
}

static throng_scene *load_drawing(const char *const *settings) {
    (void)unlink("plan.png");
    assert_int_equal(throng_png_save_new(pixels[0][0], WIDTH, HEIGHT, "plan.png", NULL), THRONG_OK);
    return load_file("plan.png", settings);
}

static uint32_t corners_of(const throng_scene *scene) {
    uint32_t count, corners = 0;
    const throng_ring *rings = throng_area_rings(throng_place_ground(scene->place, 0), &count);
    for (uint32_t i = 0; i < count; i++) corners += rings[i].count;
    return corners;
}

static void test_a_slanting_wall_is_one_straight_line(void **state) {
    (void)state;
    draw_room();
    for (int x = 120; x < 220; x++) fill(x, 180 - (x - 119) * 3 / 5, x + 1, 180, BLACK);
    throng_scene *scene = load_drawing(LIST(SCALE));
    assert_int_equal(corners_of(scene), 5);
    assert_true(fabs(throng_scene_ground_size(scene) - 72.5) < 0.2);
    assert_true(is_walkable(scene, 10.5, 1.5) && !is_walkable(scene, 10.5, 8.5));
    assert_int_equal(scene->plan.note_count, 0);
    throng_scene_destroy(scene);
    assert_refused("plan.png", NULL, "plan.png: ", "place.image.width=40");
    assert_refused("plan.png", LIST("place.scale=20"), "plan.png: ", "metres to a pixel");
    assert_true(fabs(area_of("plan.png", LIST("place.image.width=24", "crowds=[]")) - 290) < 0.8);
}

static void test_a_hairline_stays_a_wall(void **state) {
    (void)state;
    draw_room();
    for (int y = 20; y < 180; y++) fill(40 + y * 2 / 5, y, 41 + y * 2 / 5, y + 1, BLACK);
    throng_scene *scene = load_drawing(LIST(SCALE));
    assert_false(is_walkable(scene, 1.5, 5));
    assert_noted(scene, "% of the floor, as no door leads there");
    assert_int_equal(scene->plan.storeys[0].cut_off.ring_count, 1);
    throng_scene_destroy(scene);
    scene = load_drawing(LIST(SCALE, "place.islands=5"));
    uint32_t rings;
    throng_area_rings(throng_place_ground(scene->place, 0), &rings);
    assert_int_equal(rings, 2);
    throng_scene_destroy(scene);
    assert_true(area_of("plan.png", LIST(SCALE, "place.image.thinnest=0.15")) > 79.9);
}

static void test_specks_and_letters_go_but_columns_stay(void **state) {
    (void)state;
    draw_room();
    fill(50, 50, 51, 51, BLACK);
    fill(100, 100, 101, 110, BLACK); // An L.
    fill(100, 100, 107, 101, BLACK);
    fill(150, 60, 156, 66, BLACK);
    fill(40, 140, 80, 142, BLACK); // A screen.
    throng_scene *scene = load_drawing(LIST(SCALE));
    assert_noted(scene, "removed 2 specks and letters");
    assert_true(fabs(throng_scene_ground_size(scene) - (80 - 0.09 - 0.2)) < 1e-3);
    throng_scene_destroy(scene);
}

static void test_a_crack_is_closed_and_a_doorway_is_an_exit(void **state) {
    (void)state;
    draw_room();
    fill(100, 180, 103, 184, WHITE);
    fill(220, 80, 224, 110, WHITE);
    throng_scene *scene =
        load_drawing(LIST(SCALE, "duration=40", "crowds=[{count: 10, route: [exit_1]}]"));
    assert_noted(scene, "closed a gap of under 0.25 m at (5.");
    assert_int_equal(scene->plan.zone_count, 1);
    assert_true(fabs(throng_scene_ground_size(scene) - (80 + 1.5 * (0.2 + 1.2))) < 0.2);
    assert_between(throng_area_bounds(scene->crowds[0].stops[0].area).x0, 11.8, 12);
    assert_everybody_crosses(scene);
    assert_refused("plan.png", LIST(SCALE, "place.image.widest_door=1"), "plan.png: ", "no room");
    fill(220, 80, 224, 110, RED); // As deep as the wall, so too shallow to stand in.
    scene = load_drawing(LIST(SCALE, "place.image.exits=red", "duration=40",
                              "crowds=[{count: 10, radius: 0.25, route: [exit_1]}]"));
    assert_between(throng_area_bounds(scene->crowds[0].stops[0].area).x0, 11.8, 12);
    assert_everybody_crosses(scene);
    fill(220, 80, 224, 110, WHITE);
    fill(20, 20, 40, 40, RED);
    scene = load_drawing(LIST(SCALE, "place.image.exits=red"));
    assert_int_equal(scene->plan.zone_count, 1);
    assert_true(fabs(scene->plan.zones[0].shape.points[0].x - 1) < 1e-9);
    throng_scene_destroy(scene);
}

static void test_outlines_of_noise_never_cross(void **state) {
    (void)state;
    enum { SIDE = 40 };
    uint32_t dice = 1;
    for (uint32_t round = 0; round < 30; round++) {
        uint8_t cells[SIDE][SIDE] = {{0}};
        for (int y = 1; y < SIDE - 1; y++)
            for (int x = 1; x < SIDE - 1; x++)
                cells[y][x] = ((dice = dice * 1664525 + 1013904223) >> 24) > 20 + 4 * round;
        throng_shape shape = {0};
        throng_mask mask = {cells[0], SIDE, SIDE, {0, 0}, 1};
        assert_int_equal(throng_trace_outlines(&mask, &shape, NULL), THRONG_OK);
        throng_area *area;
        assert_int_equal(throng_area_create(shape.rings, shape.ring_count, NULL, &area, NULL),
                         THRONG_OK);
        // Two that crossed would have made new corners.
        uint32_t count;
        const throng_ring *rings = throng_area_rings(area, &count);
        for (const throng_ring *ring = rings; ring < rings + count; ring++)
            for (const throng_point *p = ring->points; p < ring->points + ring->count; p++)
                assert_true(p->x == floor(p->x) && p->y == floor(p->y));
        throng_area_destroy(area);
        throng_shape_clear(&shape);
    }
}

static void test_people_leave_the_clinic(void **state) {
    (void)state;
    throng_scene *scene = load_file(EXAMPLES "clinic.yaml", NULL);
    assert_int_equal(scene->plan.zone_count, 5);
    for (uint32_t i = 0; i < 5; i++) assert_int_equal(scene->plan.zones[i].shape.ring_count, 1);
    assert_noted(scene, "closed a gap of under 0.25 m at (12.0");
    assert_everybody_crosses(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandbox_test(test_a_slanting_wall_is_one_straight_line),
        sandbox_test(test_a_hairline_stays_a_wall),
        sandbox_test(test_specks_and_letters_go_but_columns_stay),
        sandbox_test(test_a_crack_is_closed_and_a_doorway_is_an_exit),
        sandbox_test(test_outlines_of_noise_never_cross),
        sandbox_test(test_people_leave_the_clinic),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
