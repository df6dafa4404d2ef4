// From a video to tracks of heads. One reader runs ahead to learn the background and the
// perspective, and a second gives each frame to the detector and the tracker.
#ifndef THRONG_VISION_WATCH_H
#define THRONG_VISION_WATCH_H

#include "formats/footage.h"
#include "vision/tracker.h"

typedef struct throng_watch_def {
    throng_footage_def footage;
    const throng_head_model *model;
    throng_tasks *tasks;
    float fps, threshold, patience;
    float smallest, largest; // Heads, in pixels.
    bool background;
    // Called after each frame, with the heads found in it. False ends the watch there.
    bool (*report)(void *context, uint32_t frame, size_t heads);
    void *context;
} throng_watch_def;

// It starts zeroed; release `points`, even after a failure.
typedef struct throng_watched {
    uint32_t frames, whole_frames; // The second had no background that fitted.
    throng_track_point *points;    // In order of id, and then of frame.
    size_t count;
} throng_watched;

// `footage` is the def's, just opened.
throng_status throng_watch(const throng_watch_def *def, throng_footage *footage,
                           throng_watched *out, throng_error *err);

#endif
