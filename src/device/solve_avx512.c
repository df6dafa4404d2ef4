// The pose solver for AVX-512. The pragmas spare every build system a flag for this one file.
#include "device/cpu.h"

#if THRONG_HAS_X86
#include <immintrin.h>
#include <string.h>

#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx512f,avx512dq"))), apply_to = function)
#else
#pragma GCC target("avx512f,avx512dq")
#endif

#include "kernels/lanes_avx512.h"

#include "motion/solve_lanes.h"

void throng_solve_avx512(const void *cues, uint32_t count, float *const *joints) {
    solve(cues, count, joints);
}

#if defined(__clang__)
#pragma clang attribute pop
#endif
#endif
