// Fuzzy inference: beside its definitions in doubles, on every instruction set, and on bad input.
#include <math.h>
#include <string.h>

#include "check.h"
#include "mind/code.h"
#include "random_rules.h"

#define LENGTH(array) ((uint32_t)(sizeof(array) / sizeof *(array)))
#define assert_near(value, expected, within)                                                       \
    assert_between(value, (expected) - (within), (expected) + (within))
#define assert_refused(call, words)                                                                \
    do {                                                                                           \
        throng_error err = {THRONG_OK, ""};                                                        \
        assert_int_not_equal((call), THRONG_OK);                                                   \
        if (!strstr(err.message, (words))) fail_now("%s\n", err.message);                          \
    } while (0)

// ---- Small systems, written out ----

static throng_fuzzy *begin(void) {
    throng_fuzzy *system = NULL;
    assert_ok(throng_fuzzy_create("test", "rules.fcl", NULL, &system, &err));
    return system;
}

static throng_status try_set(throng_fuzzy *system, const char *name, throng_fuzzy_shape shape,
                             const double *numbers, uint32_t count, throng_error *err) {
    throng_fuzzy_set set = {.name = name,
                            .line = 7,
                            .variable = system->variable_count - 1,
                            .shape = shape,
                            .numbers = numbers,
                            .number_count = count};
    return throng_fuzzy_add_set(system, &set, err);
}
#define TRY_SET(system, name, shape, ...)                                                          \
    try_set((system), (name), THRONG_SHAPE_##shape, (double[]){__VA_ARGS__},                       \
            LENGTH(((double[]){__VA_ARGS__})), &err)

// From 0 to 10. Its set `low` is numbered twice as it is, and `high` follows.
static void add_ramps(throng_fuzzy *system, throng_fuzzy_variable variable) {
    variable.high = 10;
    assert_ok(throng_fuzzy_add_variable(system, &variable, &err));
    assert_ok(TRY_SET(system, "low", TRIANGLE, 0, 0, 4));
    assert_ok(TRY_SET(system, "high", RAMP, 6, 10));
}

// In a new block if `apart`. The rule's line is 100 more than its number.
static void add_rule(throng_fuzzy *system, bool apart, uint32_t when, uint32_t then) {
    if (apart) assert_ok(throng_fuzzy_add_block(system, &(throng_fuzzy_block){0}, &err));
    throng_fuzzy_rule rule = {.line = 100 + system->rule_count,
                              .block = system->block_count - 1,
                              .weight = 1,
                              .conclusions = &(throng_fuzzy_conclusion){.set = then},
                              .conclusion_count = 1};
    assert_ok(
        throng_fuzzy_add_node(system, &(throng_fuzzy_node){.set = when}, &rule.condition, &err));
    assert_ok(throng_fuzzy_add_rule(system, &rule, &err));
}

// x gives y, which gives z. They are declared so that z must wait for y.
enum { X, Z, Y, X_LOW = 0, X_HIGH, Z_LOW, Z_HIGH, Y_LOW, Y_HIGH };
static throng_fuzzy *chain(throng_fuzzy_variable y) {
    throng_fuzzy *system = begin();
    add_ramps(system, (throng_fuzzy_variable){.name = "x"});
    add_ramps(system, (throng_fuzzy_variable){.name = "z", .is_output = true, .fallback = -1});
    y.name = "y";
    y.is_output = true;
    add_ramps(system, y);
    add_rule(system, true, Y_HIGH, Z_LOW);
    add_rule(system, true, X_LOW, Y_HIGH);
    return system;
}

static float infer(throng_fuzzy *system, float x, uint32_t output) {
    float values[3] = {x, 77, 77};
    assert_ok(throng_fuzzy_finish(system, &err));
    assert_ok(throng_fuzzy_evaluate(system, values, &err));
    return values[output];
}

