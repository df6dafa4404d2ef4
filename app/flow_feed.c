#include "flow_feed.h"

#include <math.h>

#include <throng/flow.h>

#include "base/error.h"
#include "base/memory.h"

throng_status flow_feed_send(const throng_world *world, const throng_overlay_def *overlays,
                             throng_renderer *renderer, throng_error *err) {
    throng_flow_grid grid;
    uint32_t cells = throng_world_read_flow(world, &grid, sizeof grid, NULL, 0);
    if (!(overlays->shown & THRONG_OVERLAY_FLOW) || !cells) return THRONG_OK;
    float *arrows = throng_allocate(NULL, cells, 3 * sizeof *arrows);
    if (!arrows) return throng_fail_memory(err);
    float *speeds = arrows + 2 * (size_t)cells;
    throng_world_read_flow(world, NULL, 0, arrows, cells);
    for (size_t i = 0; i < cells; i++) {
        float *arrow = arrows + 2 * i;
        speeds[i] = sqrtf(arrow[0] * arrow[0] + arrow[1] * arrow[1]);
        arrow[0] /= (float)grid.top_speed;
        arrow[1] /= (float)grid.top_speed;
    }
    const throng_shown_field field = {.x = grid.corner.x,
                                      .y = grid.corner.y,
                                      .z = grid.z,
                                      .cell = grid.cell,
                                      .columns = grid.columns,
                                      .rows = grid.rows,
                                      .values = speeds,
                                      .arrows = arrows,
                                      .top = ceil(10 * grid.top_speed - 0.01) / 10,
                                      .spacing = 3 * grid.cell,
                                      .title = "Flow metres per second"};
    throng_status status = throng_renderer_set_field(renderer, &field, sizeof field, err);
    throng_release(NULL, arrows);
    return status;
}
