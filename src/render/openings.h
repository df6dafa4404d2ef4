// Where a storey's walls must leave room for its links.
#ifndef THRONG_RENDER_OPENINGS_H
#define THRONG_RENDER_OPENINGS_H

#include <throng/place.h>

// A rectangle on the plan: from `near` to `far` along `way`, and `half` to each side.
typedef struct throng_strip {
    throng_point at, way;
    double near, far, half;
} throng_strip;

typedef struct throng_opening {
    throng_strip gap;  // No wall stands here.
    throng_strip path; // People pass here, so walls beside it are thin.
} throng_opening;

typedef struct throng_openings {
    throng_opening *items;
    uint32_t count;
} throng_openings;

// From one end of a link to the other. It runs east if they are one above the other.
throng_strip throng_strip_of(const throng_link_def *link, uint32_t end);
throng_point throng_strip_point(throng_strip strip, double along, double left);

// `base` is the ground's height. False if memory ran out. Release `items` either way.
bool throng_openings_find(throng_openings *openings, const throng_place *place, uint32_t storey,
                          double base);
// Whether a path comes within `margin` of a point.
bool throng_openings_near(throng_openings openings, throng_point point, double margin);
// Of the line from a to b, finds the first gap that ends beyond the share `after`. Where there is
// none, both its ends are 1.
void throng_openings_next_gap(throng_openings openings, throng_point a, throng_point b,
                              double after, double gap[2]);

#endif
