// The ready-made places, as a scene meets them.
#include <math.h>
#include <string.h>
#include <throng/pose.h>

#include "motion/frame.h"
#include "scene/scene.h"
#include "trial.h"

#define STADIUM "place: {preset: stadium}\n"
#define MOSQUE "place: {preset: mosque}\n"
#define TURN 6.283185307179586

// A trial with a frame that follows it.
typedef struct show {
    trial t;
    throng_frame *frame;
    throng_poser *poser;
    throng_person_pose poses[MOST_PEOPLE];
} show;

static void record(show *s) {
    assert_ok(throng_frame_record(s->frame, s->t.world.time, s->t.people + 1, s->t.world.count,
                                  sizeof(throng_person), &err));
}

static show *open_show(const char *text) {
    show *s = test_calloc(1, sizeof *s);
    begin(&s->t, load_text(text, NULL));
    assert_ok(throng_run_make_frame(s->t.run, NULL, &s->frame, &err));
    assert_ok(throng_poser_create(NULL, &s->poser, &err));
    record(s);
    return s;
}

static void play(show *s, int ticks) {
    for (int i = 0; i < ticks; i++) {
        advance(&s->t, 1);
        record(s);
    }
    assert_ok(
        throng_poser_read(s->poser, s->frame, NULL, s->poses, MOST_PEOPLE, sizeof *s->poses, &err));
}

static void close_show(show *s) {
    throng_poser_destroy(s->poser);
    throng_frame_destroy(s->frame);
    end(&s->t);
    test_free(s);
}

// ---- The stadium ----

static double gap(const throng_fixed_seat *a, const throng_fixed_seat *b) {
    return hypot(a->spot.x - b->spot.x, a->spot.y - b->spot.y);
}

static void assert_neighbours(const throng_fixed_seat *seats, uint32_t index) {
    const throng_fixed_seat *seat = &seats[index], *left = &seats[seat->left];
    assert_int_equal(left->right, index);
    assert_true(left->row == seat->row && left->z == seat->z);
    assert_int_equal(left->number, left->block == seat->block ? seat->number + 1 : 1);
    assert_between(gap(seat, left), 0.549, 2.4);
    assert_true(cos(seat->heading) * (left->spot.y - seat->spot.y) >
                sin(seat->heading) * (left->spot.x - seat->spot.x));
    assert_int_equal(seat->in_front == THRONG_NO_SEAT, seat->row == 1);
    if (seat->behind == THRONG_NO_SEAT) return;
    const throng_fixed_seat *behind = &seats[seat->behind];
    assert_true(behind->block == seat->block && behind->row == seat->row + 1 &&
                behind->z > seat->z);
    assert_between(gap(seat, behind), 0.899, 1);
}

static void test_every_seat_faces_the_pitch_from_its_row_and_knows_its_neighbours(void **state) {
    (void)state;
    throng_scene *scene = load_text(STADIUM "crowds: [{seats: all}]", NULL);
    const throng_seating *seating = scene->preset->seating;
    assert_true(seating->count >= 65536);
    assert_int_equal(scene->people, seating->count);
    for (uint32_t i = 0; i < seating->count; i++) {
        const throng_fixed_seat *seat = &seating->seats[i];
        throng_point at = seat->spot;
        assert_true(throng_place_clearance(scene->place, 0, at) > 0.3);
        assert_true(throng_terrain_height(scene->preset->terrain, at.x, at.y) == seat->z);
        assert_true(at.x * cos(seat->heading) + at.y * sin(seat->heading) <
                    -0.6 * hypot(at.x, at.y));
        assert_neighbours(seating->seats, i);
    }
    throng_scene_destroy(scene);
}

static void test_crowds_share_out_the_seats_that_they_name(void **state) {
    (void)state;
    throng_scene *scene =
        load_text(STADIUM "crowds: [{seats: [103, 205..206], count: 900},"
                          " {seats: north_upper}, {seats: north}, {seats: lower}]",
                  NULL);
    const throng_seating *seating = scene->preset->seating;
    uint8_t *owners = test_calloc(seating->count, 1);
    for (uint8_t c = 0; c < 4; c++)
        for (uint32_t i = 0; i < scene->crowds[c].count; i++) {
            ptrdiff_t index = scene->crowds[c].seats[i] - seating->seats;
            assert_int_equal(owners[index], 0);
            owners[index] = (uint8_t)(c + 1);
        }
    double lower = 0, in_lower = 0, in_all = 0;
    for (uint32_t i = 0; i < seating->count; i++) {
        unsigned block = seating->seats[i].block;
        bool north = block % 100 <= 12;
        if (owners[i] == 1) assert_true(block == 103 || block == 205 || block == 206);
        else assert_int_equal(owners[i], block > 200 ? 2 * north : 4 - north);
        in_lower += block == 103;
        in_all += block == 103 || block == 205 || block == 206;
        lower += owners[i] == 1 && block == 103;
    }
    assert_between(lower / 900 - in_lower / in_all, -0.05, 0.05);
    assert_int_equal(scene->crowds[0].count, 900);
    test_free(owners);
    throng_scene_destroy(scene);
}

