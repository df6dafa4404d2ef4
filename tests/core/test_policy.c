// Policies against a plain reference, their adaptation, and people who follow grids.
#include <string.h>
#include <throng/policy.h>

#include "route/policy.h"
#include "scenes.h"
#include "world/world.h"

enum { COLUMNS = 37, ROWS = 32, CELLS = COLUMNS * ROWS };
static const int step_x[8] = {1, 1, 0, -1, -1, -1, 0, 1}, step_y[8] = {0, 1, 1, 1, 0, -1, -1, -1};
static const throng_policy_cell goals[] = {{2, 3, 30}, {36, 31, 5}};

static throng_policy_def random_grid(float *costs, double walls, uint64_t dice) {
    for (int i = 0; i < CELLS; i++)
        costs[i] = roll(&dice, 0, 1) < walls ? INFINITY : (float)roll(&dice, 0.5, 3);
    for (int i = 0; i < 2; i++) costs[goals[i].row * COLUMNS + goals[i].column] = 1;
    throng_policy_def def;
    throng_policy_def_init(&def);
    def.columns = COLUMNS;
    def.rows = ROWS;
    def.costs = costs;
    def.goals = goals;
    def.goal_count = 2;
    return def;
}

static throng_policy *solved(throng_policy_def def) {
    throng_policy *policy;
    assert_ok(throng_policy_solve(&def, &policy, &err));
    return policy;
}

static bool is_open(const float *costs, int x, int y) {
    return x >= 0 && y >= 0 && x < COLUMNS && y < ROWS && costs[y * COLUMNS + x] < INFINITY;
}

static bool may_move(const float *costs, int x, int y, int move) {
    return is_open(costs, x + step_x[move], y + step_y[move]) &&
           is_open(costs, x + step_x[move], y) && is_open(costs, x, y + step_y[move]);
}

// ---- The reference: textbook value iteration in doubles, from values of 0 ----

typedef struct reference {
    throng_policy_def def;
    double discounts[2], values[CELLS];
    bool reaches[CELLS], is_goal[CELLS];
} reference;

static void flood(reference *r) {
    int queue[CELLS], count = 0;
    for (int i = 0; i < 2; i++) {
        int cell = queue[count++] = (int)(goals[i].row * COLUMNS + goals[i].column);
        r->reaches[cell] = r->is_goal[cell] = true;
        r->values[cell] = goals[i].amount;
    }
    for (int i = 0; i < count; i++)
        for (int move = 0; move < 8; move++) {
            int next = queue[i] + step_y[move] * COLUMNS + step_x[move];
            if (may_move(r->def.costs, queue[i] % COLUMNS, queue[i] / COLUMNS, move) &&
                !r->reaches[next])
                r->reaches[queue[count++] = next] = true;
        }
}

static void worth_of_moves(const reference *r, int cell, double worths[8]) {
    double outcomes[8], cost = r->def.costs[cell], slip = r->def.slip;
    bool legal[8];
    for (int k = 0; k < 8; k++) {
        legal[k] = may_move(r->def.costs, cell % COLUMNS, cell / COLUMNS, k);
        outcomes[k] =
            legal[k] ? r->discounts[k % 2] * r->values[cell + step_y[k] * COLUMNS + step_x[k]] -
                           cost * (k % 2 ? sqrt(2) : 1)
                     : r->discounts[0] * r->values[cell] - cost;
    }
    for (int k = 0; k < 8; k++)
        worths[k] = legal[k] ? (1 - slip) * outcomes[k] +
                                   slip / 2 * (outcomes[(k + 1) % 8] + outcomes[(k + 7) % 8])
                             : -INFINITY;
}

static void iterate(reference *r) {
    r->discounts[0] = r->def.discount;
    r->discounts[1] = pow(r->def.discount, sqrt(2));
    flood(r);
    for (bool changing = true; changing;) {
        changing = false;
        for (int cell = 0; cell < CELLS; cell++) {
            if (!r->reaches[cell] || r->is_goal[cell]) continue;
            double worths[8], best = -INFINITY;
            worth_of_moves(r, cell, worths);
            for (int k = 0; k < 8; k++) best = worths[k] > best ? worths[k] : best;
            changing |= fabs(best - r->values[cell]) > 1e-7;
            r->values[cell] = best;
        }
    }
}

static void assert_same_values(const throng_policy *a, const throng_policy *b) {
    for (uint32_t i = 0; i < CELLS; i++)
        assert_true(throng_policy_value(a, i % COLUMNS, i / COLUMNS) ==
                    throng_policy_value(b, i % COLUMNS, i / COLUMNS));
}

