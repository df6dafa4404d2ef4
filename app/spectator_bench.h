// throng bench --spectators: what a stadium's spectators cost a game.
#ifndef THRONG_APP_SPECTATOR_BENCH_H
#define THRONG_APP_SPECTATOR_BENCH_H

#include "bench_world.h"

// Takes the people, device and instruction set from `settings`, and prints the figures.
throng_status spectator_bench_run(const bench_settings *settings, bool json, throng_error *err);

#endif
