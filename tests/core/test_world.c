// The pool of people, and the faults that users of other crowd engines have met.
#include <string.h>

#include "scenes.h"

typedef struct diary {
    uint32_t counts[3], last_serial;
    bool in_order;
} diary;

static void note(void *context, throng_event_kind kind, const throng_person *person) {
    diary *d = context;
    d->counts[kind]++;
    d->in_order = d->in_order && person->serial > d->last_serial;
    d->last_serial = person->serial;
}

static void test_an_unreachable_goal_is_called_so_within_one_step(void **state) {
    (void)state;
    floor_plan p = {0};
    add_box(&p, THRONG_OUTLINE, 0, 0, 20, 20);
    add_box(&p, THRONG_HOLE, 8.9, 8.9, 11.1, 11.1);
    add_box(&p, THRONG_OUTLINE, 9, 9, 11, 11);
    throng_place *place = place_of(&p);
    diary events = {.in_order = true};
    throng_world_def def = def_for(place);
    def.on_event = note;
    def.event_context = &events;
    throng_world *world = world_of(def);
    const throng_point starts[2] = {{2, 12}, {2, 2}}, goals[2] = {{10, 10}, {100, 100}};
    throng_person_id ids[2];
    for (int i = 0; i < 2; i++) ids[i] = add_walker(world, starts[i], goals[i], THRONG_LEAVE);
    assert_ok(throng_world_step(world, &err));
    assert_int_equal(info_of(world).unreachable, 2);
    run_for(world, 30);
    for (int i = 0; i < 2; i++) {
        assert_int_equal(person_of(world, ids[i]).status, THRONG_UNREACHABLE);
        assert_between(distance(where(person_of(world, ids[i])), starts[i]), 0, 1e-3);
    }
    assert_memory_equal(events.counts, ((uint32_t[]){0, 0, 2}), sizeof events.counts);
    assert_true(events.in_order);
    throng_world_destroy(world);
    throng_place_destroy(place);
}

static void test_there_is_no_hidden_limit_on_people(void **state) {
    (void)state;
    const uint32_t counts[] = {501, 65537, 1000000};
    const double pitch = sqrt(2);
    for (int c = 0; c < 3; c++) {
        uint32_t count = counts[c], side = (uint32_t)ceil(sqrt(count));
        throng_place *place = empty_room(side * pitch + 12, side * pitch + 2);
        throng_world_def def = def_for(place);
        def.capacity = count;
        def.threads = 2;
        def.time_step = c == 2 ? 1 : 0.1; // A million would be slow under the sanitisers.
        throng_world *world = world_of(def);
        for (uint32_t i = 0, row = 0; i < count; i++, row = i / side) {
            throng_point at = {1 + i % side * pitch, 1 + row * pitch};
            add_walker(world, at, (throng_point){at.x + 10, at.y}, THRONG_STAY);
        }
        run_for(world, 5);
        throng_person *people = malloc(count * sizeof *people);
        if (!people) fail_now("out of memory");
        assert_int_equal(throng_world_read(world, people, count, sizeof *people), count);
        for (uint32_t i = 0; i < count; i++)
            assert_true(people[i].x > 2 + (people[i].serial - 1) % side * pitch);
        free(people);
        throng_world_destroy(world);
        throng_place_destroy(place);
    }
}

static void test_a_full_world_refuses_and_is_unchanged(void **state) {
    (void)state;
    throng_place *place = empty_room(102, 5);
    throng_world_def def = def_for(place);
    def.capacity = 100;
    throng_world *world = world_of(def);
    for (int i = 0; i < 100; i++) add_person(world, (throng_point){1 + i, 1}, 0.2);
    uint64_t before = throng_world_hash(world);
    throng_person_def person;
    throng_person_def_init(&person);
    person.position = (throng_point){1, 3};
    throng_error err;
    assert_int_equal(throng_person_add(world, &person, NULL, &err), THRONG_FULL);
    assert_non_null(strstr(err.message, "capacity of 100"));
    assert_int_equal(throng_world_hash(world), before);
    throng_world_destroy(world);
    throng_place_destroy(place);
}

