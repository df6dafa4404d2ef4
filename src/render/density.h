// People a square metre, on a grid over each storey. No OpenGL.
#ifndef THRONG_RENDER_DENSITY_H
#define THRONG_RENDER_DENSITY_H

#include <throng/frame.h>

typedef struct throng_density_cell {
    float density;
    float moment; // The density times its people's mean height above the lowest storey.
} throng_density_cell;

// Start with it zeroed. Arrays go by storey, then by row from the south, then by column.
typedef struct throng_density {
    throng_point corner; // The south-western one.
    double cell, base;   // The side of a cell, and the height of the lowest storey.
    int columns, rows, storeys;
    throng_density_cell *cells, *scratch;
    float *gains; // 0 off the ground; over 1 near walls, beyond which there is nobody to count.
} throng_density;

// `place` must be the same in every call. False if there is no memory.
bool throng_density_measure(throng_density *grid, const throng_place *place,
                            const throng_frame *frame);
// The same in two halves, between which the cells hold each person only where they stand.
bool throng_density_count(throng_density *grid, const throng_place *place,
                          const throng_frame *frame);
void throng_density_smooth(throng_density *grid);
void throng_density_release(throng_density *grid);

#endif
