// throng bench --flow --people N: times a packed crowd on a flow, and the same crowd under `walk`.
#ifndef THRONG_APP_FLOW_BENCH_H
#define THRONG_APP_FLOW_BENCH_H

#include "bench_world.h"

#define FLOW_BENCH_MOST_PEOPLE 4000000 // Their hall then has nearly all the cells that a flow may.

throng_status flow_bench_run(const bench_settings *settings, bool json, throng_error *err);

#endif
