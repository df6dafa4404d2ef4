// The law of elastic collisions, alone and in a world; and rays.
#include <string.h>
#include <throng/rays.h>

#include "scenes.h"

#define PI 3.14159265358979323846

static void assert_head_on(double heavy, double light, double va, double vb, double va_after,
                           double vb_after, double within) {
    throng_collider a = {{0, 0}, {va, 0}, heavy}, b = {{0.4, 0}, {vb, 0}, light};
    assert_ok(throng_collide(&a, &b, &err));
    assert_between(a.velocity.x, va_after - within, va_after + within);
    assert_between(b.velocity.x, vb_after - within, vb_after + within);
    assert_true(a.velocity.y == 0 && b.velocity.y == 0);
}

static void test_the_law_gives_the_worked_example_and_the_thesis_table(void **state) {
    (void)state;
    assert_head_on(90, 50, 1.5, -1, -0.2857, 2.2143, 5e-5);
    assert_head_on(1e8, 50, 1.5, 0, 1.5, 3, 1e-5); // The heavy one goes on, and the light at twice.
    assert_head_on(70, 70, 1.5, 0, 0, 1.5, 1e-7);  // Equals change places.
    assert_head_on(90, 50, 1.1, 1.4, 1.1, 1.4, 0); // The one behind is slower.
    assert_head_on(70, 70, 1.3, 1.3, 1.3, 1.3, 0); // Neither gains.
    throng_collider a = {{1, 1}, {1, 0}, 70}, b = a;
    assert_int_equal(throng_collide(&a, &b, NULL), THRONG_BAD_ARGUMENT);
    b = (throng_collider){{2, 1}, {0, 0}, 0};
    assert_int_equal(throng_collide(&a, &b, NULL), THRONG_BAD_ARGUMENT);
}

typedef struct totals {
    throng_point momentum;
    double size, energy; // The first is the sum of the momenta's lengths.
} totals;

static void count_in(totals *t, double mass, double vx, double vy) {
    t->momentum = (throng_point){t->momentum.x + mass * vx, t->momentum.y + mass * vy};
    t->size += mass * hypot(vx, vy);
    t->energy += mass * (vx * vx + vy * vy) / 2;
}

static double loss_between(totals before, totals after) {
    return fmax(distance(before.momentum, after.momentum) / before.size,
                fabs(after.energy / before.energy - 1));
}

static void test_oblique_collisions_keep_momentum_and_energy(void **state) {
    (void)state;
    uint64_t dice = 1;
    double worst = 0;
    int changed = 0;
    for (int i = 0; i < 100000; i++) {
        throng_collider c[2];
        totals before = {0}, after = {0};
        for (int k = 0; k < 2; k++) {
            c[k].position = (throng_point){roll(&dice, 0, 1), roll(&dice, 0, 1)};
            c[k].velocity = (throng_point){roll(&dice, -4, 4), roll(&dice, -4, 4)};
            c[k].mass = roll(&dice, 15, 150);
            count_in(&before, c[k].mass, c[k].velocity.x, c[k].velocity.y);
        }
        throng_point first = c[0].velocity;
        assert_ok(throng_collide(&c[0], &c[1], &err));
        for (int k = 0; k < 2; k++) count_in(&after, c[k].mass, c[k].velocity.x, c[k].velocity.y);
        worst = fmax(worst, loss_between(before, after));
        changed += distance(first, c[0].velocity) > 0;
    }
    print_message("%d collisions, the worst out by %.2g\n", changed, worst);
    assert_between(changed, 45000, 55000);
    assert_between(worst, 0, 1e-5);
}

static throng_person_id launch(throng_world *world, throng_point at, throng_point velocity,
                               double mass) {
    throng_person_def def;
    throng_person_def_init(&def);
    def.position = at;
    def.mass = mass;
    def.model = THRONG_ELASTIC;
    throng_person_id id;
    assert_ok(throng_person_add(world, &def, &id, &err));
    assert_ok(throng_person_steer(world, id, velocity.x, velocity.y, &err));
    return id;
}

