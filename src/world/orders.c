// Telling a person what to do.
#include "base/def.h"
#include "gpu/gpu.h"
#include "world/world.h"

throng_status throng_person_set_goal(throng_world *world, throng_person_id id, uint32_t storey,
                                     throng_point goal, throng_then then, throng_error *err) {
    throng_status status = throng_check_person_id(world, id, err);
    if (status == THRONG_OK) status = throng_check_storey(world, storey, err);
    if (status != THRONG_OK) return status;
    if (!isfinite(goal.x) || !isfinite(goal.y))
        return throng_fail(err, THRONG_BAD_ARGUMENT, "the goal is (%g, %g); expected metres",
                           goal.x, goal.y);
    if (then != THRONG_LEAVE && then != THRONG_STAY)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "after a goal, `then` must be THRONG_LEAVE or THRONG_STAY");
    throng_command command = {.kind = THRONG_COMMAND_GOAL,
                              .slot = id.slot,
                              .at = throng_place_to_spot(world->place, storey, goal),
                              .then = (uint8_t)then};
    return throng_give_command(world, command, err);
}

void throng_name_route(const throng_world *world, throng_route_id id, throng_command *command) {
    const throng_route *route = throng_find_route(world, id);
    command->number = route ? id.slot + 1 : 0;
    command->then = route ? (uint8_t)route->then : 0;
}

throng_status throng_person_set_route(throng_world *world, throng_person_id id,
                                      throng_route_id route, throng_error *err) {
    throng_status status = throng_check_person_id(world, id, err);
    if (status == THRONG_OK) status = throng_check_route(world, route, err);
    if (status != THRONG_OK) return status;
    throng_command command = {.kind = THRONG_COMMAND_ROUTE, .slot = id.slot};
    throng_name_route(world, route, &command);
    return throng_give_command(world, command, err);
}

throng_status throng_check_speed(const throng_world *world, double speed, throng_error *err) {
    double most = throng_top_speed(world);
    if (speed >= 0 && speed <= most) return THRONG_OK;
    return throng_fail(err, THRONG_BAD_ARGUMENT,
                       "speed is %g; expected metres a second from 0 to %g%s", speed, most,
                       most < THRONG_MAX_SPEED ? ", or a shorter time step" : "");
}

throng_status throng_person_set_speed(throng_world *world, throng_person_id id, double speed,
                                      throng_error *err) {
    throng_status status = throng_check_person_id(world, id, err);
    if (status == THRONG_OK) status = throng_check_speed(world, speed, err);
    if (status != THRONG_OK) return status;
    throng_command command = {.kind = THRONG_COMMAND_SPEED,
                              .slot = id.slot,
                              .speed = (uint16_t)throng_round(speed * THRONG_SPEED_UNITS)};
    throng_order_admit(world, world->largest, command.speed);
    return throng_give_command(world, command, err);
}

throng_status throng_person_set_rank(throng_world *world, throng_person_id id, throng_rank rank,
                                     throng_error *err) {
    const throng_limit known = {"rank", rank, THRONG_ORDINARY, THRONG_PINNED};
    throng_status status = throng_check_person_id(world, id, err);
    if (status == THRONG_OK) status = throng_check_limits(&known, 1, err);
    if (status != THRONG_OK) return status;
    throng_command command = {.kind = THRONG_COMMAND_RANK, .slot = id.slot, .rank = (uint8_t)rank};
    return throng_give_command(world, command, err);
}

static throng_status check_on_foot(throng_world *world, throng_person_id id, throng_error *err) {
    throng_status status = throng_check_person_id(world, id, err);
    if (status != THRONG_OK || (world->gpu && !throng_gpu_may_ride(world->gpu, id.slot)))
        return status;
    throng_glimpse row;
    status = throng_glimpse_slot(world, id.slot, &row, err);
    if (status != THRONG_OK || !(row.self.tag & THRONG_ABOARD)) return status;
    return throng_fail(err, THRONG_BAD_ARGUMENT, "that person is in a lift, turnstile or ladder");
}

throng_status throng_person_wait(throng_world *world, throng_person_id id, double seconds,
                                 throng_error *err) {
    const throng_limit limit = {"the wait", seconds, 0, THRONG_MAX_WAIT};
    throng_status status = check_on_foot(world, id, err);
    if (status == THRONG_OK) status = throng_check_limits(&limit, 1, err);
    if (status != THRONG_OK) return status;
    throng_command command = {
        .kind = THRONG_COMMAND_WAIT, .slot = id.slot, .number = throng_ticks_in(world, seconds)};
    return command.number ? throng_give_command(world, command, err) : THRONG_OK;
}

throng_status throng_person_steer(throng_world *world, throng_person_id id, double vx, double vy,
                                  throng_error *err) {
    double speed = sqrt(vx * vx + vy * vy);
    throng_status status = check_on_foot(world, id, err);
    if (status == THRONG_OK) status = throng_check_speed(world, speed, err);
    if (status != THRONG_OK) return status;
    throng_command command = {.kind = THRONG_COMMAND_DRIVE,
                              .slot = id.slot,
                              .word =
                                  throng_pack(vx * THRONG_SPEED_UNITS, vy * THRONG_SPEED_UNITS)};
    throng_order_admit(world, world->largest, throng_round(speed * THRONG_SPEED_UNITS));
    return throng_give_command(world, command, err);
}

throng_spot throng_placed_spot(const throng_world *world, uint32_t storey, throng_point point) {
    const throng_place *place = world->place;
    throng_box box = throng_area_bounds(throng_place_ground(place, storey));
    point = (throng_point){throng_clamp(point.x, box.x0, box.x1),
                           throng_clamp(point.y, box.y0, box.y1)};
    return throng_bounds_nearest(place->ground->bounds, throng_place_to_spot(place, storey, point));
}

throng_status throng_person_place(throng_world *world, throng_person_id id, uint32_t storey,
                                  throng_point point, double heading, throng_error *err) {
    throng_status status = check_on_foot(world, id, err);
    if (status == THRONG_OK) status = throng_check_storey(world, storey, err);
    if (status != THRONG_OK) return status;
    if (!isfinite(point.x) || !isfinite(point.y) || isinf(heading))
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "cannot place somebody at (%g, %g) with heading %g; expected metres, "
                           "and radians or NAN",
                           point.x, point.y, heading);
    throng_command command = {.kind = THRONG_COMMAND_PLACE,
                              .slot = id.slot,
                              .at = throng_placed_spot(world, storey, point),
                              .word = throng_pack_angle(heading)};
    world->has_placed = true;
    return throng_give_command(world, command, err);
}
