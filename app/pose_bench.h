// Times poses as a host gets them: every tick recorded, and every frame read through the poser.
#ifndef THRONG_APP_POSE_BENCH_H
#define THRONG_APP_POSE_BENCH_H

#include "bench_world.h"

typedef struct pose_report {
    uint64_t given; // People in all the timed frames,
    uint64_t posed; // and those of them whose joints were worked out afresh.
    uint32_t frames;
    double record_seconds, pose_seconds;
    double speed; // Their mean, in metres a second.
    throng_world_info world;
} pose_report;

// People further than `near` metres from the middle of the place are posed less often.
throng_status pose_bench_run(const bench_settings *settings, double near, pose_report *report,
                             throng_error *err);

#endif
