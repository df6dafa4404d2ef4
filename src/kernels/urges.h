// What `elastic`, `social-force`, `boids` and `vision` share.
#ifndef THRONG_KERNELS_URGES_H
#define THRONG_KERNELS_URGES_H

#include "kernels/collide.h"
#include "kernels/walk.h"

#define CREEPING 0.15F // Metres a second at which they still press on with no room at all.
#define PRESSING 0.1F  // Metres between two bodies.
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

// The velocity along `way` at which they could stop short of anybody, give or take `creeping`. They
// also ease off those who are close, or a crowd would pack too tight to move; and those who stand
// make way for a walker who presses on them.
KERNEL vec within_room(const throng_step *step, const walkers *w, surroundings *around,
                       const near_walls *walls, vec way, floats creeping) {
    floats free = splat(FAR);
    vec aside = {splat(0), splat(0)};
    for (int32_t k = 0; k < around->count; k++) {
        int32_t at = recall(around, k);
        const other *o = &around->others[at];
        const sensed *s = &around->senses[at];
        free = pick(o->there, least(free, time_to_touch(o->offset, way, o->reach)), free);
        mask presses = without(is(o->state, THRONG_WALKING), is(w->state, THRONG_WALKING)) &
                       less(s->gap, splat(PRESSING)) & negative(dot(s->wish, s->towards));
        aside = minus(aside, times(s->towards, only(presses, splat(SHUFFLE))));
    }
    floats speed = least(w->urge, creeping + free * (1 / step->tuning.relaxation));
    vec apart = times(keep_apart(w, around, walls), least(w->urge, splat(1)));
    return plus(plus(times(way, speed), apart), no_faster(aside, splat(SHUFFLE)));
}

// The papers' models add noise, without which two people who meet head on, or an arch of them at a
// door, would stand for ever. Here it comes only to those who are held up, and leans to the right
// if they are meeting somebody.
KERNEL vec jostle(const walkers *w, const surroundings *around) {
    floats progress = dot(w->velocity, w->wish) / most(STALLED * w->urge, splat(1e-3F));
    mask stuck = without(w->going & less(around->least_gap, splat(HEMMED_IN)), w->patient);
    vec way = minus(times(scatter_of(w->whim), splat(1 / 127.5F)),
                    times(left_of(w->wish), only(w->keeps_right, splat(1))));
    return times(way, only(stuck, clamp(1.0F - progress, 0, 1) * JOSTLING));
}

#endif
