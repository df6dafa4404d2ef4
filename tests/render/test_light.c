// The time of day, lights, and the classic models against the thesis's equations.
#include <math.h>
#include <string.h>
#include <throng/fixture.h>
#include <throng/light.h>

#include "render/daylight.h"
#include "render/lights.h"
#include "stage.h"

#define PI 3.14159265358979323846

typedef struct surface {
    double colour[3], normal[3];
} surface;

static const surface ground = {{0.30, 0.325, 0.37}, {0, 0, 1}};
static const surface slope = {{0.6, 0.2, 0.1}, {0, -0.70710678, 0.70710678}};
static const throng_point spot = {0, 0};

typedef struct studio {
    throng_place *place;
    throng_renderer *renderer;
} studio;

static int open_studio(void **state) {
    studio *s = *state = calloc(1, sizeof *s);
    if (!s) return 1;
    throng_renderer_def def;
    throng_renderer_def_init(&def);
    def.width = STAGE_WIDTH;
    def.height = STAGE_HEIGHT;
    def.place = s->place = stage_hall(spot);
    def.studio = 1;
    assert_ok(throng_renderer_create(&def, &s->renderer, &err));
    return 0;
}

static int close_studio(void **state) {
    studio *s = *state;
    throng_renderer_destroy(s->renderer);
    throng_place_destroy(s->place);
    free(s);
    return 0;
}

static stage_picture *draw(void **state, const throng_light_def *light,
                           const throng_camera_def *camera, uint32_t people, double time) {
    studio *s = *state;
    assert_ok(throng_renderer_set_light(s->renderer, light, &err));
    return stage_draw(s->renderer, camera, &spot, people, time);
}

