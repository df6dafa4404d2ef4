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
#define LEANING 0.25F     // Metres a second. Bodies that close more slowly do not bounce.
#define JOLT 0.3F         // The change, in metres a second, that dazes.
#define TURNING_AWAY 1.0F // To the side, for each part forwards, while they are most dazed.

KERNEL ints first_touched(const throng_step *step, const walkers *w, const neighbours *near) {
    ints partner = w->row;
    floats first = splat(step->time_step);
    for (int32_t k = 0; k < near->count; k++) {
        other o;
        fetch_other(step, w, near->rows[k], w->radius, &o);
        vec closing = minus(w->velocity, o.velocity);
        floats time = pick(less(LEANING * o.reach, dot(closing, o.offset)),
                           time_to_touch(o.offset, closing, o.reach), splat(FAR));
        partner = pick_int(less(time, first), near->rows[k], partner);
        first = least(first, time);
    }
    return partner;
}

typedef struct bump {
    vec after;    // Their velocity at the end of the step.
    mask bounces; // Off somebody.
    mask crushed; // They lean on somebody, or run into one who bounces off another.
} bump;

// Their daze is kept in the bits of haste, which this model does not use, and wears off by chance.
KERNEL vec recover(const throng_step *step, walkers *w, surroundings *around,
                   const near_walls *walls, vec way, vec nudge) {
    floats daze = to_floats(w->haste) * (1.0F / THRONG_MOST_HASTE);
    floats wear = to_floats(w->dice) * (1 / 65536.0F) - 0.5F +
                  THRONG_MOST_HASTE * step->time_step / step->tuning.recovery;
    w->haste = clamp_int(w->haste - rounded(wear), 0, THRONG_MOST_HASTE);
    floats aside =
        pick(without(less(splat(0.01F), cross(way, w->velocity)), w->keeps_right), daze, -daze) *
        TURNING_AWAY;
    way = unit(plus(way, times(left_of(way), aside)));
    vec wanted = within_room(step, w, around, walls, way, CREEPING + w->urge * (1.0F - daze));
    return relax(step, w, plus(wanted, nudge), ALERT + daze * (0.5F * step->tuning.recovery));
}

// Returns their mean velocity over the step, in the course of which they may touch.
KERNEL vec elastic(const throng_step *step, walkers *w, surroundings *around,
                   const near_walls *walls, vec way, vec nudge, bump *b) {
    vec alone = b->after = recover(step, w, around, walls, way, nudge);
    b->crushed = negative(around->least_gap);
    ints partner = gather(step->partners, w->row);
    if (!any(differ(partner, w->row))) return alone;
    other o;
    fetch_other(step, w, partner, w->radius, &o);
    ints theirs = nature_of(step, partner);
    mask answers = without(follows(theirs, THRONG_ELASTIC), never_yields(o.state));
    mask spurned = answers & differ(gather(step->partners, partner), w->row);
    mask bounces = b->bounces = without(o.there, spurned);
    b->crushed = without(b->crushed | o.there, bounces);

    vec closing = minus(w->velocity, o.velocity);
    floats time = only(bounces, time_to_touch(o.offset, closing, o.reach));
    floats share = mass_of(theirs) / (mass_of(theirs) + mass_of(nature_of(step, w->row)));
    vec change = change_on_impact(closing, minus(o.offset, times(closing, time)),
                                  pick(never_yields(o.state), splat(1), share));
    vec after = plus(w->velocity, change);
    w->haste = pick_int(bounces & less(splat(JOLT * JOLT), dot(change, change)),
                        splat_int(THRONG_MOST_HASTE), w->haste);
    b->after = pick_vec(bounces, after, alone);
    return pick_vec(bounces, minus(after, times(change, time * (1 / step->time_step))), alone);
}

// Solid bodies shorten their last stride before they meet, which must not soften the bump. So only
// a crush and walls change the velocity that somebody keeps. They leave a wall as fast as they
// came, unless they only lean on it.
KERNEL vec after_stride(const throng_step *step, const near_walls *walls, const bump *b,
                        vec stride) {
    vec after = pick_vec(b->crushed, stride, b->after);
    for (int32_t k = 0; k < walls->count; k++) {
        wall_contact wall = walls->at[k];
        floats nearing = -dot(after, wall.away);
        mask hits = less(most(wall.gap, splat(0)), nearing * step->time_step);
        floats back = pick(less(splat(2 * JOLT), nearing), 2.0F * nearing, nearing);
        after = plus(after, times(wall.away, only(hits, back)));
    }
    return after;
}

#endif
