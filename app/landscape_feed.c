#include "landscape_feed.h"

#include <math.h>

#include "base/memory.h"
#include "scene/quest.h"

enum { CELLS = 320 }; // Along the longer side.

throng_status landscape_feed_send(const throng_run *run, throng_renderer *renderer,
                                  throng_error *err) {
    uint32_t index = 0;
    while (index < run->scene->crowd_count && !run->lines[index].quest) index++;
    if (index == run->scene->crowd_count) return THRONG_OK;
    const throng_crowd *crowd = &run->scene->crowds[index];
    throng_box box = throng_area_bounds(crowd->quest->area);
    double cell = fmax(fmax(box.x1 - box.x0, box.y1 - box.y0) / CELLS, 0.001);
    throng_shown_field field = {.x = box.x0,
                                .y = box.y0,
                                .z = throng_place_height(run->scene->place, crowd->storey),
                                .cell = cell,
                                .columns = (uint32_t)ceil((box.x1 - box.x0) / cell),
                                .rows = (uint32_t)ceil((box.y1 - box.y0) / cell),
                                .top = 100,
                                .spacing = 1,
                                .title = "Worst to best ground"};
    size_t count = (size_t)field.columns * field.rows;
    float *values = throng_allocate(NULL, count, sizeof *values);
    if (!values) return throng_fail_memory(err);
    double low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        size_t row = i / field.columns, column = i % field.columns;
        throng_point at = {box.x0 + ((double)column + 0.5) * cell,
                           box.y0 + ((double)row + 0.5) * cell};
        values[i] = (float)throng_quest_cost(run->lines[index].quest, at);
        if (!isfinite(values[i])) continue;
        low = fmin(low, values[i]);
        high = fmax(high, values[i]);
    }
    for (size_t i = 0; i < count; i++)
        values[i] = (float)(field.top * (high - values[i]) / fmax(high - low, 1e-30));
    field.values = values;
    throng_status status = throng_renderer_set_field(renderer, &field, sizeof field, err);
    throng_release(NULL, values);
    return status;
}
