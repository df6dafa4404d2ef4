// The inside of a world, as both the host and a GPU see it.
#ifndef THRONG_WORLD_STATE_H
#define THRONG_WORLD_STATE_H

#include <throng/world.h>

#include "kernels/layout.h"
#include "kernels/mosaic_layout.h"
#include "route/search.h"
#include "world/census.h"
#include "world/guide.h"
#include "world/plan.h"

#ifndef THRONG_ON_DEVICE
#include <stdatomic.h>

#include "base/tasks.h"
#endif

// The columns that move with a person whenever rows are sorted.
#define THRONG_COLUMNS(X) X(throng_body, bodies) X(throng_aim, aims) X(throng_self, selves)

typedef struct throng_rows {
#define THRONG_DECLARE(type, name) GLOBAL type *name;
    THRONG_COLUMNS(THRONG_DECLARE)
#undef THRONG_DECLARE
} throng_rows;

static inline void throng_copy_row(throng_rows to, uint32_t at, throng_rows from, uint32_t row) {
#define THRONG_COPY(type, name) to.name[at] = from.name[row];
    THRONG_COLUMNS(THRONG_COPY)
#undef THRONG_COPY
}

// One row.
typedef struct throng_glimpse {
    throng_body body;
    throng_aim aim;
    throng_self self;
} throng_glimpse;

typedef struct throng_slot {
    uint32_t generation; // Odd while somebody has it.
    uint32_t row; // On the host it may be out of date, and a free slot has the next free one.
} throng_slot;

typedef struct throng_route_stop {
    throng_stop given;
    throng_spot point;
    throng_goal goal;    // Unless it is random.
    int32_t box;         // Its place in the world's boxes, or 0.
    uint32_t queue;      // In the census, or THRONG_NONE.
    uint16_t first, end; // Of the run of alternatives that it is one of.
    uint32_t guide;      // One more than its index, or 0.
} throng_route_stop;

typedef struct throng_route {
    uint32_t generation; // Odd while it exists.
    uint32_t next_free;
    uint32_t stop_count;
    throng_then then;
    bool weigh_queues;
    GLOBAL throng_route_stop *stops;
} throng_route;

