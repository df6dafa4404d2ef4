// Optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha 2011).
#ifndef THRONG_KERNELS_ORCA_H
#define THRONG_KERNELS_ORCA_H

#include "kernels/neighbours.h"
#include "kernels/walls.h"

#define ORCA_WALL_SECONDS 0.5F
// Radians by which anybody with a neighbour leans to the right. Two people who meet on exactly one
// line would otherwise slow down for ever.
#define ORCA_LEAN 0.01F

// The relative velocities that bring a collision within the horizon make a cone with a round tip.
// Each of the two takes half of the least change that leaves it.
KERNEL line orca_line(const throng_step *step, const walkers *w, other o) {
    vec closing = minus(w->velocity, o.velocity);
    floats distance2 = dot(o.offset, o.offset), reach2 = o.reach * o.reach;
    mask apart = less(reach2, distance2);
    floats rate = pick(apart, splat(1 / step->horizon), splat(1 / step->time_step));
    vec from_tip = minus(closing, times(o.offset, rate));
    floats from_tip2 = dot(from_tip, from_tip), towards = dot(from_tip, o.offset);
    mask on_side = without(apart, negative(towards) & less(reach2 * from_tip2, towards * towards));

    // The tip and the sides each need one root and one division, so they share them.
    floats length = root(pick(on_side, distance2 - reach2, from_tip2 + TINY));
    floats leg = pick(positive(cross(o.offset, from_tip)), length, -length);
    vec side = left_of(plus(times(o.offset, leg), times(left_of(o.offset), o.reach)));
    vec normal = times(pick_vec(on_side, side, from_tip), 1.0F / pick(on_side, distance2, length));
    floats change = pick(on_side, -dot(closing, normal), o.reach * rate - length);
    return (line){normal, pick(o.there, dot(normal, w->velocity) + 0.5F * change, splat(NO_BOUND))};
}

KERNEL vec orca(const throng_step *step, walkers *w, const neighbours *near) {
    float seconds = step->time_step > ORCA_WALL_SECONDS ? step->time_step : ORCA_WALL_SECONDS;
    w->fastest = most(w->speed, splat(step->max_speed));
    near_walls walls;
    lines all;
    find_walls(step, w, w->fastest * seconds, &walls);
    limit_by_walls(step, &walls, seconds, &all);
    for (int32_t k = 0; k < near->count; k++)
        all.at[all.count++] = orca_line(step, w, look_at(step, w, near->rows[k]));

    vec wanted = times(w->wish, w->urge);
    if (near->count) {
        vec leaning = minus(times(wanted, splat(1 - ORCA_LEAN * ORCA_LEAN)),
                            times(left_of(wanted), splat(ORCA_LEAN)));
        wanted = pick_vec(same(near->rows[0], w->row), wanted, leaning);
    }
    return stop_at_walls(step, w, &walls, solve(&all, wanted, w->fastest));
}

#endif
