// Storeys, and the flights and services that join them.
#include <string.h>

#include "house.h"

static throng_person_id send(throng_world *world, uint32_t from, uint32_t to, bool wheelchair) {
    throng_person_def def;
    throng_person_def_init(&def);
    def.position = (throng_point){2, 2};
    def.storey = from;
    def.speed = 1.3;
    def.wheelchair = wheelchair;
    throng_person_id id;
    assert_ok(throng_person_add(world, &def, &id, &err));
    assert_ok(throng_person_set_goal(world, id, to, def.position, THRONG_STAY, &err));
    return id;
}

// The seconds that one person spends on each link, going between two storeys.
static throng_person_status time_links(const throng_place *place, uint32_t from, uint32_t to,
                                       bool wheelchair, double seconds[4]) {
    throng_world *world = world_of(def_for(place));
    send(world, from, to, wheelchair);
    watch *w = start_watching(world, place);
    memset(seconds, 0, 4 * sizeof *seconds);
    for (int tick = 0; tick < 1500 && w->under_way; tick++) {
        watch_tick(w);
        if (w->people[1].link) seconds[w->people[1].link - 1] += 0.1;
    }
    throng_person last = w->people[1];
    assert_between(w->climb, 0, 0.2);
    assert_between(w->stride, 0, 0.2);
    finish_watching(w);
    if (last.status == THRONG_ARRIVED) {
        assert_between(last.z, 3.0 * to - 0.01, 3.0 * to + 0.01);
        assert_int_equal(last.storey, to);
    }
    return last.status;
}

static void test_multi_storey_a_stair_is_taken_down_faster_than_up(void **state) {
    (void)state;
    const throng_link_def stair = stair_from(0);
    throng_place *place = house_of(2, &stair, 1);
    double down[4], up[4];
    assert_int_equal(time_links(place, 1, 0, false, down), THRONG_ARRIVED);
    assert_int_equal(time_links(place, 0, 1, false, up), THRONG_ARRIVED);
    assert_between(5 / down[0], 0.55, 0.7);
    assert_between(5 / up[0], 0.42, 0.52);
    throng_place_destroy(place);
}

static void test_multi_storey_those_upstairs_change_nothing_below(void **state) {
    (void)state;
    const throng_link_def stair = stair_from(0);
    throng_place *place = house_of(2, &stair, 1);
    throng_world *worlds[2] = {world_of(def_for(place)), world_of(def_for(place))};
    throng_person_id ids[2];
    for (int i = 0; i < 2; i++)
        ids[i] = add_walker(worlds[i], (throng_point){1, 1}, (throng_point){9, 7}, THRONG_STAY);
    add_block(worlds[1], 1, (throng_point){2, 1}, 10, 100, (throng_route_id){0});
    for (int tick = 0; tick < 100; tick++) {
        for (int i = 0; i < 2; i++) run_for(worlds[i], 0.1);
        assert_between(
            distance(where(person_of(worlds[0], ids[0])), where(person_of(worlds[1], ids[1]))), 0,
            0);
    }
    assert_int_equal(person_of(worlds[1], ids[1]).status, THRONG_ARRIVED);
    assert_int_equal(throng_world_read_near(worlds[1], 0, (throng_point){5, 5}, 500, NULL, 0, 0),
                     1);
    for (int i = 0; i < 2; i++) throng_world_destroy(worlds[i]);
    throng_place_destroy(place);
}

