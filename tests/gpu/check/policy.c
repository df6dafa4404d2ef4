// Value iteration on the device, and a crowd that follows it round a moving cart.
#include <stdlib.h>
#include <throng/policy.h>

#include "base/random.h"
#include "checks.h"
#include "script.h"

// Solves and then adapts, and digests the values after each.
static uint64_t hash_policy(check *c, const throng_policy_def *def) {
    const throng_policy_cell changes[] = {{2, 1, INFINITY}, {3, 2, 5}};
    throng_policy *policy;
    throng_error err;
    uint64_t hash = 0;
    throng_status status = throng_policy_solve(def, &policy, &err);
    for (int adapted = 0; adapted < 2 && !status; adapted++) {
        if (adapted && c->effort != TINY)
            status = throng_policy_adapt(policy, changes, LENGTH(changes), 20, &err);
        uint32_t reached = 0;
        for (uint32_t i = 0; i < def->columns * def->rows; i++) {
            union {
                float number;
                uint32_t bits;
            } value = {throng_policy_value(policy, i % def->columns, i / def->columns)};
            hash = throng_mix(hash ^ value.bits);
            reached += value.number > -INFINITY;
        }
        expect(c, 2 * reached > def->columns * def->rows);
    }
    if (status) fail(c, "%s", err.message);
    throng_policy_destroy(policy);
    return hash;
}

static void check_values(check *c, double discount, double slip) {
    const throng_policy_cell goal = {1, 3, 10};
    throng_policy_def def;
    throng_policy_def_init(&def);
    def.columns = c->effort == TINY ? 4 : by_effort(c, 48, 512);
    def.rows = c->effort == TINY ? 4 : by_effort(c, 35, 509);
    float *costs = allocate((size_t)def.columns * def.rows, sizeof *costs);
    for (uint32_t i = 0; i < def.columns * def.rows; i++)
        costs[i] = i / def.columns != goal.row && throng_mix(i) % 6 == 0 ? INFINITY
                                                                         : 1 + (float)(i % 7) / 3;
    def.costs = costs;
    def.goals = &goal;
    def.goal_count = 1;
    def.discount = discount;
    def.slip = slip;
    uint64_t expected = hash_policy(c, &def);
    def.device = c->device;
    def.device_number = c->device_number;
    if (hash_policy(c, &def) != expected)
        fail(c, "with a slip of %g, the values differ from the CPU's", slip);
    free(costs);
}

static void check_crowd(check *c) {
    trial t;
    trial_prepare(&t, c, build_hall(c, 16, 5), by_effort(c, 40, 300));
    t.unwatched = c->effort != FULL;
    trial_start(&t);
    const throng_stop exit = area_stop(&t, 0, (throng_box){10, 0, 16, 16});
    throng_navigator_def def;
    throng_navigator_def_init(&def);
    def.route = add_route(&t, &exit, 1, THRONG_LEAVE);
    def.cell = 0.5;
    def.period = 1.5;
    scatter(&t, t.def.capacity, 0, def.route);
    throng_obstacle_id cart = add_obstacle(&t, 0, (throng_box){5, 3, 6, 5});
    throng_navigator *navigators[ROLES] = {NULL};
    throng_error err;
    while (trial_before(&t, by_effort(c, 40, 400))) {
        for (role r = REFERENCE; r < ROLES && !c->failed; r++) {
            def.world = t.replicas[r].world;
            if (def.world && (t.tick ? throng_navigator_step(navigators[r], &err)
                                     : throng_navigator_create(&def, &navigators[r], &err)))
                fail_in(&t, r, "%s", err.message);
        }
        if (t.tick % 10 == 5)
            must(&t, (call){MOVE_OBSTACLE, .obstacle = cart, .point = {0, 0.02 * t.tick}});
        trial_step(&t);
    }
    expect(c, t.seen.events[THRONG_EVENT_LEFT] > 0 && t.seen.metres > t.def.capacity);
    for (role r = REFERENCE; r < ROLES; r++) throng_navigator_destroy(navigators[r]);
    trial_end(&t);
}

void check_policy(check *c) {
    if (c->model != THRONG_WALK) return; // A guide is the same to every model.
    check_values(c, 1, c->effort == TINY ? 0.01 : 0.2);
    if (c->effort == TINY) return;
    check_values(c, 0.97, 0);
    check_crowd(c);
}
