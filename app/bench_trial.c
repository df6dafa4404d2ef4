#include "bench_trial.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/random.h"
#include "bench_grid.h"

#define JITTER 0.25
#define LEAST_OVERLAP 0.001 // Metres. Less is the rounding of bodies that only touch.

// Looking at a crowd pushes it out of the cache, so it is done only now and then.
enum { STEPS_BETWEEN_LOOKS = 10 };

static double draw(uint32_t index, uint32_t which) {
    return throng_uniform(throng_random(0, THRONG_STREAM_SPAWN, index, which));
}

double bench_plaza_side(uint32_t people) { return ceil(sqrt(people)); }

throng_point bench_plaza_start(uint32_t people, uint32_t index) {
    uint32_t side = (uint32_t)bench_plaza_side(people), column = index % side, row = index / side;
    return (throng_point){column + 0.5 + JITTER * (2 * draw(index, 0) - 1),
                          row + 0.5 + JITTER * (2 * draw(index, 1) - 1)};
}

throng_point bench_plaza_goal(uint32_t people, uint32_t index) {
    double span = bench_plaza_side(people) - 1;
    return (throng_point){0.5 + span * draw(index, 2), 0.5 + span * draw(index, 3)};
}

static double read_clock(clockid_t clock) {
    struct timespec now = {0};
    (void)clock_gettime(clock, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

double bench_now(void) { return read_clock(CLOCK_MONOTONIC); }

static double distance(throng_point a, throng_point b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

// Where everybody was at the last look and is now, and what the looks have added up to.
typedef struct watch {
    throng_point *before, *now;
    bench_grid grid;
    uint32_t looks;
    double walked, gained, pairs, deepest;
} watch;

static void count_overlaps(watch *seen, uint32_t people) {
    bench_grid_clear(&seen->grid);
    for (uint32_t i = 0; i < people; i++) {
        double nearest;
        seen->pairs +=
            bench_grid_count(&seen->grid, seen->now[i], 2 * BENCH_RADIUS - LEAST_OVERLAP, &nearest);
        seen->deepest = fmax(seen->deepest, 2 * BENCH_RADIUS - nearest);
        bench_grid_add(&seen->grid, seen->now[i]);
    }
}

static void look(const bench_engine *engine, watch *seen) {
    engine->read(engine->context, seen->now);
    for (uint32_t i = 0; i < engine->people; i++) {
        seen->walked += distance(seen->before[i], seen->now[i]);
        if (!engine->on_plaza) continue;
        throng_point goal = bench_plaza_goal(engine->people, i);
        seen->gained += distance(seen->before[i], goal) - distance(seen->now[i], goal);
    }
    count_overlaps(seen, engine->people);
    memcpy(seen->before, seen->now, engine->people * sizeof *seen->now);
    seen->looks++;
}

static throng_status timed_step(const bench_engine *engine, bench_result *result,
                                throng_error *err) {
    if (engine->prepare) engine->prepare(engine->context);
    double cpu_start = read_clock(CLOCK_PROCESS_CPUTIME_ID), start = bench_now();
    throng_status status = engine->step(engine->context, err);
    result->seconds += bench_now() - start;
    result->cpu_seconds += read_clock(CLOCK_PROCESS_CPUTIME_ID) - cpu_start;
    return status;
}

static throng_status run_watched(const bench_engine *engine, watch *seen, bench_result *result,
                                 throng_error *err) {
    throng_status status = THRONG_OK;
    bench_result warm_up = {0};
    for (int step = 0; step < BENCH_WARM_UP_STEPS && status == THRONG_OK; step++)
        status = timed_step(engine, &warm_up, err);
    if (status == THRONG_OK) engine->read(engine->context, seen->before);
    for (uint32_t step = 1; step <= result->steps && status == THRONG_OK; step++) {
        status = timed_step(engine, result, err);
        if (step % STEPS_BETWEEN_LOOKS == 0 || step == result->steps) look(engine, seen);
    }
    if (status != THRONG_OK) return status;
    double person_steps = (double)result->people * result->steps;
    result->rate = person_steps / fmax(result->seconds, 1e-9);
    result->speed = seen->walked / (person_steps * BENCH_TIME_STEP);
    result->speed_to_goals =
        engine->on_plaza ? seen->gained / (person_steps * BENCH_TIME_STEP) : NAN;
    result->overlaps = seen->pairs / seen->looks;
    result->deepest_overlap = seen->deepest;
    return THRONG_OK;
}

throng_status bench_trial_run(const bench_engine *engine, uint32_t steps, bench_result *result,
                              throng_error *err) {
    *result = (bench_result){.people = engine->people, .steps = steps};
    watch seen = {.before = throng_allocate(NULL, engine->people, sizeof(throng_point)),
                  .now = throng_allocate(NULL, engine->people, sizeof(throng_point))};
    bool ready = bench_grid_create(&seen.grid, engine->people) && seen.before && seen.now;
    throng_status status =
        ready ? run_watched(engine, &seen, result, err) : throng_fail_memory(err);
    bench_grid_destroy(&seen.grid);
    throng_release(NULL, seen.before);
    throng_release(NULL, seen.now);
    return status;
}

void bench_result_print(const bench_result *result) {
    printf("\"people\": %u, \"steps\": %u, \"step_seconds\": %.6f, \"cpu_seconds\": %.6f, "
           "\"person_steps_per_second\": %.0f, \"speed\": %.4f, \"overlapping_pairs\": %.1f, "
           "\"deepest_overlap\": %.4f",
           (unsigned)result->people, (unsigned)result->steps, result->seconds, result->cpu_seconds,
           result->rate, result->speed, result->overlaps, result->deepest_overlap);
    if (!isnan(result->speed_to_goals))
        printf(", \"speed_towards_goals\": %.4f", result->speed_to_goals);
}
