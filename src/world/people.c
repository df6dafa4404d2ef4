// The pool of people: adding, finding and removing.
#include "base/angle.h"
#include "base/def.h"
#include "world/world.h"

#define FIRST_DEF_SIZE (offsetof(throng_person_def, unused) + sizeof(uint32_t))

static const throng_person_def defaults = {.radius = 0.2, .speed = 1.34, .heading = NAN};

void throng_person_def_init_sized(throng_person_def *def, size_t size) {
    throng_def_init(def, size, &defaults, sizeof defaults);
}

// 0, for NaN, means that it is not yet set.
static int32_t pack_heading(double angle) {
    if (isnan(angle)) return 0;
    throng_point direction = throng_direction_of(angle);
    return throng_pack_heading(direction.x, direction.y);
}

throng_status throng_find_row(throng_world *world, throng_person_id id, uint32_t *row,
                              throng_error *err) {
    if (!world) return throng_fail(err, THRONG_BAD_ARGUMENT, "the world is NULL");
    if (id.slot >= world->slot_count || id.generation % 2 == 0 ||
        world->slots[id.slot].generation != id.generation)
        return throng_fail(err, THRONG_STALE_ID, "that person has left, or was never added");
    // Only ticks after which somebody is looked up pay for this.
    for (uint32_t i = 0; !world->rows_known && i < world->row_count; i++)
        if (!(world->rows.bodies[i].state & THRONG_GONE))
            world->slots[throng_slot_of(&world->rows.selves[i])].row = i;
    world->rows_known = true;
    *row = world->slots[id.slot].row;
    return THRONG_OK;
}

throng_status throng_check_storey(const throng_world *world, uint32_t storey, throng_error *err) {
    const throng_limit limit = {"storey", storey, 0, world->def.place->storey_count - 1};
    return throng_check_limits(&limit, 1, err);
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
    const throng_limit rank = {"rank", def->rank, THRONG_ORDINARY, THRONG_PINNED};
    throng_status status = throng_check_limits(&rank, 1, err);
    if (status == THRONG_OK) status = throng_check_storey(world, def->storey, err);
    if (status != THRONG_OK) return status;
    if (!throng_area_contains(throng_place_ground(world->def.place, def->storey), def->position))
        return throng_fail(err, THRONG_BAD_ARGUMENT, "(%.10g, %.10g) is not on walkable ground",
                           def->position.x, def->position.y);
    status = throng_check_speed(world, def->speed, err);
    return status == THRONG_OK ? throng_check_route(world, def->route, err) : status;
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
    world->plans[slot] = (throng_plan){.wheelchair = own.wheelchair != 0};
    if (!own.serial) own.serial = world->highest_serial + 1;
    if (own.serial > world->highest_serial) world->highest_serial = own.serial;

    throng_spot at = throng_place_to_spot(world->def.place, own.storey, own.position);
    world->rows.bodies[row] = (throng_body){
        at.x, at.y, 0, throng_round(fmin(own.radius * THRONG_METRE, THRONG_RADIUS_MASK))};
    world->rows.selves[row] =
        (throng_self){own.serial, (int32_t)slot, 0, pack_heading(own.heading)};
    throng_set_rank(world, row, own.rank);
    throng_set_speed(world, row, own.speed);
    throng_start_route(world, row, own.route);
    world->count++;
    world->added++;
    if (out) *out = (throng_person_id){slot, world->slots[slot].generation};
    return THRONG_OK;
}

void throng_remove_row(throng_world *world, uint32_t row) {
    uint32_t slot = throng_slot_of(&world->rows.selves[row]);
    throng_leave_group(world, throng_drop_plan(world, row));
    world->rows.bodies[row].state |= THRONG_GONE;
    world->slots[slot] = (throng_slot){world->slots[slot].generation + 1, world->free_slot};
    world->free_slot = slot;
    world->count--;
}

throng_status throng_person_remove(throng_world *world, throng_person_id id, throng_error *err) {
    uint32_t row;
    throng_status status = throng_find_row(world, id, &row, err);
    if (status != THRONG_OK) return status;
    throng_remove_row(world, row);
    world->removed++;
    return THRONG_OK;
}

throng_status throng_person_read(throng_world *world, throng_person_id id, throng_person *person,
                                 size_t size, throng_error *err) {
    uint32_t row;
    throng_status status = throng_find_row(world, id, &row, err);
    if (status != THRONG_OK) return status;
    if (!person) return throng_fail(err, THRONG_BAD_ARGUMENT, "`person` is NULL");
    throng_person own = throng_read_row(world, row);
    throng_copy_sized(person, size, &own, sizeof own);
    return THRONG_OK;
}
