// People who keep together: those in front slow down, and those at the side close in.
#include "base/error.h"
#include "base/memory.h"
#include "world/world.h"

#define SLACK 0.6F    // Metres by which one may lead or lag before it shows in their pace.
#define PATIENCE 1.2F // Metres more at which they are down to a dawdle.
#define DAWDLE 0.2F   // They never quite stop, which could be in a door that the others need.
#define ABREAST 0.4   // Metres to the side of the group's middle that need no correction.
#define TOGETHER 6.0  // Metres beyond which they do not try to close in.
#define MOST_VEER 0.35

void throng_leave_group(throng_world *world, throng_plan *plan) {
    if (plan->group && !--world->groups[plan->group - 1].members) {
        world->groups[plan->group - 1].next_free = world->free_group;
        world->free_group = plan->group;
    }
    world->grouped -= plan->group != 0;
    plan->group = 0;
}

static uint32_t new_group(throng_world *world) {
    uint32_t group = world->free_group;
    if (group) world->free_group = world->groups[group - 1].next_free;
    return group ? group : ++world->group_count;
}

throng_status throng_people_group(throng_world *world, const throng_person_id *people,
                                  uint32_t count, throng_error *err) {
    if (!people || count < 1 || count > THRONG_MAX_GROUP)
        return throng_fail(err, THRONG_BAD_ARGUMENT, "the group has %u people; expected 1 to %d",
                           people ? count : 0, THRONG_MAX_GROUP);
    uint32_t rows[THRONG_MAX_GROUP];
    for (uint32_t i = 0; i < count; i++) {
        throng_status status = throng_find_row(world, people[i], &rows[i], err);
        if (status != THRONG_OK) return status;
    }
    if (!throng_reserve(&world->def.allocator, world->groups, world->group_count + 1))
        return throng_fail_memory(err);
    for (uint32_t i = 0; i < count; i++) {
        throng_leave_group(world, throng_plan_of(world, rows[i]));
        throng_replan_row(world, rows[i]);
    }
    if (count == 1) return THRONG_OK;
    uint32_t index = new_group(world);
    throng_group *group = &world->groups[index - 1];
    *group = (throng_group){.leader = world->rows.selves[rows[0]].serial};
    for (uint32_t i = 0; i < count; i++) {
        throng_plan *plan = throng_plan_of(world, rows[i]);
        int32_t radius = throng_radius_of(&world->rows.bodies[rows[i]]);
        if (plan->group) continue; // Listed twice.
        plan->group = index;
        plan->legs = throng_plan_of(world, rows[0])->legs;
        group->members++;
        world->grouped++;
        group->wheelchair |= plan->wheelchair;
        if (radius > group->radius) group->radius = radius;
    }
    return THRONG_OK;
}

static throng_group *group_under_way(const throng_world *world, uint32_t row) {
    if (!(world->rows.aims[row].manner & THRONG_AIM_ONWARD)) return NULL;
    const throng_plan *plan = throng_plan_of(world, row);
    return plan->group ? &world->groups[plan->group - 1] : NULL;
}

static void count_member(const throng_world *world, uint32_t row, throng_group *group) {
    const throng_body *body = &world->rows.bodies[row];
    const throng_plan *plan = throng_plan_of(world, row);
    throng_spot at = throng_flatten(world->def.place, throng_spot_of(body));
    float left = throng_metres_left(body, &world->rows.aims[row], plan);
    int32_t pace = throng_free_pace(world, plan, body->y);
    if (!group->moving++ || plan->legs < group->last_legs) {
        group->last_legs = plan->legs;
        group->most_left = left;
    } else if (plan->legs == group->last_legs) group->most_left = fmaxf(group->most_left, left);
    group->sum_x += at.x;
    group->sum_y += at.y;
    if (pace < group->slowest) group->slowest = pace;
    if (world->rows.selves[row].serial != group->leader) return;
    group->route = plan->route;
    group->stop = plan->stop;
    group->legs = plan->legs;
}

static void pace_member(throng_world *world, uint32_t row, const throng_group *group) {
    const throng_place *place = world->def.place;
    const throng_body *body = &world->rows.bodies[row];
    const throng_plan *plan = throng_plan_of(world, row);
    throng_aim *aim = &world->rows.aims[row];
    throng_spot at = throng_flatten(place, throng_spot_of(body));
    throng_spot middle = {(int32_t)(group->sum_x / group->moving),
                          (int32_t)(group->sum_y / group->moving)};
    float lead = plan->legs == group->last_legs
                     ? group->most_left - throng_metres_left(body, aim, plan)
                     : SLACK + throng_metres(at, middle);
    float part = fmaxf(fminf(1.2F - 0.2F * lead / SLACK, 1 - (lead - SLACK) / PATIENCE), DAWDLE);
    // Nobody holds up a door or a crowd to wait for the others.
    int32_t poise = world->rows.selves[row].poise;
    if (poise >> THRONG_HASTE_SHIFT & THRONG_MOST_HASTE ||
        poise >> THRONG_COMPANY_SHIFT == THRONG_MOST_COMPANY)
        part = fmaxf(part, poise >> THRONG_HASTE_SHIFT & THRONG_MOST_HASTE ? 1.2F : 0.6F);
    int32_t own = throng_free_pace(world, plan, body->y),
            pace = throng_round(part * (float)group->slowest);
    if (pace > own || throng_link_carries(place, throng_sheet_at(place, body->y))) pace = own;
    world->rows.selves[row].pace = (world->rows.selves[row].pace & ~0xffff) | pace;

    throng_spot to = throng_flatten(place, throng_aim_spot(aim));
    double far = throng_distance(at, to) / THRONG_METRE, veer = 0;
    if (far > 1.5 && throng_metres(at, middle) < TOGETHER) {
        double left = (double)throng_turn(at, to, middle) / (far * THRONG_METRE * THRONG_METRE);
        double room = ABREAST * sqrt(group->moving / 2.0);
        veer = throng_clamp(0.5 * (left - throng_clamp(left, -room, room)), -MOST_VEER, MOST_VEER);
    }
    throng_set_veer(aim, veer);
}

void throng_keep_groups(throng_world *world) {
    if (!world->grouped) return;
    for (throng_group *g = world->groups; g < world->groups + world->group_count; g++) {
        g->sum_x = g->sum_y = g->moving = g->route = 0;
        g->slowest = INT32_MAX;
    }
    for (uint32_t row = 0; row < world->row_count; row++) {
        throng_group *group = group_under_way(world, row);
        if (group) count_member(world, row, group);
    }
    for (uint32_t row = 0; row < world->row_count; row++) {
        const throng_group *group = group_under_way(world, row);
        if (group) pace_member(world, row, group);
    }
}
