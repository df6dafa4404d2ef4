// People whom the host places on each tick.
#include "house.h"

static throng_person_id add_placed(throng_world *world, throng_point at) {
    throng_person_def def;
    throng_person_def_init(&def);
    def.position = at;
    def.placed = 1;
    throng_person_id id;
    assert_ok(throng_person_add(world, &def, &id, &err));
    return id;
}

static throng_person step_to(throng_world *world, throng_person_id id, double x, double y) {
    assert_ok(throng_person_place(world, id, 0, (throng_point){x, y}, NAN, &err));
    assert_ok(throng_world_step(world, &err));
    return person_of(world, id);
}

static void test_they_go_where_they_are_put_even_through_a_wall(void **state) {
    (void)state;
    floor_plan plan = {0};
    add_box(&plan, THRONG_OUTLINE, 0, 0, 20, 10);
    add_box(&plan, THRONG_HOLE, 4, 4, 6, 6);
    throng_place *place = place_of(&plan);
    throng_world *world = world_of(def_for(place));
    throng_person_id id = add_placed(world, (throng_point){5, 5});
    for (int tick = 1; tick <= 20; tick++) {
        throng_person p = step_to(world, id, 5, 5 + 0.12 * tick);
        assert_between(distance(where(p), (throng_point){5, 5 + 0.12 * tick}), 0, 2e-4);
        assert_between(p.vy, 1.19, 1.21);
        assert_between(p.heading, 1.56, 1.58);
        assert_int_equal(p.status, THRONG_WALKING);
    }
    run_for(world, 1);
    throng_person p = person_of(world, id);
    assert_between(p.y, 7.399, 7.401);
    assert_true(p.vy == 0 && p.status == THRONG_WAITING);

    assert_between(step_to(world, id, 1e12, 7.4).x, 6.19, 6.2);
    for (int tick = 0; tick < 20; tick++) p = step_to(world, id, 1e12, 7.4);
    assert_between(p.x, 19.99, 20);
    assert_int_equal(throng_person_place(world, id, 0, (throng_point){NAN, 0}, 0, NULL),
                     THRONG_BAD_ARGUMENT);
    assert_int_equal(throng_person_place(world, id, 1, where(p), 0, NULL), THRONG_BAD_ARGUMENT);

    assert_ok(throng_person_set_goal(world, id, 0, (throng_point){1, 1}, THRONG_STAY, &err));
    assert_between(walk_to_end(world, id, 30), 19, 23);
    throng_world_destroy(world);
    throng_place_destroy(place);
}

static void test_they_keep_to_their_storey(void **state) {
    (void)state;
    throng_link_def stair = stair_from(0);
    throng_place *place = house_of(2, &stair, 1);
    throng_world *world = world_of(def_for(place));
    throng_point way = {stair.to.x - stair.from.x, stair.to.y - stair.from.y};
    throng_person_id id =
        add_placed(world, (throng_point){stair.from.x - way.x / 10, stair.from.y - way.y / 10});
    for (int i = -4; i < 20; i++)
        assert_int_equal(
            step_to(world, id, stair.from.x + way.x * i / 50, stair.from.y + way.y * i / 50).link,
            0);
    throng_person before = person_of(world, id);
    assert_ok(throng_person_place(world, id, 1, (throng_point){2, 2}, NAN, &err));
    run_for(world, 0.1);
    assert_between(distance(where(person_of(world, id)), where(before)), 0, 0);
    throng_world_destroy(world);
    throng_place_destroy(place);
}

// A runner goes along y = 5, through one who stands, one who dawdles ahead and one who meets them.
static double deepest_with_a_runner(throng_model model, throng_simd simd, uint64_t *hash) {
    throng_place *place = empty_room(40, 10);
    throng_world_def def = def_for(place);
    def.model = model;
    def.simd = simd;
    throng_world *world = world_of(def);
    throng_person_id runner = add_placed(world, (throng_point){1, 5});
    add_person(world, (throng_point){5, 5}, 0.2);
    throng_person_id slow =
        add_walker(world, (throng_point){9, 5}, (throng_point){38, 5}, THRONG_STAY);
    assert_ok(throng_person_set_speed(world, slow, 0.5, &err));
    add_walker(world, (throng_point){36, 5}, (throng_point){1, 5}, THRONG_STAY);
    double deepest = 0;
    for (int tick = 1; tick <= 140; tick++) {
        assert_between(step_to(world, runner, 1 + 0.25 * tick, 5).y, 5, 5);
        deepest = fmax(deepest, deepest_overlap(world));
    }
    *hash = throng_world_hash(world);
    throng_world_destroy(world);
    throng_place_destroy(place);
    return deepest;
}

static void test_every_model_gets_out_of_their_way_with_the_same_bits(void **state) {
    (void)state;
    for (throng_model model = THRONG_WALK; model <= THRONG_VISION; model++) {
        uint64_t plain, hash;
        assert_between(deepest_with_a_runner(model, THRONG_SIMD_PLAIN, &plain), 0, 0.01);
        for (throng_simd simd = THRONG_SIMD_AVX2; simd <= THRONG_SIMD_NEON; simd++) {
            if (!throng_simd_available(simd)) continue;
            deepest_with_a_runner(model, simd, &hash);
            assert_int_equal(hash, plain);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_they_go_where_they_are_put_even_through_a_wall),
        cmocka_unit_test(test_they_keep_to_their_storey),
        cmocka_unit_test(test_every_model_gets_out_of_their_way_with_the_same_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
