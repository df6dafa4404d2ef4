// What state machines make people do, and what the examples promise.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "formats/png.h"
#include "scene/scene.h"
#include "trial.h"

#define FIELD "duration: 100\nplace: {walkable: [0, 0, 40, 20]}\n"
#define SAMPLE SAMPLES "machine1.yaml"

static void begin_with(trial *t, const char *states, const char *scene) {
    char text[2048];
    (void)snprintf(text, sizeof text, "<machine>%s</machine>", states);
    write_text("m.xml", text);
    begin(t, load_text(scene, NULL));
}

static bool is_in(const trial *t, uint32_t serial, const char *state) {
    throng_role role;
    if (!throng_troupe_read(throng_run_troupe(t->run), t->people[serial].id, &role, sizeof role))
        return false;
    for (int i = 0; i < THRONG_MAX_LAYERS; i++)
        if (role.states[i] && strcmp(role.states[i], state) == 0) return true;
    return false;
}

static uint32_t count_in(const trial *t, const char *state) {
    uint32_t count = 0;
    for (uint32_t serial = 1; serial <= MOST_PEOPLE; serial++) count += is_in(t, serial, state);
    return count;
}

static double speed_of(throng_person person) { return hypot((double)person.vx, (double)person.vy); }

static void test_chances_rates_and_timers_have_their_odds_at_any_step(void **state) {
    (void)state;
    static const char layers[] =
        "<layer name='a' start='a0 0.8, a1 20%'><state name='a0'/><state name='a1'/></layer>"
        "<layer name='b'><state name='b0'><on chance='0.3' to='b1'/></state><state "
        "name='b1'/></layer>"
        "<layer name='c'><state name='c0'><on rate='0.25' to='c1'/></state><state "
        "name='c1'/></layer>"
        "<layer name='d'><state name='d0'><on after='1..5' to='d1'/></state><state "
        "name='d1'/></layer>";
    for (int fine = 0; fine < 2; fine++) {
        trial t;
        begin_with(&t, layers,
                   fine ? FIELD "dt: 0.04\ncrowds: [{count: 600, machine: m.xml}]"
                        : FIELD "crowds: [{count: 600, machine: m.xml}]");
        advance(&t, fine ? 50 : 20);
        // Within three standard deviations, of about 12.
        assert_between(count_in(&t, "a1"), 120 - 36, 120 + 36);
        assert_between(count_in(&t, "b1"), 180 - 36, 180 + 36);
        assert_between(count_in(&t, "c1"), 236 - 36, 236 + 36);
        assert_between(count_in(&t, "d1"), 150 - 36, 150 + 36);
        end(&t);
    }
}

static void test_outer_states_keep_their_own_time_and_have_the_first_say(void **state) {
    (void)state;
    trial t;
    begin_with(&t,
               "<state name='busy'><on after='2' to='done'/>"
               "  <state name='left'><on after='0.5' to='right'/></state>"
               "  <state name='right' do='wave'><on after='0.5' to='left'/></state>"
               "</state><state name='done'/>",
               FIELD "crowds: [{count: 1, machine: m.xml}]");
    for (int tick = 0; tick <= 21; tick++, advance(&t, 1)) {
        assert_true(is_in(&t, 1, tick >= 20 ? "done" : tick / 5 % 2 ? "right" : "left"));
        assert_int_equal(t.people[1].action != 0, is_in(&t, 1, "right"));
    }
    end(&t);
}

static void test_neighbours_are_counted_exactly(void **state) {
    (void)state;
    trial t;
    begin_with(&t,
               "<layer name='l' start='red, blue'><state name='red'/><state name='blue'/></layer>"
               "<layer name='m'><state name='no'>"
               "<on when='near(red, 2.2) is 3 or not (near(1.5) above 1)' to='yes'/></state>"
               "<state name='yes'/></layer>",
               FIELD
               "crowds: [{count: 400, machine: m.xml, rank: pinned}, {count: 100, rank: pinned}]");
    advance(&t, 1);
    for (uint32_t a = 1; a <= 400; a++) {
        uint32_t red = 0, anybody = 0;
        bool is_close_call = false; // Distances are held to 4 mm.
        for (uint32_t b = 1; b <= 500; b++) {
            double far = a == b ? INFINITY : distance(t.people[a], t.people[b].x, t.people[b].y);
            red += far < 2.2 && is_in(&t, b, "red");
            anybody += far < 1.5;
            is_close_call |= fabs(far - 2.2) < 0.006 || fabs(far - 1.5) < 0.006;
        }
        if (!is_close_call) assert_int_equal(is_in(&t, a, "yes"), red == 3 || anybody <= 1);
    }
    assert_between(count_in(&t, "yes"), 50, 350);
    end(&t);
}

