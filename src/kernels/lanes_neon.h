// Four lanes on ARM64. lanes_plain.h says what each operation does.
#ifndef THRONG_KERNELS_LANES_NEON_H
#define THRONG_KERNELS_LANES_NEON_H

#include <arm_neon.h>

#define LANES 4
#include "kernels/lanes_vector.h"

typedef ints mask;

KERNEL ints lane_numbers(void) { return (ints){0, 1, 2, 3}; }

KERNEL mask less(floats a, floats b) { return a < b; }
KERNEL mask less_int(ints a, ints b) { return a < b; }
KERNEL mask same(ints a, ints b) { return a == b; }
KERNEL mask differ(ints a, ints b) { return a != b; }
KERNEL mask without(mask a, mask b) { return a & ~b; }
KERNEL uint32_t lane_bits(mask a) { return vaddvq_u32((uint32x4_t)(a & (ints){1, 2, 4, 8})); }
KERNEL bool any(mask a) { return vmaxvq_u32((uint32x4_t)a) != 0; }

KERNEL ints pick_int(mask which, ints yes, ints no) { return (which & yes) | (~which & no); }
KERNEL floats pick(mask which, floats yes, floats no) {
    return (floats)pick_int(which, (ints)yes, (ints)no);
}
// NEON's own minimum treats zeros and NaN differently from other processors.
KERNEL floats least(floats a, floats b) { return pick(a < b, a, b); }
KERNEL floats most(floats a, floats b) { return pick(a > b, a, b); }
KERNEL ints and_or(ints a, int32_t keep, ints b) { return (a & keep) | b; }
KERNEL floats root(floats a) { return (floats)vsqrtq_f32((float32x4_t)a); }

KERNEL ints gather(const int32_t *table, ints index) {
    return (ints){table[index[0]], table[index[1]], table[index[2]], table[index[3]]};
}

KERNEL void load_quads(const void *from, ints out[4]) {
    int32x4x4_t words = vld4q_s32(from);
    for (int i = 0; i < 4; i++) out[i] = (ints)words.val[i];
}

KERNEL void gather_quads(const void *table, ints index, ints out[4]) {
    int32_t quads[LANES][4];
    for (int i = 0; i < LANES; i++) memcpy(quads[i], quad_at(table, 2 * (uint32_t)index[i]), 16);
    load_quads(quads, out);
}

KERNEL void store_quads(void *to, const ints words[4]) {
    int32x4x4_t all;
    for (int i = 0; i < 4; i++) all.val[i] = (int32x4_t)words[i];
    vst4q_s32(to, all);
}

#endif
