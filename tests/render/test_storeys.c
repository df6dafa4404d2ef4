// Storeys, links and obstacles in the model and in pictures.
#include <string.h>

#include "render/framing.h"
#include "render/models.h"
#include "stage.h"

#define LOWEST (-4.0)
#define STOREY 3.5

enum { STAIR, ESCALATOR, RAMP, LIFT, TURNSTILE, LADDER, LINK_COUNT };

typedef struct building {
    throng_place *place;
    throng_geometry mesh;
    throng_renderer *renderer;
} building;

// Three storeys of 20 m by 12 m, the lowest underground with a partition at x = 3.
static throng_place *build_place(void) {
    static const throng_point outline[] = {{0, 0}, {20, 0}, {20, 12}, {0, 12}};
    static const throng_point partition[] = {{2.9, 0}, {3.1, 0}, {3.1, 6}, {2.9, 6}};
    static const throng_ring rings[] = {{outline, 4, THRONG_OUTLINE},
                                        {partition, 4, THRONG_OBSTACLE}};
    static const struct {
        throng_link_kind kind;
        uint32_t from_storey, to_storey;
        throng_point from, to;
    } table[] = {
        [STAIR] = {THRONG_STAIR, 0, 1, {5, 10}, {11, 10}},
        [ESCALATOR] = {THRONG_ESCALATOR, 2, 1, {18, 11.4}, {13, 11.4}},
        [RAMP] = {THRONG_RAMP, 1, 2, {2, 8.5}, {17, 7}},
        [LIFT] = {THRONG_LIFT, 0, 1, {18, 2}, {18, 2}},
        [TURNSTILE] = {THRONG_TURNSTILE, 0, 0, {2, 2}, {4, 2}},
        [LADDER] = {THRONG_LADDER, 0, 1, {1, 11}, {1, 11}},
    };
    throng_storey_def storeys[3];
    for (uint32_t i = 0; i < 3; i++) {
        throng_storey_def_init(&storeys[i]);
        storeys[i].rings = rings;
        storeys[i].ring_count = i ? 1 : 2;
        storeys[i].z = LOWEST + STOREY * i;
    }
    throng_link_def links[LINK_COUNT];
    for (int i = 0; i < LINK_COUNT; i++) {
        throng_link_def_init(&links[i]);
        links[i].kind = table[i].kind;
        links[i].from_storey = table[i].from_storey;
        links[i].to_storey = table[i].to_storey;
        links[i].from = table[i].from;
        links[i].to = table[i].to;
    }
    throng_place_def def;
    throng_place_def_init(&def);
    def.storeys = storeys;
    def.storey_count = 3;
    def.links = links;
    def.link_count = LINK_COUNT;
    throng_place *place = NULL;
    assert_ok(throng_place_build(&def, &place, &err));
    return place;
}

static int open_building(void **state) {
    building *house = calloc(1, sizeof *house);
    if (!house) return 1;
    *state = house;
    house->place = build_place();
    house->mesh.base = LOWEST;
    throng_model_place(&house->mesh, house->place, NULL);
    house->renderer = stage_renderer(house->place, NULL);
    return house->mesh.failed;
}

static int close_building(void **state) {
    building *house = *state;
    throng_renderer_destroy(house->renderer);
    throng_geometry_release(&house->mesh);
    throng_place_destroy(house->place);
    free(house);
    return 0;
}

// The distance from one point towards another to the first triangle, or infinity.
static double first_hit(const throng_geometry *mesh, vec3s from, vec3s to) {
    vec3s way = glms_vec3_normalize(glms_vec3_sub(to, from));
    from.z -= (float)mesh->base;
    double nearest = INFINITY;
    for (const uint32_t *index = mesh->indices; index < mesh->indices + mesh->index_count;
         index += 3) {
        float distance = 0;
        if (glm_ray_triangle(from.raw, way.raw, mesh->vertices[index[0]].position,
                             mesh->vertices[index[1]].position, mesh->vertices[index[2]].position,
                             &distance))
            nearest = fmin(nearest, distance);
    }
    return nearest;
}

