// The inside of a world.
#ifndef THRONG_WORLD_WORLD_H
#define THRONG_WORLD_WORLD_H

#include <stdatomic.h>
#include <throng/world.h>

#include "base/tasks.h"
#include "kernels/layout.h"
#include "route/search.h"
#include "world/census.h"
#include "world/plan.h"

// The columns that move with a person whenever rows are sorted.
#define THRONG_COLUMNS(X) X(throng_body, bodies) X(throng_aim, aims) X(throng_self, selves)

typedef struct throng_rows {
#define THRONG_DECLARE(type, name) type *name;
    THRONG_COLUMNS(THRONG_DECLARE)
#undef THRONG_DECLARE
} throng_rows;

typedef struct throng_slot {
    uint32_t generation; // Odd while somebody has it.
    uint32_t row;        // Right only while `rows_known`. In a free slot, the next free one.
} throng_slot;

typedef struct throng_route_stop {
    throng_stop given;
    throng_spot point;
    throng_goal goal;    // Unless it is random.
    int32_t box;         // Its place in the world's boxes, or 0.
    uint32_t queue;      // In the census, or THRONG_NONE.
    uint16_t first, end; // Of the run of alternatives that it is one of.
} throng_route_stop;

typedef struct throng_route {
    uint32_t generation; // Odd while it exists.
    uint32_t next_free;
    uint32_t walkers; // People whose plan names it.
    uint32_t stop_count;
    throng_then then;
    bool weigh_queues;
    throng_route_stop *stops;
} throng_route;

typedef struct throng_group {
    uint32_t members;   // 0 if the slot is free.
    uint32_t next_free; // One more than its slot, or 0.
    uint32_t leader;    // A serial.
    int32_t radius;     // The largest.
    bool wheelchair;
    // The rest is worked out on each tick, over the members who are under way.
    uint32_t moving;
    int64_t sum_x, sum_y;
    int32_t slowest;
    uint32_t last_legs;         // Of whoever is furthest behind,
    float most_left;            // and the metres that they have to go.
    uint32_t route, stop, legs; // The leader's.
} throng_group;

// A lift's car. For other links, `end` is whose turn it is.
typedef struct throng_car {
    uint32_t end;    // That it is at or bound for.
    uint32_t since;  // The tick on which it got there or will, or last let somebody in.
    bool travelling; // Or emptying.
} throng_car;

// How the rows of one band split up after a step: those who stay, go down a band and go up one.
typedef struct throng_band_split {
    uint32_t staying, sinking, rising;
    uint32_t first_newcomer;
} throng_band_split;

// The order of the rows. Rows below `sorted` were in order before the last step moved them.
typedef struct throng_order {
    uint32_t *bands, *next_bands; // The first row of each, right from `low` - 2 to `high` + 2.
    throng_band_split *splits;
    uint64_t *keys;     // One for each row. The step borrows them for its news.
    uint32_t low, high; // The bands that have people are in [low, high).
    uint32_t sorted;
    int32_t height; // Of a band.
} throng_order;

struct throng_world {
    throng_world_def def;
    throng_steer_fn *steer;
    throng_tasks *tasks;
    throng_searcher **searchers; // One for each thread.

    throng_rows rows, spare;
    uint32_t row_count, row_capacity; // Dead rows count too.
    throng_order order;
    int32_t range; // At least the def's, and enough for the largest and fastest.
    int32_t smallest, largest, fastest; // Radii and speed, of anybody so far.

    throng_slot *slots;
    throng_plan *plans;
    uint32_t slot_count, free_slot;
    bool rows_known;
    uint32_t highest_serial;

    throng_route *routes;
    uint32_t route_count, free_route;
    throng_goal_box *boxes; // 0 is unused, and 1 holds everything. A free one's x0 names the next.
    int32_t box_count, free_box;
    uint64_t route_bytes;
    throng_area **own_areas; // Those of the routes that came from a snapshot.
    uint32_t own_area_count;

    throng_obstacles obstacles;
    throng_census census;
    throng_car *cars;   // One for each link.
    uint32_t seam_rows; // Kept free for images.
    throng_group *groups;
    uint32_t group_count, free_group, grouped;

