// State machines and maps as files, their outputs, and a troupe from C.
#include <string.h>

#include "process.h"

#define ON(attributes) "<state name='a'>\n<on " attributes "/></state><state name='b'/>"
#define WHEN(condition) ON("to='b' when='" condition "'")

static const char scene[] =
    ROOM "areas: {exit: [9, 9]}\nsignals: {lights: [red, green], price: 2}\n"
         "maps: {zone: {labels: {road: [0, 0, 5, 5]}}, lure: {kind: paint}}\n"
         "crowds: [{count: 2, machine: m.xml}]\n";

static void write_machine(const char *states) {
    char text[1024];
    (void)snprintf(text, sizeof text, "<machine>%s</machine>", states);
    write_text("m.xml", text);
}

static void test_a_faulty_machine_is_refused_at_its_line(void **state) {
    (void)state;
    static const char *const faults[][2] = {
        {"\n<stat name='a'/>", "did you mean 'state'?"},
        {"\n<state/>", "has no name"},
        {"\n<state name='at the kerb'/>", "expected one word"},
        {"<state name='a'/>\n<state name='a'/>", "also named on line 1"},
        {"<state name='a'/>\n<state name='b'><on to='a'/></state>", "'b' is unreachable"},
        {"<state name='a'><on to='c'/></state><state name='b'>\n<state name='x'/><state "
         "name='c'/></state>",
         "'x' is unreachable"},
        {"<layer name='l'><state name='a'/></layer><layer name='m'><state name='b'>\n<on "
         "to='a'/></state></layer>",
         "'a' is not inside 'm'"},
        {ON("to='bb'"), "unknown state 'bb'; did you mean 'b'?"},
        {ON("to='a 0.5, b 0.6'"), "add up to 1.1"},
        {ON("to='a 0.5, b'"), "only 1 of the 2"},
        {ON("to='b' chance='30'"), "such as 0.25 or 25%"},
        {ON("to='b' after='1,5'"), "a point as the decimal mark"},
        {ON("to='b' after='5..2'"), "seconds from 5"},
        {WHEN("ligths is red"), "did you mean 'lights'?"},
        {WHEN("lights is gren"), "did you mean 'green'?"},
        {WHEN("lights above 1"), "holds labels"},
        {WHEN("price is red"), "holds numbers"},
        {WHEN("weather"), "'weather'; expected zone, lure,"},
        {WHEN("lights is red or green"), "expected 'lights is green'"},
        {WHEN("b"), "expected in(b)"},
        {WHEN("time above 3"), "expected time(STATE)"},
        {WHEN("near(2m)"), "expected metres"},
        {ON("to='b' after='2-5'"), "such as 2..5"},
        {"<state name='a'>\n<on to='a'>price</on></state>", "expected it in when="},
        {"\n<state name='a' go='maps'/>", "steers by none"},
        {"<state name='a'><on after='1..2' to='a'/>\n<on after='2' to='a'/></state>",
         "never taken, since the one on line 1"},
        {"<state name='a'><on to='c'/><state name='b'>\n<on when='price' to='a'/></state></state>"
         "<state name='c'/>",
         "never taken"},
        {WHEN("naer(2)"), "did you mean 'near'?"},
        {WHEN("near(a, 31)"), "metres from 0.1 to 30"},
        {WHEN("(price or"), "ends early"},
        {WHEN("price exceeds 2"), "found 'exceeds'"},
        {WHEN("((((((((((((((((((price))))))))))))))))))"), "at most 16 deep"},
        {"\n<state name='a' go='exti'/>", "did you mean 'exit'?"},
        {"\n<state name='a' go='exit' then='wander'/>", "is a point"},
        {"\n<state name='a' do='waev'/>", "did you mean 'wave'?"},
        {"<state name='a'>\n<paint map='zone'/></state>", "cannot be painted"},
        {"<state name='a'>\n<follow map='zone'/></state>", "no slope"},
        {"<state name='a'/>\n<rules file='none.fcl'/>", "cannot open the rules"},
        {"<state name='a'/><rules file='r.fcl'>\n<input name='crowd' from='speed'/></rules>",
         "did you mean 'crowding'?"},
    };
    char *rules = read_file(SAMPLES "machine1.fcl", NULL);
    write_text("r.fcl", rules);
    free(rules);
    write_text("scene.yaml", scene);
    for (size_t i = 0; i < LENGTH(faults); i++) {
        write_machine(faults[i][0]);
        assert_refused("scene.yaml", NULL, "m.xml:2: ", faults[i][1]);
    }
    write_text("m.xml", "<machine version='2'/>");
    assert_refused("scene.yaml", NULL, "m.xml:1: ", "the only version");
}

