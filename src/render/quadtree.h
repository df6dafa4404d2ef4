// The last rung: square tiles of the ground, each of which stands for all its people. A tile is
// drawn once it is about a pixel wide, and gives way to its parent when that is. Only the levels
// that a picture needs are built, on the device, and they last until the next record.
#ifndef THRONG_RENDER_QUADTREE_H
#define THRONG_RENDER_QUADTREE_H

#include "motion/motes.h"
#include "render/crowd.h"

enum { THRONG_MOST_TILE_LEVELS = 6, THRONG_TILE_TEXELS = 3 };

// As it lies in the block of sieve.glsl. Places are from the motes' anchor.
typedef struct throng_quadtree {
    int32_t level_count; // 0 if nobody is far enough.
    uint32_t tile_count;
    float share;           // Of the way between the records, at which people are put in tiles.
    float steps;           // In which a tile adds up its people's places and colours.
    float leaf_side;       // Metres.
    float lowest, highest; // Of anybody's feet.
    float leaves_from;     // Metres from the eye.
    // For each level: the first tile's column and row, the count of columns and its index.
    int32_t grids[THRONG_MOST_TILE_LEVELS][4];
} throng_quadtree;

// `eye` is from the anchor. Returns whether everybody is in a tile that is drawn as one.
bool throng_quadtree_plan(throng_quadtree *tree, const throng_frame *frame, const throng_view *view,
                          const float eye[3]);

#endif
