// Passing a failure up, in functions that have nothing of their own to release.
#ifndef THRONG_BASE_TRY_H
#define THRONG_BASE_TRY_H

#include "base/error.h"

#define RETURN_IF_FAILED(call)                                                                     \
    do {                                                                                           \
        throng_status failure_ = (call);                                                           \
        if (failure_ != THRONG_OK) return failure_;                                                \
    } while (0)

#endif