    bool has_unplanned, reporting;
    atomic_uint news_count;
    uint64_t ticks, added, left, removed;
    double remainder;
    uint32_t count;
};

static inline int32_t throng_radius_of(const throng_body *body) {
    return body->state & THRONG_RADIUS_MASK;
}
static inline throng_spot throng_spot_of(const throng_body *body) {
    return (throng_spot){body->x, body->y};
}
static inline throng_person_status throng_status_of(const throng_body *body) {
    return (throng_person_status)(body->state >> THRONG_STATUS_SHIFT & 3);
}
static inline void throng_set_status(throng_body *body, throng_person_status status) {
    body->state = (body->state & ~THRONG_STATUS_MASK) | (int32_t)status << THRONG_STATUS_SHIFT;
}

static inline throng_spot throng_aim_spot(const throng_aim *aim) {
    return (throng_spot){aim->x, aim->y};
}
static inline float throng_metres_left(const throng_body *body, const throng_aim *aim,
                                       const throng_plan *plan) {
    return throng_metres(throng_spot_of(body), throng_aim_spot(aim)) + plan->beyond;
}

static inline int32_t throng_low_bits(uint64_t tick) { return (int32_t)(tick & INT32_MAX); }
static inline uint32_t throng_ticks_in(const throng_world *world, double seconds) {
    return (uint32_t)(seconds / world->def.time_step + 0.5);
}
// Between checks that a way still holds: a power of two, and at least 3 s.
static inline uint32_t throng_review_ticks(const throng_world *world) {
    uint32_t ticks = 1;
    while (ticks * world->def.time_step < 3) ticks *= 2;
    return ticks;
}
// They are seen to at the end of that tick.
static inline void throng_set_alarm(throng_aim *aim, uint64_t tick) {
    aim->onward = throng_low_bits(tick);
    aim->manner |= THRONG_AIM_ALARM;
}
// Radians to the left, up to about a half.
static inline void throng_set_veer(throng_aim *aim, double veer) {
    int32_t units = throng_round(throng_clamp(veer * THRONG_VEER_UNITS, -31, 31));
    aim->manner = (aim->manner & ((1 << THRONG_VEER_SHIFT) - 1)) | units * (1 << THRONG_VEER_SHIFT);
}
// Gives somebody who stands a new spot, and the right of way until they are there.
static inline void throng_send_aside(throng_aim *aim, throng_spot to) {
    int32_t kept = aim->manner & (THRONG_AIM_ALARM | THRONG_AIM_RETRY);
    *aim = (throng_aim){to.x, to.y, aim->onward, kept | THRONG_AIM_STOP | THRONG_AIM_INSIST};
}
static inline double throng_top_speed(const throng_world *world) {
    return fmin(THRONG_MAX_SPEED, THRONG_MAX_STRIDE / world->def.time_step);
}

static inline uint32_t throng_slot_of(const throng_self *self) {
    return (uint32_t)(self->tag & THRONG_SLOT_MASK);
}
static inline throng_plan *throng_plan_of(const throng_world *world, uint32_t row) {
    return &world->plans[throng_slot_of(&world->rows.selves[row])];
}

static inline throng_point throng_heading_of(const throng_self *self) {
    return (throng_point){(((self->poise & 0xfff) ^ 0x800) - 0x800) / (double)THRONG_HEADING_UNITS,
                          (((self->poise >> 12 & 0xfff) ^ 0x800) - 0x800) /
                              (double)THRONG_HEADING_UNITS};
}
// (x, y) has unit length.
static inline int32_t throng_pack_heading(double x, double y) {
    return (throng_round(x * THRONG_HEADING_UNITS) & 0xfff) |
           (throng_round(y * THRONG_HEADING_UNITS) & 0xfff) << 12;
}
static inline int32_t throng_pack(double x, double y) {
    return (throng_round(x) & 0xffff) | throng_round(y) * 0x10000;
}

// Lays a caller's def over the defaults, and checks it.
throng_status throng_read_world_def(const throng_world_def *def, throng_world_def *own,
                                    throng_error *err);

// ---- order.c ----

