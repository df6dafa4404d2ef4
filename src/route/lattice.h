// The inside of a lattice, for the flow that carries a crowd on one.
#ifndef THRONG_ROUTE_LATTICE_H
#define THRONG_ROUTE_LATTICE_H

#include <throng/lattice.h>

#include "kernels/lattice_layout.h"
#include "mind/engine.h"

struct throng_lattice {
    throng_lattice_def def;
    throng_engine *engine;
    throng_lattice_shape shape;
    uint32_t cells; // With the padding.
    uint64_t steps;
    int32_t *links; // The host's copy, and after it that of the blocks.
    bool has_moments;
};

// Sends `links`, whose walls are all that the caller need have set in them beside their kinds. It
// walls off solid cells and the edges that are not joined, and makes every wall two-sided.
throng_status throng_lattice_send_links(throng_lattice *lattice, throng_error *err);
throng_status throng_lattice_send_shape(throng_lattice *lattice, throng_error *err);
// Runs a kernel on every cell. The number of steps goes before `word`.
throng_status throng_lattice_launch(throng_lattice *lattice, throng_mind_entry entry, uint32_t word,
                                    throng_error *err);
// Takes steps of a plain fluid, without waiting.
throng_status throng_lattice_advance(throng_lattice *lattice, uint32_t steps, throng_error *err);
// Waits, and fails if the fluid has blown up.
throng_status throng_lattice_check(throng_lattice *lattice, throng_error *err);

#endif
