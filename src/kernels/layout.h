// The data that kernels read and write.
#ifndef THRONG_KERNELS_LAYOUT_H
#define THRONG_KERNELS_LAYOUT_H

#include <stdint.h>

// ---- Walls ----

#define THRONG_WALL_REACH 4.0F // Metres out to which a cell lists walls.
#define THRONG_CELL_SHIFT 14   // Cells are 2 m square.
// An entry holds a wall's index in its low bits and, above them, the least distance from the cell
// to that wall, in steps to the metre.
#define THRONG_WALL_BITS 23
#define THRONG_WALL_MASK ((1 << THRONG_WALL_BITS) - 1)
#define THRONG_WALL_STEPS 32
#define THRONG_WALL_END (255 << THRONG_WALL_BITS)

// The ground is on its left. Kernels load it as two quads.
typedef struct throng_wall {
    int32_t x, y;
    float length; // Metres.
    int32_t unused;
    float dx, dy;               // Its direction.
    float before_dx, before_dy; // That of the wall which ends where it starts.
} throng_wall;

typedef struct throng_wall_grid {
    throng_wall *walls;
    int32_t *cells;   // Where each one's entries start; 0 if it has none.
    int32_t *entries; // Nearest first, each list closed by THRONG_WALL_END.
    uint32_t wall_count;
    int32_t column_bits, column_mask, row_mask;
} throng_wall_grid;

// For numbers or lanes.
#define throng_wall_cell(grid, x, y)                                                               \
    (((y) >> THRONG_CELL_SHIFT & (grid)->row_mask) << (grid)->column_bits |                        \
     ((x) >> THRONG_CELL_SHIFT & (grid)->column_mask))

#endif
