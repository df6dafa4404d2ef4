// The marks and operations that kernels use, in CUDA C++.
#ifndef THRONG_KERNELS_DIALECT_CUDA_H
#define THRONG_KERNELS_DIALECT_CUDA_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

// Every function from here on is the device's. Calls between files stay calls, which keeps the
// searches, reached from many places, to one copy.
#define static static __device__
#define PORTABLE __device__ __noinline__
#define KERNEL static __forceinline__
#define GLOBAL
#define QUAD_ALIGNED __align__(16)
#define GROUP_MEMORY __shared__ // Declares it,
#define LOCAL                   // and points to it.

#define ENTRY(name)                                                                                \
    extern "C" __global__ void __launch_bounds__(THRONG_GROUP_SIZE)                                \
        throng_##name##_kernel(throng_stage *stage, throng_arguments arguments)
// Left to itself, the compiler gives steering so many registers that only three groups fit at once.
#define STEERING_ENTRY(name)                                                                       \
    extern "C" __global__ void __launch_bounds__(THRONG_GROUP_SIZE, 4)                             \
        throng_##name##_kernel(throng_stage *stage, throng_arguments arguments)

#define lane_in_group() (threadIdx.x)
#define group_number() (blockIdx.x)
#define groups_launched() (gridDim.x)
#define wait_for_group() __syncthreads()

static inline uint32_t throng_tally(uint32_t *total, uint32_t more) {
    return atomicAdd(total, more);
}
static inline uint32_t throng_exchange(uint32_t *word, uint32_t value) {
    return atomicExch(word, value);
}
static inline float from_bits(int32_t bits) { return __int_as_float(bits); }
static inline int32_t to_bits(float number) { return __float_as_int(number); }

#endif
