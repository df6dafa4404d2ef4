// Every kernel of minds, as one text. It follows one of the kernels/lanes_*.h headers, and is built
// for each instruction set, for OpenCL and for CUDA. docs/gpu.md gives the rules for such code.
//
//     MIND_KERNEL(fade) {
//         GLOBAL float *mood = MIND_BUFFER(float, call->words.at[0]);
//         FOR_LANES(row) store_floats(mood + row, load_floats(mood + row) * 0.5F);
//     }
//
// FOR_ROWS takes one row at a time instead, for plain C. Calls run at once on different rows, so
// write only your own rows, and read no others that the same launch writes.
#ifndef THRONG_MIND_KERNELS_H
#define THRONG_MIND_KERNELS_H

#include "mind/lanes.h"

#include "kernels/lattice.h"
#include "kernels/lattice_crowd.h"
#include "kernels/policy.h"
#include "mind/infer.h"
#include "mind/machine_kernels.h"
#include "mind/stands_kernels.h"
#include "swarm/kernel.h"

#endif
