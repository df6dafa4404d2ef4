// What `elastic`, `social-force`, `boids` and `vision` do, alone and mixed with the other models.
#include <string.h>

#include "scenes.h"

#define PI 3.14159265358979323846

static const throng_model models[] = {THRONG_ELASTIC, THRONG_SOCIAL_FORCE, THRONG_BOIDS,
                                      THRONG_VISION};

static throng_person_id add_as(throng_world *world, throng_model model, throng_point at,
                               double heading, throng_route_id route) {
    throng_person_def def;
    throng_person_def_init(&def);
    def.position = at;
    def.heading = heading;
    def.route = route;
    def.model = model;
    throng_person_id id;
    assert_ok(throng_person_add(world, &def, &id, &err));
    return id;
}

static throng_world *small_world(const throng_place *place) {
    throng_world_def def = def_for(place);
    def.capacity = 256;
    return world_of(def);
}

// The mean, over people, of the squared excess of one direction in the strip 0.6 m wide along their
// line (Rex and Loewen 2007). It is 1 for perfect lanes.
static double lane_order(const throng_world *world, double x0, double x1) {
    throng_person people[256];
    uint32_t count = throng_world_read(world, people, 256, sizeof *people), counted = 0;
    double sum = 0;
    for (const throng_person *p = people; p < people + count; p++) {
        double excess = 0, all = 0;
        for (const throng_person *q = people; q < people + count; q++) {
            if (q->x < x0 || q->x > x1 || fabs(q->y - p->y) > 0.3) continue;
            excess += q->aim_x > 0 ? 1 : -1;
            all++;
        }
        if (p->x < x0 || p->x > x1) continue;
        sum += excess * excess / (all * all);
        counted++;
    }
    return sum / counted;
}

static void test_social_force_forms_lanes_in_counterflow(void **state) {
    (void)state;
    throng_place *place = empty_room(400, 6);
    throng_world *world = small_world(place);
    throng_area *ends[2];
    throng_route_id routes[2];
    for (int i = 0; i < 2; i++) {
        assert_ok(
            throng_area_create_box((throng_box){399 * i, 0, 399 * i + 1, 6}, NULL, &ends[i], &err));
        routes[i] = add_route(world, (throng_stop){.kind = THRONG_STOP_AREA, .area = ends[i]},
                              THRONG_LEAVE);
    }
    // 0.6 a square metre, well mixed. The middle holds both streams for half a minute.
    uint64_t dice = 3;
    for (int i = 0; i < 252; i++) {
        int column = i / 6;
        throng_point at = {165 + column * 5 / 3.0 + roll(&dice, -0.5, 0.5),
                           i % 6 + roll(&dice, 0.25, 0.75)};
        add_as(world, THRONG_SOCIAL_FORCE, at, NAN, routes[roll(&dice, 0, 1) < 0.5]);
    }
    run_for(world, 0.1);
    double before = lane_order(world, 190, 210);
    run_for(world, 20);
    double after = lane_order(world, 190, 210);
    print_message("the order of lanes goes from %.2f to %.2f\n", before, after);
    assert_between(before, 0, 0.25);
    assert_between(after, 0.6, 1);
    throng_world_destroy(world);
    for (int i = 0; i < 2; i++) throng_area_destroy(ends[i]);
    throng_place_destroy(place);
}

// The length of the mean heading of those within `range`, averaged over people.
static double polarisation(const throng_world *world, double range) {
    throng_person people[256];
    uint32_t count = throng_world_read(world, people, 256, sizeof *people);
    throng_point ways[256];
    for (uint32_t i = 0; i < count; i++)
        ways[i] = (throng_point){cosf(people[i].heading), sinf(people[i].heading)};
    double total = 0;
    for (const throng_person *p = people; p < people + count; p++) {
        throng_point sum = {0, 0};
        uint32_t near = 0;
        for (uint32_t i = 0; i < count; i++) {
            if (fabs(people[i].x - p->x) > range || fabs(people[i].y - p->y) > range) continue;
            sum = (throng_point){sum.x + ways[i].x, sum.y + ways[i].y};
            near++;
        }
        total += hypot(sum.x, sum.y) / near;
    }
    return total / count;
}

