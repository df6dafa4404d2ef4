// The pool of people: adding, finding and removing.
#include "base/angle.h"
#include "base/def.h"
#include "gpu/gpu.h"
#include "world/departure.h"
#include "world/models.h"

#define FIRST_DEF_SIZE (offsetof(throng_person_def, unused) + sizeof(uint32_t))

static const throng_person_def defaults = {
    .radius = 0.2, .speed = 1.34, .heading = NAN, .model = THRONG_WORLDS_MODEL};

void throng_person_def_init_sized(throng_person_def *def, size_t size) {
    throng_def_init(def, size, &defaults, sizeof defaults);
}

int32_t throng_pack_angle(double angle) {
    if (isnan(angle)) return 0;
    throng_point direction = throng_direction_of(angle);
    return throng_pack_heading(direction.x, direction.y);
}

throng_status throng_check_person_id(const throng_world *world, throng_person_id id,
                                     throng_error *err) {
    if (!world) return throng_fail(err, THRONG_BAD_ARGUMENT, "the world is NULL");
    if (id.slot >= world->slot_count || id.generation % 2 == 0 ||
        world->slots[id.slot].generation != id.generation)
        return throng_fail(err, THRONG_STALE_ID, "that person has left, or was never added");
    return THRONG_OK;
}

static bool is_real(const throng_world *world, uint32_t row) {
    return !(world->rows.bodies[row].state & THRONG_GONE) &&
           !(world->rows.selves[row].tag & THRONG_IMAGE);
}

void throng_index_rows(const throng_world *world) {
    for (uint32_t i = 0; i < world->row_count; i++)
        if (is_real(world, i)) world->slots[throng_slot_of(&world->rows.selves[i])].row = i;
}

uint32_t throng_row_of(const throng_world *world, uint32_t slot) {
    uint32_t row = world->slots[slot].row;
    if (row < world->row_count && throng_slot_of(&world->rows.selves[row]) == slot &&
        is_real(world, row))
        return row;
    // Only ticks after which somebody is looked up pay for this.
    throng_index_rows(world);
    return world->slots[slot].row;
}

throng_identity throng_identity_of(throng_world *world, uint32_t slot) {
    if (world->gpu) return throng_gpu_identity(world->gpu, slot);
    return throng_identity_in(world, throng_row_of(world, slot));
}

throng_status throng_give_command(throng_world *world, throng_command command, throng_error *err) {
    if (world->gpu) return throng_gpu_command(world->gpu, command, err);
    if (command.kind != THRONG_COMMAND_ADD) throng_row_of(world, command.slot);
    else if (world->row_count == world->row_capacity) throng_order_rows(world);
    throng_obey(world, command);
    return THRONG_OK;
}

throng_status throng_check_storey(const throng_world *world, uint32_t storey, throng_error *err) {
    const throng_limit limit = {"storey", storey, 0, world->place->storey_count - 1};
    return throng_check_limits(&limit, 1, err);
}

static throng_status check_person(const throng_world *world, const throng_person_def *def,
                                  throng_error *err) {
    if (world->reporting)
        return throng_fail(err, THRONG_BAD_ARGUMENT, "an event handler may not add people");
    if (world->count == world->room)
        return throng_fail(err, THRONG_FULL, "the world is at its capacity of %u people",
                           world->room);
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
    if (def->placed
            ? !isfinite(def->position.x) || !isfinite(def->position.y)
            : !throng_area_contains(throng_place_ground(world->place, def->storey), def->position))
        return throng_fail(err, THRONG_BAD_ARGUMENT, "(%.10g, %.10g) is not on walkable ground",
                           def->position.x, def->position.y);
    status = throng_check_speed(world, def->speed, err);
    return status == THRONG_OK ? throng_check_route(world, def->route, err) : status;
}

static uint32_t next_slot(const throng_world *world) {
    return world->free_slot == THRONG_NONE ? world->slot_count : world->free_slot;
}

static void use_slot(throng_world *world, uint32_t slot, uint32_t next_free) {
    if (slot == world->slot_count) world->slot_count++;
    else world->free_slot = next_free;
    world->slots[slot].generation++;
    world->count++;
}