static void test_spectators_sit_at_their_rows_height_and_stand_when_told(void **state) {
    (void)state;
    show *s = open_show(STADIUM "people: {look: {age: 30}}\n"
                                "crowds: [{seats: [110, 230], count: 40}, {count: 1, do: sit}]\n"
                                "events: [{at: 2.5, do: stand_up}]");
    double sitting[40];
    play(s, 22);
    uint32_t count;
    const throng_figure *figures = throng_frame_figures(s->frame, &count);
    for (int i = 0; i < 40; i++) {
        const throng_fixed_seat *seat = s->t.scene->crowds[0].seats[i];
        const throng_person *person = &s->t.people[i + 1];
        assert_true(person->z == seat->z && distance(*person, seat->spot.x, seat->spot.y) < 1e-3);
        assert_true(cos(person->heading - seat->heading) > 0.999);
        sitting[i] = s->poses[i].z + s->poses[i].joints[0][2][3];
        assert_between(sitting[i] - seat->z, 0.45, 0.7);
        assert_true(figures[i].has_fixed_seat && !figures[i].has_seat);
    }
    // On the pitch there is nothing to sit on but a chair.
    assert_true(figures[40].z == 0 && figures[40].has_seat);
    play(s, 25);
    for (int i = 0; i < 40; i++)
        assert_between(s->poses[i].z + s->poses[i].joints[0][2][3] - sitting[i], 0.15, 0.6);
    close_show(s);
}

// ---- The mosque ----

static void test_pilgrims_go_round_anticlockwise_and_keep_to_the_ring(void **state) {
    (void)state;
    enum { PILGRIMS = 300 };
    show *s = open_show(
        MOSQUE "duration: 200\n"
               "crowds: [{count: 300, start: inner_ring, speed: 1, route: {circle: kaaba}}]");
    double turned[PILGRIMS] = {0};
    throng_point last[PILGRIMS];
    for (int look = 0; look <= 30; look++, advance(&s->t, 50))
        for (int i = 0; i < PILGRIMS; i++) {
            throng_point at = {s->t.people[i + 1].x, s->t.people[i + 1].y};
            double step =
                look ? remainder(atan2(at.y, at.x) - atan2(last[i].y, last[i].x), TURN) : 0;
            assert_true(step >= 0 && hypot(at.x, at.y) < 24);
            turned[i] += step;
            last[i] = at;
        }
    for (int i = 0; i < PILGRIMS; i++) assert_true(turned[i] > 0.9 * TURN);

    uint32_t count;
    const throng_figure *figures = throng_frame_figures(s->frame, &count);
    assert_int_equal(count, PILGRIMS);
    throng_controller *built_in;
    assert_ok(throng_controller_create(NULL, NULL, &built_in, &err));
    for (uint32_t i = 0; i < count; i++) {
        const char *style = throng_controller_style_name(built_in, figures[i].style);
        assert_true(!strcmp(style, "walk") || !strcmp(style, "child") || !strcmp(style, "older"));
        assert_int_not_equal(figures[i].look->gear.right_hand, THRONG_RIGHT_HAND_PHONE);
        assert_true(figures[i].look->outfit.top == THRONG_TOP_IHRAM ||
                    figures[i].look->outfit.top == THRONG_TOP_ROBE);
    }
    throng_controller_destroy(built_in);
    close_show(s);
}