static void test_people_resume_their_route_at_its_stop_and_their_own_speed(void **state) {
    (void)state;
    trial t;
    begin_with(&t,
               "<state name='a'><on after='8' to='errand'/></state>"
               "<state name='errand' go='kiosk' pace='2'><on when='arrived' to='rest'/></state>"
               "<state name='rest' go='nowhere'><on after='3' to='b'/></state><state name='b'/>",
               FIELD
               "areas: {kiosk: [10, 18]}\n"
               "crowds: [{at: [2, 10], route: [[6, 10], [38, 18]], speed: 1, machine: m.xml}]");
    advance(&t, 100);
    assert_between(speed_of(t.people[1]), 1.9, 2.01);
    advance(&t, 45);
    assert_true(is_in(&t, 1, "rest"));
    assert_between(distance(t.people[1], 10, 18) + speed_of(t.people[1]), 0, 0.5);
    advance(&t, 50);
    assert_between(t.people[1].vx, 0.98, 1.01);
    advance(&t, 300);
    assert_int_equal(t.world.left, 1);
    end(&t);
}

static void test_a_cone_is_sensed_only_in_front_and_never_by_its_painter(void **state) {
    (void)state;
    trial t;
    begin_with(
        &t,
        "<paint map='gaze' radius='4' cone='90' strength='2'/>"
        "<state name='unseen'><on when='gaze above 1.3 and gaze below 1.7' to='seen'/>"
        "<on when='gaze' to='wrong'/></state><state name='seen'/><state name='wrong'/>",
        FIELD
        "maps: {gaze: {kind: paint, cell: 0.1}}\n"
        "crowds: [{at: [[10, 10], [12, 10], [10, 13], [17, 10]], heading: 0, machine: m.xml}]");
    advance(&t, 2);
    assert_true(is_in(&t, 2, "seen"));
    assert_int_equal(count_in(&t, "unseen"), 3);
    end(&t);
}

static void test_repulsion_bends_a_route_without_ending_it(void **state) {
    (void)state;
    write_text("guard.xml",
               "<machine><state name='s'><paint map='fear' radius='5'/></state></machine>");
    trial t;
    begin_with(&t, "<state name='s'><avoid map='fear' weight='4'/></state>",
               FIELD
               "maps: {fear: {kind: paint}}\ncrowds: [{at: [10, 10], to: [30, 10], machine: m.xml},"
               " {at: [20, 11], machine: guard.xml}]");
    double nearest = INFINITY;
    for (int i = 0; i < 400 && !t.world.left; i++, advance(&t, 1))
        nearest = fmin(nearest, distance(t.people[1], 20, 11));
    assert_between(nearest, 2, 5);
    assert_int_equal(t.world.left, 1);
    end(&t);
}

static void test_people_come_to_rest_on_a_summit_and_in_a_hollow(void **state) {
    (void)state;
    for (int hollow = 0; hollow < 2; hollow++) {
        trial t;
        begin_with(&t,
                   hollow ? "<state name='s' go='maps'><avoid map='pit' weight='3'/></state>"
                          : "<state name='s' go='maps'><follow map='hill' weight='3'/></state>",
                   FIELD
                   "maps:\n"
                   "  hill: {kind: height, areas: [{area: [9, 4, 10, 5], value: 1, fade: 9}]}\n"
                   "  pit: {kind: height, areas: [{area: [9, 4, 10, 5], value: -1, fade: 9}]}\n"
                   "crowds: [{at: [4, 1], speed: 1.3, machine: m.xml}]");
        advance(&t, 100);
        for (int i = 0; i < 10; i++, advance(&t, 1)) assert_between(speed_of(t.people[1]), 0, 0.01);
        assert_between(distance(t.people[1], 9.5, 4.5), 0, 0.75);
        end(&t);
    }
}

// Each of the image's quarters is 20 x 10 m.
static void save_quarters(const char *path, const uint8_t pixels[16]) {
    uint8_t wide[2][4][4];
    for (size_t i = 0; i < 8; i++) memcpy(wide[i / 4][i % 4], pixels + i / 2 * 4, 4);
    assert_ok(throng_png_save_new(&wide[0][0][0], 4, 2, path, &err));
}

