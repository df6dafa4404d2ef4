// Vectors, rotations and easing over lanes, as space.h has them for one number. Like the solver's
// other headers, it follows one of kernels/lanes_*.h.
#ifndef THRONG_MOTION_SOLVE_SPACE_H
#define THRONG_MOTION_SOLVE_SPACE_H

#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#endif

#define TURN 6.28318531F
#define DEGREE (TURN / 360)

typedef struct vec {
    floats x, y, z;
} vec;

// Where the three axes go.
typedef struct rotation {
    vec x, y, z;
} rotation;

// Of any length but 0.
typedef struct quaternion {
    floats x, y, z, w;
} quaternion;

KERNEL floats at_least(floats a, float low) { return most(a, splat(low)); }
KERNEL floats at_most(floats a, float high) { return least(a, splat(high)); }
KERNEL floats clamp(floats a, float low, float high) { return at_most(at_least(a, low), high); }
KERNEL floats mix(floats a, floats b, floats share) { return a + (b - a) * share; }
KERNEL floats between(float a, float b, floats share) { return a + (b - a) * share; }
KERNEL floats square(floats a) { return a * a; }
KERNEL floats magnitude(floats a) { return from_bits(to_bits(a) & INT32_MAX); }
KERNEL floats length2d(floats x, floats y) { return root(x * x + y * y); }
KERNEL mask positive(floats a) { return less(splat(0), a); }
KERNEL floats only(mask which, floats a) { return pick(which, a, splat(0)); }

// The nearest whole number, for magnitudes below 2^22: the sum leaves no bits for a fraction.
KERNEL ints rounded(floats a) { return to_bits(a + 12582912.0F) - 0x4b400000; }

// From 0 at `from` to 1 at `to`, in a straight line or starting and ending gently.
KERNEL floats ramp_over(floats from, floats to, floats x) {
    return clamp((x - from) / (to - from), 0, 1);
}
KERNEL floats ramp(float from, float to, floats x) {
    return clamp((x - from) * (1 / (to - from)), 0, 1);
}
KERNEL floats smooth(floats t) { return t * t * (3 - 2 * t); }
KERNEL floats ease(float from, float to, floats x) { return smooth(ramp(from, to, x)); }

// The lesser, with the corner rounded off where the two are within `width`.
KERNEL floats soft_least(floats a, floats b, floats width) {
    return least(a, b) - square(at_least(width - magnitude(a - b), 0)) / (4 * width);
}

// The cosine of a number of turns, within 4e-6.
KERNEL floats cosine_of_turns(floats turns) {
    floats x = TURN * (0.25F - magnitude(turns - to_floats(rounded(turns)))), xx = x * x;
    return x * (1 + xx * (-1 / 6.0F + xx * (1 / 120.0F + xx * (-1 / 5040.0F + xx * 2.7e-6F))));
}
KERNEL floats cosine(floats angle) { return cosine_of_turns(angle * (1 / TURN)); }
KERNEL floats sine(floats angle) { return cosine_of_turns(angle * (1 / TURN) - 0.25F); }
// A wave with one period in each unit of `phase`, which is 1 at `peak`.
KERNEL floats wave(floats phase, float peak) { return cosine_of_turns(phase - peak); }

