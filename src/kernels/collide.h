// The law of an elastic collision between two smooth discs.
#ifndef THRONG_KERNELS_COLLIDE_H
#define THRONG_KERNELS_COLLIDE_H

#include "kernels/maths.h"

// The velocity of one of them afterwards. `towards` leads to the other's centre, and may have any
// length but 0. `share` is the other's part of their total mass. Discs that are not closing keep
// their velocities.
KERNEL vec rebound(vec velocity, vec others, vec towards, floats share) {
    floats closing = most(dot(minus(velocity, others), towards), splat(0));
    return minus(velocity, times(towards, 2.0F * share * closing / dot(towards, towards)));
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