// As many as the def's capacity, a metre apart, round (20, 20).
static throng_world *flock(throng_world_def def, uint64_t dice) {
    def.model = THRONG_BOIDS;
    throng_world *world = world_of(def);
    uint32_t side = (uint32_t)sqrt(def.capacity);
    for (uint32_t i = 0; i < def.capacity; i++) {
        uint32_t row = i / side;
        throng_point at = {20 - side / 2.0 + i % side, 20 - side / 2.0 + row};
        add_as(world, THRONG_WORLDS_MODEL, at, roll(&dice, -PI, PI), (throng_route_id){0});
    }
    return world;
}

// A large crowd breaks into flocks, each of which is aligned. One whose members all see each other
// goes one way.
static void test_boids_align_from_random_headings(void **state) {
    (void)state;
    throng_place *place = empty_room(40, 40);
    throng_world_def def = def_for(place);
    def.capacity = 100;
    throng_world *world = flock(def, 4);
    def.alignment = 0;
    throng_world *control = flock(def, 4);
    double before = polarisation(world, 3);
    run_for(world, 10);
    run_for(control, 10);
    double after = polarisation(world, 3), without = polarisation(control, 3);
    print_message("order among neighbours goes from %.2f to %.2f, or %.2f with no alignment\n",
                  before, after, without);
    assert_between(before, 0, 0.3);
    assert_between(after, 0.95, 1);
    assert_between(without, 0, 0.5);
    for (int look = 0; look < 30; look++) {
        run_for(world, 1);
        assert_between(deepest_in_wall(world, place), -100, 0.01);
    }
    throng_world_destroy(control);
    throng_world_destroy(world);

    def = def_for(place);
    def.capacity = def.neighbours = 25;
    def.range = 10;
    for (uint64_t seed = 1; seed <= 5; seed++) {
        world = flock(def, seed);
        before = polarisation(world, 40);
        run_for(world, 10);
        print_message("order among all goes from %.2f to %.3f\n", before, polarisation(world, 40));
        assert_between(before, 0, 0.4);
        assert_between(polarisation(world, 40), 0.95, 1);
        throng_world_destroy(world);
    }
    throng_place_destroy(place);
}

// Two who meet on exactly one line.
typedef struct meeting {
    double slowest, closest, last_speed;
} meeting;

static meeting meet(throng_model model, uint32_t rays) {
    throng_place *place = empty_room(30, 10);
    throng_world_def def = def_for(place);
    def.capacity = 2;
    def.model = model;
    def.rays = rays;
    throng_world *world = world_of(def);
    throng_person_id a =
        add_walker(world, (throng_point){10, 5}, (throng_point){29, 5}, THRONG_STAY);
    throng_person_id b =
        add_walker(world, (throng_point){20, 5}, (throng_point){1, 5}, THRONG_STAY);
    meeting m = {INFINITY, INFINITY, 0};
    run_for(world, 2);
    for (int tick = 0; tick < 100; tick++) {
        run_for(world, 0.1);
        throng_person p = person_of(world, a);
        m = (meeting){fmin(m.slowest, p.vx),
                      fmin(m.closest, distance(where(p), where(person_of(world, b)))), p.vx};
    }
    throng_world_destroy(world);
    throng_place_destroy(place);
    return m;
}

static void test_those_who_see_pass_and_those_who_bounce_recover(void **state) {
    (void)state;
    meeting seeing = meet(THRONG_VISION, 15), turning = meet(THRONG_ELASTIC, 15);
    meeting blind = meet(THRONG_ELASTIC, 1);
    assert_between(seeing.slowest, 1, 1.3);
    assert_between(seeing.closest, 0.4, 0.8);
    assert_between(turning.slowest, 0.8, 1.3);
    assert_between(blind.slowest, -1.31, -1.2);
    assert_between(blind.last_speed, 1.27, 1.31);
}

static throng_place *two_rooms(void) {
    floor_plan p = {0};
    add_box(&p, THRONG_OUTLINE, 0, 0, 20, 10);
    add_box(&p, THRONG_OBSTACLE, 10, 0, 10.2, 4.5);
    add_box(&p, THRONG_OBSTACLE, 10, 5.5, 10.2, 10);
    return place_of(&p);
}

