// The paper's daisies: equation 4 gives their strengths, and equation 5 the offset.
#include "kernels/lanes_plain.h"

#include "swarm/maths.h"
#include "swarm/swarm.h"

static double strength_of(const throng_swarm_def *def, const double *point) {
    uint64_t sum = 0; // Whole, so that attractors which mirror each other tie exactly.
    for (uint32_t i = 0; i < def->attractor_count; i++) {
        const double *other = def->attractors + (size_t)i * def->dimensions;
        double squares = 0;
        for (uint32_t d = 0; d < def->dimensions; d++)
            squares += (other[d] - point[d]) * (other[d] - point[d]);
        sum += (uint64_t)(0x1p40 * swarm_exp((float)(-def->absorption * squares)));
    }
    return def->attraction * 0x1p-40 * (double)sum;
}

void throng_swarm_place_attractors(throng_swarm *swarm, const throng_swarm_def *def) {
    uint32_t count = def->attractor_count, dimensions = def->dimensions;
    int32_t trap = -1;
    float strongest = (float)def->light;
    for (uint32_t i = 0; i < count; i++) {
        const double *point = def->attractors + (size_t)i * dimensions;
        float *lure = swarm->lures + (size_t)i * (dimensions + 1);
        swarm->strengths[i] = strength_of(def, point);
        lure[0] = (float)swarm->strengths[i];
        if (lure[0] > strongest) {
            strongest = lure[0];
            trap = (int32_t)i;
        }
        for (uint32_t d = 0; d < dimensions; d++) {
            lure[1 + d] = (float)point[d];
            swarm->offset[d] += point[d];
        }
    }
    for (uint32_t d = 0; d < dimensions; d++) {
        if (count) swarm->offset[d] /= count;
        if (def->offset) swarm->offset[d] += def->offset[d];
        swarm->axes[d].offset = (float)swarm->offset[d];
    }
    throng_swarm_orders *o = &swarm->orders;
    o->trap = swarm->info.trap = trap;
    o->first_lure = trap < 0 ? 0 : (uint32_t)trap;
    o->lure_end = trap >= 0 ? o->first_lure + 1 : def->dimming > 0 ? count : 0;
    o->light = (float)def->light;
    o->dimming = (float)def->dimming;
    o->trap_slope = (float)def->trap_slope;
}