// Where somebody is who has gone `share` of a link's way, raised by `up`.
static vec3s on_link(const building *house, uint32_t index, double share, double up) {
    throng_link_def link;
    assert_true(throng_place_link(house->place, index, &link, sizeof link));
    double low = throng_place_height(house->place, link.from_storey);
    double rise = throng_place_height(house->place, link.to_storey) - low;
    return throng_xyz((float)(link.from.x + share * (link.to.x - link.from.x)),
                      (float)(link.from.y + share * (link.to.y - link.from.y)),
                      (float)(low + fmin(fmax(share, 0), 1) * rise + up));
}

static void test_no_wall_or_railing_crosses_a_flight_or_a_turnstile(void **state) {
    const uint32_t links[] = {STAIR, ESCALATOR, RAMP, TURNSTILE};
    const double shares[] = {-0.1, 0.002, 0.998, 1.1}, heights[] = {0.14, 0.5, 0.95, 1.8};
    for (int i = 0; i < 4; i++)
        for (int stretch = 0; stretch < 3; stretch++)
            for (int k = 0; k < 4; k++) {
                vec3s from = on_link(*state, links[i], shares[stretch], heights[k]);
                vec3s to = on_link(*state, links[i], shares[stretch + 1], heights[k]);
                assert_between(first_hit(&((building *)*state)->mesh, from, to),
                               glms_vec3_distance(from, to), INFINITY);
            }
}

static void test_treads_lie_within_half_a_step_of_where_people_are(void **state) {
    const building *house = *state;
    const double most[] = {[STAIR] = 0.09, [ESCALATOR] = 0.11, [RAMP] = 0.001};
    for (uint32_t link = STAIR; link <= RAMP; link++) {
        double furthest = 0;
        for (int i = 1; i < 101; i++) {
            double share = i / 101.0;
            double drop = first_hit(&house->mesh, on_link(house, link, share, 1),
                                    on_link(house, link, share, 0));
            furthest = fmax(furthest, fabs(drop - 1));
        }
        assert_between(furthest, link == RAMP ? 0 : 0.06, most[link]);
    }
}

static void test_every_upper_floor_is_under_the_feet_of_those_on_it(void **state) {
    const building *house = *state;
    for (uint32_t i = 0; i < 100; i++) {
        uint32_t storey = 1 + i % 2;
        throng_point at = throng_area_random_point(throng_place_ground(house->place, storey), i);
        vec3s feet = {{(float)at.x, (float)at.y, (float)throng_place_height(house->place, storey)}};
        vec3s above = {{feet.x, feet.y, feet.z + 0.1F}};
        assert_between(first_hit(&house->mesh, above, feet), 0.07, 0.101);
    }
}

static int changed_by(const building *house, const throng_camera_def *camera, throng_person who) {
    // Two more, in opposite corners, keep the automatic camera on the whole place.
    const throng_person people[] = {
        {.serial = 2, .z = LOWEST}, {.serial = 3, .x = 20, .y = 12, .z = LOWEST + 2 * STOREY}, who};
    stage_picture *with = stage_draw_people(house->renderer, camera, people, 3, 10);
    stage_picture *without = stage_draw_people(house->renderer, camera, people, 2, 10);
    int changed = stage_difference(with, without, 12);
    free(with);
    free(without);
    return changed;
}

static void test_the_automatic_camera_sees_people_on_every_storey(void **state) {
    for (int storey = 0; storey < 3; storey++) {
        throng_person who = {.serial = 1, .x = 14, .y = 5, .z = LOWEST + STOREY * storey};
        assert_between(changed_by(*state, NULL, who), 20, 400);
    }
}

static void test_to_a_fixed_camera_floors_hide_people_and_their_shade(void **state) {
    throng_camera_def camera = stage_camera((double[]){12, 2.9, 9}, (double[]){12, 3, 3});
    throng_person who = {.serial = 1, .x = 12, .y = 3, .z = LOWEST + STOREY};
    assert_int_equal(changed_by(*state, &camera, who), 0);
    who.z += STOREY;
    assert_between(changed_by(*state, &camera, who), 800, 10000);
}

