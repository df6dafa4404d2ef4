// Occlusion culling, forced and coloured rungs, the fast quality, and the measure of likeness.
#include <math.h>
#include <string.h>

#include "base/random.h"
#include "render/ladder.h"
#include "render/ssim.h"
#include "stage.h"

enum { PIXELS = STAGE_WIDTH * STAGE_HEIGHT, CROWD = 40 };

// Open ground, with a wall that ends at x = 0.2 and hides much from a camera near the floor.
typedef struct hall {
    throng_place *place;
    throng_renderer *renderer;
} hall;

static int open_hall(void **state) {
    hall *h = *state = calloc(1, sizeof *h);
    if (!h) return 1;
    const throng_point corners[] = {{-400, -400}, {400, -400}, {400, 400}, {-400, 400},
                                    {-30, 0},     {0.2, 0},    {0.2, 1},   {-30, 1}};
    const throng_ring rings[] = {{corners, 4, THRONG_OUTLINE}, {corners + 4, 4, THRONG_HOLE}};
    assert_ok(throng_place_create(rings, 2, NULL, &h->place, &err));
    h->renderer = stage_renderer(h->place, NULL);
    return 0;
}

static int close_hall(void **state) {
    hall *h = *state;
    throng_renderer_destroy(h->renderer);
    throng_place_destroy(h->place);
    free(h);
    return 0;
}

static void set_ladder(throng_renderer *renderer, bool occlusion, bool coloured, uint32_t rung) {
    throng_ladder_def def;
    throng_ladder_def_init(&def);
    def.occlusion = occlusion;
    def.coloured = coloured;
    def.rung = rung;
    assert_ok(throng_renderer_set_ladder(renderer, &def, &err));
}

static throng_head_counts counts_of(const throng_renderer *renderer) {
    throng_head_counts counts;
    throng_renderer_head_counts(renderer, &counts, sizeof counts);
    uint32_t sum = counts.outside + counts.hidden;
    for (int rung = 0; rung < THRONG_MAX_RUNGS; rung++) sum += counts.rungs[rung];
    assert_int_equal(sum, counts.people);
    return counts;
}

static void test_occlusion_culls_people_and_changes_no_pixel(void **state) {
    hall *h = *state;
    // Rows behind the wall's end, at the distances of every rung but the finest. The sun is behind
    // the wall, so the shadows of some who are hidden fall into sight.
    throng_point spots[8 * CROWD];
    const double distances[] = {6, 9, 12, 16, 27, 48, 110, 330};
    for (int i = 0; i < 8 * CROWD; i++) {
        double distance = distances[i / CROWD];
        spots[i] = (throng_point){distance * (i % CROWD - 20) / 40, distance + i % 3};
    }
    uint32_t fewest_hidden = UINT32_MAX;
    for (int shot = 0; shot < 2; shot++) {
        throng_camera_def camera =
            stage_camera((double[]){0.1 * shot, -0.8, 0.5}, (double[]){0, 10, 0.5 + shot});
        set_ladder(h->renderer, false, false, THRONG_ANY_RUNG);
        stage_picture *all = stage_draw(h->renderer, &camera, spots, 8 * CROWD, 0);
        throng_head_counts before = counts_of(h->renderer);
        assert_int_equal(before.hidden, 0);
        set_ladder(h->renderer, true, false, THRONG_ANY_RUNG);
        stage_picture *culled = stage_draw(h->renderer, &camera, spots, 8 * CROWD, 0);
        throng_head_counts after = counts_of(h->renderer);
        assert_int_equal(stage_difference(all, culled, 0), 0);
        for (int rung = 3; rung < THRONG_LEVEL_TILE; rung++)
            assert_between(after.rungs[rung], 1, before.rungs[rung] - 1.0);
        if (after.hidden < fewest_hidden) fewest_hidden = after.hidden;
        free(all);
        free(culled);
    }
    assert_true(fewest_hidden > 80);
}