typedef struct throng_group {
    uint32_t leader; // A serial.
    int32_t radius;  // The largest.
    bool wheelchair;
    uint32_t first; // One more than the row of a member who is under way, during the census; or 0.
    uint32_t route, stop, legs; // The leader's, as of the census.
    // Only the host keeps these.
    uint32_t members;   // 0 if the slot is free.
    uint32_t next_free; // One more than its slot, or 0.
    uint32_t batch;     // Of commands to a GPU, in which it was formed.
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

#define THRONG_BAND_MARGIN 4 // Empty bands below the place and above it.

// The order of the rows. Rows below `sorted` were in order before the last step moved them.
typedef struct throng_order {
    GLOBAL uint32_t *bands,
        *next_bands; // The first row of each, right from `low` - 2 to `high` + 2.
    GLOBAL throng_band_split *splits;
    GLOBAL uint64_t *keys; // One for each row. The census and the news borrow them.
    uint32_t low, high;    // The bands that have people are in [low, high).
    uint32_t sorted;
    int32_t height; // Of a band.
} throng_order;

typedef struct throng_focus {
    throng_point point;
    double range; // 0 if there is no focus.
} throng_focus;

// What kernels need to know of a flow.
typedef struct throng_carrying {
    uint32_t guide;   // One more than the index of that which holds its current, or 0.
    uint32_t outlets; // One more than the slot of the route whose stops they are, or 0.
    float push;
} throng_carrying;

struct throng_world {
    // The host sets these. A GPU has a copy, whose pointers lead to its own memory.
    const throng_place *place;
    uint64_t seed, ticks;
    double time_step;
    throng_step step; // Without its pointers: see throng_step_over.
    uint32_t count, row_capacity, group_count;
    uint32_t elsewhere; // People in the other parts of a shared world.
    int32_t largest;    // Radius, of anybody so far.
    GLOBAL throng_slot *slots;
    GLOBAL throng_plan *plans;
    GLOBAL int32_t *natures; // By slot, or NULL. The host's are always up to date.
    GLOBAL throng_route *routes;
    GLOBAL uint32_t *walkers; // For each route, the people whose plan names it.
    GLOBAL throng_goal_box
        *boxes;              // 0 is unused, and 1 holds everything. A free one's x0 names the next.
    GLOBAL throng_car *cars; // One for each link.
    GLOBAL throng_group *groups;
    GLOBAL throng_guide *guides;
    uint32_t guide_count, guide_version; // The version counts those added and removed.
    throng_obstacles obstacles;
    throng_census census;
    throng_carrying carrying;
    throng_mosaic mosaic; // All 0 under the default search.

    // Whichever of the two takes the steps sets these.
    throng_rows rows, spare;
    throng_order order;
    uint32_t row_count; // Dead rows count too.

#ifndef THRONG_ON_DEVICE
    throng_world_def def;
    struct throng_gpu *gpu; // If it is set, the rows and plans here are only the last copy taken.
    throng_steer_fn *steer, *steer_others;
    uint32_t models; // A bit for the def's, and for that of anybody so far.
    throng_focus focus;
    struct throng_crowd_flow *flow; // Or NULL.
    throng_tasks *tasks;
    throng_searcher **searchers; // One for each thread.

    int32_t range;             // At least the def's, and enough for the largest and fastest.
    int32_t smallest, fastest; // Radius and speed, of anybody so far.
    uint32_t seam_rows;        // Kept free for images.

    uint32_t slot_count, free_slot;
    uint32_t room; // For people. It is the capacity, unless the world is shared.
    uint32_t highest_serial;

    uint32_t route_count, free_route;
    uint32_t route_version; // Counts changes.
    int32_t box_count, free_box;
    uint64_t route_bytes;
    throng_area **own_areas; // Those of the routes that came from a snapshot.
    uint32_t own_area_count;
    uint32_t free_group, grouped;

    struct throng_sharing *sharing; // Or NULL.
    uint32_t *walkers_elsewhere;    // For each route. `walkers` includes them.
    uint32_t *shared_words;
    uint32_t visitors;

    bool has_unplanned, reporting;
    bool lost_ways;  // Its snapshot named the nodes of another graph.
    bool has_placed; // Anybody so far.
    atomic_uint news_count;
    uint64_t added, left, removed;
    double remainder;
#endif
};

static inline int32_t throng_radius_of(GLOBAL const throng_body *body) {
    return body->state & THRONG_RADIUS_MASK;
}
static inline throng_spot throng_spot_of(GLOBAL const throng_body *body) {
    return (throng_spot){body->x, body->y};
}
static inline throng_person_status throng_status_of(GLOBAL const throng_body *body) {
    return (throng_person_status)(body->state >> THRONG_STATUS_SHIFT & 3);
}
static inline void throng_set_status(GLOBAL throng_body *body, throng_person_status status) {
    body->state = (body->state & ~THRONG_STATUS_MASK) | (int32_t)status << THRONG_STATUS_SHIFT;
}

static inline bool throng_is_standing(GLOBAL const throng_aim *aim) {
    return !(aim->manner & (THRONG_AIM_ONWARD | THRONG_AIM_DRIVEN));
}
static inline throng_spot throng_aim_spot(GLOBAL const throng_aim *aim) {
    return (throng_spot){aim->x, aim->y};
}
static inline float throng_metres_left(GLOBAL const throng_body *body, GLOBAL const throng_aim *aim,
                                       GLOBAL const throng_plan *plan) {
    return throng_metres(throng_spot_of(body), throng_aim_spot(aim)) + plan->beyond;
}

static inline int32_t throng_low_bits(uint64_t tick) { return (int32_t)(tick & INT32_MAX); }
static inline uint32_t throng_ticks_in(const throng_world *world, double seconds) {
    return (uint32_t)(seconds / world->time_step + 0.5);
}
// Between checks that a way still holds: a power of two, and at least 3 s.
static inline uint32_t throng_review_ticks(const throng_world *world) {
    uint32_t ticks = 1;
    while (ticks * world->time_step < 3) ticks *= 2;
    return ticks;
}
// They are seen to at the end of that tick.
static inline void throng_set_alarm(GLOBAL throng_aim *aim, uint64_t tick) {
    aim->onward = throng_low_bits(tick);
    aim->manner |= THRONG_AIM_ALARM;
}
// Radians to the left, up to about a half.
static inline void throng_set_veer(GLOBAL throng_aim *aim, double veer) {
    int32_t units = throng_round(throng_clamp(veer * THRONG_VEER_UNITS, -31, 31));
    aim->manner = (aim->manner & ((1 << THRONG_VEER_SHIFT) - 1)) | units * (1 << THRONG_VEER_SHIFT);
}
// Gives somebody who stands a new spot, and the right of way until they are there.
static inline void throng_send_aside(GLOBAL throng_aim *aim, throng_spot to) {
    int32_t kept = aim->manner & (THRONG_AIM_ALARM | THRONG_AIM_RETRY);
    *aim = (throng_aim){to.x, to.y, aim->onward, kept | THRONG_AIM_STOP | THRONG_AIM_INSIST};
}
static inline double throng_top_speed(const throng_world *world) {
    return fmin(THRONG_MAX_SPEED, THRONG_MAX_STRIDE / world->time_step);
}

static inline uint32_t throng_slot_of(GLOBAL const throng_self *self) {
    return (uint32_t)(self->tag & THRONG_SLOT_MASK);
}
static inline GLOBAL throng_plan *throng_plan_of(const throng_world *world, uint32_t row) {
    return &world->plans[throng_slot_of(&world->rows.selves[row])];
}

static inline throng_point throng_heading_of(GLOBAL const throng_self *self) {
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

static inline uint32_t throng_band_at(const throng_world *world, int32_t y, int32_t height) {
    return (uint32_t)((y - world->place->ground->bounds.low.y) / height) + THRONG_BAND_MARGIN;
}
static inline uint32_t throng_band_of(const throng_world *world, int32_t y) {
    return throng_band_at(world, y, world->order.height);
}

// With nothing left to the defaults, and the model as its own number.
static inline int32_t throng_full_nature(const throng_world *world, uint32_t slot, int32_t radius,
                                         int32_t usual_model) {
    const int32_t square_for_mass = 599; // 70 kg at a radius of 0.2 m.
    int32_t own = world->natures ? world->natures[slot] : 0;
    int32_t model = own & THRONG_MODEL_MASK, mass = own >> THRONG_MASS_SHIFT;
    if (!mass) mass = radius * radius / square_for_mass + 1;
    return mass << THRONG_MASS_SHIFT | (model ? model - 1 : usual_model);
}
static inline bool throng_needs_natures(GLOBAL const throng_step *step) {
    return step->models != 1U << THRONG_WALK && step->models != 1U << THRONG_ORCA;
}
// Between a sort and the next, the spare selves hold two words for each row.
static inline GLOBAL int32_t *throng_row_natures(const throng_world *world) {
    return (GLOBAL int32_t *)world->spare.selves;
}
static inline GLOBAL int32_t *throng_row_partners(const throng_world *world) {
    return throng_row_natures(world) + world->row_capacity;
}

static inline throng_carriage throng_carriage_of(const throng_world *world) {
    GLOBAL const throng_guide *guide = &world->guides[world->carrying.guide - 1];
    throng_raster r = guide->raster;
    return (throng_carriage){
        guide->cells,      r.corner.x,           r.corner.y,     r.columns, r.rows,
        1 / (float)r.cell, world->carrying.push, world->largest, 0};
}

// What the steering kernel is given, once the rows are sorted.
static inline throng_step throng_step_over(const throng_world *world) {
    throng_step step = world->step;
    step.bodies = world->rows.bodies;
    step.moved = world->spare.bodies;
    step.aims = world->guide_count ? world->spare.aims : world->rows.aims;
    step.selves = world->rows.selves;
    step.bands = world->order.bands;
    step.found = (GLOBAL const int32_t *)world->mosaic.found;
    step.found_stride = world->mosaic.stride;
    step.boxes = world->boxes;
    if (world->carrying.guide) step.flow = throng_carriage_of(world);
    step.natures = throng_needs_natures(&world->step) ? throng_row_natures(world) : NULL;
    step.partners = throng_row_partners(world);
    step.walls = world->place->walls;
    step.obstacles = world->obstacles.walls.grid;
    if (!world->obstacles.live) step.obstacles.cells = NULL;
    return step;
}

// For the band of somebody at `y`. Sheets are further apart than a band is high, so all its people
// are on one. Those on links are always in focus, since they take turns there.
static inline throng_focus_tiles throng_focus_at(const throng_world *world, int32_t y) {
    throng_focus_tiles focus = world->step.focus;
    if (!(focus.reach > 0)) return focus;
    uint32_t sheet = throng_sheet_at(world->place, y);
    focus.shift = world->place->sheets[sheet].shift;
    if (sheet >= world->place->storey_count) focus.reach = 0;
    return focus;
}

static inline void throng_accept_moves(throng_world *world) {
    GLOBAL throng_body *moved = world->spare.bodies;
    world->spare.bodies = world->rows.bodies;
    world->rows.bodies = moved;
}

#endif
