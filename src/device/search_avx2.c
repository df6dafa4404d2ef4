// The searches for AVX2. The pragmas spare every build system a flag for this one file.
#include "device/searches.h"

#if THRONG_HAS_X86
#include <immintrin.h>
#include <string.h>

#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
#else
#pragma GCC target("avx2")
#endif

#include "kernels/lanes_avx2.h"

#include "kernels/searches.h"

THRONG_DEFINE_SEARCHES(avx2)

#if defined(__clang__)
#pragma clang attribute pop
#endif
#endif
