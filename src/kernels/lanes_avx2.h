// Eight lanes. lanes_plain.h says what each operation does.
#ifndef THRONG_KERNELS_LANES_AVX2_H
#define THRONG_KERNELS_LANES_AVX2_H

#include <immintrin.h>

#define LANES 8
#include "kernels/lanes_vector.h"

typedef ints mask;

KERNEL ints lane_numbers(void) { return (ints){0, 1, 2, 3, 4, 5, 6, 7}; }

KERNEL mask less(floats a, floats b) { return (mask)_mm256_cmp_ps(a, b, _CMP_LT_OQ); }
KERNEL mask less_int(ints a, ints b) { return a < b; }
KERNEL mask same(ints a, ints b) { return a == b; }
KERNEL mask differ(ints a, ints b) { return a != b; }
KERNEL mask without(mask a, mask b) { return a & ~b; }
KERNEL uint32_t lane_bits(mask a) { return (uint32_t)_mm256_movemask_ps((__m256)a); }
KERNEL bool any(mask a) { return lane_bits(a) != 0; }

KERNEL floats pick(mask which, floats yes, floats no) {
    return _mm256_blendv_ps(no, yes, (__m256)which);
}
KERNEL ints pick_int(mask which, ints yes, ints no) {
    return (ints)pick(which, (floats)yes, (floats)no);
}
KERNEL floats least(floats a, floats b) { return _mm256_min_ps(a, b); }
KERNEL floats most(floats a, floats b) { return _mm256_max_ps(a, b); }
KERNEL ints and_or(ints a, int32_t keep, ints b) { return (a & keep) | b; }
KERNEL floats root(floats a) { return _mm256_sqrt_ps(a); }

KERNEL ints gather(const int32_t *table, ints index) {
    return (ints)_mm256_i32gather_epi32(table, (__m256i)index, 4);
}

// Within each 128 bits, turns four rows into four columns.
KERNEL void transpose(const ints in[4], ints out[4]) {
    __m256i low01 = _mm256_unpacklo_epi32((__m256i)in[0], (__m256i)in[1]);
    __m256i high01 = _mm256_unpackhi_epi32((__m256i)in[0], (__m256i)in[1]);
    __m256i low23 = _mm256_unpacklo_epi32((__m256i)in[2], (__m256i)in[3]);
    __m256i high23 = _mm256_unpackhi_epi32((__m256i)in[2], (__m256i)in[3]);
    out[0] = (ints)_mm256_unpacklo_epi64(low01, low23);
    out[1] = (ints)_mm256_unpackhi_epi64(low01, low23);
    out[2] = (ints)_mm256_unpacklo_epi64(high01, high23);
    out[3] = (ints)_mm256_unpackhi_epi64(high01, high23);
}

KERNEL ints two_quads(const void *table, const uint32_t *index) {
    __m256i quads = _mm256_castsi128_si256(_mm_loadu_si128(quad_at(table, index[0])));
    return (ints)_mm256_inserti128_si256(quads, _mm_loadu_si128(quad_at(table, index[4])), 1);
}

KERNEL void gather_quads(const void *table, ints index, ints out[4]) {
    spilled doubled;
    uint32_t *at = doubled.at;
    _mm256_storeu_si256((void *)at, (__m256i)(index + index));
    keep_in_memory(&doubled);
    const ints rows[4] = {two_quads(table, at), two_quads(table, at + 1), two_quads(table, at + 2),
                          two_quads(table, at + 3)};
    transpose(rows, out);
}

KERNEL void load_quads(const void *from, ints out[4]) {
    const __m128i *quads = from;
    ints rows[4];
    for (int i = 0; i < 4; i++) rows[i] = (ints)_mm256_loadu2_m128i(quads + i + 4, quads + i);
    transpose(rows, out);
}

KERNEL void store_quads(void *to, const ints words[4]) {
    __m128i *quads = to;
    ints rows[4];
    transpose(words, rows);
    for (int i = 0; i < 4; i++) _mm256_storeu2_m128i(quads + i + 4, quads + i, (__m256i)rows[i]);
}

#endif