// The kernel's degree for a set: one singleton at 1 is weighed against one at 0 that always fires.
static void check_shape(throng_fuzzy_shape shape, const double *numbers, uint32_t count, double x,
                        double expected) {
    throng_fuzzy *system = begin();
    assert_ok(throng_fuzzy_add_variable(system, &(throng_fuzzy_variable){.name = "x"}, &err));
    assert_ok(try_set(system, "tried", shape, numbers, count, &err));
    assert_ok(TRY_SET(system, "always", POINTS, 0, 1));
    assert_ok(throng_fuzzy_add_variable(
        system, &(throng_fuzzy_variable){.name = "y", .is_output = true}, &err));
    assert_ok(TRY_SET(system, "one", SINGLETON, 1));
    assert_ok(TRY_SET(system, "zero", SINGLETON, 0));
    add_rule(system, true, 0, 2);
    add_rule(system, false, 1, 3);
    double y = infer(system, (float)x, 1);
    assert_near(y / (1 - y), expected, 1e-6 * expected);
    assert_near(throng_fuzzy_membership(system->sets, x), expected, 1e-12);
    throng_fuzzy_destroy(system);
}
#define CHECK_SHAPE(shape, x, expected, ...)                                                       \
    check_shape(THRONG_SHAPE_##shape, (double[]){__VA_ARGS__}, LENGTH(((double[]){__VA_ARGS__})),  \
                (x), (expected))

static void test_each_shape_has_its_textbook_values(void **state) {
    (void)state;
    // The spectator paper's Calm, Stressed and Angry at a mood of 40.
    CHECK_SHAPE(POINTS, 40, 0.5, 0, 1, 30, 1, 50, 0);
    CHECK_SHAPE(POINTS, 40, 1.0 / 3, 35, 0, 50, 1, 65, 0);
    CHECK_SHAPE(POINTS, 40, 0, 60, 0, 80, 1, 100, 1);
    CHECK_SHAPE(POINTS, 1, 0.75, 0, 0, 1, 0.25, 1, 0.75, 2, 0);
    CHECK_SHAPE(TRIANGLE, 0, 1, 0, 0, 4);
    CHECK_SHAPE(TRIANGLE, -1e-9, 0, 0, 0, 4);
    CHECK_SHAPE(TRAPEZOID, 8, 1.0 / 3, 1, 4, 6, 9);
    CHECK_SHAPE(RECTANGLE, 3, 1, 2, 3);
    CHECK_SHAPE(RAMP, 1, 0.75, 4, 0);
    CHECK_SHAPE(SINGLETON, 2, 1, 2);
    CHECK_SHAPE(GAUSSIAN, 9, exp(-2), 5, 2);
    CHECK_SHAPE(LEFT_GAUSSIAN, 1, 1, 5, 2);
    CHECK_SHAPE(RIGHT_GAUSSIAN, 1, exp(-2), 5, 2);
    CHECK_SHAPE(GAUSSIAN_PRODUCT, 8, exp(-0.5), 1, 2, 5, 3);
    CHECK_SHAPE(BELL, 8, 1.0 / 65, 4, 2, 3);
    CHECK_SHAPE(SIGMOID, 2, 1 / (1 + exp(3)), 1, -3);
    CHECK_SHAPE(SIGMOID_DIFFERENCE, 1, 0.5 - 1 / (1 + exp(4)), 1, 5, 2, 3);
    CHECK_SHAPE(SIGMOID_PRODUCT, 1, 0.5 / (1 + exp(-4)), 1, 5, -2, 3);
    CHECK_SHAPE(S, 1, 0.125, 0, 4);
    CHECK_SHAPE(Z, 1, 0.875, 0, 4);
    CHECK_SHAPE(PI, 8, 0.125, 0, 4, 5, 9);
    CHECK_SHAPE(COSINE, 4, 0.75, 3, 6);
    CHECK_SHAPE(CONCAVE, 0, 0.25, 2, 3);
    CHECK_SHAPE(SPIKE, 4, exp(-2), 3, 5);
}

