// Telling a person what to do.
#include "base/def.h"
#include "world/world.h"

static bool is_aboard(const throng_world *world, uint32_t row) {
    return world->rows.selves[row].tag & THRONG_ABOARD;
}

static void stand_still(throng_world *world, uint32_t row) {
    throng_body *body = &world->rows.bodies[row];
    world->rows.selves[row].tag &= ~THRONG_UNPLANNED;
    world->rows.selves[row].pace &= 0xffff;
    world->rows.aims[row] = (throng_aim){body->x, body->y, 0, THRONG_AIM_STOP};
    throng_set_status(body, THRONG_WAITING);
}

throng_plan *throng_drop_plan(throng_world *world, uint32_t row) {
    throng_plan *plan = throng_plan_of(world, row);
    if (plan->route) world->routes[plan->route - 1].walkers--;
    plan->point = throng_spot_of(&world->rows.bodies[row]);
    if (!is_aboard(world, row))
        plan->way = (throng_way){.end = plan->point, .node = THRONG_NONE, .next = THRONG_NONE};
    plan->legs += plan->phase != THRONG_IDLE;
    plan->route = plan->stop = plan->switches = plan->then = 0;
    plan->phase = THRONG_IDLE;
    world->rows.selves[row].tag &= ~THRONG_NEWS;
    stand_still(world, row);
    return plan;
}

void throng_replan_row(throng_world *world, uint32_t row) {
    throng_phase phase = throng_plan_of(world, row)->phase;
    if (phase < THRONG_FRESH || phase > THRONG_LOST ||
        world->rows.aims[row].manner & THRONG_AIM_ALARM)
        return;
    world->rows.selves[row].tag |= THRONG_UNPLANNED;
    world->has_unplanned = true;
}

static void set_off(throng_world *world, uint32_t row, throng_then then) {
    throng_plan *plan = throng_plan_of(world, row);
    plan->then = then;
    plan->phase = THRONG_FRESH;
    throng_set_status(&world->rows.bodies[row], THRONG_WALKING);
    throng_replan_row(world, row);
}

void throng_start_route(throng_world *world, uint32_t row, throng_route_id id) {
    throng_plan *plan = throng_drop_plan(world, row);
    throng_route *route = throng_find_route(world, id);
    if (!route) return;
    route->walkers++;
    plan->route = id.slot + 1;
    set_off(world, row, route->then);
}

throng_status throng_person_set_goal(throng_world *world, throng_person_id id, uint32_t storey,
                                     throng_point goal, throng_then then, throng_error *err) {
    uint32_t row;
    throng_status status = throng_find_row(world, id, &row, err);
    if (status == THRONG_OK) status = throng_check_storey(world, storey, err);
    if (status != THRONG_OK) return status;
    if (!isfinite(goal.x) || !isfinite(goal.y))
        return throng_fail(err, THRONG_BAD_ARGUMENT, "the goal is (%g, %g); expected metres",
                           goal.x, goal.y);
    if (then != THRONG_LEAVE && then != THRONG_STAY)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "after a goal, `then` must be THRONG_LEAVE or THRONG_STAY");
    throng_drop_plan(world, row)->point = throng_place_to_spot(world->def.place, storey, goal);
    set_off(world, row, then);
    return THRONG_OK;
}

throng_status throng_person_set_route(throng_world *world, throng_person_id id,
                                      throng_route_id route, throng_error *err) {
    uint32_t row;
    throng_status status = throng_find_row(world, id, &row, err);
    if (status == THRONG_OK) status = throng_check_route(world, route, err);
    if (status == THRONG_OK) throng_start_route(world, row, route);
    return status;
}

throng_status throng_check_speed(const throng_world *world, double speed, throng_error *err) {
    double most = throng_top_speed(world);
    if (speed >= 0 && speed <= most) return THRONG_OK;
    return throng_fail(err, THRONG_BAD_ARGUMENT,
                       "speed is %g; expected metres a second from 0 to %g%s", speed, most,
                       most < THRONG_MAX_SPEED ? ", or a shorter time step" : "");
}

