// Overlays, and the ways that a world hands over for them.
#include <math.h>
#include <string.h>
#include <throng/overlay.h>

#include "render/density.h"
#include "stage.h"

// A hall 20 m by 12 m with a block at (4, 0).
typedef struct hall {
    throng_place *place;
    throng_renderer *renderer;
    throng_camera_def camera;
} hall;

static int open_hall(void **state) {
    hall *h = *state = calloc(1, sizeof *h);
    if (!h) return 1;
    h->place = stage_hall((throng_point){0, 0});
    h->renderer = stage_renderer(h->place, NULL);
    h->camera = stage_camera((double[]){0, -2, 12}, (double[]){0, 0, 0});
    return 0;
}

static int close_hall(void **state) {
    hall *h = *state;
    throng_renderer_destroy(h->renderer);
    throng_place_destroy(h->place);
    free(h);
    return 0;
}

static stage_picture *draw(hall *h, uint32_t shown, throng_person person, double time) {
    throng_overlay_def def;
    throng_overlay_def_init(&def);
    def.shown = shown;
    def.legend = 0;
    def.view_range = 4;
    assert_ok(throng_renderer_set_overlays(h->renderer, &def, &err));
    return stage_draw_people(h->renderer, &h->camera, &person, 1, time);
}

// Whether an overlay has changed the ground within a pixel of a point.
static bool marks(const hall *h, const stage_picture *with, const stage_picture *without, double x,
                  double y) {
    stage_pixel at = stage_pixel_of(&h->camera, x, y, 0);
    for (int k = 0; k < 9; k++) {
        int row = at.y + k / 3 - 1, column = at.x + k % 3 - 1;
        if (abs(with->pixels[row][column][0] - without->pixels[row][column][0]) > 12) return true;
    }
    return false;
}

static void test_each_overlay_marks_its_own_ground(void **state) {
    hall *h = *state;
    throng_person walker = {.serial = 1, .x = 2, .vy = 1.5F, .radius = 0.2F};
    throng_shown_route route = {1, 2, (const double[]){-2, 0, 0, -2, 3, 0}};
    assert_ok(throng_renderer_set_routes(h->renderer, &route, 1, sizeof route, &err));
    stage_picture *plain = draw(h, 0, walker, 3);
    // Ahead of their feet, ahead of their eyes, on their route, and where they were.
    const throng_point spots[] = {{2, 1.1}, {2.75, -0.6}, {-2, 2}, {0, -2}};
    const uint32_t overlays[] = {THRONG_OVERLAY_VELOCITY, THRONG_OVERLAY_VIEW,
                                 THRONG_OVERLAY_ROUTES, THRONG_OVERLAY_TRAILS};
    for (int i = 0; i < 4; i++) {
        free(draw(h, overlays[i], (throng_person){.serial = 1, .x = -1, .y = -3}, 1));
        stage_picture *picture = draw(h, overlays[i], walker, 3);
        for (int k = 0; k < 4; k++)
            assert_int_equal(marks(h, picture, plain, spots[k].x, spots[k].y), i == k);
        assert_false(marks(h, picture, plain, 5.7, 0)); // Nobody sees through the block.
        free(picture);
    }
    free(plain);

    // A trail does not outlive a leap back in time.
    stage_picture *rewound = draw(h, THRONG_OVERLAY_TRAILS, walker, 2);
    plain = draw(h, 0, walker, 2);
    assert_int_equal(stage_difference(rewound, plain, 2), 0);
    free(rewound);
    free(plain);
}

static void test_a_badge_rings_only_its_own_person(void **state) {
    hall *h = *state;
    const throng_shown_badge badges[] = {{9, 0x00ff00}, {2, 0x0000ff}};
    assert_ok(throng_renderer_set_badges(h->renderer, badges, 2, sizeof *badges, &err));
    for (uint32_t serial = 1; serial <= 2; serial++) {
        throng_person person = {.serial = serial, .radius = 0.2F};
        stage_picture *plain = draw(h, 0, person, 1),
                      *ringed = draw(h, THRONG_OVERLAY_STATES, person, 1);
        assert_int_equal(marks(h, ringed, plain, 0, -0.3), serial == 2);
        free(plain);
        free(ringed);
    }
}

