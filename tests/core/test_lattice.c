// The lattice-Boltzmann fluid by itself.
#include <math.h>
#include <string.h>

#include <throng/lattice.h>

#include "base/random.h"
#include "check.h"

// The width fills no whole number of blocks.
enum { WIDTH = 53, HEIGHT = 24, CELLS = WIDTH * HEIGHT };

typedef struct fluid {
    float density[CELLS], vx[CELLS], vy[CELLS];
} fluid;

static throng_lattice_def small_def(void) {
    throng_lattice_def def;
    throng_lattice_def_init(&def);
    def.width = WIDTH;
    def.height = HEIGHT;
    return def;
}

static throng_lattice *create(const throng_lattice_def *def, const uint8_t *kinds) {
    throng_lattice *lattice;
    assert_ok(throng_lattice_create(def, &lattice, &err));
    if (kinds) assert_ok(throng_lattice_set_cells(lattice, kinds, &err));
    return lattice;
}

static void run(throng_lattice *lattice, uint32_t steps, fluid *out) {
    assert_ok(throng_lattice_step(lattice, steps, &err));
    assert_ok(throng_lattice_read(lattice, out->density, out->vx, out->vy, &err));
}

static float luck(int cell, int which) {
    return (float)throng_uniform(throng_mix((uint64_t)cell * 4 + (uint64_t)which + 1));
}

// Rough fluid among scattered blocks.
static throng_lattice *create_stirred(const throng_lattice_def *def, uint8_t kinds[CELLS]) {
    static fluid start;
    for (int i = 0; i < CELLS; i++) {
        kinds[i] = luck(i, 0) < 0.03F && i > 4 * WIDTH ? THRONG_CELL_SOLID : THRONG_CELL_FLUID;
        start.density[i] = 0.95F + 0.2F * luck(i, 1);
        start.vx[i] = 0.1F * luck(i, 2);
        start.vy[i] = 0.1F * luck(i, 3) - 0.05F;
    }
    throng_lattice *lattice = create(def, kinds);
    assert_ok(throng_lattice_write(lattice, start.density, start.vx, start.vy, &err));
    return lattice;
}

static double mass_of(const fluid *f) {
    double mass = 0;
    for (int i = 0; i < CELLS; i++) mass += f->density[i];
    return mass;
}

static void test_a_closed_box_keeps_its_mass(void **state) {
    (void)state;
    static fluid before, after;
    uint8_t kinds[CELLS];
    throng_lattice_def def = small_def();
    def.force = (throng_point){1e-4, -2e-4};
    throng_lattice *lattice = create_stirred(&def, kinds);
    run(lattice, 0, &before);
    for (uint32_t steps = 1; steps < 3000; steps *= 3) { // Both odd and even totals.
        run(lattice, steps, &after);
        assert_true(fabs(mass_of(&after) / mass_of(&before) - 1) < 1e-6);
    }
    assert_true(after.density[0] > after.density[CELLS - WIDTH] + 0.01); // It has settled down.
    throng_lattice_destroy(lattice);
}

static void test_a_driven_channel_matches_poiseuille_flow(void **state) {
    (void)state;
    static fluid now;
    const double times[] = {0.7, 1, 2};
    for (int i = 0; i < 3; i++) {
        throng_lattice_def def = small_def();
        double viscosity = (times[i] - 0.5) / 3;
        def.width = 16;
        def.wrap_x = 1;
        def.relaxation_time = times[i];
        def.force.x = 0.05 * 8 * viscosity / (HEIGHT * HEIGHT);
        throng_lattice *lattice = create(&def, NULL);
        run(lattice, (uint32_t)(HEIGHT * HEIGHT / viscosity), &now);
        for (int cell = 0; cell < 16 * HEIGHT; cell++) {
            double y = (cell >> 4) + 0.5, exact = def.force.x / (2 * viscosity) * y * (HEIGHT - y);
            assert_true(fabs(now.vx[cell] / exact - 1) < 0.001); // Even beside the walls.
            assert_true(fabsf(now.vy[cell]) < 1e-6F);
        }
        throng_lattice_destroy(lattice);
    }
}

static void add_ends(uint8_t kinds[CELLS]) {
    for (size_t y = 0; y < HEIGHT; y++) {
        kinds[y * WIDTH] = THRONG_CELL_INLET;
        kinds[y * WIDTH + WIDTH - 1] = THRONG_CELL_OUTLET;
    }
}

static void test_what_an_inlet_gives_becomes_a_parabola_and_leaves(void **state) {
    (void)state;
    static fluid now;
    uint8_t kinds[CELLS] = {0};
    add_ends(kinds);
    throng_lattice_def def = small_def();
    def.relaxation_time = 1;
    def.inflow = 0.02;
    throng_lattice *lattice = create(&def, kinds);
    run(lattice, 3000, &now);
    for (int y = 0; y < HEIGHT; y++) {
        double part = (y + 0.5) / HEIGHT, exact = 6 * def.inflow * part * (1 - part);
        assert_true(fabs(now.vx[y * WIDTH + WIDTH / 2] - exact) < 0.01 * 1.5 * def.inflow);
    }
    throng_lattice_destroy(lattice);
}

