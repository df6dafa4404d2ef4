// What is drawn agrees with where people may walk.
#include "render/models.h"
#include "scene/preset.h"
#include "stage.h"

#define HEAD_ROOM 2.05F

typedef struct town {
    throng_preset *preset;
    throng_place *place;
} town;

static int open_town(void **state) {
    town *city = calloc(1, sizeof *city);
    if (!city) return 1;
    *state = city;
    assert_ok(throng_city_create(&city->preset, &err));
    assert_ok(throng_place_create(city->preset->rings, city->preset->ring_count, NULL, &city->place,
                                  &err));
    return 0;
}

static int close_town(void **state) {
    town *city = *state;
    throng_place_destroy(city->place);
    throng_preset_destroy(city->preset);
    free(city);
    return 0;
}

static vec3s corner_of(const throng_geometry *mesh, uint32_t index) {
    const float *position = mesh->vertices[mesh->indices[index]].position;
    return throng_xyz(position[0], position[1], position[2]);
}

// Tries the corners of every triangle, and the middles of its sides.
static void assert_nothing_in_the_way(const throng_geometry *mesh, const throng_place *place) {
    assert_false(mesh->failed);
    assert_true(mesh->index_count > 0);
    for (uint32_t i = 0; i < 2 * mesh->index_count; i++) {
        uint32_t index = i / 2, next = index % 3 == 2 ? index - 2 : index + 1;
        vec3s at = glms_vec3_lerp(corner_of(mesh, index), corner_of(mesh, next), i % 2 ? 0.5F : 0);
        if (at.z < HEAD_ROOM && throng_place_clearance(place, 0, (throng_point){at.x, at.y}) > 0.02)
            fail_now("scenery at (%g, %g, %g) stands on walkable ground\n", at.x, at.y, at.z);
    }
}

static double area_of_tops(const throng_geometry *mesh, throng_box within) {
    double area = 0;
    for (uint32_t i = 0; i < mesh->index_count; i += 3) {
        vec3s a = corner_of(mesh, i), b = corner_of(mesh, i + 1), c = corner_of(mesh, i + 2);
        if (a.x >= within.x0 && a.x <= within.x1 && a.y >= within.y0 && a.y <= within.y1)
            area += fabsf(glms_vec3_cross(glms_vec3_sub(b, a), glms_vec3_sub(c, a)).z) / 2;
    }
    return area;
}

static void test_walls_fit_into_thin_slits_and_blocks_are_capped_exactly(void **state) {
    (void)state;
    // A partition 5 cm thick, a U-shaped block of 7 square metres, and a yard with an island in it.
    static const throng_point outline[] = {{0, 0},    {5, 0},  {5, 6},   {5.05, 6},
                                           {5.05, 0}, {30, 0}, {30, 12}, {0, 12}};
    static const throng_point u[] = {{10, 4}, {13, 4}, {13, 7}, {12, 7},
                                     {12, 5}, {11, 5}, {11, 7}, {10, 7}};
    static const throng_point yard[] = {{20, 3}, {26, 3}, {26, 9}, {20, 9}};
    static const throng_point island[] = {{21, 4}, {25, 4}, {25, 8}, {21, 8}};
    const throng_ring rings[] = {{outline, 8, THRONG_OUTLINE},
                                 {u, 8, THRONG_HOLE},
                                 {yard, 4, THRONG_HOLE},
                                 {island, 4, THRONG_OUTLINE}};
    throng_place *place = NULL;
    assert_ok(throng_place_create(rings, 4, NULL, &place, &err));
    throng_geometry mesh = {0};
    throng_model_place(&mesh, place, NULL);
    assert_nothing_in_the_way(&mesh, place);
    assert_between(area_of_tops(&mesh, (throng_box){9, 3, 14, 8}), 6.999, 7.001);
    throng_geometry_release(&mesh);
    throng_place_destroy(place);
}

static void test_whatever_stands_in_the_city_is_an_obstacle(void **state) {
    town *city = *state;
    throng_geometry mesh = {0};
    throng_model_town(&mesh, throng_place_ground(city->place, 0), city->preset->scenery);
    assert_nothing_in_the_way(&mesh, city->place);
    throng_geometry_release(&mesh);
}

static void test_the_town_halls_banners_are_not_red(void **state) {
    (void)state;
    throng_geometry mesh = {0};
    throng_model_town_hall(throng_pen_for(&mesh), &(throng_building){.width = 17, .depth = 12});
    uint32_t cloth = 0;
    for (const throng_painted_vertex *v = mesh.vertices; v < mesh.vertices + mesh.vertex_count;
         v++) {
        if (v->material != THRONG_CLOTH) continue;
        assert_true(2 * v->colour[1] > v->colour[0]);
        cloth++;
    }
    assert_true(cloth > 0);
    throng_geometry_release(&mesh);
}

static void test_the_city_is_one_piece_and_its_areas_have_room(void **state) {
    town *city = *state;
    uint32_t count = 0;
    const throng_ring *rings = throng_area_rings(throng_place_ground(city->place, 0), &count);
    assert_true(count > 1 && rings[1].kind != THRONG_OUTLINE);
    assert_true(city->preset->area_count >= 5);
    for (uint32_t i = 0; i < city->preset->area_count; i++) {
        throng_box box = city->preset->areas[i].box;
        int roomy = 0;
        for (int step = 0; step < 10; step++) { // Along its diagonal.
            double share = (step + 0.5) / 10;
            throng_point at = {box.x0 + share * (box.x1 - box.x0),
                               box.y0 + share * (box.y1 - box.y0)};
            roomy += throng_place_clearance(city->place, 0, at) > 0.25;
        }
        assert_between(roomy, 4, 10);
    }
}

