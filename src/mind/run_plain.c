// The kernels of minds for any processor.
#include "mind/cpu.h"

#include "kernels/lanes_plain.h"

#include "mind/dispatch.h"

void throng_mind_run_plain(throng_mind_entry entry, const throng_mind_call *call) {
    dispatch(entry, call);
}