static void test_each_method_finds_its_place(void **state) {
    (void)state;
    // At x = 2, y's ramp from 6 to 10 is cut at a half: a wedge up to 8, and then a slab.
    const double expected[THRONG_METHOD_COUNT] = {(0.5 * 22 / 3 + 9) / 1.5, 8.5, 9, 8, 10};
    for (int method = 0; method < THRONG_METHOD_COUNT; method++) {
        throng_fuzzy *system =
            chain((throng_fuzzy_variable){.method = (throng_fuzzy_method)method});
        assert_near(infer(system, 2, Y), expected[method],
                    method < THRONG_LEAST_MAXIMUM ? 2e-6 : 0.0251);
        throng_fuzzy_destroy(system);
    }
}

static void test_an_output_feeds_the_next_and_has_a_default(void **state) {
    (void)state;
    throng_fuzzy *system = chain((throng_fuzzy_variable){.fallback = NAN});
    // y is 26/3, which is high to 2/3. That cuts z's triangle.
    assert_near(infer(system, 0, Z), 13.0 / 9, 1e-6);
    const float idle[] = {4, 5, -0.001F, NAN, INFINITY, -INFINITY};
    for (uint32_t i = 0; i < LENGTH(idle); i++) {
        assert_true(isnan(infer(system, idle[i], Y)));
        assert_near(infer(system, idle[i], Z), -1, 0);
    }
    throng_fuzzy_destroy(system);

    system = chain((throng_fuzzy_variable){.keeps = true});
    system->variables[X].clamped = true;
    assert_near(infer(system, 5, Y), 77, 0);
    assert_near(infer(system, -INFINITY, Y), 26.0 / 3, 1e-6);
    throng_fuzzy_destroy(system);
}

static void test_mistakes_are_located(void **state) {
    (void)state;
    throng_fuzzy *system = chain((throng_fuzzy_variable){0});
    assert_refused(TRY_SET(system, "a", POINTS, 0, 0, 5, 1, 4, 0),
                   "rules.fcl:7: set 'a' has x = 4 after 5");
    assert_refused(TRY_SET(system, "a", POINTS, 0, 2), "membership of 2");
    assert_refused(TRY_SET(system, "a", TRIANGLE, 0, 1), "expected 3 for a triangle");
    assert_refused(TRY_SET(system, "a", TRIANGLE, 0, 2, 1), "rising order");
    assert_refused(TRY_SET(system, "a", GAUSSIAN, 1, 0), "width or slope of 0");
    assert_refused(TRY_SET(system, "a", RAMP, 1, NAN), "has the number");
    assert_refused(TRY_SET(system, "low", RAMP, 1, 2), "two sets called 'low'");
    uint32_t set;
    assert_refused(throng_fuzzy_need_set(system, "Y", "hihg", 9, &set, &err),
                   "rules.fcl:9: 'y' has no set 'hihg'; expected high");
    assert_refused(throng_fuzzy_need_set(system, "mood", "low", 9, &set, &err),
                   "no variable 'mood'; expected x, z or y");
    add_rule(system, true, Z_HIGH, Y_LOW);
    assert_refused(throng_fuzzy_finish(system, &err),
                   "rules.fcl:102: the rule blocks make a cycle: 'y' depends on 'z'");
    assert_refused(throng_fuzzy_evaluate(system, (float[3]){0}, &err), "no fuzzy system");
    add_rule(system, true, Y_HIGH, X_LOW);
    assert_refused(throng_fuzzy_finish(system, &err),
                   "rules.fcl:103: the rule concludes 'x', which is an input");
    assert_ok(TRY_SET(system, "point", SINGLETON, 1));
    assert_refused(throng_fuzzy_finish(system, &err), "rules.fcl:7: output 'y' mixes singletons");
    throng_fuzzy_destroy(system);
}

// ---- Random systems ----

