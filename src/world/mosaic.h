// The stages of the searches that paint a raster, for one row or tile at a time. In order: wipe
// every tile, bin every row, lay every tile, paint, and then find (kernels/searches.h).
#ifndef THRONG_WORLD_MOSAIC_H
#define THRONG_WORLD_MOSAIC_H

#include "world/state.h"

// Inclusive.
typedef struct throng_patch {
    int32_t x0, y0, x1, y1;
} throng_patch;

// The squares, 1 << `shift` units wide, under the box that somebody paints in.
static inline throng_patch throng_patch_under(const throng_mosaic *r, throng_spot at,
                                              int32_t shift) {
    int32_t x = at.x - r->x, y = at.y - r->y, tile = r->shift + THRONG_TILE_BITS;
    int32_t right = (r->width << tile) - 1, top = (r->height << tile) - 1;
    return (throng_patch){(x < r->reach ? 0 : x - r->reach) >> shift,
                          (y < r->reach ? 0 : y - r->reach) >> shift,
                          (right - x < r->reach ? right : x + r->reach) >> shift,
                          (top - y < r->reach ? top : y + r->reach) >> shift};
}

static inline uint32_t throng_page_at(const throng_mosaic *r, int32_t column, int32_t tier) {
    return (uint32_t)(1 + tier * r->width + column);
}

static inline void throng_wipe_tile(const throng_mosaic *r, uint32_t tile) {
    r->pages[r->owners[tile]] = 0;
}

// Whoever is first in a bin claims a tile for it.
static inline void throng_bin_row(const throng_step *step, const throng_mosaic *r, uint32_t row) {
    throng_patch p =
        throng_patch_under(r, throng_spot_of(&step->bodies[row]), r->shift + THRONG_TILE_BITS);
    uint32_t node = (row + 1) << r->bin_bits;
    for (int32_t tier = p.y0; tier <= p.y1; tier++)
        for (int32_t column = p.x0; column <= p.x1; column++, node++) {
            uint32_t page = throng_page_at(r, column, tier),
                     next = throng_exchange(&r->pages[page], node);
            r->binned[node] = next;
            if (!next) r->owners[throng_tally(&r->counts[THRONG_TILES_CLAIMED], 1) + 1] = page;
        }
    r->serials[row] = step->selves[row].serial;
    if (!(step->selves[row].tag & THRONG_IMAGE)) r->rows[throng_slot_of(&step->selves[row])] = row;
}

static inline void throng_lay_tile(const throng_mosaic *r, uint32_t tile) {
    r->bins[tile] = throng_exchange(&r->pages[r->owners[tile]], tile);
    if (r->search == THRONG_SEARCH_VORONOI) return; // It paints every cell.
    for (uint32_t i = 0; i < THRONG_TILE_CELLS; i++) r->cells[tile * THRONG_TILE_CELLS + i] = 0;
}

// Squared, from `at` to the nearest spot of a cell along one axis. It is rounded as a neighbour's
// distance is, so it is never more than that of anybody in the cell.
static inline float throng_gap_to_cell(const throng_mosaic *r, int32_t at, int32_t cell) {
    int32_t low = cell << r->shift, high = low + ((1 << r->shift) - 1);
    float gap = (float)(at < low ? low - at : at > high ? at - high : 0);
    return gap * gap;
}

// Scatter and gather: puts somebody in the list of each cell of one tile that is within reach,
// which for gather is the cell that they stand in.
static inline void throng_list_row(const throng_step *step, const throng_mosaic *r, uint32_t row,
                                   int32_t column, int32_t tier) {
    throng_spot at = throng_spot_of(&step->bodies[row]);
    const throng_patch all = throng_patch_under(r, at, r->shift);
    const int32_t last = THRONG_TILE_SIDE - 1, x0 = column * THRONG_TILE_SIDE,
                  y0 = tier * THRONG_TILE_SIDE;
    const float limit = (float)r->reach * (float)r->reach;
    GLOBAL uint32_t *cells =
        r->cells + r->pages[throng_page_at(r, column, tier)] * THRONG_TILE_CELLS;
    for (int32_t y = all.y0 < y0 ? y0 : all.y0; y <= all.y1 && y <= y0 + last; y++) {
        float gap = throng_gap_to_cell(r, at.y - r->y, y);
        for (int32_t x = all.x0 < x0 ? x0 : all.x0; x <= all.x1 && x <= x0 + last; x++) {
            if (throng_gap_to_cell(r, at.x - r->x, x) + gap > limit) continue;
            uint32_t node = ((row + 1) << r->list_bits) +
                            (uint32_t)((y - all.y0) * THRONG_SCATTER_SPAN + x - all.x0);
            r->listed[node] = throng_exchange(&cells[(y - y0) * THRONG_TILE_SIDE + x - x0], node);
        }
    }
}

#endif
