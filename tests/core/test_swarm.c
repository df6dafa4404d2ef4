// The engine of swarms: its costs, each switch, attractors, callbacks and stopping.
#include <math.h>

#include "check.h"
#include "swarm_sample.h"

#define LENGTH(array) (sizeof(array) / sizeof *(array))
#define PI 3.14159265358979323846

static throng_swarm_def usual(void) {
    throng_swarm_def def;
    throng_swarm_def_init(&def);
    return def;
}

static throng_move_def blank(void) {
    throng_move_def move;
    throng_move_def_init(&move);
    return move;
}

static throng_move_def jitter(void) {
    throng_move_def move = blank();
    move.random_vector = THRONG_RANDOM_UNIFORM;
    return move;
}

static throng_status try_swarm(throng_swarm_def def, const throng_move_def *moves, size_t count,
                               throng_swarm **out, throng_error *why) {
    throng_algorithm *algorithm;
    assert_ok(throng_algorithm_create("test", &algorithm, &err));
    for (size_t i = 0; i < count; i++) assert_ok(throng_algorithm_add(algorithm, moves + i, &err));
    def.algorithm = algorithm;
    throng_status status = throng_swarm_create(&def, out, why);
    throng_algorithm_destroy(algorithm); // The swarm has a copy.
    return status;
}

static throng_swarm *make(throng_swarm_def def, throng_move_def move) {
    throng_swarm *swarm;
    assert_ok(try_swarm(def, &move, 1, &swarm, &err));
    return swarm;
}

// The lists in the result are gone.
static throng_swarm_info finish(throng_swarm *swarm, double *positions) {
    throng_swarm_info info;
    assert_ok(throng_swarm_run(swarm, &err));
    assert_ok(throng_swarm_read(swarm, positions, NULL, &err));
    throng_swarm_describe(swarm, &info);
    throng_swarm_destroy(swarm);
    return info;
}

static void assert_refused(throng_swarm_def def, const char *part) {
    throng_swarm *swarm;
    throng_error err;
    throng_move_def move = jitter();
    assert_int_not_equal(try_swarm(def, &move, 1, &swarm, &err), THRONG_OK);
    if (!strstr(err.message, part)) fail_now("'%s' lacks '%s'\n", err.message, part);
}

// The textbook forms, in 3 dimensions.
static double reference(size_t function, const double *x) {
    double squares = 0, cosines = 0, product = 1, valley = 0, mixed = 0, turns = 0;
    for (int i = 0; i < 3; i++) {
        squares += x[i] * x[i];
        cosines += cos(2 * PI * x[i]);
        product *= cos(x[i] / sqrt(i + 1));
        mixed += pow(fabs(x[i]), 1.5) + sin((i + 1) * x[i]) / 3;
        if (i) valley += 100 * pow(x[i] - x[i - 1] * x[i - 1], 2) + pow(1 - x[i - 1], 2);
        if (i) turns += cos(x[i] - x[i - 1]) / 2;
    }
    const double costs[] = {
        -20 * exp(-0.2 * sqrt(squares / 3)) - exp(cosines / 3) + 20 + exp(1),
        squares,
        30 + squares - 10 * cosines,
        valley,
        1 + squares / 4000 - product,
        mixed + turns + log(1 + pow(x[0] * x[1] * x[2], 2)) + fmin(floor(x[1]), exp(-x[2])) -
            fmax(sqrt(fabs(x[0])), 1),
        -pow(x[0], 2) + pow(2, -pow(x[1], 2)) - pow(x[2] - 9, -3) - 8.0 / 4 / 2 * PI,
    };
    return costs[function];
}

