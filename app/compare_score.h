// Measures a run from the outside, in the same way whatever steers it.
#ifndef THRONG_APP_COMPARE_SCORE_H
#define THRONG_APP_COMPARE_SCORE_H

#include <throng/scene.h>

#define SCORE_OVERLAP 0.05 // Metres. Real bodies give this much.

// A measure is NAN where the run gave nothing to measure.
typedef enum measure {
    MEASURE_ARRIVED,      // Per cent of those whose route has an end.
    MEASURE_HALF,         // Seconds until half of them had reached it,
    MEASURE_CLEAR,        // and until all had.
    MEASURE_SPEED,        // Mean m/s of those on their way.
    MEASURE_ACCELERATION, // Their mean m/s².
    MEASURE_OVERLAPPING,  // Per cent of person-steps with an overlap deeper than SCORE_OVERLAP.
    MEASURE_DEEPEST,      // Metres.
    MEASURE_COST,         // Nanoseconds a person-step.
    MEASURE_COUNT
} measure;

typedef struct score {
    double measures[MEASURE_COUNT];
    double seconds; // Simulated.
    uint64_t seed, state_hash;
} score;

// Runs the scene until all who have somewhere to get to are there, or its duration is over. An
// interrupt ends it early, and is no error.
throng_status score_run(const throng_scene *scene, const throng_world_def *host, score *out,
                        throng_error *err);

#endif
