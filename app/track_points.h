// The ground points of throng track, as the user gives them.
#ifndef THRONG_APP_TRACK_POINTS_H
#define THRONG_APP_TRACK_POINTS_H

#include "options.h"
#include "vision/ground.h"

typedef struct given_point {
    // In metres, and in the file's own pixels, of which the middle of the first is (0, 0).
    throng_ground_point at;
    double unit; // Metres in the unit that was stated, or 0.
    const char *file;
    uint32_t line;
} given_point;

// It starts zeroed; release `items`, even after a failure.
typedef struct given_points {
    given_point *items;
    uint32_t count;
    const char *name; // For messages about them all.
} given_points;

// Each of `given` is u,v,x,y or a table of such rows.
throng_status track_read_points(const option_texts *given, given_points *out, throng_error *err);

#endif