static throng_world *crowd_at_door(const throng_place *place, throng_model model) {
    throng_world *world = small_world(place);
    throng_area *crate;
    assert_ok(throng_area_create_box((throng_box){7, 4, 8, 6}, NULL, &crate, &err));
    assert_ok(throng_obstacle_add(world, 0, crate, NULL, &err));
    throng_area_destroy(crate);
    throng_route_id route = add_route(world, (throng_stop){.point = {17, 5}}, THRONG_STAY);
    for (int i = 0; i < 36; i++) {
        int row = i / 6;
        add_as(world, model, (throng_point){1 + i % 6, 2.5 + row}, NAN, route);
    }
    return world;
}

static void test_every_model_gets_through_a_door_and_comes_to_rest(void **state) {
    (void)state;
    throng_place *place = two_rooms();
    for (size_t i = 0; i < sizeof models / sizeof *models; i++) {
        throng_world *world = crowd_at_door(place, models[i]);
        for (int look = 0; look < 160; look++) {
            run_for(world, 0.5);
            assert_between(deepest_in_wall(world, place), -1, 0.01);
            assert_between(deepest_overlap(world), -1, 0.06);
        }
        throng_person people[36];
        assert_int_equal(throng_world_read(world, people, 36, sizeof *people), 36);
        for (const throng_person *p = people; p < people + 36; p++) {
            if (p->status != THRONG_ARRIVED)
                fail_now("%s leaves somebody at (%g, %g)\n", throng_model_name(models[i]), p->x,
                         p->y);
            assert_between(distance(where(*p), (throng_point){17, 5}), 0, 4);
            assert_between(hypotf(p->vx, p->vy), 0, 0.01);
        }
        throng_world_destroy(world);
    }
    throng_place_destroy(place);
}

// Two meet in the middle of a passage that fits one. Returns the seconds until the second is
// through.
static double squeeze_past(throng_model model, throng_rank rank) {
    floor_plan p = {0};
    add_box(&p, THRONG_OUTLINE, 0, 0, 14, 6);
    add_box(&p, THRONG_OBSTACLE, 5, 0, 9, 2.7);
    add_box(&p, THRONG_OBSTACLE, 5, 3.3, 9, 6);
    throng_place *place = place_of(&p);
    throng_world *world = small_world(place);
    throng_person_id first = add_as(world, model, (throng_point){4, 3}, NAN,
                                    add_route(world, (throng_stop){.point = {13, 3}}, THRONG_STAY));
    throng_person_def def;
    throng_person_def_init(&def);
    def.position = (throng_point){10, 3};
    def.route = add_route(world, (throng_stop){.point = {1, 3}}, THRONG_STAY);
    def.model = model;
    def.rank = rank;
    throng_person_id second;
    assert_ok(throng_person_add(world, &def, &second, &err));
    int seconds = 0;
    for (int now = 1; now <= 70; now++) {
        run_for(world, 1);
        if (person_of(world, second).status != THRONG_ARRIVED) seconds = now;
    }
    assert_int_equal(person_of(world, first).status, THRONG_ARRIVED);
    throng_world_destroy(world);
    throng_place_destroy(place);
    return seconds;
}

static void test_people_back_out_of_a_deadlock_and_at_once_for_priority(void **state) {
    (void)state;
    for (size_t i = 0; i < sizeof models / sizeof *models; i++) {
        assert_between(squeeze_past(models[i], THRONG_ORDINARY), 7, 60);
        assert_between(squeeze_past(models[i], THRONG_PRIORITY), 6, 15);
    }
}

static void test_runners_under_social_force_do_not_pass_through_each_other(void **state) {
    (void)state;
    throng_place *place = two_rooms();
    throng_world *world = crowd_at_door(place, THRONG_SOCIAL_FORCE);
    throng_person people[36];
    assert_int_equal(throng_world_read(world, people, 36, sizeof *people), 36);
    for (int i = 0; i < 36; i++) assert_ok(throng_person_set_speed(world, people[i].id, 6, &err));
    for (int tick = 0; tick < 100; tick++) {
        run_for(world, 0.1);
        assert_between(deepest_overlap(world), -1, 0.11);
    }
    throng_world_destroy(world);
    throng_place_destroy(place);
}

