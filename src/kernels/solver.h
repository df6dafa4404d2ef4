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

// The stretch of a line that the speed limit and the `count` lines of `before` allow, measured
// leftwards from its point nearest to zero. Returns the lanes in which there is none.
KERNEL mask stretch_of(line own, const line *before, int32_t count, floats fastest, floats *low,
                       floats *high) {
    floats spare = fastest * fastest - own.bound * own.bound;
    floats to = root(most(spare, splat(0))), from = -to;
    vec foot = times(own.normal, own.bound);
    for (int32_t j = 0; j < count; j++) {
        floats slope = cross(own.normal, before[j].normal);
        mask falls = less(slope, splat(-PARALLEL));
        floats limit =
            shortfall(before[j], foot) / pick(falls, slope, most(slope, splat(PARALLEL)));
        to = pick(falls, least(to, limit), to);
        from = pick(falls, from, most(from, limit));
    }
    *low = from;
    *high = to;
    return negative(spare) | less(to, from);
}

KERNEL vec point_on(line l, floats leftwards) {
    return plus(times(l.normal, l.bound), times(left_of(l.normal), leftwards));
}

// The velocity that goes furthest towards line `i` while falling short of no earlier line by more.
// Lanes in which rounding leaves none keep `v`.
KERNEL vec share_shortfall(const lines *all, int32_t i, floats fastest, mask wanted, vec v) {
    line own = all->at[i], even[MAX_LINES];
    vec best = times(own.normal, fastest);
    for (int32_t j = 0; j < i; j++) even[j] = all->at[j];
    for (int32_t j = all->walls; j < i; j++) {
        vec normal = minus(even[j].normal, own.normal);
        floats scale = 1.0F / length_of(normal);
        mask distinct = less(scale, splat(1 / PARALLEL));
        even[j] = (line){times(normal, scale),
                         pick(distinct, (even[j].bound - own.bound) * scale, splat(NO_BOUND))};
    }
    for (int32_t j = 0; j < i; j++) {
        mask broken = wanted & positive(shortfall(even[j], best));
        if (!any(broken)) continue;
        floats low, high;
        wanted = without(wanted, broken & stretch_of(even[j], even, j, fastest, &low, &high));
        floats leftwards = pick(positive(cross(even[j].normal, own.normal)), high, low);
        best = pick_vec(broken, point_on(even[j], leftwards), best);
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
        floats low, high;
        mask empty = broken & stretch_of(all->at[i], all->at, i, fastest, &low, &high);
        floats leftwards = least(most(cross(all->at[i].normal, wanted), low), high);
        v = pick_vec(without(broken, empty), point_on(all->at[i], leftwards), v);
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
