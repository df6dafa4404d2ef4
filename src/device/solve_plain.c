// The pose solver for any processor and any C11 compiler.
#include "device/cpu.h"

#include "kernels/lanes_plain.h"

#include "motion/solve_lanes.h"

void throng_solve_plain(const void *cues, uint32_t count, float *const *joints) {
    solve(cues, count, joints);
}
