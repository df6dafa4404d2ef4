// A storey as a grid of square cells. A cell belongs to whatever holds its middle.
#ifndef THRONG_PLACE_RASTER_H
#define THRONG_PLACE_RASTER_H

#include "place/obstacles.h"

// Cells go row by row from the lowest y.
typedef struct throng_raster {
    throng_spot corner; // On the atlas.
    int32_t cell;       // Length units along a side.
    int32_t columns, rows;
    uint32_t storey;
} throng_raster;

static inline throng_spot throng_raster_middle(throng_raster raster, int32_t column, int32_t row) {
    return (throng_spot){raster.corner.x + column * raster.cell + raster.cell / 2,
                         raster.corner.y + row * raster.cell + raster.cell / 2};
}

// The index of the cell that holds a spot, or THRONG_NONE.
static inline uint32_t throng_raster_find(throng_raster raster, throng_spot at) {
    if (at.x < raster.corner.x || at.y < raster.corner.y) return THRONG_NONE;
    int32_t column = (at.x - raster.corner.x) / raster.cell,
            row = (at.y - raster.corner.y) / raster.cell;
    if (column >= raster.columns || row >= raster.rows) return THRONG_NONE;
    return (uint32_t)(row * raster.columns + column);
}

#ifndef THRONG_ON_DEVICE
#define THRONG_FINEST_CELL 0.01
#define THRONG_COARSEST_CELL 100.0

static inline size_t throng_raster_size(throng_raster raster) {
    return (size_t)raster.columns * (size_t)raster.rows;
}

// Covers a storey's bounds with cells of `cell` metres. If a side would have more than `most_side`
// of them, the message gives the cells that fit, up to `coarsest`.
throng_status throng_raster_over(const throng_place *place, uint32_t storey, double cell,
                                 double coarsest, uint32_t most_side, throng_raster *out,
                                 throng_error *err);

// These take a byte for each cell. A `clearance` of half a cell or more leaves no wall, however
// thin, between two open cells that share a side.
//
// Writes 1 where a cell is on the ground and `clearance` metres from every wall, and 0 elsewhere.
void throng_raster_ground(throng_raster raster, const throng_place *place, double clearance,
                          uint8_t *open);
// Writes 0 where a cell is under an obstacle or within `clearance` of one. Barriers that are closed
// are obstacles.
void throng_raster_obstacles(throng_raster raster, const throng_obstacles *all, double clearance,
                             uint8_t *open);
// Writes 1 where a cell is in an area, and 0 elsewhere.
void throng_raster_area(throng_raster raster, const throng_place *place, const throng_area *area,
                        uint8_t *inside);
#endif

#endif
