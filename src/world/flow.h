// The host's side of a world's flow. Each tick it counts heads, steps the lattice and puts the
// current in a guide, from which kernels/carry.h moves people.
#ifndef THRONG_WORLD_FLOW_H
#define THRONG_WORLD_FLOW_H

#include "base/codec.h"
#include "route/course.h"
#include "route/lattice.h"
#include "world/flow_queries.h"
#include "world/world.h"

typedef struct throng_crowd_flow {
    throng_flow_def def; // Without its outlets, which are the stops of `outlets`.
    throng_route_id outlets;
    throng_lattice *lattice;
    throng_course course;
    uint32_t guide;
    uint32_t obstacle_version; // As of the course.
    int32_t *heads;
    throng_steer_fn *carry;
    throng_error failure; // Once the lattice has blown up.
} throng_crowd_flow;

// ---- flow_plan.c ----

// What a def comes to in a place.
typedef struct throng_flow_plan {
    throng_raster raster;
    uint32_t substeps;
} throng_flow_plan;

// It fails as throng_check_flow does.
throng_status throng_plan_flow(const throng_flow_def *def, const throng_place *place,
                               double time_step, throng_flow_plan *out, const char **setting,
                               throng_error *err);
// Sets the fields of a lattice's shape that are for a crowd.
void throng_shape_flow(const throng_flow_def *def, throng_flow_plan plan, double time_step,
                       throng_lattice_shape *shape);

// ---- flow.c ----

// As throng_world_add_flow, for outlets that are already a route's stops; or a zeroed id.
throng_status throng_start_flow(throng_world *world, const throng_flow_def *def,
                                throng_route_id outlets, throng_error *err);
void throng_flow_release(throng_world *world);
uint64_t throng_flow_bytes(const throng_world *world);
// Comes first in a tick, and changes nobody.
throng_status throng_advance_flow(throng_world *world, throng_error *err);

// ---- flow_snapshot.c ----

uint64_t throng_flow_hash(const throng_world *world);
// A snapshot's last section. Saving writes nothing without a flow, and is false if a device fails.
bool throng_save_flow(throng_codec *c, const throng_world *world);
throng_status throng_load_flow(throng_codec *c, throng_world *world, throng_error *err);

#endif
