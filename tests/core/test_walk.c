// How the `walk` model behaves among other people.
#include "watch.h"

// People a second, from the 15th through the door to the 135th.
static double flow_through_door(double width) {
    throng_place *place = two_rooms((const double[][2]){{5, width}}, 1, 0.2);
    throng_world *world = world_of(def_for(place));
    throng_stop exit = box_stop(0, 13, 0, 14, 10);
    add_block(world, 0, (throng_point){3, 0.8}, 10, 150, add_route(world, exit, THRONG_LEAVE));
    watch *w = start_watching(world, place);
    double seconds = 0;
    while (info_of(world).left < 135 && seconds < 200) {
        seconds += info_of(world).left < 15 ? 0 : 0.1;
        watch_tick(w);
    }
    finish_watching(w);
    destroy_stop(exit);
    throng_place_destroy(place);
    return 120 / seconds;
}

static void test_doors_pass_as_many_people_as_real_ones(void **state) {
    (void)state;
    for (int i = 0; i < 3; i++)
        assert_between(flow_through_door(0.8 + 1.1 * i) / (0.8 + 1.1 * i), 1.6, 2.6);
}

static void test_two_crowds_share_a_passage_one_body_wide(void **state) {
    (void)state;
    throng_place *place = two_rooms((const double[][2]){{5, 0.56}}, 1, 4);
    throng_world *world = world_of(def_for(place));
    throng_stop east = box_stop(0, 22, 0, 24, 10), west = box_stop(0, 0, 0, 2, 10);
    add_block(world, 0, (throng_point){7, 4}, 3, 9, add_route(world, east, THRONG_LEAVE));
    add_block(world, 0, (throng_point){15, 4}, 3, 9, add_route(world, west, THRONG_LEAVE));
    watch *w = start_watching(world, place);
    assert_between(watch_to_end(w, 150), 15, 120);
    finish_watching(w);
    destroy_stop(east);
    destroy_stop(west);
    throng_place_destroy(place);
}

static void test_a_fast_walker_overtakes_a_slow_one(void **state) {
    (void)state;
    throng_place *place = empty_room(40, 2);
    throng_world *world = world_of(def_for(place));
    throng_person_id slow =
        add_walker(world, (throng_point){5, 1}, (throng_point){39, 1}, THRONG_STAY);
    add_walker(world, (throng_point){1, 1}, (throng_point){27, 1}, THRONG_STAY);
    assert_ok(throng_person_set_speed(world, slow, 0.6, &err));
    watch *w = start_watching(world, place);
    watch_for(w, 23);
    assert_int_equal(w->people[2].status, THRONG_ARRIVED);
    assert_between(w->overlap, 0, 0);
    finish_watching(w);
    throng_place_destroy(place);
}

static void test_two_who_meet_head_on_pass_early_smoothly_and_on_the_right(void **state) {
    (void)state;
    throng_place *place = empty_room(20, 6);
    throng_world *world = world_of(def_for(place));
    add_walker(world, (throng_point){2, 3}, (throng_point){18, 3}, THRONG_LEAVE);
    add_walker(world, (throng_point){18, 3}, (throng_point){2, 3}, THRONG_LEAVE);
    watch *w = start_watching(world, place);
    watch_for(w, 2);
    while (w->people[1].x < w->people[2].x) {
        throng_person before = w->people[1];
        watch_tick(w);
        assert_between(w->people[1].vx, 0.9, 1.31);
        assert_between(hypotf(w->people[1].vx - before.vx, w->people[1].vy - before.vy) / 0.1, 0,
                       2);
    }
    assert_between(w->people[2].y - w->people[1].y, 0.45, 1);
    finish_watching(w);
    throng_place_destroy(place);
}

static void test_people_sent_to_one_point_gather_round_it_and_stay_still(void **state) {
    (void)state;
    throng_place *place = empty_room(30, 20);
    throng_world *world = world_of(def_for(place));
    const throng_point goal = {20, 10};
    add_block(world, 0, (throng_point){2, 8}, 10, 50,
              add_route(world, (throng_stop){.point = goal}, THRONG_STAY));
    watch *w = start_watching(world, place);
    assert_between(watch_to_end(w, 60), 10, 40);
    watch_for(w, 15);
    assert_between(w->last_move, 0, 45);
    for (int i = 1; i <= 50; i++) {
        assert_int_equal(w->people[i].status, THRONG_ARRIVED);
        assert_between(distance(where(w->people[i]), goal), 0, 3.2);
    }
    finish_watching(w);
    throng_place_destroy(place);
}

static void test_a_crowd_that_stays_in_an_area_fills_it_and_stands_still(void **state) {
    (void)state;
    throng_place *place = empty_room(40, 20);
    throng_world *world = world_of(def_for(place));
    throng_stop yard = box_stop(0, 30, 6, 38, 14);
    add_block(world, 0, (throng_point){2, 4}, 8, 150, add_route(world, yard, THRONG_STAY));
    watch *w = start_watching(world, place);
    watch_for(w, 120);
    assert_between(w->last_move, 30, 110);
    int inside = 0; // Later arrivals may leave one or two just outside.
    for (int i = 1; i <= 150; i++)
        inside += fmax(fabs(w->people[i].x - 34), fabs(w->people[i].y - 10)) < 4.2;
    assert_in_range(inside, 143, 150);
    finish_watching(w);
    destroy_stop(yard);
    throng_place_destroy(place);
}

static void test_a_heap_comes_apart_calmly_and_stops(void **state) {
    (void)state;
    throng_place *place = empty_room(20, 20);
    throng_world *world = world_of(def_for(place));
    for (int i = 0; i < 60; i++) add_person(world, (throng_point){10, 10}, 0.2);
    watch *w = start_watching(world, place);
    watch_for(w, 8);
    w->overlap = 0;
    watch_for(w, 12);
    assert_between(w->last_move, 1, 15);
    assert_between(w->stride, 0, 0.1);
    finish_watching(w);
    throng_place_destroy(place);
}

