// Joins the heads found in each frame into tracks. Lucas-Kanade says where each head went; while
// one is hidden it keeps its pace, and it is known again by its place and its colours.
#ifndef THRONG_VISION_TRACKER_H
#define THRONG_VISION_TRACKER_H

#include "vision/detector.h"

// A find that scores up to this much under the threshold may go on with a track, but begins none.
#define THRONG_WEAK_FINDS 0.6F

typedef struct throng_tracker throng_tracker;

typedef struct throng_tracker_def {
    int width, height;
    float fps;
    float threshold; // The score that begins a track.
    float patience;  // Seconds for which a head may be hidden.
} throng_tracker_def;

typedef struct throng_track_point {
    uint32_t frame, id; // Both from 1.
    float x, y, size;   // Pixels.
    float score;
    bool hidden; // It is filled in, across a gap of more than a moment.
} throng_track_point;

throng_status throng_tracker_create(const throng_tracker_def *def, throng_tracker **out,
                                    throng_error *err);
void throng_tracker_destroy(throng_tracker *tracker);

// Takes the next frame, with four bytes a pixel, and its heads.
throng_status throng_tracker_add(throng_tracker *tracker, const uint8_t *pixels,
                                 const throng_peak *heads, size_t count, throng_error *err);
// Whether the camera moved between the last two frames.
bool throng_tracker_has_panned(const throng_tracker *tracker);
// Drops tracks that are short, doubtful or echoes, and fills the gaps in the rest. The points are
// in order of id and then of frame. Free them with throng_release.
throng_status throng_tracker_finish(throng_tracker *tracker, throng_track_point **points,
                                    size_t *count, throng_error *err);

#endif
