// Culling and levels of detail.
#include <math.h>
#include <string.h>

#include "base/random.h"
#include "sifter.h"

enum { SEED = 7, WIDTH = 480, HEIGHT = 720, PIXEL_BYTES = WIDTH * HEIGHT * 4 };

typedef struct studio {
    sifter *sifter;
    throng_place *place;
    throng_renderer *renderers[2]; // By throng_detail.
    uint8_t pictures[3][PIXEL_BYTES];
} studio;

// The level for somebody of the base height who is so many pixels tall, at the best quality.
static uint32_t level_at(float pixels) {
    uint32_t level = THRONG_LEVEL_TILE;
    while (level > 0 && pixels >= throng_crowd_least_pixels(THRONG_QUALITY_BEST, level - 1))
        level--;
    return level;
}

// People who stand in `columns` by `rows`, `gap` apart, round the origin.
static throng_frame *parade(uint32_t columns, uint32_t rows, double gap, uint32_t first_serial) {
    uint32_t count = columns * rows;
    throng_person *people = calloc(count + 1, sizeof *people);
    if (!people) fail_now("no memory\n");
    for (uint32_t row = 0, i = 0; row < rows; row++)
        for (uint32_t column = 0; column < columns; column++, i++)
            people[i] = (throng_person){.serial = first_serial + i,
                                        .x = gap * (column - (columns - 1) / 2.0),
                                        .y = gap * (row - (rows - 1) / 2.0),
                                        .heading = -1.5F};
    throng_frame *frame = NULL;
    assert_ok(throng_frame_create(SEED, NULL, &frame, &err));
    assert_ok(throng_frame_record(frame, 0, people, count, sizeof *people, &err));
    throng_frame_seek(frame, 0);
    free(people);
    return frame;
}

static uint32_t heads(const throng_crowd_list *list, throng_pass pass, uint32_t level) {
    if (pass == THRONG_PASS_COLOUR) return list->counts.rungs[level];
    if (level == THRONG_LEVEL_IMPOSTOR) return list->limb_counts[pass] > 0;
    return level < THRONG_LEVEL_COUNT ? list->batches[pass][level][THRONG_PART_HEAD]->count : 0;
}

static void test_a_deep_crowd_uses_every_level_and_poses_few_of_its_people(void **state) {
    studio *s = *state;
    throng_frame *frame = parade(200, 200, 2.5, 1);
    throng_view view = sifter_view((double[]){1.25, -1, 1.7}, (double[]){1.25, 20, 1});
    throng_crowd_list list = {0};
    assert_ok(sifter_fill(s->sifter, &list, frame, &view, 40000, &err));
    uint32_t drawn = list.counts.rungs[THRONG_RUNG_TESSELLATED];
    for (uint32_t level = 0; level <= THRONG_LEVEL_LIMBS; level++) {
        assert_true(heads(&list, THRONG_PASS_COLOUR, level) > 0);
        drawn += heads(&list, THRONG_PASS_COLOUR, level);
    }
    assert_between(drawn, 6500, 8500); // The wedge that is in view holds 18% of them.
    assert_int_equal(drawn + list.counts.outside, 40000);
    assert_between(list.record_count, 500, 1500);
    assert_between(list.counts.posed + list.counts.rungs[THRONG_LEVEL_LIMBS], drawn, drawn + 200.0);
    assert_int_equal(list.sighted_count, list.counts.posed);
    throng_crowd_list_release(&list);
    throng_frame_destroy(frame);
}

