#include "render/trails.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "motion/frame.h"
#include "render/overlay_defaults.h"

bool throng_trails_extend(throng_trails *trails, const throng_overlay_def *def,
                          const throng_frame *frame) {
    throng_trail_sample *samples = trails->samples;
    double time = throng_frame_time(frame), gap = def->trail_seconds / (THRONG_TRAIL_SAMPLES - 2);
    if (trails->count && time < samples[0].time) trails->count = 0;
    if (trails->count && time < samples[0].time + gap) return true;

    throng_trail_sample sample = {time, samples[THRONG_TRAIL_SAMPLES - 1].people, 0};
    memmove(samples + 1, samples, (THRONG_TRAIL_SAMPLES - 1) * sizeof *samples);
    samples[0] = sample;
    if (trails->count < THRONG_TRAIL_SAMPLES) trails->count++;
    uint32_t count = 0;
    const throng_figure *figures = throng_frame_figures(frame, &count);
    for (uint32_t i = 0; i < count; i++) {
        const throng_figure *who = &figures[i];
        if (!throng_is_marked(def, who->serial, count)) continue;
        if (!throng_reserve(NULL, samples->people, samples->count + 1)) return false;
        throng_progress progress = throng_frame_progress(frame, i);
        samples->people[samples->count++] = (throng_footfall){
            who->x, who->y, who->z, hypotf(progress.vx, progress.vy), who->serial};
    }
    return true;
}

static int compare_serials(const void *serial, const void *item) {
    uint32_t wanted = *(const uint32_t *)serial, found = ((const throng_footfall *)item)->serial;
    return (wanted > found) - (wanted < found);
}

const throng_footfall *throng_trail_find(const throng_trail_sample *sample, uint32_t serial) {
    if (!sample->count) return NULL;
    return bsearch(&serial, sample->people, sample->count, sizeof *sample->people, compare_serials);
}

void throng_trails_release(throng_trails *trails) {
    for (int i = 0; i < THRONG_TRAIL_SAMPLES; i++) throng_release(NULL, trails->samples[i].people);
    memset(trails, 0, sizeof *trails);
}