// A world keeps velocities in steps of 1/2048 m/s. So each collision is as near to the law as that
// allows, and the errors of many cancel.
static void test_collisions_in_a_world_keep_momentum_and_energy(void **state) {
    (void)state;
    enum { SIDE = 70, PEOPLE = 2 * SIDE * SIDE };
    static throng_person_id ids[PEOPLE];
    static throng_person was[PEOPLE];
    static double masses[PEOPLE];
    throng_place *place = empty_room(5 * SIDE + 5, 5 * SIDE + 5);
    throng_world_def def = def_for(place);
    def.capacity = PEOPLE;
    throng_world *world = world_of(def);
    uint64_t dice = 2;
    for (int i = 0; i < PEOPLE; i += 2) {
        // They would touch here, halfway through the second step. The first is the worked example.
        int column = i / 2 % SIDE, row = i / 2 / SIDE;
        double line = i ? roll(&dice, -PI, PI) : 0;
        for (int k = 0; k < 2; k++) {
            double way = line + k * PI + (i ? roll(&dice, -1.2, 1.2) : 0);
            double speed = i ? roll(&dice, 0.8, 3) : 1.5 - 0.5 * k;
            throng_point v = {speed * cos(way), speed * sin(way)};
            throng_point at = {5 * column + 5 + 0.4 * k * cos(line) - 0.17 * v.x,
                               5 * row + 5 + 0.4 * k * sin(line) - 0.17 * v.y};
            ids[i + k] = launch(world, at, v, i ? roll(&dice, 20, 120) : 90 - 40 * k);
            assert_ok(throng_person_read_model(world, ids[i + k], NULL, &masses[i + k], &err));
        }
    }
    run_for(world, 0.1);
    for (int i = 0; i < PEOPLE; i++) was[i] = person_of(world, ids[i]);
    run_for(world, 0.1);
    totals all[2] = {0};
    int bounced = 0;
    for (int i = 0; i < PEOPLE; i += 2) {
        totals pair[2] = {0};
        for (int k = i; k < i + 2; k++) {
            const throng_person when[2] = {was[k], person_of(world, ids[k])};
            for (int t = 0; t < 2; t++) {
                count_in(&pair[t], masses[k], when[t].vx, when[t].vy);
                count_in(&all[t], masses[k], when[t].vx, when[t].vy);
            }
            bounced += hypotf(when[0].vx - when[1].vx, when[0].vy - when[1].vy) > 0.1F;
        }
        assert_between(loss_between(pair[0], pair[1]), 0, 1e-3);
    }
    print_message("%d people bounced, out by %.2g in all\n", bounced, loss_between(all[0], all[1]));
    assert_between(bounced, 0.9 * PEOPLE, PEOPLE);
    assert_between(loss_between(all[0], all[1]), 0, 1e-5);
    assert_between(person_of(world, ids[0]).vx, -0.2857 - 3e-4, -0.2857 + 3e-4);
    assert_between(person_of(world, ids[1]).vx, 2.2143 - 3e-4, 2.2143 + 3e-4);
    throng_world_destroy(world);
    throng_place_destroy(place);
}

// ---- Rays ----

static double metres_to_rings(const throng_area *area, throng_point from, throng_point way) {
    uint32_t count;
    const throng_ring *rings = throng_area_rings(area, &count);
    double least = INFINITY;
    for (const throng_ring *ring = rings; ring < rings + count; ring++)
        for (uint32_t i = 0, j = ring->count - 1; i < ring->count; j = i++) {
            throng_point a = {ring->points[j].x - from.x, ring->points[j].y - from.y};
            throng_point side = {ring->points[i].x - ring->points[j].x,
                                 ring->points[i].y - ring->points[j].y};
            double across = way.x * side.y - way.y * side.x;
            double metres = (a.x * side.y - a.y * side.x) / across;
            double part = (a.x * way.y - a.y * way.x) / across;
            if (metres >= 0 && part >= 0 && part <= 1) least = fmin(least, metres);
        }
    return least;
}

static double metres_to_body(const throng_person *p, throng_point from, throng_point way) {
    double along = (p->x - from.x) * way.x + (p->y - from.y) * way.y;
    double miss = (p->x - from.x) * way.y - (p->y - from.y) * way.x;
    if (along < 0 || fabs(miss) > p->radius || distance(where(*p), from) <= p->radius)
        return INFINITY;
    return along - sqrt((double)p->radius * p->radius - miss * miss);
}

enum { CROWD = 80 };

typedef struct yard {
    throng_place *place;
    throng_area *crate;
    throng_world *world;
    throng_person people[CROWD];
} yard;