static void test_somebody_out_of_view_is_kept_only_for_a_shadow_that_falls_in_it(void **state) {
    studio *s = *state;
    throng_frame *frame = parade(1, 1, 1, 1);
    throng_crowd_list list = {0};
    // From 5 m up, 3.7 m either way is in view, and shadows point towards +x.
    const double camera_x[] = {5.1, -12};
    for (uint32_t i = 0; i < 2; i++) {
        throng_view view =
            sifter_view((double[]){camera_x[i], 0.99, 5}, (double[]){camera_x[i], 1, 0});
        assert_ok(sifter_fill(s->sifter, &list, frame, &view, 1, &err));
        uint32_t counts[THRONG_PASS_COUNT] = {0};
        for (int pass = 0; pass < THRONG_PASS_COUNT; pass++)
            for (uint32_t level = 0; level < THRONG_RUNG_COUNT; level++)
                counts[pass] += heads(&list, pass, level);
        assert_int_equal(counts[THRONG_PASS_COLOUR], 0);
        assert_int_equal(counts[THRONG_PASS_SHADOW], i == 0);
        assert_int_equal(list.record_count, i == 0);
    }
    throng_crowd_list_release(&list);
    throng_frame_destroy(frame);
}

static void test_full_detail_culls_nobody_and_says_when_there_are_too_many(void **state) {
    studio *s = *state;
    throng_frame *frame = parade(10, 10, 30, 1);
    throng_view view = sifter_view((double[]){0, 0, 2}, (double[]){0, 20, 1});
    view.detail = THRONG_DETAIL_FULL;
    throng_crowd_list list = {0};
    assert_ok(sifter_fill(s->sifter, &list, frame, &view, 100, &err));
    assert_int_equal(heads(&list, THRONG_PASS_COLOUR, 0), 100);
    throng_error refusal;
    assert_int_equal(sifter_fill(s->sifter, &list, frame, &view, 99, &refusal), THRONG_FULL);
    assert_non_null(strstr(refusal.message, "more than 99 people"));
    throng_crowd_list_release(&list);
    throng_frame_destroy(frame);
}

// ---- The device, against plain C ----

// How far a ball's centre is outside the picture's sides, in its radii.
static double beyond_the_sides(const throng_view *view, const double centre[3], double radius) {
    const float *m = view->to_clip;
    double farthest = -INFINITY;
    for (int side = 0; side < 4; side++) {
        double plane[4], sign = side % 2 ? -1 : 1;
        for (int c = 0; c < 4; c++) plane[c] = m[4 * c + 3] + sign * m[4 * c + side / 2];
        double inside =
            plane[0] * centre[0] + plane[1] * centre[1] + plane[2] * centre[2] + plane[3];
        farthest = fmax(farthest, -inside / hypot(hypot(plane[0], plane[1]), plane[2]) / radius);
    }
    return farthest;
}

// People who walk east from a square of 200 m, at map coordinates if `x` is large. One in `stays`
// is missing from each record.
static void record_walkers(throng_frame *frame, double x, uint32_t count, int tick,
                           uint32_t stays) {
    throng_person *people = calloc(count, sizeof *people);
    if (!people) fail_now("no memory\n");
    uint32_t present = 0;
    for (uint32_t serial = 1; serial <= count; serial++)
        if (!stays || (serial + tick) % stays)
            people[present++] = (throng_person){.serial = serial,
                                                .x = x + 200 * throng_uniform(throng_mix(serial)) -
                                                     100 + 0.13 * tick,
                                                .y = 200 * throng_uniform(throng_mix(~serial)),
                                                .vx = 1.3F};
    assert_ok(throng_frame_record(frame, 0.1 * tick, people, present, sizeof *people, &err));
    free(people);
}

