// Crowds that a flow carries.
#include <string.h>

#include <throng/flow.h>

#include "base/codec.h"
#include "watch.h"

enum { CROWD = 300 };

// A room whose crowd makes for the far end of the next, through one door.
typedef struct site {
    throng_place *place;
    throng_stop exit;
    throng_world *world;
} site;

static throng_flow_def flow_to(const throng_stop *exit) {
    throng_flow_def def;
    throng_flow_def_init(&def);
    def.outlets = &exit->area;
    def.outlet_count = 1;
    return def;
}

static throng_person_id add_carried(throng_world *world, throng_point at) {
    throng_person_id id = add_person(world, at, 0.2);
    assert_ok(throng_person_join_flow(world, id, &err));
    return id;
}

// Five to a square metre, in columns of twenty from x.
static void add_packed(throng_world *world, double x, int count) {
    for (int i = 0; i < count; i++) {
        int column = i / 20;
        add_carried(world,
                    (throng_point){x + 0.42 * column, 0.3 + 0.48 * (i % 20) + 0.24 * (column % 2)});
    }
}

static site open_site(double door, throng_simd simd, uint32_t threads) {
    site s = {two_rooms((const double[][2]){{5, door}}, 1, 0.1), box_stop(0, 14, 0, 20, 10), NULL};
    throng_world_def def = def_for(s.place);
    def.capacity = 2 * CROWD;
    def.simd = simd;
    def.threads = threads;
    s.world = world_of(def);
    throng_flow_def flow = flow_to(&s.exit);
    assert_ok(throng_world_add_flow(s.world, &flow, &err));
    return s;
}

static void close_site(site s) {
    throng_world_destroy(s.world);
    destroy_stop(s.exit);
    throng_place_destroy(s.place);
}

static throng_obstacle_id block(throng_world *world, double x0, double y0, double x1, double y1) {
    throng_stop shape = box_stop(0, x0, y0, x1, y1);
    throng_obstacle_id id;
    assert_ok(throng_obstacle_add(world, 0, shape.area, &id, &err));
    destroy_stop(shape);
    return id;
}

static void test_a_packed_room_empties_with_bodies_and_walls_solid(void **state) {
    (void)state;
    site s = open_site(3, THRONG_SIMD_AUTO, 1);
    add_packed(s.world, 3, CROWD);
    for (int half_seconds = 0; half_seconds < 120 && info_of(s.world).count; half_seconds++) {
        run_for(s.world, 0.5);
        assert_between(deepest_overlap(s.world), -1, 0.06);
        assert_between(deepest_in_wall(s.world, s.place), -1, 0.01);
    }
    assert_int_equal(info_of(s.world).left, CROWD);
    close_site(s);
}

static void test_a_barrier_holds_the_flow_until_it_goes(void **state) {
    (void)state;
    site s = open_site(3, THRONG_SIMD_AUTO, 1);
    add_packed(s.world, 5, CROWD / 2);
    throng_obstacle_id barrier = block(s.world, 9.9, 0, 10.1, 10);
    run_for(s.world, 20);
    static throng_person people[CROWD];
    assert_int_equal(throng_world_read(s.world, people, CROWD, sizeof *people), CROWD / 2);
    double speed = 0;
    for (int i = 0; i < CROWD / 2; i++) {
        assert_between(people[i].x, 3, 9.71);
        speed += hypotf(people[i].vx, people[i].vy) * 2 / CROWD;
    }
    assert_between(speed, 0, 0.1);
    assert_between(deepest_overlap(s.world), -1, 0.06);

    static float velocities[2 * 48 * 20];
    throng_flow_grid grid;
    assert_int_equal(throng_world_read_flow(s.world, &grid, sizeof grid, velocities, 48 * 20), 960);
    const float *doorway = velocities + (size_t)2 * (10 * grid.columns + 20);
    assert_true(isnan(doorway[0]));
    assert_ok(throng_obstacle_remove(s.world, barrier, &err));
    run_for(s.world, 5);
    throng_world_read_flow(s.world, NULL, 0, velocities, 48 * 20);
    assert_between(doorway[0], 0.8, grid.top_speed + 0.01);
    run_for(s.world, 35);
    assert_int_equal(info_of(s.world).left, CROWD / 2);
    close_site(s);
}

