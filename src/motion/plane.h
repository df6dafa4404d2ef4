// Angles on the ground without libm, for what is worked out for every person at every moment.
#ifndef THRONG_MOTION_PLANE_H
#define THRONG_MOTION_PLANE_H

#include <stdint.h>

#include "motion/space.h"

// For numbers below a thousand million.
static inline float nearest_whole(float x) { return (float)(int32_t)(x + copysignf(0.5F, x)); }

// As wrap.
static inline float short_way(float angle) {
    return angle - TURN * nearest_whole(angle * (1 / TURN));
}

// As ramp and ease, with no division where the ends are constants.
static inline float slide(float from, float to, float x) {
    return clamp((x - from) * (1 / (to - from)), 0, 1);
}
static inline float fade(float from, float to, float x) {
    float t = slide(from, to, x);
    return t * t * (3 - 2 * t);
}

// The unit vector at an angle from +x, to 2e-5, from polynomials in half of the angle.
static inline vec direction(float angle) {
    float h = 0.5F * short_way(angle), h2 = h * h, h4 = h2 * h2;
    float s = h * (1 - h2 * (1 / 6.0F) + h4 * (0.00832422F - h2 * 0.00018827F));
    float c = 1 - h2 * 0.5F + h4 * (0.04166560F - h2 * 0.00138673F + h4 * 0.00002344F);
    return (vec){c * c - s * s, 2 * s * c, 0};
}

// Along a unit vector and to its left, and back again.
static inline vec seen_along(vec way, vec a) {
    return (vec){a.x * way.x + a.y * way.y, a.y * way.x - a.x * way.y, a.z};
}
static inline vec laid_along(vec way, vec a) {
    return (vec){a.x * way.x - a.y * way.y, a.y * way.x + a.x * way.y, a.z};
}

#endif
