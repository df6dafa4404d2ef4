// A growing list of rings, in the form that throng_area_create and throng_place_create take.
#ifndef THRONG_FORMATS_SHAPE_H
#define THRONG_FORMATS_SHAPE_H

#include <throng/place.h>

#define THRONG_MAX_COORDINATE 1e9

// Starts zeroed.
typedef struct throng_shape {
    throng_ring *rings; // Each points into `points`.
    throng_point *points;
    uint32_t ring_count, point_count;
    uint32_t ignored; // Points and lines in the file, which have no area.
} throng_shape;

// Appends a ring, and sets `*points` to the room for its points.
throng_status throng_shape_add_ring(throng_shape *shape, throng_ring_kind kind, uint32_t count,
                                    throng_point **points, throng_error *err);
throng_status throng_shape_add_rings(throng_shape *shape, const throng_ring *rings, uint32_t count,
                                     throng_error *err);
throng_status throng_shape_add_box(throng_shape *shape, throng_box box, throng_error *err);

typedef struct throng_cell_grid {
    const float *cells; // Row by row, from the lowest y.
    uint32_t columns, rows;
    throng_point corner;
    double side;
} throng_cell_grid;
// Covers the cells that hold 1. Too many corners is THRONG_FULL.
throng_status throng_shape_add_cells(throng_shape *shape, throng_ring_kind kind,
                                     const throng_cell_grid *grid, throng_error *err);
void throng_shape_scale(throng_shape *shape, double factor);
void throng_shape_clear(throng_shape *shape);

#endif