bool throng_order_create(throng_world *world);
void throng_order_release(throng_world *world);
size_t throng_order_bytes(const throng_order *order);
// Widens the range, if it must, so that bodies this large and fast see each other in time.
void throng_order_admit(throng_world *world, int32_t radius, int32_t speed);
// Sets what throng_order_admit had reached, in an empty world. False if it could not have.
bool throng_order_restore(throng_world *world, int32_t range, int32_t smallest, int32_t largest,
                          int32_t fastest);
// Puts the rows in order, and drops the dead.
void throng_order_rows(throng_world *world);
uint32_t throng_band_of(const throng_world *world, int32_t y);

typedef void throng_row_fn(void *context, uint32_t row);
// Visits the living rows below `end` that are within `reach` units of `at` along both axes.
void throng_rows_near(const throng_world *world, throng_spot at, double reach, uint32_t end,
                      throng_row_fn *visit, void *context);
// Sorts early if there are few spare rows, or many that are not in order.
void throng_make_room(throng_world *world);
// Puts somebody far from where they were, in a spare row, and returns that.
uint32_t throng_move_row(throng_world *world, uint32_t row, throng_spot to);

// ---- stops.c, follow.c ----

// Finds a way for somebody who is THRONG_UNPLANNED.
void throng_plan_row(throng_world *world, throng_searcher *searcher, uint32_t row);
// Sees to somebody whom the kernel listed, in their `moved` body. True if their goal may be taken,
// which throng_settle_row then decides, one person at a time.
bool throng_attend_row(throng_world *world, throng_searcher *searcher, throng_chore chore,
                       throng_body *moved);
void throng_settle_row(throng_world *world, uint32_t row);
// The speed that suits the sheet at `y`, in speed units.
int32_t throng_free_pace(const throng_world *world, const throng_plan *plan, int32_t y);

// ---- people.c, orders.c ----

throng_status throng_find_row(throng_world *world, throng_person_id id, uint32_t *row,
                              throng_error *err);
void throng_remove_row(throng_world *world, uint32_t row);
throng_status throng_check_storey(const throng_world *world, uint32_t storey, throng_error *err);
throng_status throng_check_speed(const throng_world *world, double speed, throng_error *err);
// Leaves the person waiting where they are, with no goal.
throng_plan *throng_drop_plan(throng_world *world, uint32_t row);
// Has somebody who is under way find their way again before they next move.
void throng_replan_row(throng_world *world, uint32_t row);
void throng_start_route(throng_world *world, uint32_t row, throng_route_id id);
void throng_set_speed(throng_world *world, uint32_t row, double speed);
void throng_set_rank(throng_world *world, uint32_t row, throng_rank rank);

// ---- routes.c, groups.c, turns.c, obstacles.c ----

// NULL if the id is stale.
throng_route *throng_find_route(const throng_world *world, throng_route_id id);
// A zeroed id passes.
throng_status throng_check_route(const throng_world *world, throng_route_id id, throng_error *err);
void throng_routes_release(throng_world *world);
void throng_leave_group(throng_world *world, throng_plan *plan);
void throng_keep_groups(throng_world *world);
void throng_take_turns(throng_world *world);
// Makes room for `count` slots, and for searches among them. False without memory.
bool throng_prepare_obstacles(throng_world *world, uint32_t count);

// ---- seams.c, rides.c, read.c ----

typedef struct throng_location {
    double x, y, z;
    uint32_t storey;
} throng_location;

uint32_t throng_seam_rows(const throng_place *place, uint32_t capacity);
// Adds a row that stands for somebody at another spot for one step, and returns its body, or NULL.
throng_body *throng_add_image(throng_world *world, uint32_t row, throng_spot at);
void throng_mirror_riders(throng_world *world);
void throng_mirror_seams(throng_world *world);
void throng_cross_seams(throng_world *world);
void throng_run_services(throng_world *world);
// Metres from a service at which people wait for it.
double throng_queue_distance(const throng_link_def *link);
throng_location throng_ride_location(const throng_place *place, const throng_ride *ride,
                                     uint32_t tick);
throng_person throng_read_row(const throng_world *world, uint32_t row);

#endif
