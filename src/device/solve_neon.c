// The pose solver for ARM64.
#include "device/cpu.h"

#if THRONG_HAS_NEON
#include "kernels/lanes_neon.h"

#include "motion/solve_lanes.h"

void throng_solve_neon(const void *cues, uint32_t count, float *const *joints) {
    solve(cues, count, joints);
}
#endif
