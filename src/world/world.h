// What only the host does with a world.
#ifndef THRONG_WORLD_WORLD_H
#define THRONG_WORLD_WORLD_H

#include "world/stages.h"

// Lays a caller's def over the defaults, and checks it.
throng_status throng_read_world_def(const throng_world_def *def, throng_world_def *own,
                                    throng_error *err);

// ---- order.c ----

bool throng_order_create(throng_world *world);
void throng_order_release(throng_world *world);
size_t throng_order_bytes(const throng_order *order);
// With their margins.
uint32_t throng_band_count(const throng_world *world);
// Widens the range, if it must, so that bodies this large and fast see each other in time.
void throng_order_admit(throng_world *world, int32_t radius, int32_t speed);
// Sets what throng_order_admit had reached, in an empty world. False if it could not have.
bool throng_order_restore(throng_world *world, int32_t range, int32_t smallest, int32_t largest,
                          int32_t fastest);
// Puts the rows in order, and drops the dead.
void throng_order_rows(throng_world *world);
// The same in steps: every slice, and then the merge. Rows may be added in between.
void throng_order_split(throng_world *world, uint32_t slice, uint32_t slices);
void throng_order_merge(throng_world *world);
// Sorts early if there are few spare rows, or many that are not in order.
void throng_make_room(throng_world *world);

// ---- people.c, orders.c, members.c ----

// What does not change unless the host says so.
typedef struct throng_identity {
    uint32_t serial;
    uint32_t group; // One more than its slot, or 0.
    uint16_t radius;
    bool wheelchair;
} throng_identity;

static inline throng_identity throng_identity_in(const throng_world *world, uint32_t row) {
    const throng_plan *plan = throng_plan_of(world, row);
    return (throng_identity){world->rows.selves[row].serial, plan->group,
                             (uint16_t)throng_radius_of(&world->rows.bodies[row]),
                             plan->wheelchair};
}

throng_status throng_check_person_id(const throng_world *world, throng_person_id id,
                                     throng_error *err);
// Tells every slot its row.
void throng_index_rows(const throng_world *world);
// These take the slot of somebody who is there. Only the host's own rows can be looked up.
uint32_t throng_row_of(const throng_world *world, uint32_t slot);
throng_identity throng_identity_of(throng_world *world, uint32_t slot);
// Obeys it now, or sends it to the GPU, which is all that can fail.
throng_status throng_give_command(throng_world *world, throng_command command, throng_error *err);
throng_status throng_remove_slot(throng_world *world, uint32_t slot, throng_error *err);
// A slot that is now in use, or a group with no members. There must be room.
uint32_t throng_take_slot(throng_world *world);
uint32_t throng_new_group(throng_world *world);
void throng_leave_group(throng_world *world, uint32_t group);
throng_status throng_check_storey(const throng_world *world, uint32_t storey, throng_error *err);
throng_status throng_check_speed(const throng_world *world, double speed, throng_error *err);
// As a heading; 0, for NaN, means that it is not yet set.
int32_t throng_pack_angle(double angle);
// The nearest to a point within the bounds of a storey's ground.
throng_spot throng_placed_spot(const throng_world *world, uint32_t storey, throng_point point);
// Fills in `number` and `then`.
void throng_name_route(const throng_world *world, throng_route_id id, throng_command *command);

// ---- routes.c, obstacles.c, links.c ----

// NULL if the id is stale.
throng_route *throng_find_route(const throng_world *world, throng_route_id id);
// A zeroed id passes.
throng_status throng_check_route(const throng_world *world, throng_route_id id, throng_error *err);
// Gives every stop its queue in the census, if routes have changed.
void throng_assign_queues(throng_world *world);
void throng_routes_release(throng_world *world);
// Makes room for `count` slots, and for searches among them. False without memory.
bool throng_prepare_obstacles(throng_world *world, uint32_t count);

uint32_t throng_seam_rows(const throng_place *place, uint32_t capacity);
// The rows that images, and those who cross, board and land, can take between two sorts.
static inline uint32_t throng_link_rows(const throng_world *world) {
    return 3 * world->seam_rows + 2 * world->place->link_count;
}
bool throng_has_services(const throng_place *place);
// The host's loops over seams and services: before a tick's sort, and after its report.
void throng_mirror_links(throng_world *world);
throng_status throng_run_links(throng_world *world, throng_error *err);

// ---- focus.c, read.c, step.c ----

throng_focus_tiles throng_tiles_in_focus(const throng_world *world);

// For a rider, the host's copy of their plan must be up to date, as the next call leaves it.
// `aim` is NULL in an event, as those who arrive or are cut off make for nothing.
throng_person throng_person_from(const throng_world *world, const throng_body *body,
                                 const throng_aim *aim, const throng_self *self);
throng_status throng_glimpse_slot(throng_world *world, uint32_t slot, throng_glimpse *out,
                                  throng_error *err);

typedef void throng_glimpse_fn(void *context, const throng_glimpse *person);
// Visits those within `reach` units of `at` along both axes. `visit` may give commands.
void throng_visit_near(const throng_world *world, throng_spot at, double reach, bool only_standing,
                       throng_glimpse_fn *visit, void *context);

static inline bool throng_needs_census(const throng_world *world) {
    return world->census.queue_count || world->place->link_count || world->grouped;
}
// Tells the host that somebody has arrived or is cut off, and removes them if they leave.
void throng_report_person(throng_world *world, const throng_person *person, bool leaves);

#endif
