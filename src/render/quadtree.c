#include "render/quadtree.h"

#include <math.h>

#include "motion/space.h"

#define SMALLEST_SIDE 2.0F // Metres. Such a tile is merged where a point's rung ends.
#define FARTHEST_CELL 4e6F // From the anchor, in sides: a float counts them exactly.
#define LONGEST_LAG 0.5F   // Metres that somebody may move before they are put in a tile again.
#define MOST_LEAVES 524288.0

static float first_cell(const throng_motes *motes, int axis, float side) {
    return floorf(motes->low[axis] / side);
}

static float cells_along(const throng_motes *motes, int axis, float side) {
    return floorf(motes->high[axis] / side) - first_cell(motes, axis, side) + 1;
}

static bool is_too_fine(const throng_motes *motes, float side) {
    for (int axis = 0; axis < 2; axis++)
        if (most(-motes->low[axis], motes->high[axis]) > FARTHEST_CELL * side) return true;
    // Tiles that hold fewer than two people each would cost more than their points.
    double leaves = (double)cells_along(motes, 0, side) * cells_along(motes, 1, side);
    return leaves > fmin(fmax(motes->whole_count / 2.0, 4), MOST_LEAVES);
}

// From the eye to the nearest and the farthest that a tile of this side can be, or can seem to be
// for the scatter in where it is merged.
static void measure(const throng_motes *motes, const float eye[3], float side, float *nearest,
                    float *farthest) {
    float gap[3], span[3];
    for (int c = 0; c < 3; c++) {
        float margin = c < 2 ? side : 0;
        gap[c] = eye[c] - clamp(eye[c], motes->low[c] - margin, motes->high[c] + margin);
        span[c] = most(eye[c] - motes->low[c], motes->high[c] - eye[c]);
    }
    *nearest = 0.999F * length(vec_of(gap)) / (1 + 0.01F * THRONG_SCATTER);
    *farthest = length(vec_of(span)) / (1 - 0.01F * THRONG_SCATTER);
}

static void add_level(throng_quadtree *tree, const throng_motes *motes, float side) {
    int32_t *grid = tree->grids[tree->level_count++];
    grid[0] = (int32_t)first_cell(motes, 0, side);
    grid[1] = (int32_t)first_cell(motes, 1, side);
    grid[2] = (int32_t)cells_along(motes, 0, side);
    grid[3] = (int32_t)tree->tile_count;
    tree->tile_count += (uint32_t)(cells_along(motes, 0, side) * cells_along(motes, 1, side));
}

bool throng_quadtree_plan(throng_quadtree *tree, const throng_frame *frame, const throng_view *view,
                          const float eye[3]) {
    const throng_motes *motes = throng_frame_motes(frame);
    const throng_ladder *ladder = &view->ladder;
    *tree = (throng_quadtree){.leaf_side = SMALLEST_SIDE};
    if (motes->whole_count == 0 || view->detail == THRONG_DETAIL_FULL ||
        (ladder->forced && ladder->rung != THRONG_LEVEL_TILE))
        return false;
    // How far off a tile is merged, in its own sides.
    float reach = THRONG_BASE_HEIGHT * view->pixels_per_metre /
                  (SMALLEST_SIDE * throng_crowd_least_pixels(ladder->quality, THRONG_LEVEL_POINT));
    float side = SMALLEST_SIDE, nearest, farthest;
    for (;; side *= 2) {
        measure(motes, eye, 2 * side, &nearest, &farthest);
        if (nearest < 2 * side * reach && !is_too_fine(motes, side)) break;
    }
    // A few tiles in the farthest corner would not repay the building of them all.
    if (!ladder->forced && mix(farthest, nearest, 0.1F) < side * reach) return false;

    float stops = floorf(motes->longest_step / LONGEST_LAG);
    *tree = (throng_quadtree){.share = stops > 0 ? roundf(throng_frame_share(frame) * stops) / stops
                                                 : 0.5F,
                              .steps = least(floorf(4e9F / (float)motes->whole_count), 4096),
                              .leaf_side = side,
                              .lowest = motes->low[2],
                              .highest = motes->high[2],
                              .leaves_from = ladder->forced ? 0 : side * reach};
    do add_level(tree, motes, side * (float)(1 << tree->level_count));
    while (!ladder->forced && tree->level_count < THRONG_MOST_TILE_LEVELS &&
           farthest >= tree->leaves_from * (float)(1 << tree->level_count));
    return nearest >= tree->leaves_from;
}
