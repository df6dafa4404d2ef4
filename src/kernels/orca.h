// Optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha 2011).
#ifndef THRONG_KERNELS_ORCA_H
#define THRONG_KERNELS_ORCA_H

#include "kernels/others.h"
#include "kernels/walls.h"

#define ORCA_WALL_SECONDS 0.5F
// Radians by which anybody with a neighbour leans to the right. Two people who meet on exactly one
// line would otherwise slow down for ever.
#define ORCA_LEAN 0.01F

// Metres kept between bodies, so that rounding to fixed point does not leave them overlapping.
#define ORCA_MARGIN 0.001F

// The relative velocities that bring a collision within the horizon make a cone with a round tip.
// This finds which part of its border is nearest to the relative velocity now.
typedef struct cone {
    vec closing, from_tip;
    floats tip_radius, distance2;
    floats length; // Of the side, if that is nearest, or else of `from_tip`.
    mask on_side;
} cone;

KERNEL void measure_cone(const throng_step *step, const walkers *w, const other *o, float horizon,
                         cone *c) {
    c->closing = minus(w->velocity, o->velocity);
    c->distance2 = dot(o->offset, o->offset);
    floats reach2 = o->reach * o->reach;
    mask apart = less(reach2, c->distance2);
    floats rate = pick(apart, splat(1 / horizon), splat(1 / step->time_step));
    c->tip_radius = o->reach * rate;
    c->from_tip = minus(c->closing, times(o->offset, rate));
    floats from_tip2 = dot(c->from_tip, c->from_tip), towards = dot(c->from_tip, o->offset);
    c->on_side = without(apart, less(towards * magnitude(towards), -reach2 * from_tip2));
    c->length = root(pick(c->on_side, c->distance2 - reach2, from_tip2 + TINY));
}

// Each of the two takes half of the least change that leaves the cone.
KERNEL line orca_line(const walkers *w, const other *o, const cone *c) {
    floats leg = pick(positive(cross(o->offset, c->from_tip)), c->length, -c->length);
    vec side = minus(times(left_of(o->offset), leg), times(o->offset, o->reach));
    vec normal = times(pick_vec(c->on_side, side, c->from_tip),
                       1.0F / pick(c->on_side, c->distance2, c->length));
    floats change = pick(c->on_side, -dot(c->closing, normal), c->tip_radius - c->length);
    floats share = pick(never_yields(o->state), splat(1), splat(0.5F));
    return (line){normal,
                  pick(o->there, dot(normal, w->velocity) + share * change, splat(NO_BOUND))};
}

KERNEL void add_lines(const throng_step *step, const walkers *w, const ints *rows, int32_t count,
                      line *out) {
    other others[KEPT];
    cone cones[KEPT];
    look_at(step, w, rows, count, ORCA_MARGIN, others);
    for (int32_t k = 0; k < count; k++) measure_cone(step, w, &others[k], step->horizon, &cones[k]);
    for (int32_t k = 0; k < count; k++) out[k] = orca_line(w, &others[k], &cones[k]);
}

KERNEL vec orca(const throng_step *step, walkers *w, const neighbours *near) {
    float seconds = step->time_step > ORCA_WALL_SECONDS ? step->time_step : ORCA_WALL_SECONDS;
    w->fastest = most(w->speed, splat(step->max_speed));
    near_walls walls;
    lines all;
    find_walls(step, w, w->fastest * seconds, &walls);
    limit_by_walls(step, &walls, seconds, &all);
    if (KEPT > 1) add_lines(step, w, near->rows, near->count, all.at + all.walls);
    for (int32_t k = 0; KEPT == 1 && k < near->count; k++)
        add_lines(step, w, near->rows + k, 1, all.at + all.walls + k);
    all.count += near->count;

    vec wanted = times(w->wish, w->urge);
    if (near->count) {
        vec leaning = minus(times(wanted, splat(1 - ORCA_LEAN * ORCA_LEAN)),
                            times(left_of(wanted), splat(ORCA_LEAN)));
        wanted = pick_vec(same(near->rows[0], w->row), wanted, leaning);
    }
    return stop_at_walls(step, w, &walls, solve(&all, wanted, w->fastest));
}

#endif
