// A flow carries a packed crowd as a fluid, on a lattice over the place. docs/methods/flow.md has
// more. Those whom it carries are people like any other, but they neither search for ways nor
// steer. Everybody else is simulated in full among them, and is pushed along.
#ifndef THRONG_FLOW_H
#define THRONG_FLOW_H

#include <throng/lattice.h>

#ifdef __cplusplus
extern "C" {
#endif

#define THRONG_MAX_FLOW_SIDE 2048 // Cells.
#define THRONG_MAX_FLOW_STEP 0.2  // The longest time_step of a world with a flow.

typedef struct throng_flow_def {
    uint32_t size; // Set by throng_flow_def_init.
    // The crowd makes for the nearest outlet, and leaves there. The areas must outlive the world.
    uint32_t outlet_count;
    const throng_area *const *outlets;
    throng_point centre;    // With no outlets, it circles this anticlockwise.
    double speed;           // Where nothing holds it up, 0.1 to 3 m/s. Default 1.
    double density;         // People a square metre at which it is packed, 1 to 10. Default 5.
    double cell;            // Metres, 0.1 to 4. Default 0.5.
    double relaxation_time; // As in a lattice. Default 0.6.
    double push;            // How hard it pushes other people along, 0 to 1. Default 0.5.
    uint32_t substeps;      // Of the lattice in a tick, up to 64. Default 0: as few as are stable.
    uint32_t unused;
} throng_flow_def;

#define throng_flow_def_init(def) throng_flow_def_init_sized((def), sizeof *(def))
THRONG_API void throng_flow_def_init_sized(throng_flow_def *def, size_t size);

// Gives a world its one flow, for good. The place must have one storey and no links. The flow runs
// on the world's device, follows its obstacles, and is a part of its hash and its snapshots.
THRONG_API throng_status throng_world_add_flow(throng_world *world, const throng_flow_def *def,
                                               throng_error *err);
// The flow carries this person, at up to their own speed, until they get a goal or a route.
THRONG_API throng_status throng_person_join_flow(throng_world *world, throng_person_id id,
                                                 throng_error *err);

typedef struct throng_flow_grid {
    throng_point corner; // The lowest x and y.
    double z;
    double cell;
    uint32_t columns, rows;
    double top_speed; // That any cell may have.
} throng_flow_grid;

// Returns the number of cells, or 0 if there is no flow. If `capacity` is as many, it also writes
// two floats for each, row by row from the lowest y: its velocity as of the last tick, or NaNs if
// it is solid. Either pointer may be NULL.
THRONG_API uint32_t throng_world_read_flow(const throng_world *world, throng_flow_grid *grid,
                                           size_t size, float *velocities, uint32_t capacity);

#ifdef __cplusplus
}
#endif
#endif
