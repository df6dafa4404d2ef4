// The `elastic` model. People turn from what their rays hit, and bounce off what they still run
// into. A bump dazes them for a while, and they then regain their own speed.
//
// Summing the bumps from several bodies at once would make or lose energy. So a pass before
// steering gives everybody a partner, the first whom they would touch in this step, and two bounce
// only if each has the other. Any other contact is merely solid.
#ifndef THRONG_KERNELS_ELASTIC_H
#define THRONG_KERNELS_ELASTIC_H

#include "kernels/collide.h"
#include "kernels/urges.h"

#define ALERT 0.3F        // Seconds in which somebody who is not dazed makes most of a change.
#define JOLT 0.3F         // The change, in metres a second, that dazes.
#define TURNING_AWAY 1.0F // To the side, for each part forwards, while they are most dazed.

KERNEL ints first_touched(const throng_step *step, const walkers *w, const neighbours *near) {
    ints partner = w->row;
    floats first = splat(step->time_step);
    for (int32_t k = 0; k < near->count; k++) {
        other o;
        fetch_other(step, w, near->rows[k], w->radius, &o);
        floats time = time_to_touch(o.offset, minus(w->velocity, o.velocity), o.reach);
        partner = pick_int(less(time, first), near->rows[k], partner);
        first = least(first, time);
    }
    return partner;
}

typedef struct bump {
    ints partner; // Whom they bounce off, if that one bounces too; else their own row.
    vec after;    // Their velocity at the end of the step.
} bump;

// Their daze is kept in the bits of haste, which this model does not use, and wears off by chance.
KERNEL vec recover(const throng_step *step, walkers *w, const surroundings *around, vec way) {
    floats daze = to_floats(w->haste) * (1.0F / THRONG_MOST_HASTE);
    floats wear = to_floats(w->dice) * (1 / 65536.0F) - 0.5F +
                  THRONG_MOST_HASTE * step->time_step / step->tuning.recovery;
    w->haste = clamp_int(w->haste - rounded(wear), 0, THRONG_MOST_HASTE);
    floats aside = pick(less(splat(0.01F), cross(way, w->velocity)), daze, -daze) * TURNING_AWAY;
    way = unit(plus(way, times(left_of(way), aside)));
    return relax(step, w, plus(times(way, w->urge), jostle(w, around)),
                 ALERT + daze * (0.5F * step->tuning.recovery));
}

// Returns their mean velocity over the step, in the course of which they may touch.
KERNEL vec elastic(const throng_step *step, walkers *w, const surroundings *around, vec way,
                   bump *b) {
    vec alone = b->after = recover(step, w, around, way);
    b->partner = gather(step->partners, w->row);
    if (!any(differ(b->partner, w->row))) return alone;
    other o;
    fetch_other(step, w, b->partner, w->radius, &o);
    ints theirs = nature_of(step, b->partner);
    mask answers = without(follows(theirs, THRONG_ELASTIC), is_pinned(o.state));
    mask mutual = same(gather(step->partners, b->partner), w->row);
    mask bounces = without(o.there, without(answers, mutual));
    b->partner = pick_int(bounces & answers, b->partner, w->row);

    vec closing = minus(w->velocity, o.velocity);
    floats time = only(bounces, time_to_touch(o.offset, closing, o.reach));
    vec towards =
        pick_vec(bounces, minus(o.offset, times(closing, time)), (vec){splat(1), splat(0)});
    floats share = mass_of(theirs) / (mass_of(theirs) + mass_of(nature_of(step, w->row)));
    vec after =
        rebound(w->velocity, o.velocity, towards, pick(is_pinned(o.state), splat(1), share));
    vec change = minus(after, w->velocity);
    w->haste = pick_int(bounces & less(splat(JOLT * JOLT), dot(change, change)),
                        splat_int(THRONG_MOST_HASTE), w->haste);
    b->after = pick_vec(bounces, after, alone);
    return pick_vec(bounces, minus(after, times(change, time * (1 / step->time_step))), alone);
}

// Solid bodies each take half of the gap between them, which would slow them before they met. These
// may keep their velocities for as long as that leaves a gap at all.
KERNEL void loosen_lines(const throng_step *step, const walkers *w, const neighbours *near,
                         surroundings *around, const bump *b, line *each) {
    for (int32_t k = 0; k < around->count; k++) {
        int32_t at = recall(around, k);
        const sensed *s = &around->senses[at];
        vec mean = times(plus(w->velocity, around->others[at].velocity), splat(0.5F));
        floats bound = (s->gap + SQUEEZE) * (-0.5F / step->time_step) - dot(mean, s->towards);
        bound = pick(same(near->rows[k], b->partner), splat(NO_BOUND), bound);
        each[k].bound = pick(less(s->gap, splat(-SQUEEZE)), each[k].bound,
                             most(least(each[k].bound, bound), splat(NO_BOUND)));
    }
}

// Whoever a wall has stopped leaves it as fast as they came, unless they only lean on it.
KERNEL vec bounce_off_walls(const throng_step *step, const near_walls *walls, vec before,
                            vec after) {
    for (int32_t k = 0; k < walls->count; k++) {
        wall_contact wall = walls->at[k];
        floats nearing = -dot(before, wall.away);
        mask hits = less(most(wall.gap * (1 / step->time_step), splat(2 * JOLT)), nearing);
        after = plus(after, times(wall.away, only(hits, nearing - dot(after, wall.away))));
    }
    return after;
}

#endif
