// A lattice-Boltzmann fluid (D2Q9), by itself. throng/flow.h carries a crowd on one.
//
// Lengths are in cells and times in steps, and fluid at rest has a density of 1. Arrays have an
// entry for each cell, at y * width + x. The same calls give the same bits whatever the threads,
// instruction set and device. One thread at a time may call into a lattice.
#ifndef THRONG_LATTICE_H
#define THRONG_LATTICE_H

#include <throng/world.h>

#ifdef __cplusplus
extern "C" {
#endif

#define THRONG_MAX_LATTICE_SIDE 8192
#define THRONG_MIN_RELAXATION_TIME 0.51
#define THRONG_MAX_RELAXATION_TIME 2.0
#define THRONG_MAX_LATTICE_SPEED 0.2 // Cells a step. Sound travels at 0.577.

typedef struct throng_lattice throng_lattice;

typedef enum throng_cell_kind {
    THRONG_CELL_FLUID = 0,
    THRONG_CELL_SOLID = 1,  // Fluid sticks to its sides.
    THRONG_CELL_INLET = 2,  // Solid, but fluid comes out of its sides at `inflow`.
    THRONG_CELL_OUTLET = 3, // Fluid whose density is held at 1, so it takes whatever comes.
} throng_cell_kind;

typedef struct throng_lattice_def {
    uint32_t size; // Set by throng_lattice_def_init.
    uint32_t width, height;
    uint32_t wrap_x, wrap_y; // If not 0, opposite edges are joined. Otherwise they are walls.
    uint32_t unused;
    double relaxation_time; // Default 0.6. The viscosity is a third of its excess over 0.5.
    double inflow;          // The speed at inlets. Default 0.05.
    throng_point force;     // The speed that all fluid gains in a step, at most 0.01. Default none.
    // The rest are as in throng_world_def, and none of them changes a result.
    throng_device device;
    uint32_t device_number;
    uint32_t threads; // Default 1. 0 takes every core.
    throng_simd simd;
    throng_scheduler_fn *scheduler;
    void *scheduler_context;
    throng_allocator allocator;
} throng_lattice_def;

THRONG_API void throng_lattice_def_init_sized(throng_lattice_def *def, size_t size);
#define throng_lattice_def_init(def) throng_lattice_def_init_sized((def), sizeof *(def))

// Every cell starts as fluid at rest.
THRONG_API throng_status throng_lattice_create(const throng_lattice_def *def, throng_lattice **out,
                                               throng_error *err);
THRONG_API void throng_lattice_destroy(throng_lattice *lattice);

// Gives each cell a throng_cell_kind, at any time. Fluid in a cell that turns solid is shut in, and
// comes back if it opens again.
THRONG_API throng_status throng_lattice_set_cells(throng_lattice *lattice, const uint8_t *kinds,
                                                  throng_error *err);
// Puts all the fluid in equilibrium. Densities are from 0.5 to 2. NULL means 1, or no velocity.
THRONG_API throng_status throng_lattice_write(throng_lattice *lattice, const float *density,
                                              const float *vx, const float *vy, throng_error *err);
// Takes steps, and waits for them. On the CPU, eight in a call cost far less than eight calls. If
// the fluid has blown up, this and the next call return THRONG_BAD_INPUT until it is written again.
THRONG_API throng_status throng_lattice_step(throng_lattice *lattice, uint32_t steps,
                                             throng_error *err);
// Any of the three may be NULL. Solid cells and inlets give zeros.
THRONG_API throng_status throng_lattice_read(throng_lattice *lattice, float *density, float *vx,
                                             float *vy, throng_error *err);

#ifdef __cplusplus
}
#endif
#endif
