#include <string.h>

#include "base/sort.h"
#include "scenes.h"

static bool ring_holds(throng_ring ring, throng_point p) {
    bool inside = false;
    for (uint32_t i = 0, j = ring.count - 1; i < ring.count; j = i++) {
        throng_point a = ring.points[i], b = ring.points[j];
        if ((a.y > p.y) != (b.y > p.y) && p.x < a.x + (p.y - a.y) * (b.x - a.x) / (b.y - a.y))
            inside = !inside;
    }
    return inside;
}

static double distance_to_rings(const throng_ring *rings, uint32_t count, throng_point p) {
    double least = INFINITY;
    for (const throng_ring *ring = rings; ring < rings + count; ring++)
        for (uint32_t i = 0, j = ring->count - 1; i < ring->count; j = i++) {
            throng_point a = ring->points[i], b = ring->points[j];
            double dx = b.x - a.x, dy = b.y - a.y;
            double t =
                fmin(fmax(((p.x - a.x) * dx + (p.y - a.y) * dy) / (dx * dx + dy * dy), 0), 1);
            least = fmin(least, distance(p, (throng_point){a.x + t * dx, a.y + t * dy}));
        }
    return least;
}

static bool plan_holds(const floor_plan *p, throng_point point) {
    bool ground = false;
    for (uint32_t r = 0; r < p->ring_count; r++) {
        if (!ring_holds(p->rings[r], point)) continue;
        if (p->rings[r].kind == THRONG_OBSTACLE) return false;
        ground = true;
    }
    return ground;
}

// Even seeds round every point to a coarse grid, so that sides overlap and meet at vertices.
static void roll_plan(floor_plan *p, uint64_t seed) {
    uint64_t dice = seed << 32;
    add_box(p, THRONG_OUTLINE, -5, -5, -4, -4);
    for (int i = 0; i < 24; i++) {
        throng_ring_kind kind = i % 3 ? THRONG_OUTLINE : THRONG_OBSTACLE;
        throng_point c = {roll(&dice, 2, 18), roll(&dice, 2, 18)};
        if (seed % 2) add_blob(p, kind, c, 5, &dice);
        else {
            double x = floor(c.x), y = floor(c.y), slant = floor(roll(&dice, -3, 4));
            add_ring(
                p, kind,
                (throng_point[]){{x, y}, {x + 3, y + slant}, {x + 3, y + slant + 2}, {x, y + 2}},
                4);
        }
    }
}

static void test_overlapping_rings_give_the_ground_that_a_plain_test_finds(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 120; seed++) {
        floor_plan p = {0};
        roll_plan(&p, seed);
        throng_place *place = place_of(&p);
        uint32_t count;
        const throng_ring *rings = throng_area_rings(throng_place_ground(place, 0), &count);
        uint64_t dice = seed;
        for (int i = 0; i < 150; i++) {
            throng_point point = {roll(&dice, -3, 23), roll(&dice, -3, 23)};
            if (distance_to_rings(p.rings, p.ring_count, point) < 2e-3) continue;
            double expected =
                plan_holds(&p, point) ? fmin(distance_to_rings(rings, count, point), 4) : -1;
            assert_between(throng_place_clearance(place, 0, point), expected - 1e-3,
                           expected + 1e-3);
        }
        throng_place_destroy(place);
    }
}

static void test_another_outline_may_cover_a_hole_but_not_an_obstacle(void **state) {
    (void)state;
    for (throng_ring_kind kind = THRONG_HOLE; kind <= THRONG_OBSTACLE; kind++) {
        floor_plan p = {0};
        add_box(&p, THRONG_OUTLINE, 0, 0, 10, 10);
        add_box(&p, kind, 2, 2, 6, 6);
        add_box(&p, THRONG_OUTLINE, 2, 2, 4, 6);
        throng_place *place = place_of(&p);
        double expected = kind == THRONG_HOLE ? 92 : 84;
        assert_between(throng_area_size(throng_place_ground(place, 0)), expected, expected);
        throng_place_destroy(place);
    }
}

