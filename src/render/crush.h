// A rough map of where nearer people's bodies cover the picture. In a dense crowd most of a person
// is behind somebody else, and what barely shows can do with a lower rung. The map is no proof
// that anything is hidden, so it never culls.
#ifndef THRONG_RENDER_CRUSH_H
#define THRONG_RENDER_CRUSH_H

#include "motion/frame.h"
#include "render/crowd.h"

enum { THRONG_CRUSH_WORDS = 8, THRONG_CRUSH_ROWS = 192 };

// Starts zeroed, for each picture.
typedef struct throng_crush {
    uint64_t rows[THRONG_CRUSH_ROWS][THRONG_CRUSH_WORDS]; // A bit for each cell.
} throng_crush;

// How much of each is not covered, from 0 to 1.
typedef struct throng_exposure {
    float head, trunk, legs;
} throng_exposure;

// Call it for people in order of distance. They cover those who follow if `covers` is set.
throng_exposure throng_crush_add(throng_crush *crush, const throng_view *view,
                                 const throng_figure *figure, const throng_pose *pose,
                                 const float feet[3], bool covers);

// The same map for people who come in any order, as a guild's do. A cell has the nearness of the
// nearest who covers it, or 0.
typedef struct throng_crush_depths {
    uint32_t cells[THRONG_CRUSH_ROWS * 64 * THRONG_CRUSH_WORDS];
} throng_crush_depths;

// First for all who cover others, and then the second for anybody.
void throng_crush_cover(throng_crush_depths *depths, const throng_view *view,
                        const throng_figure *figure, const throng_pose *pose, const float feet[3],
                        float distance);
throng_exposure throng_crush_expose(const throng_crush_depths *depths, const throng_view *view,
                                    const throng_figure *figure, const throng_pose *pose,
                                    const float feet[3], float distance);

#endif
