// The searches that paint a raster, on a GPU. The host's own raster is laid out alike, and holds
// whatever has been read back.
#include "base/memory.h"
#include "gpu/session.h"
#include "world/searches.h"

enum { HAS_SERIALS = 1, HAS_FOUND = 2, HAS_MAP = 4 };

throng_status throng_gpu_create_mosaic(throng_gpu *gpu, throng_error *err) {
    const throng_mosaic *host = &gpu->world->mosaic;
    if (!host->counts) return THRONG_OK;
    gpu->mosaic_fetched = HAS_SERIALS | HAS_FOUND | HAS_MAP; // Both are blank.
    return throng_gpu_allocate(gpu, THRONG_BUFFER_MOSAIC, throng_block_size(host->counts), err);
}

void throng_gpu_describe_mosaic(throng_gpu *gpu) {
    const throng_mosaic *host = &gpu->world->mosaic;
    throng_mosaic *own = &gpu->stage.world.mosaic;
    if (!host->counts) return;
    *own = *host;
#define POINT(name)                                                                                \
    throng_gpu_point(&own->name, gpu->addresses[THRONG_BUFFER_MOSAIC] +                            \
                                     throng_mosaic_offset(host, host->name));
    THRONG_MOSAIC_ARRAYS(POINT)
}

void throng_gpu_search(throng_gpu *gpu, uint32_t row_groups) {
    const throng_arguments none = {{0}};
    int32_t search = gpu->world->mosaic.search;
    if (search == THRONG_SEARCH_BANDS) return;
    uint32_t tile_groups = row_groups / 4 + 1;
    throng_gpu_launch(gpu, THRONG_ENTRY_wipe_tiles, tile_groups, none);
    throng_gpu_launch(gpu, THRONG_ENTRY_bin_rows, row_groups, none);
    throng_gpu_launch(gpu, THRONG_ENTRY_lay_tiles, tile_groups, none);
    if (search == THRONG_SEARCH_VORONOI)
        throng_gpu_launch(gpu, THRONG_ENTRY_paint_map, 4 * row_groups, none);
    else throng_gpu_launch(gpu, THRONG_ENTRY_list_rows, row_groups, none);
    throng_gpu_launch(gpu, THRONG_ENTRY_read_mosaic, row_groups, none);
    gpu->mosaic_fetched = 0;
}

static void fetch(throng_gpu *gpu, uint32_t *words, size_t count) {
    throng_gpu_read(gpu, THRONG_BUFFER_MOSAIC, throng_mosaic_offset(&gpu->world->mosaic, words),
                    words, count * sizeof *words);
}

// False if the host has that part already, or the device has failed.
static bool start_fetching(throng_gpu *gpu, uint32_t part) {
    const throng_mosaic *r = &gpu->world->mosaic;
    uint32_t had = gpu->mosaic_fetched;
    gpu->mosaic_fetched |= HAS_SERIALS | part;
    if (!(had & HAS_SERIALS)) {
        fetch(gpu, r->counts, THRONG_MOSAIC_COUNTS);
        if (throng_gpu_trusts(gpu, r->counts[THRONG_ROWS_BINNED] <= r->stride))
            fetch(gpu, r->serials, r->counts[THRONG_ROWS_BINNED]);
    }
    return !(had & part) && throng_gpu_works(gpu);
}

static bool all_below(const uint32_t *words, size_t count, uint64_t limit) {
    for (size_t i = 0; i < count; i++)
        if (words[i] >= limit) return false;
    return true;
}

throng_status throng_gpu_fetch_found(throng_gpu *gpu, throng_error *err) {
    const throng_world *world = gpu->world;
    const throng_mosaic *r = &world->mosaic;
    if (start_fetching(gpu, HAS_FOUND)) {
        uint32_t rows = r->counts[THRONG_ROWS_BINNED];
        for (int32_t k = 0; k < world->step.neighbours; k++) {
            uint32_t *found = r->found + (size_t)k * r->stride;
            fetch(gpu, found, rows);
            throng_gpu_trusts(gpu, all_below(found, rows, rows));
        }
        fetch(gpu, r->rows, world->slot_count);
    }
    return throng_gpu_status(gpu, err);
}

throng_status throng_gpu_fetch_map(throng_gpu *gpu, throng_error *err) {
    const throng_mosaic *r = &gpu->world->mosaic;
    if (start_fetching(gpu, HAS_MAP)) {
        size_t tiles = (size_t)r->counts[THRONG_TILES_LAID] + 1, cells = tiles * THRONG_TILE_CELLS;
        if (throng_gpu_trusts(gpu, cells <= (size_t)(r->listed - r->cells))) {
            fetch(gpu, r->owners, tiles);
            fetch(gpu, r->cells, cells);
            throng_gpu_trusts(gpu, all_below(r->cells, cells, (uint64_t)r->stride + 1));
        }
    }
    return throng_gpu_status(gpu, err);
}
