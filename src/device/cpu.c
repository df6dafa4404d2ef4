#include "device/cpu.h"

throng_steer_fn *throng_simd_kernel(throng_simd simd) {
#if THRONG_HAS_X86
    if (simd == THRONG_SIMD_AVX2 && __builtin_cpu_supports("avx2")) return throng_steer_avx2;
    if (simd == THRONG_SIMD_AVX512 && __builtin_cpu_supports("avx512f") &&
        __builtin_cpu_supports("avx512dq"))
        return throng_steer_avx512;
#elif THRONG_HAS_NEON
    if (simd == THRONG_SIMD_NEON) return throng_steer_neon;
#endif
    return simd == THRONG_SIMD_PLAIN ? throng_steer_plain : NULL;
}

throng_steer_fn *throng_simd_other_kernel(throng_simd simd) {
#if THRONG_HAS_X86
    if (simd == THRONG_SIMD_AVX2) return throng_steer_others_avx2;
    if (simd == THRONG_SIMD_AVX512) return throng_steer_others_avx512;
#elif THRONG_HAS_NEON
    if (simd == THRONG_SIMD_NEON) return throng_steer_others_neon;
#endif
    return simd == THRONG_SIMD_PLAIN ? throng_steer_others_plain : NULL;
}

throng_steer_fn *throng_simd_carrier(throng_simd simd) {
#if THRONG_HAS_X86
    if (simd == THRONG_SIMD_AVX2) return throng_carry_avx2;
    if (simd == THRONG_SIMD_AVX512) return throng_carry_avx512;
#elif THRONG_HAS_NEON
    if (simd == THRONG_SIMD_NEON) return throng_carry_neon;
#endif
    (void)simd;
    return throng_carry_plain;
}

throng_simd throng_simd_best(void) {
    if (throng_simd_kernel(THRONG_SIMD_AVX512)) return THRONG_SIMD_AVX512;
    if (throng_simd_kernel(THRONG_SIMD_AVX2)) return THRONG_SIMD_AVX2;
    return throng_simd_kernel(THRONG_SIMD_NEON) ? THRONG_SIMD_NEON : THRONG_SIMD_PLAIN;
}

bool throng_simd_available(throng_simd simd) {
    return simd == THRONG_SIMD_AUTO || throng_simd_kernel(simd);
}

const char *throng_simd_name(throng_simd simd) {
    static const char *const names[] = {"auto", "plain", "avx2", "avx512", "neon"};
    return (uint32_t)simd < sizeof names / sizeof *names ? names[simd] : NULL;
}
