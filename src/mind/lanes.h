// What the kernels of minds are written with, besides kernels/lanes_*.h and kernels/maths.h.
#ifndef THRONG_MIND_LANES_H
#define THRONG_MIND_LANES_H

#include "kernels/maths.h"
#include "mind/entries.h"

#define MIND_KERNEL(name) static void name##_rows(const throng_mind_call *call)
#define MIND_BUFFER(type, buffer) ((GLOBAL type *)call->buffers->at[buffer])
#define FOR_ROWS(row) for (uint32_t row = call->begin; (row) < call->end; (row)++)
#define FOR_LANES(row) for (uint32_t row = call->begin; (row) < call->end; (row) += LANES)

#if LANES == 1
KERNEL floats load_floats(GLOBAL const float *from) { return *from; }
KERNEL ints load_ints(GLOBAL const int32_t *from) { return *from; }
KERNEL void store_floats(GLOBAL float *to, floats a) { *to = a; }
KERNEL void store_ints(GLOBAL int32_t *to, ints a) { *to = a; }
#else
typedef floats loose_floats __attribute__((aligned(4)));
typedef ints loose_ints __attribute__((aligned(4)));
KERNEL floats load_floats(const float *from) { return *(const loose_floats *)from; }
KERNEL ints load_ints(const int32_t *from) { return *(const loose_ints *)from; }
KERNEL void store_floats(float *to, floats a) { *(loose_floats *)to = a; }
KERNEL void store_ints(int32_t *to, ints a) { *(loose_ints *)to = a; }
#endif

// As `least` and `most`, for numbers that are not negative. Those order as their bits do, and
// processors with eight lanes have twice as many ports for integers.
#if LANES == 8
KERNEL floats lower(floats a, floats b) { return (floats)_mm256_min_epi32((__m256i)a, (__m256i)b); }
KERNEL floats higher(floats a, floats b) {
    return (floats)_mm256_max_epi32((__m256i)a, (__m256i)b);
}
#else
KERNEL floats lower(floats a, floats b) { return least(a, b); }
KERNEL floats higher(floats a, floats b) { return most(a, b); }
#endif

#endif
