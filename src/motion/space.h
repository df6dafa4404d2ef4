// Vectors, rotations and easing for posing. Poses are not part of the state hash, so libm will do.
#ifndef THRONG_MOTION_SPACE_H
#define THRONG_MOTION_SPACE_H

#include <math.h>

#define TURN 6.28318531F
#define DEGREE (TURN / 360)

typedef struct vec {
    float x, y, z;
} vec;

// Where the three axes go.
typedef struct rotation {
    vec x, y, z;
} rotation;

static inline float least(float a, float b) { return a < b ? a : b; }
static inline float most(float a, float b) { return a > b ? a : b; }
static inline float clamp(float x, float low, float high) { return least(most(x, low), high); }
static inline float mix(float a, float b, float share) { return a + (b - a) * share; }
static inline float square(float x) { return x * x; }
static inline float length2d(float x, float y) { return sqrtf(x * x + y * y); }
static inline float fraction(float x) { return x - floorf(x); }

// The same angle, within half a turn of zero.
static inline float wrap(float angle) { return angle - TURN * floorf(angle / TURN + 0.5F); }

// From 0 at `from` to 1 at `to`, in a straight line or starting and ending gently.
static inline float ramp(float from, float to, float x) {
    return clamp((x - from) / (to - from), 0, 1);
}
static inline float ease(float from, float to, float x) {
    float t = ramp(from, to, x);
    return t * t * (3 - 2 * t);
}

// The lesser, with the corner rounded off where the two are within `width`.
static inline float soft_least(float a, float b, float width) {
    return least(a, b) - square(most(width - fabsf(a - b), 0)) / (4 * width);
}

// Within 4e-6, for an angle of a few turns at most, and without a call.
static inline float quick_cosine(float angle) {
    float turns = angle * (1 / TURN), whole = (turns + 12582912.0F) - 12582912.0F;
    float x = TURN * (0.25F - fabsf(turns - whole)), xx = x * x;
    return x * (1 + xx * (-1 / 6.0F + xx * (1 / 120.0F + xx * (-1 / 5040.0F + xx * 2.7e-6F))));
}

// A wave with one period in each unit of `phase`, which is 1 at `peak`.
static inline float wave(float phase, float peak) { return cosf(TURN * (phase - peak)); }

static inline vec vec_of(const float xyz[3]) { return (vec){xyz[0], xyz[1], xyz[2]}; }
static inline vec add(vec a, vec b) { return (vec){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline vec subtract(vec a, vec b) { return (vec){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline vec scale(vec a, float by) { return (vec){a.x * by, a.y * by, a.z * by}; }
static inline float dot(vec a, vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline float length(vec a) { return sqrtf(dot(a, a)); }
static inline vec unit(vec a) { return scale(a, 1 / most(length(a), 1e-6F)); }
static inline vec cross(vec a, vec b) {
    return (vec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline vec rotate(rotation r, vec a) {
    return add(add(scale(r.x, a.x), scale(r.y, a.y)), scale(r.z, a.z));
}
static inline vec unrotate(rotation r, vec a) {
    return (vec){dot(r.x, a), dot(r.y, a), dot(r.z, a)};
}
// First `inner`, then `outer`.
static inline rotation compose(rotation outer, rotation inner) {
    return (rotation){rotate(outer, inner.x), rotate(outer, inner.y), rotate(outer, inner.z)};
}
static inline rotation inverse(rotation r) {
    return (rotation){{r.x.x, r.y.x, r.z.x}, {r.x.y, r.y.y, r.z.y}, {r.x.z, r.y.z, r.z.z}};
}

// Positive angles raise the left side, tip the top forwards and turn to the left.
static inline rotation roll(float angle) {
    float c = cosf(angle), s = sinf(angle);
    return (rotation){{1, 0, 0}, {0, c, s}, {0, -s, c}};
}
static inline rotation pitch(float angle) {
    float c = cosf(angle), s = sinf(angle);
    return (rotation){{c, 0, -s}, {0, 1, 0}, {s, 0, c}};
}
static inline rotation yaw(float angle) {
    float c = cosf(angle), s = sinf(angle);
    return (rotation){{c, s, 0}, {-s, c, 0}, {0, 0, 1}};
}

#endif
