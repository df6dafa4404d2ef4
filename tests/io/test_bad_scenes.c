// Scenes that are refused: each message says where, and what is wrong.
#include <stdio.h>
#include <string.h>

#include "sandbox.h"

typedef struct fault {
    const char *text;
    int line;
    const char *part;
} fault;

#define CROWD(keys) ROOM "crowds:\n- {" keys "}\n", 3

// Two storeys, on lines 1 to 4.
#define HOUSE                                                                                      \
    "place:\n  storeys:\n    ground: {walkable: [0, 0, 10, 10]}\n    first: {walkable: [0, 0, "    \
    "10, 10], z: 3}\n"
#define LINK(keys) HOUSE "links:\n  way: {" keys "}\n", 6
#define STAIR "from: [2, 2, 0], to: [8, 2, 3]"
#define EVENT(keys) ROOM "barriers: {door: [4, 0, 5, 10]}\nevents:\n- {" keys "}\n", 4

static void assert_all_refused(const fault *faults, size_t count) {
    for (const fault *f = faults; f < faults + count; f++) {
        char place[32];
        (void)snprintf(place, sizeof place, "scene.yaml:%d: ", f->line);
        write_text("scene.yaml", f->text);
        assert_refused("scene.yaml", NULL, place, f->part);
    }
}

static void test_broken_yaml_is_refused(void **state) {
    (void)state;
    static const fault faults[] = {
        {"", 1, "the file is empty"},
        {"- 1\n- 2\n", 1, "a list of 2"},
        {ROOM "crowds: [{count: 5}\n", 2, "broken YAML"},
        {ROOM "crowds:\n\t- count: 5\n", 3, "indented with a tab"},
        {ROOM "seed: 1\nseed: 2\n", 3, "duplicate key 'seed'"},
        {ROOM "crowds: *nobody\n", 2, "*nobody names nothing"},
        {ROOM "crowds: &all [*all]\n", 2, "*all names nothing"},
        {ROOM "---\nseed: 2\n", 3, "a second YAML document"},
        {ROOM "[1, 2]: 3\n", 2, "expected a name"},
        {ROOM "areas: [[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[", 2, "nested too deeply"},
        {"place: {walkable: POLYGON ((0 0, 4 0, 4 4, 0 0))}", 1, "WKT in quotes"},
        {CROWD("count: 1, route: [POLYGON ((0 0, 4 0, 4 4, 0 0))]"), "expected it in quotes"},
        {CROWD("count: 1, speed: 1,3"), "a comma ends the value of 'speed'"},
    };
    assert_all_refused(faults, LENGTH(faults));
    write_bytes("scene.yaml", "seed: 1\n\0", 9);
    assert_refused("scene.yaml", NULL, "scene.yaml:2: ", "zero byte");
}

static void test_aliases_cannot_multiply_without_end(void **state) {
    (void)state;
    char text[2048] = "[&0 x", *end = text + strlen(text);
    for (int i = 1; i < 40; i++) end += snprintf(end, 40, ", &%d [*%d, *%d]", i, i - 1, i - 1);
    write_text("scene.yaml", text);
    assert_refused("scene.yaml", NULL, "scene.yaml:1: ", "too large");
}

static void test_an_unknown_name_gets_the_nearest_known_one(void **state) {
    (void)state;
    static const fault faults[] = {
        {ROOM "duraton: 5\n", 2, "unknown key 'duraton' in the scene; did you mean 'duration'?"},
        {ROOM "steering:\n  neighbors: 5\n", 3, "did you mean 'neighbours'?"},
        {ROOM "steering:\n  search: veronoi\n", 3, "bands, voronoi, scatter or gather"},
        {ROOM "steering:\n  search: voronoi\n  voronoi: {cell: 0.3}\n", 4, "0.125, 0.25, 0.5 or 1"},
        {"place: {walkable: [0, 0, 9000, 9000]}\nsteering:\n  search: voronoi\n", 3,
         "a cell from 0.5 to 1"},
        {ROOM "count: 5\n", 2, "put it under crowds"},
        {CROWD("count: 5, sped: 1"), "did you mean 'speed'?"},
        {CROWD("count: 5, speed: {mean: 1, std: 0.1}"), "did you mean 'sd'?"},
        {CROWD("count: 5, then: Leave"), "expected leave, stay or repeat"},
        {ROOM "areas: {desk: [1, 1]}\ncrowds: [{at: dek}]\n", 3, "did you mean 'desk'?"},
        {CROWD("count: 5, route: wonder"), "wander"},
        {"place: {preset: city}\ncrowds: [{count: 5, start: sqare}]", 2, "did you mean 'square'?"},
    };
    assert_all_refused(faults, LENGTH(faults));
}