KERNEL vec fixed(float x, float y, float z) { return (vec){splat(x), splat(y), splat(z)}; }
KERNEL vec flat(floats x, floats y) { return (vec){x, y, splat(0)}; }
KERNEL vec vec_of(const floats xyz[3]) { return (vec){xyz[0], xyz[1], xyz[2]}; }
KERNEL vec add(vec a, vec b) { return (vec){a.x + b.x, a.y + b.y, a.z + b.z}; }
KERNEL vec subtract(vec a, vec b) { return (vec){a.x - b.x, a.y - b.y, a.z - b.z}; }
KERNEL vec scale(vec a, floats by) { return (vec){a.x * by, a.y * by, a.z * by}; }
KERNEL vec opposite(vec a) { return (vec){-a.x, -a.y, -a.z}; }
KERNEL vec towards(vec a, vec b, floats share) { return add(a, scale(subtract(b, a), share)); }
KERNEL floats dot(vec a, vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
KERNEL floats length(vec a) { return root(dot(a, a)); }
KERNEL vec unit(vec a) { return scale(a, 1 / at_least(length(a), 1e-6F)); }
KERNEL vec cross(vec a, vec b) {
    return (vec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
KERNEL vec pick_vec(mask which, vec yes, vec no) {
    return (vec){pick(which, yes.x, no.x), pick(which, yes.y, no.y), pick(which, yes.z, no.z)};
}

KERNEL vec rotate(rotation r, vec a) {
    return add(add(scale(r.x, a.x), scale(r.y, a.y)), scale(r.z, a.z));
}
// First `inner`, then `outer`.
KERNEL rotation compose(rotation outer, rotation inner) {
    return (rotation){rotate(outer, inner.x), rotate(outer, inner.y), rotate(outer, inner.z)};
}
KERNEL rotation pick_rotation(mask which, rotation yes, rotation no) {
    return (rotation){pick_vec(which, yes.x, no.x), pick_vec(which, yes.y, no.y),
                      pick_vec(which, yes.z, no.z)};
}

// An angle, as its cosine and sine.
typedef struct angle {
    floats c, s;
} angle;

KERNEL angle angle_of(floats radians) { return (angle){cosine(radians), sine(radians)}; }
KERNEL vec along(vec a, vec b, angle by) { return add(scale(a, by.c), scale(b, by.s)); }
KERNEL vec against(vec a, vec b, angle by) { return subtract(scale(a, by.c), scale(b, by.s)); }

// A rotation after a turn about one of its own axes. Positive angles raise the left side, tip the
// top forwards and turn to the left.
KERNEL rotation rolled(rotation r, angle by) {
    return (rotation){r.x, along(r.y, r.z, by), against(r.z, r.y, by)};
}
KERNEL rotation pitched(rotation r, angle by) {
    return (rotation){against(r.x, r.z, by), r.y, along(r.z, r.x, by)};
}
KERNEL rotation yaw(angle by) {
    return (rotation){flat(by.c, by.s), flat(-by.s, by.c), fixed(0, 0, 1)};
}
KERNEL vec yawed(vec a, angle by) {
    return (vec){a.x * by.c - a.y * by.s, a.x * by.s + a.y * by.c, a.z};
}

// The axes with this `z`, and a y as near `left` as can be.
KERNEL rotation axes_along(vec z, vec left) {
    vec x = unit(cross(left, z));
    return (rotation){x, cross(z, x), z};
}
KERNEL quaternion quaternion_of(const floats q[4]) { return (quaternion){q[0], q[1], q[2], q[3]}; }
KERNEL quaternion product(quaternion a, quaternion b) {
    return (quaternion){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                        a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                        a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
                        a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}
// A roll and a pitch about its own axes, and a turn about the upright. It takes no trigonometry,
// and so falls short of the angles: by 2% at 30 degrees.
KERNEL quaternion nudged(quaternion q, floats roll, floats pitch, floats turn) {
    floats x = 0.5F * roll, y = 0.5F * pitch, z = 0.5F * turn;
    q = (quaternion){q.x + q.w * x - q.z * y, q.y + q.w * y + q.z * x, q.z + q.x * y - q.y * x,
                     q.w - q.x * x - q.y * y};
    return (quaternion){q.x - z * q.y, q.y + z * q.x, q.z + z * q.w, q.w - z * q.z};
}
// The shortest turn from one unit vector to another.
KERNEL quaternion arc(vec from, vec to) {
    vec axis = cross(from, to);
    return (quaternion){axis.x, axis.y, axis.z, at_least(1 + dot(from, to), 1e-4F)};
}
KERNEL rotation rotation_of(quaternion q) {
    floats s = 2 / at_least(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w, 1e-12F);
    floats x = s * q.x, y = s * q.y, z = s * q.z;
    floats xx = x * q.x, yy = y * q.y, zz = z * q.z, xy = x * q.y, xz = x * q.z, yz = y * q.z;
    floats wx = x * q.w, wy = y * q.w, wz = z * q.w;
    return (rotation){{1 - yy - zz, xy + wz, xz - wy},
                      {xy - wz, 1 - xx - zz, yz + wx},
                      {xz + wy, yz - wx, 1 - xx - yy}};
}

// The axes with this `z`, and a twist about it that is `share` of the way from a's to b's.
KERNEL rotation twist_between(vec z, const rotation *a, const rotation *b, floats share) {
    return axes_along(z, towards(rotate(rotation_of(arc(a->z, z)), a->y),
                                 rotate(rotation_of(arc(b->z, z)), b->y), share));
}

#endif
