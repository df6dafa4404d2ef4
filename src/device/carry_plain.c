// The step of those whom a flow carries, for any processor and any C11 compiler.
#include "device/cpu.h"

#include "kernels/lanes_plain.h"

#include "kernels/steer.h"

#include "kernels/carry.h"

uint32_t throng_carry_plain(const throng_step *step, uint32_t band, uint32_t begin, uint32_t end,
                            throng_chore *chores) {
    return carry(step, band, begin, end, chores);
}
