// The inside of an area.
#ifndef THRONG_PLACE_AREA_H
#define THRONG_PLACE_AREA_H

#include <throng/place.h>

#include "place/overlay.h"

#define THRONG_EMPTY_AREA "the shape is empty: it has no width, or holes and obstacles cover it all"

struct throng_area {
    throng_point origin; // Whole metres, so that moving a plan by whole metres changes no spot.
    throng_bounds bounds;
    throng_loops border;

    throng_mesh mesh;      // Every vertex inside the box is on the border.
    GLOBAL bool *ground;   // For each triangle.
    GLOBAL double *totals; // For each triangle, the square metres of ground up to and including it.
    GLOBAL uint32_t
        *hints; // A grid over the bounds: a triangle in each cell, for searches to start at.
    uint32_t hint_columns, hint_shift;
#ifndef THRONG_ON_DEVICE
    throng_allocator allocator;
    throng_ring *rings; // The border again, in metres.
    throng_point *points;
#endif
};

// An area that is the same in every way, made from another's origin and border.
throng_status throng_area_restore(throng_point origin, const throng_loops *border,
                                  const throng_allocator *allocator, throng_area **out,
                                  throng_error *err);

// Works out `ground`, `totals` and `hints` again after a change to the mesh.
bool throng_area_index(throng_area *area);

// A triangle of ground that holds `p`, or THRONG_NONE.
PORTABLE uint32_t throng_area_locate(const throng_area *area, throng_spot p);

// Points far beyond the bounds, and NaN, become spots a little beyond them.
PORTABLE throng_spot throng_area_to_spot(const throng_area *area, throng_point point);

// What throng_area_random_point and throng_area_contains do.
PORTABLE throng_point throng_area_draw(const throng_area *area, uint64_t key);
static inline bool throng_area_holds(const throng_area *area, throng_point point) {
    return throng_area_locate(area, throng_area_to_spot(area, point)) != THRONG_NONE;
}

static inline throng_point throng_area_to_point(const throng_area *area, throng_spot p) {
    return (throng_point){area->origin.x + (double)p.x / THRONG_METRE,
                          area->origin.y + (double)p.y / THRONG_METRE};
}

#endif