static void test_what_a_later_throng_reads_is_not_passed_over(void **state) {
    (void)state;
    static const fault faults[] = {
        {"weather: rain\nversion: 2\n", 2, "version is 2; expected 1"},
        {ROOM "steering: {model: boid}\n", 2, "social-force"},
        {ROOM "dt: 0.5\nsteering: {model: social-force}\n", 3, "a dt from 0.001 to 0.25"},
        {ROOM "steering: {relaxation: 0.001}\n", 2, "0.05 to 10"},
        {CROWD("recorded: run.txt"), "cannot open the recording"},
    };
    assert_all_refused(faults, LENGTH(faults));
}

static void test_no_number_may_be_nan_infinite_or_a_word(void **state) {
    (void)state;
    static const char *const keys[] = {"seed",
                                       "duration",
                                       "dt",
                                       "place.scale",
                                       "place.walkable.2",
                                       "steering.neighbours",
                                       "steering.range",
                                       "steering.horizon",
                                       "steering.max_speed",
                                       "steering.focus.range",
                                       "steering.voronoi.cell",
                                       "steering.voronoi.radius",
                                       "steering.voronoi.rays",
                                       "camera.fov",
                                       "camera.to.0",
                                       "video.start",
                                       "crowds.0.count",
                                       "crowds.0.rate",
                                       "crowds.0.speed",
                                       "crowds.0.radius.sd",
                                       "crowds.0.heading",
                                       "crowds.0.at.0.1",
                                       "crowds.0.route.0.0",
                                       "crowds.0.from_time",
                                       "crowds.0.rate.0.1",
                                       "crowds.0.delay",
                                       "crowds.0.speed.max",
                                       "crowds.0.group",
                                       "crowds.0.mobility.impaired",
                                       "links.gate.width",
                                       "links.gate.seconds",
                                       "links.gate.capacity",
                                       "links.gate.to.0",
                                       "events.0.at"};
    static const char *const values[] = {".nan",  "NaN",  "-.inf", "1e999",
                                         "-1e30", "1e30", "many",  "[1]"};
    write_text("scene.yaml", ROOM "camera: {from: [0, 0, 9], to: [5, 5, 0]}\n"
                                  "links: {gate: {kind: turnstile, from: [3, 3], to: [4, 3]}}\n"
                                  "crowds: [{at: [[1, 1]], route: [[9, 9]], radius: {mean: 0.2}}]");
    for (size_t i = 0; i < LENGTH(keys) * LENGTH(values); i++) {
        char setting[64], place[96];
        (void)snprintf(setting, sizeof setting, "%s=%s", keys[i / LENGTH(values)],
                       values[i % LENGTH(values)]);
        (void)snprintf(place, sizeof place, "scene.yaml: --set %s: ", setting);
        assert_refused("scene.yaml", LIST(setting), place, "; expected ");
    }
}

static void test_values_past_their_limits_are_refused(void **state) {
    (void)state;
    static const fault faults[] = {
        {ROOM "dt: 0\n", 2, "dt is 0; expected seconds from 0.001 to 1"},
        {ROOM "seed: 18446744073709551616\n", 2, "from 0 to 2^64 - 1"},
        {CROWD("count: 5, radius: -0.3"), "radius is -0.3; expected metres from 0.01 to 2"},
        {CROWD("count: 2.5"), "a whole number"},
        {CROWD("count: 50000001"), "from 0 to 50000000"},
        {ROOM "crowds:\n- {count: 30000000}\n- {count: 30000000}\n", 4, "60000000 people in all"},
        {ROOM "dt: 1\ncrowds: [{count: 1, speed: 2}]\n", 3, "lower dt"},
    };
    assert_all_refused(faults, LENGTH(faults));
}

