// Wall time, for reports. Nothing in a simulation may depend on it.
#ifndef THRONG_SCENE_CLOCK_H
#define THRONG_SCENE_CLOCK_H

#include <time.h>

// Seconds since some moment in the past.
static inline double throng_wall_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

#endif
