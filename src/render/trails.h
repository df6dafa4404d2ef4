// Where people have lately been: samples of frames, evenly spread over the length of a trail.
#ifndef THRONG_RENDER_TRAILS_H
#define THRONG_RENDER_TRAILS_H

#include <throng/overlay.h>

#define THRONG_TRAIL_SAMPLES 48

typedef struct throng_footfall {
    double x, y, z;
    float speed;
    uint32_t serial;
} throng_footfall;

typedef struct throng_trail_sample {
    double time;
    throng_footfall *people; // In order of serial.
    uint32_t count;
} throng_trail_sample;

// Start with it zeroed.
typedef struct throng_trails {
    throng_trail_sample samples[THRONG_TRAIL_SAMPLES]; // The latest first.
    uint32_t count;
} throng_trails;

// False if there is no memory.
bool throng_trails_extend(throng_trails *trails, const throng_overlay_def *def,
                          const throng_frame *frame);
// NULL if they were not there.
const throng_footfall *throng_trail_find(const throng_trail_sample *sample, uint32_t serial);
void throng_trails_release(throng_trails *trails);

#endif