static void test_an_hour_of_coming_and_going_loses_nobody_and_allocates_nothing(void **state) {
    (void)state;
    throng_place *place = empty_room(50, 5);
    ledger memory = {.allowed = -1};
    throng_world_def def = def_for(place);
    def.capacity = 256;
    def.allocator = allocator_of(&memory);
    throng_world *world = world_of(def);
    int64_t taken = memory.taken;
    struct {
        throng_person_id id;
        uint32_t serial;
    } live[256], first = {{0, 0}, 0};
    uint32_t count = 0, spawned = 0;
    for (uint32_t tick = 0; tick < 36000; tick++) {
        if (spawned * 10 <= tick * 3) {
            double y = 0.5 + spawned % 5;
            live[count].id =
                add_walker(world, (throng_point){1, y}, (throng_point){49, y}, THRONG_STAY);
            live[count++].serial = ++spawned;
            if (spawned == 1) first = live[0];
        }
        assert_ok(throng_world_step(world, &err));
        for (uint32_t i = count; tick % 5 == 0 && i-- > 0;) {
            throng_person person = person_of(world, live[i].id);
            assert_int_equal(person.serial, live[i].serial);
            if (person.x < 48) continue;
            assert_ok(throng_person_remove(world, live[i].id, &err));
            live[i] = live[--count];
        }
        throng_world_info info = info_of(world);
        assert_true(info.count == count && spawned == count + info.removed);
    }
    assert_int_equal(spawned, 10800);
    assert_int_equal(throng_person_remove(world, first.id, NULL), THRONG_STALE_ID);
    assert_int_equal(throng_person_remove(world, (throng_person_id){0}, NULL), THRONG_STALE_ID);
    assert_int_equal(memory.taken, taken);
    throng_world_destroy(world);
    assert_int_equal(memory.live, 0);
    throng_place_destroy(place);
}

static void test_a_full_world_can_swap_everybody_between_ticks(void **state) {
    (void)state;
    throng_place *place = empty_room(60, 60);
    throng_world_def def = def_for(place);
    def.capacity = 50;
    throng_world *world = world_of(def);
    throng_person_id ids[50];
    for (uint32_t i = 0; i < 500; i++) {
        if (i >= 50) assert_ok(throng_person_remove(world, ids[i % 50], &err));
        ids[i % 50] = add_person(world, (throng_point){1 + i % 50, 1 + i % 47}, 0.2);
        if (i % 170 == 0) assert_ok(throng_world_step(world, &err));
    }
    for (uint32_t i = 0; i < 50; i++) assert_int_equal(person_of(world, ids[i]).serial, 451 + i);
    throng_world_destroy(world);
    throng_place_destroy(place);
}

static void test_a_small_hole_in_a_huge_place_is_walked_round(void **state) {
    (void)state;
    const double middles[] = {50000, 99990};
    for (int m = 0; m < 2; m++) {
        double c = middles[m];
        floor_plan p = {0};
        add_box(&p, THRONG_OUTLINE, 0, 0, 1e5, 1e5);
        add_box(&p, THRONG_HOLE, c - 0.5, c - 0.5, c + 0.5, c + 0.5);
        throng_place *place = place_of(&p);
        throng_world *world = world_of(def_for(place));
        for (int i = 0; i < 8; i++) {
            double dx = 5 * cos(i * atan(1)), dy = 5 * sin(i * atan(1));
            throng_point goal = {c + dx, c + dy};
            throng_person_id id =
                add_walker(world, (throng_point){c - dx, c - dy}, goal, THRONG_STAY);
            double walked =
                walk_to_end(world, id, 15) + distance(where(person_of(world, id)), goal);
            assert_between(walked, 10, 1.05 * 10.05);
            assert_ok(throng_person_remove(world, id, &err));
        }
        throng_world_destroy(world);
        throng_place_destroy(place);
    }
}

static void test_map_coordinates_change_nothing(void **state) {
    (void)state;
    const throng_point shifts[2] = {{0, 0}, {500000, 5600000}};
    throng_point track[2][150];
    for (int s = 0; s < 2; s++) {
        double x = shifts[s].x, y = shifts[s].y;
        floor_plan p = {0};
        add_box(&p, THRONG_OUTLINE, x, y, x + 12, y + 2);
        add_box(&p, THRONG_OUTLINE, x + 10, y, x + 12, y + 12);
        throng_place *place = place_of(&p);
        throng_world *world = world_of(def_for(place));
        throng_person_id id = add_walker(world, (throng_point){x + 1.1, y + 0.7},
                                         (throng_point){x + 11, y + 11.7}, THRONG_STAY);
        for (int tick = 0; tick < 150; tick++) {
            assert_ok(throng_world_step(world, &err));
            throng_person person = person_of(world, id);
            track[s][tick] = (throng_point){person.x - x, person.y - y};
        }
        throng_world_destroy(world);
        throng_place_destroy(place);
    }
    assert_true(track[0][149].y > 9);
    for (int tick = 0; tick < 150; tick++)
        assert_between(distance(track[0][tick], track[1][tick]), 0, 0.001);
}