// Tries everything but the person `skipped`.
static throng_hit first_hit(const yard *y, throng_point from, double heading, double range,
                            uint32_t skipped) {
    throng_point way = {cos(heading), sin(heading)};
    throng_hit hit = {.distance = range};
    double wall = metres_to_rings(throng_place_ground(y->place, 0), from, way);
    double crate = metres_to_rings(y->crate, from, way);
    if (fmin(wall, crate) < range)
        hit = (throng_hit){.kind = wall < crate ? THRONG_HIT_WALL : THRONG_HIT_OBSTACLE,
                           .distance = fmin(wall, crate)};
    for (const throng_person *p = y->people; p < y->people + CROWD; p++)
        if (p->serial != skipped && metres_to_body(p, from, way) < hit.distance)
            hit = (throng_hit){.kind = THRONG_HIT_PERSON,
                               .serial = p->serial,
                               .distance = metres_to_body(p, from, way)};
    return hit;
}

static uint32_t check_view(const yard *y, const throng_gaze *gaze) {
    throng_person seen[CROWD];
    uint32_t count, expected = 0;
    assert_ok(throng_world_read_visible(y->world, gaze, seen, CROWD, sizeof *seen, &count, &err));
    for (const throng_person *p = y->people; p < y->people + CROWD; p++) {
        double far = distance(where(*p), gaze->from);
        double angle = atan2(p->y - gaze->from.y, p->x - gaze->from.x);
        bool visible = far > p->radius && far <= gaze->range &&
                       fabs(remainder(angle - gaze->heading, 2 * PI)) <= gaze->field_of_view / 2 &&
                       !first_hit(y, gaze->from, angle, far, p->serial).kind;
        bool listed = false;
        for (uint32_t i = 0; i < count; i++) listed |= seen[i].serial == p->serial;
        assert_int_equal(listed, visible);
        expected += visible;
    }
    assert_int_equal(count, expected);
    for (uint32_t i = 1; i < count; i++)
        assert_true(distance(where(seen[i - 1]), gaze->from) <=
                    distance(where(seen[i]), gaze->from));
    return count;
}

static void test_rays_and_views_find_what_brute_force_does(void **state) {
    (void)state;
    uint64_t dice = 5;
    yard y = {.place = cluttered_room(8, &dice)};
    const throng_box box = {13, 13, 17, 15};
    y.world = world_of(def_for(y.place));
    assert_ok(throng_area_create_box(box, NULL, &y.crate, &err));
    assert_ok(throng_obstacle_add(y.world, 0, y.crate, NULL, &err));
    for (int i = 0; i < CROWD; i++) add_person(y.world, roll_clear(y.place, 0.4, &dice), 0.3);
    run_for(y.world, 4);
    assert_int_equal(throng_world_read(y.world, y.people, CROWD, sizeof *y.people), CROWD);
    throng_gaze gaze;
    throng_gaze_init(&gaze);
    uint32_t kinds[4] = {0}, seen = 0;
    for (int i = 0; i < 1000; i++) {
        gaze.from = where(y.people[i % CROWD]);
        gaze.heading = roll(&dice, -PI, PI);
        gaze.range = roll(&dice, 1, 40);
        gaze.field_of_view = roll(&dice, 0, 2 * PI);
        throng_hit hit, expected = first_hit(&y, gaze.from, gaze.heading, gaze.range, 0);
        assert_ok(throng_world_cast_ray(y.world, &gaze, &hit, sizeof hit, &err));
        assert_int_equal(hit.kind, expected.kind);
        assert_int_equal(hit.serial, expected.serial);
        assert_between(hit.distance - expected.distance, -0.005, 0.005);
        assert_between(distance(hit.point, gaze.from) - hit.distance, -1e-9, 1e-9);
        assert_true(hit.normal.x * cos(gaze.heading) + hit.normal.y * sin(gaze.heading) <= 0);
        if (hit.serial) assert_int_equal(person_of(y.world, hit.person).serial, hit.serial);
        kinds[hit.kind]++;
        if (i < 30) seen += check_view(&y, &gaze);
    }
    assert_true(kinds[0] > 10 && kinds[1] > 10 && kinds[2] > 10 && kinds[3] > 10 && seen > 100);

    throng_hit hit;
    throng_error err;
    gaze.range = INFINITY;
    assert_int_equal(throng_world_cast_ray(y.world, &gaze, &hit, sizeof hit, &err),
                     THRONG_BAD_ARGUMENT);
    assert_non_null(strstr(err.message, "0 to 10000"));
    throng_world_destroy(y.world);
    throng_area_destroy(y.crate);
    throng_place_destroy(y.place);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_law_gives_the_worked_example_and_the_thesis_table),
        cmocka_unit_test(test_oblique_collisions_keep_momentum_and_energy),
        cmocka_unit_test(test_collisions_in_a_world_keep_momentum_and_energy),
        cmocka_unit_test(test_rays_and_views_find_what_brute_force_does)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
