// The kernels of minds for ARM64.
#include "mind/cpu.h"

#if THRONG_HAS_NEON
#include "kernels/lanes_neon.h"

#include "mind/dispatch.h"

void throng_mind_run_neon(throng_mind_entry entry, const throng_mind_call *call) {
    dispatch(entry, call);
}
#endif