void throng_set_speed(throng_world *world, uint32_t row, double speed) {
    throng_plan *plan = throng_plan_of(world, row);
    const throng_body *body = &world->rows.bodies[row];
    throng_self *self = &world->rows.selves[row];
    plan->speed = (uint16_t)throng_round(speed * THRONG_SPEED_UNITS);
    self->pace = (self->pace & ~0xffff) | throng_free_pace(world, plan, body->y);
    throng_order_admit(world, throng_radius_of(body), plan->speed);
}

throng_status throng_person_set_speed(throng_world *world, throng_person_id id, double speed,
                                      throng_error *err) {
    uint32_t row;
    throng_status status = throng_find_row(world, id, &row, err);
    if (status == THRONG_OK) status = throng_check_speed(world, speed, err);
    if (status == THRONG_OK) throng_set_speed(world, row, speed);
    return status;
}

void throng_set_rank(throng_world *world, uint32_t row, throng_rank rank) {
    static const int32_t tags[] = {0, THRONG_HAS_PRIORITY, THRONG_IS_PINNED};
    static const int32_t claims[] = {0, THRONG_CLAIM_PRIORITY, THRONG_CLAIM_PINNED};
    throng_self *self = &world->rows.selves[row];
    throng_body *body = &world->rows.bodies[row];
    self->tag = (self->tag & ~(THRONG_HAS_PRIORITY | THRONG_IS_PINNED)) | tags[rank];
    body->state = (body->state & ~THRONG_CLAIM_MASK) | claims[rank] << THRONG_CLAIM_SHIFT;
}

throng_status throng_person_set_rank(throng_world *world, throng_person_id id, throng_rank rank,
                                     throng_error *err) {
    uint32_t row;
    const throng_limit known = {"rank", rank, THRONG_ORDINARY, THRONG_PINNED};
    throng_status status = throng_find_row(world, id, &row, err);
    if (status == THRONG_OK) status = throng_check_limits(&known, 1, err);
    if (status == THRONG_OK) throng_set_rank(world, row, rank);
    return status;
}

static throng_status find_free_row(throng_world *world, throng_person_id id, uint32_t *row,
                                   throng_error *err) {
    throng_status status = throng_find_row(world, id, row, err);
    if (status != THRONG_OK || !is_aboard(world, *row)) return status;
    return throng_fail(err, THRONG_BAD_ARGUMENT, "that person is in a lift, turnstile or ladder");
}

throng_status throng_person_wait(throng_world *world, throng_person_id id, double seconds,
                                 throng_error *err) {
    uint32_t row;
    const throng_limit limit = {"the wait", seconds, 0, THRONG_MAX_WAIT};
    throng_status status = find_free_row(world, id, &row, err);
    if (status == THRONG_OK) status = throng_check_limits(&limit, 1, err);
    if (status != THRONG_OK) return status;
    throng_phase phase = throng_plan_of(world, row)->phase;
    uint32_t ticks = throng_ticks_in(world, seconds);
    if (!ticks || phase < THRONG_FRESH || phase > THRONG_RESTING || phase == THRONG_LOST)
        return THRONG_OK;
    stand_still(world, row);
    throng_set_alarm(&world->rows.aims[row], world->ticks + ticks - 1);
    return THRONG_OK;
}

throng_status throng_person_steer(throng_world *world, throng_person_id id, double vx, double vy,
                                  throng_error *err) {
    uint32_t row;
    double speed = sqrt(vx * vx + vy * vy);
    throng_status status = find_free_row(world, id, &row, err);
    if (status == THRONG_OK) status = throng_check_speed(world, speed, err);
    if (status != THRONG_OK) return status;
    if (throng_plan_of(world, row)->phase != THRONG_DRIVEN)
        throng_drop_plan(world, row)->phase = THRONG_DRIVEN;
    throng_body *body = &world->rows.bodies[row];
    int32_t velocity = throng_pack(vx * THRONG_SPEED_UNITS, vy * THRONG_SPEED_UNITS);
    world->rows.aims[row] = (throng_aim){body->x, body->y, velocity, THRONG_AIM_DRIVEN};
    throng_set_status(body, velocity ? THRONG_WALKING : THRONG_WAITING);
    throng_order_admit(world, throng_radius_of(body), throng_round(speed * THRONG_SPEED_UNITS));
    return THRONG_OK;
}
