// Saving a world and going on from there.
#include <string.h>

#include "base/codec.h"
#include "house.h"

typedef struct busy_house {
    throng_place *place;
    throng_world *world;
    throng_stop exits[2];
    throng_obstacle_id cart;
} busy_house;

// It has some of everything that a snapshot holds.
static busy_house open_house(void) {
    throng_link_def links[] = {
        stair_from(0), link_of(THRONG_LIFT, 0, (throng_point){8.5, 5}, (throng_point){8.5, 5})};
    links[1].capacity = 3;
    busy_house h = {
        house_of(2, links, 2), NULL, {box_stop(0, 0, 0, 1, 1), box_stop(0, 9, 0, 10, 1)}, {0, 0}};
    throng_world_def def = def_for(h.place);
    def.capacity = 100;
    def.seed = 11;
    h.world = world_of(def);
    h.exits[1].alternative = 1;
    throng_route_def leaving;
    throng_route_def_init(&leaving);
    leaving.stops = h.exits;
    leaving.stop_count = 2;
    leaving.weigh_queues = 1;
    throng_route_id route, unused = add_route(h.world, h.exits[0], THRONG_STAY);
    for (int i = 0; i < 2; i++) {
        assert_ok(throng_route_add(h.world, &leaving, &route, &err));
        add_block(h.world, 1, (throng_point){1, 1 + 3 * i}, 8, 24, route);
    }
    route = add_route(h.world, (throng_stop){.kind = THRONG_STOP_RANDOM, .wait = 1}, THRONG_REPEAT);
    assert_ok(throng_route_remove(h.world, unused, &err));
    throng_person_id ids[6];
    for (int i = 0; i < 6; i++) {
        ids[i] = add_person(h.world, (throng_point){1 + i, 7}, 0.25);
        assert_ok(throng_person_set_route(h.world, ids[i], route, &err));
    }
    assert_ok(throng_people_group(h.world, ids, 3, &err));
    assert_ok(throng_person_wait(h.world, ids[3], 12, &err));
    assert_ok(throng_person_steer(h.world, ids[4], 0.1, -0.1, &err));
    throng_stop cart = box_stop(0, 3, 3, 5, 4);
    assert_ok(throng_obstacle_add(h.world, 0, cart.area, &h.cart, &err));
    destroy_stop(cart);
    return h;
}

static void close_house(busy_house h) {
    throng_world_destroy(h.world);
    destroy_stop(h.exits[0]);
    destroy_stop(h.exits[1]);
    throng_place_destroy(h.place);
}

static void step(throng_world *world, throng_obstacle_id cart) {
    double time = info_of(world).time;
    if (info_of(world).ticks % 20 == 0)
        assert_ok(throng_obstacle_move(world, cart, (throng_point){0, 0}, time / 20, &err));
    run_for(world, 0.1);
}

static uint8_t *save(const throng_world *world, size_t *size) {
    *size = throng_world_save(world, NULL, 0);
    uint8_t *data = malloc(*size);
    if (!data) fail_now("out of memory");
    assert_int_equal(throng_world_save(world, data, *size - 1), *size);
    assert_int_equal(throng_world_save(world, data, *size), *size);
    return data;
}

static throng_status load(const throng_place *place, const uint8_t *data, size_t size,
                          throng_world **out, throng_error *err) {
    throng_world_def def = def_for(place);
    def.capacity = 1;
    return throng_world_load(&def, data, size, out, err);
}

static void test_a_world_saved_at_any_moment_goes_on_the_same(void **state) {
    (void)state;
    busy_house h = open_house();
    for (int round = 0; round < 24; round++) {
        size_t size;
        uint8_t *data = save(h.world, &size);
        throng_world *copy;
        assert_ok(load(h.place, data, size, &copy, &err));
        free(data);
        for (int tick = 0; tick < 37; tick++) {
            assert_int_equal(throng_world_hash(copy), throng_world_hash(h.world));
            step(h.world, h.cart);
            step(copy, h.cart);
        }
        assert_int_equal(info_of(copy).left, info_of(h.world).left);
        throng_world_destroy(copy);
    }
    assert_int_equal(info_of(h.world).left, 48);
    close_house(h);
}

static void test_a_snapshot_that_is_cut_off_damaged_or_of_another_place_is_refused(void **state) {
    (void)state;
    busy_house h = open_house();
    size_t size;
    uint8_t *data = save(h.world, &size);
    throng_world *copy;
    throng_error err;
    for (size_t at = 1; at < size; at += 7) {
        assert_int_equal(load(h.place, data, at, &copy, &err), THRONG_BAD_INPUT);
        assert_non_null(strstr(err.message, "cut off"));
        data[at] ^= 4;
        assert_int_equal(load(h.place, data, size, &copy, &err), THRONG_BAD_INPUT);
        data[at] ^= 4;
    }
    throng_place *other = empty_room(10, 10);
    assert_int_equal(load(other, data, size, &copy, &err), THRONG_BAD_INPUT);
    assert_non_null(strstr(err.message, "another place"));
    throng_place_destroy(other);
    free(data);
    close_house(h);
}

static void test_wrong_numbers_under_a_right_checksum_do_no_harm(void **state) {
    (void)state;
    busy_house h = open_house();
    run_for(h.world, 12);
    size_t size;
    uint8_t *data = save(h.world, &size);
    uint64_t dice = 1;
    int refused = 0;
    const int trials = 1500;
    for (int trial = 0; trial < trials; trial++) {
        size_t at = (size_t)roll(&dice, 28, (double)size - 8); // Past the capacity.
        uint8_t was = data[at];
        data[at] = trial % 2 ? (uint8_t)roll(&dice, 0, 256) : was ^ (uint8_t)(1 << trial / 2 % 8);
        throng_seal_end(&(throng_codec){.out = data, .size = size, .at = size - 8});
        throng_world *copy;
        throng_status status = load(h.place, data, size, &copy, NULL);
        assert_true(status == THRONG_OK || status == THRONG_BAD_INPUT);
        refused += status != THRONG_OK;
        for (int tick = 0; copy && tick < 4; tick++) assert_ok(throng_world_step(copy, &err));
        throng_person people[100];
        if (copy)
            assert_int_equal(throng_world_read(copy, people, 100, sizeof *people),
                             info_of(copy).count);
        throng_world_destroy(copy);
        data[at] = was;
    }
    assert_in_range(refused, trials / 10, trials - 1);
    free(data);
    close_house(h);
}

static void test_running_out_of_memory_while_loading_leaks_nothing(void **state) {
    (void)state;
    busy_house h = open_house();
    size_t size;
    uint8_t *data = save(h.world, &size);
    throng_status status = THRONG_NO_MEMORY;
    for (int allowed = 0; status != THRONG_OK; allowed++) {
        ledger l = {.allowed = allowed};
        throng_world_def def = def_for(h.place);
        def.capacity = 1;
        def.allocator = allocator_of(&l);
        throng_world *copy;
        status = throng_world_load(&def, data, size, &copy, NULL);
        assert_true(status == THRONG_OK || status == THRONG_NO_MEMORY);
        throng_world_destroy(copy);
        assert_int_equal(l.live, 0);
    }
    free(data);
    close_house(h);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_world_saved_at_any_moment_goes_on_the_same),
        cmocka_unit_test(test_a_snapshot_that_is_cut_off_damaged_or_of_another_place_is_refused),
        cmocka_unit_test(test_wrong_numbers_under_a_right_checksum_do_no_harm),
        cmocka_unit_test(test_running_out_of_memory_while_loading_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
