// What the keys for a crowd's behaviour mean.
#include <math.h>

#include "scene/scene.h"
#include "trial.h"

// ---- Entering ----

static void test_a_rate_follows_straight_lines_between_its_points(void **state) {
    (void)state;
    trial t;
    begin(&t, load_text(ROOM "crowds: [{rate: [[2, 0], [6, 10], [6, 0], [8, 0], [8, 5], [12, 0]]}]",
                        NULL));
    assert_int_equal(info_of(t.scene).people, 30);
    static const uint64_t entered_by_second[] = {0, 0, 0, 2, 6, 12, 20, 20, 21, 25, 28, 30, 30};
    for (size_t i = 0; i < LENGTH(entered_by_second); i++, advance(&t, 10))
        assert_int_equal(t.world.added, entered_by_second[i]);
    end(&t);
}

static void test_from_time_holds_a_crowd_back(void **state) {
    (void)state;
    trial t;
    begin(&t, load_text(ROOM "crowds: [{count: 20, from_time: 0.7},\n"
                             "         {count: 3, from_time: 2, rate: 1}]",
                        NULL));
    for (int tick = 0; tick < 40; tick++, advance(&t, 1))
        assert_int_equal(t.world.added, 20 * (tick >= 7) + (tick >= 20) + (tick >= 30));
    end(&t);
}

static void test_a_newcomer_keeps_off_somebody_who_is_just_leaving(void **state) {
    (void)state;
    trial t;
    // Each leaves on their first tick, from the only spot that the next could take.
    begin(&t, load_text(ROOM "crowds: [{count: 20, start: [5, 5, 5.1, 5.1], rate: 10,\n"
                             "          route: [[4, 4, 6, 6]]}]",
                        NULL));
    for (; !t.state.finished; advance(&t, 1)) assert_everybody_has_room(&t);
    assert_int_equal(t.world.left, 20);
    end(&t);
}

// ---- Delays, waits and choices ----

static void test_each_person_sets_off_after_their_own_delay(void **state) {
    (void)state;
    trial t;
    begin(&t,
          load_text("place: {walkable: [0, 0, 40, 60]}\ncrowds: [{count: 30, start: [0, 0, 2, 60],"
                    " route: [[39, 0, 40, 60]], delay: {min: 2, max: 8}}]",
                    NULL));
    double set_off[31] = {0}, first = 99, last = 0;
    while (t.world.time < 9) {
        advance(&t, 1);
        for (int i = 1; i <= 30; i++)
            if (set_off[i] == 0 && t.people[i].status == THRONG_WALKING) set_off[i] = t.world.time;
    }
    for (uint32_t i = 1; i <= 30; i++) {
        double delay = throng_crowd_delay(t.scene->crowds, 1, i - 1);
        assert_between(set_off[i], delay - 0.11, delay + 0.11);
        first = fmin(first, delay);
        last = fmax(last, delay);
    }
    assert_between(first, 2, 3);
    assert_between(last, 7, 8);
    end(&t);
}

static double time_to_clear(const char *text, const char *const *settings) {
    trial t;
    begin(&t, load_text(text, settings));
    advance(&t, UINT64_MAX);
    assert_int_equal(t.world.left, info_of(t.scene).people);
    double time = t.world.time;
    end(&t);
    return time;
}

static void test_people_wait_at_a_stop(void **state) {
    (void)state;
    static const char text[] = ROOM "crowds: [{at: [1, 5], speed: 1.3, route: [[5, 5], [9, 5]]}]";
    double direct = time_to_clear(text, NULL);
    assert_between(time_to_clear(text, LIST("crowds.0.route.0={point: [5, 5], wait: 10}")) - direct,
                   9, 12);
    assert_between(time_to_clear(text, LIST("crowds.0.route.0={any: [[5, 5], [9, 9]], wait: 10}")) -
                       direct,
                   9, 12);
}

