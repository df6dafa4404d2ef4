// The searches for any processor and any C11 compiler.
#include "device/searches.h"

#include "kernels/lanes_plain.h"

#include "kernels/searches.h"

THRONG_DEFINE_SEARCHES(plain)