static void test_slicing_time_changes_nothing(void **state) {
    (void)state;
    throng_place *place = empty_room(40, 40);
    const int calls[] = {60 * 240, 60 * 30, 120, 6};
    uint64_t hashes[4];
    for (int c = 0; c < 4; c++) {
        throng_world *world = world_of(def_for(place));
        for (int row = 0; row < 10; row++)
            for (int column = 0; column < 10; column++)
                add_walker(world, (throng_point){1 + column, 1 + row}, (throng_point){20, 20},
                           THRONG_STAY);
        for (int i = 0; i < calls[c]; i++) run_for(world, 60.0 / calls[c]);
        assert_int_equal(info_of(world).ticks, 600);
        hashes[c] = throng_world_hash(world);
        assert_int_equal(hashes[c], hashes[0]);

        run_for(world, 0);
        assert_int_equal(throng_world_advance(world, -0.1, NULL), THRONG_BAD_ARGUMENT);
        assert_int_equal(throng_world_advance(world, NAN, NULL), THRONG_BAD_ARGUMENT);
        assert_int_equal(throng_world_advance(world, INFINITY, NULL), THRONG_BAD_ARGUMENT);
        assert_int_equal(throng_world_hash(world), hashes[0]);
        throng_world_destroy(world);
    }
    throng_place_destroy(place);
}

static void test_a_route_is_walked_in_order_and_repeated(void **state) {
    (void)state;
    throng_place *place = empty_room(20, 20);
    throng_area *corner;
    assert_ok(throng_area_create_box((throng_box){15, 15, 20, 20}, NULL, &corner, &err));
    const throng_stop stops[] = {
        {.point = {18, 2}}, {.kind = THRONG_STOP_AREA, .area = corner}, {.point = {2, 2}}};
    throng_world *world = world_of(def_for(place));
    throng_route_def def;
    throng_route_def_init(&def);
    def.stops = stops;
    def.stop_count = 3;
    def.then = THRONG_REPEAT;
    throng_route_id route;
    assert_ok(throng_route_add(world, &def, &route, &err));
    throng_person_id id = add_person(world, (throng_point){5, 5}, 0.2);
    assert_int_equal(person_of(world, id).status, THRONG_WAITING);
    assert_ok(throng_person_set_route(world, id, route, &err));
    int reached = 0;
    for (int tick = 0; tick < 850; tick++) {
        assert_ok(throng_world_step(world, &err));
        throng_point at = where(person_of(world, id));
        throng_stop next = stops[reached % 3];
        reached += next.area ? throng_area_contains(corner, at) : distance(at, next.point) <= 0.3;
    }
    assert_int_equal(reached, 6);

    assert_int_equal(throng_route_remove(world, route, NULL), THRONG_BAD_ARGUMENT);
    assert_ok(throng_person_set_route(world, id, (throng_route_id){0}, &err));
    assert_ok(throng_route_remove(world, route, &err));
    assert_int_equal(throng_person_set_route(world, id, route, NULL), THRONG_STALE_ID);
    throng_world_destroy(world);
    throng_area_destroy(corner);
    throng_place_destroy(place);
}

static void test_a_goal_in_the_corner_of_a_room_is_reached(void **state) {
    (void)state;
    throng_place *place = empty_room(10, 10);
    throng_world *world = world_of(def_for(place));
    throng_person_id id = add_person(world, (throng_point){0, 0}, 0.5);
    assert_ok(throng_person_set_goal(world, id, 0, (throng_point){10, 10}, THRONG_STAY, &err));
    assert_between(walk_to_end(world, id, 15), 13, 13.6);
    throng_world_destroy(world);
    throng_place_destroy(place);
}

static void test_reading_near_finds_what_a_full_read_does(void **state) {
    (void)state;
    uint64_t dice = 0;
    throng_place *place = empty_room(40, 40);
    throng_world_def def = def_for(place);
    def.time_step = 1;
    throng_world *world = world_of(def);
    static throng_person people[600];
    for (uint32_t count = 60; count <= 600; count += 60) {
        assert_ok(throng_world_step(world, &err));
        for (int i = 0; i < 60; i++)
            add_walker(world, roll_clear(place, 0.2, &dice), roll_clear(place, 0.2, &dice),
                       THRONG_STAY);
        assert_int_equal(throng_world_read(world, people, 600, sizeof *people), count);
        for (int i = 0; i < 50; i++) {
            throng_point at = {roll(&dice, -5, 45), roll(&dice, -5, 45)};
            double range = roll(&dice, 0, 8);
            uint32_t expected = 0;
            for (uint32_t k = 0; k < count; k++)
                expected += distance(at, where(people[k])) <= range + people[k].radius;
            assert_int_equal(throng_world_read_near(world, 0, at, range, NULL, 0, 0), expected);
        }
    }
    throng_world_destroy(world);
    throng_place_destroy(place);
}

