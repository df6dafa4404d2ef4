// Histograms of semantic local binary patterns (Mu, Yan, Liu, Huang and Zhou), for the cells of a
// picture at one scale. All the windows at that scale share them.
#ifndef THRONG_VISION_PATTERNS_H
#define THRONG_VISION_PATTERNS_H

#include "vision/pyramid.h"

#define THRONG_CELL 4        // Pixels a side.
#define THRONG_CELL_BINS 32  // Each is from 0 to 1.
#define THRONG_CELL_BORDER 9 // Empty cells round the picture, so that windows need no clipping.

typedef struct throng_cell_bins {
    float bins[THRONG_CELL_BINS];
} throng_cell_bins;

// What every scale is made from.
typedef struct throng_sight {
    const throng_pyramid *grey;
    const throng_pyramid *foreground; // Or NULL, if everything counts.
    const uint32_t *totals;           // With a foreground: its summed-area table of changed pixels.
    uint8_t equalised[256];
} throng_sight;

// It starts zeroed. Only cells near some foreground are kept: the rest are all cell 0, which is
// empty.
typedef struct throng_patterns {
    float step; // Pixels of the frame in one of this scale.
    int columns, rows;
    uint32_t *slots;
    throng_cell_bins *cells;
    float *energies;
    void *scratch;
} throng_patterns;

// `totals` has room for one more row and column than the picture. Both it and `foreground` may be
// NULL.
throng_sight throng_sight_of(const throng_pyramid *grey, const throng_pyramid *foreground,
                             uint32_t *totals);
// Keeps no cell outside the frame's rows `top` to `bottom`. False if there is no memory.
bool throng_patterns_find(throng_patterns *patterns, const throng_sight *sight, float step,
                          float top, float bottom);
void throng_patterns_release(throng_patterns *patterns);

static inline uint32_t *throng_patterns_slot(const throng_patterns *p, int column, int row) {
    size_t stride = p->columns + 2 * THRONG_CELL_BORDER;
    return p->slots + (size_t)(row + THRONG_CELL_BORDER) * stride + (column + THRONG_CELL_BORDER);
}

#endif
