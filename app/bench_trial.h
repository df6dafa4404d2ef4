// One timed run of a crowd. The peers in bench/ are built with this same code, so every engine gets
// the same starts and goals and is judged in the same way. docs/benchmarks.md gives the method.
#ifndef THRONG_APP_BENCH_TRIAL_H
#define THRONG_APP_BENCH_TRIAL_H

#include <throng/base.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BENCH_RADIUS 0.2
#define BENCH_SPEED 1.3
#define BENCH_MAX_SPEED 2.0
#define BENCH_NEIGHBOURS 10
#define BENCH_RANGE 3.0
#define BENCH_HORIZON 2.0
#define BENCH_TIME_STEP 0.1
#define BENCH_ARRIVAL 0.3 // Metres from the goal.
#define BENCH_WARM_UP_STEPS 20
#define BENCH_TIMED_STEPS 50

// The plaza is the square from the origin to (side, side).
double bench_plaza_side(uint32_t people);
throng_point bench_plaza_start(uint32_t people, uint32_t index);
throng_point bench_plaza_goal(uint32_t people, uint32_t index);

typedef struct bench_engine {
    void *context;
    void (*prepare)(void *context); // Called before each step, and not timed. May be NULL.
    throng_status (*step)(void *context, throng_error *err);
    void (*read)(void *context, throng_point *positions); // In the order of their indexes.
    uint32_t people;
    bool on_plaza; // Elsewhere the way to a goal is not straight, and progress is not measured.
} bench_engine;

typedef struct bench_result {
    uint32_t people, steps;
    double seconds, cpu_seconds; // In the timed steps.
    double rate;                 // Person-steps a second.
    double speed;                // Metres a second, in any direction.
    double speed_to_goals;       // NAN off the plaza.
    double overlaps;             // Pairs that overlap by over a millimetre, at a typical moment.
    double deepest_overlap;      // Metres.
} bench_result;

throng_status bench_trial_run(const bench_engine *engine, uint32_t steps, bench_result *result,
                              throng_error *err);
// As members of a JSON object, with no braces.
void bench_result_print(const bench_result *result);

// Seconds on a clock that never goes back.
double bench_now(void);

#ifdef __cplusplus
}
#endif
#endif
