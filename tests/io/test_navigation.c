// Crowds with `navigation: mdp`, and Moving AI maps.
#include <math.h>
#include <stdio.h>
#include <unistd.h>

#include "process.h"
#include "trial.h"

#define WALKER "crowds: [{at: [[1, 5]], speed: 1.3, navigation: {cell: 0.5}, then: stay, "
#define TWO_DOORS                                                                                  \
    "place: {walkable: [0, 0, 14, 12], obstacles: [[7, 0, 7.2, 4.4], [7, 5.6, 7.2, 8], "           \
    "[7, 9.5, 7.2, 12]]}\n"

// The furthest that person 1 strays from y = 5 on the way to arriving.
static double widest_until_arrival(const char *scene, const char *const *settings) {
    trial t;
    double widest = 0;
    for (begin(&t, load_text(scene, settings)); t.people[1].status != THRONG_ARRIVED;
         advance(&t, 1)) {
        assert_true(t.world.ticks < 400);
        widest = fmax(widest, fabs(t.people[1].y - 5));
    }
    end(&t);
    return widest;
}

static void test_painted_costs_are_skirted_if_that_pays(void **state) {
    (void)state;
    const char *scene =
        ROOM "maps: {mud: {kind: height, areas: [{area: [4, 3, 6, 7], value: 5}]}}\n" WALKER
             "route: [[9, 5]]}]";
    assert_between(widest_until_arrival(scene, NULL), 0, 0.4);
    assert_between(widest_until_arrival(scene, LIST("crowds.0.navigation.costs=mud")), 1.9, 3);
    assert_between(
        widest_until_arrival(scene, LIST("crowds.0.navigation.costs=mud", "steering.model=orca")),
        1.9, 3);
    assert_between(widest_until_arrival(
                       scene, LIST("crowds.0.navigation.costs=mud", "maps.mud.areas.0.value=0.1")),
                   0, 0.4);
}

static void test_a_reward_draws_people_to_the_further_exit(void **state) {
    (void)state;
    const char *scene = ROOM WALKER "route: [{any: [[5, 5], [8, 8, 10, 10]]}]}]";
    assert_between(widest_until_arrival(scene, NULL), 0, 0.4);
    assert_between(widest_until_arrival(scene, LIST("crowds.0.navigation.reward=[0, 20]")), 2.8, 5);
    assert_between(widest_until_arrival(scene, LIST("crowds.0.navigation.reward=[10, 20]",
                                                    "crowds.0.navigation.discount=0.7")),
                   0, 0.4);
}

static void test_stops_waits_and_storeys_are_kept(void **state) {
    (void)state;
    trial t;
    begin(&t, load_text("place: {storeys: {low: {walkable: [0, 0, 10, 10]}, "
                        "high: {walkable: [0, 0, 10, 10], z: 3}}}\n"
                        "links: {steps: {kind: stair, from: [3, 8, 0], to: [7, 8, 3]}}\n"
                        "maps: {mud: {kind: height, storey: high, areas: [{area: [4, 0, 6, 4], "
                        "value: 9}]}}\n" WALKER
                        "route: [{point: [5, 5], wait: 2}, {point: [1, 1], storey: high}]}]",
                        LIST("crowds.0.navigation.costs=mud")));
    advance(&t, 45);
    assert_int_equal(t.people[1].status, THRONG_WAITING);
    assert_between(distance(t.people[1], 5, 5), 0, 0.4);
    for (const throng_person *p = &t.people[1]; p->status != THRONG_ARRIVED; advance(&t, 1)) {
        assert_true(t.world.ticks < 400);
        assert_false(p->storey == 1 && fabs(p->x - 5) < 0.9 && p->y < 3.8);
    }
    assert_int_equal(t.people[1].storey, 1);
    end(&t);
}

static void test_a_closed_door_sends_people_to_another_or_holds_them(void **state) {
    (void)state;
    const char *scene = TWO_DOORS
        "barriers: {near: {area: [7, 4.4, 7.2, 5.6]}, far: {area: [7, 8, 7.2, 9.5]}}\n"
        "events: [{at: 1, close: near}, {at: 12, open: far}]\n" WALKER "route: [[13, 5]]}]";
    assert_between(widest_until_arrival(scene, NULL), 3, 5);
    assert_between(widest_until_arrival(scene, LIST("crowds.0.navigation.radius=1")), 3, 5);
    assert_between(widest_until_arrival(scene, LIST("barriers.far.closed=true")), 3, 5);
}

