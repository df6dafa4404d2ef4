// A mesh's triangles as OpenGL holds them, and the choice of how finely each is shaded.
//
// A software driver shades a whole block of pixels for every triangle that touches it, hidden or
// not, so small triangles cost far more than their area. Their corners say all that there is to say
// about them, so they are lit there. No triangle that shows is left out or moved, so nothing pops.
#ifndef THRONG_RENDER_SOLIDS_H
#define THRONG_RENDER_SOLIDS_H

#include "render/geometry.h"
#include "render/gl.h"
#include "render/shot.h"

// From the largest triangles on screen to the smallest.
typedef enum throng_shading {
    THRONG_BY_PIXEL,
    THRONG_SHADOWS_BY_PIXEL, // The rest is found at vertices.
    THRONG_BY_VERTEX,
    THRONG_SHADINGS
} throng_shading;

// Starts zeroed.
typedef struct throng_solids {
    GLuint array, vertices, indices, sides;
    throng_part *parts;
    uint32_t part_count;
    // For each triangle, metres that say how finely it must be shaded. They fall through each part,
    // and again through its strips. NULL unless it is graded.
    float *sizes;
} throng_solids;

// Takes the mesh's parts, in place of any before.
void throng_solids_upload(throng_solids *solids, throng_geometry *mesh);
// The same, for solids that may be drawn in every shading. It reorders the mesh's triangles, and is
// false without memory.
bool throng_solids_upload_graded(throng_solids *solids, throng_geometry *mesh);
void throng_solids_release(throng_solids *solids);

// Puts the nearest parts first, so that what they hide is not shaded.
void throng_solids_sort(throng_solids *solids, const throng_shot *shot);
// Draws the ceilings, or the other parts, whole and with the program in use.
void throng_solids_draw(const throng_solids *solids, const float to_clip[16],
                        const throng_shot *shot, bool ceilings);

typedef struct throng_solids_programs {
    GLuint shadings[THRONG_SHADINGS];
    GLuint box; // 0 where too little is ever hidden to pay for asking.
} throng_solids_programs;

// Draws all but the ceilings of graded solids, which have been sorted, and skips hidden parts.
// `fast` lights larger triangles at their vertices.
void throng_solids_draw_graded(throng_solids *solids, const throng_solids_programs *programs,
                               const throng_shot *shot, bool fast);

#endif
