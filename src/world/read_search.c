// Reading what a search found.
#include <throng/search.h>

#include "base/def.h"
#include "base/try.h"
#include "world/searches.h"

#define FARTHEST 2e9
#define MOST_SIDE 65536

throng_status throng_person_read_neighbours(throng_world *world, throng_person_id id,
                                            uint32_t serials[THRONG_MAX_NEIGHBOURS],
                                            uint32_t *count, throng_error *err) {
    if (count) *count = 0;
    RETURN_IF_FAILED(throng_check_person_id(world, id, err));
    if (!serials || !count)
        return throng_fail(err, THRONG_BAD_ARGUMENT, "`serials` or `count` is NULL");
    const throng_mosaic *r = &world->mosaic;
    if (r->search == THRONG_SEARCH_BANDS)
        return throng_fail(err, THRONG_UNSUPPORTED,
                           "the search `bands` keeps no record of neighbours; expected voronoi, "
                           "scatter or gather, of which the last two find the same people");
    if (world->gpu) RETURN_IF_FAILED(throng_gpu_fetch_found(world->gpu, err));
    uint32_t row = r->rows[id.slot];
    // A newcomer's slot names the row of whoever had it before, or one from an earlier tick.
    if (row >= r->counts[THRONG_ROWS_BINNED] ||
        r->serials[row] != throng_identity_of(world, id.slot).serial)
        return THRONG_OK;
    for (const uint32_t *found = r->found + row;
         *count < (uint32_t)world->step.neighbours && found[(size_t)*count * r->stride] != row;
         ++*count)
        serials[*count] = r->serials[found[(size_t)*count * r->stride]];
    return THRONG_OK;
}

// The cell of the raster, which may be far outside it, that holds a coordinate.
static int64_t cell_holding(const throng_mosaic *r, double metres, double origin, int32_t from) {
    double size = (double)(1 << r->shift) / THRONG_METRE;
    return (int64_t)(floor(metres / size) - (origin + (double)from / THRONG_METRE) / size);
}

throng_status throng_world_read_voronoi(throng_world *world, uint32_t storey, throng_point corner,
                                        uint32_t columns, uint32_t rows, uint32_t *serials,
                                        throng_error *err) {
    if (!world || !serials)
        return throng_fail(err, THRONG_BAD_ARGUMENT, "the world or `serials` is NULL");
    const throng_mosaic *r = &world->mosaic;
    if (r->search != THRONG_SEARCH_VORONOI)
        return throng_fail(err, THRONG_UNSUPPORTED,
                           "the search is %s, which has no Voronoi map; expected voronoi",
                           throng_search_name(world->def.search));
    const throng_limit limits[] = {{"corner.x", corner.x, -FARTHEST, FARTHEST},
                                   {"corner.y", corner.y, -FARTHEST, FARTHEST},
                                   {"columns", columns, 1, MOST_SIDE},
                                   {"rows", rows, 1, MOST_SIDE}};
    RETURN_IF_FAILED(throng_check_limits(limits, sizeof limits / sizeof *limits, err));
    RETURN_IF_FAILED(throng_check_storey(world, storey, err));
    if (world->gpu) RETURN_IF_FAILED(throng_gpu_fetch_map(world->gpu, err));

    const throng_sheet *sheet = &world->place->sheets[storey];
    throng_point origin = world->place->ground->origin;
    int64_t left = cell_holding(r, corner.x, origin.x, r->x),
            bottom = cell_holding(r, corner.y, origin.y, r->y - sheet->shift);
    memset(serials, 0, (size_t)columns * rows * sizeof *serials);
    for (uint32_t tile = 1; tile <= r->counts[THRONG_TILES_LAID]; tile++) {
        int64_t page = r->owners[tile] - 1, x0 = page % r->width * THRONG_TILE_SIDE - left,
                y0 = page / r->width * THRONG_TILE_SIDE - bottom;
        if (x0 >= columns || y0 >= rows || x0 <= -THRONG_TILE_SIDE || y0 <= -THRONG_TILE_SIDE)
            continue;
        int32_t middle = r->y + (int32_t)((y0 + bottom + THRONG_TILE_SIDE / 2) << r->shift);
        if (throng_sheet_at(world->place, middle) != storey) continue;
        for (uint32_t i = 0; i < THRONG_TILE_CELLS; i++) {
            int64_t x = x0 + i % THRONG_TILE_SIDE, y = y0 + i / THRONG_TILE_SIDE;
            uint32_t owner = r->cells[tile * THRONG_TILE_CELLS + i];
            if (owner && x >= 0 && x < columns && y >= 0 && y < rows)
                serials[y * columns + x] = r->serials[owner - 1];
        }
    }
    return THRONG_OK;
}
