// The law of an elastic collision between two smooth discs.
#ifndef THRONG_KERNELS_COLLIDE_H
#define THRONG_KERNELS_COLLIDE_H

#include "kernels/maths.h"

// The change in the velocity of one that moves at `closing` as the other sees it. `towards` leads
// to the other's centre, and `share` is the other's part of their total mass. Discs that are not
// closing keep their velocities.
KERNEL vec change_on_impact(vec closing, vec towards, floats share) {
    floats nearing = most(dot(closing, towards), splat(0));
    return times(towards, -2.0F * share * nearing / (dot(towards, towards) + TINY));
}

// When a point that moves at `velocity` first comes within `reach` of `offset`: 0 if it is there
// already and going deeper, and FAR if it never does.
KERNEL floats time_to_touch(vec offset, vec velocity, floats reach) {
    floats nearing = dot(velocity, offset), spare = dot(offset, offset) - reach * reach;
    floats square = nearing * nearing - dot(velocity, velocity) * spare;
    mask touches = positive(nearing) & positive(square);
    floats divisor = pick(touches, nearing + root(most(square, splat(0))), splat(1));
    return pick(touches, most(spare, splat(0)) / divisor, splat(FAR));
}

#endif