static void test_functions_and_formulas_match_their_definitions(void **state) {
    (void)state;
    static const char *const functions[] = {
        "ackley",
        "sphere",
        "rastrigin",
        "rosenbrock",
        "griewank",
        sample_formula,
        "-x1^2 + 2**-y^2 - pow(x3 - 9, -n) - 8 / 4 / .2e1 * pi"};
    enum { COUNT = 300 };
    double points[3 * COUNT], costs[COUNT], offset[] = {0.5, -1.25, 2};
    for (uint32_t i = 0; i < 3 * COUNT; i++)
        points[i] =
            (float)(offset[i % 3] + (throng_uniform(throng_mix(i)) - 0.5) * (i - i % 3) / 36);
    for (size_t f = 0; f < LENGTH(functions); f++) {
        throng_swarm_def def = usual();
        def.function = functions[f];
        def.dimensions = 3;
        def.offset = offset;
        def.scale = 2;
        throng_swarm *swarm = make(def, jitter());
        assert_ok(throng_swarm_evaluate(swarm, points, COUNT, costs, &err));
        for (size_t i = 0; i < COUNT; i++) {
            double x[3];
            for (size_t d = 0; d < 3; d++) x[d] = (points[3 * i + d] - offset[d]) / 2;
            double expected = reference(f, x),
                   slack = 5e-6 * fabs(expected) + (f < 5 ? 1e-9 : 5e-6);
            assert_between(costs[i], expected - slack, expected + slack);
        }
        throng_swarm_destroy(swarm);
    }
}

// One iteration from 1, 2 and 4 on a line 16 long, where the cost is the square.
static void assert_leads(throng_move_def move, double pace, const double *expected) {
    throng_swarm_def def = usual();
    def.function = "sphere";
    def.dimensions = def.iterations = 1;
    def.population = 3;
    def.starts = (const double[]){1, 2, 4};
    def.low = -8;
    def.high = 8;
    def.pace = pace;
    double positions[3];
    throng_swarm_info info = finish(make(def, move), positions);
    uint64_t moved = 0;
    for (int i = 0; i < 3; i++) {
        assert_between(positions[i], expected[i] - 1e-5, expected[i] + 1e-5);
        moved += expected[i] != def.starts[i];
    }
    if (!move.only_if_better) assert_int_equal(info.evaluations, 3 + moved);
}

static void test_a_firefly_follows_equation_3(void **state) {
    (void)state;
    throng_move_def move = blank();
    move.against = THRONG_AGAINST_BETTER;
    move.exponential = move.use_distance = move.plain_units = true;
    move.attraction = 0.8;
    move.distance_multiplier = 0.1;
    double first = 4 + 0.8 * exp(-0.1 * 9) * -3 / 2, gap = 2 - first;
    assert_leads(move, 2,
                 (double[]){1, 2 - 0.4 * exp(-0.1), first + 0.4 * exp(-0.1 * gap * gap) * gap});

    move.exponential = move.plain_units = false;
    move.distance_power = 1;
    move.distance_multiplier = 16;
    assert_leads(move, 1, (double[]){1, 2 - 0.8 / 2, 3.4 - 1.4 * 0.8 / 2.4});
}

static void test_bests_damping_bounds_and_greed_shape_a_step(void **state) {
    (void)state;
    throng_move_def move = blank();
    move.global_best = 0.5;
    assert_leads(move, 1, (double[]){1, 1.5, 2.5});
    move.use_velocity = true;
    move.damping = 1.0 / 16;
    assert_leads(move, 1, (double[]){1, 1.5, 3});
    move = blank();
    move.global_best = -2;
    assert_leads(move, 1, (double[]){1, 4, 8});
    move.only_if_better = true;
    assert_leads(move, 1, (double[]){1, 2, 4});
}

static double flat(void *context, const double *position, uint32_t dimensions) {
    (void)position;
    (void)dimensions;
    ++*(uint64_t *)context;
    return 1;
}

static uint64_t evaluations_of(const char *function, throng_move_def first,
                               throng_move_def second) {
    throng_swarm_def def = usual();
    def.function = function;
    def.population = 1000;
    def.iterations = 6;
    def.starts = (const double[2000]){0};
    throng_swarm *swarm;
    assert_ok(try_swarm(def, (throng_move_def[]){first, second}, 2, &swarm, &err));
    return finish(swarm, NULL).evaluations - 7000; // Those of the second move.
}

