// Outlines of the cells of a grid, with its staircases made straight.
#ifndef THRONG_FORMATS_OUTLINES_H
#define THRONG_FORMATS_OUTLINES_H

#include "formats/shape.h"

typedef struct throng_mask {
    uint8_t *cells; // Row by row, from the lowest y. The outermost must be 0.
    uint32_t columns, rows;
    throng_point corner;
    double side;
} throng_mask;

// Appends outlines and holes round the cells that are not 0. They stray by under a cell and a half
// and never meet, so the thinnest wall survives. Where two cells touch only at a corner, one is
// cleared. Too many corners is THRONG_FULL.
throng_status throng_trace_outlines(const throng_mask *mask, throng_shape *shape,
                                    throng_error *err);

#endif
