// Poses and pictures made by several ranks, against those of one.
#include <stdio.h>
#include <string.h>

#include <throng/overlay.h>
#include <throng/pose.h>

#include "base/memory.h"
#include "base/try.h"
#include "check.h"
#include "cluster/in_order.h"
#include "cluster/shared_renderer.h"
#include "dealer.h"
#include "ranks.h"

enum { WIDTH = 250, HEIGHT = 141, PIXELS = WIDTH * HEIGHT, MOST_PICTURES = 12, BETWEEN_TICKS = 2 };

// `settings` ends with NULL.
static throng_scene *example(const char *name, const char *const *settings) {
    char path[1024];
    (void)snprintf(path, sizeof path, "%s/examples/%s", THRONG_SOURCE_DIR, name);
    throng_scene_def def;
    throng_scene_def_init(&def);
    def.path = path;
    def.settings = settings;
    while (settings[def.setting_count]) def.setting_count++;
    throng_scene *scene = NULL;
    assert_ok(throng_scene_load(&def, &scene, &err));
    return scene;
}

#define EXAMPLE(name, ...) example(name, (const char *const[]){__VA_ARGS__, NULL})

// ---- Poses ----

typedef struct sitting {
    const throng_scene *scene;
    uint64_t ticks;
    throng_parcel poses; // Everybody's, in the middle of every fourth tick.
    uint32_t held[MOST_RANKS];
} sitting;

static throng_status keep_pose(void *context, const void *pose, throng_error *err) {
    sitting *s = context;
    return throng_parcel_add(&s->poses, pose, sizeof(throng_person_pose)) ? THRONG_OK
                                                                          : throng_fail_memory(err);
}

static throng_status pose_all(sitting *s, dealer *d, throng_poser *poser, throng_error *err) {
    throng_frame_seek(d->frame, d->time - d->about.time_step / 2);
    uint32_t count = s->held[d->peers->rank] = throng_frame_count(d->frame);
    throng_person_pose *poses = throng_allocate(NULL, count, sizeof *poses);
    throng_status status =
        throng_poser_read(poser, d->frame, NULL, poses, count, sizeof *poses, err);
    const throng_serial_list own = {poses, count, sizeof *poses,
                                    offsetof(throng_person_pose, serial)};
    if (!status) status = throng_bring_list_in_order(d->peers, own, keep_pose, s, err);
    throng_release(NULL, poses);
    return status;
}

static throng_status sit(throng_peers *peers, void *context, throng_error *err) {
    sitting *s = context;
    dealer d = {.peers = peers, .scene = s->scene, .strip = 3, .drift = 4};
    throng_poser *poser = NULL;
    throng_status status = throng_poser_create(NULL, &poser, err);
    while (!status && d.ticks < s->ticks) {
        status = dealer_step(&d, err);
        if (!status && d.ticks % 4 == 0) status = pose_all(s, &d, poser, err);
    }
    throng_poser_destroy(poser);
    dealer_release(&d);
    return status;
}

static void assert_same_poses(throng_scene *scene, uint64_t ticks, uint32_t ranks) {
    sitting one = {.scene = scene, .ticks = ticks}, many = one;
    assert_ok(on_ranks(1, sit, &one, &err));
    assert_ok(on_ranks(ranks, sit, &many, &err));
    assert_true(one.held[0] > 10);
    for (uint32_t rank = 0; rank < ranks; rank++) assert_true(many.held[rank] < one.held[0]);
    assert_int_equal(many.poses.size, one.poses.size);
    assert_true(memcmp(many.poses.bytes, one.poses.bytes, one.poses.size) == 0);
    throng_release(NULL, one.poses.bytes);
    throng_release(NULL, many.poses.bytes);
    throng_scene_destroy(scene);
}

static void test_people_who_come_climb_and_go_are_posed_as_in_one_process(void **state) {
    (void)state;
    assert_same_poses(EXAMPLE("station.yaml", "crowds.2.from_time=0"), 240, 3);
}

// Some cells of the survey then share a heap, of which only a sample is seen.
static void test_a_crush_is_posed_as_in_one_process(void **state) {
    (void)state;
    assert_same_poses(
        EXAMPLE(
            "robots.yaml", "place.walkable=[0, 0, 40, 40]",
            "crowds=[{count: 500, start: [1, 1, 11, 11], radius: 0.12, route: [[39, 0, 40, 40]]},"
            " {count: 300, start: [12, 1, 17, 6], radius: 0.1, route: [[0, 0, 1, 40]]}]"),
        16, 4);
}

// ---- Pictures ----

typedef uint8_t picture[PIXELS][4];

