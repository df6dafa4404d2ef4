// The pool of people: adding, removing and giving orders.
#include "base/def.h"
#include "world/world.h"

#define FIRST_DEF_SIZE (offsetof(throng_person_def, route) + sizeof(throng_route_id))
#define PI 3.14159265358979323846

static const throng_person_def defaults = {.radius = 0.2, .speed = 1.34, .heading = NAN};

void throng_person_def_init_sized(throng_person_def *def, size_t size) {
    throng_def_init(def, size, &defaults, sizeof defaults);
}

// By series, since libm's sine differs between machines. 0, for NaN, means that it is not yet set.
static int32_t pack_heading(double angle) {
    if (isnan(angle)) return 0;
    angle = remainder(angle, 2 * PI);
    double x = 0, y = 0, term_x = THRONG_UNIT_LENGTH, term_y = 0;
    for (int n = 1; n < 24; n++) {
        x += term_x;
        y += term_y;
        double turned = -term_y * angle / n;
        term_y = term_x * angle / n;
        term_x = turned;
    }
    return throng_pack(x, y);
}

static throng_status find_row(throng_world *world, throng_person_id id, uint32_t *row,
                              throng_error *err) {
    if (!world) return throng_fail(err, THRONG_BAD_ARGUMENT, "the world is NULL");
    if (id.slot >= world->slot_count || id.generation % 2 == 0 ||
        world->slots[id.slot].generation != id.generation)
        return throng_fail(err, THRONG_STALE_ID, "that person has left, or was never added");
    // Only ticks after which somebody is looked up pay for this.
    for (uint32_t i = 0; !world->rows_known && i < world->row_count; i++)
        if (!(world->rows.bodies[i].state & THRONG_GONE))
            world->slots[world->rows.selves[i].slot].row = i;
    world->rows_known = true;
    *row = world->slots[id.slot].row;
    return THRONG_OK;
}

static throng_status check_speed(const throng_world *world, double speed, throng_error *err) {
    double most = fmin(THRONG_MAX_SPEED, THRONG_MAX_STRIDE / world->def.time_step);
    if (speed >= 0 && speed <= most) return THRONG_OK;
    return throng_fail(err, THRONG_BAD_ARGUMENT,
                       "speed is %g; expected metres a second from 0 to %g%s", speed, most,
                       most < THRONG_MAX_SPEED ? ", or a shorter time step" : "");
}

static throng_status check_route(const throng_world *world, throng_route_id route,
                                 throng_error *err) {
    if ((!route.slot && !route.generation) || throng_find_route(world, route)) return THRONG_OK;
    return throng_fail(err, THRONG_STALE_ID, "that route was removed, or was never added");
}

static void set_speed(throng_world *world, uint32_t row, double speed) {
    int32_t units = throng_round(speed * THRONG_SPEED_UNITS);
    world->rows.selves[row].pace = (world->rows.selves[row].pace & ~0xffff) | units;
    throng_order_admit(world, throng_radius_of(&world->rows.bodies[row]), units);
}

// Leaves the person waiting where they are, with no goal.
static throng_plan *drop_plan(throng_world *world, uint32_t row) {
    throng_body *body = &world->rows.bodies[row];
    throng_plan *plan = &world->plans[world->rows.selves[row].slot];
    if (plan->route) world->routes[plan->route - 1].walkers--;
    *plan = (throng_plan){.draws = plan->draws};
    body->state &= ~(THRONG_UNPLANNED | THRONG_NEWS);
    throng_set_status(body, THRONG_WAITING);
    world->rows.aims[row] = (throng_aim){body->x, body->y, 0, 0};
    world->rows.selves[row].pace &= 0xffff;
    return plan;
}

static void set_off(throng_world *world, uint32_t row) {
    world->rows.bodies[row].state |= THRONG_UNPLANNED;
    throng_set_status(&world->rows.bodies[row], THRONG_WALKING);
    world->has_unplanned = true;
}

static void start_route(throng_world *world, uint32_t row, throng_route_id id) {
    throng_plan *plan = drop_plan(world, row);
    throng_route *route = throng_find_route(world, id);
    if (!route) return;
    route->walkers++;
    plan->route = id.slot + 1;
    plan->then = (uint16_t)route->then;
    set_off(world, row);
}

static throng_status check_person(const throng_world *world, const throng_person_def *def,
                                  throng_error *err) {
    if (world->reporting)
        return throng_fail(err, THRONG_BAD_ARGUMENT, "an event handler may not add people");
    if (world->count == world->def.capacity)
        return throng_fail(err, THRONG_FULL, "the world is at its capacity of %u people",
                           world->def.capacity);
    if (!def->serial && world->highest_serial == UINT32_MAX)
        return throng_fail(err, THRONG_FULL, "every serial number has been used");
    if (!(def->radius >= THRONG_MIN_RADIUS && def->radius <= THRONG_MAX_RADIUS))
        return throng_fail(err, THRONG_BAD_ARGUMENT, "radius is %g; expected metres from %g to %g",
                           def->radius, THRONG_MIN_RADIUS, THRONG_MAX_RADIUS);
    if (isinf(def->heading))
        return throng_fail(err, THRONG_BAD_ARGUMENT, "heading is infinite; expected radians");
    if (!throng_area_contains(world->def.place->ground, def->position))
        return throng_fail(err, THRONG_BAD_ARGUMENT, "(%.10g, %.10g) is not on walkable ground",
                           def->position.x, def->position.y);
    throng_status status = check_speed(world, def->speed, err);
    return status == THRONG_OK ? check_route(world, def->route, err) : status;
}

