// How large a search's raster is, and where its arrays lie.
#include <throng/search.h>

#include "base/angle.h"
#include "base/def.h"
#include "base/memory.h"
#include "base/try.h"
#include "world/searches.h"

#define MOST_TILES (THRONG_MAX_VORONOI_CELLS / THRONG_TILE_CELLS)
#define FINEST_SHIFT 9  // Cells of 1/16 m,
#define METRE_SHIFT 13  // and of 1 m.
#define MOST_RADIUS 3.0 // Metres. Its square, in units, fits 31 bits.
#define RADIUS_CELLS 16 // At most, which keeps a person in 5 by 5 bins.
#define FEELING 0.1     // Metres beyond touching.
#define SEARCH_SHIFT 8  // In a snapshot's word for `neighbours`.

const char *throng_search_name(throng_search_kind search) {
    static const char *const names[] = {"bands", "voronoi", "scatter", "gather"};
    return (uint32_t)search < sizeof names / sizeof *names ? names[search] : NULL;
}

// From a whole metre, so that cells' edges are the same on every storey and in every place.
static void cover(throng_mosaic *r, const throng_place *place, int32_t shift) {
    throng_bounds bounds = place->ground->bounds;
    r->x = bounds.low.x & -THRONG_METRE;
    r->y = bounds.low.y & -THRONG_METRE;
    r->shift = shift;
    r->width = ((bounds.high.x - r->x) >> (shift + THRONG_TILE_BITS)) + 1;
    r->height = ((bounds.high.y - r->y) >> (shift + THRONG_TILE_BITS)) + 1;
}

static uint64_t pages_of(const throng_mosaic *r) {
    return (uint64_t)r->width * (uint64_t)r->height;
}

// With the finest cells that are at least `units` wide and within the limit.
static void cover_coarsely(throng_mosaic *r, const throng_place *place, double units) {
    int32_t shift = FINEST_SHIFT;
    while (1 << shift < units) shift++;
    for (cover(r, place, shift); pages_of(r) > MOST_TILES;) cover(r, place, ++shift);
}

static throng_status check_map(const throng_world_def *def, throng_error *err) {
    double cell = def->voronoi_cell;
    int32_t shift = FINEST_SHIFT;
    while (shift <= METRE_SHIFT && 1 << shift != cell * THRONG_METRE) shift++;
    if (shift > METRE_SHIFT)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "the Voronoi map's cell is %g; expected 0.0625, 0.125, 0.25, 0.5 or 1 m",
                           cell);
    double most = fmin(MOST_RADIUS, RADIUS_CELLS * cell);
    if (!(def->voronoi_radius >= cell && def->voronoi_radius <= most))
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "the Voronoi map's radius is %g; with cells of %g m, expected %g to %g",
                           def->voronoi_radius, cell, cell, most);
    throng_mosaic asked, fitting;
    cover(&asked, def->place, shift);
    cover_coarsely(&fitting, def->place, 1 << shift);
    if (fitting.shift == shift) return THRONG_OK;
    double cells = (double)pages_of(&asked) * THRONG_TILE_CELLS;
    if (fitting.shift <= METRE_SHIFT)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "the Voronoi map would have %.0f cells of %g m, and the limit is %d; "
                           "expected a cell from %g to 1 m for this place",
                           cells, cell, THRONG_MAX_VORONOI_CELLS,
                           (double)(1 << fitting.shift) / THRONG_METRE);
    return throng_fail(
        err, THRONG_BAD_ARGUMENT,
        "the Voronoi map would have %.0f cells of %g m, and the limit is %d; expected "
        "a place up to 32 km square, with cells of 1 m, or another search",
        cells, cell, THRONG_MAX_VORONOI_CELLS);
}

throng_status throng_check_search(const throng_world_def *def, throng_error *err) {
    const throng_limit limits[] = {
        {"search", def->search, THRONG_SEARCH_BANDS, THRONG_SEARCH_GATHER},
        {"voronoi_rays", def->voronoi_rays, 1, THRONG_MAX_VORONOI_RAYS},
        {"voronoi_angle", def->voronoi_angle, 1, 360},
        {"voronoi_feelers", def->voronoi_feelers, 0, THRONG_MAX_VORONOI_RAYS}};
    if (def->search != THRONG_SEARCH_VORONOI) return throng_check_limits(limits, 1, err);
    RETURN_IF_FAILED(throng_check_limits(limits, sizeof limits / sizeof *limits, err));
    return check_map(def, err);
}