static void test_keys_that_disagree_are_refused(void **state) {
    (void)state;
    static const fault faults[] = {
        {"seed: 1\n", 1, "no ground"},
        {"place: {walkable: ''}", 1, "expected a plan file"},
        {"place: {walkable: [0, 0, 9, 9], preset: city}", 1, "one or the other"},
        {"place: {preset: city, scale: 2}", 1, "one or the other"},
        {"place: {walkable: [0, 0, 9, 9], obstacles: [[-1, -1, 10, 10]]}", 1, "cover it all"},
        {ROOM "areas: {unused: [4, 4, 2, 2]}\n", 2, "x0 < x1"},
        {ROOM "areas: {a: b, b: a}\n", 2, "only name each other"},
        {ROOM "camera: {from: [0, 0, 5]}\n", 2, "no 'to'"},
        {ROOM "camera:\n  kind: orbit\n  period: 0\n", 4, "at least 0.1 seconds"},
        {ROOM "camera:\n  kind: orbit\n  person: 1\n", 4, "no use for 'person'"},
        {ROOM "camera: {kind: follow}\n", 2, "no 'person'"},
        {ROOM "camera: {person: 4}\ncrowds: [{count: 3}]\n", 2, "the scene's 3 people"},
        {ROOM "camera: {person: 1, offset: [0, 0, 2]}\ncrowds: [{count: 3}]\n", 2, "to one side"},
        {ROOM "camera: {from: [9e6, 0, 5], to: [0, 0, 0]}\n", 2, "far from the place"},
        {"place: {preset: stadium}\ncamera: {from: [0, 55, 2], to: [0, 0, 0]}\n", 2,
         "not above the ground"},
        {ROOM "camera: {keys: []}\n", 2, "a list of up to"},
        {ROOM "camera:\n  keys:\n  - {from: [0, 0, 5], to: [1, 1, 1]}\n", 4, "no 'at'"},
        {ROOM "camera:\n  keys:\n  - {at: 2, from: [0, 0, 5], to: [1, 1, 1]}\n"
              "  - {at: 2, from: [0, 0, 6], to: [1, 1, 1]}\n",
         5, "after the one before"},
        {ROOM "video: {start: 5, end: 4}\n", 2, "no sooner than its start"},
        {ROOM "camera: {from: [0, 0, 5], to: [0, 0, 5]}\n", 2, "looks at itself"},
        {CROWD("route: wander"), "expected count or at"},
        {CROWD("at: [[1, 1]], count: 2"), "the number of points in at"},
        {CROWD("at: [[1, 1]], start: [0, 0, 2, 2]"), "one or the other"},
        {CROWD("at: [[1, 1], [2, 2]], to: [[5, 5]]"), "expected one each"},
        {CROWD("at: [[1, 1]], to: [[5, 5]], then: repeat"), "needs a route"},
        {CROWD("count: 1, route: [wander, [5, 5]]"), "wandering never ends"},
    };
    assert_all_refused(faults, LENGTH(faults));
}

static void test_a_start_with_no_room_is_refused(void **state) {
    (void)state;
    static const fault faults[] = {
        {CROWD("count: 60, start: [0, 0, 2, 2]"), "no room for 60 people"},
        {CROWD("count: 50000000"), "no room for 50000000 people"},
        {CROWD("count: 1, start: [20, 20, 30, 30]"), "none of it is walkable"},
        {CROWD("count: 1, start: [0, 0, 0.1, 10], radius: 0.2"), "no room"},
        {CROWD("count: 1, start: [0, 0, 0.1, 10], radius: 0.2, rate: 1"), "no room for a body"},
        {CROWD("at: [[11, 5]]"), "(11, 5) is in a wall or outside the place"},
    };
    assert_all_refused(faults, LENGTH(faults));
}