static void test_a_faulty_map_or_signal_is_refused_at_its_line(void **state) {
    (void)state;
    static const char *const faults[][2] = {
        {"maps: {m: {kind: height, image: m.png}}",
         "80 x 48 pixels, the wrong size for its 10 x 10 m; expected 80 x 80"},
        {"maps: {m: {kind: height, image: m.png, box: [0, 0, 10, 6], cell: 0.5}}",
         "expected 20 x 12"},
        {"maps: {m: {image: m.png, box: [0, 0, 10, 6], labels: {a: [0, 0, 1, 1]}}}", "its colour"},
        {"maps: {m: {kind: paint, image: m.png}}", "do not suit kind: paint"},
        {"maps: {m: {kind: gradient, areas: [{area: [0, 0, 1, 1]}]}}", "heading: DEGREES"},
        {"maps: {m: {kind: paint, box: [20, 20, 30, 30]}}", "off the ground"},
        {"maps: {m: {kind: paint, box: [0, 0, 900, 900], cell: 0.01}}", "a larger cell"},
        {"overlays: {show: map}", "no map to show"},
        {"overlays: {map: lur}\nmaps: {lure: {kind: paint}}", "did you mean 'lure'?"},
        {"signals: {s: on}", "labels such as [off, on]"},
        {"signals: {s: {cycle: {red: 0}}}", "seconds from 0.001"},
        {"events: [{at: 1, signal: {fier: on}}]\nsignals: {fire: [off, on]}",
         "did you mean 'fire'?"},
        {"events: [{at: 1, signal: {s: a}}]\nsignals: {s: {cycle: {a: 1}}}", "has a cycle"},
    };
    size_t size;
    char *image = read_file(EXAMPLES "machines/stands.png", &size), text[256];
    write_bytes("m.png", image, size);
    free(image);
    for (size_t i = 0; i < LENGTH(faults); i++) {
        (void)snprintf(text, sizeof text, ROOM "%s\n", faults[i][0]);
        write_text("scene.yaml", text);
        assert_refused("scene.yaml", NULL, "scene.yaml:2: ", faults[i][1]);
    }
}

static void test_a_machine_that_does_not_fit_its_scene_gets_a_warning(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"<state name='a' go='exit'/>", "areas.exit=[20, 20, 22, 22]", "m.xml:1 sends them"},
        {"<state name='a'><avoid map='lure'/></state>", "seed=1", "machine paints 'lure'"},
        {"<state name='a'><paint map='lure'/></state>", "maps.lure.cell=3", "fall between"},
        {"<value name='price'/><state name='a'/>", "seed=1", "'price' is also a value"},
        {"<state name='a'/>", "signals.speed=2", "'speed' is each person's own"},
        // Sound: the first <on> gives way once they are in b, and the third may come before the
        // second.
        {"<state name='a' go='exit'><on to='b'/><on after='1..3' to='a'/><on after='2' to='a'/>"
         "<paint map='lure'/><avoid map='lure'/><state name='b' go='maps'/></state>",
         "seed=1", NULL}};
    write_text("scene.yaml", scene);
    for (size_t i = 0; i < LENGTH(cases); i++) {
        write_machine(cases[i][0]);
        throng_scene *loaded = load_file("scene.yaml", LIST(cases[i][1]));
        const char *warning = info_of(loaded).warnings[0];
        assert_int_equal(warning != NULL, cases[i][2] != NULL);
        if (warning && cases[i][2]) assert_contains(warning, cases[i][2]);
        throng_scene_destroy(loaded);
    }
}

static void test_states_are_logged_counted_and_described(void **state) {
    (void)state;
    write_text("scene.yaml", scene);
    write_machine("<state name='a'><on when='lights is green' to='b'/></state><state name='b'/>");
    outcome run = throng("run", "scene.yaml", "--set", "duration=2", "--set",
                         "events=[{at: 1.5, signal: {lights: green}}]", "--states", "s.csv",
                         "--summary", "-");
    assert_succeeds(run);
    char *log = read_file("s.csv", NULL);
    assert_string_equal(log, "id,time,machine,layer,state\n1,0.0000,m,,a\n2,0.0000,m,,a\n"
                             "1,1.5000,m,,b\n2,1.5000,m,,b\n");
    free(log);
    json_t *summary = parse_json(run.out),
           *counts = json_object_get(json_object_get(summary, "states"), "m");
    assert_true(number_in(counts, "a") == 0 && number_in(counts, "b") == 2);
    json_decref(summary);
    outcome check = throng("check", SAMPLES "machine1.xml");
    assert_succeeds(check);
    assert_contains(check.out, "'sample', of 9 states and 15 transitions");
    assert_contains(check.out, "\n    hiding -> fleeing\n");
    assert_contains(check.out, "Destinations: yard, nook, corner, gate");
}