static void test_a_heap_parts_and_those_under_an_obstacle_come_out(void **state) {
    (void)state;
    site s = open_site(3, THRONG_SIMD_AUTO, 1);
    for (int i = 0; i < 20; i++) add_carried(s.world, (throng_point){2, 5});
    add_carried(s.world, (throng_point){5.2, 8});
    block(s.world, 4, 7, 7, 9);
    run_for(s.world, 5);
    assert_between(deepest_overlap(s.world), -1, 0.06);
    run_for(s.world, 20);
    assert_int_equal(info_of(s.world).left, 21);
    close_site(s);
}

// It is thinner than a body, and just behind a wall from where the person starts.
static void test_a_sliver_of_an_outlet_is_reached_but_not_through_a_wall(void **state) {
    (void)state;
    site s = {two_rooms((const double[][2]){{2, 2}}, 1, 0.05), box_stop(0, 10.05, 6, 10.2, 10),
              NULL};
    s.world = world_of(def_for(s.place));
    throng_flow_def flow = flow_to(&s.exit);
    assert_ok(throng_world_add_flow(s.world, &flow, &err));
    add_carried(s.world, (throng_point){9.5, 8});
    run_for(s.world, 6);
    assert_int_equal(info_of(s.world).left, 0);
    run_for(s.world, 14);
    assert_int_equal(info_of(s.world).left, 1);
    close_site(s);
}

// How far down the stream somebody gets who walks straight across it.
static double drift_under(double push) {
    site s = {empty_room(40, 10), box_stop(0, 39, 0, 40, 10), NULL};
    s.world = world_of(def_for(s.place));
    throng_flow_def flow = flow_to(&s.exit);
    flow.push = push;
    assert_ok(throng_world_add_flow(s.world, &flow, &err));
    add_packed(s.world, 0.3, CROWD);
    throng_person_id id =
        add_walker(s.world, (throng_point){7, 2}, (throng_point){7, 9}, THRONG_STAY);
    run_for(s.world, 5);
    assert_between(deepest_overlap(s.world), -1, 0.08);
    double drift = person_of(s.world, id).x - 7;
    assert_between(walk_to_end(s.world, id, 60), 0, 40);
    close_site(s);
    return drift;
}

static void test_the_flow_pushes_those_who_steer_and_makes_room_for_them(void **state) {
    (void)state;
    double unpushed = drift_under(0);
    assert_between(drift_under(0.5), unpushed + 1, 5);
}

static void test_those_who_circle_go_anticlockwise_and_keep_their_distance(void **state) {
    (void)state;
    throng_place *place = empty_room(40, 40);
    throng_world *world = world_of(def_for(place));
    throng_flow_def flow;
    throng_flow_def_init(&flow);
    flow.centre = (throng_point){20, 20};
    flow.cell = 1;
    assert_ok(throng_world_add_flow(world, &flow, &err));
    throng_person_id id = add_carried(world, (throng_point){38, 20});
    run_for(world, 26);
    assert_between(distance(where(person_of(world, id)), (throng_point){21, 36}), 0, 3);
    throng_world_destroy(world);
    throng_place_destroy(place);
}

static void test_somebody_with_no_outlet_is_unreachable_and_a_goal_takes_them_out(void **state) {
    (void)state;
    site s = open_site(0.2, THRONG_SIMD_AUTO, 1);
    throng_person_id shut_in = add_carried(s.world, (throng_point){5, 5});
    throng_person_id freed = add_carried(s.world, (throng_point){13, 5});
    assert_ok(throng_person_set_goal(s.world, freed, 0, (throng_point){11, 5}, THRONG_STAY, &err));
    run_for(s.world, 4);
    assert_int_equal(person_of(s.world, shut_in).status, THRONG_UNREACHABLE);
    assert_int_equal(person_of(s.world, freed).status, THRONG_ARRIVED);
    close_site(s);
}

static site busy_site(throng_simd simd, uint32_t threads) {
    site s = open_site(3, simd, threads);
    add_packed(s.world, 3.4, CROWD);
    for (int i = 0; i < 5; i++)
        add_walker(s.world, (throng_point){11, 4 + 0.5 * i}, (throng_point){1, 5}, THRONG_LEAVE);
    run_for(s.world, 1.1);
    block(s.world, 6, 6, 7, 7);
    return s;
}

