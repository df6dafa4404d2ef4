// The `vision` model (Moussaid, Helbing and Theraulaz 2011). People take the line of sight that
// brings them nearest to their goal, at a speed that lets them stop short of whoever is on it.
#ifndef THRONG_KERNELS_VISION_H
#define THRONG_KERNELS_VISION_H

#include "kernels/collide.h"
#include "kernels/urges.h"

#define CREEPING 0.15F // Metres a second at which they still press on with no room at all.

KERNEL vec vision(const throng_step *step, const walkers *w, surroundings *around, vec way) {
    floats free = splat(FAR);
    for (int32_t k = 0; k < around->count; k++) {
        const other *o = &around->others[recall(around, k)];
        free = pick(o->there, least(free, time_to_touch(o->offset, way, o->reach)), free);
    }
    floats speed = least(w->urge, CREEPING + free * (1 / step->tuning.relaxation));
    return relax(step, w, plus(times(way, speed), jostle(w, around)),
                 splat(step->tuning.relaxation));
}

#endif