static void test_rooms_that_meet_on_a_slant_have_no_wall_between_them(void **state) {
    (void)state;
    floor_plan p = {0};
    add_ring(&p, THRONG_OUTLINE, (throng_point[]){{0, 0}, {21, 7}, {21, 20}, {0, 20}}, 4);
    add_ring(&p, THRONG_OUTLINE, (throng_point[]){{4, 4 / 3.0}, {4, -9}, {17, -9}, {17, 17 / 3.0}},
             4);
    throng_place *place = place_of(&p);
    assert_between(throng_place_clearance(place, 0, (throng_point){10, 3.4}), 4, 4);
    throng_place_destroy(place);
}

static void test_random_points_spread_evenly(void **state) {
    (void)state;
    floor_plan p = {0};
    add_box(&p, THRONG_OUTLINE, 0, 0, 1, 1);
    add_box(&p, THRONG_OUTLINE, 100, 0, 103, 1);
    throng_area *area;
    assert_ok(throng_area_create(p.rings, p.ring_count, NULL, &area, &err));
    int far = 0;
    for (uint64_t key = 0; key < 4000; key++) {
        throng_point point = throng_area_random_point(area, key);
        assert_true(throng_area_contains(area, point));
        far += point.x > 101.5;
    }
    assert_between(far, 1400, 1600);
    assert_true(throng_area_contains(area, (throng_point){1, 1}));
    assert_false(throng_area_contains(area, (throng_point){NAN, 0.5}));
    throng_area_destroy(area);
}

static void expect_refusal(const throng_point *points, uint32_t count, const char *words) {
    throng_place *place;
    throng_error err;
    throng_ring ring = {points, count, THRONG_OUTLINE};
    assert_int_equal(throng_place_create(&ring, 1, NULL, &place, &err), THRONG_BAD_ARGUMENT);
    assert_null(place);
    if (!strstr(err.message, words)) fail_now("\"%s\" lacks \"%s\"\n", err.message, words);
}

static void test_bad_rings_are_refused_with_the_cause(void **state) {
    (void)state;
    expect_refusal((throng_point[]){{0, 0}, {4, 4}, {4, 0}, {0, 4}}, 4,
                   "1 crosses itself at (2, 2)");
    expect_refusal((throng_point[]){{0, 0}, {4, NAN}, {4, 0}}, 3, "point 2 of ring 1");
    expect_refusal((throng_point[]){{0, 0}, {1, 1}, {2, 2}}, 3, "empty");
    expect_refusal((throng_point[]){{1, 1}, {1, 1}, {1, 1}}, 3, "empty");
    expect_refusal((throng_point[]){{0, 0}, {1, 1}}, 2, "fewer than 3");
    expect_refusal((throng_point[]){{0, 0}, {3e5, 0}, {0, 1}}, 3, "300000 m across");
}

static void test_running_out_of_memory_at_any_point_leaks_nothing(void **state) {
    (void)state;
    floor_plan p = {0};
    roll_plan(&p, 1);
    throng_status status = THRONG_NO_MEMORY;
    for (int64_t allowed = 0; status != THRONG_OK; allowed++) {
        ledger l = {.allowed = allowed};
        throng_allocator allocator = allocator_of(&l);
        throng_place *place;
        status = throng_place_create(p.rings, p.ring_count, &allocator, &place, NULL);
        assert_true(status == THRONG_OK || status == THRONG_NO_MEMORY);
        throng_place_destroy(place);
        assert_int_equal(l.live, 0);
    }
}

static void test_keys_sort(void **state) {
    (void)state;
    uint64_t keys[3000], dice = 0;
    for (int bits = 1; bits < 64; bits += 7) {
        uint64_t sum = 0;
        for (int i = 0; i < 3000; i++) sum += keys[i] = (uint64_t)roll(&dice, 0, ldexp(1, bits));
        throng_sort_keys(keys, 3000);
        for (int i = 0; i < 3000; i++) {
            assert_true(i == 0 || keys[i - 1] <= keys[i]);
            sum -= keys[i];
        }
        assert_int_equal(sum, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_overlapping_rings_give_the_ground_that_a_plain_test_finds),
        cmocka_unit_test(test_another_outline_may_cover_a_hole_but_not_an_obstacle),
        cmocka_unit_test(test_rooms_that_meet_on_a_slant_have_no_wall_between_them),
        cmocka_unit_test(test_random_points_spread_evenly),
        cmocka_unit_test(test_bad_rings_are_refused_with_the_cause),
        cmocka_unit_test(test_running_out_of_memory_at_any_point_leaks_nothing),
        cmocka_unit_test(test_keys_sort),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
