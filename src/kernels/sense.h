// What a walker makes of each neighbour. The rest of the `walk` model reads this.
#ifndef THRONG_KERNELS_SENSE_H
#define THRONG_KERNELS_SENSE_H

#include "kernels/others.h"

#define AHEAD (-0.075F) // Two who are this nearly level both heed each other.

typedef struct sensed {
    vec towards;      // Unit vector.
    vec wish;         // Theirs; zero if they stand.
    floats gap;       // Between the bodies.
    floats agreement; // The cosine between the two wishes.
    mask goes_first;  // Along the sum of the wishes, so that the two agree on which is ahead.
} sensed;

typedef struct surroundings {
    other others[KEPT];
    sensed senses[KEPT];
    floats least_gap;        // To the nearest.
    const throng_step *step; // These three are set only where few are kept.
    const walkers *w;
    const ints *rows;
    int32_t count;
} surroundings;

KERNEL void sense_some(const throng_step *step, const walkers *w, const ints *rows, int32_t count,
                       surroundings *around) {
    look_at(step, w, rows, count, 0, around->others);
    vec shown = wish_of(w->state);
    for (int32_t k = 0; k < count; k++) {
        const other *o = &around->others[k];
        sensed *s = &around->senses[k];
        floats distance = length_of(o->offset);
        s->towards = times(o->offset, 1.0F / distance);
        s->wish = wish_of(o->state);
        s->gap = pick(o->there, distance - o->reach, splat(FAR));
        s->agreement = dot(w->wish, s->wish);
        s->goes_first = o->there & less(splat(AHEAD), dot(plus(shown, s->wish), s->towards));
    }
}

// Where neighbour `k` is in `others` and `senses`, until the next call. The walkers' wish must be
// as it was when they first sensed.
KERNEL int32_t recall(surroundings *around, int32_t k) {
    if (KEPT > 1) return k;
    sense_some(around->step, around->w, around->rows + k, 1, around);
    return 0;
}

KERNEL void sense(const throng_step *step, const walkers *w, const neighbours *near,
                  surroundings *out) {
    if (KEPT == 1) {
        out->step = step;
        out->w = w;
        out->rows = near->rows;
    }
    out->count = near->count;
    out->least_gap = splat(FAR);
    if (near->count <= 0) return;
    sense_some(step, w, near->rows, KEPT == 1 ? 1 : near->count, out);
    out->least_gap = out->senses[0].gap;
}

#endif