static void test_images_give_maps_with_north_at_the_top_and_solid_walls(void **state) {
    (void)state;
    save_quarters("zone.png", (uint8_t[]){250, 5, 0, 0, 0, 0, 255, 0, 0, 0, 0, 0, 0, 0, 0, 0});
    save_quarters("grey.png",
                  (uint8_t[]){51, 51, 51, 0, 0, 0, 0, 0, 255, 255, 255, 0, 255, 255, 255, 0});
    save_quarters("wind.png",
                  (uint8_t[]){128, 128, 0, 0, 128, 128, 0, 0, 255, 128, 0, 0, 128, 255, 0, 0});
    save_quarters("wall.png",
                  (uint8_t[]){255, 255, 255, 0, 0, 0, 0, 0, 255, 255, 255, 0, 255, 255, 255, 0});
    trial t;
    begin_with(&t,
               "<state name='blown' go='maps'><follow map='wind'/>"
               "<on when='zone is rose and hill is 3' to='high'/>"
               "<on when='ahead(wall, 0.5) is solid' after='30' to='stopped'/></state>"
               "<state name='high'/><state name='stopped'/>",
               FIELD "maps:\n  zone: {image: zone.png, labels: {sea: '#0000ff', rose: '#ff0000'}}\n"
                     "  hill: {kind: height, image: grey.png, range: [2, 7]}\n"
                     "  wind: {kind: gradient, image: wind.png}\n"
                     "  wall: {kind: obstacles, image: wall.png}\n"
                     "crowds: [{at: [[5, 15], [10, 5]], speed: 1.3, radius: 0.2, machine: m.xml}]");
    assert_between(throng_area_size(throng_place_ground(info_of(t.scene).place, 0)), 599.9, 600.1);
    advance(&t, 70);
    assert_true(is_in(&t, 1, "high"));
    assert_between(distance(t.people[2], 19, 5), 0, 0.6);
    for (int i = 0; i < 240; i++, advance(&t, 1))
        assert_between(throng_place_clearance(info_of(t.scene).place, 0,
                                              (throng_point){t.people[2].x, t.people[2].y}),
                       0.19, 4);
    assert_between(t.people[2].y, 9, 20);
    end(&t);
}

// ---- The same bits ----

static uint64_t finish(throng_run *run) {
    for (throng_run_info info = {0}; !info.finished; throng_run_describe(run, &info, sizeof info))
        assert_ok(throng_run_step(run, &err));
    uint64_t hash = throng_run_hash(run);
    throng_run_destroy(run);
    return hash;
}

static void test_threads_never_change_the_result(void **state) {
    (void)state;
    write_text("m.xml",
               "<machine><paint map='p' radius='1'/><state name='a'><avoid map='p'/>"
               "<on when='near(b, 1) or p above 1.5' rate='2' to='b'/></state>"
               "<state name='b' go='nowhere'><on after='0.2..0.5' to='a'/></state></machine>");
    throng_scene *scene =
        load_text("duration: 1\nplace: {walkable: [0, 0, 70, 70]}\nmaps: {p: {kind: paint}}\n"
                  "crowds: [{count: 4501, route: wander, machine: m.xml}]",
                  NULL);
    uint64_t hashes[2];
    for (uint32_t i = 0; i < 2; i++) {
        throng_world_def host;
        throng_world_def_init(&host);
        host.threads = 1 + 2 * i;
        throng_run *run;
        assert_ok(throng_run_create(scene, &host, &run, &err));
        hashes[i] = finish(run);
    }
    assert_int_equal(hashes[0], hashes[1]);
    throng_scene_destroy(scene);
}

static void test_a_snapshot_resumes_exactly_and_only_with_its_own_scene(void **state) {
    (void)state;
    static uint8_t saved[3][1 << 16];
    size_t sizes[3];
    trial t;
    begin(&t, load_file(SAMPLE, NULL));
    for (int i = 0; i < 3; i++) {
        advance(&t, i ? 97 : 0);
        sizes[i] = throng_run_save(t.run, saved[i], sizeof saved[i]);
        assert_in_range(sizes[i], 1, sizeof saved[i]);
    }
    uint64_t whole = finish(t.run);
    for (int i = 0; i < 3; i++) {
        assert_ok(throng_run_load(t.scene, NULL, saved[i], sizes[i], &t.run, &err));
        assert_int_equal(finish(t.run), whole);
    }
    for (const char *const *change = LIST("maps.wind.areas.0.heading=21", "signals.lights.offset=2",
                                          "events.1.signal.price=5", "areas.nook=[6, -4]");
         *change; change++) {
        throng_scene *other = load_file(SAMPLE, LIST(*change));
        assert_int_equal(throng_run_load(other, NULL, saved[1], sizes[1], &t.run, NULL),
                         THRONG_BAD_INPUT);
        throng_scene_destroy(other);
    }
    char *old = read_file(SAMPLES "machine1.bin", &sizes[0]);
    assert_ok(throng_run_load(t.scene, NULL, old, sizes[0], &t.run, &err));
    free(old);
    advance(&(trial){.scene = t.scene, .run = t.run}, 1);
    end(&t);
}

// ---- The examples ----

