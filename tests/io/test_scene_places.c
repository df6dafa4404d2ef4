// What the keys for storeys, links, barriers and events mean.
#include <math.h>

#include "trial.h"

#define HOUSE                                                                                      \
    "place: {storeys: {ground: {walkable: [0, 0, 10, 10]},\n"                                      \
    "                  first: {walkable: [0, 0, 10, 10], z: 3}}}\n"
#define STAIR "links: {stair: {from: [2, 8, 0], to: [8, 8, 3]}}\n"
#define DOORS                                                                                      \
    "place: {walkable: [0, 0, 12, 10], obstacles: [6, 2, 6.2, 8]}\n"                               \
    "barriers: {near: {area: [6, 0, 6.2, 2], closed: true}, far: [6, 8, 6.2, 10]}\n"

// ---- Storeys and links ----

static void test_every_way_to_name_a_storey_gives_the_same_run(void **state) {
    (void)state;
    static const char text[] = HOUSE STAIR "areas: {up: {point: [2, 2], storey: first},\n"
                                           "        box: [0, 0, 4, 4]}\n"
                                           "crowds: [{at: [[2, 2, 3]], route: [[5, 2]]},\n"
                                           "         {count: 9, start: box, storey: first}]\n";
    static const char *const spellings[] = {
        "crowds.0.at=[up]",
        "crowds.0.at={point: [2, 2], storey: first}",
        "crowds.0={at: [2, 2], storey: first, route: [5, 2]}", // The route stays on the ground.
        "crowds.0.route={point: [5, 2, 0], storey: ground}",
        "crowds.1={count: 9, start: {area: box, storey: first}, storey: ground}",
        "links.stair.to={point: [8, 8], storey: first}"};
    uint64_t hash = hash_of(text, NULL);
    for (size_t i = 0; i < LENGTH(spellings); i++)
        assert_int_equal(hash_of(text, LIST(spellings[i])), hash);
    assert_int_not_equal(hash_of(text, LIST("crowds.0.route.0=[5, 2, 3]")), hash);
    assert_int_not_equal(hash_of(text, LIST("crowds.1.storey=ground")), hash);
}

static void test_each_storey_has_its_own_room_and_obstacles(void **state) {
    (void)state;
    trial t;
    // Both crowds would not fit in the start on one storey.
    begin(&t,
          load_text(HOUSE "crowds:\n- {count: 60, start: [0, 0, 4, 4], radius: 0.2}\n"
                          "- {count: 60, start: [0, 0, 4, 4], radius: 0.2, storey: first}\n",
                    LIST("place.storeys.first.obstacles=[[5, 5, 7, 7]]",
                         "place.obstacles=[[8, 8, 9, 9], {area: [8, 0, 9, 3], storey: first}]")));
    assert_everybody_has_room(&t);
    assert_true(t.people[60].z == 0 && t.people[61].z == 3);
    throng_scene_info info = info_of(t.scene);
    assert_between(throng_area_size(throng_place_ground(info.place, 0)), 98.99, 99.01);
    assert_between(throng_area_size(throng_place_ground(info.place, 1)), 92.99, 93.01);
    assert_string_equal(info.storey_names[1], "first");
    assert_null(info.storey_names[2]);
    end(&t);
}

static void test_each_kind_of_link_has_its_own_defaults(void **state) {
    (void)state;
    throng_scene *scene = load_text(
        HOUSE "links:\n  stair: {from: [2, 8], to: [8, 8, 3], speed: 0.7, up_speed: 0.4}\n"
              "  belt: {kind: escalator, from: [2, 5], to: [8, 5, 3]}\n"
              "  lift: {kind: lift, from: [2, 2], to: [2, 2, 3]}\n"
              "  gate: {kind: turnstile, from: [6, 2], to: [7, 2], one_way: yes, capacity: 2}\n",
        NULL);
    throng_link_def links[4];
    for (uint32_t i = 0; i < 4; i++)
        assert_true(throng_place_link(info_of(scene).place, i, &links[i], sizeof *links));
    assert_true(links[0].kind == THRONG_STAIR && links[0].width == 1.2 && !links[0].one_way);
    assert_true(links[0].up_speed == 0.4 && links[0].down_speed == 0.7 && links[0].to_storey == 1);
    assert_true(links[1].kind == THRONG_ESCALATOR && links[1].width == 1 && links[1].one_way);
    assert_true(links[2].kind == THRONG_LIFT && links[2].capacity == 8 && links[2].seconds == 7);
    assert_true(links[3].kind == THRONG_TURNSTILE && links[3].one_way && links[3].capacity == 2);
    assert_string_equal(info_of(scene).link_names[3], "gate");
    assert_null(info_of(scene).warnings[0]);
    throng_scene_destroy(scene);
}