static void test_a_dense_ring_stays_whole_and_keeps_moving(void **state) {
    (void)state;
    enum { PILGRIMS = 2200 };
    throng_scene *scene = load_text(
        MOSQUE "crowds: [{count: 2200, start: inner_ring, speed: 0.8, route: {circle: kaaba}}]",
        NULL);
    throng_run *run;
    assert_ok(throng_run_create(scene, NULL, &run, &err));
    for (int i = 0; i < 600; i++) assert_ok(throng_run_step(run, &err));
    throng_person *people = test_calloc(PILGRIMS, sizeof *people);
    assert_int_equal(throng_run_read(run, people, PILGRIMS, sizeof *people), PILGRIMS);
    double inside = 0, onwards = 0;
    for (const throng_person *p = people; p < people + PILGRIMS; p++) {
        inside += hypot(p->x, p->y) < 22.5;
        onwards += (p->x * p->vy - p->y * p->vx) / hypot(p->x, p->y);
    }
    assert_between(inside / PILGRIMS, 0.95, 1);
    assert_between(onwards / PILGRIMS, 0.55, 0.8);
    test_free(people);
    throng_run_destroy(run);
    throng_scene_destroy(scene);
}

static void test_those_who_circle_go_on_alike_from_a_snapshot(void **state) {
    (void)state;
    throng_scene *scene =
        load_text(ROOM "crowds: [{count: 30, group: 2, route: {circle: [5, 5]}}]", NULL);
    throng_run *runs[2];
    assert_ok(throng_run_create(scene, NULL, &runs[0], &err));
    for (int i = 0; i < 20; i++) assert_ok(throng_run_step(runs[0], &err));
    size_t size = throng_run_save(runs[0], NULL, 0);
    void *data = test_malloc(size);
    assert_int_equal(throng_run_save(runs[0], data, size), size);
    assert_ok(throng_run_load(scene, NULL, data, size, &runs[1], &err));
    for (int i = 0; i < 100; i++) assert_ok(throng_run_step(runs[i % 2], &err));
    assert_int_equal(throng_world_hash(throng_run_world(runs[0])),
                     throng_world_hash(throng_run_world(runs[1])));
    test_free(data);
    for (int i = 0; i < 2; i++) throng_run_destroy(runs[i]);
    throng_scene_destroy(scene);
}

// ---- Open ground and the forest ----

static void test_open_ground_has_the_size_that_is_asked_for(void **state) {
    (void)state;
    write_text("scene.yaml", "place: {preset: open}");
    assert_true(area_of("scene.yaml", NULL) == 200 * 200);
    assert_true(area_of("scene.yaml", LIST("place.size=100000")) == 1e10);
    assert_true(area_of("scene.yaml", LIST("place.size=[10, 300]")) == 3000);
}

static void test_the_hills_have_the_same_bits_everywhere(void **state) {
    (void)state;
    throng_scene *scene = load_text("place: {preset: forest}", NULL);
    const throng_area *ground = throng_place_ground(scene->place, 0);
    uint64_t digest = throng_area_digest(ground);
    double lowest = INFINITY, highest = 0;
    for (uint64_t key = 0; key < 5000; key++) {
        throng_point at = throng_area_random_point(ground, key);
        double z = throng_terrain_height(scene->preset->terrain, at.x, at.y);
        digest = throng_digest_number(digest, z);
        lowest = fmin(lowest, z);
        highest = fmax(highest, z);
        assert_between(throng_terrain_climb(scene->preset->terrain, at.x, at.y, 1, 0), -0.3, 0.3);
        assert_between(throng_terrain_climb(scene->preset->terrain, at.x, at.y, 0, 1), -0.3, 0.3);
    }
    assert_true(highest - lowest > 4);
    assert_int_equal(digest, 0x6d46b1c41db79355U);
    throng_scene_destroy(scene);
}

static void test_walkers_follow_the_hills_with_their_feet_on_them(void **state) {
    (void)state;
    show *s = open_show("place: {preset: forest}\ncrowds: [{count: 60, route: wander}]");
    const throng_terrain *hills = s->t.scene->preset->terrain;
    int shots = 0, touching = 0;
    // A limping foot swings out sideways, barely lifted, and may graze ground that rises there.
    double deepest[2] = {0, 0};
    throng_controller *built_in;
    assert_ok(throng_controller_create(NULL, NULL, &built_in, &err));
    for (int tick = 0; tick < 100; tick++) {
        play(s, 1);
        for (int i = 0; i < 60; i++, shots++) {
            const throng_person *person = &s->t.people[i + 1];
            assert_true(person->z == throng_terrain_height(hills, person->x, person->y));
            const throng_person_pose *pose = &s->poses[i];
            double least = INFINITY;
            for (int point = 0; point < 4; point++) {
                const float *sole = pose->soles[point / 2][point % 2];
                least = fmin(
                    least, pose->z + sole[2] -
                               throng_terrain_height(hills, pose->x + sole[0], pose->y + sole[1]));
            }
            touching += least < 0.005;
            bool limps = !strcmp(throng_controller_style_name(built_in, pose->style), "limp");
            deepest[limps] = fmin(deepest[limps], least);
        }
    }
    throng_controller_destroy(built_in);
    assert_between(deepest[0], -0.002, 0);
    assert_between(deepest[1], -0.015, 0);
    assert_between((double)touching / shots, 0.99, 1);
    close_show(s);
}