// A film of a few ticks, in which every camera of the scene has a turn.
typedef struct shoot {
    const throng_scene *scene;
    throng_quality quality;
    double strip;
    uint64_t first_tick, ticks_each;
    picture *pictures, *empty; // The second has the same views of nobody.
    uint32_t count;
    throng_camera_def aimed[MOST_PICTURES];
    uint32_t rungs[THRONG_MAX_RUNGS]; // How many were drawn on each, by one rank alone.
} shoot;

static throng_status make_renderer(const shoot *s, const dealer *d, throng_renderer **out,
                                   throng_error *err) {
    throng_renderer_def def;
    throng_renderer_def_init(&def);
    def.place = d->about.place;
    def.scenery = d->about.scenery;
    def.families = d->about.families;
    def.family_count = d->about.family_count;
    def.width = WIDTH;
    def.height = HEIGHT;
    def.quality = s->quality;
    RETURN_IF_FAILED(throng_renderer_create(&def, out, err));
    RETURN_IF_FAILED(throng_renderer_set_light(*out, d->about.light, err));
    RETURN_IF_FAILED(throng_renderer_set_overlays(*out, d->about.overlays, err));
    return throng_renderer_share(*out, d->peers, err);
}

// Everybody's, as if they were all ghosts: the renderer must pick its own.
static throng_status mark(throng_renderer *renderer, throng_error *err) {
    static const double goal[3] = {2, 12, 0};
    throng_shown_badge badges[20];
    throng_shown_route routes[20];
    for (uint32_t i = 0; i < 20; i++) {
        badges[i] = (throng_shown_badge){3 * i + 1, 0x0c0703 * i};
        routes[i] = (throng_shown_route){3 * i + 2, 1, goal};
    }
    RETURN_IF_FAILED(throng_renderer_set_badges(renderer, badges, 20, sizeof *badges, err));
    return throng_renderer_set_routes(renderer, routes, 20, sizeof *routes, err);
}

static throng_status draw_tick(shoot *s, dealer *d, throng_renderer *renderer, uint32_t camera,
                               throng_error *err) {
    bool leads = d->peers->rank == 0;
    for (int left = BETWEEN_TICKS - 1; left >= 0; left--) {
        throng_frame_seek(d->frame, d->time - d->about.time_step * left / BETWEEN_TICKS);
        RETURN_IF_FAILED(mark(renderer, err));
        RETURN_IF_FAILED(throng_renderer_draw(renderer, d->frame, d->about.cameras[camera],
                                              leads ? *s->pictures[s->count] : NULL, err));
        if (!leads) continue;
        throng_renderer_camera(renderer, &s->aimed[s->count++], sizeof *s->aimed);
        throng_head_counts heads;
        throng_renderer_head_counts(renderer, &heads, sizeof heads);
        for (int rung = 0; rung < THRONG_MAX_RUNGS; rung++) s->rungs[rung] += heads.rungs[rung];
    }
    return THRONG_OK;
}

static throng_status draw_nobody(shoot *s, dealer *d, throng_renderer *renderer,
                                 throng_error *err) {
    throng_frame *nobody = NULL;
    throng_status status = throng_frame_create(0, NULL, &nobody, err);
    if (!status) status = throng_frame_record(nobody, d->time, NULL, 0, sizeof(throng_person), err);
    for (uint32_t i = 0; !status && i < s->count; i++)
        status = throng_renderer_draw(renderer, nobody, &s->aimed[i], *s->empty[i], err);
    throng_frame_destroy(nobody);
    return status;
}

static throng_status film(throng_peers *peers, void *context, throng_error *err) {
    shoot *s = context;
    dealer d = {.peers = peers, .scene = s->scene, .strip = s->strip, .drift = 4 * s->strip};
    throng_renderer *renderer = NULL;
    throng_status status = dealer_step(&d, err);
    if (!status) status = make_renderer(s, &d, &renderer, err);
    while (!status && d.ticks < s->first_tick) {
        status = dealer_step(&d, err);
        if (!status) status = throng_renderer_extend_trails(renderer, d.frame, err);
    }
    for (uint64_t i = 0; !status && i < s->ticks_each * d.about.camera_count; i++) {
        status = dealer_step(&d, err);
        if (!status) status = draw_tick(s, &d, renderer, (uint32_t)(i / s->ticks_each), err);
    }
    if (!status && s->empty) status = draw_nobody(s, &d, renderer, err);
    throng_renderer_destroy(renderer);
    dealer_release(&d);
    return status;
}

static int differing(picture a, picture b) {
    int count = 0;
    for (int i = 0; i < PIXELS; i++) count += memcmp(a[i], b[i], 3) != 0;
    return count;
}

