// A focus, far from which people do not avoid each other.
#include "house.h"

static void focus_on(throng_world *world, double x, double y, double range) {
    assert_ok(throng_world_set_focus(world, (throng_point){x, y}, range, &err));
}

// The deepest that two who swap places on a storey, round (x, 5), go into each other.
static double overlap_in_passing(throng_world *world, uint32_t storey, double x) {
    throng_person_id ids[2];
    for (int i = 0; i < 2; i++) {
        throng_person_def def;
        throng_person_def_init(&def);
        def.storey = storey;
        def.position = (throng_point){x + (i ? 2 : -2), 5};
        assert_ok(throng_person_add(world, &def, &ids[i], &err));
        throng_point goal = {x + (i ? -2 : 2), 5};
        assert_ok(throng_person_set_goal(world, ids[i], storey, goal, THRONG_LEAVE, &err));
    }
    double deepest = 0;
    for (int tick = 0; tick < 100 && info_of(world).count == 2; tick++, run_for(world, 0.1))
        deepest = fmax(deepest, 0.4 - distance(where(person_of(world, ids[0])),
                                               where(person_of(world, ids[1]))));
    run_for(world, 2);
    assert_int_equal(info_of(world).count, 0);
    return deepest;
}

static void test_only_those_far_from_the_focus_pass_through_each_other(void **state) {
    (void)state;
    throng_place *place = empty_room(100, 10);
    throng_world_def def = def_for(place);
    for (def.model = THRONG_WALK; def.model <= THRONG_ORCA; def.model++) {
        throng_world *world = world_of(def);
        focus_on(world, 10, 5, 20);
        assert_true(overlap_in_passing(world, 0, 27) < 0.04);
        assert_true(overlap_in_passing(world, 0, 41) > 0.25);
        focus_on(world, 10, 5, INFINITY);
        assert_true(overlap_in_passing(world, 0, 41) < 0.04);
        throng_world_destroy(world);
    }
    throng_place_destroy(place);
}

static void test_a_focus_covers_every_storey(void **state) {
    (void)state;
    throng_link_def stair = stair_from(0);
    throng_place *place = house_of(2, &stair, 1);
    throng_world *world = world_of(def_for(place));
    focus_on(world, 5, 5, 3);
    assert_true(overlap_in_passing(world, 1, 5) < 0.04);
    focus_on(world, 50, 5, 3);
    assert_true(overlap_in_passing(world, 1, 5) > 0.25);
    throng_world_destroy(world);
    throng_place_destroy(place);
}

static void test_walls_stay_solid_and_a_heap_parts_when_the_focus_comes(void **state) {
    (void)state;
    const double door[][2] = {{8, 1}};
    throng_place *place = two_rooms(door, 1, 0.2);
    throng_world *world = world_of(def_for(place));
    focus_on(world, 500, 0, 10);
    add_block(world, 0, (throng_point){1, 1}, 5, 20,
              add_route(world, (throng_stop){.point = {15, 4}}, THRONG_STAY));
    watch *w = start_watching(world, place);
    assert_true(watch_to_end(w, 25) < 25);
    assert_true(w->overlap > 0.3 && w->in_wall < 0.001);
    focus_on(world, 15, 4, 10);
    w->stride = 0;
    watch_for(w, 8);
    assert_true(w->stride < 0.1 && deepest_overlap(world) < 0.05);
    w->overlap = 0;
    finish_watching(w);
    throng_place_destroy(place);
}

// Half way, it is saved and loaded if `reload` says so.
static uint64_t hash_with_a_moving_focus(throng_world_def def, bool reload) {
    throng_world *world = world_of(def);
    add_block(world, 0, (throng_point){1, 1}, 79, 1103,
              add_route(world, (throng_stop){.kind = THRONG_STOP_RANDOM}, THRONG_REPEAT));
    for (int leg = 0; leg < 4; leg++) {
        focus_on(world, 3 + 13 * leg, 2, 5);
        if (reload && leg == 2) {
            size_t size = throng_world_save(world, NULL, 0);
            void *data = test_malloc(size);
            throng_world_save(world, data, size);
            throng_world_destroy(world);
            assert_ok(throng_world_load(&def, data, size, &world, &err));
            test_free(data);
        }
        run_for(world, 0.6);
    }
    uint64_t hash = throng_world_hash(world);
    throng_world_destroy(world);
    return hash;
}

static void test_lanes_threads_and_snapshots_never_change_the_result(void **state) {
    (void)state;
    throng_place *place = empty_room(50, 20);
    throng_world_def def = def_for(place);
    def.capacity = 1103;
    for (def.model = THRONG_WALK; def.model <= THRONG_ORCA; def.model++) {
        def.simd = THRONG_SIMD_PLAIN;
        def.threads = 1;
        uint64_t plain = hash_with_a_moving_focus(def, false);
        def.threads = 3;
        for (def.simd = THRONG_SIMD_PLAIN; throng_simd_name(def.simd); def.simd++)
            if (throng_simd_available(def.simd))
                assert_int_equal(hash_with_a_moving_focus(def, true), plain);
    }
    throng_place_destroy(place);
}

static void test_a_bad_focus_is_refused(void **state) {
    (void)state;
    throng_place *place = empty_room(10, 10);
    throng_world *world = world_of(def_for(place));
    uint64_t before = throng_world_hash(world);
    const double bad[][2] = {{NAN, 5}, {1e300, 5}, {0, 0}, {0, -INFINITY}, {0, NAN}};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        assert_int_equal(
            throng_world_set_focus(world, (throng_point){bad[i][0], 0}, bad[i][1], NULL),
            THRONG_BAD_ARGUMENT);
    assert_int_equal(throng_world_hash(world), before);
    throng_world_destroy(world);
    throng_place_destroy(place);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_only_those_far_from_the_focus_pass_through_each_other),
        cmocka_unit_test(test_a_focus_covers_every_storey),
        cmocka_unit_test(test_walls_stay_solid_and_a_heap_parts_when_the_focus_comes),
        cmocka_unit_test(test_lanes_threads_and_snapshots_never_change_the_result),
        cmocka_unit_test(test_a_bad_focus_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
