// The host's side of the searches that paint a raster. None of it costs the default search
// anything.
#ifndef THRONG_WORLD_SEARCHES_H
#define THRONG_WORLD_SEARCHES_H

#include "base/codec.h"
#include "world/check_search.h"
#include "world/world.h"

// ---- mosaic_plan.c ----

// In a snapshot. It stands for the def's `neighbours` too.
void throng_code_search(throng_codec *c, throng_world_def *def);

// All the arrays are one block, which starts with `counts`.
bool throng_mosaic_create(throng_world *world);
// Fits the cells and rays to the range and the bodies, as they are for this tick.
void throng_mosaic_describe(throng_world *world);

// In bytes.
static inline size_t throng_mosaic_offset(const throng_mosaic *r, const uint32_t *word) {
    return (size_t)(word - r->counts) * sizeof *word;
}

// ---- search.c ----

// Fills in `found` for every row, once they are sorted and have their aims from any guides.
void throng_search_rows(throng_world *world);

// ---- gpu/search.c ----

throng_status throng_gpu_create_mosaic(struct throng_gpu *gpu, throng_error *err);
// Before the stage is sent.
void throng_gpu_describe_mosaic(struct throng_gpu *gpu);
void throng_gpu_search(struct throng_gpu *gpu, uint32_t row_groups);
// Each brings part of the host's raster up to date, once after a tick.
throng_status throng_gpu_fetch_found(struct throng_gpu *gpu, throng_error *err);
throng_status throng_gpu_fetch_map(struct throng_gpu *gpu, throng_error *err);

#endif