static void test_values_and_moves_match_the_reference_at_every_width(void **state) {
    (void)state;
    const double chances[][2] = {{1, 0}, {1, 0.3}, {0.9, 0}, {0.95, 0.5}};
    for (int trial = 0; trial < 4; trial++) {
        float costs[CELLS];
        reference r = {.def = random_grid(costs, 0.25, (uint64_t)trial + 1)};
        r.def.discount = chances[trial][0];
        r.def.slip = chances[trial][1];
        iterate(&r);
        throng_policy *policy = solved(r.def);
        int reached = 0;
        for (int i = 0; i < CELLS; i++) {
            float value = throng_policy_value(policy, i % COLUMNS, i / COLUMNS);
            int move = throng_policy_move(policy, i % COLUMNS, i / COLUMNS);
            assert_int_equal(value > -INFINITY, r.reaches[i]);
            assert_int_equal(move >= 0, r.reaches[i] && !r.is_goal[i]);
            if (r.reaches[i]) assert_between(value - r.values[i], -2e-4, 2e-4);
            if (move < 0) continue;
            double worths[8];
            worth_of_moves(&r, i, worths);
            assert_between(worths[move] - r.values[i], -2e-4, 2e-4);
            reached++;
        }
        assert_between(reached, CELLS * 0.5, CELLS * 0.8);
        for (r.def.simd = THRONG_SIMD_PLAIN; r.def.simd <= THRONG_SIMD_NEON; r.def.simd++) {
            if (!throng_simd_available(r.def.simd)) continue;
            throng_policy *other = solved(r.def);
            assert_same_values(policy, other);
            throng_policy_destroy(other);
        }
        throng_policy_destroy(policy);
    }
}

// ---- Adapting ----

// From every cell that has a way, and never through a wall or round in a circle.
static void assert_leads_home(const throng_policy *policy, const throng_policy *fresh,
                              const float *costs) {
    bool is_safe[CELLS] = {false};
    for (int start = 0; start < CELLS; start++) {
        int x = start % COLUMNS, y = start / COLUMNS, steps = 0;
        if (throng_policy_value(fresh, x, y) == -INFINITY) continue;
        for (int move;
             !is_safe[y * COLUMNS + x] && (move = throng_policy_move(policy, x, y)) >= 0;) {
            assert_true(may_move(costs, x, y, move) && steps++ < CELLS);
            x += step_x[move];
            y += step_y[move];
        }
        assert_true(throng_policy_value(policy, x, y) > -INFINITY);
        is_safe[start] = true;
    }
}

static void test_an_adapted_policy_still_leads_to_a_goal(void **state) {
    (void)state;
    int wholes = 0;
    for (uint64_t trial = 0, dice = 7; trial < 24; trial++) {
        float costs[CELLS];
        throng_policy_def def = random_grid(costs, trial % 4 < 2 ? 0 : 0.2, trial);
        def.slip = trial % 2 ? 0.1 : 0;
        throng_policy *policy = solved(def), *first = solved(def);
        throng_policy_cell changes[36];
        for (uint32_t i = 0, x = 0, y = 0; i < 36; i++) {
            if (i % 12 == 0) x = (uint32_t)roll(&dice, 4, 30);
            if (i % 12 == 0) y = (uint32_t)roll(&dice, 0, 20);
            changes[i] = (throng_policy_cell){x, y + i % 12, i < 24 ? INFINITY : 6};
            costs[changes[i].row * COLUMNS + x] += changes[i].amount;
        }
        throng_policy *fresh = solved(def);
        assert_ok(throng_policy_adapt(policy, changes, 36, 4, &err));
        wholes += policy->is_whole;
        assert_leads_home(policy, fresh, costs);
        for (uint32_t y = 0; y < ROWS && !policy->is_whole; y++)
            assert_true(throng_policy_value(policy, 36, y) == throng_policy_value(first, 36, y));
        assert_ok(throng_policy_adapt(policy, changes, 36, INFINITY, &err));
        assert_same_values(policy, fresh);
        assert_ok(throng_policy_adapt(policy, NULL, 0, 4, &err));
        assert_same_values(policy, first);
        throng_policy_destroy(policy);
        throng_policy_destroy(first);
        throng_policy_destroy(fresh);
    }
    assert_between(wholes, 1, 12);
}

static void assert_refused(throng_policy_def def, const char *part) {
    throng_policy *policy;
    throng_error err;
    assert_int_equal(throng_policy_solve(&def, &policy, &err), THRONG_BAD_ARGUMENT);
    assert_non_null(strstr(err.message, part));
}

static void test_bad_settings_say_what_works(void **state) {
    (void)state;
    float costs[CELLS];
    throng_policy_def def = random_grid(costs, 0, 1);
    def.discount = 0;
    assert_refused(def, "above 0 and at most 1");
    def.discount = 1;
    def.slip = NAN;
    assert_refused(def, "0 to 0.5");
    def.slip = 0;
    costs[40] = -1;
    assert_refused(def, "column 3 of row 1");
    costs[40] = costs[3 * COLUMNS + 2] = INFINITY;
    assert_refused(def, "in a wall");
    def.rows = THRONG_MAX_POLICY_SIDE + 1;
    assert_refused(def, "1 to 4096");
}