static double dot(const double a[3], const double b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static double normalise(double v[3]) {
    double length = sqrt(dot(v, v));
    for (int c = 0; c < 3; c++) v[c] /= length;
    return length;
}

static double encoded(double light) {
    return 255 * (light < 0.0031308 ? 12.92 * light : 1.055 * pow(fmin(light, 1), 1 / 2.4) - 0.055);
}

static double decoded(uint8_t byte) {
    return byte <= 10 ? byte / 255.0 / 12.92 : pow((byte / 255.0 + 0.055) / 1.055, 2.4);
}

// Equations 3.1 to 3.4 as the thesis prints them, for one channel.
static double by_the_equations(const throng_light_def *def, const surface *on, const double eye[3],
                               const double at[3], int c) {
    double v[3] = {eye[0] - at[0], eye[1] - at[1], eye[2] - at[2]}, p = on->colour[c];
    normalise(v);
    double ambient = p / PI * def->ambient[c], diffuse = 0, specular = 0;
    for (const throng_light *light = def->lights; light < def->lights + def->light_count; light++) {
        double l[3];
        for (int k = 0; k < 3; k++) l[k] = light->position[k] - (light->distant ? 0 : at[k]);
        double distance = normalise(l), facing = dot(on->normal, l), r[3];
        for (int k = 0; k < 3; k++) r[k] = 2 * facing * on->normal[k] - l[k];
        double arriving = light->colour[c] * fmax(facing, 0);
        if (light->reach > 0)
            arriving /= pow(1 + (sqrt(2) - 1) * pow(distance / light->reach, 2), 2);
        diffuse += p / PI * arriving;
        specular += def->specular[c] * arriving * pow(fmax(dot(r, v), 0), def->shininess);
    }
    const double by_model[] = {NAN, ambient, diffuse, specular, ambient + diffuse + specular};
    return by_model[def->model];
}

static throng_light_def classic_light(throng_light_model model) {
    static const throng_light lights[] = {
        {.position = {1, 4, 3}, .colour = {2, 1.2, 0.5}, .distant = 1},
        {.position = {-3, 2, 2.5}, .colour = {0.3, 1, 2.5}},
        {.position = {4, -2, 1.5}, .colour = {3, 3, 1}, .reach = 2},
        {.position = {0, -1, -0.2}, .colour = {1, 1, 1}, .distant = 1}}; // From under the ground.
    throng_light_def def;
    throng_light_def_init(&def);
    def.model = model;
    def.ambient[0] = 0.9;
    def.specular[1] = 0.3;
    def.shininess = 9;
    def.lights = lights;
    def.light_count = 4;
    return def;
}

// The camera looks down at 45 degrees from (0, -7, 7), square on to the slope. Returns the value.
static double check_pixel(const stage_picture *picture, const throng_light_def *def, int x, int y) {
    const double eye[3] = {0, -7, 7}, lens = tan(PI / 8) / STAGE_HEIGHT;
    double right = (2 * x + 1 - STAGE_WIDTH) * lens, up = (STAGE_HEIGHT - 2 * y - 1) * lens;
    double depth = 12 / sqrt(2), brightest = 0;
    double outside = fmax(fabs(right * depth), fabs(up * depth - sqrt(2))) - 2;
    if (fabs(outside) < 0.06) return 0; // The slope's edge.
    if (outside > 0) depth = 7 * sqrt(2) / (1 - up);
    const double at[3] = {depth * right, -7 + depth * (1 + up) / sqrt(2),
                          7 - depth * (1 - up) / sqrt(2)};
    for (int c = 0; c < 3; c++) {
        double expected =
            encoded(by_the_equations(def, outside > 0 ? &ground : &slope, eye, at, c));
        assert_between(picture->pixels[y][x][c], expected - 1, expected + 1);
        brightest = fmax(brightest, expected);
    }
    return brightest;
}

static void test_the_classic_models_match_their_equations(void **state) {
    const studio *s = *state;
    throng_fixture *file = NULL;
    assert_ok(throng_fixture_load(THRONG_SOURCE_DIR "/tests/io/samples/slope.gltf", &file, &err));
    throng_shown_fixture shown = {.fixture = file, .position = {0, 0, 1}, .scale = 2};
    assert_ok(throng_renderer_set_fixtures(s->renderer, &shown, 1, sizeof shown, &err));
    throng_fixture_destroy(file);
    throng_camera_def camera = stage_camera((double[]){0, -7, 7}, (double[]){0, 0, 0});
    for (int model = THRONG_LIGHT_AMBIENT; model <= THRONG_LIGHT_PHONG; model++) {
        throng_light_def def = classic_light((throng_light_model)model);
        stage_picture *picture = draw(state, &def, &camera, 0, 0);
        double brightest = 0;
        for (int y = 2; y < STAGE_HEIGHT; y += 11)
            for (int x = 3; x < STAGE_WIDTH; x += 13)
                brightest = fmax(brightest, check_pixel(picture, &def, x, y));
        assert_between(brightest, 80, 254);
        free(picture);
    }
    assert_ok(throng_renderer_set_fixtures(s->renderer, NULL, 0, 0, &err));
}

static void test_phong_on_a_person_is_the_sum_of_its_terms(void **state) {
    throng_camera_def camera = stage_camera((double[]){4, 5, 1.5}, (double[]){0, 0, 1});
    stage_picture *pictures[4], *empty = NULL;
    for (int i = 0; i < 4; i++) {
        throng_light_def def = classic_light((throng_light_model)(THRONG_LIGHT_AMBIENT + i));
        pictures[i] = draw(state, &def, &camera, 1, 0);
        if (i == 0) empty = draw(state, &def, &camera, 0, 0);
    }
    int seen = 0, agreeing = 0, shining = 0;
    for (int y = 0; y < STAGE_HEIGHT; y++)
        for (int x = 0; x < STAGE_WIDTH; x++) {
            if (pictures[0]->pixels[y][x][1] == empty->pixels[y][x][1]) continue;
            double sum = 0;
            for (int i = 0; i < 3; i++) sum += decoded(pictures[i]->pixels[y][x][1]);
            seen++;
            agreeing += fabs(encoded(sum) - pictures[3]->pixels[y][x][1]) <= 2;
            shining += pictures[2]->pixels[y][x][1] > 60;
        }
    // The rest lie on edges, where samples are averaged after they have been encoded.
    assert_between(seen, 300, 2000);
    assert_between(agreeing, 0.7 * seen, seen);
    assert_between(shining, 20, seen / 2.0);
    for (int i = 0; i < 4; i++) free(pictures[i]);
    free(empty);
}

static void test_the_sun_crosses_the_south_and_light_never_jumps(void **state) {
    (void)state;
    assert_between(throng_daylight_at(8).sun.x, 0.8, 1);
    assert_between(throng_daylight_at(12).sun.y, -0.61, -0.59);
    assert_between(throng_daylight_at(19.05).sun.z, -0.01, 0.01);
    assert_true(throng_daylight_at(15).broad);
    for (int step = 0; step < 2400; step++) {
        throng_daylight a = throng_daylight_at(step * 0.01),
                        b = throng_daylight_at(step * 0.01 + 0.01);
        assert_between(a.caster.z, 0.12, 1);
        assert_between(glms_vec3_distance(glms_vec3_scale(a.caster, a.colours.direct.x),
                                          glms_vec3_scale(b.caster, b.colours.direct.x)),
                       0, 0.06);
        assert_between(fabsf(a.lamps - b.lamps), 0, 0.02);
    }
}

static void test_the_nearest_lamps_come_on_only_after_dark(void **state) {
    (void)state;
    throng_lamp row[100]; // From 99 m east of the eye to right under it.
    for (int i = 0; i < 100; i++) row[i] = (throng_lamp){{{(float)(99 - i), 0, 4}}, {{9, 9, 9}}, 3};
    throng_camera_def camera = stage_camera((double[]){0, 0, 7}, (double[]){9, 0, 0});
    throng_extents extents = {.crowd = {{-9, -9, 0}, {9, 9, 2}},
                              .scenery = {{-9, -9, 0}, {9, 9, 2}}};
    throng_shot shot;
    throng_shot_compose(&shot, &camera, &extents, STAGE_WIDTH, STAGE_HEIGHT);
    throng_lights lights;
    throng_light_block block;
    throng_lights_init(&lights, 0);
    assert_int_equal(
        throng_lights_shine(&lights, 0, (throng_lamps){row, 100}, &extents, &shot, &block),
        THRONG_BROAD_DAY);
    assert_int_equal(block.count, 0);
    throng_lights_init(&lights, 22);
    assert_int_equal(
        throng_lights_shine(&lights, 0, (throng_lamps){row, 100}, &extents, &shot, &block),
        THRONG_ANY_HOUR);
    assert_int_equal(block.count, THRONG_MOST_LIT);
    for (int i = 0; i < block.count; i++) assert_between(block.places[i].x, 0, THRONG_MOST_LIT - 1);
}

static void test_night_falls_on_a_still_camera_and_a_light_lifts_it(void **state) {
    throng_camera_def camera = stage_camera((double[]){0, -7, 7}, (double[]){0, 0, 0});
    throng_light lamp = {.position = {4, 0, 1}, .colour = {8, 8, 8}, .reach = 1};
    throng_light_def def;
    throng_light_def_init(&def);
    def.hours_per_second = 1;
    stage_picture *usual = draw(state, NULL, &camera, 0, 0),
                  *day = draw(state, &def, &camera, 0, 0);
    stage_picture *night = draw(state, &def, &camera, 0, 8);
    def.lights = &lamp;
    def.light_count = 1;
    stage_picture *lit = draw(state, &def, &camera, 0, 8),
                  *again = draw(state, NULL, &camera, 0, 0);
    stage_pixel under = stage_pixel_of(&camera, 4, 0, 0), far = stage_pixel_of(&camera, -4, 0, 0);
    assert_int_equal(stage_difference(usual, day, 0), 0);
    assert_int_equal(stage_difference(usual, again, 0), 0);
    assert_between(stage_brightness(night, under), 35, 0.6 * stage_brightness(day, under));
    assert_between(stage_brightness(lit, under) - stage_brightness(night, under), 70, 200);
    assert_between(stage_brightness(lit, far) - stage_brightness(night, far), 0, 2);
    free(usual);
    free(day);
    free(night);
    free(lit);
    free(again);
}

static void test_mist_hides_a_persons_shadow_as_it_hides_the_ground(void **state) {
    const studio *s = *state;
    throng_renderer *outdoors = stage_renderer(s->place, NULL); // A studio has no air.
    throng_camera_def camera = stage_camera((double[]){0, -1, 40}, (double[]){0, 0, 0});
    camera.fov = 4;
    throng_light_def light;
    throng_light_def_init(&light);
    light.hour = 12; // The shadow falls to the north.
    stage_pixel shadow = stage_pixel_of(&camera, 0, 0.75, 0);
    double lost[2];
    for (int misty = 0; misty < 2; misty++) {
        light.haze = misty ? 1000 : 2;
        assert_ok(throng_renderer_set_light(outdoors, &light, &err));
        stage_picture *with = stage_draw(outdoors, &camera, &spot, 1, 0);
        stage_picture *without = stage_draw(outdoors, &camera, &spot, 0, 0);
        lost[misty] = 1 - stage_brightness(with, shadow) / stage_brightness(without, shadow);
        free(with);
        free(without);
    }
    throng_renderer_destroy(outdoors);
    assert_true(lost[0] > 0.15);
    assert_between(lost[1], 0, 0.15 * lost[0]);
}

static void test_a_bad_light_is_refused_by_name(void **state) {
    studio *s = *state;
    throng_error err;
    throng_light_def def;
    throng_light_def_init(&def);
    def.hour = 25;
    assert_int_equal(throng_renderer_set_light(s->renderer, &def, &err), THRONG_BAD_ARGUMENT);
    assert_string_equal(err.message, "hour is 25; expected 0 to 24");
    def.hour = 12;
    def.light_count = 1;
    assert_int_equal(throng_renderer_set_light(s->renderer, &def, &err), THRONG_BAD_ARGUMENT);
    def.lights = &(throng_light){.distant = 1};
    assert_int_equal(throng_renderer_set_light(s->renderer, &def, &err), THRONG_BAD_ARGUMENT);
    assert_non_null(strstr(err.message, "expected a direction"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_sun_crosses_the_south_and_light_never_jumps),
        cmocka_unit_test(test_the_nearest_lamps_come_on_only_after_dark),
        cmocka_unit_test(test_night_falls_on_a_still_camera_and_a_light_lifts_it),
        cmocka_unit_test(test_the_classic_models_match_their_equations),
        cmocka_unit_test(test_phong_on_a_person_is_the_sum_of_its_terms),
        cmocka_unit_test(test_mist_hides_a_persons_shadow_as_it_hides_the_ground),
        cmocka_unit_test(test_a_bad_light_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, open_studio, close_studio);
}