// The centroid by brute force, or NaN if it is too faint for floats to be held to.
static double reference(const throng_fuzzy *system, const float *values, uint32_t output,
                        uint32_t samples) {
    double strengths[32], area = 0, moment = 0;
    assert_true(system->rule_count <= LENGTH(strengths));
    throng_fuzzy_strengths(system, values, strengths);
    const throng_fuzzy_variable *v = &system->variables[output];
    const throng_fuzzy_set *sets = system->sets + output * v->set_count;
    bool singletons = sets->shape == THRONG_SHAPE_SINGLETON;
    for (uint32_t i = 0; i < (singletons ? v->set_count : samples); i++) {
        double x =
            singletons ? sets[i].numbers[0] : v->low + (v->high - v->low) * (i + 0.5) / samples;
        double height = throng_fuzzy_gathered(system, strengths, output, x);
        for (uint32_t j = 0; singletons && j < i; j++) height *= sets[j].numbers[0] != x;
        area += height;
        moment += height * x;
    }
    return area > 0.01 * (singletons ? 1 : samples) ? moment / area : NAN;
}

static bool is_exact(const throng_fuzzy *system, uint32_t output) {
    for (uint32_t at = system->starts[0]; at < system->code_words; at += system->code[at + 1])
        if (system->code[at] == THRONG_OP_EXACT && system->code[at + 2] == output) return true;
    return false;
}

static void compare_with_reference(rule_kind kind, uint32_t systems, uint32_t rows) {
    uint32_t compared = 0;
    for (uint32_t seed = 0; seed < systems; seed++) {
        throng_fuzzy *system = NULL;
        assert_ok(random_rules(seed, kind, NULL, &system, &err));
        for (uint32_t row = seed * rows; row < (seed + 1) * rows; row++) {
            float values[RANDOM_VARIABLES] = {0};
            for (uint32_t v = 0; v < RANDOM_INPUTS; v++) values[v] = random_input(system, v, row);
            assert_ok(throng_fuzzy_evaluate(system, values, &err));
            for (uint32_t v = RANDOM_INPUTS; v < RANDOM_VARIABLES; v++) {
                const throng_fuzzy_variable *output = &system->variables[v];
                bool exact = is_exact(system, v);
                assert_true(exact || kind != STRAIGHT_RULES);
                double expected = reference(system, values, v, exact ? 1024 : output->samples);
                if (isnan(expected)) continue;
                if (!(fabs(values[v] - expected) < 1e-4 * (output->high - output->low)))
                    fail_msg("seed %u, row %u, output %u: %.7g; expected %.7g", seed, row, v,
                             values[v], expected);
                compared++;
            }
        }
        throng_fuzzy_destroy(system);
    }
    assert_true(compared > 2 * systems * rows);
}

static void test_exact_centroids_match_a_fine_sum(void **state) {
    (void)state;
    compare_with_reference(STRAIGHT_RULES, 100, 3);
}

static void test_sampled_centroids_match_doubles(void **state) {
    (void)state;
    compare_with_reference(SMOOTH_RULES, 300, 6);
}

static void test_lanes_and_threads_never_change_a_bit(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 60; seed++) {
        throng_minds_def def;
        throng_minds_def_init(&def);
        throng_fuzzy *system = NULL;
        assert_ok(random_rules(seed, seed % 3 ? ANY_RULES : STRAIGHT_RULES, NULL, &system, &err));
        def.system = system;
        def.count = seed ? 1 + 5 * seed : 10007; // The first has several tasks.
        def.simd = THRONG_SIMD_PLAIN;
        uint64_t plain = 0;
        assert_ok(hash_inferences(&def, &plain, &err));
        def.threads = seed ? 1 : 3;
        for (def.simd = THRONG_SIMD_AUTO; def.simd <= THRONG_SIMD_NEON; def.simd++) {
            if (!throng_simd_available(def.simd) || def.simd == THRONG_SIMD_PLAIN) continue;
            uint64_t hash = 0;
            assert_ok(hash_inferences(&def, &hash, &err));
            assert_int_equal(hash, plain);
        }
        throng_fuzzy_destroy(system);
    }
}

