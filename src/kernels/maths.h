// Small sums over lanes. Like every kernel header, it follows one of the lanes_*.h headers.
#ifndef THRONG_KERNELS_MATHS_H
#define THRONG_KERNELS_MATHS_H

#include <throng/world.h>

#include "kernels/layout.h"

#define TINY 1e-12F // Keeps a square root, and what is divided by it, away from zero.
#define FAR 100.0F  // Metres: beyond all that matters.

#if defined(THRONG_ON_DEVICE)
#define UNROLLED _Pragma("unroll")
#elif defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#define UNROLLED _Pragma("unroll")
#elif defined(__GNUC__)
#define UNROLLED _Pragma("GCC unroll 32")
#else
#define UNROLLED
#endif

// Where a variable index would make a GPU keep something in memory.
#ifdef THRONG_ON_DEVICE
#define UNROLLED_ON_GPU UNROLLED
#else
#define UNROLLED_ON_GPU
#endif

typedef struct vec {
    floats x, y;
} vec;

KERNEL vec plus(vec a, vec b) { return (vec){a.x + b.x, a.y + b.y}; }
KERNEL vec minus(vec a, vec b) { return (vec){a.x - b.x, a.y - b.y}; }
KERNEL vec times(vec a, floats k) { return (vec){a.x * k, a.y * k}; }
KERNEL vec left_of(vec a) { return (vec){-a.y, a.x}; }
KERNEL floats dot(vec a, vec b) { return a.x * b.x + a.y * b.y; }
KERNEL floats cross(vec a, vec b) { return a.x * b.y - a.y * b.x; } // Positive if b is to the left.
KERNEL floats length_of(vec a) { return root(dot(a, a) + TINY); }
KERNEL vec unit(vec a) { return times(a, 1.0F / length_of(a)); }
KERNEL vec pick_vec(mask which, vec yes, vec no) {
    return (vec){pick(which, yes.x, no.x), pick(which, yes.y, no.y)};
}

KERNEL floats magnitude(floats a) { return from_bits(to_bits(a) & INT32_MAX); }
KERNEL floats clamp(floats a, float low, float high) {
    return least(most(a, splat(low)), splat(high));
}
KERNEL floats only(mask which, floats a) { return pick(which, a, splat(0)); }
KERNEL mask negative(floats a) { return less(a, splat(0)); }
KERNEL mask positive(floats a) { return less(splat(0), a); }
KERNEL mask no_lanes(void) { return less_int(splat_int(0), splat_int(0)); }
KERNEL mask has(ints word, int32_t bit) { return same(word & bit, splat_int(bit)); }

// The nearest whole number, for magnitudes below 2^22: the sum leaves no bits for a fraction.
KERNEL ints rounded(floats a) { return to_bits(a + 12582912.0F) - 0x4b400000; }

KERNEL ints low_half(ints word) { return ((word & 0xffff) ^ 0x8000) - 0x8000; }
KERNEL vec unpack(ints word, float units) {
    return (vec){to_floats(low_half(word)) * (1 / units), to_floats(word >> 16) * (1 / units)};
}
KERNEL ints pack(vec a, float units) {
    return (rounded(a.x * units) & 0xffff) | rounded(a.y * units) * 0x10000;
}

KERNEL vec unpack_heading(ints packed) {
    return (vec){to_floats(((packed & 0xfff) ^ 0x800) - 0x800) * (1 / THRONG_HEADING_UNITS),
                 to_floats((packed >> 12 ^ 0x800) - 0x800) * (1 / THRONG_HEADING_UNITS)};
}

// From (x, y) to the first two words of a quad, in metres.
KERNEL vec offset_to(const ints quad[4], ints x, ints y) {
    return (vec){to_floats(quad[0] - x) * (1 / THRONG_LENGTH_UNITS),
                 to_floats(quad[1] - y) * (1 / THRONG_LENGTH_UNITS)};
}

KERNEL floats radius_of(ints state) {
    return to_floats(state & THRONG_RADIUS_MASK) * (1 / THRONG_LENGTH_UNITS);
}
KERNEL mask is(ints state, throng_person_status status) {
    return same(state & THRONG_STATUS_MASK, splat_int((int32_t)status << THRONG_STATUS_SHIFT));
}

KERNEL ints clamp_int(ints a, int32_t low, int32_t high) {
    a = pick_int(less_int(a, splat_int(low)), splat_int(low), a);
    return pick_int(less_int(splat_int(high), a), splat_int(high), a);
}

KERNEL ints claim_of(ints state) { return state >> THRONG_CLAIM_SHIFT & 63; }
KERNEL mask is_pinned(ints state) { return same(claim_of(state), splat_int(THRONG_CLAIM_PINNED)); }
KERNEL mask is_placed(ints state) { return same(claim_of(state), splat_int(THRONG_CLAIM_PLACED)); }
KERNEL mask never_yields(ints state) {
    const int32_t either = (THRONG_CLAIM_PINNED ^ THRONG_CLAIM_PLACED) << THRONG_CLAIM_SHIFT;
    return same(state & (THRONG_CLAIM_MASK ^ either),
                splat_int(THRONG_CLAIM_PLACED << THRONG_CLAIM_SHIFT));
}
KERNEL vec wish_of(ints state) {
    ints x = ((state >> THRONG_WISH_SHIFT & 15) ^ 8) - 8, y = state >> (THRONG_WISH_SHIFT + 4);
    return (vec){to_floats(x) * (1 / 7.0F), to_floats(y) * (1 / 7.0F)};
}

// The people whom the lanes are moving.
typedef struct walkers {
    ints row, x, y, state;
    vec velocity;
    floats radius;
    floats speed;   // Preferred.
    floats fastest; // That they may go in this step.
    vec wish;       // The direction in which they would go if they were alone,
    floats urge;    // and how fast.
    vec facing;     // Added to the velocity, it gives the way that the body turns.
    floats far;     // Metres to their aim,
    floats left;    // and to where they will stop.
    ints tag, claim, haste, company;
    ints dice;    // Sixteen random bits, new on each tick,
    ints whim;    // and sixteen that last a second or two.
    ints blocker; // As in a chore.
    mask going;   // Whether they have any urge.
    mask at_wall; // Whether their wish leads into a wall close by.
    mask fixed;   // Pinned, placed, aboard, or an image.
    mask driven, patient, insists, keeps_right;
} walkers;

#endif
