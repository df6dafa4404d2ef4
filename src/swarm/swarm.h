// The host's side of a swarm.
#ifndef THRONG_SWARM_SWARM_H
#define THRONG_SWARM_SWARM_H

#include "mind/engine.h"
#include "swarm/algorithm.h"
#include "swarm/formula.h"

struct throng_swarm {
    throng_swarm_def def; // Its lists and texts are not kept.
    throng_algorithm algorithm;
    throng_formula formula;
    char function[64]; // For messages.
    throng_engine *engine;
    throng_swarm_orders orders;
    throng_swarm_info info;
    throng_error failure;

    float saved_cost;     // Of the global best.
    uint32_t last_gain;   // The iteration in which the best cost last fell.
    uint32_t last_motion; // That in which anybody last moved.
    bool in_task;         // The whole iteration is one task, so stages need none.
    bool best_has_moved;  // Since `best` was read.

    // Copies of the small buffers.
    throng_swarm_axis *axes;
    float *lures, *bests;
    throng_swarm_tally *tallies;
    double *best, *offset, *strengths;
    double *points; // Room for three.

    // For callbacks only: copies of the large ones.
    float *rows, *positions, *trials;
};

// The bytes of a buffer with so many columns.
static inline size_t throng_swarm_bytes(const throng_swarm *swarm, uint32_t columns) {
    return (size_t)columns * swarm->orders.stride * sizeof(float);
}

static inline uint32_t throng_swarm_tiles(const throng_swarm *swarm) {
    return (swarm->def.population + SWARM_TILE - 1) / SWARM_TILE;
}

// Rounds to a float, or beyond those to infinity.
float throng_swarm_narrow(double value);

// attractors.c: sets the offset, the strengths and the trap.
void throng_swarm_place_attractors(throng_swarm *swarm, const throng_swarm_def *def);

// step.c: scatters the particles, or puts them at `starts`, and finds their costs.
throng_status throng_swarm_start(throng_swarm *swarm, const double *starts, throng_error *err);

// callbacks.c: the stages that the host does in the kernel's stead.
throng_status throng_swarm_call_move(throng_swarm *swarm, const throng_move_def *move, uint64_t key,
                                     throng_error *err);
throng_status throng_swarm_call_costs(throng_swarm *swarm, throng_error *err);
double throng_swarm_call_cost(throng_swarm *swarm, const double *point);

#endif