throng_status throng_person_add(throng_world *world, const throng_person_def *def,
                                throng_person_id *out, throng_error *err) {
    if (out) *out = (throng_person_id){0};
    if (!world) return throng_fail(err, THRONG_BAD_ARGUMENT, "the world is NULL");
    throng_person_def own = defaults;
    throng_status status =
        throng_def_read(&own, sizeof own, FIRST_DEF_SIZE, def, "throng_person_def", err);
    if (status == THRONG_OK) status = check_person(world, &own, err);
    if (status != THRONG_OK) return status;

    if (world->row_count == world->row_capacity) throng_order_rows(world);
    uint32_t row = world->row_count++, slot = world->free_slot;
    if (slot == THRONG_NONE) slot = world->slot_count++;
    else world->free_slot = world->slots[slot].row;
    world->slots[slot] = (throng_slot){world->slots[slot].generation + 1, row};
    world->plans[slot].draws = 0;
    if (!own.serial) own.serial = world->highest_serial + 1;
    if (own.serial > world->highest_serial) world->highest_serial = own.serial;

    throng_spot at = throng_area_to_spot(world->def.place->ground, own.position);
    world->rows.bodies[row] = (throng_body){at.x, at.y, 0, throng_round(own.radius * THRONG_METRE)};
    world->rows.selves[row] = (throng_self){own.serial, slot, 0, pack_heading(own.heading)};
    set_speed(world, row, own.speed);
    start_route(world, row, own.route);
    world->count++;
    world->added++;
    if (out) *out = (throng_person_id){slot, world->slots[slot].generation};
    return THRONG_OK;
}

void throng_remove_row(throng_world *world, uint32_t row) {
    uint32_t slot = world->rows.selves[row].slot;
    drop_plan(world, row);
    world->rows.bodies[row].state |= THRONG_GONE;
    world->slots[slot] = (throng_slot){world->slots[slot].generation + 1, world->free_slot};
    world->free_slot = slot;
    world->count--;
}

throng_status throng_person_remove(throng_world *world, throng_person_id id, throng_error *err) {
    uint32_t row;
    throng_status status = find_row(world, id, &row, err);
    if (status != THRONG_OK) return status;
    throng_remove_row(world, row);
    world->removed++;
    return THRONG_OK;
}

throng_status throng_person_read(throng_world *world, throng_person_id id, throng_person *person,
                                 size_t size, throng_error *err) {
    uint32_t row;
    throng_status status = find_row(world, id, &row, err);
    if (status != THRONG_OK) return status;
    if (!person) return throng_fail(err, THRONG_BAD_ARGUMENT, "`person` is NULL");
    throng_person own = throng_read_row(world, row);
    throng_copy_sized(person, size, &own, sizeof own);
    return THRONG_OK;
}

throng_status throng_person_set_goal(throng_world *world, throng_person_id id, throng_point goal,
                                     throng_then then, throng_error *err) {
    uint32_t row;
    throng_status status = find_row(world, id, &row, err);
    if (status != THRONG_OK) return status;
    if (!isfinite(goal.x) || !isfinite(goal.y))
        return throng_fail(err, THRONG_BAD_ARGUMENT, "the goal is (%g, %g); expected metres",
                           goal.x, goal.y);
    if (then != THRONG_LEAVE && then != THRONG_STAY)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "after a goal, `then` must be THRONG_LEAVE or THRONG_STAY");
    throng_plan *plan = drop_plan(world, row);
    plan->point = throng_area_to_spot(world->def.place->ground, goal);
    plan->then = (uint16_t)then;
    set_off(world, row);
    return THRONG_OK;
}

throng_status throng_person_set_route(throng_world *world, throng_person_id id,
                                      throng_route_id route, throng_error *err) {
    uint32_t row;
    throng_status status = find_row(world, id, &row, err);
    if (status == THRONG_OK) status = check_route(world, route, err);
    if (status == THRONG_OK) start_route(world, row, route);
    return status;
}

throng_status throng_person_set_speed(throng_world *world, throng_person_id id, double speed,
                                      throng_error *err) {
    uint32_t row;
    throng_status status = find_row(world, id, &row, err);
    if (status == THRONG_OK) status = check_speed(world, speed, err);
    if (status == THRONG_OK) set_speed(world, row, speed);
    return status;
}
