// The step of those whom a flow carries, for ARM64.
#include "device/cpu.h"

#if THRONG_HAS_NEON
#include "kernels/lanes_neon.h"

#include "kernels/steer.h"

#include "kernels/carry.h"

uint32_t throng_carry_neon(const throng_step *step, uint32_t band, uint32_t begin, uint32_t end,
                           throng_chore *chores) {
    return carry(step, band, begin, end, chores);
}
#endif
