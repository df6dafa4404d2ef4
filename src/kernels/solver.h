// Picks the velocity nearest to a wanted one among those that a set of half-planes allows: the
// incremental linear programs of van den Berg, Guy, Lin and Manocha (2011), under lane masks.
#ifndef THRONG_KERNELS_SOLVER_H
#define THRONG_KERNELS_SOLVER_H

#include "kernels/maths.h"

#define MAX_WALL_LINES 3
#define MAX_LINES (MAX_WALL_LINES + THRONG_MAX_NEIGHBOURS)
#define NO_BOUND (-1000.0F) // Far beyond any speed, for lanes to which a line does not apply.
#define PARALLEL 1e-5F

// Allows v if dot(normal, v) >= bound. The normal has unit length.
typedef struct line {
    vec normal;
    floats bound;
} line;

typedef struct lines {
    line at[MAX_LINES];
    int32_t walls; // The first are walls, which are never given up.
    int32_t count;
} lines;

KERNEL floats shortfall(line l, vec v) { return l.bound - dot(l.normal, v); }

// The part of a line that is allowed: foot + t * left_of(normal), for t from `low` to `high`.
typedef struct stretch {
    vec foot, normal;
    floats low, high;
    mask empty;
} stretch;

// What the speed limit and the `count` lines of `before` leave of a line. `scale` is one over the
// squared length of its normal.
KERNEL stretch stretch_of(line own, floats scale, const line *before, int32_t count,
                          floats fastest) {
    floats spare = fastest * fastest - own.bound * own.bound * scale;
    floats half = root(most(spare, splat(0)) * scale), low = splat(NO_BOUND), high = -low;
    vec foot = times(own.normal, own.bound * scale);
    for (int32_t j = 0; j < count; j++) {
        floats slope = cross(own.normal, before[j].normal);
        mask falls = less(slope, splat(-PARALLEL));
        floats limit =
            shortfall(before[j], foot) / pick(falls, slope, most(slope, splat(PARALLEL)));
        high = pick(falls, least(high, limit), high);
        low = pick(falls, low, most(low, limit));
    }
    low = most(low, -half);
    high = least(high, half);
    return (stretch){foot, own.normal, low, high, negative(spare) | less(high, low)};
}

KERNEL vec point_on(const stretch *s, floats t) {
    return plus(s->foot, times(left_of(s->normal), t));
}

// The velocity that goes furthest towards line `i` while falling short of no earlier line by more.
// Lanes in which rounding leaves none keep `v`.
KERNEL vec share_shortfall(const lines *all, int32_t i, floats fastest, mask wanted, vec v) {
    line own = all->at[i], even[MAX_LINES];
    vec best = times(own.normal, fastest);
    for (int32_t j = 0; j < i; j++) {
        // Where line j falls as short as line i. Its normal is not of unit length.
        floats weight = splat(j < all->walls ? 0 : 1);
        even[j].normal = minus(all->at[j].normal, times(own.normal, weight));
        even[j].bound = all->at[j].bound - own.bound * weight;
        mask broken = wanted & positive(shortfall(even[j], best));
        if (!any(broken)) continue;
        floats scale = 1.0F / (dot(even[j].normal, even[j].normal) + TINY);
        stretch s = stretch_of(even[j], scale, even, j, fastest);
        wanted = without(wanted, broken & s.empty);
        best = pick_vec(
            broken, point_on(&s, pick(positive(cross(s.normal, own.normal)), s.high, s.low)), best);
    }
    return pick_vec(wanted, best, v);
}

// `wanted` must be within the speed limit. Where the lines leave nothing, the result keeps to the
// walls and falls short of the other lines by as little as it can.
KERNEL vec solve(const lines *all, vec wanted, floats fastest) {
    vec v = wanted;
    mask failed = no_lanes();
    ints failed_at = splat_int(MAX_LINES);
    for (int32_t i = 0; i < all->count; i++) {
        mask broken = without(positive(shortfall(all->at[i], v)), failed);
        if (!any(broken)) continue;
        stretch s = stretch_of(all->at[i], splat(1), all->at, i, fastest);
        mask empty = broken & s.empty;
        floats nearest = least(most(cross(s.normal, wanted), s.low), s.high);
        v = pick_vec(without(broken, empty), point_on(&s, nearest), v);
        failed_at = pick_int(empty, splat_int(i), failed_at);
        failed = failed | empty;
    }
    if (!any(failed)) return v;

    floats worst = splat(0);
    for (int32_t i = all->walls; i < all->count; i++) {
        mask worse = less_int(failed_at, splat_int(i + 1)) & less(worst, shortfall(all->at[i], v));
        if (!any(worse)) continue;
        v = share_shortfall(all, i, fastest, worse, v);
        worst = pick(worse, shortfall(all->at[i], v), worst);
    }
    return v;
}

#endif
