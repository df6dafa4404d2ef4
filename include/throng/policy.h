// Navigation by a Markov decision process. docs/methods/policy.md describes it.
//
// A policy is the solved process on a grid, and needs no world. A navigator keeps policies for one
// route of a world, and has its people follow them. Every device gives the same bits.
#ifndef THRONG_POLICY_H
#define THRONG_POLICY_H

#include <throng/machine.h>

#ifdef __cplusplus
extern "C" {
#endif

#define THRONG_MAX_POLICY_SIDE 4096 // Cells.
#define THRONG_MAX_SLIP 0.5
#define THRONG_MIN_COST 0.01
#define THRONG_MAX_COST 10000.0
#define THRONG_MAX_REWARD 100000.0 // Either side of 0.

// ---- Policies ----

typedef struct throng_policy throng_policy;

// A goal and its reward, or a cell and what is added to its cost.
typedef struct throng_policy_cell {
    uint32_t column, row;
    float amount;
} throng_policy_cell;

typedef struct throng_policy_def {
    uint32_t size;
    uint32_t columns, rows;
    uint32_t goal_count;
    const throng_policy_cell *goals; // The process ends at any of them.
    // Of a move along a side from each cell, row by row; INFINITY for a wall. A diagonal move costs
    // the square root of 2 times as much, and may not cut a corner. Default NULL: 1 everywhere.
    const float *costs;
    double discount; // For each cell of distance. Above 0, and at most the default of 1.
    double slip;     // The chance that a move goes 45 degrees astray. Default 0.
    throng_simd simd;
    throng_device device;
    uint32_t device_number, unused;
    throng_allocator allocator;
} throng_policy_def;

#define throng_policy_def_init(def) throng_policy_def_init_sized((def), sizeof *(def))
THRONG_API void throng_policy_def_init_sized(throng_policy_def *def, size_t size);

// Nothing that `def` points to is kept.
THRONG_API throng_status throng_policy_solve(const throng_policy_def *def, throng_policy **out,
                                             throng_error *err);
THRONG_API void throng_policy_destroy(throng_policy *policy);

// Solves again within `radius` cells (at least 2) of the changes, which replace any earlier ones.
// Each adds from 0 to THRONG_MAX_COST, or INFINITY to block its cell. If that would lead anybody
// round in a circle, it solves the whole grid. The first call allocates.
THRONG_API throng_status throng_policy_adapt(throng_policy *policy,
                                             const throng_policy_cell *changes, uint32_t count,
                                             double radius, throng_error *err);

// The reward less the costs that the best moves from a cell can expect. It is -INFINITY in a wall,
// off the grid, and where no goal can be reached.
THRONG_API float throng_policy_value(const throng_policy *policy, uint32_t column, uint32_t row);
// The best move, in eighths of a turn from the next column towards the next row; or -1 at a goal,
// and where the value is -INFINITY.
THRONG_API int throng_policy_move(const throng_policy *policy, uint32_t column, uint32_t row);

// ---- Navigators ----

#define THRONG_MAX_NAVIGATOR_CELLS (1 << 25) // For all the stops of its route together.

typedef struct throng_navigator throng_navigator;

// Costs and rewards are in metres of plain walking.
typedef struct throng_navigator_def {
    uint32_t size;
    uint32_t cost_count;
    throng_world *world;   // Must outlive the navigator.
    throng_route_id route; // It may not weigh queues. Its random stops keep to ordinary ways.
    // Maps of heights, each `map_size` bytes. A metre costs 1 and the sum of their values there.
    const throng_map *costs;
    uint32_t map_size;     // Set by throng_navigator_def_init.
    uint32_t reward_count; // 0, or the number of the route's stops.
    const double *rewards;
    double cell;      // Metres. Default 0.25.
    double clearance; // From the middle of an open cell to a wall. Default 0.25; at least cell / 2.
    double discount;  // For each metre. Default 1.
    double slip;      // Default 0.1.
    double radius;    // Metres round people and obstacles within which it adapts. Default 4.
    double period;    // Seconds between adaptations. Default 1.
    double crowding;  // Added to the cost of a metre by each person a square metre who stands.
                      // Default 1.
} throng_navigator_def;

#define throng_navigator_def_init(def)                                                             \
    throng_navigator_def_init_sized((def), sizeof *(def), sizeof(throng_map))
THRONG_API void throng_navigator_def_init_sized(throng_navigator_def *def, size_t size,
                                                size_t map_size);

// Solves a policy for each stop, on the world's device. Those on the route follow it from now on.
THRONG_API throng_status throng_navigator_create(const throng_navigator_def *def,
                                                 throng_navigator **out, throng_error *err);
// They go back to ordinary ways.
THRONG_API void throng_navigator_destroy(throng_navigator *navigator);
// Call it once after each tick of the world. It adapts the policies when that is due.
THRONG_API throng_status throng_navigator_step(throng_navigator *navigator, throng_error *err);

// As for a world. Load it with the def that it was made with, and the world that was saved with it.
THRONG_API size_t throng_navigator_save(const throng_navigator *navigator, void *data,
                                        size_t capacity);
THRONG_API throng_status throng_navigator_load(const throng_navigator_def *def, const void *data,
                                               size_t size, throng_navigator **out,
                                               throng_error *err);

#ifdef __cplusplus
}
#endif
#endif