// How far ahead the ray through a point of the picture first meets a triangle.
static float cast_ray(const throng_geometry *mesh, const throng_camera_def *camera, float x,
                      float y) {
    vec3s eye = {{(float)camera->from[0], (float)camera->from[1], (float)camera->from[2]}};
    float slope = tanf(glm_rad(45) / 2) / STAGE_HEIGHT, nearest = INFINITY, depth;
    vec3s ray = {{slope * (STAGE_WIDTH - 2 * x), -1, slope * (STAGE_HEIGHT - 2 * y)}};
    for (uint32_t p = 0; p < mesh->part_count; p++) {
        throng_part *part = &mesh->parts[p];
        vec3 ball;
        glm_aabb_center(part->bounds, ball);
        vec3s middle = glms_vec3_sub(throng_xyz(ball[0], ball[1], ball[2]), eye);
        if (glms_vec3_norm(glms_vec3_cross(middle, glms_vec3_normalize(ray))) >
            glm_aabb_radius(part->bounds))
            continue;
        for (uint32_t i = part->first_index; i < part->first_index + part->index_count; i += 3)
            if (glm_ray_triangle(eye.raw, ray.raw, mesh->vertices[mesh->indices[i]].position,
                                 mesh->vertices[mesh->indices[i + 1]].position,
                                 mesh->vertices[mesh->indices[i + 2]].position, &depth))
                nearest = fminf(nearest, depth);
    }
    return nearest;
}

// Looking south down a street, where houses hide many others and a few show through the gap.
static void assert_depths_are_the_meshs(const town *city, throng_renderer *renderer) {
    throng_geometry mesh = {0};
    throng_model_town(&mesh, throng_place_ground(city->place, 0), city->preset->scenery);
    throng_camera_def camera = stage_camera((double[]){16, 44, 8}, (double[]){16, 0, 8});
    free(stage_draw(renderer, &camera, NULL, 0, 0));
    float(*depths)[STAGE_WIDTH] = test_calloc(STAGE_HEIGHT, sizeof *depths);
    assert_ok(throng_renderer_read_depths(renderer, depths[0], &err));
    int wrong = 0, far = 0;
    for (stage_pixel at = {70, 0}; at.x < 250; at.x += 9)
        for (at.y = 68; at.y < 110; at.y += 10) {
            float least = INFINITY, most = 0, depth = depths[at.y][at.x];
            for (int corner = 0; corner < 4; corner++) {
                float met = cast_ray(&mesh, &camera, (float)(at.x + corner % 2),
                                     (float)(at.y + (corner > 1)));
                least = fminf(least, met);
                most = fmaxf(most, met);
            }
            // A few of the hundred fall on railings and leaves, which are finer than a pixel.
            wrong += depth < 0.97F * least || depth > 1.03F * most;
            far += least > 100 && isfinite(most);
        }
    assert_true(wrong <= 5 && far > 15);
    test_free(depths);
    throng_geometry_release(&mesh);
}

static void test_in_the_city_trees_are_green_and_only_the_fountain_moves(void **state) {
    town *city = *state;
    const throng_scenery *scenery = city->preset->scenery;
    throng_renderer *renderer = stage_renderer(city->place, scenery);
    throng_camera_def camera = stage_camera((double[]){0, -25, 5}, (double[]){2, 4, 3});
    stage_picture *first = stage_draw(renderer, &camera, NULL, 0, 0);
    stage_picture *later = stage_draw(renderer, &camera, NULL, 0, 0.3);
    stage_pixel fountain = stage_pixel_of(&camera, scenery->centre.x, scenery->centre.y, 2.5);
    int green = 0, moved = 0;
    for (int y = 0; y < STAGE_HEIGHT; y++)
        for (int x = 0; x < STAGE_WIDTH; x++) {
            const uint8_t *colour = first->pixels[y][x];
            stage_pixel at = {x, y};
            green += colour[1] > colour[0] + 20 && colour[1] > colour[2] + 40;
            if (stage_brightness(first, at) == stage_brightness(later, at)) continue;
            moved++;
            assert_between(hypot(x - fountain.x, y - fountain.y), 0, 40);
        }
    assert_between(green, 400, 6000);
    assert_true(moved > 100);
    free(first);
    free(later);
    assert_depths_are_the_meshs(city, renderer);
    throng_renderer_destroy(renderer);
}

static void test_the_automatic_camera_looks_into_a_street_from_above_the_roofs(void **state) {
    town *city = *state;
    throng_renderer *renderer = stage_renderer(city->place, city->preset->scenery);
    throng_point spots[] = {{-50, 13}, {-52, 14}, {-48, 12}, {-53, 12.5}};
    stage_picture *picture = stage_draw(renderer, NULL, spots, THRONG_COUNT(spots), 0);
    stage_picture *empty = stage_draw(renderer, NULL, NULL, 0, 0);
    assert_between(stage_difference(picture, empty, 20), 20, 2000);
    free(picture);
    free(empty);
    throng_renderer_destroy(renderer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_walls_fit_into_thin_slits_and_blocks_are_capped_exactly),
        cmocka_unit_test(test_whatever_stands_in_the_city_is_an_obstacle),
        cmocka_unit_test(test_the_town_halls_banners_are_not_red),
        cmocka_unit_test(test_the_city_is_one_piece_and_its_areas_have_room),
        cmocka_unit_test(test_the_automatic_camera_looks_into_a_street_from_above_the_roofs),
        cmocka_unit_test(test_in_the_city_trees_are_green_and_only_the_fountain_moves),
    };
    return cmocka_run_group_tests(tests, open_town, close_town);
}
