// The readers share this with the core.
#include "base/try.h"
