// The searches for ARM64.
#include "device/searches.h"

#if THRONG_HAS_NEON
#include "kernels/lanes_neon.h"

#include "kernels/searches.h"

THRONG_DEFINE_SEARCHES(neon)
#endif
