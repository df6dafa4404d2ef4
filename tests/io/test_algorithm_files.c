// Algorithm files, the three that are built in, and throng swarm run.
#include <string.h>
#include <throng/swarm.h>

#include "process.h"

enum { SEEDS = 50 };

static int by_size(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// The upper of the two middle values.
static double median(const char *name, throng_swarm_def def, bool of_averages) {
    throng_algorithm *algorithm;
    assert_ok(throng_algorithm_load(name, &algorithm, &err));
    def.algorithm = algorithm;
    double costs[SEEDS];
    for (def.seed = 1; def.seed <= SEEDS; def.seed++) {
        throng_swarm *swarm;
        throng_swarm_info info;
        assert_ok(throng_swarm_create(&def, &swarm, &err));
        assert_ok(throng_swarm_run(swarm, &err));
        throng_swarm_describe(swarm, &info);
        costs[def.seed - 1] = of_averages ? info.best_average_cost : info.best_cost;
        throng_swarm_destroy(swarm);
    }
    throng_algorithm_destroy(algorithm);
    qsort(costs, SEEDS, sizeof *costs, by_size);
    return costs[SEEDS / 2];
}

static void test_the_built_in_algorithms_do_as_well_as_the_papers(void **state) {
    (void)state;
    static const char *const names[] = {"firefly", "pso", "abc", EXAMPLES "swarm/hybrid.yaml"};
    static const double table_2[] = {0.006, 0.36, 0.032, 0.032};
    for (size_t i = 0; i < LENGTH(names); i++) {
        throng_swarm_def def;
        throng_swarm_def_init(&def);
        def.population = 15;
        def.iterations = 45;
        assert_between(median(names[i], def, true), 0, table_2[i]);
        def.population = 50;
        def.iterations = 100;
        def.low = -20;
        def.high = 20;
        def.offset = (const double[]){13.7, -8.2};
        assert_between(median(names[i], def, false), 0, 0.001);
    }
}

static void assert_hash(outcome result, const char *hash) {
    assert_succeeds(result);
    json_t *summary = parse_json(result.out);
    assert_string_equal(json_string_value(json_object_get(summary, "state_hash")), hash);
    json_decref(summary);
}

static void test_a_file_of_version_1_runs_as_it_always_did(void **state) {
    (void)state;
    static const char sample[] = SAMPLES "algorithm1.yaml";
    assert_hash(throng("swarm", "run", "--algorithm", sample, "--summary", "-"),
                "3e703a2484dd524d");
    outcome described = throng("check", sample);
    assert_succeeds(described);
    assert_contains(described.out, "sample, of 3 moves");
    assert_contains(described.out, "against better, sample 5");
}

static void test_a_printed_algorithm_is_the_built_in_one(void **state) {
    (void)state;
    write_text("mine.yaml", throng("swarm", "print", "abc").out);
    assert_succeeds(throng("swarm", "run", "--algorithm", "abc", "--function",
                           "(x - 3)^2 + y^2 + 1", "--dimensions", "2", "--bounds", "-5,5,1,2",
                           "--population", "15", "--iterations", "45", "--seed", "7", "--summary",
                           "s.json", "--history", "h.csv"));
    json_t *summary = read_json("s.json");
    assert_between(number_in(summary, "best_cost"), 2, 2.0001);
    assert_between(number_in(summary, "best_average_cost"), 2,
                   number_in(summary, "final_average_cost"));
    assert_hash(throng("swarm", "run", "--algorithm=mine.yaml", "--function=(x - 3)^2 + y^2 + 1",
                       "--bounds=-5,5,1,2", "--population=15", "--iterations=45", "--seed=7",
                       "--summary=-"),
                json_string_value(json_object_get(summary, "state_hash")));
    json_decref(summary);
    char *history = read_file("h.csv", NULL);
    assert_contains(history, "average_cost\n0,15,");
    assert_contains(history, "\n45,");
    free(history);
}

static void test_mistakes_are_located(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"moves:\n- update:\n    only_if_beter: true",
         "a.yaml:3: ", "did you mean 'only_if_better'"},
        {"moves:\n- particle: {zzz: 1}", "a.yaml:2: ", "expected against or sample"},
        {"moves:\n- update: {damping: 1}", "a.yaml:2: ", "in a move's next_position"},
        {"moves:\n- update: {chance: 2}", "a.yaml:2: ", "a number from 0 to 1"},
        {"moves:\n- update: {by_fitness: 2}", "a.yaml:2: ", "true or false"},
        {"moves:\n- particle: {against: all}", "a.yaml:2: ", "none, better, random or fitter"},
        {"moves:\n- particle: better", "a.yaml:2: ", "expected a mapping"},
        {"moves:\n- name: idle", "a.yaml:2: ", "goes nowhere"},
        {"moves: []", "a.yaml:1: ", "a list of 1 to 16"},
        {"colour: red\nversion: 2", "a.yaml:2: ", "reads version 1"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        write_text("a.yaml", cases[i][0]);
        throng_algorithm *algorithm;
        throng_error err;
        assert_int_equal(throng_algorithm_load("a.yaml", &algorithm, &err), THRONG_BAD_INPUT);
        assert_located(err.message, cases[i][1], cases[i][2]);
    }
    assert_fails(throng("swarm", "run", "--population", "0"), 2, "throng swarm run: --population",
                 "from 1 to");
    assert_fails(throng("swarm", "run", "--function", "log(x)", "--summary", "s.json"), 2,
                 "the cost of log(x)", "NaN at (");
    assert_files("a.yaml");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_built_in_algorithms_do_as_well_as_the_papers),
        sandbox_test(test_a_file_of_version_1_runs_as_it_always_did),
        sandbox_test(test_a_printed_algorithm_is_the_built_in_one),
        sandbox_test(test_mistakes_are_located),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