uint32_t throng_take_slot(throng_world *world) {
    uint32_t slot = next_slot(world);
    use_slot(world, slot, world->slots[slot].row);
    return slot;
}

throng_status throng_person_add(throng_world *world, const throng_person_def *def,
                                throng_person_id *out, throng_error *err) {
    if (out) *out = (throng_person_id){0};
    if (!world) return throng_fail(err, THRONG_BAD_ARGUMENT, "the world is NULL");
    throng_person_def own = defaults;
    throng_status status =
        throng_def_read(&own, sizeof own, FIRST_DEF_SIZE, def, "throng_person_def", err);
    if (status == THRONG_OK) status = check_person(world, &own, err);
    int32_t nature = 0;
    if (status == THRONG_OK) status = throng_prepare_nature(world, &own, &nature, err);
    if (status != THRONG_OK) return status;

    uint32_t slot = next_slot(world), next_free = world->slots[slot].row;
    throng_command command = {
        .kind = THRONG_COMMAND_ADD,
        .slot = slot,
        .serial = own.serial ? own.serial : world->highest_serial + 1,
        .at = own.placed ? throng_placed_spot(world, own.storey, own.position)
                         : throng_place_to_spot(world->place, own.storey, own.position),
        .word = throng_pack_angle(own.heading) | (own.wheelchair ? THRONG_IN_WHEELCHAIR : 0),
        .rank = (uint8_t)own.rank,
        .radius = (uint16_t)throng_round(fmin(own.radius * THRONG_METRE, THRONG_RADIUS_MASK)),
        .speed = (uint16_t)throng_round(own.speed * THRONG_SPEED_UNITS)};
    throng_name_route(world, own.route, &command);
    status = throng_give_command(world, command, err);
    if (status == THRONG_OK) status = throng_set_nature(world, slot, nature, err);
    if (status != THRONG_OK) return status;

    use_slot(world, slot, next_free);
    if (command.serial > world->highest_serial) world->highest_serial = command.serial;
    throng_order_admit(world, command.radius, command.speed);
    world->added++;
    throng_person_id id = {slot, world->slots[slot].generation};
    if (out) *out = id;
    if (!own.placed) return THRONG_OK;
    return throng_person_place(world, id, own.storey, own.position, own.heading, err);
}

throng_status throng_remove_slot(throng_world *world, uint32_t slot, throng_error *err) {
    uint32_t group = throng_identity_of(world, slot).group;
    throng_status status = throng_give_command(
        world, (throng_command){.kind = THRONG_COMMAND_REMOVE, .slot = slot}, err);
    if (status != THRONG_OK) return status;
    throng_leave_group(world, group);
    world->slots[slot] = (throng_slot){world->slots[slot].generation + 1, world->free_slot};
    world->free_slot = slot;
    world->count--;
    return THRONG_OK;
}

throng_status throng_person_remove(throng_world *world, throng_person_id id, throng_error *err) {
    throng_status status = throng_check_person_id(world, id, err);
    if (status == THRONG_OK) status = throng_remove_slot(world, id.slot, err);
    if (status == THRONG_OK) world->removed++;
    return status;
}

throng_status throng_person_read(throng_world *world, throng_person_id id, throng_person *person,
                                 size_t size, throng_error *err) {
    throng_status status = throng_check_person_id(world, id, err);
    if (status != THRONG_OK) return status;
    if (!person) return throng_fail(err, THRONG_BAD_ARGUMENT, "`person` is NULL");
    throng_glimpse row;
    status = throng_glimpse_slot(world, id.slot, &row, err);
    if (status != THRONG_OK) return status;
    throng_person own = throng_person_from(world, &row.body, &row.aim, &row.self);
    throng_copy_sized(person, size, &own, sizeof own);
    return THRONG_OK;
}

throng_status throng_person_depart(throng_world *world, throng_person_id id, throng_error *err) {
    throng_person person;
    throng_status status = throng_person_read(world, id, &person, sizeof person, err);
    if (status != THRONG_OK) return status;
    person.status = THRONG_ARRIVED;
    throng_report_person(world, &person, true);
    return THRONG_OK;
}
