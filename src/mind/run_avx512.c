// The kernels of minds for AVX-512.
#include "mind/cpu.h"

#if THRONG_HAS_X86
#include <immintrin.h>
#include <string.h>

#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx512f,avx512dq"))), apply_to = function)
#else
#pragma GCC target("avx512f,avx512dq")
#endif

#include "kernels/lanes_avx512.h"

#include "mind/dispatch.h"

void throng_mind_run_avx512(throng_mind_entry entry, const throng_mind_call *call) {
    dispatch(entry, call);
}

#if defined(__clang__)
#pragma clang attribute pop
#endif
#endif
