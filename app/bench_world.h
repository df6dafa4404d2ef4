// Runs a benchmark on throng itself, through the public interface.
#ifndef THRONG_APP_BENCH_WORLD_H
#define THRONG_APP_BENCH_WORLD_H

#include <throng/world.h>

#include "bench_trial.h"
#include "device_choice.h"

typedef struct bench_settings {
    uint32_t people, steps, threads;
    throng_model model;
    throng_search_kind search;
    uint32_t rays; // Of the Voronoi search, or 0 for the default.
    throng_simd simd;
    double focus; // The range of a focus in the middle of the place, or 0.
    device_choice device;
    const throng_place *plan; // NULL for the plaza.
    const char *plan_path;    // For messages.
    bool wander;              // On a plan: a random goal each, and not one for all.
} bench_settings;

typedef struct bench_report {
    bench_result result;
    throng_world_info world; // At the end.
    double first_routes;     // Seconds.
    uint64_t hash;
} bench_report;

throng_world_def bench_world_def(const bench_settings *settings, const throng_place *place);
throng_person_def bench_walker(uint32_t index, throng_point start);
// The world with its people in it. Both start NULL, and are to be destroyed even if this fails.
throng_status bench_world_create(const bench_settings *settings, throng_place **plaza,
                                 throng_world **world, throng_error *err);
throng_status bench_world_run(const bench_settings *settings, bench_report *report,
                              throng_error *err);

#endif