// Heaps part without a blast, at the longest step and the stiffest contact that are allowed.
static void test_social_force_is_stable(void **state) {
    (void)state;
    throng_place *place = empty_room(20, 20);
    throng_world_def def = def_for(place);
    def.capacity = 30;
    def.model = THRONG_SOCIAL_FORCE;
    def.time_step = THRONG_MAX_FORCE_STEP;
    def.stiffness = def.friction = 1e6;
    def.relaxation = 0.05;
    throng_world *world = world_of(def);
    for (int i = 0; i < 30; i++)
        add_walker(world, (throng_point){5, 5}, (throng_point){12 + i % 6, 8 + i / 6.0},
                   THRONG_STAY);
    run_for(world, 60);
    throng_person people[30];
    assert_int_equal(throng_world_read(world, people, 30, sizeof *people), 30);
    for (const throng_person *p = people; p < people + 30; p++)
        assert_between(hypotf(p->vx, p->vy), 0, 0.05);
    assert_between(deepest_overlap(world), -1, 0.02);
    throng_world_destroy(world);

    throng_error err;
    def.time_step = 0.3;
    assert_int_equal(throng_world_create(&def, &world, &err), THRONG_BAD_ARGUMENT);
    assert_non_null(strstr(err.message, "0.001 to 0.25"));
    throng_place_destroy(place);
}

static void test_a_snapshot_keeps_models_masses_and_settings(void **state) {
    (void)state;
    static char data[16384];
    throng_place *place = two_rooms();
    throng_world_def def = def_for(place);
    def.capacity = 24;
    throng_world_def tuned = def;
    tuned.relaxation = 0.3;
    tuned.rays = 7;
    throng_world *world = world_of(tuned), *copy;
    throng_route_id route =
        add_route(world, (throng_stop){.kind = THRONG_STOP_RANDOM}, THRONG_REPEAT);
    throng_person_def person;
    throng_person_def_init(&person);
    throng_person_id id;
    for (uint32_t i = 0; i < 24; i++) {
        person.position = (throng_point){3 + i % 5, 3 + i / 5.0};
        person.model = (throng_model)(i % 6);
        person.mass = 40 + i;
        person.route = i % 12 == THRONG_BOIDS ? (throng_route_id){0} : route;
        assert_ok(throng_person_add(world, &person, &id, &err));
    }
    run_for(world, 5);
    size_t size = throng_world_save(world, data, sizeof data);
    assert_ok(throng_world_load(&def, data, size, &copy, &err));
    run_for(world, 20);
    run_for(copy, 20);
    assert_true(throng_world_hash(world) == throng_world_hash(copy));

    throng_model model;
    double mass;
    assert_ok(throng_person_read_model(copy, id, &model, &mass, &err));
    assert_true(model == THRONG_VISION && mass == 63);
    // The next person to have the slot does not inherit them.
    assert_ok(throng_person_remove(copy, id, &err));
    id = add_person(copy, (throng_point){15, 5}, 0.2);
    assert_ok(throng_person_read_model(copy, id, &model, &mass, &err));
    assert_true(model == THRONG_WALK && fabs(mass - 70) < 0.1);
    assert_ok(throng_person_remove(copy, id, &err));
    person.mass = 0.5;
    assert_int_equal(throng_person_add(copy, &person, NULL, NULL), THRONG_BAD_ARGUMENT);
    person.mass = 0;
    person.model = (throng_model)6;
    assert_int_equal(throng_person_add(copy, &person, NULL, NULL), THRONG_BAD_ARGUMENT);
    throng_world_destroy(copy);
    throng_world_destroy(world);
    throng_place_destroy(place);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_social_force_forms_lanes_in_counterflow),
        cmocka_unit_test(test_boids_align_from_random_headings),
        cmocka_unit_test(test_those_who_see_pass_and_those_who_bounce_recover),
        cmocka_unit_test(test_every_model_gets_through_a_door_and_comes_to_rest),
        cmocka_unit_test(test_people_back_out_of_a_deadlock_and_at_once_for_priority),
        cmocka_unit_test(test_runners_under_social_force_do_not_pass_through_each_other),
        cmocka_unit_test(test_social_force_is_stable),
        cmocka_unit_test(test_a_snapshot_keeps_models_masses_and_settings)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
