// The models other than walk and orca, for any processor and any C11 compiler.
#include "device/cpu.h"

#include "kernels/lanes_plain.h"

#define THRONG_OTHER_MODELS
#include "kernels/steer.h"

uint32_t throng_steer_others_plain(const throng_step *step, uint32_t band, uint32_t begin,
                                   uint32_t end, throng_chore *chores) {
    return steer(step, band, begin, end, chores);
}