static void test_crowds_pass_on_stacked_stairs_without_overlap_at_the_mouths(void **state) {
    (void)state;
    const throng_link_def stairs[] = {stair_from(0), stair_from(1)};
    throng_place *place = house_of(3, stairs, 2);
    throng_world *world = world_of(def_for(place));
    throng_stop bottom = box_stop(0, 0, 0, 10, 1), top = box_stop(2, 0, 0, 10, 1);
    add_block(world, 2, (throng_point){2, 3}, 10, 40, add_route(world, bottom, THRONG_LEAVE));
    add_block(world, 0, (throng_point){2, 3}, 10, 15, add_route(world, top, THRONG_LEAVE));
    watch *w = start_watching(world, place);
    assert_between(watch_to_end(w, 400), 50, 200);
    assert_int_equal(info_of(world).left, 55);
    assert_between(w->climb, 0, 0.2);
    finish_watching(w);
    destroy_stop(bottom);
    destroy_stop(top);
    throng_place_destroy(place);
}

static void test_wheelchairs_take_the_ramp_or_the_lift_or_have_no_way(void **state) {
    (void)state;
    throng_link_def links[] = {
        link_of(THRONG_STAIR, 0, (throng_point){2.5, 3}, (throng_point){6, 3}),
        link_of(THRONG_RAMP, 0, (throng_point){9, 9.4}, (throng_point){1, 9.4})};
    for (int kind = 0; kind < 3; kind++) {
        if (kind == 2)
            links[1] = link_of(THRONG_LIFT, 0, (throng_point){9, 9}, (throng_point){9, 9});
        throng_place *place = house_of(2, links, kind ? 2 : 1);
        double seconds[4];
        assert_int_equal(time_links(place, 0, 1, false, seconds), THRONG_ARRIVED);
        assert_true(seconds[0] > 0 && seconds[1] == 0);
        assert_int_equal(time_links(place, 0, 1, true, seconds),
                         kind ? THRONG_ARRIVED : THRONG_UNREACHABLE);
        assert_true(seconds[0] == 0 && (seconds[1] > 0) == (kind > 0));
        throng_place_destroy(place);
    }
}

static void test_an_escalator_carries_one_way_at_its_own_speed(void **state) {
    (void)state;
    throng_link_def link = link_of(THRONG_ESCALATOR, 0, (throng_point){2, 5}, (throng_point){6, 7});
    link.up_speed = 0.75;
    throng_place *place = house_of(2, &link, 1);
    double seconds[4];
    assert_int_equal(time_links(place, 0, 1, false, seconds), THRONG_ARRIVED);
    assert_between(sqrt(16 + 4 + 9) / seconds[0], 0.72, 0.8);
    assert_int_equal(time_links(place, 1, 0, false, seconds), THRONG_UNREACHABLE);
    throng_place_destroy(place);
}

// Sends 24 people upstairs and `down` the other way. `most` gets the most in each link at once.
static double seconds_by_services(const throng_link_def *links, uint32_t count, int down,
                                  uint32_t most[2]) {
    throng_place *place = house_of(2, links, count);
    throng_world *world = world_of(def_for(place));
    throng_stop bottom = box_stop(0, 0, 0, 10, 1), top = box_stop(1, 0, 0, 10, 1);
    add_block(world, 0, (throng_point){1, 2}, 6, 24, add_route(world, top, THRONG_LEAVE));
    add_block(world, 1, (throng_point){1, 2}, 6, down, add_route(world, bottom, THRONG_LEAVE));
    watch *w = start_watching(world, place);
    most[0] = most[1] = 0;
    while (w->under_way && info_of(world).time < 300) {
        watch_tick(w);
        uint32_t inside[3] = {0};
        for (int i = 1; i <= 24 + down; i++) inside[w->people[i].link]++;
        for (int i = 0; i < 2; i++) most[i] = inside[i + 1] > most[i] ? inside[i + 1] : most[i];
    }
    double seconds = info_of(world).time;
    assert_between(w->stride, 0, 0.25);
    finish_watching(w);
    destroy_stop(bottom);
    destroy_stop(top);
    throng_place_destroy(place);
    return seconds;
}