static void check_listing(const throng_crowd_list *list, const throng_frame *frame,
                          const throng_view *view) {
    uint32_t count, seen = 0;
    const throng_figure *figures = throng_frame_figures(frame, &count);
    assert_int_equal(list->counts.people, count);
    throng_sighted *listed = calloc(count, sizeof *listed);
    if (!listed) fail_now("no memory\n");
    for (const throng_sighted *who = list->sighted; who < list->sighted + list->sighted_count;
         who++) {
        assert_true(who == list->sighted || who[-1].distance < who->distance ||
                    (who[-1].distance == who->distance && who[-1].mote < who->mote));
        uint32_t figure = throng_frame_figure_of(frame, who->mote);
        assert_true(figure < count);
        if (who->levels[THRONG_PASS_COLOUR] != THRONG_NOT_DRAWN) listed[figure] = *who;
    }
    for (uint32_t i = 0; i < count; i++) {
        const throng_figure *f = &figures[i];
        const double middle[3] = {f->x - view->origin[0], f->y - view->origin[1],
                                  f->traits.height / 2};
        double beyond = beyond_the_sides(view, middle, throng_reach_of(f->look) * f->traits.height);
        double distance = hypot(hypot(middle[0] - view->eye[0], middle[1] - view->eye[1]),
                                middle[2] - view->eye[2]);
        float pixels = (float)(THRONG_BASE_HEIGHT * view->pixels_per_metre / distance);
        if (listed[i].distance == 0) {
            assert_true(beyond > 1 || level_at(0.88F * pixels) > THRONG_LEVEL_OCTREE);
            continue;
        }
        seen++;
        assert_true(beyond < 1.2);
        assert_between(listed[i].distance, distance - 0.002, distance + 0.002);
        float scatter = pixels > 26.01F ? 0.001F : 0.121F;
        assert_between(listed[i].levels[THRONG_PASS_COLOUR], level_at((1 + scatter) * pixels),
                       level_at((1 - scatter) * pixels));
    }
    assert_true(seen > count / 4);
    free(listed);
}

static void test_the_device_lists_whom_plain_c_does_as_people_come_and_go(void **state) {
    studio *s = *state;
    throng_frame *frame = NULL;
    assert_ok(throng_frame_create(SEED, NULL, &frame, &err));
    throng_view view = sifter_view((double[]){0, -1, 3}, (double[]){0, 20, 1});
    view.origin[0] += 5e6;
    throng_crowd_list list = {0};
    for (int tick = 0; tick < 3; tick++) {
        record_walkers(frame, 5e6, 1501, tick, 7);
        for (int third = 0; tick > 0 && third <= 3; third += tick) {
            throng_frame_seek(frame, 0.1 * (tick - 1 + third / 3.0));
            assert_ok(sifter_fill(s->sifter, &list, frame, &view, 1501, &err));
            check_listing(&list, frame, &view);
        }
    }
    throng_crowd_list_release(&list);
    throng_frame_destroy(frame);
}

// In pixels, between the limbs of two lists of the same people.
static double widest_gap(const throng_crowd_list *a, const throng_crowd_list *b,
                         const throng_view *view) {
    assert_int_equal(a->octree_count, b->octree_count);
    double widest = 0;
    for (uint32_t i = 0; i < a->octree_count; i++)
        widest = fmax(widest, glm_vec3_distance(a->octrees[i].to, b->octrees[i].to) *
                                  view->pixels_per_metre /
                                  glm_vec3_distance(a->octrees[i].to, (float *)view->eye));
    return widest;
}

static void test_far_people_take_turns_to_be_posed_except_in_a_still(void **state) {
    studio *s = *state;
    throng_frame *frame = NULL;
    assert_ok(throng_frame_create(SEED, NULL, &frame, &err));
    throng_view view = sifter_view((double[]){0, -175, 3}, (double[]){0, 20, 1});
    throng_crowd_list video = {0}, still = {0};
    for (int tick = 0; tick < 8; tick++) record_walkers(frame, 0, 600, tick, 0);
    for (int picture = 0; picture < 7; picture++) {
        if (picture % 3 == 0) record_walkers(frame, 0, 600, 8 + picture / 3, 0);
        throng_frame_seek(frame, 0.7 + (picture + 1) / 30.0);
        assert_ok(sifter_fill(s->sifter, &video, frame, &view, 600, &err));
        // The second picture of one moment is a still, whatever came before the first.
        for (int again = 0; again < 2; again++)
            assert_ok(sifter_fill(s->sifter, &still, frame, &view, 600, &err));
        assert_between(still.counts.posed, 150, 400);
        assert_int_equal(still.counts.posed, still.sighted_count);
        double share = (double)video.counts.posed / still.counts.posed;
        assert_between(share, picture ? 0.25 : 1, picture ? 0.45 : 1);
        assert_between(widest_gap(&video, &still, &view), picture ? 0.1 : 0, picture ? 1.5 : 0);
    }
    throng_crowd_list_release(&video);
    throng_crowd_list_release(&still);
    throng_frame_destroy(frame);
}

