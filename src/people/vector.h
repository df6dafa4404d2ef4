// The little geometry that modelling people needs.
#ifndef THRONG_PEOPLE_VECTOR_H
#define THRONG_PEOPLE_VECTOR_H

#include <math.h>
#include <stddef.h>

#define HALF_TURN 3.14159265358979323846
#define DEGREE (HALF_TURN / 180)
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

typedef struct vec3 {
    double x, y, z;
} vec3;

static inline vec3 vec3_add(vec3 a, vec3 b) { return (vec3){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline vec3 vec3_sub(vec3 a, vec3 b) { return (vec3){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline vec3 vec3_scale(vec3 a, double s) { return (vec3){a.x * s, a.y * s, a.z * s}; }
// a + b * s
static inline vec3 vec3_step(vec3 a, vec3 b, double s) { return vec3_add(a, vec3_scale(b, s)); }
static inline vec3 vec3_mix(vec3 a, vec3 b, double t) { return vec3_step(a, vec3_sub(b, a), t); }
static inline double vec3_dot(vec3 a, vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline double vec3_length(vec3 a) { return sqrt(vec3_dot(a, a)); }
static inline vec3 vec3_cross(vec3 a, vec3 b) {
    return (vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
static inline vec3 vec3_unit(vec3 a) {
    double length = vec3_length(a);
    return length > 0 ? vec3_scale(a, 1 / length) : (vec3){0, 0, 1};
}

static inline double mix(double a, double b, double t) { return a + (b - a) * t; }
static inline double square(double x) { return x * x; }
static inline double saturate(double x) { return x < 0 ? 0 : x > 1 ? 1 : x; }
// 0 at `from` and 1 at `to`, in either order, and level beyond them.
static inline double ramp(double from, double to, double x) {
    return saturate((x - from) / (to - from));
}
static inline double smooth_ramp(double from, double to, double x) {
    double t = ramp(from, to, x);
    return t * t * (3 - 2 * t);
}
// 1 at 0, about a third at `width`, and nothing beyond twice that.
static inline double bell(double x, double width) {
    double t = saturate(1 - square(x / width) / 4.5);
    return square(t * t);
}

#endif
