// The host's loops over the stages of a search that paints a raster.
#include "base/memory.h"
#include "device/searches.h"
#include "world/mosaic.h"
#include "world/searches.h"

#define ROWS_IN_ITEM 512

typedef struct searching {
    const throng_world *world;
    const throng_searches *kernels;
    throng_step step;
    uint32_t tiles, tiles_in_item;
} searching;

static void list_tile(const searching *job, uint32_t tile) {
    const throng_mosaic r = job->world->mosaic;
    int32_t page = (int32_t)r.owners[tile] - 1, column = page % r.width, tier = page / r.width;
    for (uint32_t node = r.bins[tile]; node; node = r.binned[node])
        throng_list_row(&job->step, &r, (node >> r.bin_bits) - 1, column, tier);
}

// A thread takes whole tiles, so no two write to one cell.
static void paint_item(void *context, uint32_t item, uint32_t worker) {
    (void)worker;
    const searching *job = context;
    const throng_mosaic *r = &job->world->mosaic;
    uint32_t begin = 1 + item * job->tiles_in_item, end = begin + job->tiles_in_item;
    if (end > job->tiles) end = job->tiles + 1;
    for (uint32_t tile = begin; tile < end; tile++) throng_lay_tile(r, tile);
    if (r->search == THRONG_SEARCH_VORONOI) job->kernels->paint(&job->step, r, begin, end);
    else
        for (uint32_t tile = begin; tile < end; tile++) list_tile(job, tile);
}

// A chain leaps about too much for a processor to fetch its nodes ahead. The rows that these people
// are the first to meet lie about a band further on.
static void fetch_lists_ahead(const throng_world *world, uint32_t row, uint32_t count) {
    const throng_mosaic *r = &world->mosaic;
    const uint32_t *band = world->order.bands + throng_band_of(world, world->rows.bodies[row].y);
    row += band[1] - band[0];
    if (r->search != THRONG_SEARCH_SCATTER || row + count > world->row_count) return;
    throng_fetch_ahead(r->listed + ((size_t)row << r->list_bits), (count * sizeof *r->listed)
                                                                      << r->list_bits);
}

static void find_item(void *context, uint32_t item, uint32_t worker) {
    (void)worker;
    const searching *job = context;
    const throng_world *world = job->world;
    throng_step step = job->step;
    uint32_t row = item * ROWS_IN_ITEM;
    uint32_t end = world->row_count - row < ROWS_IN_ITEM ? world->row_count : row + ROWS_IN_ITEM;
    fetch_lists_ahead(world, row, end - row);
    // Lanes need share a band only so as to share a focus.
    for (uint32_t last = end; row < end; row = last) {
        if (job->step.focus.reach > 0) {
            last = step.bands[throng_band_of(world, step.bodies[row].y) + 1];
            if (last > end) last = end;
            step.focus = throng_focus_at(world, step.bodies[row].y);
        }
        job->kernels->find(&step, &world->mosaic, row, last);
    }
}

// kernels/gpu_search.h has the same stages.
void throng_search_rows(throng_world *world) {
    const throng_mosaic r = world->mosaic;
    if (r.search == THRONG_SEARCH_BANDS) return;
    searching job = {world, throng_searches_for(world->def.simd), throng_step_over(world), 0, 0};
    for (uint32_t tile = 1; tile <= r.counts[THRONG_TILES_LAID]; tile++) throng_wipe_tile(&r, tile);
    r.counts[THRONG_TILES_CLAIMED] = 0;
    r.counts[THRONG_ROWS_BINNED] = world->row_count;
    for (uint32_t row = 0; row < world->row_count; row++) throng_bin_row(&job.step, &r, row);
    job.tiles = r.counts[THRONG_TILES_LAID] = r.counts[THRONG_TILES_CLAIMED];
    if (!job.tiles) return;
    uint32_t items = (world->row_count - 1) / ROWS_IN_ITEM + 1;
    job.tiles_in_item = (job.tiles - 1) / items + 1;
    throng_tasks_run(world->tasks, paint_item, &job, (job.tiles - 1) / job.tiles_in_item + 1);
    throng_tasks_run(world->tasks, find_item, &job, items);
}
