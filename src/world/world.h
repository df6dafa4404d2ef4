// The inside of a world.
#ifndef THRONG_WORLD_WORLD_H
#define THRONG_WORLD_WORLD_H

#include <stdatomic.h>
#include <throng/world.h>

#include "base/tasks.h"
#include "kernels/layout.h"
#include "route/search.h"

// The columns that move with a person whenever rows are sorted.
#define THRONG_COLUMNS(X) X(throng_body, bodies) X(throng_aim, aims) X(throng_self, selves)

typedef struct throng_rows {
#define THRONG_DECLARE(type, name) type *name;
    THRONG_COLUMNS(THRONG_DECLARE)
#undef THRONG_DECLARE
} throng_rows;

// What a person means to do. It stays in their slot, since only the odd step reads it.
typedef struct throng_plan {
    throng_way way;
    throng_spot point; // Where their goal is, unless it is an area.
    uint32_t route;    // One more than its slot, or 0 for a goal of their own.
    uint32_t draws;    // Random goals so far.
    uint16_t stop;
    uint16_t then; // A throng_then.
} throng_plan;

typedef struct throng_slot {
    uint32_t generation; // Odd while somebody has it.
    uint32_t row;        // Right only while `rows_known`. In a free slot, the next free one.
} throng_slot;

typedef struct throng_route_stop {
    throng_stop_kind kind;
    const throng_area *area;
    throng_spot point;
    throng_goal goal; // Unless it is random.
    int32_t box;      // Its place in the world's boxes, or 0.
} throng_route_stop;

typedef struct throng_route {
    uint32_t generation; // Odd while it exists.
    uint32_t next_free;
    uint32_t walkers; // People whose plan names it.
    uint32_t stop_count;
    throng_then then;
    throng_route_stop *stops;
} throng_route;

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
    int32_t range;            // At least the def's, and enough for the largest and fastest.
    int32_t largest, fastest; // Radius and speed, of anybody so far.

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

    bool has_unplanned, reporting;
    atomic_uint news_count;
    uint64_t ticks, added, left, removed;
    double remainder;
    uint32_t count;
};

static inline int32_t throng_radius_of(const throng_body *body) { return body->state & 0xffff; }
static inline throng_spot throng_spot_of(const throng_body *body) {
    return (throng_spot){body->x, body->y};
}
static inline throng_person_status throng_status_of(const throng_body *body) {
    return (throng_person_status)(body->state >> THRONG_STATUS_SHIFT & 3);
}
static inline void throng_set_status(throng_body *body, throng_person_status status) {
    body->state = (body->state & ~THRONG_STATUS_MASK) | (int32_t)status << THRONG_STATUS_SHIFT;
}

static inline int32_t throng_pack(double x, double y) {
    return (throng_round(x) & 0xffff) | throng_round(y) * 0x10000;
}

// ---- order.c ----

bool throng_order_create(throng_world *world);
void throng_order_release(throng_world *world);
size_t throng_order_bytes(const throng_order *order);
// Widens the range, if it must, so that bodies this large and fast see each other in time.
void throng_order_admit(throng_world *world, int32_t radius, int32_t speed);
// Puts the rows in order, and drops the dead.
void throng_order_rows(throng_world *world);
uint32_t throng_band_of(const throng_world *world, int32_t y);

// ---- follow.c ----

// Finds a way for somebody with a new goal.
void throng_plan_row(throng_world *world, throng_searcher *searcher, uint32_t row);
// Sees to somebody whom the kernel listed, in their `moved` body.
void throng_attend_row(throng_world *world, throng_searcher *searcher, uint32_t row,
                       throng_body *moved);

// ---- people.c, read.c, routes.c ----

void throng_remove_row(throng_world *world, uint32_t row);
throng_person throng_read_row(const throng_world *world, uint32_t row);
// NULL if the id is stale.
throng_route *throng_find_route(const throng_world *world, throng_route_id id);
void throng_routes_release(throng_world *world);

#endif
