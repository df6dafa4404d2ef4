// Choices of exit, waits, groups and players.
#include "watch.h"
#include "world/world.h"

static throng_route_id add_stops(throng_world *world, const throng_stop *stops, uint32_t count,
                                 bool weigh_queues) {
    throng_route_def def;
    throng_route_def_init(&def);
    def.stops = stops;
    def.stop_count = count;
    def.weigh_queues = weigh_queues;
    throng_route_id id;
    assert_ok(throng_route_add(world, &def, &id, &err));
    return id;
}

typedef struct clearing {
    double seconds;
    int by_second, most_switches;
} clearing;

static clearing clear_hall(bool weigh_queues, bool close_first) {
    static floor_plan p;
    p.ring_count = p.point_count = 0;
    add_box(&p, THRONG_OUTLINE, 0, 0, 30, 20);
    add_box(&p, THRONG_OUTLINE, 14.5, -1, 15.5, 1);
    add_box(&p, THRONG_OUTLINE, 24.5, -1, 25.5, 1);
    throng_place *place = place_of(&p);
    throng_world *world = world_of(def_for(place));
    throng_stop exits[] = {box_stop(0, 14, -1, 16, -0.5), box_stop(0, 24, -1, 26, -0.5)},
                door = box_stop(0, 14.5, -0.2, 15.5, 0);
    exits[1].alternative = 1;
    // Two routes, which must see each other's queues.
    for (int i = 0; i < 2; i++)
        add_block(world, 0, (throng_point){2, 2 + 6 * i}, 20, 200,
                  add_stops(world, exits, 2, weigh_queues));
    watch *w = start_watching(world, place);
    int choices[401] = {0}, switches[401] = {0};
    clearing result = {0};
    while (w->under_way && info_of(world).time < 400) {
        watch_tick(w);
        if (close_first && info_of(world).ticks == 300)
            assert_ok(throng_obstacle_add(world, 0, door.area, NULL, &err));
        for (uint32_t row = 0; row < world->row_count; row++) {
            uint32_t serial = world->rows.selves[row].serial;
            if (world->rows.bodies[row].state & THRONG_GONE) continue;
            switches[serial] += choices[serial] != throng_plan_of(world, row)->stop;
            choices[serial] = throng_plan_of(world, row)->stop;
            if (switches[serial] > result.most_switches) result.most_switches = switches[serial];
        }
    }
    for (int i = 1; i <= 400; i++) result.by_second += w->people[i].x > 20;
    result.seconds = info_of(world).time;
    assert_int_equal(info_of(world).left, 400);
    finish_watching(w);
    destroy_stop(exits[0]);
    destroy_stop(exits[1]);
    destroy_stop(door);
    throng_place_destroy(place);
    return result;
}

static void test_exit_choice_weighs_queues_only_when_asked(void **state) {
    (void)state;
    clearing nearest = clear_hall(false, false), quickest = clear_hall(true, false);
    assert_int_equal(nearest.by_second, 0);
    assert_in_range(quickest.by_second, 120, 220);
    assert_between(quickest.seconds / nearest.seconds, 0.5, 0.75);
    assert_in_range(quickest.most_switches, 1, 2);
}

static void test_a_queue_moves_to_the_other_exit_when_its_own_closes(void **state) {
    (void)state;
    assert_in_range(clear_hall(false, true).by_second, 320, 370);
}

static void test_a_delay_and_a_wait_last_as_long_as_asked(void **state) {
    (void)state;
    throng_place *place = empty_room(30, 4);
    throng_world *world = world_of(def_for(place));
    const throng_stop stops[] = {{.point = {10, 2}, .wait = 7}, {.point = {20, 2}}};
    throng_person_id id = add_person(world, (throng_point){1, 2}, 0.2);
    assert_ok(throng_person_set_route(world, id, add_stops(world, stops, 2, false), &err));
    assert_ok(throng_person_wait(world, id, 5, &err));
    watch *w = start_watching(world, place);
    assert_int_equal(w->people[1].status, THRONG_WAITING);
    watch_for(w, 5);
    assert_between(w->last_move, 0, 0);
    watch_tick(w);
    assert_between(w->last_move, 5.09, 5.11);
    double reached = watch_to_end(w, 20);
    while (!w->under_way && info_of(world).time < 30) watch_tick(w);
    assert_between(info_of(world).time - reached, 6.99, 7.01);
    assert_between(w->people[1].x, 9.7, 10.3);
    assert_between(watch_to_end(w, 20), 0, 30);
    assert_int_equal(info_of(world).left, 1);
    finish_watching(w);
    throng_place_destroy(place);
}

static void test_people_take_turns_at_a_counter(void **state) {
    (void)state;
    throng_place *place = empty_room(20, 10);
    throng_world *world = world_of(def_for(place));
    const throng_stop stops[] = {{.point = {10, 9.5}, .wait = 3}, {.point = {19, 1}}};
    add_block(world, 0, (throng_point){1, 1}, 5, 20, add_stops(world, stops, 2, false));
    watch *w = start_watching(world, place);
    bool served[21] = {false};
    while (info_of(world).count && info_of(world).time < 150) {
        watch_tick(w);
        for (int i = 1; i <= 20; i++)
            served[i] |= distance(where(w->people[i]), stops[0].point) < 0.301;
    }
    for (int i = 1; i <= 20; i++) assert_true(served[i]);
    assert_between(info_of(world).time, 30, 120);
    finish_watching(w);
    throng_place_destroy(place);
}

static double spread_of(const watch *w, int count) {
    double widest = 0;
    for (int i = 1; i <= count; i++)
        for (int k = 1; k < i; k++)
            widest = fmax(widest, distance(where(w->people[i]), where(w->people[k])));
    return widest;
}

