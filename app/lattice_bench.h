// throng bench --flow: times a lattice beside the memory that limits it.
#ifndef THRONG_APP_LATTICE_BENCH_H
#define THRONG_APP_LATTICE_BENCH_H

#include <throng/lattice.h>

#include "bench_world.h"

enum { LATTICE_BENCH_SIDE = 2048 };

// Takes the steps, threads, instruction set and device from `settings`, and prints the figures.
throng_status lattice_bench_run(const bench_settings *settings, uint32_t side, bool json,
                                throng_error *err);

#endif