static void test_a_far_look_follows_an_edit_of_the_cast(void **state) {
    studio *s = *state;
    throng_cast *cast = NULL;
    throng_frame *frame = NULL;
    assert_ok(throng_cast_create(SEED, NULL, &cast, &err));
    assert_ok(throng_frame_create(SEED, NULL, &frame, &err));
    throng_frame_set_cast(frame, cast);
    throng_view view = sifter_view((double[]){0, -500, 30}, (double[]){0, 20, 1});
    throng_crowd_list list = {0};
    for (int tick = 0; tick < 3; tick++) {
        if (tick == 2) assert_ok(throng_cast_pin(cast, 5, 1, "top_colour", "#102030", &err));
        record_walkers(frame, 0, 20, tick, 4);
        assert_ok(sifter_fill(s->sifter, &list, frame, &view, 20, &err));
        throng_far_look held[20];
        uint32_t count = throng_frame_motes(frame)->count;
        assert_ok(throng_gl_enter(s->sifter->gl, &err));
        throng_store_get(&s->sifter->sieve.looks, held, count * sizeof *held);
        throng_gl_leave(s->sifter->gl);
        for (uint32_t i = 0; i < count; i++)
            assert_int_equal(held[i].words[2] & 0xffffff,
                             throng_far_colours_of(throng_frame_look_of(frame, i)).top);
    }
    throng_crowd_list_release(&list);
    throng_frame_destroy(frame);
    throng_cast_destroy(cast);
}

// ---- Memory ----

static void test_a_buffer_past_the_drivers_limit_is_refused_by_name(void **state) {
    studio *s = *state;
    assert_ok(throng_gl_enter(s->sifter->gl, &err));
    throng_store store = {0};
    throng_error refusal;
    size_t limit = throng_store_limit(GL_R32UI);
    assert_int_equal(throng_store_reserve(&store, GL_R32UI, limit + 1, "the specks", &refusal),
                     THRONG_UNSUPPORTED);
    assert_non_null(strstr(refusal.message, "the specks need a buffer of"));
    throng_gl_leave(s->sifter->gl);
}

typedef struct held {
    int64_t shared,
        each_frame; // Bytes of meshes and textures, and of the buffers that are refilled.
} held;

// Asks the driver about every object of the current context.
static held held_by_the_driver(void) {
    held bytes = {0};
    for (GLuint name = 1; name < 1000; name++) {
        GLint size = 0, usage = 0, width = 0, height = 0, depth = 0;
        if (glIsBuffer(name)) {
            glBindBuffer(GL_COPY_READ_BUFFER, name);
            glGetBufferParameteriv(GL_COPY_READ_BUFFER, GL_BUFFER_SIZE, &size);
            glGetBufferParameteriv(GL_COPY_READ_BUFFER, GL_BUFFER_USAGE, &usage);
            *(usage == GL_STATIC_DRAW ? &bytes.shared : &bytes.each_frame) += size;
        }
        const GLenum targets[] = {GL_TEXTURE_2D, GL_TEXTURE_2D_ARRAY, GL_TEXTURE_3D};
        for (int t = 0; t < 3 && glIsTexture(name); t++) {
            glBindTexture(targets[t], name);
            if (glGetError() != GL_NO_ERROR) continue; // It is of another kind.
            glGetTexLevelParameteriv(targets[t], 0, GL_TEXTURE_WIDTH, &width);
            glGetTexLevelParameteriv(targets[t], 0, GL_TEXTURE_HEIGHT, &height);
            glGetTexLevelParameteriv(targets[t], 0, GL_TEXTURE_DEPTH, &depth);
            bytes.shared += 4LL * width * height * depth;
        }
    }
    return bytes;
}

