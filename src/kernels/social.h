// The `social-force` model: the repulsion of Helbing and Molnar (1995), and the body contact of
// Helbing, Farkas and Vicsek (2000).
//
// Contact is so stiff that an explicit step must be a few milliseconds long. So each force is taken
// at the gap that the step would leave, and as changing with the velocity that is being solved for,
// on the guess that the other body changes by as much the opposite way. That is a backward Euler
// step for a pair, and errs towards damping in a crowd.
#ifndef THRONG_KERNELS_SOCIAL_H
#define THRONG_KERNELS_SOCIAL_H

#include "kernels/urges.h"

#define HURRYING 1.3F     // Times their preferred speed, at most.
#define WALL_FALLOFF 0.5F // Of that between people.
#define HOMING 1.5F       // Metres from where they will stop, within which they mind others less.
#define BRISK 1.0F        // Metres a second, below which they do so too.
#define BRAZEN 16.0F      // The claim at which somebody who is held up minds them least.
#define GIVING 0.1F       // Metres by which two bodies can be pressed together, at most.
#define FADED 16.0F       // Falloffs, beyond which there is no force.

// Accelerations: their sum, and the symmetric matrix by which it falls as velocity rises.
typedef struct forces {
    vec sum;
    floats xx, xy, yy;
} forces;

// exp(-x) for x from 0, to within 1% as far as 3.
KERNEL floats fading(floats x) {
    floats y = clamp(x, 0, FADED) * 0.125F;
    floats e = 1.0F / (1.0F + y * (1.0F + y * (0.5F + y * (1 / 6.0F))));
    e *= e;
    e *= e;
    return only(less(x, splat(FADED)), e * e);
}

KERNEL void add_force(forces *f, vec along, floats force, floats damping) {
    f->sum = plus(f->sum, times(along, force));
    f->xx += damping * along.x * along.x;
    f->xy += damping * along.x * along.y;
    f->yy += damping * along.y * along.y;
}

KERNEL void add_people(const throng_step *step, const walkers *w, surroundings *around, forces *f) {
    const throng_tuning *t = &step->tuning;
    floats lightness = 1.0F / mass_of(nature_of(step, w->row));
    // The slow, as on a stair, could otherwise never get past anybody.
    floats minding = clamp(least(w->left * (1 / HOMING), w->speed * (1 / BRISK)), 0, 1);
    floats claim = pick(is_borrowed(w->state), splat(0), to_floats(w->claim));
    // Those whom a flow carries are too soft to push through.
    if (!step->flow.cells) minding *= clamp(1.25F - claim * (1 / BRAZEN), 0.25F, 1);
    mask under_way = is(w->state, THRONG_WALKING);
    for (int32_t k = 0; k < around->count; k++) {
        int32_t at = recall(around, k);
        const other *o = &around->others[at];
        const sensed *s = &around->senses[at];
        vec closing = minus(w->velocity, o->velocity), across = left_of(s->towards);
        floats gap = s->gap - dot(closing, s->towards) * step->time_step;
        // Those who stand mind only those who walk, or a standing crowd would never be still.
        floats weight = pick(under_way, minding, only(is(o->state, THRONG_WALKING), splat(1)));
        weight *= t->behind + (1 - t->behind) * (0.5F + 0.5F * dot(w->wish, s->towards));
        floats social = only(o->there, t->repulsion * weight * fading(gap * (1 / t->falloff)));
        floats stiffness = only(negative(gap), t->stiffness * lightness);
        add_force(f, s->towards, stiffness * gap - social,
                  (social * (1 / t->falloff) + stiffness) * (2 * step->time_step));
        floats grip = t->friction * lightness * most(-s->gap, splat(0));
        add_force(f, across, -grip * dot(closing, across), 2.0F * grip);
    }
}

// Walls push them aside but never back, or the slow could not get through a door.
KERNEL void add_walls(const throng_step *step, const walkers *w, const near_walls *walls,
                      forces *f) {
    float steepness = 1 / (WALL_FALLOFF * step->tuning.falloff);
    floats strength = only(w->going, clamp(w->left * (1 / HOMING), 0, 1) * step->tuning.repulsion);
    for (int32_t k = 0; k < walls->count; k++) {
        wall_contact wall = walls->at[k];
        floats gap = wall.gap + dot(w->velocity, wall.away) * step->time_step;
        floats force =
            only(less(wall.gap, splat(THRONG_WALL_REACH)), strength * fading(gap * steepness));
        vec aside = minus(wall.away, times(w->wish, least(dot(wall.away, w->wish), splat(0))));
        add_force(f, aside, force, force * (steepness * step->time_step));
    }
}

KERNEL vec social_force(const throng_step *step, const walkers *w, surroundings *around,
                        const near_walls *walls, vec nudge) {
    float rate = 1 / step->tuning.relaxation;
    forces f;
    vec wanted = plus(times(w->wish, w->urge), nudge);
    f.sum = times(minus(wanted, w->velocity), splat(rate));
    f.xx = f.yy = splat(1 / step->time_step + rate);
    f.xy = splat(0);
    add_people(step, w, around, &f);
    add_walls(step, w, walls, &f);
    // Rounding could otherwise take the determinant of a very stiff contact to nothing.
    floats scale = 1.0F / most(f.xx * f.yy - f.xy * f.xy, 1e-5F * f.xx * f.yy);
    vec change = {f.yy * f.sum.x - f.xy * f.sum.y, f.xx * f.sum.y - f.xy * f.sum.x};
    vec velocity = no_faster(plus(w->velocity, times(change, scale)),
                             most(w->speed * HURRYING, splat(SHUFFLE)));
    return pick_vec(w->driven, times(w->wish, w->urge), velocity);
}

// A step that is long beside a body's width could carry runners through each other, whatever the
// forces. So bodies have a solid core. Players feel no forces, and are solid throughout.
KERNEL void limit_giving(const throng_step *step, const walkers *w, surroundings *around,
                         lines *all) {
    floats giving = pick(w->driven, splat(SQUEEZE), splat(GIVING));
    for (int32_t k = 0; k < around->count; k++) {
        const sensed *s = &around->senses[recall(around, k)];
        floats bound = most(s->gap + giving, splat(0)) * (-0.5F / step->time_step);
        all->at[all->count++] = (line){times(s->towards, splat(-1)), most(bound, splat(NO_BOUND))};
    }
}

#endif