static void test_what_is_likely_a_slip_gets_a_warning(void **state) {
    (void)state;
    static const char *const slips[][2] = {
        {HOUSE "links: {stair: {from: [2, 8], to: [8, 8]}}\n", "starts and ends on 'ground'"},
        {HOUSE "barriers: {door: [20, 0, 21, 1]}\n", "stops nobody"},
        {HOUSE "barriers: {b: [4, 7.6, 5, 8.4]}\n" STAIR, "put it across a mouth"},
        {HOUSE "events: [{at: 61, close: stair}]\n" STAIR, "61 s never happens"},
        {HOUSE "dt: 0.25\n", "slows the flow through doors"},
        {HOUSE "crowds: [{count: 2, route: [[1, 1], [2, 2]], choose: quickest}]\n", "{any: "},
        {HOUSE "crowds: [{count: 2, route: [{any: [[1, 1], [20, 0, 21, 1]]}]}]\n",
         "can reach alternative 2 of stop 1"},
        {HOUSE "crowds: [{count: 2, route: [{any: [[1, 1, 3], [1, 1]]}]}]\n",
         "can reach alternative 1 of stop 1"},
        {HOUSE "crowds: [{count: 9, rate: [[0, 1], [8, 0]]}]\n", "after 4 of these 9 people"}};
    for (size_t i = 0; i < LENGTH(slips); i++) {
        throng_scene *scene = load_text(slips[i][0], NULL);
        assert_non_null(info_of(scene).warnings[0]);
        assert_located(info_of(scene).warnings[0], "scene.yaml:3: warning: ", slips[i][1]);
        throng_scene_destroy(scene);
    }
}

static void test_what_only_looks_like_a_slip_gets_no_warning(void **state) {
    (void)state;
    throng_scene *scene = load_text(
        HOUSE STAIR "dt: 0.5\nsteering: {model: orca}\nevents: [{at: 60, close: mouth}]\n"
                    "barriers: {mouth: [2, 7.6, 2.3, 8.4], corner: [9.9, 9.9, 90, 90]}\n"
                    "crowds: [{count: 2, route: {any: [[1, 1, 3], [1, 1]]}, choose: quickest}]\n",
        NULL);
    assert_null(info_of(scene).warnings[0]);
    throng_scene_destroy(scene);
}

static void test_null_removes_a_link_a_barrier_or_a_crowd(void **state) {
    (void)state;
    assert_int_equal(hash_of(HOUSE STAIR "barriers: {b: {area: [0, 0, 5, 5], closed: true}}\n"
                                         "crowds: [{count: 3}, {count: 9}]\n",
                             LIST("links.stair=null", "barriers.b=null", "crowds.0=null")),
                     hash_of(HOUSE "crowds: [{count: 9}]\n", NULL));
}

static void test_turnstiles_join_the_parts_of_one_storey(void **state) {
    (void)state;
    trial t;
    begin(&t,
          load_text("place: {walkable: [0, 0, 10, 6], obstacles: [5, 0, 5.2, 6]}\n"
                    "links: {gate: {kind: turnstile, from: [4.5, 3], to: [5.7, 3], seconds: 4}}\n"
                    "crowds: [{count: 6, start: [0, 0, 4, 6], route: [[9, 0, 10, 6]]}]\n",
                    NULL));
    advance(&t, UINT64_MAX);
    assert_int_equal(t.world.left, 6);
    assert_between(t.world.time, 24, 40);
    end(&t);
}

static void test_everybody_gets_through_the_station_and_wheelchairs_take_the_lift(void **state) {
    (void)state;
    trial t;
    begin(&t, load_file(EXAMPLES "station.yaml", NULL));
    uint32_t kinds_used = 0, kinds_used_on_wheels = 0;
    while (!t.state.finished) {
        advance(&t, 1);
        for (const throng_person *p = t.people; p <= t.people + MOST_PEOPLE; p++) {
            throng_link_def link;
            if (p->link &&
                throng_place_link(info_of(t.scene).place, p->link - 1, &link, sizeof link))
                *(p->radius > 0.34 ? &kinds_used_on_wheels : &kinds_used) |= 1U << link.kind;
        }
    }
    assert_int_equal(t.world.left, info_of(t.scene).people);
    assert_true(kinds_used & 1U << THRONG_ESCALATOR);
    assert_int_equal(kinds_used_on_wheels, 1U << THRONG_TURNSTILE | 1U << THRONG_LIFT);
    end(&t);
}