// Only where two ranks' people are at the very same depth may a pixel differ. Returns a bit for
// each rung that was drawn.
static uint32_t assert_same_film(throng_scene *scene, shoot one, uint32_t ranks) {
    picture *all = throng_allocate(NULL, (size_t)3 * MOST_PICTURES, sizeof *all);
    one.scene = scene;
    shoot many = one;
    many.pictures = all;
    one.pictures = all + MOST_PICTURES;
    one.empty = one.pictures + MOST_PICTURES;
    assert_ok(on_ranks(1, film, &one, &err));
    assert_ok(on_ranks(ranks, film, &many, &err));
    assert_true(one.count > 0 && many.count == one.count);
    for (uint32_t i = 0; i < one.count; i++) {
        int people = differing(one.pictures[i], one.empty[i]);
        assert_between(people, 200, PIXELS);
        assert_between(differing(one.pictures[i], many.pictures[i]), 0, people / 1000.0);
    }
    throng_release(NULL, all);
    throng_scene_destroy(scene);
    uint32_t drawn = 0;
    for (int rung = 0; rung < THRONG_MAX_RUNGS; rung++)
        drawn |= (uint32_t)(one.rungs[rung] > 0) << rung;
    return drawn;
}

static void assert_drawn(uint32_t drawn, const char *name) {
    uint32_t rung = 0;
    while (strcmp(throng_rung_name(rung), name) != 0) rung++;
    if (!(drawn >> rung & 1)) fail_now("nobody is drawn as %s\n", name);
}

static void test_near_people_shade_and_hide_those_of_other_ranks(void **state) {
    (void)state;
    throng_scene *scene =
        EXAMPLE("robots.yaml", "crowds.0.count=60", "crowds.0.look.bottom=long_skirt",
                "crowds.0.look.family={built-in: 5, robot: 1}",
                "cameras.near={from: [8.5, 4, 1.4], to: [4, 4, 0.8], fov: 22}",
                "cameras.behind={kind: follow, person: 7}");
    uint32_t drawn =
        assert_same_film(scene, (shoot){.strip = 1, .first_tick = 3, .ticks_each = 2}, 2);
    assert_drawn(drawn, "mesh1");
    assert_drawn(drawn, "mesh3");
}

static void test_storeys_and_overlays_at_night_under_the_automatic_camera(void **state) {
    (void)state;
    throng_scene *scene = EXAMPLE("station.yaml", "light.time=22", "crowds.2.from_time=0",
                                  "crowds.2.mobility={wheelchair: 0.3}",
                                  "overlays.show=[trails, routes, density, velocity, states]");
    (void)assert_same_film(
        scene,
        (shoot){.quality = THRONG_QUALITY_FAST, .strip = 2, .first_tick = 150, .ticks_each = 2}, 3);
}

static void test_far_people_merge_into_the_same_specks(void **state) {
    (void)state;
    throng_scene *scene = EXAMPLE("robots.yaml", "place.walkable=[0, 0, 1400, 18]", "people=null",
                                  "crowds.0={count: 1500, start: [0, 0, 100, 18], route: wander}",
                                  "crowds.1={count: 3000, start: [100, 0, 1400, 18]}",
                                  "camera={from: [-2, 9, 4], to: [30, 9, 0]}");
    uint32_t drawn = assert_same_film(
        scene,
        (shoot){.quality = THRONG_QUALITY_FAST, .strip = 9, .first_tick = 2, .ticks_each = 2}, 4);
    static const char *const rungs[] = {"impostor", "octree", "limbs", "point", "tile"};
    for (size_t i = 0; i < sizeof rungs / sizeof *rungs; i++) assert_drawn(drawn, rungs[i]);
}

static void test_the_voronoi_overlay_is_refused_by_name(void **state) {
    (void)state;
    throng_scene *scene = EXAMPLE("robots.yaml", "overlays.show=[voronoi]");
    throng_error err;
    shoot refused = {.scene = scene, .quality = THRONG_QUALITY_FAST};
    dealer d = {.peers = &(throng_peers){.count = 2}};
    throng_scene_describe(scene, &d.about, sizeof d.about);
    throng_renderer *renderer = NULL;
    assert_int_equal(make_renderer(&refused, &d, &renderer, &err), THRONG_BAD_ARGUMENT);
    throng_renderer_destroy(renderer);
    assert_non_null(strstr(err.message, "voronoi"));
    throng_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_people_who_come_climb_and_go_are_posed_as_in_one_process),
        cmocka_unit_test(test_a_crush_is_posed_as_in_one_process),
        cmocka_unit_test(test_near_people_shade_and_hide_those_of_other_ranks),
        cmocka_unit_test(test_storeys_and_overlays_at_night_under_the_automatic_camera),
        cmocka_unit_test(test_far_people_merge_into_the_same_specks),
        cmocka_unit_test(test_the_voronoi_overlay_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