static void test_storeys_that_are_not_there_are_refused(void **state) {
    (void)state;
    static const fault faults[] = {
        {"place: {storeys: {}}", 1, "there are no storeys"},
        {"place: {storeys: [ground]}", 1, "names and storeys"},
        {HOUSE "  walkable: [0, 0, 9, 9]\n", 2, "one or the other"},
        {HOUSE "    roof: {z: 6}\n", 5, "the storey 'roof' has no ground"},
        {HOUSE "    roof: {walkable: [0, 0, 9, 9]}\n", 5, "the storey 'roof' has no height"},
        {HOUSE "    roof: {walkable: [0, 0, 9, 9], z: 6, obstacles: [0, 0, 9, 9]}\n", 5,
         "cover it all"},
        {HOUSE "crowds: [{count: 1, storey: frist}]\n", 5,
         "unknown storey 'frist'; did you mean 'first'?"},
        {HOUSE "areas: {exit: {area: [0, 0, 1, 1], storey: 2}}\n", 5, "Expected ground or first"},
        {HOUSE "areas: {exit: {storey: first}}\n", 5, "expected the key area or point"},
        {HOUSE "crowds: [{at: [[1, 1, 2.5]]}]\n", 5, "no storey is at z = 2.5"},
        {HOUSE "crowds: [{at: {point: [1, 1, 0], storey: first}}]\n", 5,
         "expected 3, the height of 'first'"},
        {HOUSE "    annex: {walkable: [20, 0, 29, 9], z: 3}\ncrowds: [{at: [1, 1, 3]}]\n", 6,
         "'first' and 'annex' are both at z = 3"},
        {HOUSE "crowds: [{at: [11, 1, 3]}]\n", 5, "walkable ground of the storey first"},
    };
    assert_all_refused(faults, LENGTH(faults));
}

static void test_links_that_cannot_be_built_are_refused(void **state) {
    (void)state;
    static const fault faults[] = {
        {LINK("from: [2, 2, 0], to: [12, 2, 3]"),
         "the stair 'way', from 'ground' to 'first': its `to` end lands nowhere"},
        {HOUSE "links:\n  good: {" STAIR "}\n  bad: {kind: lift, from: [-1, 5], to: [5, 5, 3]}\n",
         7, "the lift 'bad'"},
        {LINK("from: [2, 2, 0], to: [2, 2, 3]"), "expected at least 1 m"},
        {LINK("from: [2, 2, 0], to: [8, 2, 4]"), "no storey is at z = 4"},
        {LINK("from: [2, 2, 0]"), "has no 'to'"},
        {LINK(STAIR ", kind: elevator"),
         "expected stair, ramp, escalator, lift, turnstile or ladder"},
        {LINK(STAIR ", capacity: 3"), "a link of kind stair has no 'capacity'"},
        {LINK(STAIR ", kind: lift, speed: 1"), "expected seconds"},
        {LINK(STAIR ", kind: escalator, one_way: no"), "an escalator runs one way"},
        {LINK(STAIR ", one_way: up"), "expected true or false"},
    };
    assert_all_refused(faults, LENGTH(faults));
}

static void test_bad_barriers_and_events_are_refused(void **state) {
    (void)state;
    static const fault faults[] = {
        {EVENT("at: 3, close: dor"), "unknown barrier 'dor'; did you mean 'door'?"},
        {EVENT("at: 3, open: [door, gate]"), "unknown barrier 'gate'"},
        {EVENT("close: door"), "the event has no time"},
        {EVENT("at: 3"), "the event does nothing"},
        {EVENT("at: 3, open: door, close: door"), "both opens and closes"},
        {ROOM "events: [{at: 3, open: door}]\n", 2, "from barriers, which has none"},
        {ROOM "barriers: {door: {closed: true}}\n", 2, "expected the key area"},
        {ROOM "barriers: {door: {area: [4, 0, 5, 9], close: true}}\n", 2, "did you mean 'closed'"},
        {ROOM "barriers: {door: {area: [4, 0, 5, 9], closed: true}}\ncrowds: [{at: [4.5, 1]}]\n", 3,
         "inside the closed barrier 'door'"},
    };
    assert_all_refused(faults, LENGTH(faults));
}

