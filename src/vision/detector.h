// Finds heads in frames of one size: slides a model's window over every scale, and keeps the best
// of finds that overlap. The result does not depend on the number of threads.
#ifndef THRONG_VISION_DETECTOR_H
#define THRONG_VISION_DETECTOR_H

#include "base/tasks.h"
#include "vision/model.h"
#include "vision/perspective.h"

typedef struct throng_detector throng_detector;

// A window, by its scale and the corner of a cell that is the middle of its head.
typedef struct throng_window {
    int level, column, row;
} throng_window;

typedef struct throng_peak {
    throng_find find;
    throng_window window;
} throng_peak;

typedef struct throng_frame_view {
    const uint8_t *pixels;          // Four bytes each.
    const uint8_t *background;      // Likewise, or NULL.
    float smallest, largest;        // The sizes of head to look for,
    throng_perspective perspective; // and where.
} throng_frame_view;

// `tasks` must outlive it.
throng_status throng_detector_create(int width, int height, throng_tasks *tasks,
                                     throng_detector **out, throng_error *err);
void throng_detector_destroy(throng_detector *detector);

// Takes a new frame. `*kind` says which of a model's weights suit it.
throng_status throng_detector_look(throng_detector *detector, const throng_frame_view *frame,
                                   throng_view_kind *kind, throng_error *err);

// The windows that the SVM scores over their neighbours and does not reject, best first. With a
// critic, scores are those of the two together. All are over `least`. The list lasts until the next
// call.
throng_status throng_detector_scan(throng_detector *detector, const throng_judge *judge,
                                   float least, throng_peak **peaks, size_t *count,
                                   throng_error *err);
// Leaves one peak for each head at the front of such a list, and returns their number.
size_t throng_suppress(throng_peak *peaks, size_t count);

// For training: the window nearest to a head, if it has one, and what a window holds.
bool throng_detector_nearest(const throng_detector *detector, throng_find head, throng_window *out);
void throng_detector_features(const throng_detector *detector, throng_window window,
                              throng_cell_bins out[THRONG_WINDOW_CELLS]);

#endif
