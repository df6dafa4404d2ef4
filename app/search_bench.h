// throng bench --searches: each way of finding neighbours, on the plaza and across a circle.
#ifndef THRONG_APP_SEARCH_BENCH_H
#define THRONG_APP_SEARCH_BENCH_H

#include "bench_world.h"

#define BENCH_CIRCLE_PEOPLE 4096

// `settings` are for the plaza, and `circle` people cross the circle. It prints the figures.
throng_status search_bench_run(const bench_settings *settings, uint32_t circle, bool json,
                               throng_error *err);

#endif
