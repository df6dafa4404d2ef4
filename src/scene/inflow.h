// When a crowd's people are due to enter: a rate that changes along straight lines.
#ifndef THRONG_SCENE_INFLOW_H
#define THRONG_SCENE_INFLOW_H

#include <stdint.h>

typedef struct throng_rate_point {
    double time, rate; // Seconds, and people a second.
    double before;     // People up to this time.
} throng_rate_point;

// The rate is 0 before the first point, and stays level after the last. Points may share a time.
typedef struct throng_inflow {
    throng_rate_point *points; // NULL for a crowd that is there from the start.
    uint32_t count;
} throng_inflow;

// Works out each point's `before`.
void throng_inflow_sum(throng_inflow *inflow);
// Both are whole numbers. The first person is due as soon as the rate is above 0, and the total is
// infinite unless the rate ends at 0.
double throng_inflow_due(const throng_inflow *inflow, double time);
double throng_inflow_total(const throng_inflow *inflow);

#endif
