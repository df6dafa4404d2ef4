// Ways, against references that use none of the mesh.
#include "place/area.h"
#include "route/search.h"
#include "scenes.h"

#define MOST_VERTICES 400

static double turn(throng_point a, throng_point b, throng_point c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static bool in_view(const throng_area *ground, throng_point p, throng_point q) {
    uint32_t count;
    const throng_ring *rings = throng_area_rings(ground, &count);
    for (const throng_ring *ring = rings; ring < rings + count; ring++)
        for (uint32_t i = 0, j = ring->count - 1; i < ring->count; j = i++) {
            throng_point a = ring->points[i], b = ring->points[j];
            if (turn(p, q, a) * turn(p, q, b) <= 0 && turn(a, b, p) * turn(a, b, q) < 0)
                return false;
        }
    return true;
}

// Dijkstra's search over points just off every vertex of the walls.
static double shortest_by_brute_force(const throng_area *ground, throng_point from,
                                      throng_point to) {
    throng_point points[MOST_VERTICES] = {from, to};
    uint32_t count = 2, ring_count;
    const throng_ring *rings = throng_area_rings(ground, &ring_count);
    for (const throng_ring *ring = rings; ring < rings + ring_count; ring++)
        for (uint32_t i = 0; i < ring->count && count < MOST_VERTICES; i++) {
            throng_point a = ring->points[(i + ring->count - 1) % ring->count], b = ring->points[i];
            throng_point c = ring->points[(i + 1) % ring->count];
            double x = (b.x - a.x) / distance(a, b) + (b.x - c.x) / distance(b, c);
            double y = (b.y - a.y) / distance(a, b) + (b.y - c.y) / distance(b, c);
            throng_point off = {b.x + 1e-3 * x / hypot(x, y), b.y + 1e-3 * y / hypot(x, y)};
            if (turn(a, b, c) < 0) points[count++] = off;
        }
    double cost[MOST_VERTICES];
    bool done[MOST_VERTICES] = {false};
    for (uint32_t i = 0; i < count; i++) cost[i] = i ? INFINITY : 0;
    for (;;) {
        uint32_t best = 1;
        for (uint32_t i = 0; i < count; i++)
            if (!done[i] && cost[i] < cost[best]) best = i;
        if (best == 1) return cost[1];
        done[best] = true;
        for (uint32_t i = 0; i < count; i++) {
            double through = cost[best] + distance(points[best], points[i]);
            if (through < cost[i] && in_view(ground, points[best], points[i])) cost[i] = through;
        }
    }
}

static double length_of_way(const throng_place *place, throng_point from, throng_point to,
                            double radius, bool with_field) {
    int32_t units = throng_round(radius * THRONG_METRE);
    throng_searcher *searcher = throng_searcher_create(place, NULL);
    throng_stand start = throng_stand_clear(place, throng_area_to_spot(place->ground, from), units);
    throng_goal goal =
        throng_goal_at(throng_stand_clear(place, throng_area_to_spot(place->ground, to), units), 0);
    if (with_field) assert_true(throng_make_field(searcher, &goal, NULL));
    throng_answer answer;
    const throng_query query = {.from = start, .goal = &goal, .radius = units};
    double length = throng_search(searcher, &query, &answer) ? 0 : INFINITY;
    throng_way way = answer.way;
    for (throng_spot at = start.at; length < INFINITY;) {
        throng_spot next =
            way.node == THRONG_NONE ? way.end : throng_node_spot(&place->graph, way.node);
        length += throng_distance(at, next) / THRONG_METRE;
        at = next;
        if (way.node == THRONG_NONE) break;
        assert_true(throng_way_advance(&way, &place->graph));
    }
    throng_goal_release(&goal, NULL);
    throng_searcher_destroy(searcher, NULL);
    return length;
}

static void test_thin_bodies_take_the_shortest_way(void **state) {
    (void)state;
    int longer = 0;
    for (uint64_t seed = 0; seed < 30; seed++) {
        uint64_t dice = seed << 32;
        throng_place *place = cluttered_room(30, &dice);
        for (int i = 0; i < 8; i++) {
            throng_point from = roll_clear(place, 0.02, &dice), to = roll_clear(place, 0.02, &dice);
            double shortest = shortest_by_brute_force(throng_place_ground(place, 0), from, to);
            double found = length_of_way(place, from, to, THRONG_MIN_RADIUS, i % 2);
            assert_true(found >= shortest - 0.02);
            longer += found > shortest + 0.02;
        }
        throng_place_destroy(place);
    }
    assert_between(longer, 0, 2); // The reference slips through cracks of under 2 cm.
}

#define GRID 300 // Cells of 0.1 m.

// Numbers the connected parts of the ground on which there is `clearance`.
static void flood(const float *clearances, float clearance, int *parts) {
    static int queue[GRID * GRID];
    for (int i = 0; i < GRID * GRID; i++) parts[i] = 0;
    for (int start = 0; start < GRID * GRID; start++) {
        if (parts[start] || clearances[start] < clearance) continue;
        parts[queue[0] = start] = start + 1;
        for (int done = 0, queued = 1; done < queued; done++)
            for (int side = 0; side < 4; side++) {
                int next = queue[done] + (int[]){1, -1, GRID, -GRID}[side];
                if (!parts[next] && clearances[next] >= clearance)
                    parts[queue[queued++] = next] = start + 1;
            }
    }
}

static int cell_at(throng_point p) { return (int)(p.y * 10) * GRID + (int)(p.x * 10); }

static void test_a_way_exists_just_when_the_body_fits(void **state) {
    (void)state;
    static float clearances[GRID * GRID];
    static int roomy[GRID * GRID], tight[GRID * GRID];
    int open = 0, shut = 0;
    for (uint64_t seed = 0; seed < 16; seed++) {
        uint64_t dice = seed << 32;
        throng_place *place = cluttered_room(70, &dice);
        for (int row = 0; row < GRID; row++)
            for (int column = 0; column < GRID; column++)
                clearances[row * GRID + column] = (float)throng_place_clearance(
                    place, 0, (throng_point){column * 0.1 + 0.05, row * 0.1 + 0.05});
        for (int size = 1; size <= 4; size++) {
            double radius = 0.25 * size;
            flood(clearances, (float)radius + 0.06F, roomy);
            flood(clearances, (float)radius - 0.08F, tight);
            for (int i = 0; i < 40; i++) {
                throng_point a = roll_clear(place, radius + 0.14, &dice);
                throng_point b = roll_clear(place, radius + 0.14, &dice);
                bool found = length_of_way(place, a, b, radius, i % 8 == 0) < INFINITY;
                if (roomy[cell_at(a)] == roomy[cell_at(b)]) assert_true(found);
                if (tight[cell_at(a)] != tight[cell_at(b)]) assert_false(found);
                *(found ? &open : &shut) += 1;
            }
        }
        throng_place_destroy(place);
    }
    assert_true(open > 500 && shut > 500);
}

static void test_whoever_has_a_way_walks_it_to_the_end_clear_of_walls(void **state) {
    (void)state;
    int walked = 0;
    for (uint64_t seed = 0; seed < 60; seed++) {
        uint64_t dice = seed << 32;
        throng_place *place = cluttered_room(35, &dice);
        throng_world_def def = def_for(place);
        def.capacity = 1;
        def.model = seed % 2 ? THRONG_ORCA : THRONG_WALK;
        def.time_step = seed % 5 ? 0.1 : 0.5;
        throng_world *world = world_of(def);
        for (int i = 0; i < 6; i++) {
            double radius = roll(&dice, 0.1, 0.6);
            throng_point from = roll_clear(place, radius, &dice),
                         to = roll_clear(place, radius, &dice);
            double length = length_of_way(place, from, to, radius, false);
            if (length == INFINITY) continue;
            throng_person_id id = add_person(world, from, radius);
            assert_ok(throng_person_set_goal(world, id, 0, to, THRONG_STAY, &err));
            double until = info_of(world).time + 1.4 * length / 1.3 + 8;
            while (person_of(world, id).status != THRONG_ARRIVED) {
                assert_ok(throng_world_step(world, &err));
                assert_between(deepest_in_wall(world, place), 0, 0.02);
                if (info_of(world).time > until)
                    fail_now("seed %d, walk %d of radius %g, is late at (%g, %g)\n", (int)seed, i,
                             radius, person_of(world, id).x, person_of(world, id).y);
            }
            assert_ok(throng_person_remove(world, id, &err));
            walked++;
        }
        throng_world_destroy(world);
        throng_place_destroy(place);
    }
    assert_true(walked > 200);
}

static void test_a_wide_body_goes_round_by_the_wide_door(void **state) {
    (void)state;
    floor_plan p = {0};
    add_box(&p, THRONG_OUTLINE, 0, 0, 20, 20);
    add_box(&p, THRONG_OBSTACLE, 10, 0.6, 10.2, 16); // Leaves 0.6 m below and 4 m above.
    throng_place *place = place_of(&p);
    throng_area *exit;
    assert_ok(throng_area_create_box((throng_box){15, -1, 21, 3}, NULL, &exit, &err));
    throng_world *world = world_of(def_for(place));
    throng_route_id route =
        add_route(world, (throng_stop){.kind = THRONG_STOP_AREA, .area = exit}, THRONG_STAY);
    for (int wide = 0; wide < 2; wide++) {
        throng_person_id id = add_person(world, (throng_point){5, 1}, wide ? 0.31 : 0.3);
        assert_ok(throng_person_set_route(world, id, route, &err));
        assert_between(walk_to_end(world, id, 60), wide ? 29 : 10, wide ? 33 : 10.6);
        assert_ok(throng_person_remove(world, id, &err));
    }
    throng_world_destroy(world);
    throng_area_destroy(exit);
    throng_place_destroy(place);
}

static void test_a_way_with_more_corners_than_a_person_holds(void **state) {
    (void)state;
    floor_plan p = {0};
    add_box(&p, THRONG_OUTLINE, 0, 0, 82, 4);
    for (int i = 1; i <= 40; i++)
        add_box(&p, THRONG_OBSTACLE, 2 * i, i % 2 * 1.5, 2 * i + 0.2, 2.5 + i % 2 * 1.5);
    throng_place *place = place_of(&p);
    throng_world *world = world_of(def_for(place));
    throng_person_id id =
        add_walker(world, (throng_point){1, 2}, (throng_point){81, 2}, THRONG_STAY);
    assert_between(walk_to_end(world, id, 150), 90, 135);
    throng_world_destroy(world);
    throng_place_destroy(place);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_thin_bodies_take_the_shortest_way),
        cmocka_unit_test(test_a_way_exists_just_when_the_body_fits),
        cmocka_unit_test(test_whoever_has_a_way_walks_it_to_the_end_clear_of_walls),
        cmocka_unit_test(test_a_wide_body_goes_round_by_the_wide_door),
        cmocka_unit_test(test_a_way_with_more_corners_than_a_person_holds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