static void test_standing_crowds_make_way_and_the_pinned_do_not(void **state) {
    (void)state;
    throng_place *place = empty_room(7, 14);
    throng_world *world = world_of(def_for(place));
    throng_point spots[100];
    for (int i = 0; i < 100; i++) {
        div_t cell = div(i, 10);
        spots[i] = (throng_point){0.35 + 0.7 * cell.rem, 3.85 + 0.7 * cell.quot};
        throng_person_id id = add_person(world, spots[i], 0.2);
        if (i % 20 == 2) assert_ok(throng_person_set_rank(world, id, THRONG_PINNED, &err));
    }
    throng_person_id id =
        add_walker(world, (throng_point){3.2, 1}, (throng_point){3.2, 13}, THRONG_STAY);
    assert_ok(throng_person_set_rank(world, id, THRONG_PRIORITY, &err));
    watch *w = start_watching(world, place);
    assert_between(watch_to_end(w, 30), 9, 20);
    watch_for(w, 10);
    for (int i = 0; i < 100; i++)
        assert_between(distance(where(w->people[i + 1]), spots[i]), 0, i % 20 == 2 ? 1e-4 : 0.2);
    finish_watching(w);
    throng_place_destroy(place);
}

static void test_somebody_standing_in_a_door_lets_others_by(void **state) {
    (void)state;
    throng_place *place = two_rooms((const double[][2]){{5, 0.6}}, 1, 0.4);
    throng_world *world = world_of(def_for(place));
    add_person(world, (throng_point){10.2, 5}, 0.2);
    add_walker(world, (throng_point){6, 5}, (throng_point){16, 5}, THRONG_LEAVE);
    watch *w = start_watching(world, place);
    assert_between(watch_to_end(w, 30), 7, 16);
    watch_for(w, 5);
    assert_between(distance(where(w->people[1]), (throng_point){10.2, 5}), 0, 0.2);
    finish_watching(w);
    throng_place_destroy(place);
}

static void test_a_large_body_is_solid_in_a_crowd_of_small_ones(void **state) {
    (void)state;
    throng_place *place = empty_room(30, 5);
    throng_world *world = world_of(def_for(place));
    throng_stop exit = box_stop(0, 0, 0, 1, 5);
    add_block(world, 0, (throng_point){12, 0.4}, 20, 160, add_route(world, exit, THRONG_LEAVE));
    for (int i = 0; i < 2; i++) {
        throng_person_id id = add_person(world, (throng_point){3 + 4 * i, 2.5}, 0.8 + 0.7 * i);
        assert_ok(
            throng_person_set_goal(world, id, 0, (throng_point){28, 2.5}, THRONG_LEAVE, &err));
    }
    watch *w = start_watching(world, place);
    assert_between(watch_to_end(w, 300), 20, 300);
    finish_watching(w);
    destroy_stop(exit);
    throng_place_destroy(place);
}

static void test_nobody_stays_wedged_between_a_pinned_person_and_a_wall(void **state) {
    (void)state;
    throng_place *place = empty_room(20, 6);
    for (int i = 0; i < 8; i++) {
        throng_world *world = world_of(def_for(place));
        double off_wall = 0.45 + 0.02 * i, y = i % 2 ? 0.25 : 5.75;
        throng_person_id post =
            add_person(world, (throng_point){10, i % 2 ? off_wall : 6 - off_wall}, 0.2);
        assert_ok(throng_person_set_rank(world, post, THRONG_PINNED, &err));
        add_walker(world, (throng_point){14, y}, (throng_point){4, y}, THRONG_LEAVE);
        watch *w = start_watching(world, place);
        assert_between(watch_to_end(w, 30), 7, 15);
        finish_watching(w);
    }
    throng_place_destroy(place);
}

static void test_a_row_of_pinned_people_is_walked_round(void **state) {
    (void)state;
    throng_place *place = empty_room(20, 20);
    throng_world *world = world_of(def_for(place));
    for (int i = -3; i <= 3; i++)
        assert_ok(throng_person_set_rank(
            world, add_person(world, (throng_point){10, 10 + 0.5 * i}, 0.2), THRONG_PINNED, &err));
    add_walker(world, (throng_point){4, 10}, (throng_point){16, 10}, THRONG_LEAVE);
    watch *w = start_watching(world, place);
    assert_between(watch_to_end(w, 40), 9, 25);
    finish_watching(w);
    throng_place_destroy(place);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_doors_pass_as_many_people_as_real_ones),
        cmocka_unit_test(test_two_crowds_share_a_passage_one_body_wide),
        cmocka_unit_test(test_a_fast_walker_overtakes_a_slow_one),
        cmocka_unit_test(test_two_who_meet_head_on_pass_early_smoothly_and_on_the_right),
        cmocka_unit_test(test_people_sent_to_one_point_gather_round_it_and_stay_still),
        cmocka_unit_test(test_a_crowd_that_stays_in_an_area_fills_it_and_stands_still),
        cmocka_unit_test(test_a_heap_comes_apart_calmly_and_stops),
        cmocka_unit_test(test_standing_crowds_make_way_and_the_pinned_do_not),
        cmocka_unit_test(test_somebody_standing_in_a_door_lets_others_by),
        cmocka_unit_test(test_a_large_body_is_solid_in_a_crowd_of_small_ones),
        cmocka_unit_test(test_nobody_stays_wedged_between_a_pinned_person_and_a_wall),
        cmocka_unit_test(test_a_row_of_pinned_people_is_walked_round),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