// ---- Barriers and events ----

static bool is_closed(const trial *t, uint32_t index) {
    throng_barrier barrier;
    assert_true(throng_run_barrier(t->run, index, &barrier, sizeof barrier));
    return barrier.closed;
}

static void test_events_fall_on_their_ticks_in_order_of_time(void **state) {
    (void)state;
    trial t;
    begin(&t, load_text(DOORS "events:\n- {at: 0.7, open: [near, far]}\n- {at: 0.7, close: near}\n"
                              "- {at: 0.25, open: near}\n- {at: 0, close: far}\n"
                              "- {at: 0.4, open: near}\n",
                        NULL));
    for (int tick = 0; tick < 10; tick++, advance(&t, 1)) {
        assert_int_equal(is_closed(&t, 0), tick < 3 || tick >= 7);
        assert_int_equal(is_closed(&t, 1), tick < 7);
    }
    throng_barrier barrier;
    assert_true(throng_run_barrier(t.run, 1, &barrier, sizeof barrier));
    assert_string_equal(barrier.name, "far");
    assert_false(throng_run_barrier(t.run, 2, &barrier, sizeof barrier));
    end(&t);
}

static void test_people_go_round_a_closed_door_or_wait_for_it(void **state) {
    (void)state;
    static const char text[] = DOORS "crowds: [{at: [4, 1], route: [[11, 1]], speed: 1.3}]\n";
    trial t;
    begin(&t, load_text(text, NULL));
    assert_between(t.people[1].heading, 1, 1.57); // Their first route is already by the far door.
    advance(&t, UINT64_MAX);
    assert_between(t.world.time, 11, 16);
    end(&t);

    begin(&t, load_text(text, LIST("events=[{at: 1, close: far}, {at: 20, open: near}]")));
    advance(&t, 199);
    assert_true(t.people[1].status == THRONG_WAITING && t.people[1].x < 6 && !t.world.unreachable);
    advance(&t, UINT64_MAX);
    assert_int_equal(t.world.left, 1);
    end(&t);
}

#define WAYS_DOWN                                                                                  \
    HOUSE "duration: 150\nlinks: {near: {from: [2, 2, 3], to: [7, 2, 0]},\n"                       \
          "        far: {from: [7, 8, 3], to: [2, 8, 0], speed: 0.4}}\n"                           \
          "crowds: [{count: 20, storey: first, start: [0, 0, 1.8, 7], route: [[9, 0, 10, 4]]}]\n"

// Runs to the end, and returns the last time at which somebody was on the first link.
static double last_use_of_first_link(trial *t) {
    double last = 0;
    while (!t->state.finished) {
        advance(t, 1);
        for (uint32_t i = 1; i <= info_of(t->scene).people; i++)
            if (t->people[i].link == 1) last = t->world.time;
    }
    return last;
}

static const char *const kinds_of_link[] = {"links.near.kind=stair", "links.near.kind=escalator",
                                            "links.near.kind=lift", "links.near.kind=turnstile"};

// Without the crate the goal is straight ahead, so no way to it turns at a door post.
static void test_a_shared_stop_is_reached_round_a_crate_behind_a_door(void **state) {
    (void)state;
    trial t;
    begin(&t, load_text("duration: 30\n"
                        "place: {walkable: [0, 0, 20, 10], obstacles: [[10, 0, 10.2, 4.5], [10, "
                        "5.5, 10.2, 10]]}\n"
                        "barriers: {crate: {area: [12, 4, 13, 6], closed: true}}\n"
                        "crowds: [{at: [[7.1, 5.07], [4, 5]], route: [[17, 5]], radius: 0.2}]\n",
                        NULL));
    advance(&t, UINT64_MAX);
    assert_int_equal(t.world.left, 2);
    end(&t);
}