static void test_a_grid_too_coarse_for_the_doors_holds_nobody_at_the_wall(void **state) {
    (void)state;
    const char *scene = TWO_DOORS WALKER "route: [[13, 1]]}]";
    assert_between(
        widest_until_arrival(scene, LIST("crowds.0.navigation.cell=2", "crowds.0.at=[[6.7, 1]]")),
        3.7, 5);
}

static int count_through_far_door(const char *crowding) {
    trial t;
    bool took_it[61] = {false};
    int count = 0;
    begin(
        &t,
        load_text(
            TWO_DOORS
            "crowds: [{count: 60, start: [0, 1, 6, 7], route: [[13, 3, 14, 7]], navigation: mdp}]",
            LIST(crowding)));
    for (; !t.state.finished; advance(&t, 2))
        for (int i = 1; i <= 60; i++)
            took_it[i] |= fabs(t.people[i].x - 7) < 0.5 && t.people[i].y > 8;
    assert_int_equal(t.world.left, 60);
    end(&t);
    for (int i = 1; i <= 60; i++) count += took_it[i];
    return count;
}

static void test_a_jam_sends_some_to_the_other_door(void **state) {
    (void)state;
    assert_between(count_through_far_door("crowds.0.navigation={crowding: 0}"), 0, 2);
    assert_between(count_through_far_door("crowds.0.navigation={crowding: 1}"), 10, 40);
}

static void assert_same_hash(outcome a, outcome b) {
    assert_succeeds(a);
    assert_succeeds(b);
    json_t *first = parse_json(a.out), *second = parse_json(b.out);
    assert_true(
        json_equal(json_object_get(first, "state_hash"), json_object_get(second, "state_hash")));
    json_decref(first);
    json_decref(second);
}

static void test_a_snapshot_between_adaptations_resumes_exactly(void **state) {
    (void)state;
    const char *scene = SAMPLES "navigation1.yaml", *sample = SAMPLES "navigation1.bin";
    outcome whole = throng("run", scene, "--save-at", "3.4", "--save", "fresh", "--summary", "-");
    assert_same_hash(
        whole, throng("run", scene, "--resume", "fresh", "--summary", "-", "--simd", "plain"));
    assert_succeeds(throng("run", scene, "--resume", sample));
    assert_fails(throng("run", scene, "--resume", "fresh", "--set", "crowds.0.navigation.slip=0.2"),
                 2, "", "other navigation");
}

static void test_mistakes_are_located(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"route: [[9, 9]], navigation: {discount: 0}", "above 0 and at most 1"},
        {"route: [[9, 9]], navigation: {discount: 1.01}", "above 0 and at most 1"},
        {"route: [[9, 9]], navigation: {slip: 0.9}", "from 0 to 0.5"},
        {"route: [[9, 9]], navigation: {cell: 0.01}", "a cell from 0.025 to 100 m"},
        {"route: [[9, 9]], navigation: {costs: mud}", "unknown map"},
        {"route: [[9, 9]], navigation: {reward: [1, 2]}", "one for each"},
        {"route: [[9, 9]], navigation: mpd", "expected ways, mdp"},
        {"route: wander, navigation: mdp", "a route with a point or an area"},
        {"route: [{any: [[9, 9], [5, 5]]}], choose: quickest, navigation: mdp", "weighs jams"}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        char text[256];
        (void)snprintf(text, sizeof text,
                       "place: {walkable: [0, 0, 100, 10]}\ncrowds:\n  - {count: 1, %s}",
                       cases[i][0]);
        write_text("scene.yaml", text);
        assert_refused("scene.yaml", NULL, "scene.yaml:3: ", cases[i][1]);
    }
}

