// The searches for AVX-512. The pragmas spare every build system a flag for this one file.
#include "device/searches.h"

#if THRONG_HAS_X86
#include <immintrin.h>
#include <string.h>

#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx512f,avx512dq"))), apply_to = function)
#else
#pragma GCC target("avx512f,avx512dq")
#endif

#include "kernels/lanes_avx512.h"

#include "kernels/searches.h"

THRONG_DEFINE_SEARCHES(avx512)

#if defined(__clang__)
#pragma clang attribute pop
#endif
#endif
