// A host's own scenery in pictures.
#include <throng/fixture.h>

#include "stage.h"

typedef struct yard {
    throng_place *place;
    throng_renderer *renderer;
} yard;

static int open_yard(void **state) {
    yard *y = *state = calloc(1, sizeof *y);
    if (!y) return 1;
    y->place = stage_hall((throng_point){0, 0});
    y->renderer = stage_renderer(y->place, NULL);
    return 0;
}

static int close_yard(void **state) {
    yard *y = *state;
    throng_renderer_destroy(y->renderer);
    throng_place_destroy(y->place);
    free(y);
    return 0;
}

// The file is freed at once, since the renderer must have its own copy.
static void show(const yard *y, const char *path, throng_shown_fixture shown) {
    throng_fixture *fixture = NULL;
    assert_ok(throng_fixture_load(path, &fixture, &err));
    shown.fixture = fixture;
    assert_ok(throng_renderer_set_fixtures(y->renderer, &shown, 1, sizeof shown, &err));
    throng_fixture_destroy(fixture);
}

static void test_a_fixture_has_its_colour_and_casts_and_takes_shadows(void **state) {
    const yard *y = *state;
    throng_camera_def camera = stage_camera((double[]){-2, -0.1, 12}, (double[]){-2, 0, 0});
    stage_picture *bare = stage_draw(y->renderer, &camera, NULL, 0, 0);
    // Turned to face the west, it rises from the ground at x = -4 to 2.4 m at x = -1.6.
    show(y, THRONG_SOURCE_DIR "/tests/io/samples/slope.gltf",
         (throng_shown_fixture){.position = {-3, 0, 0}, .angle = -1.5708, .scale = 2});
    stage_picture *with = stage_draw(y->renderer, &camera, NULL, 0, 0);
    stage_picture *shaded = stage_draw(y->renderer, &camera, &(throng_point){-4.8, -0.6}, 1, 0);
    stage_pixel on = stage_pixel_of(&camera, -3.8, -0.05, 0.2),
                lee = stage_pixel_of(&camera, 0, 1, 0);
    assert_between(with->pixels[on.y][on.x][0] - with->pixels[on.y][on.x][2], 70, 200);
    assert_between(stage_brightness(bare, lee) - stage_brightness(with, lee), 30, 120);
    assert_between(stage_brightness(with, on) - stage_brightness(shaded, on), 25, 120);

    throng_shown_fixture bad = {.scale = 1};
    assert_int_equal(throng_renderer_set_fixtures(y->renderer, &bad, 1, sizeof bad, NULL),
                     THRONG_BAD_ARGUMENT);
    stage_picture *kept = stage_draw(y->renderer, &camera, NULL, 0, 0);
    assert_int_equal(stage_difference(with, kept, 0), 0);
    assert_ok(throng_renderer_set_fixtures(y->renderer, NULL, 0, 0, &err));
    stage_picture *cleared = stage_draw(y->renderer, &camera, NULL, 0, 0);
    assert_int_equal(stage_difference(bare, cleared, 0), 0);
    free(bare);
    free(with);
    free(shaded);
    free(kept);
    free(cleared);
}

// How often a row passes between the roof's green and its cream.
static int stripes_in(const stage_picture *picture, int row) {
    int changes = 0;
    for (int x = 120; x < 200; x++)
        changes += (picture->pixels[row][x][0] + 25 < picture->pixels[row][x][1]) !=
                   (picture->pixels[row][x + 1][0] + 25 < picture->pixels[row][x + 1][1]);
    return changes;
}

static void test_a_roof_is_textured_until_it_is_cut_away(void **state) {
    const yard *y = *state;
    throng_camera_def camera = stage_camera((double[]){0, -0.1, 16}, (double[]){0, 0, 0});
    show(y, THRONG_SOURCE_DIR "/examples/scenery/bandstand.glb",
         (throng_shown_fixture){.scale = 1});
    stage_picture *whole = stage_draw(y->renderer, &camera, NULL, 0, 0);
    assert_ok(throng_renderer_cut_above(y->renderer, 0, &err));
    stage_picture *cut = stage_draw(y->renderer, &camera, NULL, 0, 0);
    assert_between(stripes_in(whole, 125), 4, 14);
    assert_between(stripes_in(cut, 125), 0, 2);
    free(whole);
    free(cut);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_fixture_has_its_colour_and_casts_and_takes_shadows),
        cmocka_unit_test(test_a_roof_is_textured_until_it_is_cut_away),
    };
    return cmocka_run_group_tests(tests, open_yard, close_yard);
}