// ---- All of them ----

static void test_each_example_loads_and_each_named_area_has_room(void **state) {
    (void)state;
    const char *const *paths = LIST(EXAMPLES "stadium.yaml", EXAMPLES "mosque.yaml",
                                    EXAMPLES "open.yaml", EXAMPLES "forest.yaml");
    for (; *paths; paths++) {
        throng_scene *scene = load_file(*paths, NULL);
        assert_int_equal(scene->warnings.count, 0);
        assert_int_equal(scene->camera.automatic, !scene->preset->view);
        for (uint32_t i = 0; i < scene->preset->area_count; i++) {
            throng_box box = scene->preset->areas[i].box;
            int roomy = 0;
            for (int step = 0; step < 40; step++) // Along its diagonal.
                roomy += throng_place_clearance(
                             scene->place, 0,
                             (throng_point){box.x0 + (box.x1 - box.x0) * step / 40,
                                            box.y0 + (box.y1 - box.y0) * step / 40}) > 0.3;
            assert_true(roomy >= 3);
        }
        throng_scene_destroy(scene);
    }
}

static void test_what_does_not_suit_a_place_is_refused(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"place: {preset: stadum}", "stadium, mosque, open or forest"},
        {"place: {preset: forest, size: 50}", "only open ground has a size"},
        {"place: {preset: open, size: 5}", "from 10 to"},
        {"place: {preset: open, size: [50, 1e6]}", "from 10 to"},
        {ROOM "crowds: [{seats: all}]", "this place has no seats"},
        {STADIUM "crowds: [{seats: north_}]", "a tier (lower or upper)"},
        {STADIUM "crowds: [{seats: 140..150}]", "from 101 to 142, or from 201 to 242"},
        {STADIUM "crowds: [{seats: 101, count: 5000}]", "of these seats that are free"},
        {STADIUM "crowds: [{seats: east}, {seats: 115}]", "none of these seats is free"},
        {STADIUM "crowds: [{seats: 101, route: wander}]", "one or the other"},
        {STADIUM "links: {up: {from: [0, 0], to: [5, 0]}}", "links need level ground"},
        {MOSQUE "crowds: [{count: 1, do: dance}]", "only walk and turn"},
        {MOSQUE "crowds: [{count: 1, styles: [cane, texting]}]", "'texting' does not belong"},
        {MOSQUE "events: [{at: 1, do: wave}]", "only walk and turn"},
        {MOSQUE "crowds: [{count: 1, route: [{circle: kaaba}, east_gate]}]", "circling never ends"},
        {MOSQUE "crowds: [{count: 9, rate: 1, route: {circle: kaaba}}]", "there from the start"},
        {MOSQUE "crowds: [{count: 1, route: {circle: kaaba, wait: 2}}]", "one or the other"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        write_text("scene.yaml", cases[i][0]);
        assert_refused(
            "scene.yaml", NULL,
            strchr(cases[i][0], '\n') ? "scene.yaml:2: " : "scene.yaml:1: ", cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandbox_test(test_every_seat_faces_the_pitch_from_its_row_and_knows_its_neighbours),
        sandbox_test(test_crowds_share_out_the_seats_that_they_name),
        sandbox_test(test_spectators_sit_at_their_rows_height_and_stand_when_told),
        sandbox_test(test_pilgrims_go_round_anticlockwise_and_keep_to_the_ring),
        sandbox_test(test_a_dense_ring_stays_whole_and_keeps_moving),
        sandbox_test(test_those_who_circle_go_on_alike_from_a_snapshot),
        sandbox_test(test_open_ground_has_the_size_that_is_asked_for),
        sandbox_test(test_the_hills_have_the_same_bits_everywhere),
        sandbox_test(test_walkers_follow_the_hills_with_their_feet_on_them),
        sandbox_test(test_each_example_loads_and_each_named_area_has_room),
        sandbox_test(test_what_does_not_suit_a_place_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
