// Copies guides to the device: their table, and then the cells of each.
#include "gpu/session.h"

static size_t bytes_in(const throng_guide *guide) {
    return throng_raster_size(guide->raster) * sizeof *guide->cells;
}

throng_status throng_gpu_send_guides(throng_gpu *gpu, throng_error *err) {
    throng_world *world = gpu->world;
    size_t table = world->guide_count * sizeof *world->guides, at = table;
    bool is_new = gpu->guide_version != world->guide_version;
    for (uint32_t i = 0; i < world->guide_count; i++) at += bytes_in(&world->guides[i]);
    if (at > gpu->sizes[THRONG_BUFFER_GUIDES]) {
        throng_status status = throng_gpu_allocate_first(gpu, THRONG_BUFFER_GUIDES, at, err);
        if (status != THRONG_OK) return status;
    }
    at = table;
    for (uint32_t i = 0; i < world->guide_count; at += bytes_in(&world->guides[i++])) {
        throng_guide *guide = &world->guides[i], copy = *guide;
        if (!guide->cells) continue;
        size_t first = is_new ? 0 : (size_t)guide->first_changed * guide->raster.columns;
        size_t end =
            (size_t)(is_new ? guide->raster.rows : guide->end_changed) * guide->raster.columns;
        throng_gpu_write(gpu, THRONG_BUFFER_GUIDES, at + first * sizeof *guide->cells,
                         guide->cells + first, (end - first) * sizeof *guide->cells);
        guide->first_changed = guide->end_changed = 0;
        throng_gpu_point(&copy.cells, gpu->addresses[THRONG_BUFFER_GUIDES] + at);
        if (is_new)
            throng_gpu_write(gpu, THRONG_BUFFER_GUIDES, i * sizeof copy, &copy, sizeof copy);
    }
    gpu->guide_version = world->guide_version;
    gpu->stage.world.guide_count = world->guide_count;
    throng_gpu_point(&gpu->stage.world.guides, gpu->addresses[THRONG_BUFFER_GUIDES]);
    return throng_gpu_status(gpu, err);
}