void throng_code_search(throng_codec *c, throng_world_def *def) {
    uint32_t word = throng_code(c, def->neighbours | (uint32_t)def->search << SEARCH_SHIFT);
    def->neighbours = word & ((1U << SEARCH_SHIFT) - 1);
    def->search = (throng_search_kind)(word >> SEARCH_SHIFT);
    if (def->search != THRONG_SEARCH_VORONOI) return;
    throng_code_u32(c, &def->voronoi_rays);
    throng_code_u32(c, &def->voronoi_angle);
    throng_code_u32(c, &def->voronoi_feelers);
    throng_code_double(c, &def->voronoi_cell);
    throng_code_double(c, &def->voronoi_radius);
}

// Each has an equal share of the angle, and goes through the middle of that.
static throng_rays spread_rays(uint32_t count, double degrees) {
    double share = count ? degrees * THRONG_DEGREE / count : 0;
    throng_point first = throng_direction_of((share - degrees * THRONG_DEGREE) / 2),
                 turn = throng_direction_of(share);
    return (throng_rays){(float)first.x, (float)first.y, (float)turn.x,
                         (float)turn.y,  (int32_t)count, 0};
}

// The range only grows, and the cells of scatter and gather grow with it. So neither ever needs
// more tiles or nodes than it did at first.
void throng_mosaic_describe(throng_world *world) {
    throng_mosaic *r = &world->mosaic;
    if (r->search == THRONG_SEARCH_SCATTER) {
        cover_coarsely(r, world->place, 2.0 * world->range / (THRONG_SCATTER_SPAN - 1));
        r->reach = world->range;
    } else if (r->search == THRONG_SEARCH_GATHER) {
        cover_coarsely(r, world->place, world->range / 3.0);
    } else if (r->search == THRONG_SEARCH_VORONOI) {
        int32_t touch = 2 * world->largest + (int32_t)(FEELING * THRONG_METRE);
        r->sight.samples = ((world->range - 1) >> r->shift) + 1;
        r->feelers.samples = ((touch - 1) >> r->shift) + 1;
    }
}

bool throng_mosaic_create(throng_world *world) {
    const throng_world_def *def = &world->def;
    throng_mosaic *r = &world->mosaic;
    if (def->search == THRONG_SEARCH_BANDS) return true;
    r->search = (int32_t)def->search;
    r->stride = world->row_capacity;
    uint64_t span = def->search == THRONG_SEARCH_SCATTER ? 2 : 1; // Of a person, in tiles.
    if (def->search == THRONG_SEARCH_VORONOI) {
        cover_coarsely(r, world->place, def->voronoi_cell * THRONG_METRE);
        r->reach = throng_round(def->voronoi_radius * THRONG_METRE);
        r->sight = spread_rays(def->voronoi_rays, def->voronoi_angle);
        r->feelers = spread_rays(def->voronoi_feelers, 360);
        span = (uint64_t)((2 * r->reach - 1) >> (r->shift + THRONG_TILE_BITS)) + 2;
    }
    throng_mosaic_describe(world);
    while (1U << r->bin_bits < span * span) r->bin_bits++;
    if (def->search == THRONG_SEARCH_SCATTER) r->list_bits = THRONG_SCATTER_BITS;

    uint64_t rows = world->row_capacity, tiles = rows * span * span;
    if (tiles > pages_of(r)) tiles = pages_of(r);
#define DECLARE(name) uint64_t name;
    const struct {
        THRONG_MOSAIC_ARRAYS(DECLARE)
    } words = {.counts = THRONG_MOSAIC_COUNTS,
               .pages = pages_of(r) + 1,
               .owners = tiles + 1,
               .bins = tiles + 1,
               .binned = (rows + 1) << r->bin_bits,
               .cells = (tiles + 1) * THRONG_TILE_CELLS,
               .listed = def->search == THRONG_SEARCH_VORONOI ? 0 : (rows + 1) << r->list_bits,
               .found = rows * THRONG_MAX_NEIGHBOURS,
               .serials = rows,
               .rows = def->capacity};
    // Each starts a cache line.
#define PADDED(name) ((words.name + 15) / 16 * 16)
#define COUNT(name) total += PADDED(name);
#define PLACE(name) r->name = next, next += PADDED(name);
    uint64_t total = 0;
    THRONG_MOSAIC_ARRAYS(COUNT)
    uint32_t *next = total > SIZE_MAX / sizeof *next
                         ? NULL
                         : throng_allocate(&def->allocator, (size_t)total, sizeof *next);
    if (!next) return false;
    THRONG_MOSAIC_ARRAYS(PLACE)
    return true;
}
