// The step of those whom a flow carries, for AVX2.
#include "device/cpu.h"

#if THRONG_HAS_X86
#include <immintrin.h>
#include <string.h>

#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
#else
#pragma GCC target("avx2")
#endif

#include "kernels/lanes_avx2.h"

#include "kernels/steer.h"

#include "kernels/carry.h"

uint32_t throng_carry_avx2(const throng_step *step, uint32_t band, uint32_t begin, uint32_t end,
                           throng_chore *chores) {
    return carry(step, band, begin, end, chores);
}

#if defined(__clang__)
#pragma clang attribute pop
#endif
#endif
