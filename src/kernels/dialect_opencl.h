// The marks and operations that kernels use, in OpenCL C 1.2.
#ifndef THRONG_KERNELS_DIALECT_OPENCL_H
#define THRONG_KERNELS_DIALECT_OPENCL_H

#define PORTABLE
#define GLOBAL __global
#define QUAD_ALIGNED __attribute__((aligned(16)))
#define GROUP_MEMORY __local // Declares it,
#define LOCAL __local        // and points to it.

#define BUFFER_PARAMETER(name) , __global char *buffer_##name
#define ENTRY(name)                                                                                \
    __kernel __attribute__((reqd_work_group_size(THRONG_GROUP_SIZE, 1, 1))) void                   \
        throng_##name##_kernel(GLOBAL throng_stage *stage,                                         \
                               throng_arguments arguments THRONG_OTHER_BUFFERS(BUFFER_PARAMETER))
#define STEERING_ENTRY(name) ENTRY(name)

#define lane_in_group() ((uint32_t)get_local_id(0))
#define group_number() ((uint32_t)get_group_id(0))
#define groups_launched() ((uint32_t)get_num_groups(0))
#define wait_for_group() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

static inline uint32_t throng_tally(GLOBAL uint32_t *total, uint32_t more) {
    return atomic_add(total, more);
}
static inline uint32_t throng_exchange(GLOBAL uint32_t *word, uint32_t value) {
    return atomic_xchg(word, value);
}
static inline float from_bits(int32_t bits) { return as_float(bits); }
static inline int32_t to_bits(float number) { return as_int(number); }

#endif
