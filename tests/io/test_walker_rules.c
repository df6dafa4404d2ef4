// A crowd's `rules`: speed from personal values, crowding and signals.
#include <math.h>
#include <stdio.h>

#include "trial.h"

// The pace is 1.5 if any input is high, 0.5 if all are low, and undefined for a signal of -1.
static const char rules[] =
    "FUNCTION_BLOCK test\n"
    "VAR_INPUT keen : REAL; late : REAL; crowding : REAL; END_VAR\n"
    "VAR_OUTPUT pace : REAL; END_VAR\n"
    "FUZZIFY keen TERM high := (0, 0) (1, 1); END_FUZZIFY\n"
    "FUZZIFY late TERM high := (0, 0) (1, 1); TERM known := (-1, 0) (0, 1); END_FUZZIFY\n"
    "FUZZIFY crowding TERM high := (0, 0) (1, 1); END_FUZZIFY\n"
    "DEFUZZIFY pace TERM slow := 0.5; TERM fast := 1.5; METHOD : COGS; DEFAULT := nan; "
    "END_DEFUZZIFY\n"
    "RULEBLOCK only\n"
    "RULE 1 : IF keen IS high OR late IS high OR crowding IS high THEN pace IS fast;\n"
    "RULE 2 : IF late IS known AND NOT (keen IS high OR late IS high OR crowding IS high) THEN "
    "pace IS slow;\n"
    "END_RULEBLOCK\n"
    "END_FUNCTION_BLOCK\n";

#define assert_speed(speed, expected) assert_between(speed, (expected)-0.05, (expected) + 0.05)
#define HALL "place: {walkable: [0, 0, 100, 100]}\n"
#define RULED(keen)                                                                                \
    "speed: 1, rules: {file: rules.fcl, values: {keen: " keen "}, inputs: {crowding: near(2)}}}\n"

// clang-format off
static const char scene[] =
    HALL
    "signals: {late: -1}\n"
    "events: [{at: 3, signal: {late: 0}}, {at: 6, signal: {late: 1}}]\n"
    "crowds:\n"
    "  - {at: [[1, 10]], to: [[99, 10]], " RULED("0")
    "  - {at: [[1, 20]], to: [[99, 20]], " RULED("1")
    "  - {at: [[1, 30], [1, 31.5]], to: [[99, 30], [99, 31.5]], " RULED("0")
    "  - {at: [[1, 40], [1, 50], [1, 60]], to: [[99, 40], [99, 50], [99, 60]], "
    RULED("{min: 0.1, max: 0.9}")
    "  - {at: [[1, 70]], to: [[99, 70]], speed: 1}\n";
// clang-format on
enum { IDLE = 1, KEEN, PAIRED, DRAWN = PAIRED + 2, UNRULED = DRAWN + 3 };

static double speed_of(const trial *t, int serial) {
    return hypotf(t->people[serial].vx, t->people[serial].vy);
}

static void test_values_crowding_and_signals_each_set_the_pace(void **state) {
    (void)state;
    write_text("rules.fcl", rules);
    trial t;
    begin(&t, load_text(scene, NULL));
    advance(&t, 29);
    assert_speed(speed_of(&t, IDLE), 1); // No rule has fired.
    advance(&t, 30);
    assert_speed(speed_of(&t, IDLE), 0.5);
    assert_speed(speed_of(&t, KEEN), 1.5);
    assert_speed(speed_of(&t, PAIRED), 1.5);
    double slowest = INFINITY, fastest = 0;
    for (int i = DRAWN; i < UNRULED; i++) {
        slowest = fmin(slowest, speed_of(&t, i));
        fastest = fmax(fastest, speed_of(&t, i));
    }
    assert_between(slowest, 0.58, fastest - 0.1);
    assert_between(fastest, 0.58, 1.42);
    advance(&t, 30);
    assert_speed(speed_of(&t, IDLE), 1.5);
    assert_speed(speed_of(&t, UNRULED), 1);
    end(&t);
}

static void test_an_output_called_speed_is_in_metres_a_second(void **state) {
    (void)state;
    write_text(
        "rules.fcl",
        "FUNCTION_BLOCK test VAR_INPUT keen : REAL; END_VAR VAR_OUTPUT speed : REAL; END_VAR\n"
        "FUZZIFY keen TERM high := (0, 0) (1, 1); END_FUZZIFY\n"
        "DEFUZZIFY speed TERM brisk := 2; END_DEFUZZIFY\n"
        "RULEBLOCK only RULE 1 : IF keen IS high THEN speed IS brisk; END_RULEBLOCK\n"
        "END_FUNCTION_BLOCK\n");
    trial t;
    begin(&t,
          load_text(HALL "signals: {keen: 1}\n"
                         "crowds: [{at: [[1, 9]], to: [[99, 9]], speed: 0.7, rules: rules.fcl}]\n",
                    NULL));
    advance(&t, 40);
    assert_speed(speed_of(&t, 1), 2);
    end(&t);
}