static void test_a_map_colours_only_its_own_cells_and_floor(void **state) {
    hall *h = *state;
    const uint8_t colours[4][4] = {{0}, {255, 0, 0, 255}, {0, 0, 255, 255}, {0}};
    throng_shown_map map = {-4, -3, 0, 2, 2, 2, colours[0]};
    const throng_person person = {.serial = 1, .x = 8, .y = 5};
    stage_picture *plain = draw(h, 0, person, 1);
    for (int raised = 0; raised < 2; raised++) {
        map.z = 3 * raised;
        assert_ok(throng_renderer_set_map(h->renderer, &map, sizeof map, &err));
        stage_picture *picture = draw(h, THRONG_OVERLAY_MAP, person, 1);
        const double spots[][3] = {{-1, -2, 1}, {-3, 0, 1}, {-3, -2, 0}, {1, -2, 0}, {-3, 2, 0}};
        for (int i = 0; i < 5; i++)
            assert_int_equal(marks(h, picture, plain, spots[i][0], spots[i][1]),
                             spots[i][2] > 0 && !raised);
        free(picture);
    }
    free(plain);
    map.columns = THRONG_MAX_SHOWN_MAP_SIDE + 1;
    assert_int_equal(throng_renderer_set_map(h->renderer, &map, sizeof map, NULL),
                     THRONG_BAD_ARGUMENT);
}

static void test_voronoi_tiles_end_halfway_to_a_neighbour_or_at_the_radius(void **state) {
    hall *h = *state;
    const throng_person people[] = {
        {.serial = 1, .x = -1}, {.serial = 2, .x = 1}, {.serial = 3, .x = -3}};
    throng_overlay_def def;
    throng_overlay_def_init(&def);
    stage_picture *pictures[2];
    def.serial = 1;
    def.voronoi_radius = 2;
    assert_ok(throng_renderer_set_neighbours(h->renderer, &people[1].serial, 1, &err));
    for (int i = 0; i < 2; i++) {
        def.shown = i ? THRONG_OVERLAY_VORONOI : 0;
        assert_ok(throng_renderer_set_overlays(h->renderer, &def, &err));
        pictures[i] = stage_draw_people(h->renderer, &h->camera, people, 3, 1);
    }
    // Green less red: the marked is purple, their neighbour green, and anybody else grey.
    const double spots[][3] = {
        {-0.3, -255, -25}, {0.3, 50, 255}, {-1.7, -255, -25}, {-2.3, -15, 15}};
    for (int i = 0; i < 4; i++) {
        stage_pixel at = stage_pixel_of(&h->camera, spots[i][0], -1, 0);
        const uint8_t *pixel = pictures[1]->pixels[at.y][at.x];
        assert_between(pixel[1] - pixel[0], spots[i][1], spots[i][2]);
    }
    assert_true(marks(h, pictures[1], pictures[0], 1, -1.8));
    assert_false(marks(h, pictures[1], pictures[0], 1, -2.3));
    free(pictures[0]);
    free(pictures[1]);
}

static void test_a_field_colours_only_its_finite_cells(void **state) {
    hall *h = *state;
    const float values[] = {NAN, 0, 0.2F, NAN}, arrows[] = {1, 0, 0, 1, -1, 0, NAN, 0};
    throng_shown_field field = {-4, -3, 0, 2, 2, 2, values, arrows, 1, 1, "Cost"};
    const throng_person person = {.serial = 1, .x = 8, .y = 5};
    assert_ok(throng_renderer_set_field(h->renderer, &field, sizeof field, &err));
    stage_picture *plain = draw(h, 0, person, 1),
                  *picture = draw(h, THRONG_OVERLAY_POLICY, person, 1);
    const double spots[][3] = {{-1, -2, 1}, {-3, 0, 1}, {-3, -2, 0}, {1, -2, 0}};
    for (int i = 0; i < 4; i++)
        assert_int_equal(marks(h, picture, plain, spots[i][0], spots[i][1]), spots[i][2] > 0);
    free(picture);
    free(plain);
    field.top = 0;
    assert_int_equal(throng_renderer_set_field(h->renderer, &field, sizeof field, NULL),
                     THRONG_BAD_ARGUMENT);
}

static void test_density_is_true_even_beside_a_wall(void **state) {
    hall *h = *state;
    enum { ACROSS = 16, COUNT = ACROSS * 24 };
    throng_person people[COUNT]; // Four a square metre, west of x = -2.
    for (int i = 0; i < COUNT; i++) {
        int row = i / ACROSS;
        people[i] = (throng_person){
            .serial = (uint32_t)i + 1, .x = -9.75 + 0.5 * (i % ACROSS), .y = -5.75 + 0.5 * row};
    }
    throng_frame *frame = NULL;
    assert_ok(throng_frame_create(1, NULL, &frame, &err));
    assert_ok(throng_frame_record(frame, 0, people, COUNT, sizeof *people, &err));
    throng_density grid = {0};
    assert_true(throng_density_measure(&grid, h->place, frame));
    const double expected[][3] = {
        {-6, 0, 4}, {-6, 5.9, 4}, {-9.9, -5.9, 4}, {1, 0, 0}, {-6, 6.1, 0}};
    for (int i = 0; i < 5; i++) {
        int column = (int)((expected[i][0] - grid.corner.x) / grid.cell);
        int row = (int)((expected[i][1] - grid.corner.y) / grid.cell);
        assert_between(grid.cells[row * grid.columns + column].density, 0.96 * expected[i][2],
                       1.04 * expected[i][2]);
    }
    throng_density_release(&grid);
    throng_frame_destroy(frame);
}