static void test_groups_keep_together_against_a_stream(void **state) {
    (void)state;
    throng_place *place = empty_room(50, 4);
    throng_world *world = world_of(def_for(place));
    throng_stop east = box_stop(0, 49, 0, 50, 4), west = box_stop(0, 0, 0, 1, 4);
    throng_route_id route = add_route(world, east, THRONG_LEAVE);
    const double speeds[] = {0.8, 1.0, 1.3, 1.5};
    throng_person_id family[4];
    for (int i = 0; i < 4; i++) {
        family[i] = add_person(world, (throng_point){2, 0.8 + 0.8 * i}, 0.2);
        assert_ok(throng_person_set_speed(world, family[i], speeds[i], &err));
        assert_ok(throng_person_set_route(world, family[i], route, &err));
    }
    assert_ok(throng_people_group(world, family, 4, &err));
    route = add_route(world, west, THRONG_LEAVE);
    for (int i = 0; i < 50; i++)
        add_block(world, 0, (throng_point){20 + 0.56 * i, 0.4 + 0.8 * (i * 3 % 5)}, 1, 1, route);
    watch *w = start_watching(world, place);
    int together = 0, ticks = 0;
    for (; w->under_way && ticks < 1200; ticks++) {
        watch_tick(w);
        together += spread_of(w, 4) <= 3;
    }
    assert_between((double)together / ticks, 0.95, 1);
    for (int i = 1; i <= 4; i++) assert_between(w->seen_at[i], 0.1 * ticks - 5, 80);
    finish_watching(w);
    destroy_stop(east);
    destroy_stop(west);
    throng_place_destroy(place);
}

static void test_a_group_takes_the_door_that_its_widest_member_needs(void **state) {
    (void)state;
    throng_place *place = two_rooms((const double[][2]){{2, 0.5}, {8, 1.2}}, 2, 0.2);
    throng_world *world = world_of(def_for(place));
    throng_stop exit = box_stop(0, 18, 0, 20, 4);
    throng_route_id route = add_route(world, exit, THRONG_LEAVE);
    const throng_person_id pair[] = {add_person(world, (throng_point){5, 2}, 0.2),
                                     add_person(world, (throng_point){4, 2}, 0.4)};
    for (int i = 0; i < 2; i++) assert_ok(throng_person_set_route(world, pair[i], route, &err));
    assert_ok(throng_people_group(world, pair, 2, &err));
    watch *w = start_watching(world, place);
    while (w->people[1].x < 10.1 && info_of(world).time < 30) watch_tick(w);
    assert_between(w->people[1].y, 7.4, 8.6);
    assert_between(watch_to_end(w, 30), 0, 30);
    finish_watching(w);
    destroy_stop(exit);
    throng_place_destroy(place);
}

static void test_a_wandering_group_shares_its_goals(void **state) {
    (void)state;
    uint64_t dice = 5;
    throng_place *place = cluttered_room(10, &dice);
    throng_world *world = world_of(def_for(place));
    throng_route_id wander =
        add_route(world, (throng_stop){.kind = THRONG_STOP_RANDOM}, THRONG_REPEAT);
    throng_point at = roll_clear(place, 1.5, &dice);
    throng_person_id friends[3];
    for (int i = 0; i < 3; i++) {
        friends[i] = add_person(world, (throng_point){at.x + 0.5 * i, at.y}, 0.2);
        assert_ok(throng_person_set_route(world, friends[i], wander, &err));
    }
    assert_ok(throng_people_group(world, friends, 3, &err));
    watch *w = start_watching(world, place);
    for (int tick = 0; tick < 2000; tick++) {
        watch_tick(w);
        assert_between(spread_of(w, 3), 0, 4);
    }
    assert_in_range(world->plans[0].legs, 6, 30);
    finish_watching(w);
    throng_place_destroy(place);
}

static void test_a_player_goes_as_steered_through_a_crowd_but_not_a_wall(void **state) {
    (void)state;
    throng_place *place = empty_room(20, 5);
    throng_world *world = world_of(def_for(place));
    throng_person_id player = add_person(world, (throng_point){1, 2.5}, 0.2);
    add_block(world, 0, (throng_point){8, 0.4}, 5, 40, (throng_route_id){0});
    assert_ok(throng_person_steer(world, player, 2, 0, &err));
    watch *w = start_watching(world, place);
    watch_for(w, 2);
    assert_between(w->people[1].vx, 1.98, 2.01);
    watch_for(w, 25);
    assert_between(w->people[1].x, 19.7, 19.81);
    assert_ok(throng_person_steer(world, player, 0, 0, &err));
    watch_for(w, 2);
    assert_int_equal(w->people[1].status, THRONG_WAITING);
    assert_int_equal(throng_person_steer(world, player, NAN, 0, NULL), THRONG_BAD_ARGUMENT);
    assert_ok(throng_person_set_goal(world, player, 0, (throng_point){15, 1}, THRONG_STAY, &err));
    assert_between(watch_to_end(w, 10), 0, 40);
    finish_watching(w);
    throng_place_destroy(place);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_exit_choice_weighs_queues_only_when_asked),
        cmocka_unit_test(test_a_queue_moves_to_the_other_exit_when_its_own_closes),
        cmocka_unit_test(test_a_delay_and_a_wait_last_as_long_as_asked),
        cmocka_unit_test(test_people_take_turns_at_a_counter),
        cmocka_unit_test(test_groups_keep_together_against_a_stream),
        cmocka_unit_test(test_a_group_takes_the_door_that_its_widest_member_needs),
        cmocka_unit_test(test_a_wandering_group_shares_its_goals),
        cmocka_unit_test(test_a_player_goes_as_steered_through_a_crowd_but_not_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