static void test_bad_behaviour_is_refused(void **state) {
    (void)state;
    static const fault faults[] = {
        {CROWD("count: 1, route: {any: []}"), "to choose from"},
        {CROWD("count: 1, route: {any: [[1, 1], wander]}"), "any cannot hold wander"},
        {CROWD("count: 1, route: {any: [[1, 1]], point: [2, 2]}"), "one or the other"},
        {CROWD("count: 1, route: [{wait: 5}]"), "does not say where"},
        {CROWD("count: 1, route: [{point: [1, 1], wait: -1}]"), "wait is -1"},
        {CROWD("count: 1, choose: best"), "expected nearest or quickest"},
        {CROWD("count: 1, delay: [5, 9]"), "or {min: A, max: B}"},
        {CROWD("count: 1, delay: {min: 5}"), "delay has no max"},
        {CROWD("count: 1, delay: {min: 5, max: 2}"), "out of order"},
        {CROWD("count: 1, speed: {mean: 1, max: 2}"), "speed has no sd"},
        {CROWD("count: 1, rate: [0, 5]"), "expected points [time, people a second]"},
        {CROWD("count: 1, rate: [[5, 1], [2, 1]]"), "expected times in order"},
        {CROWD("count: 1, rate: [[0, 0], [9, 0]]"), "lets nobody in"},
        {CROWD("rate: [[0, 0], [9, 1]]"), "expected count or at"},
        {CROWD("rate: [[0, 1e7], [1e7, 0]]"), "at most 50000000"},
        {CROWD("count: 1, mobility: {full: 0.5, impaired: 0.2}"), "add up to 0.7"},
        {CROWD("count: 1, rank: pinned, route: wander"), "pinned people never move"},
        {CROWD("count: 9, group: 65"), "from 1 to 64"},
        {CROWD("count: 9, group: {min: 4, max: 2}"), "out of order"},
        {CROWD("count: 9, group: 9, rate: 1, start: [4, 4, 4.3, 4.3]"), "no room for a group of 9"},
    };
    assert_all_refused(faults, LENGTH(faults));
}

static void test_a_group_with_no_common_route_is_refused(void **state) {
    (void)state;
    static const fault faults[] = {
        {CROWD("at: [[1, 1], [2, 1]], to: [[9, 9], [9, 1]], group: 2"),
         "no common route: people 1 and 2"},
        {HOUSE "links: {way: {" STAIR "}}\ncrowds:\n- count: 4\n  route: [[5, 8, 3]]\n"
               "  mobility: {wheelchair: 0.5}\n  group: 4\n",
         10, "in a wheelchair of radius 0.35, cannot"},
        {HOUSE "crowds: [{at: [[1, 1, 0], [1, 1, 3]], group: 2, route: [[9, 9]]}]\n", 5,
         "person 1 can reach stop 1 of the route, but person 2"},
    };
    assert_all_refused(faults, LENGTH(faults));
}

#define CARRIED "count: 5, navigation: flow, "
#define OUT "route: [[9, 0, 10, 10]]"
#define FLOW(keys) ROOM "crowds: [{" CARRIED OUT "}]\nflow: {" keys "}\n", 3