static void test_density_is_painted_with_a_legend(void **state) {
    hall *h = *state;
    throng_person person = {.serial = 1, .x = -3, .y = 2};
    stage_picture *plain = draw(h, 0, person, 0);
    throng_overlay_def def;
    throng_overlay_def_init(&def);
    def.shown = THRONG_OVERLAY_DENSITY;
    def.top_density = 0.3;
    assert_ok(throng_renderer_set_overlays(h->renderer, &def, &err));
    stage_picture *picture = stage_draw_people(h->renderer, &h->camera, &person, 1, 0);
    assert_true(marks(h, picture, plain, -3, 1.2));
    assert_false(marks(h, picture, plain, 1, 2));
    const uint8_t *low = picture->pixels[142][129], *high = picture->pixels[142][292];
    assert_between(low[1], 240, 250); // The ends of the legend's bar: cream, and purple.
    assert_between(high[1], 8, 14);
    free(plain);
    free(picture);
}

static void test_a_way_goes_round_the_block_to_the_goal(void **state) {
    hall *h = *state;
    throng_world_def def;
    throng_world_def_init(&def);
    def.place = h->place;
    throng_world *world = NULL;
    assert_ok(throng_world_create(&def, &world, &err));
    throng_person_def person;
    throng_person_def_init(&person);
    person.position = (throng_point){0, 0.3};
    throng_person_id id;
    assert_ok(throng_person_add(world, &person, &id, &err));
    double points[THRONG_MAX_WAY_POINTS * 3];
    assert_int_equal(throng_person_read_way(world, id, points, THRONG_MAX_WAY_POINTS), 0);
    assert_ok(throng_person_set_goal(world, id, 0, (throng_point){8, 0}, THRONG_STAY, &err));
    assert_ok(throng_world_step(world, &err));
    assert_int_equal(throng_person_read_way(world, id, points, 1), 1);
    assert_int_equal(throng_person_read_way(world, id, points, THRONG_MAX_WAY_POINTS), 3);
    const double expected[] = {3, 1, 0, 5, 1, 0, 8, 0, 0};
    for (int i = 0; i < 9; i++) assert_between(points[i], expected[i] - 0.01, expected[i] + 0.01);
    assert_int_equal(throng_person_read_way(world, (throng_person_id){0}, points, 1), 0);
    throng_world_destroy(world);
}

static void test_bad_arguments_are_refused_by_name(void **state) {
    hall *h = *state;
    throng_error err;
    throng_overlay_def def;
    throng_overlay_def_init(&def);
    def.view_angle = 400;
    assert_int_equal(throng_renderer_set_overlays(h->renderer, &def, &err), THRONG_BAD_ARGUMENT);
    assert_string_equal(err.message, "view_angle is 400; expected 1 to 360");
    throng_shown_route route = {7, 1, (const double[]){0, NAN, 0}};
    assert_int_equal(throng_renderer_set_routes(h->renderer, &route, 1, sizeof route, &err),
                     THRONG_BAD_ARGUMENT);
    assert_non_null(strstr(err.message, "person 7"));
    assert_int_equal(throng_renderer_cut_above(h->renderer, 1, &err), THRONG_BAD_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_each_overlay_marks_its_own_ground),
        cmocka_unit_test(test_a_badge_rings_only_its_own_person),
        cmocka_unit_test(test_a_map_colours_only_its_own_cells_and_floor),
        cmocka_unit_test(test_a_field_colours_only_its_finite_cells),
        cmocka_unit_test(test_voronoi_tiles_end_halfway_to_a_neighbour_or_at_the_radius),
        cmocka_unit_test(test_density_is_true_even_beside_a_wall),
        cmocka_unit_test(test_density_is_painted_with_a_legend),
        cmocka_unit_test(test_a_way_goes_round_the_block_to_the_goal),
        cmocka_unit_test(test_bad_arguments_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, open_hall, close_hall);
}
