// throng bench --policy: value iteration on a large grid, and the Moving AI problems.
#ifndef THRONG_APP_POLICY_BENCH_H
#define THRONG_APP_POLICY_BENCH_H

#include "bench_world.h"

// Takes the map, device and instruction set from `settings`, and prints the figures. With
// `problems`, a .scen file, it solves those instead, and fails if a length is not as published.
throng_status policy_bench_run(const bench_settings *settings, const char *problems, bool json,
                               throng_error *err);

#endif
