// What `elastic`, `social-force`, `boids` and `vision` share.
#ifndef THRONG_KERNELS_URGES_H
#define THRONG_KERNELS_URGES_H

#include "kernels/walk.h"

#define JOSTLING 0.6F  // Metres a second at which somebody who is stuck tries another way.
#define HEMMED_IN 0.5F // Metres to the nearest body.

KERNEL ints nature_of(const throng_step *step, ints row) { return gather(step->natures, row); }
KERNEL mask follows(ints nature, int32_t model) {
    return same(nature & THRONG_MODEL_MASK, splat_int(model));
}
KERNEL floats mass_of(ints nature) {
    return to_floats(nature >> THRONG_MASS_SHIFT) * (1 / THRONG_MASS_UNITS);
}

KERNEL vec no_faster(vec velocity, floats speed) {
    floats length = length_of(velocity);
    return pick_vec(less(speed, length), times(velocity, speed / length), velocity);
}

// A backward Euler step, which no step and time can make overshoot. Players do not lag.
KERNEL vec relax(const throng_step *step, const walkers *w, vec wanted, floats seconds) {
    floats part = step->time_step / (step->time_step + seconds);
    return pick_vec(w->driven, times(w->wish, w->urge),
                    plus(w->velocity, times(minus(wanted, w->velocity), part)));
}

// The papers' models add noise, without which two people who meet head on, or an arch of them at a
// door, would stand for ever. Here it comes only to those who are held up.
KERNEL vec jostle(const walkers *w, const surroundings *around) {
    floats progress = dot(w->velocity, w->wish) / most(STALLED * w->urge, splat(1e-3F));
    mask stuck = without(w->going & less(around->least_gap, splat(HEMMED_IN)), w->patient);
    vec whim = {to_floats(w->whim & 255) - 127.5F, to_floats(w->whim >> 8) - 127.5F};
    return times(whim, only(stuck, clamp(1.0F - progress, 0, 1) * (JOSTLING / 127.5F)));
}

#endif