static void test_pedestrians_wait_at_the_kerb_on_red_and_cross_on_green(void **state) {
    (void)state;
    trial t;
    begin(&t, load_file(EXAMPLES "crossing.yaml", NULL));
    assert_null(info_of(t.scene).warnings[0]);
    for (int tick = 0; tick < 700; tick++, advance(&t, 1)) {
        uint32_t on_road = 0, at_kerb = 0;
        for (const throng_person *p = t.people + 1; p <= t.people + MOST_PEOPLE; p++) {
            on_road += p->serial && fabs(p->y) < 3.8;
            at_kerb += p->serial && fabs(p->y) < 8 && fabs(p->x) < 4 && speed_of(*p) < 0.1;
        }
        // Red lasts 24 s of every 40. The last to set off are given 3 s of it.
        int moment = tick % 400;
        if (moment > 30 && moment <= 240) assert_int_equal(on_road, 0);
        assert_int_equal(throng_lamp_is_lit(t.run, &t.scene->script.lamps[0]), moment < 240);
        assert_int_equal(throng_lamp_is_lit(t.run, &t.scene->script.lamps[1]), moment >= 240);
        if (moment == 240) assert_between(at_kerb, 20, 100);
        if (moment == 280) assert_between(on_road, 20, 100);
    }
    assert_between(t.world.left, 20, 110);
    end(&t);
}

static void test_shoppers_are_drawn_to_every_stall_and_then_go_on(void **state) {
    (void)state;
    trial t;
    begin(&t, load_file(EXAMPLES "market.yaml", LIST("duration=70")));
    assert_null(info_of(t.scene).warnings[0]);
    bool browsed[MOST_PEOPLE + 1] = {false};
    uint32_t customers[3] = {0}, gone = 0, passed_by = 0;
    for (; !t.state.finished; advance(&t, 10))
        for (uint32_t i = 4; i <= MOST_PEOPLE; i++) {
            if (browsed[i] || !is_in(&t, i, "browsing")) continue;
            browsed[i] = true;
            long stall = lround(t.people[i].x / 8);
            assert_between(distance(t.people[i], 8.0 * (double)stall, 4.4), 0, 3.5);
            if (labs(stall) > 1) fail_now("there is no stall there\n");
            customers[stall + 1]++;
        }
    for (uint32_t i = 4; i <= 51; i++) *(browsed[i] ? &gone : &passed_by) += !t.people[i].serial;
    for (int i = 0; i < 3; i++) assert_between(customers[i], 3, 60);
    assert_between(gone, 5, 40);
    assert_between(passed_by, 5, 40);
    end(&t);
}

static void test_an_alarm_spreads_only_from_person_to_person(void **state) {
    (void)state;
    trial t;
    begin(&t, load_file(EXAMPLES "alarm.yaml", NULL));
    assert_null(info_of(t.scene).warnings[0]);
    advance(&t, 49);
    uint32_t people = t.world.count;
    assert_int_equal(count_in(&t, "calm"), people);
    bool alarmed[MOST_PEOPLE + 1] = {false};
    for (int tick = 49; tick < 450; tick++) {
        advance(&t, 1);
        for (uint32_t a = 1; a <= people; a++) {
            if (alarmed[a] || is_in(&t, a, "calm")) continue;
            bool has_cause = distance(t.people[a], 4, 4) < 6;
            for (uint32_t b = 1; b <= people; b++)
                has_cause |=
                    alarmed[b] && distance(t.people[a], t.people[b].x, t.people[b].y) < 3.01;
            assert_true(has_cause);
        }
        for (uint32_t a = 1; a <= people; a++) alarmed[a] = alarmed[a] || !is_in(&t, a, "calm");
        if (tick == 100) assert_between(count_in(&t, "calm"), people / 2.0, people - 5);
    }
    assert_between(count_in(&t, "calm"), 0, people / 10.0);
    assert_between(t.world.left, people / 2.0, people);
    end(&t);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandbox_test(test_chances_rates_and_timers_have_their_odds_at_any_step),
        sandbox_test(test_outer_states_keep_their_own_time_and_have_the_first_say),
        sandbox_test(test_neighbours_are_counted_exactly),
        sandbox_test(test_people_resume_their_route_at_its_stop_and_their_own_speed),
        sandbox_test(test_a_cone_is_sensed_only_in_front_and_never_by_its_painter),
        sandbox_test(test_repulsion_bends_a_route_without_ending_it),
        sandbox_test(test_people_come_to_rest_on_a_summit_and_in_a_hollow),
        sandbox_test(test_images_give_maps_with_north_at_the_top_and_solid_walls),
        sandbox_test(test_threads_never_change_the_result),
        sandbox_test(test_a_snapshot_resumes_exactly_and_only_with_its_own_scene),
        sandbox_test(test_pedestrians_wait_at_the_kerb_on_red_and_cross_on_green),
        sandbox_test(test_shoppers_are_drawn_to_every_stall_and_then_go_on),
        sandbox_test(test_an_alarm_spreads_only_from_person_to_person),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