static void test_a_hundred_thousand_people_share_the_meshes_of_a_thousand(void **state) {
    (void)state;
    throng_gl *gl = NULL;
    throng_crowd_drawer *drawer = NULL;
    throng_renderer_def def;
    throng_renderer_def_init(&def);
    assert_ok(throng_gl_create(&gl, &err));
    assert_ok(throng_crowd_drawer_create(&def, &drawer, &err));
    held bytes[2];
    for (int large = 0; large < 2; large++) {
        throng_frame *frame = large ? parade(250, 400, 1.5, 1) : parade(25, 40, 1.5, 1);
        double near = large ? -301 : -31;
        throng_view view = sifter_view((double[]){0, near, 3}, (double[]){0, near + 20, 1});
        assert_ok(throng_crowd_prepare(drawer, frame, &view, &err));
        bytes[large] = held_by_the_driver();
        print_message("%s people: %.1f MB shared, %.1f MB a frame\n", large ? "100,000" : "1,000",
                      1e-6 * (double)bytes[large].shared, 1e-6 * (double)bytes[large].each_frame);
        throng_frame_destroy(frame);
    }
    assert_true(bytes[0].shared > 1000000);
    assert_int_equal(bytes[1].shared, bytes[0].shared);
    assert_true(bytes[1].each_frame > 2 * bytes[0].each_frame);
    throng_crowd_drawer_destroy(drawer);
    throng_gl_leave(gl);
    throng_gl_destroy(gl);
}

// ---- Pictures ----

static int open_studio(void **state) {
    static const throng_point corners[] = {{-200, -200}, {200, -200}, {200, 200}, {-200, 200}};
    studio *s = *state = calloc(1, sizeof *s);
    if (!s) return 1;
    s->sifter = sifter_open();
    assert_ok(
        throng_place_create(&(throng_ring){corners, 4, THRONG_OUTLINE}, 1, NULL, &s->place, &err));
    for (int detail = 0; detail < 2; detail++) {
        throng_renderer_def def;
        throng_renderer_def_init(&def);
        def.width = WIDTH;
        def.height = HEIGHT;
        def.place = s->place;
        def.detail = detail;
        assert_ok(throng_renderer_create(&def, &s->renderers[detail], &err));
    }
    return 0;
}

static int close_studio(void **state) {
    studio *s = *state;
    for (int detail = 0; detail < 2; detail++) throng_renderer_destroy(s->renderers[detail]);
    throng_place_destroy(s->place);
    sifter_close(s->sifter);
    free(s);
    return 0;
}

// Draws with automatic detail, with full detail, and with nobody there.
static void take_pictures(studio *s, const throng_frame *frame, const throng_camera_def *camera) {
    throng_frame *nobody = parade(0, 0, 1, 1);
    for (int i = 0; i < 3; i++)
        assert_ok(throng_renderer_draw(s->renderers[i % 2], i < 2 ? frame : nobody, camera,
                                       s->pictures[i], &err));
    throng_frame_destroy(nobody);
}

static double mean_difference(const uint8_t *a, const uint8_t *b) {
    double sum = 0;
    for (int i = 0; i < PIXEL_BYTES; i++) sum += abs(a[i] - b[i]);
    return sum / PIXEL_BYTES;
}

