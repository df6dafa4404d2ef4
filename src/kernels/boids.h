// The `boids` model (Reynolds 1987): separation from everybody, and alignment and cohesion with
// other boids. They go at their preferred speed, and those with no goal roam.
#ifndef THRONG_KERNELS_BOIDS_H
#define THRONG_KERNELS_BOIDS_H

#include "kernels/urges.h"

#define PERSONAL_SPACE 0.8F // Metres between bodies, within which they part.
#define STRAYING 2.0F       // Metres from the middle of their flock at which its pull counts 1.
#define SHYING 2.0F         // Metres from a wall, within which those who roam turn from it.
#define MOST_SWAY 0.8F      // Of the flock over somebody with a goal, whose own wish counts 1.
#define NEARLY_THERE 3.0F   // Metres from their aim, within which its sway fades.
#define LEASH 2.0F          // Metres that they roam before their spot is moved up to them.

// Gives those with no goal the wish to go on as they are, and returns who they are.
KERNEL mask start_roaming(walkers *w, const ints aim[4], ints heading) {
    mask roams = without(is(w->state, THRONG_WAITING), w->fixed) & positive(w->speed) &
                 same(aim[3] & ~(THRONG_AIM_STOP | -(1 << THRONG_VEER_SHIFT)), splat_int(0));
    vec facing =
        pick_vec(same(heading, splat_int(0)), unit(scatter_of(w->whim)), unpack_heading(heading));
    w->wish = pick_vec(roams, unit(plus(w->velocity, times(facing, splat(0.1F)))), w->wish);
    w->urge = pick(roams, w->speed, w->urge);
    w->left = pick(roams, splat(FAR), w->left);
    w->going |= roams;
    w->patient = without(w->patient, roams);
    w->facing = pick_vec(roams, (vec){splat(0), splat(0)}, w->facing);
    return roams;
}

KERNEL vec shy_from_walls(const walkers *w, const near_walls *walls) {
    vec away = {splat(0), splat(0)};
    for (int32_t k = 0; k < walls->count; k++) {
        floats close = clamp(1.0F - walls->at[k].gap * (1 / SHYING), 0, 1);
        floats head_on = clamp(0.3F - dot(w->wish, walls->at[k].away), 0, 1);
        away = plus(away, times(walls->at[k].away, 4.0F * close * head_on));
    }
    return away;
}

KERNEL vec boids(const throng_step *step, const walkers *w, const neighbours *near,
                 surroundings *around, const near_walls *walls, mask roams, vec nudge) {
    const throng_tuning *t = &step->tuning;
    vec apart = {splat(0), splat(0)}, along = apart, middle = apart;
    floats flock = splat(0);
    for (int32_t k = 0; k < around->count; k++) {
        int32_t at = recall(around, k);
        const other *o = &around->others[at];
        const sensed *s = &around->senses[at];
        floats close = clamp(1.0F - s->gap * (1 / PERSONAL_SPACE), 0, 1);
        apart = minus(apart, times(s->towards, 2.0F * close * close));
        // Somebody with a goal flocks only with those who go the same way.
        mask mate = o->there & follows(nature_of(step, near->rows[k]), THRONG_BOIDS) &
                    positive(dot(s->wish, s->wish)) & (roams | positive(s->agreement));
        floats weight = only(mate, splat(1));
        along = plus(along, times(o->velocity, weight / (length_of(o->velocity) + 0.1F)));
        middle = plus(middle, times(o->offset, weight));
        flock += weight;
    }
    vec sway =
        plus(times(along, splat(t->alignment)), times(middle, splat(t->cohesion * (1 / STRAYING))));
    sway = plus(times(sway, 1.0F / most(flock, splat(1))), times(apart, splat(t->separation)));
    floats most_sway = MOST_SWAY * least(w->far * (1 / NEARLY_THERE), splat(1));
    sway = pick_vec(roams, plus(sway, shy_from_walls(w, walls)), no_faster(sway, most_sway));
    vec wanted = within_room(step, w, around, walls, unit(plus(w->wish, sway)),
                             pick(roams, w->urge, splat(CREEPING)));
    return relax(step, w, plus(wanted, nudge), splat(t->relaxation));
}

#endif
