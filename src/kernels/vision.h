// The `vision` model (Moussaid, Helbing and Theraulaz 2011). People take the line of sight that
// brings them nearest to their goal, at a speed that lets them stop short of whoever is on it.
#ifndef THRONG_KERNELS_VISION_H
#define THRONG_KERNELS_VISION_H

#include "kernels/urges.h"

KERNEL vec vision(const throng_step *step, const walkers *w, surroundings *around,
                  const near_walls *walls, vec way, vec nudge) {
    vec wanted = within_room(step, w, around, walls, way, splat(CREEPING));
    return relax(step, w, plus(wanted, nudge), splat(step->tuning.relaxation));
}

#endif