// ---- Minds ----

static void test_minds_infer_only_what_is_asked(void **state) {
    (void)state;
    throng_fuzzy *system = chain((throng_fuzzy_variable){.fallback = 3});
    float y = infer(system, 1, Y), z = infer(system, 1, Z), values[3];
    throng_minds_def def;
    throng_minds_def_init(&def);
    def.system = system;
    throng_minds *minds = NULL;
    assert_refused(throng_minds_create(&def, &minds, &err), "count is 0");
    def.count = 3;
    assert_ok(throng_minds_create(&def, &minds, &err));
    assert_ok(throng_minds_share(minds, X, 1, &err));
    assert_ok(throng_minds_write(minds, X, 1, 1, &(float){5}, &err));
    assert_ok(throng_minds_infer(minds, &(uint32_t){Y}, 1, &err));
    assert_ok(throng_minds_read(minds, Y, 0, 3, values, &err));
    assert_memory_equal(values, ((float[]){y, 3, y}), sizeof values);
    assert_ok(throng_minds_read(minds, Z, 0, 3, values, &err));
    assert_memory_equal(values, ((float[]){-1, -1, -1}), sizeof values);
    assert_ok(throng_minds_infer(minds, &(uint32_t){Z}, 1, &err));
    assert_ok(throng_minds_read(minds, Z, 0, 3, values, &err));
    assert_memory_equal(values, ((float[]){z, -1, z}), sizeof values);
    assert_refused(throng_minds_infer(minds, &(uint32_t){X}, 1, &err), "expected an output");
    assert_refused(throng_minds_read(minds, Y, 2, 2, values, &err), "first + count is 4");
    assert_refused(throng_minds_share(minds, 3, 0, &err), "variable is 3");
    assert_refused(throng_minds_share(minds, THRONG_FUZZY_NONE, 0, &err), "throng_fuzzy_find");
    throng_minds_destroy(minds);
    throng_fuzzy_destroy(system);
}

typedef struct ration {
    int left, held;
} ration;

static void *take(void *context, size_t size) {
    ration *r = context;
    if (r->left-- == 0) return NULL;
    r->held++;
    return malloc(size);
}

static void give_back(void *context, void *block) {
    ((ration *)context)->held--;
    free(block);
}

static void test_any_allocation_may_fail(void **state) {
    (void)state;
    throng_status status = THRONG_NO_MEMORY;
    for (int allowed = 0; status; allowed++) {
        ration r = {allowed, 0};
        throng_error err;
        throng_minds_def def;
        throng_minds_def_init(&def);
        def.allocator = (throng_allocator){take, give_back, &r};
        def.count = 1;
        throng_fuzzy *system = NULL;
        status = random_rules(1, STRAIGHT_RULES, &def.allocator, &system, &err);
        def.system = system;
        if (!status) status = hash_inferences(&def, &(uint64_t){0}, &err);
        throng_fuzzy_destroy(system);
        assert_int_equal(status, r.left < 0 ? THRONG_NO_MEMORY : THRONG_OK);
        assert_int_equal(r.held, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_each_shape_has_its_textbook_values),
        cmocka_unit_test(test_each_method_finds_its_place),
        cmocka_unit_test(test_an_output_feeds_the_next_and_has_a_default),
        cmocka_unit_test(test_mistakes_are_located),
        cmocka_unit_test(test_exact_centroids_match_a_fine_sum),
        cmocka_unit_test(test_sampled_centroids_match_doubles),
        cmocka_unit_test(test_lanes_and_threads_never_change_a_bit),
        cmocka_unit_test(test_minds_infer_only_what_is_asked),
        cmocka_unit_test(test_any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
