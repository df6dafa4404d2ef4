// throng bench --draw: times pictures with automatic detail, and compares them with full detail.
#ifndef THRONG_APP_DRAW_BENCH_H
#define THRONG_APP_DRAW_BENCH_H

#include "draw_stage.h"
#include "ladder_options.h"

enum { DRAW_DEFAULT_FRAMES = 10, DRAW_WARM_UP_FRAMES = 2 };

typedef struct draw_settings {
    uint32_t people; // 0 for the three standard crowds.
    uint32_t frames; // 0 for the default.
    int view;        // A draw_view; or -1, to suit the crowd.
    const char *size, *image;
    bool moving, no_full, thesis;
    ladder_options ladder; // With no quality, both are timed.
} draw_settings;

void draw_settings_init(draw_settings *settings);
bool draw_settings_are_changed(const draw_settings *settings);

// Prints each result as it comes. As JSON, each is an object on a line of its own.
throng_status draw_bench_run(const draw_settings *settings, bool json, throng_error *err);

#endif
