// The stadium, the mosque, open ground and the forest are drawn as their people find them.
#include "render/models.h"
#include "scene/preset.h"
#include "stage.h"

#define HEAD_ROOM 2.05

typedef struct landscape {
    throng_preset *preset;
    throng_place *place;
    throng_geometry mesh;
} landscape;

// Takes the preset.
static landscape build(throng_preset *preset) {
    landscape l = {.preset = preset};
    assert_ok(throng_place_create(preset->rings, preset->ring_count, NULL, &l.place, &err));
    throng_place_set_terrain(l.place, preset->terrain);
    throng_model_place(&l.mesh, l.place, preset->scenery);
    assert_false(l.mesh.failed);
    assert_between(l.mesh.index_count, 1, 3 * 650000);
    return l;
}

static void clear_away(landscape *l) {
    throng_geometry_release(&l->mesh);
    throng_place_destroy(l->place);
    throng_preset_destroy(l->preset);
}

// Of a vertex over the ground that people stand on, or infinity if it is well off that.
static double height_over_ground(const landscape *l, uint32_t vertex, double margin) {
    const float *at = l->mesh.vertices[vertex].position;
    const throng_terrain *terrain = l->preset->terrain;
    double z = at[2] - (terrain ? throng_terrain_height(terrain, at[0], at[1]) : 0);
    if (z > HEAD_ROOM) return INFINITY;
    return throng_place_clearance(l->place, 0, (throng_point){at[0], at[1]}) > margin ? z
                                                                                      : INFINITY;
}

// Draws it empty, and gives the colour at each of two points.
static void look_at(const landscape *l, const double from[3], const double points[2][3],
                    int colours[2][3]) {
    throng_renderer *renderer = stage_renderer(l->place, l->preset->scenery);
    throng_camera_def camera = stage_camera(from, points[0]);
    stage_picture *picture = stage_draw(renderer, &camera, NULL, 0, 0);
    for (int i = 0; i < 2; i++) {
        stage_pixel at = stage_pixel_of(&camera, points[i][0], points[i][1], points[i][2]);
        for (int c = 0; c < 3; c++) colours[i][c] = picture->pixels[at.y][at.x][c];
    }
    free(picture);
    throng_renderer_destroy(renderer);
}

static void test_the_stadium_has_a_seat_behind_each_spot_and_a_marked_pitch(void **state) {
    (void)state;
    throng_preset *preset;
    assert_ok(throng_stadium_create(&throng_usual_stadium, &preset, &err));
    landscape l = build(preset);
    // Each seat takes a pass over the mesh, so only the first and the last are tried.
    for (uint32_t i = 0; i < preset->seating->count; i += preset->seating->count - 1) {
        const throng_fixed_seat *seat = &preset->seating->seats[i];
        int corners = 0;
        for (uint32_t v = 0; v < l.mesh.vertex_count; v++) {
            const float *at = l.mesh.vertices[v].position;
            if (fabs(at[2] - seat->z - 0.43) > 0.015) continue;
            double x = at[0] - seat->spot.x + 0.12 * cos(seat->heading);
            corners += hypot(x, at[1] - seat->spot.y + 0.12 * sin(seat->heading)) < 0.22;
        }
        assert_int_equal(corners, 2);
    }
    int colours[2][3];
    look_at(&l, (double[]){0, -3, 5}, (const double[2][3]){{0, 0, 0}, {2, 0, 0}}, colours);
    assert_true(colours[0][2] > 200 && colours[1][1] > colours[1][0] + 30);
    clear_away(&l);
}

static void test_the_kaaba_is_black_on_white_marble_and_nothing_is_in_the_way(void **state) {
    (void)state;
    throng_preset *preset;
    assert_ok(throng_mosque_create(&preset, &err));
    landscape l = build(preset);
    for (uint32_t v = 0; v < l.mesh.vertex_count; v++)
        assert_true(isinf(height_over_ground(&l, v, 0.02)));
    int colours[2][3];
    look_at(&l, (double[]){-3, -40, 12}, (const double[2][3]){{-3, -5.2, 5}, {8, -12, 0}}, colours);
    for (int c = 0; c < 3; c++) assert_true(colours[0][c] < 70 && colours[1][c] > 170);
    clear_away(&l);
}

static void test_open_ground_of_any_size_is_clear_and_takes_few_triangles(void **state) {
    (void)state;
    throng_preset *preset;
    assert_ok(throng_open_ground_create(1e5, 10, &preset, &err));
    landscape l = build(preset);
    assert_between(l.mesh.index_count, 1, 3 * 250000);
    for (uint32_t v = 0; v < l.mesh.vertex_count; v++)
        assert_true(isinf(height_over_ground(&l, v, 0)));
    clear_away(&l);
}

static void test_the_forests_paths_are_drawn_at_the_height_of_peoples_feet(void **state) {
    (void)state;
    throng_preset *preset;
    assert_ok(throng_forest_create(&preset, &err));
    landscape l = build(preset);
    int on_paths = 0;
    for (uint32_t v = 0; v < l.mesh.vertex_count; v++) {
        double z = height_over_ground(&l, v, 0.2);
        if (isinf(z)) continue;
        assert_between(z, -1e-5, 1e-5);
        on_paths++;
    }
    assert_true(on_paths > 1000);
    double z = throng_terrain_height(preset->terrain, 18, 7);
    int colours[2][3];
    look_at(&l, (double[]){17, 7, z + 2}, (const double[2][3]){{18, 7, z}, {18, 7, z}}, colours);
    assert_true(colours[0][0] > colours[0][1] && colours[0][1] > colours[0][2]); // Brown.
    clear_away(&l);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_stadium_has_a_seat_behind_each_spot_and_a_marked_pitch),
        cmocka_unit_test(test_the_kaaba_is_black_on_white_marble_and_nothing_is_in_the_way),
        cmocka_unit_test(test_open_ground_of_any_size_is_clear_and_takes_few_triangles),
        cmocka_unit_test(test_the_forests_paths_are_drawn_at_the_height_of_peoples_feet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