static void test_the_update_switches_choose_who_takes_part(void **state) {
    (void)state;
    throng_move_def second = jitter();
    second.only_if_not_updated = true;
    assert_int_equal(evaluations_of("1", jitter(), second), 6000);
    assert_between(evaluations_of("x", jitter(), second), 2850, 3150);
    second = jitter();
    second.chance = 0.25;
    assert_between(evaluations_of("1", jitter(), second), 1400, 1600);
    second = jitter();
    second.after_failures = 1; // So every other iteration, in 2 dimensions.
    assert_int_equal(evaluations_of("1", jitter(), second), 3000);
    second = jitter();
    second.by_fitness = true;
    assert_int_equal(evaluations_of("1", jitter(), second), 6000);
    assert_between(evaluations_of("1e6 * x", jitter(), second), 520, 680);
}

static void test_random_vectors_have_their_size_and_no_bias(void **state) {
    (void)state;
    enum { COUNT = 4000 };
    static double starts[COUNT], ends[COUNT];
    for (int i = 0; i < COUNT; i++) starts[i] = 11;
    const double means[] = {11, 11, 12}, spreads[] = {0.2, 0.2 / sqrt(3), 4 / sqrt(12)};
    for (int kind = 0; kind < 3; kind++) {
        throng_swarm_def def = usual();
        def.dimensions = def.iterations = 1;
        def.population = COUNT;
        def.starts = starts;
        def.low = 10;
        def.high = 14;
        throng_move_def move = blank();
        move.random_vector = (throng_random_vector)(kind + 1);
        finish(make(def, move), ends);
        double sum = 0, squares = 0;
        for (int i = 0; i < COUNT; i++) {
            double deviation = (ends[i] - means[kind]) / spreads[kind];
            sum += deviation;
            squares += deviation * deviation;
        }
        assert_between(sum / COUNT, -0.05, 0.05);
        assert_between(squares / COUNT, 0.93, 1.07);
    }
}

static void test_attractors_follow_equations_4_and_5(void **state) {
    (void)state;
    throng_swarm_def def = usual();
    def.attractor_count = 4;
    def.low = -4;
    def.high = 4;
    for (int gap = 1; gap <= 2; gap++) {
        def.attractors = (const double[]){1, 2, 2, 2, 2 + gap, 2, -3, -4};
        throng_swarm *swarm = make(def, jitter());
        throng_swarm_info info;
        throng_swarm_describe(swarm, &info);
        assert_between(info.strengths[1] - (1 + exp(-2) + exp(-2 * gap * gap)), -1e-6, 1e-6);
        assert_true(info.offset[0] == (2 + gap) / 4.0 && info.offset[1] == 0.5);
        assert_int_equal(info.trap, gap == 1 ? 1 : -1);
        double cost, positions[60];
        assert_ok(throng_swarm_evaluate(swarm, info.offset, 1, &cost, &err));
        assert_true(gap == 1 ? cost > 20 : cost == 0);
        finish(swarm, positions);
        for (int i = 0; gap == 1 && i < 60; i++) assert_between(positions[i], 1.6, 2.4);
    }
}

static void test_each_stopping_rule_stops_it_and_every_cost_is_counted(void **state) {
    (void)state;
    uint64_t calls = 0;
    throng_swarm_def def = usual();
    def.cost = flat;
    def.cost_context = &calls;
    def.evaluations = 100;
    throng_swarm_info info = finish(make(def, jitter()), NULL);
    assert_true(info.stop == THRONG_SWARM_EVALUATIONS && info.evaluations == 100 && calls == 100);
    def.evaluations = 0;
    def.stall = 7;
    info = finish(make(def, jitter()), NULL);
    assert_true(info.stop == THRONG_SWARM_STALLED && info.iterations == 7);

    throng_move_def idle = blank(); // Nobody is better, so nobody moves.
    idle.against = THRONG_AGAINST_BETTER;
    calls = def.iterations = def.stall = 0;
    def.evaluations = 1000000;
    info = finish(make(def, idle), NULL);
    assert_true(info.stop == THRONG_SWARM_STALLED && info.evaluations == 30 && calls == 30);

    def = usual();
    def.target = 0.5;
    info = finish(make(def, jitter()), NULL);
    assert_true(info.stop == THRONG_SWARM_TARGET && info.best_cost <= 0.5 && info.iterations < 100);
}