static void test_a_shadow_shows_though_its_caster_is_hidden(void **state) {
    hall *h = *state;
    set_ladder(h->renderer, true, false, THRONG_LEVEL_IMPOSTOR);
    throng_camera_def camera = stage_camera((double[]){0.2, -0.3, 1}, (double[]){0.2, 20, 0});
    stage_picture *empty = stage_draw(h->renderer, &camera, NULL, 0, 0);
    // Shadows point east and a little north, out from behind the wall.
    throng_person person = {.serial = 1, .x = -2.2, .y = 14, .z = 0.9};
    stage_picture *shaded = stage_draw_people(h->renderer, &camera, &person, 1, 0);
    set_ladder(h->renderer, false, false, THRONG_LEVEL_IMPOSTOR);
    stage_picture *all = stage_draw_people(h->renderer, &camera, &person, 1, 0);
    set_ladder(h->renderer, true, false, THRONG_LEVEL_IMPOSTOR);
    free(stage_draw_people(h->renderer, &camera, &person, 1, 0));
    assert_int_equal(counts_of(h->renderer).hidden, 1);
    assert_true(stage_difference(empty, shaded, 3) > 0);
    assert_int_equal(stage_difference(all, shaded, 0), 0);
    free(empty);
    free(shaded);
    free(all);
}

static void test_any_rung_can_be_forced_and_has_a_colour_of_its_own(void **state) {
    hall *h = *state;
    throng_camera_def camera = stage_camera((double[]){20, -28, 1.2}, (double[]){20, -20, 1.2});
    stage_pixel chest = stage_pixel_of(&camera, 20, -20, 1.15);
    uint8_t colours[THRONG_RUNG_COUNT][4];
    // The finest two would only add the time that their shaders take to compile.
    for (uint32_t rung = 2; rung < THRONG_RUNG_COUNT; rung++) {
        set_ladder(h->renderer, true, true, rung);
        stage_picture *picture = stage_draw(h->renderer, &camera, &(throng_point){20, -20}, 1, 0);
        assert_int_equal(counts_of(h->renderer).rungs[rung], 1);
        memcpy(colours[rung], picture->pixels[chest.y][chest.x], 4);
        for (uint32_t other = 2; other < rung; other++) {
            int gap = 0;
            for (int c = 0; c < 3; c++) gap += abs(colours[rung][c] - colours[other][c]);
            assert_true(gap > 40);
        }
        free(picture);
    }
    assert_null(throng_rung_name(THRONG_RUNG_COUNT));
    throng_ladder_def def;
    throng_ladder_def_init(&def);
    def.rung = THRONG_RUNG_COUNT;
    throng_error refusal;
    assert_int_equal(throng_renderer_set_ladder(h->renderer, &def, &refusal), THRONG_BAD_ARGUMENT);
    assert_non_null(strstr(refusal.message, "expected 0 to 10"));
}

static stage_picture *draw_shoulders(throng_renderer *renderer, double pixels, uint32_t rung) {
    // The person's middle is 2 m off, to within what their height leaves unknown.
    throng_camera_def camera = stage_camera((double[]){20, -22, 0.85}, (double[]){20, -20, 1.3});
    camera.fov = 2 * atan(1.76 * STAGE_HEIGHT / (4 * pixels)) * 180 / 3.14159265;
    set_ladder(renderer, true, false, rung);
    return stage_draw(renderer, &camera, &(throng_point){20, -20}, 1, 0);
}

static void test_close_ups_are_tessellated_by_degrees(void **state) {
    hall *h = *state;
    free(draw_shoulders(h->renderer, 1080, THRONG_ANY_RUNG));
    assert_int_equal(counts_of(h->renderer).rungs[0], 1);
    int changed[2];
    for (int close = 0; close < 2; close++) {
        double pixels = close ? 1700 : 1108;
        stage_picture *plain = draw_shoulders(h->renderer, pixels, 0);
        stage_picture *tessellated = draw_shoulders(h->renderer, pixels, THRONG_ANY_RUNG);
        assert_int_equal(counts_of(h->renderer).rungs[THRONG_RUNG_TESSELLATED], 1);
        changed[close] = stage_difference(plain, tessellated, 16);
        free(plain);
        free(tessellated);
    }
    assert_between(changed[0], 0, 30);
    assert_between(changed[1], 200, 0.1 * STAGE_WIDTH * STAGE_HEIGHT);
}

