// What a walker makes of each neighbour. The rest of the `walk` model reads this.
#ifndef THRONG_KERNELS_SENSE_H
#define THRONG_KERNELS_SENSE_H

#include "kernels/neighbours.h"

#define AHEAD (-0.075F) // Two who are this nearly level both heed each other.

typedef struct sensed {
    vec towards;      // Unit vector.
    vec wish;         // Theirs; zero if they stand.
    floats gap;       // Between the bodies.
    floats agreement; // The cosine between the two wishes.
    mask goes_first;  // Along the sum of the wishes, so that the two agree on which is ahead.
} sensed;

typedef struct surroundings {
    other others[THRONG_MAX_NEIGHBOURS];
    sensed senses[THRONG_MAX_NEIGHBOURS];
    int32_t count;
} surroundings;

KERNEL void sense(const throng_step *step, const walkers *w, const neighbours *near,
                  surroundings *out) {
    look_at(step, w, near, 0, out->others);
    out->count = near->count;
    out->senses[0].gap = splat(FAR); // For a lane with no neighbours.
    vec shown = wish_of(w->state);
    for (int32_t k = 0; k < near->count; k++) {
        const other *o = &out->others[k];
        sensed *s = &out->senses[k];
        floats distance = length_of(o->offset);
        s->towards = times(o->offset, 1.0F / distance);
        s->wish = wish_of(o->state);
        s->gap = pick(o->there, distance - o->reach, splat(FAR));
        s->agreement = dot(w->wish, s->wish);
        s->goes_first = o->there & less(splat(AHEAD), dot(plus(shown, s->wish), s->towards));
    }
}

#endif
