// The model of a town from a map, and the camera's view of it.
#include <throng/scene.h>

#include "check.h"
#include "render/framing.h"
#include "render/models.h"

static int load_town(void **state) {
    throng_scene_def def;
    throng_scene_def_init(&def);
    def.path = THRONG_SOURCE_DIR "/examples/old_town.osm";
    def.settings = (const char *const[]){"crowds=[]"};
    def.setting_count = 1;
    return throng_scene_load(&def, (throng_scene **)state, NULL) != THRONG_OK;
}

static throng_scene_info info_of(const throng_scene *scene) {
    throng_scene_info info;
    throng_scene_describe(scene, &info, sizeof info);
    return info;
}

static int free_town(void **state) {
    throng_scene_destroy(*state);
    return 0;
}

static void test_each_building_reaches_its_height_at_every_detail(void **state) {
    const throng_mapped_town *town = info_of(*state).scenery->mapped;
    float tallest = 0;
    for (uint32_t i = 0; i < town->building_count; i++) {
        uint32_t coarser = 0;
        for (int detail = 0; detail < 3; detail++) {
            throng_geometry mesh = {0};
            throng_model_mapped_building(&mesh, &town->buildings[i], detail);
            float top = 0;
            for (uint32_t v = 0; v < mesh.vertex_count; v++)
                top = fmaxf(top, mesh.vertices[v].position[2]);
            assert_true(fabsf(top - town->buildings[i].top) < 0.05F);
            assert_true(mesh.index_count > coarser);
            coarser = mesh.index_count;
            tallest = fmaxf(tallest, top);
            throng_geometry_release(&mesh);
        }
    }
    assert_true(fabsf(tallest - 34) < 0.3F); // The church tower.
}

static throng_outlook outlook_on(const throng_scene *scene, throng_point at) {
    throng_framing framing;
    throng_framing_init(&framing, info_of(scene).place, info_of(scene).scenery, 16.0 / 9);
    throng_camera_def camera;
    throng_camera_def_init(&camera);
    throng_framing_aim(&framing, &(throng_figure){.x = at.x, .y = at.y}, 1, 0, &camera);
    return framing.outlook;
}

static void test_the_camera_finds_a_way_to_see_behind_a_building(void **state) {
    const throng_scene *scene = *state;
    const throng_mapped_town *town = info_of(scene).scenery->mapped;
    throng_point square = {0, -15}, lane = {-6, 30};
    assert_true(throng_skyline_hides(town, outlook_on(scene, square), lane));
    assert_false(throng_skyline_hides(town, outlook_on(scene, lane), lane));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_each_building_reaches_its_height_at_every_detail),
        cmocka_unit_test(test_the_camera_finds_a_way_to_see_behind_a_building),
    };
    return cmocka_run_group_tests(tests, load_town, free_town);
}