static void test_settings_that_would_strand_people_get_a_warning(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"crowds.0.navigation={discount: 0.9}", "seed=1", "use 0.9276 or more"},
        {"crowds.0.navigation={discount: 0.9276}", "seed=1", NULL},
        {"crowds.0.navigation={discount: 0.9, reward: 100}", "seed=1", NULL},
        {"crowds.0.navigation=flow", "flow.cell=3", "cells of 3 m leave no way out from (1.00"},
        {"crowds.0.navigation=flow", "flow.cell=0.5", NULL},
        {"crowds.0.navigation=mdp", "overlays.show=flow", "there is no flow to show"}};
    write_text("scene.yaml", TWO_DOORS "crowds: [{at: [[1, 5]], route: [[12, 0, 14, 12]]}]");
    for (size_t i = 0; i < LENGTH(cases); i++) {
        outcome got = throng("check", "scene.yaml", "--set", cases[i][0], "--set", cases[i][1]);
        assert_int_equal(got.status, 0);
        if (cases[i][2]) assert_contains(got.err, cases[i][2]);
        else assert_string_equal(got.err, "");
    }
}

#define HEADER "type octile\nheight 2\nwidth 3\nmap\n"

static void test_a_map_is_a_place_with_its_first_row_on_top(void **state) {
    (void)state;
    write_text("a.map",
               "\xef\xbb\xbftype octile\r\nwidth 3\r\nheight 2\r\nmap\r\n.G@ \r\nTS.\r\n\r\n");
    throng_scene *scene = load_text("place: {walkable: a.map, scale: 2}", NULL);
    const throng_area *ground = throng_place_ground(info_of(scene).place, 0);
    assert_between(throng_area_size(ground), 16, 16);
    assert_true(throng_area_contains(ground, (throng_point){1, 3}) &&
                !throng_area_contains(ground, (throng_point){1, 1}));
    throng_scene_destroy(scene);
    static const char *const cases[][3] = {{HEADER "...\n..\n", "a.map:6: ", "width, 3"},
                                           {HEADER ".x.\n...\n", "a.map:5: ", "cell 2"},
                                           {HEADER "...\n", "a.map:5: ", "ends after 1"},
                                           {HEADER "...\n...\n...", "a.map:7: ", "goes on"},
                                           {HEADER "@@@\n@@@", "a.map:1: ", "only walls"},
                                           {"type octile\nheight 5000\n", "a.map:2: ", "1 to 4096"},
                                           {"POLYGON", "a.map:1: ", "type octile"}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        write_text("a.map", cases[i][0]);
        assert_refused("a.map", NULL, cases[i][1], cases[i][2]);
    }
}

static void test_lengths_are_those_of_the_moving_ai_problems(void **state) {
    (void)state;
    static const char *const sets[][3] = {
        {"arena.map", "arena.map.scen", "80 of 80"},
        {"random-32-32-10.map", "random-32-32-10-random-1.scen", "93 of 93"}};
    const char *data = getenv("THRONG_TEST_DATA");
    for (size_t i = 0; i < LENGTH(sets); i++) {
        char paths[2][4096];
        for (int k = 0; k < 2; k++)
            (void)snprintf(paths[k], sizeof paths[k], "%s/data/plans/%s", data ? data : "",
                           sets[i][k]);
        if (!data || access(paths[1], R_OK)) {
            skip();
            return;
        }
        outcome result = throng("bench", "--policy", "--plan", paths[0], "--problems", paths[1]);
        assert_succeeds(result);
        assert_contains(result.out, sets[i][2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandbox_test(test_painted_costs_are_skirted_if_that_pays),
        sandbox_test(test_a_reward_draws_people_to_the_further_exit),
        sandbox_test(test_stops_waits_and_storeys_are_kept),
        sandbox_test(test_a_closed_door_sends_people_to_another_or_holds_them),
        sandbox_test(test_a_grid_too_coarse_for_the_doors_holds_nobody_at_the_wall),
        sandbox_test(test_a_jam_sends_some_to_the_other_door),
        sandbox_test(test_a_snapshot_between_adaptations_resumes_exactly),
        sandbox_test(test_mistakes_are_located),
        sandbox_test(test_settings_that_would_strand_people_get_a_warning),
        sandbox_test(test_a_map_is_a_place_with_its_first_row_on_top),
        sandbox_test(test_lengths_are_those_of_the_moving_ai_problems),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
