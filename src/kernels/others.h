// What a walker can see of a neighbour.
#ifndef THRONG_KERNELS_OTHERS_H
#define THRONG_KERNELS_OTHERS_H

#include "kernels/neighbours.h"

typedef struct other {
    vec offset, velocity;
    floats reach; // The distance at which the two bodies touch.
    ints state;
    mask there;
} other;

KERNEL void fetch_other(const throng_step *step, const walkers *w, ints row, floats radius,
                        other *out) {
    ints quad[4];
    gather_quads(step->bodies, row, quad);
    out->offset = offset_to(quad, w->x, w->y);
    out->velocity = unpack(quad[2], THRONG_SPEED_UNITS);
    out->reach = radius + radius_of(quad[3]);
    out->state = quad[3];
    out->there = differ(row, w->row);
}

// A point within 127.5 of the origin each way, and never on it, from 16 random bits.
KERNEL vec scatter_of(ints bits) {
    return (vec){to_floats(bits & 255) - 127.5F, to_floats(bits >> 8) - 127.5F};
}

// People on one spot each pick a way to leave it. False if there are none, as then for all who are
// further off.
KERNEL bool part_if_coincident(const walkers *w, other *o) {
    mask coincide = o->there & less(dot(o->offset, o->offset), splat(TINY));
    if (!any(coincide)) return false;
    o->offset = pick_vec(coincide, times(scatter_of(w->dice), splat(1e-6F)), o->offset);
    return true;
}

// Models look at KEPT neighbours at a time, in loops of their own. A CPU takes them all, since
// short loops let it overlap their passes. A GPU takes one, which stays in registers: with a
// thousand threads to a cache, it is quicker to work a thing out again than to keep it in memory.
#ifdef THRONG_ON_DEVICE
#define KEPT 1
#else
#define KEPT THRONG_MAX_NEIGHBOURS
#endif

KERNEL void look_at(const throng_step *step, const walkers *w, const ints *rows, int32_t count,
                    float margin, other *others) {
    floats radius = w->radius + margin;
    for (int32_t k = 0; k < count; k++) fetch_other(step, w, rows[k], radius, &others[k]);
    for (int32_t k = 0; k < count && part_if_coincident(w, &others[k]);) k++;
}

#endif
