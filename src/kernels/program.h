// Everything that a GPU runs, as one text for OpenCL C 1.2 and for CUDA. All but the last three
// files are compiled for the CPU too.
#define THRONG_ON_DEVICE

// clang-format off
#ifdef __OPENCL_VERSION__
#include "kernels/prelude_opencl.h"
#include "kernels/dialect_opencl.h"
#else
#include "kernels/dialect_cuda.h"
#endif
#include "kernels/dialect.h"
#include "kernels/stage.h"

#include "place/blocking.c"
#include "place/flight.c"
#include "place/locate.c"
#include "route/explore.c"
#include "route/goal.c"
#include "route/search.c"
#include "route/sight.c"
#include "route/way.c"
#include "world/carried.c"
#include "world/census.c"
#include "world/choose.c"
#include "world/follow.c"
#include "world/groups.c"
#include "world/guide.c"
#include "world/obey.c"
#include "world/rides.c"
#include "world/rows.c"
#include "world/seams.c"
#include "world/stops.c"
#include "world/turns.c"

#include "kernels/lanes_plain.h"
#include "kernels/steer.h"
#include "kernels/carry.h"

#include "kernels/gpu_calls.h"
#include "kernels/gpu_search.h"
#include "kernels/gpu_sort.h"
#include "kernels/gpu_tick.h"
// clang-format on
