// The kernels of minds for AVX2.
#include "mind/cpu.h"

#if THRONG_HAS_X86
#include <immintrin.h>
#include <string.h>

#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
#else
#pragma GCC target("avx2")
#endif

#include "kernels/lanes_avx2.h"

#include "mind/dispatch.h"

void throng_mind_run_avx2(throng_mind_entry entry, const throng_mind_call *call) {
    dispatch(entry, call);
}

#if defined(__clang__)
#pragma clang attribute pop
#endif
#endif