static void test_a_lift_takes_a_carful_at_a_time_both_ways(void **state) {
    (void)state;
    throng_link_def lift = link_of(THRONG_LIFT, 0, (throng_point){7, 7}, (throng_point){7, 7});
    lift.capacity = 8;
    lift.seconds = 10;
    uint32_t most[2];
    // Three trips up and two back, with time to get in and out.
    assert_between(seconds_by_services(&lift, 1, 0, most), 5 * 10 + 12, 5 * 10 + 45);
    assert_int_equal(most[0], 8);
    assert_between(seconds_by_services(&lift, 1, 16, most), 5 * 10 + 12, 5 * 10 + 60);
    assert_int_equal(most[0], 8);
}

static void test_people_spread_over_services_that_take_one_at_a_time(void **state) {
    (void)state;
    throng_link_def links[] = {
        link_of(THRONG_LADDER, 0, (throng_point){5, 7}, (throng_point){5, 7}),
        link_of(THRONG_LADDER, 0, (throng_point){8, 7}, (throng_point){8, 7})};
    links[0].seconds = links[1].seconds = 4;
    uint32_t most[2];
    assert_between(seconds_by_services(links, 1, 0, most), 24 * 4, 24 * 4 + 12);
    assert_between(seconds_by_services(links, 2, 0, most), 12 * 4, 12 * 4 + 20);
    assert_true(most[0] == 1 && most[1] == 1);
    assert_between(seconds_by_services(links, 1, 6, most), 30 * 4, 30 * 4 + 30);
}

static void test_crowds_at_both_ends_of_a_narrow_stair_take_turns(void **state) {
    (void)state;
    throng_link_def stair = link_of(THRONG_STAIR, 0, (throng_point){3, 7}, (throng_point){7, 7});
    stair.width = 0.9;
    throng_place *place = house_of(2, &stair, 1);
    throng_world *world = world_of(def_for(place));
    throng_stop bottom = box_stop(0, 0, 0, 10, 1), top = box_stop(1, 0, 0, 10, 1);
    add_block(world, 1, (throng_point){4, 2}, 10, 50, add_route(world, bottom, THRONG_LEAVE));
    add_block(world, 0, (throng_point){0.5, 2}, 10, 50, add_route(world, top, THRONG_LEAVE));
    watch *w = start_watching(world, place);
    assert_between(watch_to_end(w, 400), 100, 220);
    finish_watching(w);
    destroy_stop(bottom);
    destroy_stop(top);
    throng_place_destroy(place);
}

static void test_a_crowd_spreads_over_two_stairs(void **state) {
    (void)state;
    const throng_link_def links[] = {
        stair_from(0), link_of(THRONG_STAIR, 0, (throng_point){2.5, 6}, (throng_point){7.5, 6})};
    throng_place *place = house_of(2, links, 2);
    throng_world *world = world_of(def_for(place));
    throng_stop top = box_stop(1, 0, 0, 10, 1);
    add_block(world, 0, (throng_point){0.5, 0.5}, 14, 98, add_route(world, top, THRONG_LEAVE));
    watch *w = start_watching(world, place);
    uint32_t taken[99] = {0}, by_far_one = 0;
    while (w->under_way && info_of(world).time < 200) {
        watch_tick(w);
        for (int i = 1; i <= 98; i++) taken[i] = w->people[i].link ? w->people[i].link : taken[i];
    }
    for (int i = 1; i <= 98; i++) by_far_one += taken[i] == 1;
    assert_int_equal(info_of(world).left, 98);
    assert_in_range(by_far_one, 20, 49);
    finish_watching(w);
    destroy_stop(top);
    throng_place_destroy(place);
}

