// Angles with the same bits on every machine, which libm's sine does not give.
#ifndef THRONG_BASE_ANGLE_H
#define THRONG_BASE_ANGLE_H

#include <math.h>
#include <throng/base.h>

#define THRONG_GOLDEN_ANGLE 2.39996323 // Its multiples spread evenly round a circle.
#define THRONG_DEGREE (3.14159265358979323846 / 180)

// The cosine and the sine, by series.
static inline throng_point throng_direction_of(double angle) {
    angle = remainder(angle, 2 * 3.14159265358979323846);
    throng_point sum = {0, 0}, term = {1, 0};
    for (int n = 1; n < 28; n++) {
        sum = (throng_point){sum.x + term.x, sum.y + term.y};
        term = (throng_point){-term.y * angle / n, term.x * angle / n};
    }
    return sum;
}

#endif
