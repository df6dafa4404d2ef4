// The walkable part of an area, as level strokes in evenly spaced rows, like the lines of a scan.
// They find a small overlap of two huge shapes as quickly as a large one.
#ifndef THRONG_SCENE_SPANS_H
#define THRONG_SCENE_SPANS_H

#include <throng/place.h>

typedef struct throng_span {
    double y, x0, x1;
    double before; // The length of all earlier spans.
} throng_span;

typedef struct throng_spans {
    const throng_area *area;
    const throng_place *place;
    throng_span *items; // From the south, and in each row from the west.
    uint32_t count;
    double pitch;  // Between rows.
    double length; // Of all spans. Times the pitch, it is the size of the walkable part.
    throng_box bounds;
} throng_spans;

// Rows are at most `pitch` apart, unless that would take too much memory.
throng_status throng_spans_scan(const throng_area *area, const throng_place *place, uint32_t storey,
                                double pitch, throng_spans *out, throng_error *err);
void throng_spans_clear(throng_spans *spans);

// Spread evenly, but up to half a pitch outside. There must be a span.
throng_point throng_spans_pick(const throng_spans *spans, uint64_t bits);

// A body may be this far into a wall, so that one fits a passage of exactly its width.
#define THRONG_WALL_SLACK 0.0005

#endif