static void test_lanes_threads_and_snapshots_never_change_the_hash(void **state) {
    (void)state;
    site steady = busy_site(THRONG_SIMD_PLAIN, 1);
    run_for(steady.world, 5);
    assert_true(info_of(steady.world).left > 0);
    for (int simd = THRONG_SIMD_PLAIN; simd <= THRONG_SIMD_NEON; simd++) {
        if (!throng_simd_available((throng_simd)simd)) continue;
        site s = busy_site((throng_simd)simd, 2);
        size_t size = throng_world_save(s.world, NULL, 0);
        void *data = malloc(size);
        assert_int_equal(throng_world_save(s.world, data, size), size);
        uint64_t saved = throng_world_hash(s.world);
        throng_world_destroy(s.world);
        throng_world_def def = def_for(s.place);
        def.capacity = 1;
        def.simd = (throng_simd)simd;
        assert_ok(throng_world_load(&def, data, size, &s.world, &err));
        assert_int_equal(throng_world_hash(s.world), saved);
        run_for(s.world, 5);
        assert_int_equal(throng_world_hash(s.world), throng_world_hash(steady.world));
        free(data);
        close_site(s);
    }
    close_site(steady);
}

// No setting that is allowed is known to blow up, so a snapshot brings in a population that has.
static void test_a_blown_up_flow_is_an_error_and_moves_nobody(void **state) {
    (void)state;
    site s = open_site(3, THRONG_SIMD_AUTO, 1);
    throng_person_id id = add_carried(s.world, (throng_point){5, 5});
    size_t size = throng_world_save(s.world, NULL, 0), cells = 960;
    uint8_t *data = malloc(size);
    throng_world_save(s.world, data, size);
    throng_world_destroy(s.world);
    throng_codec c = {.out = data, .size = size, .at = size - 8 - 4 * (11 * cells - 490)};
    throng_code_float(&c, &(float){NAN});
    c.at = size - 8;
    throng_seal_end(&c);
    throng_world_def def = def_for(s.place);
    assert_ok(throng_world_load(&def, data, size, &s.world, &err));
    for (int i = 0; i < 2; i++) {
        throng_error why;
        assert_int_equal(throng_world_step(s.world, &why), THRONG_BAD_INPUT);
        assert_non_null(strstr(why.message, "the flow has blown up after 0 s"));
    }
    assert_true(person_of(s.world, id).x == 5 && person_of(s.world, id).vx == 0);
    free(data);
    close_site(s);
}

static void test_a_flow_that_fails_to_start_leaves_the_world_as_it_was(void **state) {
    (void)state;
    site s = {empty_room(8, 4), box_stop(0, 7, 0, 8, 4), NULL};
    ledger memory = {.allowed = INT64_MAX};
    throng_world_def def = def_for(s.place);
    def.capacity = 1;
    def.allocator = allocator_of(&memory);
    s.world = world_of(def);
    throng_person_id id = add_person(s.world, (throng_point){5, 2}, 0.2);
    throng_flow_def flow = flow_to(&s.exit);
    throng_status status = THRONG_NO_MEMORY;
    for (int64_t more = 0; status == THRONG_NO_MEMORY; more++) {
        assert_int_equal(throng_person_join_flow(s.world, id, NULL), THRONG_BAD_ARGUMENT);
        memory.allowed = memory.taken + more;
        status = throng_world_add_flow(s.world, &flow, NULL);
    }
    assert_int_equal(status, THRONG_OK);
    assert_int_equal(throng_world_add_flow(s.world, &flow, NULL), THRONG_FULL);
    assert_ok(throng_person_join_flow(s.world, id, &err));
    memory.allowed = memory.taken; // A step takes no memory.
    run_for(s.world, 5);
    assert_int_equal(info_of(s.world).left, 1);
    close_site(s);
    assert_int_equal(memory.live, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_packed_room_empties_with_bodies_and_walls_solid),
        cmocka_unit_test(test_a_barrier_holds_the_flow_until_it_goes),
        cmocka_unit_test(test_a_heap_parts_and_those_under_an_obstacle_come_out),
        cmocka_unit_test(test_a_sliver_of_an_outlet_is_reached_but_not_through_a_wall),
        cmocka_unit_test(test_the_flow_pushes_those_who_steer_and_makes_room_for_them),
        cmocka_unit_test(test_those_who_circle_go_anticlockwise_and_keep_their_distance),
        cmocka_unit_test(test_somebody_with_no_outlet_is_unreachable_and_a_goal_takes_them_out),
        cmocka_unit_test(test_lanes_threads_and_snapshots_never_change_the_hash),
        cmocka_unit_test(test_a_blown_up_flow_is_an_error_and_moves_nobody),
        cmocka_unit_test(test_a_flow_that_fails_to_start_leaves_the_world_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
