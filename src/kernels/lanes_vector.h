// What all wide lanes share, through the vector extensions of GCC and Clang. Define LANES first.
#ifndef THRONG_KERNELS_LANES_VECTOR_H
#define THRONG_KERNELS_LANES_VECTOR_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#ifndef KERNEL
#define KERNEL static inline __attribute__((always_inline))
#endif

typedef float floats __attribute__((vector_size(4 * LANES)));
typedef int32_t ints __attribute__((vector_size(4 * LANES)));

KERNEL floats splat(float value) { return value - (floats){0}; }
KERNEL ints splat_int(int32_t value) { return value - (ints){0}; }
KERNEL floats to_floats(ints a) { return __builtin_convertvector(a, floats); }
KERNEL floats from_bits(ints a) { return (floats)a; }
KERNEL ints to_bits(floats a) { return (ints)a; }

// Indexes load from memory quicker than they can be extracted from lanes, so this keeps the
// compiler from doing that. They are in units of 8 bytes, which an address can scale by itself.
typedef struct spilled {
    uint32_t at[LANES];
} spilled;
KERNEL void keep_in_memory(spilled *indexes) { __asm__("" : "+m"(*indexes)); }

KERNEL const void *quad_at(const void *table, uint32_t doubled) {
    return (const uint64_t *)table + doubled;
}

#endif
