// Structs that grow: the caller states the size that it was compiled with.
#ifndef THRONG_BASE_DEF_H
#define THRONG_BASE_DEF_H

#include <string.h>

#include "base/error.h"

// Copies our struct into the caller's, which may be older and smaller, or newer and larger.
static inline void throng_copy_sized(void *theirs, size_t their_size, const void *ours,
                                     size_t our_size) {
    memcpy(theirs, ours, their_size < our_size ? their_size : our_size);
    if (their_size > our_size) memset((char *)theirs + our_size, 0, their_size - our_size);
}

static inline void throng_def_init(void *def, size_t size, const void *defaults, size_t our_size) {
    throng_copy_sized(def, size, defaults, our_size);
    uint32_t stated = (uint32_t)size;
    memcpy(def, &stated, sizeof stated);
}

// Lays the caller's def over `ours`, which holds the defaults. `first_size` is the struct's size
// in its first release.
static inline throng_status throng_def_read(void *ours, size_t our_size, size_t first_size,
                                            const void *theirs, const char *name,
                                            throng_error *err) {
    uint32_t size = 0;
    if (theirs) memcpy(&size, theirs, sizeof size);
    if (!theirs || size < first_size || size > our_size)
        return throng_fail(
            err, THRONG_BAD_ARGUMENT,
            "%s is missing, uninitialised or from a newer throng; call %s_init first", name, name);
    memcpy(ours, theirs, size);
    return THRONG_OK;
}

typedef struct throng_limit {
    const char *name;
    double value, low, high;
} throng_limit;

static inline throng_status throng_check_limits(const throng_limit *limits, size_t count,
                                                throng_error *err) {
    for (const throng_limit *l = limits; l < limits + count; l++)
        if (!(l->value >= l->low && l->value <= l->high))
            return throng_fail(err, THRONG_BAD_ARGUMENT, "%s is %.10g; expected %.10g to %.10g",
                               l->name, l->value, l->low, l->high);
    return THRONG_OK;
}

#endif
