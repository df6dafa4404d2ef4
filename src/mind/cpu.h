// The kernels of minds as built for each instruction set.
#ifndef THRONG_MIND_CPU_H
#define THRONG_MIND_CPU_H

#include "device/cpu.h"
#include "mind/entries.h"

typedef void throng_mind_run_fn(throng_mind_entry entry, const throng_mind_call *call);
throng_mind_run_fn throng_mind_run_plain, throng_mind_run_avx2, throng_mind_run_avx512,
    throng_mind_run_neon;
// For an instruction set that this machine can run.
throng_mind_run_fn *throng_engine_kernels(throng_simd simd);

#endif
