// Lays rings over one another in a mesh, and finds which triangles they leave as ground.
#ifndef THRONG_PLACE_OVERLAY_H
#define THRONG_PLACE_OVERLAY_H

#include "place/mesh.h"

// A ring's spots are `count` of one shared array. The weights are added to what is on its left.
typedef struct throng_loop {
    uint32_t first, count;
    int32_t ground, obstacles;
} throng_loop;

typedef struct throng_loops {
    GLOBAL throng_spot *spots;
    GLOBAL throng_loop *loops;
    uint32_t spot_count, count;
} throng_loops;

// Fills `mesh`, which the caller releases even on failure. `origin` only serves messages.
throng_status throng_lay_loops(const throng_loops *loops, throng_bounds bounds, throng_point origin,
                               const throng_allocator *allocator, throng_mesh *mesh,
                               throng_error *err);

// For each triangle, whether an outline covers it and no obstacle does. NULL without memory.
bool *throng_find_ground(const throng_mesh *mesh);

// Whether an edge has ground on its left and none on its right.
static inline bool throng_is_wall(GLOBAL const throng_mesh *mesh, const bool *ground,
                                  uint32_t edge) {
    return ground[edge / 3] && !ground[mesh->edges[edge].twin / 3];
}

// The wall that goes on from where this one ends.
static inline uint32_t throng_next_wall(GLOBAL const throng_mesh *mesh, const bool *ground,
                                        uint32_t wall) {
    uint32_t edge = throng_next(wall);
    while (!throng_is_wall(mesh, ground, edge)) edge = throng_next(mesh->edges[edge].twin);
    return edge;
}

// The border of the ground, with the ground on the left and no vertex on a straight stretch.
bool throng_trace_ground(const throng_mesh *mesh, const bool *ground, throng_loops *out);
void throng_loops_release(throng_loops *loops, const throng_allocator *allocator);

#endif