static double mean_gap(const stage_picture *a, const stage_picture *b, int channel) {
    double sum = 0;
    for (int y = 0; y < STAGE_HEIGHT; y++)
        for (int x = 0; x < STAGE_WIDTH; x++)
            sum += a->pixels[y][x][channel] - b->pixels[y][x][channel];
    return sum / PIXELS;
}

static void test_far_tiles_look_like_the_points_that_they_replace(void **state) {
    hall *h = *state;
    enum { MANY = 4000 };
    static throng_point spots[MANY];
    for (uint32_t i = 0; i < MANY; i++)
        spots[i] = (throng_point){60 * throng_uniform(throng_mix(i)) - 30,
                                  60 * throng_uniform(throng_mix(~i)) + 5};
    // Points beside leaves; leaves beside their parents; and only coarser tiles.
    const double distances[] = {480, 950, 2100};
    for (int i = 0; i < 3; i++) {
        throng_camera_def camera = stage_camera(
            (double[]){0, 35 - 0.8 * distances[i], 0.6 * distances[i]}, (double[]){0, 35, 0});
        stage_picture *empty = stage_draw(h->renderer, &camera, NULL, 0, 0);
        set_ladder(h->renderer, true, false, THRONG_LEVEL_POINT);
        stage_picture *points = stage_draw(h->renderer, &camera, spots, MANY, 0);
        set_ladder(h->renderer, true, false, THRONG_ANY_RUNG);
        stage_picture *tiles = stage_draw(h->renderer, &camera, spots, MANY, 0);
        throng_head_counts counts = counts_of(h->renderer);
        assert_between(counts.rungs[THRONG_LEVEL_TILE], i ? MANY : 0.2 * MANY,
                       i ? MANY : 0.8 * MANY);
        assert_int_equal(counts.rungs[THRONG_LEVEL_TILE] + counts.rungs[THRONG_LEVEL_POINT], MANY);
        assert_int_equal(counts.posed, 0);
        for (int c = 0; c < 3; c++)
            assert_between(mean_gap(empty, tiles, c) / mean_gap(empty, points, c), 0.93, 1.07);
        // Threads add their specks in any order, and the picture is the same.
        set_ladder(h->renderer, false, false, THRONG_ANY_RUNG);
        stage_picture *again = stage_draw(h->renderer, &camera, spots, MANY, 0);
        assert_int_equal(stage_difference(tiles, again, 0), 0);
        free(empty);
        free(points);
        free(tiles);
        free(again);
    }
}

static void test_a_pile_of_specks_keeps_its_colour_however_deep(void **state) {
    hall *h = *state;
    enum { DEEPEST = 1500 };
    static throng_point spots[DEEPEST];
    for (int i = 0; i < DEEPEST; i++) spots[i] = (throng_point){20, -20 + 0.002 * i};
    throng_camera_def camera = stage_camera((double[]){20, -45, 1}, (double[]){20, -20, 1});
    stage_pixel at = stage_pixel_of(&camera, 20, -20, 1);
    set_ladder(h->renderer, true, true, THRONG_LEVEL_POINT);
    stage_picture *shallow = stage_draw(h->renderer, &camera, spots, 50, 0);
    for (uint32_t count = 300; count <= DEEPEST; count += 300) {
        stage_picture *deep = stage_draw(h->renderer, &camera, spots, count, 0);
        for (int c = 0; c < 3; c++)
            assert_between(deep->pixels[at.y][at.x][c] - shallow->pixels[at.y][at.x][c], -8, 8);
        free(deep);
    }
    free(shallow);
}