static void test_a_shadow_falls_on_the_floor_that_its_caster_stands_on(void **state) {
    const building *house = *state;
    const double top = LOWEST + 2 * STOREY;
    throng_camera_def camera = stage_camera((double[]){11, -1, top + 5}, (double[]){11, 3, top});
    throng_person who = {.serial = 1, .x = 10, .y = 3, .z = top};
    stage_picture *with = stage_draw_people(house->renderer, &camera, &who, 1, 0);
    stage_picture *without = stage_draw_people(house->renderer, &camera, NULL, 0, 0);
    stage_pixel shadow = stage_pixel_of(&camera, 11.12, 3.62, top); // That of a point 1 m up.
    assert_between(stage_brightness(with, shadow) / stage_brightness(without, shadow), 0.4, 0.8);
    free(with);
    free(without);
}

static void test_riders_in_a_lift_have_a_floor(void **state) {
    throng_camera_def camera = stage_camera((double[]){18, -3, -1.2}, (double[]){18, 2, -2.5});
    throng_person who = {.serial = 1, .x = 18, .y = 2, .z = -3, .link = LIFT + 1};
    int alone = changed_by(*state, &camera, who);
    who.carried = 1;
    assert_between(changed_by(*state, &camera, who) - alone, 400, 3000);
    who.link = UINT32_MAX;
    assert_int_equal(changed_by(*state, &camera, who), alone);
}

static int red_pixels(const stage_picture *picture, int first_column, int end_column) {
    int count = 0;
    for (int y = 0; y < STAGE_HEIGHT; y++)
        for (int x = first_column; x < end_column; x++)
            count += picture->pixels[y][x][0] > picture->pixels[y][x][1] + 100;
    return count;
}

static void test_obstacles_come_move_and_go_before_a_still_camera(void **state) {
    const building *house = *state;
    throng_camera_def camera = stage_camera((double[]){10, -6, 8}, (double[]){10, 3, 3});
    throng_area *door = NULL;
    assert_ok(throng_area_create_box((throng_box){6, 3, 8, 3.1}, NULL, &door, &err));
    const throng_shown_obstacle states[] = {
        {0},
        {.shape = door, .storey = 2},
        {.shape = door, .storey = 2, .offset = {6, 0}, .angle = 0.4},
        {0}};
    stage_picture *pictures[4];
    for (int i = 0; i < 4; i++) {
        assert_ok(throng_renderer_set_obstacles(house->renderer, &states[i],
                                                states[i].shape != NULL, sizeof *states, &err));
        pictures[i] = stage_draw(house->renderer, &camera, NULL, 0, 0);
        assert_int_equal(red_pixels(pictures[i], 0, STAGE_WIDTH / 2) > 200, i == 1);
        assert_int_equal(red_pixels(pictures[i], STAGE_WIDTH / 2, STAGE_WIDTH) > 200, i == 2);
    }
    assert_int_equal(stage_difference(pictures[0], pictures[3], 0), 0);
    for (int i = 0; i < 4; i++) free(pictures[i]);
    throng_area_destroy(door);
}

static void test_a_bad_obstacle_is_refused_with_a_reason(void **state) {
    const building *house = *state;
    const throng_area *shape = throng_place_ground(house->place, 0);
    const throng_shown_obstacle bad[] = {{0},
                                         {.shape = shape, .storey = 3},
                                         {.shape = shape, .offset = {NAN, 0}},
                                         {.shape = shape, .angle = INFINITY}};
    const char *const reasons[] = {"no shape", "storey 3", "finite", "finite"};
    throng_error err;
    for (int i = 0; i < 4; i++) {
        assert_int_equal(
            throng_renderer_set_obstacles(house->renderer, &bad[i], 1, sizeof *bad, &err),
            THRONG_BAD_ARGUMENT);
        assert_non_null(strstr(err.message, reasons[i]));
    }
    assert_int_equal(throng_renderer_set_obstacles(house->renderer, NULL, 1, sizeof *bad, &err),
                     THRONG_BAD_ARGUMENT);
    assert_int_equal(throng_renderer_set_obstacles(house->renderer, bad, 1, 4, &err),
                     THRONG_BAD_ARGUMENT);
}