static void test_rules_can_read_each_persons_age_and_height(void **state) {
    (void)state;
    write_text("rules.fcl",
               "FUNCTION_BLOCK test VAR_INPUT years : REAL; tall : REAL; END_VAR\n"
               "VAR_OUTPUT speed : REAL; END_VAR\n"
               "FUZZIFY years TERM many := (69, 0) (70, 1) (71, 0); END_FUZZIFY\n"
               "FUZZIFY tall TERM very := (1.85, 0) (1.9, 1) (1.95, 0); END_FUZZIFY\n"
               "DEFUZZIFY speed TERM slow := 0.5; TERM brisk := 2; DEFAULT := 1; END_DEFUZZIFY\n"
               "RULEBLOCK only RULE 1 : IF years IS many THEN speed IS slow;\n"
               "RULE 2 : IF tall IS very THEN speed IS brisk; END_RULEBLOCK END_FUNCTION_BLOCK\n");
    trial t;
    begin(&t,
          load_text(HALL "people:\n  look: {age: 30, height: 1.7}\n"
                         "  pins: [{ids: 2, look: {age: 70}}, {ids: 3, look: {height: 1.9}}]\n"
                         "crowds: [{at: [[1, 9], [1, 19], [1, 29]], route: [[98, 0, 99, 99]], "
                         "rate: 2, rules: {file: rules.fcl, values: {years: age, tall: height}}}]",
                    NULL));
    advance(&t, 50);
    assert_speed(speed_of(&t, 1), 1);
    assert_speed(speed_of(&t, 2), 0.5);
    assert_speed(speed_of(&t, 3), 2);
    end(&t);
}

static void test_the_example_resumes_exactly_on_other_threads(void **state) {
    (void)state;
    throng_scene *hurry = load_file(EXAMPLES "hurry.yaml", LIST("events.0.at=2", "events.1.at=4"));
    throng_world_def host;
    throng_world_def_init(&host);
    host.threads = 2;
    throng_run *steady, *resumed;
    assert_ok(throng_run_create(hurry, NULL, &steady, &err));
    assert_ok(throng_run_create(hurry, &host, &resumed, &err));
    for (int tick = 0; tick < 60; tick++) {
        if (tick % 13 == 0) {
            size_t size = throng_run_save(resumed, NULL, 0);
            void *data = malloc(size);
            assert_int_equal(throng_run_save(resumed, data, size), size);
            throng_run_destroy(resumed);
            assert_ok(throng_run_load(hurry, &host, data, size, &resumed, &err));
            free(data);
        }
        assert_ok(throng_run_step(steady, &err));
        assert_ok(throng_run_step(resumed, &err));
        assert_int_equal(throng_run_hash(resumed), throng_run_hash(steady));
    }
    throng_run_destroy(steady);
    throng_run_destroy(resumed);
    throng_scene_destroy(hurry);
}

static void test_mistakes_in_rules_are_located(void **state) {
    (void)state;
    write_text("rules.fcl", rules);
    write_text("other.fcl", "FUNCTION_BLOCK other VAR_OUTPUT y : REAL; END_VAR DEFUZZIFY y TERM "
                            "one := 1; END_DEFUZZIFY END_FUNCTION_BLOCK\n");
    const char *const cases[][2] = {
        {"rules: none.fcl", "none.fcl"},
        {"rules: other.fcl", "expected one output called pace"},
        {"rules: rules.fcl", "'keen'"},
        {"rules: {every: 1}", "file"},
        {"rules: {file: rules.fcl, evry: 1}", "every"},
        {"rules: {file: rules.fcl, inputs: {crowdng: near(2)}}", "crowding"},
        {"rules: {file: rules.fcl, inputs: {crowding: near(200)}}", "in 'crowding: near(200)'"},
        {"rules: {file: rules.fcl, values: {keen: {min: 2, max: 1}}}", "has no range"},
        {"rules: {file: rules.fcl, values: {keen: very}}", "names and numbers"},
        {"rules: {file: rules.fcl, values: [1]}", "values"},
        {"rules: rules.fcl, machine: any.xml", "machine"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        char text[256];
        (void)snprintf(text, sizeof text, HALL "crowds:\n  - {count: 1, %s}\n", cases[i][0]);
        write_text("scene.yaml", text);
        assert_refused("scene.yaml", NULL, "scene.yaml:3: ", cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandbox_test(test_values_crowding_and_signals_each_set_the_pace),
        sandbox_test(test_an_output_called_speed_is_in_metres_a_second),
        sandbox_test(test_rules_can_read_each_persons_age_and_height),
        sandbox_test(test_the_example_resumes_exactly_on_other_threads),
        sandbox_test(test_mistakes_in_rules_are_located),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
