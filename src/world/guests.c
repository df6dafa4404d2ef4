#include "world/guests.h"

#include "base/memory.h"
#include "base/sort.h"
#include "base/try.h"
#include "gpu/gpu.h"
#include "world/models.h"
#include "world/sharing.h"

#define SERVICE_REACH 7 // Metres from a service's door, beyond any queue or landing but for radii.

throng_status throng_open_rows(throng_world *world, uint32_t more, throng_error *err) {
    if (world->gpu) return throng_gpu_open_rows(world->gpu, more, err);
    if (world->row_capacity - world->row_count < more + throng_link_rows(world))
        throng_order_rows(world);
    return THRONG_OK;
}

throng_record throng_record_of(const throng_world *world, uint32_t row) {
    return (throng_record){world->rows.bodies[row], world->rows.aims[row], world->rows.selves[row],
                           *throng_plan_of(world, row)};
}

void throng_append_record(throng_world *world, const throng_record *record) {
    uint32_t row = world->row_count++, slot = throng_slot_of(&record->self);
    world->rows.bodies[row] = record->body;
    world->rows.aims[row] = record->aim;
    world->rows.selves[row] = record->self;
    world->plans[slot] = record->plan;
    world->slots[slot].row = row;
}

static throng_status check_room(const throng_world *world, uint32_t count, throng_error *err) {
    uint32_t room = world->def.capacity - world->room;
    if (count <= room && count <= world->row_capacity - world->row_count) return THRONG_OK;
    return throng_fail(err, THRONG_FULL,
                       "a rank must know of %u people of other ranks; expected at most %u", count,
                       room);
}

// ---- Ghosts ----

// Under `elastic`, a bump also depends on whom the other would touch first.
int32_t throng_ghost_reach(const throng_world *world) {
    int32_t hops = world->models & 1U << THRONG_ELASTIC ? 2 : 1;
    return hops * (world->range + THRONG_METRE / 8);
}

throng_ghost throng_ghost_of(const throng_world *world, uint32_t row) {
    const throng_body *body = &world->rows.bodies[row];
    const throng_self *self = &world->rows.selves[row];
    uint32_t slot = throng_slot_of(self);
    throng_ghost ghost = {.x = body->x,
                          .y = body->y,
                          .velocity = body->velocity,
                          .state = body->state,
                          .serial = self->serial,
                          .nature = world->natures ? world->natures[slot] : 0,
                          .phase = THRONG_GOING,
                          .pinned = self->tag & THRONG_IS_PINNED};
    if (throng_status_of(body) == THRONG_WALKING) return ghost; // That saves a cache miss.
    const throng_plan *plan = &world->plans[slot];
    ghost.point = plan->point;
    ghost.seen = plan->seen;
    ghost.phase = plan->phase;
    if (plan->phase != THRONG_RESTING) return ghost;
    // A rest that ends on this tick is over by the time that anybody is judged.
    const throng_aim *aim =
        &world->rows.aims[self->tag & THRONG_IMAGE ? throng_row_of(world, slot) : row];
    if (aim->manner & THRONG_AIM_ALARM && aim->onward == throng_low_bits(world->ticks))
        ghost.phase = THRONG_GOING;
    return ghost;
}

throng_status throng_add_ghosts(throng_world *world, const throng_ghost *ghosts, uint32_t count,
                                throng_error *err) {
    RETURN_IF_FAILED(check_room(world, count, err));
    uint32_t first_row = world->row_count;
    for (uint32_t i = 0, slot = world->room; i < count; i++, slot++) {
        const throng_ghost *g = &ghosts[i];
        int32_t tag = (int32_t)slot | THRONG_IMAGE | (g->pinned ? THRONG_IS_PINNED : 0);
        const throng_record record = {{g->x, g->y, g->velocity, g->state},
                                      {g->x, g->y, 0, THRONG_AIM_NONE},
                                      {g->serial, tag, 0, 0},
                                      {.point = g->point, .seen = g->seen, .phase = g->phase}};
        throng_append_record(world, &record);
        RETURN_IF_FAILED(throng_put_nature(world, slot, g->nature, err));
    }
    if (!world->gpu) return THRONG_OK;
    return throng_gpu_send_rows(world->gpu, first_row, world->room, world->room + count, err);
}

