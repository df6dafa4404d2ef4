// kernels/searches.h, as built for each instruction set.
#ifndef THRONG_DEVICE_SEARCHES_H
#define THRONG_DEVICE_SEARCHES_H

#include "device/cpu.h"
#include "kernels/mosaic_layout.h"

typedef struct throng_searches {
    throng_mosaic_fn *paint, *find;
} throng_searches;

#define THRONG_DEFINE_SEARCHES(set)                                                                \
    static void paint(const throng_step *step, const throng_mosaic *r, uint32_t begin,             \
                      uint32_t end) {                                                              \
        paint_tiles(step, r, begin, end);                                                          \
    }                                                                                              \
    static void find(const throng_step *step, const throng_mosaic *r, uint32_t begin,              \
                     uint32_t end) {                                                               \
        find_for_rows(step, r, begin, end);                                                        \
    }                                                                                              \
    const throng_searches throng_searches_##set = {paint, find};

extern const throng_searches throng_searches_plain, throng_searches_avx2, throng_searches_avx512,
    throng_searches_neon;

// `simd` is one that this processor runs.
static inline const throng_searches *throng_searches_for(throng_simd simd) {
#if THRONG_HAS_X86
    if (simd == THRONG_SIMD_AVX2) return &throng_searches_avx2;
    if (simd == THRONG_SIMD_AVX512) return &throng_searches_avx512;
#elif THRONG_HAS_NEON
    if (simd == THRONG_SIMD_NEON) return &throng_searches_neon;
#endif
    (void)simd;
    return &throng_searches_plain;
}

#endif
