// Obstacles lie over a place without changing its mesh or its graph. A line of a way must then also
// avoid their sides, and every gap beside them that is narrower than the body.
#ifndef THRONG_PLACE_OBSTACLES_H
#define THRONG_PLACE_OBSTACLES_H

#include "place/loose_walls.h"
#include "place/place.h"

// The shortest line from an obstacle to a wall or a corner of the place.
typedef struct throng_gap {
    throng_spot from, to;
    float width;
} throng_gap;

// A vertex of an obstacle, whose inside is on the right of the side from `at` to `after`.
typedef struct throng_vertex_of {
    throng_corner corner;
    uint32_t triangle; // That holds its tip; THRONG_NONE if no way can bend round it.
} throng_vertex_of;

typedef struct throng_siting {
    throng_point offset;
    double angle;
} throng_siting;

// Where an obstacle stands now.
typedef struct throng_footprint {
    throng_bounds bounds;
    GLOBAL throng_vertex_of *vertices;
    GLOBAL throng_gap *gaps; // Narrowest first.
    GLOBAL int32_t *walls;
    uint32_t vertex_count, gap_count, wall_count;
} throng_footprint;

typedef struct throng_obstacle {
    uint32_t generation; // Odd while it exists.
    uint32_t storey;
    throng_area *shape;
    throng_siting pose;
    throng_footprint on;
} throng_obstacle;

typedef struct throng_obstacles {
    GLOBAL throng_obstacle *at;
    uint32_t count, live; // Slots, and those in use.
    uint32_t version;     // Counts changes.
    throng_loose_walls walls;
} throng_obstacles;

// Puts an obstacle, new or old, at `pose`. False without memory, and then nothing has changed.
bool throng_obstacle_put(throng_obstacles *all, throng_obstacle *obstacle, throng_siting pose,
                         const throng_place *place, const throng_allocator *allocator);
void throng_obstacle_lift(throng_obstacles *all, throng_obstacle *obstacle,
                          const throng_allocator *allocator);
void throng_obstacles_release(throng_obstacles *all, const throng_allocator *allocator);
uint64_t throng_obstacles_bytes(const throng_obstacles *all);

PORTABLE bool throng_obstacle_holds(GLOBAL const throng_obstacle *obstacle, throng_spot p);

// Some of the obstacles, by slot. With no `slots` it is the first `count`.
typedef struct throng_chosen {
    GLOBAL const uint32_t *slots;
    uint32_t count;
} throng_chosen;

// The first obstacle that keeps a body from following a line, or THRONG_NONE. A line may leave an
// obstacle but not enter one. Where the line ends at a corner, give that corner's tip.
PORTABLE uint32_t throng_obstacles_block(GLOBAL const throng_obstacles *all, throng_chosen chosen,
                                         throng_spot from, throng_spot to, float width);

static inline bool throng_obstacles_allow(GLOBAL const throng_obstacles *all, throng_spot from,
                                          throng_spot to, float width) {
    return !all->live || throng_obstacles_block(all, (throng_chosen){NULL, all->count}, from, to,
                                                width) == THRONG_NONE;
}

#endif
