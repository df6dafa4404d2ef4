// The stages of world/mosaic.h and searches.h, with a thread for each tile, row or cell. Tiles
// count from 1.
#ifndef THRONG_KERNELS_GPU_SEARCH_H
#define THRONG_KERNELS_GPU_SEARCH_H

#include "kernels/searches.h"
#include "world/mosaic.h"

ENTRY(wipe_tiles) {
    const throng_mosaic r = stage->world.mosaic;
    FOR_EACH(i, r.counts[THRONG_TILES_LAID]) { throng_wipe_tile(&r, i + 1); }
    if (!thread_number()) r.counts[THRONG_TILES_CLAIMED] = 0;
}

ENTRY(bin_rows) {
    const throng_mosaic r = stage->world.mosaic;
    const throng_step step = throng_step_over(&stage->world);
    FOR_EACH(row, stage->world.row_count) { throng_bin_row(&step, &r, row); }
    if (!thread_number()) r.counts[THRONG_ROWS_BINNED] = stage->world.row_count;
}

ENTRY(lay_tiles) {
    const throng_mosaic r = stage->world.mosaic;
    FOR_EACH(i, r.counts[THRONG_TILES_CLAIMED]) { throng_lay_tile(&r, i + 1); }
    if (!thread_number()) r.counts[THRONG_TILES_LAID] = r.counts[THRONG_TILES_CLAIMED];
}

ENTRY(paint_map) {
    const throng_mosaic r = stage->world.mosaic;
    const throng_step step = throng_step_over(&stage->world);
    FOR_EACH(i, r.counts[THRONG_TILES_LAID] * THRONG_TILE_CELLS) {
        paint_cells(&step, &r, THRONG_TILE_CELLS + i);
    }
}

ENTRY(list_rows) {
    const throng_mosaic r = stage->world.mosaic;
    const throng_step step = throng_step_over(&stage->world);
    FOR_EACH(row, stage->world.row_count) {
        throng_patch p =
            throng_patch_under(&r, throng_spot_of(&step.bodies[row]), r.shift + THRONG_TILE_BITS);
        for (int32_t tier = p.y0; tier <= p.y1; tier++)
            for (int32_t column = p.x0; column <= p.x1; column++)
                throng_list_row(&step, &r, row, column, tier);
    }
}

ENTRY(read_mosaic) {
    const throng_mosaic r = stage->world.mosaic;
    throng_step step = throng_step_over(&stage->world);
    FOR_EACH(row, stage->world.row_count) {
        step.focus = throng_focus_at(&stage->world, step.bodies[row].y);
        find_for_lanes(&step, &r, row, 1);
    }
}

#endif
