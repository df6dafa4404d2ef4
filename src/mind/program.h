// The kernels of minds, as one text for OpenCL C 1.2 and for CUDA. It is apart from the world's,
// so that a program without a world does not wait for a driver to compile that.
#define THRONG_ON_DEVICE

// clang-format off
#ifdef __OPENCL_VERSION__
#include "kernels/prelude_opencl.h"
#include "kernels/dialect_opencl.h"
#else
#include "kernels/dialect_cuda.h"
#endif
#include "kernels/dialect.h"
#include "kernels/entries.h"
#include "kernels/lanes_plain.h"
#include "mind/kernels.h"
// clang-format on

#define throng_stage throng_mind_stage // What ENTRY takes.

// The last of the arguments counts the rows. A thread has one row at a time, and its own scratch.
#define MIND_ENTRY(name)                                                                           \
    ENTRY(mind_##name) {                                                                           \
        throng_mind_call call;                                                                     \
        call.buffers = &stage->buffers;                                                            \
        for (int i = 0; i < 3; i++) call.words.at[i] = arguments.words[i];                         \
        call.scratch = stage->scratch + thread_number();                                           \
        call.scratch_stride = threads_launched();                                                  \
        FOR_EACH(row, arguments.words[3]) {                                                        \
            call.begin = row;                                                                      \
            call.end = row + 1;                                                                    \
            name##_rows(&call);                                                                    \
        }                                                                                          \
    }
THRONG_MIND_ENTRIES(MIND_ENTRY)