static void test_culling_changes_no_pixel(void **state) {
    studio *s = *state;
    throng_frame *frame = parade(5, 3, 1.3, 1);
    for (int i = 0; i < 3; i++) {
        // Through so long a lens everybody gets the finest mesh, and most are out of view.
        double x = 1.1 + 1.2 * i;
        throng_camera_def camera =
            stage_camera((double[]){x, -20, 20}, (double[]){x, 0.7 * i, 0.3});
        camera.fov = 4;
        take_pictures(s, frame, &camera);
        assert_true(mean_difference(s->pictures[0], s->pictures[2]) > 1);
        assert_true(memcmp(s->pictures[0], s->pictures[1], PIXEL_BYTES) == 0);
    }
    throng_frame_destroy(frame);
}

static void test_every_level_keeps_peoples_outlines_and_colours(void **state) {
    studio *s = *state;
    throng_frame *frame = parade(4, 2, 0.8, 21);
    const double sizes[] = {300, 120, 35, 22, 13};
    for (uint32_t level = 1; level <= THRONG_LEVEL_IMPOSTOR; level++) {
        double pixels = sizes[level - 1], distance = fmax(60, 1400 / pixels);
        assert_int_equal(level_at((float)pixels), level);
        throng_camera_def camera =
            stage_camera((double[]){0, -0.96 * distance, 0.28 * distance}, (double[]){0, 0, 0.9});
        camera.fov = 2 * atan(HEIGHT / pixels * THRONG_BASE_HEIGHT / 2 / distance) * 57.3;
        take_pictures(s, frame, &camera);
        // The coarse mesh is far nearer to the finest than the empty ground is.
        double error = mean_difference(s->pictures[0], s->pictures[1]) /
                       mean_difference(s->pictures[2], s->pictures[1]);
        assert_between(error, 0.001, 0.06 * level + 0.02);
    }
    throng_frame_destroy(frame);
}

// A pixel's four samples say little of one speck, so it is the crowd's weight that is compared.
static void test_specks_darken_the_ground_as_much_as_meshes_do(void **state) {
    studio *s = *state;
    throng_frame *frame = parade(10, 6, 2.3, 21);
    for (uint32_t level = THRONG_LEVEL_OCTREE; level <= THRONG_LEVEL_POINT; level++) {
        double distance = level == THRONG_LEVEL_OCTREE  ? 190
                          : level == THRONG_LEVEL_LIMBS ? 380
                                                        : 1100;
        throng_camera_def camera =
            stage_camera((double[]){0, -0.8 * distance, 0.6 * distance}, (double[]){0, 0, 0.9});
        take_pictures(s, frame, &camera);
        assert_int_equal(level_at((float)(1530 / distance)), level);
        double darkening[2] = {0, 0};
        for (int i = 0; i < PIXEL_BYTES; i++)
            for (int detail = 0; detail < 2; detail++)
                darkening[detail] += s->pictures[2][i] - s->pictures[detail][i];
        assert_between(darkening[0] / darkening[1], 0.85, 1.15);
    }
    throng_frame_destroy(frame);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_deep_crowd_uses_every_level_and_poses_few_of_its_people),
        cmocka_unit_test(test_somebody_out_of_view_is_kept_only_for_a_shadow_that_falls_in_it),
        cmocka_unit_test(test_a_hundred_thousand_people_share_the_meshes_of_a_thousand),
        cmocka_unit_test(test_full_detail_culls_nobody_and_says_when_there_are_too_many),
        cmocka_unit_test(test_the_device_lists_whom_plain_c_does_as_people_come_and_go),
        cmocka_unit_test(test_far_people_take_turns_to_be_posed_except_in_a_still),
        cmocka_unit_test(test_a_far_look_follows_an_edit_of_the_cast),
        cmocka_unit_test(test_a_buffer_past_the_drivers_limit_is_refused_by_name),
        cmocka_unit_test(test_culling_changes_no_pixel),
        cmocka_unit_test(test_every_level_keeps_peoples_outlines_and_colours),
        cmocka_unit_test(test_specks_darken_the_ground_as_much_as_meshes_do),
    };
    return cmocka_run_group_tests(tests, open_studio, close_studio);
}