// ---- In a world ----

static throng_person_id add_on_route(throng_world *world, throng_point at, throng_route_id route) {
    throng_person_id id = add_person(world, at, 0.2);
    assert_ok(throng_person_set_route(world, id, route, &err));
    return id;
}

static void test_people_go_round_a_moving_cart(void **state) {
    (void)state;
    throng_place *place = empty_room(24, 14);
    throng_world *world = world_of(def_for(place));
    throng_navigator_def def;
    throng_navigator_def_init(&def);
    def.world = world;
    def.route = add_route(world, (throng_stop){.point = {23, 7}}, THRONG_STAY);
    def.period = 0.3;
    throng_person_id id = add_on_route(world, (throng_point){1, 7}, def.route);
    throng_navigator *navigator, *second;
    throng_area *shape;
    throng_obstacle_id cart;
    assert_ok(throng_navigator_create(&def, &navigator, &err));
    assert_int_equal(throng_navigator_create(&def, &second, NULL), THRONG_BAD_ARGUMENT);
    assert_ok(throng_area_create_box((throng_box){16, 5, 17, 9}, NULL, &shape, &err));
    assert_ok(throng_obstacle_add(world, 0, shape, &cart, &err));
    double widest = 0;
    for (int tick = 0; tick < 220; tick++) {
        assert_ok(throng_obstacle_move(world, cart, (throng_point){-0.02 * tick, 0}, 0, &err));
        assert_ok(throng_world_step(world, &err));
        assert_ok(throng_navigator_step(navigator, &err));
        throng_person now = person_of(world, id);
        if (now.x < 9) assert_between(now.y, 6.8, 7.2); // It is not yet within the radius.
        widest = fmax(widest, fabs(now.y - 7));
    }
    assert_between(widest, 2.2, 3);
    assert_int_equal(person_of(world, id).status, THRONG_ARRIVED);
    throng_navigator_destroy(navigator);
    throng_area_destroy(shape);
    throng_world_destroy(world);
    throng_place_destroy(place);
}

static void test_people_follow_a_guide_until_it_goes(void **state) {
    (void)state;
    throng_place *place = empty_room(10, 10);
    throng_world *world = world_of(def_for(place));
    throng_route_id route = add_route(world, (throng_stop){.point = {9, 2}}, THRONG_STAY);
    throng_person_id id = add_on_route(world, (throng_point){2, 2}, route);
    throng_guide guide = {.cells = NULL};
    uint32_t index;
    assert_ok(throng_raster_over(place, 0, 1, 1, 10, &guide.raster, &err));
    assert_ok(throng_guide_add(world, &guide, &index, &err));
    assert_ok(throng_guide_attach(world, index, route, THRONG_NONE, &err));
    int32_t *cells = throng_guide_edit(world, index, 0, 10);
    for (int i = 0; i < 100; i++) cells[i] = throng_pack(0, THRONG_SPEED_UNITS);
    run_for(world, 4);
    assert_between(person_of(world, id).vy, 1.28, 1.32);
    assert_true(person_of(world, id).aim_x == 0); // Or they would keep looking at their goal.
    assert_between(person_of(world, id).x, 1.9, 2.1);
    throng_guide_remove(world, index);
    assert_between(walk_to_end(world, id, 10), 8, 10);
    throng_world_destroy(world);
    throng_place_destroy(place);
}

static void test_a_navigator_without_memory_leaves_nothing(void **state) {
    (void)state;
    throng_place *place = empty_room(3, 3);
    ledger memory = {.allowed = INT64_MAX};
    throng_world_def world = def_for(place);
    world.allocator = allocator_of(&memory);
    world.capacity = 4;
    throng_navigator_def def;
    throng_navigator_def_init(&def);
    def.world = world_of(world);
    def.route = add_route(def.world, (throng_stop){.point = {2, 2}}, THRONG_STAY);
    throng_navigator *navigator = NULL;
    for (int blocks = 0; !navigator; blocks++) {
        memory.allowed = memory.taken + blocks;
        throng_status status = throng_navigator_create(&def, &navigator, NULL);
        assert_int_equal(status, navigator ? THRONG_OK : THRONG_NO_MEMORY);
    }
    memory.allowed = memory.taken; // Adapting takes no more.
    assert_ok(throng_navigator_step(navigator, &err));
    throng_navigator_destroy(navigator);
    throng_world_destroy(def.world);
    assert_int_equal(memory.live, 0);
    throng_place_destroy(place);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_values_and_moves_match_the_reference_at_every_width),
        cmocka_unit_test(test_an_adapted_policy_still_leads_to_a_goal),
        cmocka_unit_test(test_bad_settings_say_what_works),
        cmocka_unit_test(test_people_go_round_a_moving_cart),
        cmocka_unit_test(test_people_follow_a_guide_until_it_goes),
        cmocka_unit_test(test_a_navigator_without_memory_leaves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
