// The models other than walk and orca, for ARM64.
#include "device/cpu.h"

#if THRONG_HAS_NEON
#include "kernels/lanes_neon.h"

#define THRONG_OTHER_MODELS
#include "kernels/steer.h"

uint32_t throng_steer_others_neon(const throng_step *step, uint32_t band, uint32_t begin,
                                  uint32_t end, throng_chore *chores) {
    return steer(step, band, begin, end, chores);
}
#endif
