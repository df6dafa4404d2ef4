// What a sample of runs says about all the runs that there could be. Intervals are at 95%.
#ifndef THRONG_APP_STATISTICS_H
#define THRONG_APP_STATISTICS_H

#include <stdint.h>

// With fewer, even the largest value is too likely to lie under the true 95th percentile.
enum { FEWEST_FOR_PERCENTILE_INTERVAL = 72 };

// NAN wherever the sample cannot tell, and INFINITY for a time that some run never reached.
typedef struct estimate {
    uint32_t count;      // Of the values that are not NAN.
    uint32_t unfinished; // Of those, the infinite. Any at all leave no mean, sd or interval.
    double mean, sd;
    double low, high; // Of the mean, by Student's t.
    double least, most;
    double p95;               // By nearest rank: 95% of the values are at most this.
    double p95_low, p95_high; // From order statistics, so for any distribution.
} estimate;

// Sorts `values`, and leaves out those that are NAN.
estimate estimate_of(double *values, uint32_t count);
// The least of some sorted values that `share` of them do not exceed.
double nearest_rank(const double *sorted, uint32_t count, double share);
// 95% of Student's distribution lies within this of 0.
double student_95(uint32_t degrees);

#endif