static void leap(void *context, const throng_particle *particle, double *next) {
    next[0] = particle->iteration < 3 ? 100 : *(const double *)context;
    next[1] = particle->global_best[1];
}

static void test_a_move_of_ones_own_is_kept_in_bounds_and_checked(void **state) {
    (void)state;
    double last = -1, positions[60];
    throng_move_def move = blank();
    move.callback = leap;
    move.context = &last;
    throng_swarm_def def = usual();
    def.iterations = 2;
    assert_int_equal(finish(make(def, move), positions).evaluations, 60);
    assert_true(positions[58] == 2 && positions[59] == positions[1]);

    last = NAN;
    throng_swarm *swarm = make(usual(), move);
    throng_error err;
    assert_int_equal(throng_swarm_run(swarm, &err), THRONG_BAD_INPUT);
    assert_int_equal(throng_swarm_step(swarm, &err), THRONG_BAD_INPUT);
    assert_non_null(strstr(err.message, "NaN for coordinate 1 of particle 0 in iteration 3"));
    throng_swarm_destroy(swarm);
}

static void test_bad_formulas_and_settings_say_where_they_are_wrong(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"", "column 1: it ends here"},
        {"2x", "column 2: found 'x'"},
        {"(x + 1", "column 7: it ends here; expected an operator or ')'"},
        {"x + z", "column 5: there is no z in 2 dimensions"},
        {"tanh(x)", "column 1: unknown function 'tanh'"},
        {"akley", "expected a formula, or ackley"},
        {"sum(prod(x))", "column 5: a sum"},
        {"1e99", "up to 3e38"},
        {"--------------------------x", "nests too deeply"},
        {"sqrt(x)", "the cost of sqrt(x) is NaN at (-"},
        {"max(log(-1), 0)", "is NaN"},
        {"log(0)", "is minus infinity"},
    };
    throng_swarm_def def = usual();
    for (size_t i = 0; i < LENGTH(cases); i++) {
        def.function = cases[i][0];
        assert_refused(def, cases[i][1]);
    }
    char longest[2002] = "x";
    for (size_t i = 1; i < 1000; i++) memcpy(longest + i++, "+x", 3);
    def.function = longest;
    assert_refused(def, "at most 512");
    def = usual();
    def.population = 0;
    assert_refused(def, "population is 0; expected 1 to");
    def = usual();
    def.highs = (const double[]){1, -2};
    assert_refused(def, "bounds of dimension 2");
    def = usual();
    def.offset = (const double[]){0, NAN};
    assert_refused(def, "offset[1]");
}

static void test_lanes_and_threads_never_change_the_result(void **state) {
    (void)state;
    static const uint64_t pinned[] = {0x5e42c109ef8c2f83, 0x6512cc7ca671d47c};
    for (uint32_t seed = 0; seed < 2; seed++)
        for (throng_simd simd = THRONG_SIMD_AUTO; simd <= THRONG_SIMD_NEON; simd++) {
            if (!throng_simd_available(simd)) continue;
            throng_swarm_def def = usual();
            def.function = seed ? sample_formula : "ackley";
            def.population = 601;
            def.iterations = 6;
            def.seed = seed;
            def.simd = simd;
            def.threads = 1 + simd;
            uint64_t hash = 0;
            assert_ok(hash_sample_swarm(def, &hash, &err));
            assert_int_equal(hash, pinned[seed]);
        }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_functions_and_formulas_match_their_definitions),
        cmocka_unit_test(test_a_firefly_follows_equation_3),
        cmocka_unit_test(test_bests_damping_bounds_and_greed_shape_a_step),
        cmocka_unit_test(test_the_update_switches_choose_who_takes_part),
        cmocka_unit_test(test_random_vectors_have_their_size_and_no_bias),
        cmocka_unit_test(test_attractors_follow_equations_4_and_5),
        cmocka_unit_test(test_each_stopping_rule_stops_it_and_every_cost_is_counted),
        cmocka_unit_test(test_a_move_of_ones_own_is_kept_in_bounds_and_checked),
        cmocka_unit_test(test_bad_formulas_and_settings_say_where_they_are_wrong),
        cmocka_unit_test(test_lanes_and_threads_never_change_the_result),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