static void test_the_automatic_camera_frames_every_storey_from_above_the_top_one(void **state) {
    const building *house = *state;
    throng_framing framing;
    throng_framing_init(&framing, house->place, NULL, (double)STAGE_WIDTH / STAGE_HEIGHT);
    throng_camera_def camera = {.automatic = 1, .fov = 28};
    throng_framing_aim(&framing, NULL, 0, 0, &camera);
    for (int i = 0; i < 8; i++) {
        double seen[3];
        stage_project(&camera, (double[]){i & 1 ? 20 : 0, i & 2 ? 12 : 0, i & 4 ? 5 : LOWEST},
                      seen);
        assert_between(fmax(fabs(seen[0]), fabs(seen[1])), 0.2, 1);
    }
    throng_framing_aim(&framing, &(throng_figure){.x = 10, .y = 6, .z = LOWEST}, 1, 10, &camera);
    assert_true(camera.from[2] > LOWEST + 2 * STOREY + 2);
}

static void test_a_cut_takes_away_the_floors_people_and_obstacles_above_it(void **state) {
    const building *house = *state;
    throng_renderer *renderer = house->renderer;
    throng_camera_def camera = stage_camera((double[]){10, 0, 14}, (double[]){10, 4, LOWEST});
    const throng_person below = {.serial = 1, .x = 8, .y = 4, .z = LOWEST};
    const throng_person above = {.serial = 2, .x = 12, .y = 4, .z = LOWEST + STOREY, .storey = 1};
    throng_area *box = NULL;
    assert_ok(throng_area_create_box((throng_box){9, 2, 10, 3}, NULL, &box, &err));
    const throng_shown_obstacle crate = {.shape = box, .storey = 1};
    // Which of the three shows, with the cut above each lower storey and then with none.
    const bool shows[3][3] = {{1, 0, 0}, {0, 1, 1}, {0, 0, 0}};
    for (uint32_t cut = 0; cut < 3; cut++) {
        assert_ok(throng_renderer_cut_above(renderer, cut < 2 ? cut : THRONG_NO_CUT, &err));
        assert_ok(throng_renderer_set_obstacles(renderer, NULL, 0, sizeof crate, &err));
        stage_picture *empty = stage_draw_people(renderer, &camera, NULL, 0, 0);
        for (int i = 0; i < 3; i++) {
            assert_ok(throng_renderer_set_obstacles(renderer, &crate, i == 2, sizeof crate, &err));
            stage_picture *with =
                stage_draw_people(renderer, &camera, i ? &above : &below, i < 2, 0);
            assert_int_equal(stage_difference(empty, with, 12) > 0, shows[cut][i]);
            free(with);
        }
        free(empty);
    }
    assert_ok(throng_renderer_set_obstacles(renderer, NULL, 0, sizeof crate, &err));
    throng_area_destroy(box);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_no_wall_or_railing_crosses_a_flight_or_a_turnstile),
        cmocka_unit_test(test_treads_lie_within_half_a_step_of_where_people_are),
        cmocka_unit_test(test_every_upper_floor_is_under_the_feet_of_those_on_it),
        cmocka_unit_test(test_the_automatic_camera_frames_every_storey_from_above_the_top_one),
        cmocka_unit_test(test_the_automatic_camera_sees_people_on_every_storey),
        cmocka_unit_test(test_to_a_fixed_camera_floors_hide_people_and_their_shade),
        cmocka_unit_test(test_a_shadow_falls_on_the_floor_that_its_caster_stands_on),
        cmocka_unit_test(test_riders_in_a_lift_have_a_floor),
        cmocka_unit_test(test_obstacles_come_move_and_go_before_a_still_camera),
        cmocka_unit_test(test_a_cut_takes_away_the_floors_people_and_obstacles_above_it),
        cmocka_unit_test(test_a_bad_obstacle_is_refused_with_a_reason),
    };
    return cmocka_run_group_tests(tests, open_building, close_building);
}
