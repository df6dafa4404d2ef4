// Transforms that may scale, shear and mirror, as those in model files do.
#ifndef THRONG_FORMATS_AFFINE_H
#define THRONG_FORMATS_AFFINE_H

#include <stdbool.h>

#include "motion/space.h"

typedef struct affine {
    rotation axes;
    vec at;
} affine;

#define AFFINE_IDENTITY ((affine){{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {0, 0, 0}})

static inline vec affine_point(affine a, vec p) { return add(rotate(a.axes, p), a.at); }

// First `inner`, then `outer`.
static inline affine affine_compose(affine outer, affine inner) {
    return (affine){compose(outer.axes, inner.axes), affine_point(outer, inner.at)};
}

static inline float affine_volume(affine a) { return dot(a.axes.x, cross(a.axes.y, a.axes.z)); }

// What transforms normals: the transpose of the inverse.
static inline rotation affine_normals(affine a) {
    float share = 1 / affine_volume(a);
    return (rotation){scale(cross(a.axes.y, a.axes.z), share),
                      scale(cross(a.axes.z, a.axes.x), share),
                      scale(cross(a.axes.x, a.axes.y), share)};
}

static inline affine affine_inverse(affine a) {
    rotation axes = inverse(affine_normals(a));
    return (affine){axes, scale(rotate(axes, a.at), -1)};
}

// Turns about `pivot`, and then takes it to `to`.
static inline affine affine_turn(rotation turn, vec pivot, vec to) {
    return (affine){turn, subtract(to, rotate(turn, pivot))};
}

// `q` is x, y, z and w, of any length but 0.
static inline rotation rotation_of_quaternion(const float q[4]) {
    float x = q[0], y = q[1], z = q[2], w = q[3];
    float s = 2 / most(x * x + y * y + z * z + w * w, 1e-20F);
    return (rotation){{1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)},
                      {s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)},
                      {s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)}};
}

static inline void vec_put(float out[3], vec v) {
    out[0] = v.x;
    out[1] = v.y;
    out[2] = v.z;
}

// Of unit length, with w at least 0.
static inline void quaternion_of_rotation(rotation r, float q[4]) {
    // Each row is the quaternion times four of one of its parts, and the largest rounds least.
    const float rows[4][4] = {
        {1 + r.x.x - r.y.y - r.z.z, r.x.y + r.y.x, r.x.z + r.z.x, r.y.z - r.z.y},
        {r.x.y + r.y.x, 1 - r.x.x + r.y.y - r.z.z, r.y.z + r.z.y, r.z.x - r.x.z},
        {r.x.z + r.z.x, r.y.z + r.z.y, 1 - r.x.x - r.y.y + r.z.z, r.x.y - r.y.x},
        {r.y.z - r.z.y, r.z.x - r.x.z, r.x.y - r.y.x, 1 + r.x.x + r.y.y + r.z.z}};
    int best = 3;
    for (int i = 0; i < 3; i++)
        if (rows[i][i] > rows[best][best]) best = i;
    const float *row = rows[best];
    float size = copysignf(sqrtf(dot(vec_of(row), vec_of(row)) + square(row[3])), row[3]);
    for (int c = 0; c < 4; c++) q[c] = row[c] / size;
}

// The rotation whose z lies along `up`, and whose y is as near to `left` as that allows.
static inline rotation rotation_along(vec up, vec left) {
    vec z = unit(up), x = unit(cross(unit(left), z));
    return (rotation){x, cross(z, x), z};
}

// Scales, turns by a quaternion, and then moves.
static inline affine affine_of_parts(const float at[3], const float turn[4], const float size[3]) {
    rotation axes = rotation_of_quaternion(turn);
    return (affine){{scale(axes.x, size[0]), scale(axes.y, size[1]), scale(axes.z, size[2])},
                    vec_of(at)};
}

// The shortest turn from one direction to another.
static inline rotation rotation_between(vec from, vec to) {
    vec axis = cross(unit(from), unit(to));
    return rotation_of_quaternion(
        (const float[]){axis.x, axis.y, axis.z, 1 + dot(unit(from), unit(to))});
}

#endif
