// Keeping out of the way of those whom the host places, as from a recording.
//
// Between two simulated people each takes half of any gap, which keeps bodies solid. Somebody who
// is placed takes no part in that, and may come from behind, where no model looks. So a walker
// makes for a velocity outside ORCA's cone, and takes all of the gap. Only the second is binding:
// a cone often leaves nothing in a crowd, and walkers would then shove each other.
#ifndef THRONG_KERNELS_DODGE_H
#define THRONG_KERNELS_DODGE_H

#include "kernels/fan.h"
#include "kernels/orca.h"

#define DODGE_HORIZON 0.8F // Seconds.
#define DODGE_MARGIN 0.03F // Metres: kept clear if they can,
#define DODGE_GIVING 0.01F // and given up if they must.
#define DODGE_SPEED 2.0F   // Metres a second at which even the slowest get out of the way.

// Whoever is deep in another body has no lines, so that a heap can part. But one who is being
// shoved by somebody placed would then go right through the next person.
KERNEL void restore_lines(const throng_step *step, surroundings *around, lines *all, mask shoved) {
    for (int32_t k = 0; k < around->count; k++) {
        floats gap = around->senses[recall(around, k)].gap;
        line *solid = &all->at[all->walls + k];
        mask dropped = without(shoved, less(splat(NO_BOUND), solid->bound));
        solid->bound =
            pick(dropped, clamp(gap * (-0.5F / step->time_step), NO_BOUND, 0), solid->bound);
    }
}

// `all` has a line for each neighbour after those of the walls. Returns who had to dodge.
KERNEL mask dodge_the_placed(const throng_step *step, walkers *w, surroundings *around, lines *all,
                             vec *goal) {
    mask dodges = no_lanes();
    if (!step->has_placed) return dodges;
    float dt = step->time_step;
    for (int32_t k = 0; k < around->count; k++) {
        int32_t at = recall(around, k);
        other o = around->others[at];
        mask placed = o.there & is_placed(o.state);
        if (!any(placed)) continue;
        line *solid = &all->at[all->walls + k];
        floats room = most(around->senses[at].gap + DODGE_GIVING, splat(-0.5F * DODGE_SPEED * dt));
        solid->bound = pick(placed, dot(solid->normal, o.velocity) - room * (1 / dt), solid->bound);

        cone c;
        o.reach += DODGE_MARGIN;
        measure_cone(step, w, &o, dt > DODGE_HORIZON ? dt : DODGE_HORIZON, &c);
        line wary = orca_line(w, &o, &c);
        floats lack = shortfall(wary, *goal);
        mask must = placed & positive(lack);
        *goal = pick_vec(must, plus(*goal, times(wary.normal, lack)), *goal);
        dodges |= must | (placed & negative(around->senses[at].gap));
    }
    if (!any(dodges)) return dodges;
    restore_lines(step, around, all, dodges);
    // No walls have been sought beyond WALL_SIGHT.
    float hurry = DODGE_SPEED * dt > WALL_SIGHT ? WALL_SIGHT / dt : DODGE_SPEED;
    w->fastest = most(w->fastest, only(dodges, splat(hurry)));
    *goal = pick_vec(dodges, times(*goal, least(splat(1), w->fastest / length_of(*goal))), *goal);
    return dodges;
}

#endif