static void test_names_reach_a_shader_only_escaped(void **state) {
    (void)state;
    write_text("a*b\\.xml", "<machine><state name='caf\xc3\xa9-main'/></machine>");
    outcome result = throng("glsl", "a*b\\.xml");
    assert_int_equal(result.status, 0);
    assert_contains(result.out, "// The state machine a_b_, ");
    assert_contains(result.out, " caf___main\n");
}

static void test_a_game_drives_a_troupe_from_c(void **state) {
    (void)state;
    write_machine("<value name='loot'/><state name='idle'><on when='alarm and loot above 2' "
                  "to='off'/></state>"
                  "<state name='off' go='door' then='leave' do='cheer'/>");
    write_text("scene.yaml", ROOM);
    throng_scene *room = load_file("scene.yaml", NULL);
    throng_world_def world_def;
    throng_world_def_init(&world_def);
    world_def.place = info_of(room).place;
    world_def.capacity = 4;
    throng_machine *machine;
    throng_troupe *troupe;
    throng_troupe_def def;
    throng_troupe_def_init(&def);
    assert_ok(throng_world_create(&world_def, &def.world, &err));
    assert_ok(throng_machine_load("m.xml", &machine, &err));
    throng_map alarm = {.name = "alarm", .kind = THRONG_MAP_SIGNAL, .values = &(float){0}};
    def.machines = (const throng_machine *[]){machine};
    def.maps = &alarm;
    def.destinations = &(throng_destination){.name = "door", .point = {5, 2}};
    def.machine_count = def.map_count = def.destination_count = 1;
    throng_error refusal;
    assert_int_equal(throng_troupe_create(&def, &troupe, &refusal), THRONG_BAD_ARGUMENT);
    assert_contains(refusal.message, "'alarm', it has 0 values; expected 1");
    alarm.value_count = 1;
    assert_ok(throng_troupe_create(&def, &troupe, &err));

    throng_person_def person;
    throng_person_def_init(&person);
    throng_person_id ids[3];
    for (int i = 0; i < 2; i++) {
        person.position = (throng_point){2, 2 + 5 * i};
        assert_ok(throng_person_add(def.world, &person, &ids[i], &err));
        assert_ok(throng_troupe_add(troupe, ids[i], 0, &err));
    }
    assert_ok(throng_troupe_step(troupe, &err));
    assert_ok(throng_troupe_set_value(troupe, ids[0], "loot", 3, &err));
    assert_ok(throng_troupe_signal(troupe, "alarm", 1, &err));
    assert_int_equal(throng_troupe_signal(troupe, "alram", 1, NULL), THRONG_BAD_INPUT);
    assert_ok(throng_world_advance(def.world, 0.5, &err));
    assert_ok(throng_troupe_step(troupe, &err));
    throng_role role;
    assert_true(throng_troupe_read(troupe, ids[1], &role, sizeof role));
    assert_string_equal(role.states[0], "idle");
    assert_true(throng_troupe_read(troupe, ids[0], &role, sizeof role));
    assert_string_equal(role.action, "cheer");
    assert_ok(throng_world_advance(def.world, 5, &err));
    // Whoever takes the slot of one who has left does not take their machine.
    person.position.x = 8;
    assert_ok(throng_person_add(def.world, &person, &ids[2], &err));
    assert_int_equal(ids[2].slot, ids[0].slot);
    assert_false(throng_troupe_read(troupe, ids[2], &role, sizeof role));
    assert_int_equal(throng_troupe_add(troupe, ids[0], 0, NULL), THRONG_STALE_ID);
    throng_troupe_destroy(troupe);
    throng_world_destroy(def.world);
    throng_machine_destroy(machine);
    throng_scene_destroy(room);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandbox_test(test_a_faulty_machine_is_refused_at_its_line),
        sandbox_test(test_a_faulty_map_or_signal_is_refused_at_its_line),
        sandbox_test(test_a_machine_that_does_not_fit_its_scene_gets_a_warning),
        sandbox_test(test_states_are_logged_counted_and_described),
        sandbox_test(test_names_reach_a_shader_only_escaped),
        sandbox_test(test_a_game_drives_a_troupe_from_c),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
