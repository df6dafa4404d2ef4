// The kernels as built for each instruction set, and the choice among them.
#ifndef THRONG_DEVICE_CPU_H
#define THRONG_DEVICE_CPU_H

#include <throng/world.h>

#include "kernels/layout.h"

#if defined(__GNUC__) && defined(__x86_64__)
#define THRONG_HAS_X86 1
#else
#define THRONG_HAS_X86 0
#endif
#if defined(__GNUC__) && defined(__aarch64__)
#define THRONG_HAS_NEON 1
#else
#define THRONG_HAS_NEON 0
#endif

throng_steer_fn throng_steer_plain, throng_steer_avx2, throng_steer_avx512, throng_steer_neon;
throng_steer_fn throng_steer_others_plain, throng_steer_others_avx2, throng_steer_others_avx512,
    throng_steer_others_neon;
throng_steer_fn throng_carry_plain, throng_carry_avx2, throng_carry_avx512, throng_carry_neon;

// The widest that this processor runs.
throng_simd throng_simd_best(void);
// NULL if this build or this processor lacks it.
throng_steer_fn *throng_simd_kernel(throng_simd simd);
// For the models after `orca`, given an instruction set that the processor has.
throng_steer_fn *throng_simd_other_kernel(throng_simd simd);
// The step of those whom a flow carries, for an instruction set that is available.
throng_steer_fn *throng_simd_carrier(throng_simd simd);

#endif