static void test_lanes_and_threads_never_change_the_bits(void **state) {
    (void)state;
    static fluid first, other;
    for (int simd = THRONG_SIMD_PLAIN; simd <= THRONG_SIMD_NEON; simd++) {
        if (!throng_simd_available((throng_simd)simd)) continue;
        uint8_t kinds[CELLS];
        throng_lattice_def def = small_def();
        def.simd = (throng_simd)simd;
        def.threads = (uint32_t)simd;
        def.wrap_x = def.wrap_y = 1;
        def.force.y = 1e-5;
        throng_lattice *lattice = create_stirred(&def, kinds);
        run(lattice, 31, &other);
        add_ends(kinds);
        assert_ok(throng_lattice_set_cells(lattice, kinds, &err));
        run(lattice, 50, &other);
        if (simd == THRONG_SIMD_PLAIN) first = other;
        assert_memory_equal(&first, &other, sizeof first);
        throng_lattice_destroy(lattice);
    }
}

// Tall enough to be cut into strips, and with steps that fill no whole number of passes.
static void test_many_steps_in_one_pass_give_the_bits_of_single_steps(void **state) {
    (void)state;
    static fluid single, together;
    uint8_t kinds[CELLS];
    throng_lattice_def def = small_def();
    def.width = 6;
    def.height = CELLS / 6;
    def.wrap_x = def.wrap_y = 1;
    throng_lattice *lattice = create_stirred(&def, kinds);
    for (int i = 0; i < 22; i++) run(lattice, 1, &single);
    throng_lattice_destroy(lattice);
    def.threads = 2;
    lattice = create_stirred(&def, kinds);
    run(lattice, 1, &together);
    run(lattice, 21, &together);
    assert_memory_equal(&single, &together, sizeof single);
    throng_lattice_destroy(lattice);
}

static void test_a_blown_up_lattice_is_an_error_until_it_is_written(void **state) {
    (void)state;
    static fluid now;
    throng_lattice_def def = small_def();
    def.wrap_x = def.wrap_y = 1;
    def.force.x = 0.01;
    throng_lattice *lattice = create(&def, NULL);
    throng_error why;
    assert_int_equal(throng_lattice_step(lattice, 1000000, &why), THRONG_BAD_INPUT);
    assert_non_null(strstr(why.message, "blown up"));
    assert_int_equal(throng_lattice_read(lattice, now.density, NULL, NULL, NULL), THRONG_BAD_INPUT);
    assert_ok(throng_lattice_write(lattice, NULL, NULL, NULL, &err));
    run(lattice, 1, &now);
    throng_lattice_destroy(lattice);
}

static void expect_refusal(throng_lattice_def def, const char *message) {
    throng_lattice *lattice;
    throng_error err;
    assert_int_equal(throng_lattice_create(&def, &lattice, &err), THRONG_BAD_ARGUMENT);
    assert_string_equal(err.message, message);
}

static void test_bad_settings_are_told_the_range_that_works(void **state) {
    (void)state;
    throng_lattice_def def = small_def();
    def.inflow = 0.5;
    expect_refusal(def, "inflow is 0.5; expected 0 to 0.2");
    def.relaxation_time = 0.5;
    expect_refusal(def, "relaxation_time is 0.5; expected 0.51 to 2");
    def.width = 9000;
    expect_refusal(def, "width is 9000; expected 1 to 8192");

    def = small_def();
    throng_lattice *lattice = create(&def, NULL);
    static fluid bad = {.vx = {0, NAN}};
    const uint8_t kinds[CELLS] = {0, 4};
    assert_int_equal(throng_lattice_write(lattice, NULL, bad.vx, NULL, NULL), THRONG_BAD_ARGUMENT);
    assert_int_equal(throng_lattice_set_cells(lattice, kinds, NULL), THRONG_BAD_ARGUMENT);
    throng_lattice_destroy(lattice);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_closed_box_keeps_its_mass),
        cmocka_unit_test(test_a_driven_channel_matches_poiseuille_flow),
        cmocka_unit_test(test_what_an_inlet_gives_becomes_a_parabola_and_leaves),
        cmocka_unit_test(test_lanes_and_threads_never_change_the_bits),
        cmocka_unit_test(test_many_steps_in_one_pass_give_the_bits_of_single_steps),
        cmocka_unit_test(test_a_blown_up_lattice_is_an_error_until_it_is_written),
        cmocka_unit_test(test_bad_settings_are_told_the_range_that_works),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
