// A swarm's buffers, as one run of lanes sees them. It is part of swarm/kernel.h.
#ifndef THRONG_SWARM_VIEW_H
#define THRONG_SWARM_VIEW_H

#include "mind/lanes.h"
#include "swarm/layout.h"
#include "swarm/maths.h"

typedef struct swarm_view {
    GLOBAL const throng_swarm_orders *orders;
    GLOBAL const throng_swarm_axis *axes;
    GLOBAL const float *lures;
    GLOBAL float *rows, *bests, *positions, *trials, *velocities, *memories;
    uint32_t row, stride;
} swarm_view;

// Where the lanes are in column `d` of a buffer.
KERNEL uint32_t swarm_column(const swarm_view *v, uint32_t d) { return d * v->stride + v->row; }

KERNEL GLOBAL float *swarm_floats(const swarm_view *v, uint32_t column) {
    return v->rows + swarm_column(v, column);
}
KERNEL GLOBAL int32_t *swarm_ints(const swarm_view *v, uint32_t column) {
    return (GLOBAL int32_t *)swarm_floats(v, column);
}
KERNEL GLOBAL const float *swarm_lure(const swarm_view *v, uint32_t index) {
    return v->lures + (size_t)index * (v->orders->dimensions + 1);
}

KERNEL mask swarm_has(ints state, int32_t bit) { return differ(state & bit, splat_int(0)); }
KERNEL ints swarm_mark(mask which, ints state, int32_t bit) {
    return pick_int(which, state | bit, state);
}

#endif