static void test_any_sends_each_person_to_their_nearest(void **state) {
    (void)state;
    assert_between(time_to_clear(ROOM "crowds: [{at: [[3, 2], [7, 8]], speed: 1,\n"
                                      "          route: {any: [[0, 0, 1, 10], [9, 0, 10, 10]]}}]",
                                 NULL),
                   2, 3.5);
}

static void test_weighing_queues_clears_a_hall_sooner(void **state) {
    (void)state;
    char *text = read_file(EXAMPLES "exit_choice.yaml", NULL);
    assert_between(time_to_clear(text, NULL) / time_to_clear(text, LIST("crowds.0.choose=nearest")),
                   0.4, 0.75);
    free(text);
}

static void test_stops_on_the_same_ground_share_an_area(void **state) {
    (void)state;
    throng_scene *scene = load_text(
        ROOM "areas: {exit: [0, 0, 1, 2], way_out: exit}\ncrowds: [{count: 1, route: [exit,\n"
             "  {area: way_out, wait: 1}, [0, 0, 1, 2], {any: [exit, [0, 0, 1, 3]]}]}]",
        NULL);
    const throng_stop *stops = scene->crowds->stops;
    for (int i = 1; i < 4; i++) assert_ptr_equal(stops[i].area, stops[0].area);
    assert_ptr_not_equal(stops[4].area, stops[0].area);
    assert_true(!stops[3].alternative && stops[4].alternative);
    throng_scene_destroy(scene);
}

// ---- Bodies and ranks ----

static throng_person_def person_in(const throng_scene *scene, uint32_t index) {
    return throng_crowd_person(scene->crowds, &scene->world, index, (throng_point){0});
}

static void test_min_and_max_give_an_even_spread(void **state) {
    (void)state;
    throng_scene *scene =
        load_text(ROOM "crowds: [{count: 1000, rate: 1, speed: {min: 1, max: 2},\n"
                       "  radius: {mean: 0.2, sd: 0.1, min: 0.15, max: 0.22}}]",
                  NULL);
    int quarters[4] = {0};
    for (uint32_t i = 0; i < 1000; i++) {
        throng_person_def person = person_in(scene, i);
        assert_between(person.radius, 0.15, 0.22);
        assert_between(person.speed, 1, 1.999999);
        quarters[(int)((person.speed - 1) * 4)]++;
    }
    for (int i = 0; i < 4; i++) assert_in_range(quarters[i], 200, 300);
    throng_scene_destroy(scene);
}

static void test_mobility_has_its_shares_and_sets_what_the_scene_leaves_out(void **state) {
    (void)state;
    static const char text[] =
        ROOM "crowds: [{count: 100, rate: 1, mobility: {impaired: 0.2, wheelchair: 0.1}}]";
    throng_scene *scene = load_text(text, NULL);
    int wheelchairs = 0, slow = 0;
    for (uint32_t i = 0; i < 100; i++) {
        throng_person_def person = person_in(scene, i);
        wheelchairs += person.wheelchair != 0;
        slow += person.speed >= 0.46 && person.speed <= 0.76;
        assert_int_equal(person.radius == 0.35, person.wheelchair);
    }
    assert_in_range(wheelchairs, 8, 12);
    assert_in_range(slow, 28, 34); // A few of the very old are as slow.
    throng_scene_destroy(scene);

    scene =
        load_text(text, LIST("crowds.0={count: 1, mobility: wheelchair, speed: 2, radius: 0.3}"));
    throng_person_def person = person_in(scene, 0);
    assert_true(person.wheelchair && person.speed == 2 && person.radius == 0.3);
    throng_scene_destroy(scene);
}

static void test_a_pinned_person_is_not_moved_even_by_one_with_priority(void **state) {
    (void)state;
    trial t;
    begin(&t, load_text(ROOM "duration: 15\ncrowds: [{at: [5, 5], rank: pinned},\n"
                             "  {at: [1, 5], route: [[9, 5]], rank: priority}]",
                        NULL));
    assert_int_equal(t.scene->crowds[1].rank, THRONG_PRIORITY);
    advance(&t, UINT64_MAX);
    assert_true(t.world.left == 1 && distance(t.people[1], 5, 5) == 0);
    end(&t);
}