static void test_bad_values_are_named(void **state) {
    (void)state;
    throng_place *place = empty_room(10, 10);
    throng_world_def def = def_for(place);
    def.horizon = NAN;
    throng_world *world;
    throng_error err;
    assert_int_equal(throng_world_create(&def, &world, &err), THRONG_BAD_ARGUMENT);
    assert_non_null(strstr(err.message, "horizon"));
    assert_int_equal(throng_world_create(&(throng_world_def){0}, &world, &err),
                     THRONG_BAD_ARGUMENT);
    assert_non_null(strstr(err.message, "throng_world_def_init"));

    world = world_of(def_for(place));
    throng_person_def person;
    throng_person_def_init(&person);
    person.position = (throng_point){11, 5};
    assert_int_equal(throng_person_add(world, &person, NULL, &err), THRONG_BAD_ARGUMENT);
    assert_non_null(strstr(err.message, "(11, 5) is not on walkable ground"));
    person.radius = -0.3;
    assert_int_equal(throng_person_add(world, &person, NULL, &err), THRONG_BAD_ARGUMENT);
    assert_non_null(strstr(err.message, "radius is -0.3"));
    throng_world_destroy(world);
    throng_place_destroy(place);
}

static void test_running_out_of_memory_at_any_point_leaks_nothing(void **state) {
    (void)state;
    uint64_t dice = 0;
    throng_place *place = cluttered_room(5, &dice);
    throng_route_def route;
    throng_route_def_init(&route);
    throng_area *area;
    assert_ok(throng_area_create_box((throng_box){5, 5, 25, 25}, NULL, &area, &err));
    route.stops = &(throng_stop){.kind = THRONG_STOP_AREA, .area = area};
    route.stop_count = 1;
    throng_status status = THRONG_NO_MEMORY;
    for (int64_t allowed = 0; status != THRONG_OK; allowed++) {
        ledger memory = {.allowed = allowed};
        throng_world_def def = def_for(place);
        def.allocator = allocator_of(&memory);
        throng_world *world;
        throng_route_id id;
        status = throng_world_create(&def, &world, NULL);
        if (status == THRONG_OK) status = throng_route_add(world, &route, &id, NULL);
        assert_true(status == THRONG_OK || status == THRONG_NO_MEMORY);
        throng_world_destroy(world);
        assert_int_equal(memory.live, 0);
    }
    throng_area_destroy(area);
    throng_place_destroy(place);
}

static void test_people_show_their_aim_and_their_wheelchair(void **state) {
    (void)state;
    floor_plan p = {0};
    add_box(&p, THRONG_OUTLINE, 0, 0, 20, 20);
    add_box(&p, THRONG_OBSTACLE, 9, -1, 11, 12);
    throng_place *place = place_of(&p);
    throng_world *world = world_of(def_for(place));
    throng_person_id straight =
        add_walker(world, (throng_point){2, 15}, (throng_point){6, 18}, THRONG_STAY);
    throng_person_id round =
        add_walker(world, (throng_point){2, 2}, (throng_point){18, 2}, THRONG_STAY);
    throng_person_def def;
    throng_person_def_init(&def);
    def.position = (throng_point){18, 18};
    def.wheelchair = 7;
    throng_person_id seated;
    assert_ok(throng_person_add(world, &def, &seated, &err));
    run_for(world, 1);
    throng_person a = person_of(world, straight), b = person_of(world, round);
    assert_between(hypot(a.x + a.aim_x - 6, a.y + a.aim_y - 18), 0, 0.01);
    assert_between(hypot(b.x + b.aim_x - 9, b.y + b.aim_y - 12), 0, 0.5);
    assert_int_equal(a.wheelchair, 0);
    assert_int_equal(person_of(world, seated).wheelchair, 1);
    run_for(world, 10);
    a = person_of(world, straight);
    assert_true(a.status == THRONG_ARRIVED && a.aim_x == 0 && a.aim_y == 0 && a.action == 0);
    throng_world_destroy(world);
    throng_place_destroy(place);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_an_unreachable_goal_is_called_so_within_one_step),
        cmocka_unit_test(test_there_is_no_hidden_limit_on_people),
        cmocka_unit_test(test_a_full_world_refuses_and_is_unchanged),
        cmocka_unit_test(test_an_hour_of_coming_and_going_loses_nobody_and_allocates_nothing),
        cmocka_unit_test(test_a_full_world_can_swap_everybody_between_ticks),
        cmocka_unit_test(test_a_small_hole_in_a_huge_place_is_walked_round),
        cmocka_unit_test(test_map_coordinates_change_nothing),
        cmocka_unit_test(test_slicing_time_changes_nothing),
        cmocka_unit_test(test_a_route_is_walked_in_order_and_repeated),
        cmocka_unit_test(test_a_goal_in_the_corner_of_a_room_is_reached),
        cmocka_unit_test(test_reading_near_finds_what_a_full_read_does),
        cmocka_unit_test(test_people_show_their_aim_and_their_wheelchair),
        cmocka_unit_test(test_bad_values_are_named),
        cmocka_unit_test(test_running_out_of_memory_at_any_point_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
