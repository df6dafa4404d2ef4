// Calling a kernel of minds by its number, on the CPU. It follows one of kernels/lanes_*.h.
#ifndef THRONG_MIND_DISPATCH_H
#define THRONG_MIND_DISPATCH_H

#include "mind/kernels.h"

static void dispatch(throng_mind_entry entry, const throng_mind_call *call) {
#define THRONG_ADDRESS(name) name##_rows,
    static void (*const kernels[])(const throng_mind_call *) = {
        THRONG_MIND_ENTRIES(THRONG_ADDRESS)};
#undef THRONG_ADDRESS
    kernels[entry](call);
}

#endif
