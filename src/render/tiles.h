// Which tiles of the picture may differ from the backdrop. The rest are simply copied from it,
// which on a software driver is several times quicker than composing them.
#ifndef THRONG_RENDER_TILES_H
#define THRONG_RENDER_TILES_H

#include "render/shot.h"

// The picture is cut into this many each way, whatever its size.
#define THRONG_TILES_ACROSS 32

typedef struct throng_tiles {
    uint32_t rows[THRONG_TILES_ACROSS]; // From the bottom, with a bit for each tile from the left.
} throng_tiles;

// Marks the people, their shadows and the fountains. `scenery` may be NULL.
void throng_tiles_mark(throng_tiles *tiles, const throng_shot *shot, const throng_frame *frame,
                       const throng_scenery *scenery);
void throng_tiles_mark_ball(throng_tiles *tiles, const throng_shot *shot, vec3s centre,
                            float radius);

#endif