static void test_the_fast_quality_shows_the_same_crowd_on_coarser_rungs(void **state) {
    hall *h = *state;
    throng_renderer_def def;
    throng_renderer_def_init(&def);
    def.width = STAGE_WIDTH;
    def.height = STAGE_HEIGHT;
    def.place = h->place;
    def.quality = 2;
    throng_renderer *fast = NULL;
    assert_int_equal(throng_renderer_create(&def, &fast, NULL), THRONG_BAD_ARGUMENT);
    def.quality = THRONG_QUALITY_FAST;
    assert_ok(throng_renderer_create(&def, &fast, &err));
    set_ladder(h->renderer, true, false, THRONG_ANY_RUNG);
    throng_point spots[CROWD];
    for (int i = 0; i < CROWD; i++) spots[i] = (throng_point){-8 + 0.4 * i, 2 + i % 4};
    throng_camera_def camera = stage_camera((double[]){0, -6, 3}, (double[]){0, 3, 1});
    stage_picture *empty = stage_draw(h->renderer, &camera, NULL, 0, 0);
    stage_picture *best = stage_draw(h->renderer, &camera, spots, CROWD, 0);
    stage_picture *rough = stage_draw(fast, &camera, spots, CROWD, 0);
    assert_int_equal(counts_of(h->renderer).rungs[THRONG_LEVEL_IMPOSTOR], 0);
    assert_true(counts_of(fast).rungs[THRONG_LEVEL_IMPOSTOR] > CROWD / 2);
    assert_between(stage_difference(best, rough, 50), 1, 0.35 * stage_difference(best, empty, 50));
    // The scenery is rough in a picture for which the camera has moved, and no longer once it
    // rests.
    throng_camera_def aside = stage_camera((double[]){1, -6, 3}, (double[]){0, 3, 1});
    free(stage_draw(fast, &aside, spots, CROWD, 0));
    for (int rests = 0; rests < 2; rests++) {
        stage_picture *again = stage_draw(fast, &camera, spots, CROWD, 0);
        assert_between(stage_difference(again, rough, 8), !rests, rests ? 0 : 0.05 * PIXELS);
        free(again);
    }
    free(empty);
    free(best);
    free(rough);
    throng_renderer_destroy(fast);
}

static void test_ssim_follows_its_formula(void **state) {
    (void)state;
    static stage_picture dark, pale;
    static bool chosen[PIXELS];
    memset(&dark, 60, sizeof dark);
    memset(&pale, 60, sizeof pale);
    const uint8_t *a = (const uint8_t *)&dark, *b = (const uint8_t *)&pale;
    assert_true(isnan(throng_ssim(a, b, chosen, STAGE_WIDTH, STAGE_HEIGHT).touching));
    chosen[20 * STAGE_WIDTH + 20] = true;
    // Even tones differ only in their means. A change far from the chosen pixel does not count.
    memset(pale.pixels[40], 180, sizeof pale.pixels[40]);
    assert_between(throng_ssim(a, b, chosen, STAGE_WIDTH, STAGE_HEIGHT).touching, 0.999999,
                   1.000001);
    memset(pale.pixels[26], 180, sizeof pale.pixels[26]);
    throng_likeness beside = throng_ssim(a, b, chosen, STAGE_WIDTH, STAGE_HEIGHT);
    assert_between(beside.centred, 0.999999, 1.000001);
    assert_between(beside.touching, 0.3, 0.8);
    memset(&pale, 180, sizeof pale);
    double expected = (2 * 60 * 180 + 6.5025) / (60 * 60 + 180 * 180 + 6.5025);
    assert_between(throng_ssim(a, b, chosen, STAGE_WIDTH, STAGE_HEIGHT).centred, expected - 1e-6,
                   expected + 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_occlusion_culls_people_and_changes_no_pixel),
        cmocka_unit_test(test_a_shadow_shows_though_its_caster_is_hidden),
        cmocka_unit_test(test_any_rung_can_be_forced_and_has_a_colour_of_its_own),
        cmocka_unit_test(test_far_tiles_look_like_the_points_that_they_replace),
        cmocka_unit_test(test_a_pile_of_specks_keeps_its_colour_however_deep),
        cmocka_unit_test(test_close_ups_are_tessellated_by_degrees),
        cmocka_unit_test(test_the_fast_quality_shows_the_same_crowd_on_coarser_rungs),
        cmocka_unit_test(test_ssim_follows_its_formula),
    };
    return cmocka_run_group_tests(tests, open_hall, close_hall);
}
