// Sixteen lanes. lanes_plain.h says what each operation does.
#ifndef THRONG_KERNELS_LANES_AVX512_H
#define THRONG_KERNELS_LANES_AVX512_H

#include <immintrin.h>

#define LANES 16
#include "kernels/lanes_vector.h"

typedef __mmask16 mask;

KERNEL ints lane_numbers(void) {
    return (ints){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
}

KERNEL mask less(floats a, floats b) { return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ); }
KERNEL mask less_int(ints a, ints b) { return _mm512_cmplt_epi32_mask((__m512i)a, (__m512i)b); }
KERNEL mask same(ints a, ints b) { return _mm512_cmpeq_epi32_mask((__m512i)a, (__m512i)b); }
KERNEL mask differ(ints a, ints b) { return _mm512_cmpneq_epi32_mask((__m512i)a, (__m512i)b); }
KERNEL mask without(mask a, mask b) { return _kandn_mask16(b, a); }
KERNEL uint32_t lane_bits(mask a) { return a; }
KERNEL bool any(mask a) { return a != 0; }

KERNEL floats pick(mask which, floats yes, floats no) {
    return _mm512_mask_blend_ps(which, no, yes);
}
KERNEL ints pick_int(mask which, ints yes, ints no) {
    return (ints)_mm512_mask_blend_epi32(which, (__m512i)no, (__m512i)yes);
}
KERNEL floats least(floats a, floats b) { return _mm512_min_ps(a, b); }
KERNEL floats most(floats a, floats b) { return _mm512_max_ps(a, b); }
KERNEL ints and_or(ints a, int32_t keep, ints b) {
    return (ints)_mm512_ternarylogic_epi32((__m512i)a, (__m512i)splat_int(keep), (__m512i)b, 0xea);
}
KERNEL floats root(floats a) { return _mm512_sqrt_ps(a); }

KERNEL ints gather(const int32_t *table, ints index) {
    return (ints)_mm512_i32gather_epi32((__m512i)index, table, 4);
}

// Within each 128 bits, turns four rows into four columns.
KERNEL void transpose(const ints in[4], ints out[4]) {
    __m512i low01 = _mm512_unpacklo_epi32((__m512i)in[0], (__m512i)in[1]);
    __m512i high01 = _mm512_unpackhi_epi32((__m512i)in[0], (__m512i)in[1]);
    __m512i low23 = _mm512_unpacklo_epi32((__m512i)in[2], (__m512i)in[3]);
    __m512i high23 = _mm512_unpackhi_epi32((__m512i)in[2], (__m512i)in[3]);
    out[0] = (ints)_mm512_unpacklo_epi64(low01, low23);
    out[1] = (ints)_mm512_unpackhi_epi64(low01, low23);
    out[2] = (ints)_mm512_unpacklo_epi64(high01, high23);
    out[3] = (ints)_mm512_unpackhi_epi64(high01, high23);
}

KERNEL ints four_quads(const void *table, const uint32_t *index) {
    __m512i quads = _mm512_castsi128_si512(_mm_loadu_si128(quad_at(table, index[0])));
    quads = _mm512_inserti32x4(quads, _mm_loadu_si128(quad_at(table, index[4])), 1);
    quads = _mm512_inserti32x4(quads, _mm_loadu_si128(quad_at(table, index[8])), 2);
    return (ints)_mm512_inserti32x4(quads, _mm_loadu_si128(quad_at(table, index[12])), 3);
}

KERNEL void gather_quads(const void *table, ints index, ints out[4]) {
    // In halves: a load from the upper half of a whole store waits for it to reach the cache.
    spilled doubled;
    uint32_t *at = doubled.at;
    _mm256_storeu_si256((void *)at, _mm512_castsi512_si256((__m512i)(index + index)));
    keep_in_memory(&doubled);
    _mm256_storeu_si256((void *)(at + 8), _mm512_extracti64x4_epi64((__m512i)(index + index), 1));
    keep_in_memory(&doubled);
    const ints rows[4] = {four_quads(table, at), four_quads(table, at + 1),
                          four_quads(table, at + 2), four_quads(table, at + 3)};
    transpose(rows, out);
}

// Turns four rows of 128 bits into four columns.
KERNEL void transpose_quads(const ints in[4], ints out[4]) {
    __m512i low01 = _mm512_shuffle_i32x4((__m512i)in[0], (__m512i)in[1], 0x44);
    __m512i high01 = _mm512_shuffle_i32x4((__m512i)in[0], (__m512i)in[1], 0xee);
    __m512i low23 = _mm512_shuffle_i32x4((__m512i)in[2], (__m512i)in[3], 0x44);
    __m512i high23 = _mm512_shuffle_i32x4((__m512i)in[2], (__m512i)in[3], 0xee);
    out[0] = (ints)_mm512_shuffle_i32x4(low01, low23, 0x88);
    out[1] = (ints)_mm512_shuffle_i32x4(low01, low23, 0xdd);
    out[2] = (ints)_mm512_shuffle_i32x4(high01, high23, 0x88);
    out[3] = (ints)_mm512_shuffle_i32x4(high01, high23, 0xdd);
}

KERNEL void load_quads(const void *from, ints out[4]) {
    ints quads[4], rows[4];
    for (size_t i = 0; i < 4; i++) quads[i] = (ints)_mm512_loadu_si512((const char *)from + 64 * i);
    transpose_quads(quads, rows);
    transpose(rows, out);
}

KERNEL void store_quads(void *to, const ints words[4]) {
    ints rows[4], quads[4];
    transpose(words, rows);
    transpose_quads(rows, quads);
    for (size_t i = 0; i < 4; i++) _mm512_storeu_si512((char *)to + 64 * i, (__m512i)quads[i]);
}

#endif