static void test_a_flow_that_cannot_work_is_refused(void **state) {
    (void)state;
    static const fault faults[] = {
        {FLOW("relaxation_time: 0.5"), "from 0.51 to 2"},
        {FLOW("speed: 4"), "from 0.1 to 3"},
        {FLOW("speed: 2, substeps: 2"), "unstable; expected 3 to 64"},
        {ROOM "dt: 0.5\ncrowds: [{" CARRIED OUT "}]\n", 2, "expected 0.001 to 0.2"},
        {"place: {walkable: [0, 0, 2000, 10]}\ncrowds: [{" CARRIED OUT "}]\n", 2,
         "at most 2048 cells a side, so a cell from 0.977 to 4 m"},
        {"place: {walkable: [0, 0, 9000, 10]}\ncrowds: [{" CARRIED OUT "}]\n", 2,
         "a place under 8192 m"},
        {HOUSE "crowds: [{" CARRIED "storey: ground, " OUT "}]\n", 5, "several storeys"},
        {CROWD(CARRIED "route: [[5, 5]]"), "a flow leads out or round"},
        {CROWD(CARRIED OUT ", then: stay"), "a flow leads out or round"},
        {CROWD(CARRIED OUT ", group: 2"), "expected no 'group'"},
        {CROWD("count: 5, navigation: {method: flow, cell: 1}, " OUT), "the scene's key 'flow'"},
        {ROOM "crowds:\n- {" CARRIED OUT "}\n- {" CARRIED "route: {circle: [5, 5]}}\n", 4,
         "the same route as on line 3"},
    };
    assert_all_refused(faults, LENGTH(faults));
}

static void test_a_bad_setting_is_quoted(void **state) {
    (void)state;
    static const char *const faults[][2] = {{"seed", "there is no value"},
                                            {"crowds..count=1", "as in crowds.0.count=50"},
                                            {"crowds[0].count=1", "as in crowds.0.count=50"},
                                            {"crowds.2.count=1", "or 1 to add one"},
                                            {"crowds.0.cuont=1", "did you mean 'count'?"},
                                            {"crowds=[", "broken YAML"}};
    write_text("scene.yaml", ROOM "crowds: [{count: 1}]");
    for (size_t i = 0; i < LENGTH(faults); i++) {
        char place[96];
        (void)snprintf(place, sizeof place, "scene.yaml: --set %s: ", faults[i][0]);
        assert_refused("scene.yaml", LIST(faults[i][0]), place, faults[i][1]);
    }
}

static void test_a_scene_cut_off_anywhere_loads_or_gets_a_located_message(void **state) {
    (void)state;
    size_t size, refused = 0;
    char *plan = read_file(SAMPLES "version1.wkt", NULL);
    char *text = read_file(SAMPLES "version1.yaml", &size);
    write_text("version1.wkt", plan);
    for (size_t cut = 0; cut < size; cut += 3) {
        write_bytes("scene.yaml", text, cut);
        throng_scene *scene;
        throng_error err;
        throng_status status = try_scene("scene.yaml", NULL, &scene, &err);
        throng_scene_destroy(scene);
        if (status == THRONG_OK) continue;
        refused++;
        assert_int_equal(status, THRONG_BAD_INPUT);
        assert_located(err.message, "scene.yaml:", "");
    }
    assert_true(refused > size / 6);
    free(plan);
    free(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandbox_test(test_broken_yaml_is_refused),
        sandbox_test(test_aliases_cannot_multiply_without_end),
        sandbox_test(test_an_unknown_name_gets_the_nearest_known_one),
        sandbox_test(test_what_a_later_throng_reads_is_not_passed_over),
        sandbox_test(test_no_number_may_be_nan_infinite_or_a_word),
        sandbox_test(test_values_past_their_limits_are_refused),
        sandbox_test(test_keys_that_disagree_are_refused),
        sandbox_test(test_a_start_with_no_room_is_refused),
        sandbox_test(test_storeys_that_are_not_there_are_refused),
        sandbox_test(test_links_that_cannot_be_built_are_refused),
        sandbox_test(test_bad_barriers_and_events_are_refused),
        sandbox_test(test_bad_behaviour_is_refused),
        sandbox_test(test_a_group_with_no_common_route_is_refused),
        sandbox_test(test_a_flow_that_cannot_work_is_refused),
        sandbox_test(test_a_bad_setting_is_quoted),
        sandbox_test(test_a_scene_cut_off_anywhere_loads_or_gets_a_located_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