static void test_nobody_takes_a_closed_link(void **state) {
    (void)state;
    for (size_t i = 0; i < LENGTH(kinds_of_link); i++) {
        trial t;
        begin(&t, load_text(WAYS_DOWN, LIST(kinds_of_link[i], "links.near.closed=true")));
        assert_true(is_closed(&t, 0) && is_closed(&t, 1));
        assert_true(last_use_of_first_link(&t) == 0);
        assert_int_equal(t.world.left, 20);
        end(&t);
    }
}

static void test_a_link_that_closes_lets_off_those_who_are_on_it(void **state) {
    (void)state;
    for (size_t i = 0; i < LENGTH(kinds_of_link); i++) {
        trial t;
        begin(&t, load_text(WAYS_DOWN, LIST(kinds_of_link[i], "events=[{at: 5, close: near}]")));
        assert_between(last_use_of_first_link(&t), 5, 25);
        assert_int_equal(t.world.left, 20);
        assert_true(is_closed(&t, 0) && is_closed(&t, 1));
        end(&t);
    }
}

static void test_people_wait_for_the_only_link_to_open(void **state) {
    (void)state;
    for (size_t i = 0; i < LENGTH(kinds_of_link); i++) {
        trial t;
        begin(&t,
              load_text(WAYS_DOWN, LIST(kinds_of_link[i], "links.far=null",
                                        "events=[{at: 0, close: near}, {at: 30, open: near}]")));
        advance(&t, 299);
        assert_true(t.world.left == 0 && t.world.unreachable == 0);
        advance(&t, UINT64_MAX);
        assert_int_equal(t.world.left, 20);
        end(&t);
    }
}

static void test_nobody_starts_in_a_closed_barrier(void **state) {
    (void)state;
    static const char text[] = ROOM "barriers: {cage: {area: [2, 2, 8, 8], closed: true}}\n"
                                    "crowds: [{count: 40, radius: 0.2}]\n";
    static const char *const settings[] = {"seed=2", "crowds.0.count=300", "crowds.0.rate=1e6",
                                           "crowds.0.group=4"};
    for (size_t i = 0; i < LENGTH(settings); i++) {
        trial t;
        begin(&t, load_text(text, LIST(settings[i])));
        assert_true(t.world.count >= 1);
        advance(&t, t.state.not_entered > 0);
        assert_int_equal(t.state.not_entered, 0);
        for (const throng_person *p = t.people + 1; p->serial; p++)
            assert_between(hypot(fmax(fabs(p->x - 5) - 3, 0), fmax(fabs(p->y - 5) - 3, 0)), 0.198,
                           3);
        end(&t);
    }
}

static void test_those_due_inside_a_barrier_enter_when_it_opens(void **state) {
    (void)state;
    trial t;
    begin(&t, load_text(ROOM
                        "barriers: {cage: {area: [2, 2, 8, 8], closed: true}}\n"
                        "events: [{at: 2, open: cage}]\n"
                        "crowds: [{count: 1, start: [3, 3, 4, 4], rate: 1}, {at: [6, 6], rate: 1}]",
                        NULL));
    advance(&t, 19);
    assert_int_equal(t.world.count, 0);
    advance(&t, 1);
    assert_int_equal(t.world.count, 2);
    end(&t);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sandbox_test(test_every_way_to_name_a_storey_gives_the_same_run),
        sandbox_test(test_each_storey_has_its_own_room_and_obstacles),
        sandbox_test(test_each_kind_of_link_has_its_own_defaults),
        sandbox_test(test_what_is_likely_a_slip_gets_a_warning),
        sandbox_test(test_turnstiles_join_the_parts_of_one_storey),
        sandbox_test(test_everybody_gets_through_the_station_and_wheelchairs_take_the_lift),
        sandbox_test(test_events_fall_on_their_ticks_in_order_of_time),
        sandbox_test(test_people_go_round_a_closed_door_or_wait_for_it),
        sandbox_test(test_what_only_looks_like_a_slip_gets_no_warning),
        sandbox_test(test_null_removes_a_link_a_barrier_or_a_crowd),
        sandbox_test(test_a_shared_stop_is_reached_round_a_crate_behind_a_door),
        sandbox_test(test_nobody_takes_a_closed_link),
        sandbox_test(test_a_link_that_closes_lets_off_those_who_are_on_it),
        sandbox_test(test_people_wait_for_the_only_link_to_open),
        sandbox_test(test_nobody_starts_in_a_closed_barrier),
        sandbox_test(test_those_due_inside_a_barrier_enter_when_it_opens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
