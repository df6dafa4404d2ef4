// A scene's light, overlays, cut-away and scenery.
#include <math.h>

#include "place/terrain.h"
#include "process.h"
#include "render/fixture_mesh.h"

#define SLOPE SAMPLES "slope.gltf"

static void test_a_time_is_a_word_a_clock_or_hours(void **state) {
    (void)state;
    const char *const settings[] = {"light=noon", "light=18:45", "light.time=6.5"};
    const double hours[] = {12, 18.75, 6.5};
    for (size_t i = 0; i < LENGTH(hours); i++) {
        throng_scene *scene = load_text(ROOM, LIST(settings[i]));
        assert_between(info_of(scene).light->hour, hours[i], hours[i]);
        throng_scene_destroy(scene);
    }
}

static void test_the_clock_runs_through_midnight_while_the_video_lasts(void **state) {
    (void)state;
    throng_scene *scene = load_text(
        ROOM "duration: 60\nvideo: {start: 10, end: 30}\nlight: {time: 22, until: 2}\n", NULL);
    const throng_light_def *light = info_of(scene).light;
    assert_between(light->hour + 10 * light->hours_per_second, 21.999, 22.001);
    assert_between(light->hour + 30 * light->hours_per_second, 25.999, 26.001);
    throng_scene_destroy(scene);
}

static void test_lights_overlays_and_cuts_reach_the_host(void **state) {
    (void)state;
    throng_scene *scene =
        load_file(EXAMPLES "station.yaml",
                  LIST("light={model: phong, lights: [{from: [0, 0, 1], colour: 2}, {at: [1, 2, "
                       "3], reach: 4}]}",
                       "overlays={show: [density, trails], person: 3}", "cut_above=platform"));
    throng_scene_info info = info_of(scene);
    assert_int_equal(info.light->model, THRONG_LIGHT_PHONG);
    assert_int_equal(info.light->light_count, 2);
    const throng_light *lights = info.light->lights;
    assert_true(lights[0].distant && lights[0].colour[2] == 2);
    assert_true(!lights[1].distant && lights[1].position[1] == 2 && lights[1].reach == 4);
    assert_int_equal(info.overlays->shown, THRONG_OVERLAY_DENSITY | THRONG_OVERLAY_TRAILS);
    assert_int_equal(info.overlays->serial, 3);
    assert_int_equal(info.cut_above, 1);
    throng_scene_destroy(scene);
}

static void test_scenery_is_read_once_and_stood_upright(void **state) {
    (void)state;
    throng_scene *scene = load_text(ROOM "scenery: ['" SLOPE "', {file: '" SLOPE
                                         "', at: [3, 4, 1], turn: 90, scale: 2}]\n",
                                    NULL);
    throng_scene_info info = info_of(scene);
    assert_int_equal(info.fixture_count, 2);
    const throng_shown_fixture *second = &info.fixtures[1];
    assert_ptr_equal(info.fixtures[0].fixture, second->fixture);
    assert_true(second->position[1] == 4 && second->position[2] == 1 && second->scale == 2);
    assert_between(second->angle, 1.5707, 1.5709);
    // A square 2 m across, lifted by 0.5 m, that leans 45 degrees towards the south.
    assert_between(second->fixture->top, 1.207, 1.208);
    assert_between(second->fixture->vertices[0].normal[1], -0.708, -0.707);
    assert_between(second->fixture->vertices[0].position[1], -0.708, -0.707);
    throng_scene_destroy(scene);
}

static void test_scenery_with_no_height_stands_on_a_hill(void **state) {
    (void)state;
    throng_scene *scene = load_text("place: {preset: forest}\nscenery: ['" SLOPE "', {file: '" SLOPE
                                    "', at: [30, 4]}, {file: '" SLOPE "', at: [30, 4, 0]}]\n",
                                    NULL);
    throng_scene_info info = info_of(scene);
    const throng_terrain *hills = throng_place_terrain(info.place, 0);
    for (int i = 0; i < 2; i++) {
        const double *at = info.fixtures[i].position;
        assert_true(at[2] > 1 && at[2] == throng_terrain_height(hills, at[0], at[1]));
    }
    assert_true(info.fixtures[2].position[2] == 0);
    throng_scene_destroy(scene);
}

static void test_mistakes_are_named_with_their_line(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {ROOM "light: teatime\n", "a time such as 18:30"},
        {ROOM "light: {time: '18:75'}\n", "time is '18:75'"},
        {ROOM "light: {until: dusk}\n", "expected time too"},
        {ROOM "light: {lights: [{colour: 1}]}\n", "the light is nowhere"},
        {ROOM "light: {lights: [{from: [0, 0, 0]}]}\n", "expected a direction"},
        {ROOM "light: {specular: [1, 2, 1]}\n", "from 0 to 1"},
        {ROOM "overlays: {show: trail}\n", "did you mean 'trails'"},
        {ROOM "overlays: {person: 4}\n", "the scene's 0 people"},
        {ROOM "cut_above: attic\n", "unknown storey 'attic'"},
        {ROOM "scenery: [{at: [1, 1]}]\n", "has no file"},
        {ROOM "scenery: [{file: scene.yaml}]\n", "expected glTF or GLB"},
        {ROOM "scenery: [bare.gltf]\n", "no triangles"},
        {ROOM "scenery: [{file: '" SLOPE "', scale: 1e6}]\n", "within 1000 km"}};
    write_text("bare.gltf", "{\"asset\": {\"version\": \"2.0\"}}");
    for (size_t i = 0; i < LENGTH(cases); i++) {
        write_text("scene.yaml", cases[i][0]);
        assert_refused("scene.yaml", NULL, "scene.yaml:2: ", cases[i][1]);
    }
}

static void test_the_flags_are_checked_before_anything_is_drawn(void **state) {
    (void)state;
    const char *station = EXAMPLES "station.yaml";
    assert_succeeds(throng("run", station, "--set", "duration=0", "--overlay", "trails,view",
                           "--cut-above", "concourse"));
    assert_fails(throng("run", station, "--overlay", "trails,veiw"), 2,
                 "throng run: ", "--overlay is 'trails,veiw'");
    assert_fails(throng("run", station, "--cut-above", "attic"), 2, station,
                 "Expected concourse or platform");
    assert_fails(throng("run", station, "--detail", "full", "--rung", "limbs"), 2,
                 "throng run: ", "expected only one of them");
}

static void test_a_camera_inside_a_house_is_warned_of(void **state) {
    (void)state;
    static const char *const eyes[] = {"-40, 20, 3", "-40, 20, 40", "-40, 12, 3"};
    for (int i = 0; i < 3; i++) {
        char text[100];
        snprintf(text, sizeof text, "place: {preset: city}\ncamera: {from: [%s], to: [0, 0, 1]}\n",
                 eyes[i]);
        throng_scene *scene = load_text(text, NULL);
        const char *warning = info_of(scene).warnings[0];
        if (i == 0) assert_contains(warning, "the camera is inside a building");
        else assert_null(warning);
        throng_scene_destroy(scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandbox_test(test_a_time_is_a_word_a_clock_or_hours),
        sandbox_test(test_the_clock_runs_through_midnight_while_the_video_lasts),
        sandbox_test(test_lights_overlays_and_cuts_reach_the_host),
        sandbox_test(test_scenery_is_read_once_and_stood_upright),
        sandbox_test(test_the_flags_are_checked_before_anything_is_drawn),
        sandbox_test(test_scenery_with_no_height_stands_on_a_hill),
        sandbox_test(test_a_camera_inside_a_house_is_warned_of),
        sandbox_test(test_mistakes_are_named_with_their_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