// ---- Groups ----

static double width_of_group(const throng_person *members, uint32_t size) {
    double width = 0;
    for (uint32_t i = 0; i < size * size; i++)
        width = fmax(width, distance(members[i / size], members[i % size].x, members[i % size].y));
    return width;
}

static void test_a_group_starts_together_on_one_side_of_a_wall(void **state) {
    (void)state;
    trial t;
    begin(&t, load_text("place: {walkable: [0, 0, 6, 60], obstacles: [3, 0, 3.01, 60]}\n"
                        "crowds: [{count: 200, group: {min: 2, max: 5}}, {count: 50}]",
                        NULL));
    assert_everybody_has_room(&t);
    uint32_t sizes_seen = 0;
    for (uint32_t first = 0, size; first < 200; first += size) {
        size = throng_crowd_group_size(t.scene->crowds, 1, first);
        const throng_person *members = &t.people[first + 1];
        assert_between(width_of_group(members, size), 0, 2.5);
        for (uint32_t i = 1; i < size; i++) assert_int_equal(members[i].x < 3, members[0].x < 3);
        if (first + size < 200) sizes_seen |= 1U << size;
    }
    assert_int_equal(sizes_seen, 0x3c);
    end(&t);
}

static void test_groups_find_room_in_a_full_start(void **state) {
    (void)state;
    trial t;
    begin(&t, load_text(ROOM "crowds: [{count: 500, group: 4, radius: 0.2}]", NULL));
    assert_everybody_has_room(&t);
    for (uint32_t i = 1; i < 500; i += 4) assert_between(width_of_group(&t.people[i], 4), 0, 2.5);
    end(&t);
}

static void test_a_group_enters_sets_off_and_walks_together(void **state) {
    (void)state;
    trial t;
    begin(&t, load_text("place: {walkable: [0, 0, 40, 10]}\nduration: 99\n"
                        "crowds: [{count: 12, group: 4, rate: 0.5, start: [0, 0, 3, 10],\n"
                        "  route: [[39, 0, 40, 10]], speed: {min: 0.8, max: 1.6},\n"
                        "  delay: {min: 0, max: 9}}]",
                        NULL));
    for (; !t.state.finished; advance(&t, 1)) {
        assert_int_equal(t.world.added, 4 + 4 * (t.world.ticks >= 80) + 4 * (t.world.ticks >= 160));
        for (const throng_person *m = t.people + 1; m <= t.people + 12; m += 4)
            if (m[0].serial && m[1].serial && m[2].serial && m[3].serial)
                assert_between(width_of_group(m, 4), 0, 4);
    }
    assert_int_equal(t.world.left, 12);
    end(&t);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandbox_test(test_a_rate_follows_straight_lines_between_its_points),
        sandbox_test(test_from_time_holds_a_crowd_back),
        sandbox_test(test_a_newcomer_keeps_off_somebody_who_is_just_leaving),
        sandbox_test(test_each_person_sets_off_after_their_own_delay),
        sandbox_test(test_people_wait_at_a_stop),
        sandbox_test(test_any_sends_each_person_to_their_nearest),
        sandbox_test(test_weighing_queues_clears_a_hall_sooner),
        sandbox_test(test_stops_on_the_same_ground_share_an_area),
        sandbox_test(test_min_and_max_give_an_even_spread),
        sandbox_test(test_mobility_has_its_shares_and_sets_what_the_scene_leaves_out),
        sandbox_test(test_a_pinned_person_is_not_moved_even_by_one_with_priority),
        sandbox_test(test_a_group_starts_together_on_one_side_of_a_wall),
        sandbox_test(test_groups_find_room_in_a_full_start),
        sandbox_test(test_a_group_enters_sets_off_and_walks_together),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
