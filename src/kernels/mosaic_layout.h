// A mosaic is the raster that the Voronoi, scatter and gather searches paint people into.
//
// It covers the place, but stores only the tiles that somebody touches: `pages` gives the tile at
// each spot. Tiles and lists fill in any order, which nothing that reads them depends on. Index 0
// of every array but the last three is blank, so that a look at empty ground needs no branch.
#ifndef THRONG_KERNELS_MOSAIC_LAYOUT_H
#define THRONG_KERNELS_MOSAIC_LAYOUT_H

#include "kernels/layout.h"

#define THRONG_TILE_BITS 3 // A tile is 8 cells square.
#define THRONG_TILE_SIDE (1 << THRONG_TILE_BITS)
#define THRONG_TILE_CELLS (THRONG_TILE_SIDE * THRONG_TILE_SIDE)

// Under scatter, a person is in the lists of up to 5 by 5 cells.
#define THRONG_SCATTER_SPAN 5
#define THRONG_SCATTER_BITS 5

enum { THRONG_TILES_CLAIMED, THRONG_TILES_LAID, THRONG_ROWS_BINNED, THRONG_MOSAIC_COUNTS };

// Lists are chains of nodes. A node is one more than a row, shifted left to make room for that
// row's other nodes, and 0 ends a chain.
// clang-format off
#define THRONG_MOSAIC_ARRAYS(X)                                                                    \
    X(counts)  /* As above. */                                                                     \
    X(pages)   /* The tile at each; while people are being binned, the first node of its bin. */   \
    X(owners)  /* The page of each tile. */                                                        \
    X(bins)    /* For each tile, the first node of those who touch it, */                          \
    X(binned)  /* and the next after each. */                                                      \
    X(cells)   /* The first node of each one's list; under voronoi, its only one. */               \
    X(listed)  /* The next after each. */                                                          \
    X(found)   /* Every row's nearest, then its second nearest, and so on; or else itself. */      \
    X(serials) /* Of the rows, and the rows of the slots, since rows move before they are read. */ \
    X(rows)
// clang-format on

// Directions, spread evenly, along which people sample the Voronoi map.
typedef struct throng_rays {
    float first_x, first_y; // For somebody who faces +x.
    float turn_x, turn_y;   // From each to the next.
    int32_t count;
    int32_t samples; // On each, a cell apart.
} throng_rays;

typedef struct throng_mosaic {
#define THRONG_DECLARE(name) GLOBAL uint32_t *name;
    THRONG_MOSAIC_ARRAYS(THRONG_DECLARE)
#undef THRONG_DECLARE
    int32_t search;        // A throng_search_kind.
    int32_t x, y;          // Its lowest corner.
    int32_t width, height; // In tiles.
    int32_t shift;         // A cell is 1 << shift units square.
    int32_t reach;         // Units out to which a person paints.
    int32_t bin_bits;      // Of a node in a bin,
    int32_t list_bits;     // and in a cell.
    uint32_t stride;       // Of `found`.
    throng_rays sight, feelers;
} throng_mosaic;

// Fills in the Voronoi map's tiles [begin, end), or finds the neighbours of those rows, which must
// share the step's focus.
typedef void throng_mosaic_fn(const throng_step *step, const throng_mosaic *raster, uint32_t begin,
                              uint32_t end);

#endif