static void test_a_barrier_at_a_stair_sends_people_to_another(void **state) {
    (void)state;
    const throng_link_def links[] = {
        stair_from(0), link_of(THRONG_STAIR, 0, (throng_point){3, 4}, (throng_point){7, 4})};
    throng_place *place = house_of(2, links, 2);
    for (uint32_t storey = 0; storey < 2; storey++) {
        throng_world *world = world_of(def_for(place));
        throng_stop shut = box_stop(storey, storey ? 7 : 2.8, 3.3, storey ? 7.2 : 3, 4.7);
        assert_ok(throng_obstacle_add(world, storey, shut.area, NULL, &err));
        send(world, 0, 1, false);
        watch *w = start_watching(world, place);
        while (w->under_way && !w->people[1].link) watch_tick(w);
        assert_int_equal(w->people[1].link, 1);
        assert_between(watch_to_end(w, 60), 0, 60);
        finish_watching(w);
        destroy_stop(shut);
    }
    throng_place_destroy(place);
}

static void test_a_link_that_lands_nowhere_is_named(void **state) {
    (void)state;
    const struct {
        throng_link_def link;
        const char *cause;
    } cases[] = {
        {link_of(THRONG_STAIR, 0, (throng_point){5, 5}, (throng_point){12, 5}),
         "`to` end lands nowhere"},
        {link_of(THRONG_STAIR, 0, (throng_point){0, 5}, (throng_point){5, 5}),
         "`from` end lands nowhere"},
        {link_of(THRONG_LIFT, 0, (throng_point){5, 5}, (throng_point){5, -1}),
         "`to` end lands nowhere"},
        {link_of(THRONG_STAIR, 0, (throng_point){2.5, 9}, (throng_point){7.5, 9}), "runs into"},
        {link_of(THRONG_RAMP, 0, (throng_point){5, 5}, (throng_point){5, 5}), "apart on the plan"},
        {link_of(THRONG_STAIR, 1, (throng_point){2, 5}, (throng_point){7, 5}), "to_storey is 2"},
        {link_of(THRONG_STAIR, 0, (throng_point){NAN, 5}, (throng_point){7, 5}), "from.x"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const throng_link_def links[] = {stair_from(0), cases[i].link};
        throng_place *place;
        throng_error err;
        uint32_t faulty;
        assert_int_equal(build_house(2, links, 2, NULL, &faulty, &place, &err),
                         THRONG_BAD_ARGUMENT);
        assert_int_equal(faulty, 1);
        if (!strstr(err.message, cases[i].cause)) fail_now("%s\n", err.message);
    }
}

static void test_running_out_of_memory_at_any_point_leaks_nothing(void **state) {
    (void)state;
    const throng_link_def links[] = {
        stair_from(0), link_of(THRONG_LIFT, 0, (throng_point){5, 5}, (throng_point){5, 5})};
    throng_status status = THRONG_NO_MEMORY;
    for (int allowed = 0; status != THRONG_OK; allowed++) {
        ledger l = {.allowed = allowed};
        throng_allocator allocator = allocator_of(&l);
        throng_place *place;
        status = build_house(2, links, 2, &allocator, NULL, &place, NULL);
        assert_true(status == THRONG_OK || status == THRONG_NO_MEMORY);
        throng_place_destroy(place);
        assert_int_equal(l.live, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_multi_storey_a_stair_is_taken_down_faster_than_up),
        cmocka_unit_test(test_multi_storey_those_upstairs_change_nothing_below),
        cmocka_unit_test(test_crowds_pass_on_stacked_stairs_without_overlap_at_the_mouths),
        cmocka_unit_test(test_wheelchairs_take_the_ramp_or_the_lift_or_have_no_way),
        cmocka_unit_test(test_an_escalator_carries_one_way_at_its_own_speed),
        cmocka_unit_test(test_a_lift_takes_a_carful_at_a_time_both_ways),
        cmocka_unit_test(test_people_spread_over_services_that_take_one_at_a_time),
        cmocka_unit_test(test_crowds_at_both_ends_of_a_narrow_stair_take_turns),
        cmocka_unit_test(test_a_crowd_spreads_over_two_stairs),
        cmocka_unit_test(test_a_barrier_at_a_stair_sends_people_to_another),
        cmocka_unit_test(test_a_link_that_lands_nowhere_is_named),
        cmocka_unit_test(test_running_out_of_memory_at_any_point_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