// ---- Visitors ----

typedef struct row_list {
    uint64_t *rows;
    uint32_t count;
} row_list;

static bool list_rows(const throng_world *world, throng_nearby nearby, row_list *list) {
    while (throng_next_near(world, &nearby)) {
        if (!throng_reserve(&world->def.allocator, list->rows, list->count + 1)) return false;
        list->rows[list->count++] = nearby.row;
    }
    return true;
}

// Each once.
static bool list_customers(const throng_world *world, row_list *list) {
    const throng_gates *gates = &world->place->gates;
    double reach = SERVICE_REACH * THRONG_METRE + 3.0 * world->largest;
    for (uint32_t i = 0; i < gates->count; i++) {
        if (gates->at[i].area) continue;
        if (!list_rows(world,
                       throng_rows_near(world, gates->at[i].entry.at, reach, world->row_count),
                       list) ||
            (i % 2 == 0 && !list_rows(world, throng_riders_of(world, i), list)))
            return false;
    }
    if (list->count) throng_sort_keys(list->rows, list->count);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i++)
        if (!kept || list->rows[i] != list->rows[kept - 1]) list->rows[kept++] = list->rows[i];
    list->count = kept;
    return true;
}

static throng_status pool_customers(throng_world *world, throng_items *all, uint32_t *own,
                                    throng_error *err) {
    const throng_allocator *allocator = &world->def.allocator;
    row_list list = {0};
    throng_record *records = list_customers(world, &list)
                                 ? throng_allocate(allocator, list.count, sizeof *records)
                                 : NULL;
    *own = list.count;
    for (uint32_t i = 0; records && i < list.count; i++) {
        records[i] = throng_record_of(world, (uint32_t)list.rows[i]);
        records[i].plan.group = world->sharing->part; // So that we know our own again.
    }
    throng_status status =
        records ? world->sharing->pool(world->sharing, records, *own, sizeof *records, all, err)
                : throng_fail_memory(err);
    throng_release(allocator, list.rows);
    throng_release(allocator, records);
    return status;
}

throng_status throng_invite_visitors(throng_world *world, throng_error *err) {
    if (!world->sharing || !throng_has_services(world->place)) return THRONG_OK;
    throng_items all;
    uint32_t own;
    RETURN_IF_FAILED(throng_open_rows(world, 0, err));
    RETURN_IF_FAILED(pool_customers(world, &all, &own, err));
    RETURN_IF_FAILED(throng_open_rows(world, all.count - own, err));
    RETURN_IF_FAILED(check_room(world, all.count - own, err));
    uint32_t first_row = world->row_count;
    for (uint32_t i = 0; i < all.count; i++) {
        throng_record visitor = ((const throng_record *)all.at)[i];
        if (visitor.plan.group == world->sharing->part) continue;
        visitor.self.tag &= ~THRONG_SLOT_MASK;
        visitor.self.tag |= (int32_t)(world->room + world->visitors++);
        visitor.plan.route = visitor.plan.group = 0; // They count on their own part.
        throng_append_record(world, &visitor);
    }
    if (!world->gpu) return THRONG_OK;
    return throng_gpu_send_rows(world->gpu, first_row, world->room, world->room + world->visitors,
                                err);
}

throng_status throng_dismiss_visitors(throng_world *world, throng_error *err) {
    while (world->visitors) {
        uint32_t slot = world->room + --world->visitors;
        RETURN_IF_FAILED(throng_give_command(
            world, (throng_command){.kind = THRONG_COMMAND_REMOVE, .slot = slot}, err));
    }
    return THRONG_OK;
}
