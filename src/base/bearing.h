// The direction of a vector, for the host only.
#ifndef THRONG_BASE_BEARING_H
#define THRONG_BASE_BEARING_H

#include <math.h>

// The angle of (x, y), to 2e-5. It is quicker than atan2f, and the same on every machine.
static inline float throng_angle_of(float x, float y) {
    float ax = fabsf(x), ay = fabsf(y);
    float t = (ax < ay ? ax : ay) / ((ax < ay ? ay : ax) + 1e-30F), t2 = t * t;
    // Abramowitz and Stegun, 4.4.47.
    float angle =
        t * (0.9998660F +
             t2 * (-0.3302995F + t2 * (0.1801410F + t2 * (-0.0851330F + t2 * 0.0208351F))));
    if (ax < ay) angle = 1.5707963F - angle;
    if (x < 0) angle = 3.1415925F - angle;
    return y < 0 ? -angle : angle;
}

#endif
