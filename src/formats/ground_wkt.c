#include "formats/ground_wkt.h"

#include <math.h>

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

#include "base/error.h"
#include "base/memory.h"
#include "formats/geos.h"
#include "formats/text.h"
#include "place/flight.h"
#include "place/place.h"

#define DECIMALS 4
#define GRAIN 1e-4   // Metres.
#define OVERLAP 0.01 // Of a flight with the ground at its mouths, so that rounding leaves no crack.

// Any geometry here may be NULL, after a failure.
typedef struct parts {
    GEOSContextHandle_t context;
    GEOSGeometry **items;
    uint32_t count;
} parts;

static void drop(const parts *p, GEOSGeometry *geometry) {
    if (geometry) GEOSGeom_destroy_r(p->context, geometry);
}

static void clear(parts *p) {
    while (p->count) drop(p, p->items[--p->count]);
    throng_release(NULL, p->items);
}

static bool keep(parts *p, GEOSGeometry *geometry) {
    if (geometry && throng_reserve_items(NULL, &p->items, p->count + 1, sizeof(void *))) {
        p->items[p->count++] = geometry;
        return true;
    }
    drop(p, geometry);
    return false;
}

// Positive for an outline.
static double signed_size(const throng_ring *ring) {
    const throng_point *p = ring->points;
    double twice = 0;
    for (uint32_t i = 2; i < ring->count; i++)
        twice += (p[i - 1].x - p->x) * (p[i].y - p->y) - (p[i - 1].y - p->y) * (p[i].x - p->x);
    return twice / 2;
}

// A ring may touch itself, which GEOS must have mended before it will do more.
static GEOSGeometry *inside_of(const parts *p, const throng_ring *ring) {
    GEOSGeometry *polygon = throng_geos_polygon(p->context, ring);
    GEOSGeometry *valid = polygon ? GEOSMakeValid_r(p->context, polygon) : NULL;
    drop(p, polygon);
    return valid;
}

// It takes the parts.
static GEOSGeometry *unite(parts *p) {
    GEOSGeometry *all =
        GEOSGeom_createCollection_r(p->context, GEOS_GEOMETRYCOLLECTION, p->items, p->count);
    p->count = 0;
    GEOSGeometry *united = all ? GEOSUnaryUnion_r(p->context, all) : NULL;
    drop(p, all);
    return united;
}

static bool meet(throng_box box, throng_point p) {
    return p.x >= box.x0 && p.x <= box.x1 && p.y >= box.y0 && p.y <= box.y1;
}

static throng_box bounds_of(const parts *p, const GEOSGeometry *geometry) {
    throng_box box = {0};
    GEOSGeom_getXMin_r(p->context, geometry, &box.x0);
    GEOSGeom_getYMin_r(p->context, geometry, &box.y0);
    GEOSGeom_getXMax_r(p->context, geometry, &box.x1);
    GEOSGeom_getYMax_r(p->context, geometry, &box.y1);
    return box;
}

// A hole is either in an outline, apart from it, or round it and so the larger. Taking away one
// that is apart changes nothing, nor does taking one that belongs to an island, which is added
// again.
static GEOSGeometry *less_its_holes(const parts *p, const throng_ring *rings, const double *sizes,
                                    uint32_t count, uint32_t index) {
    GEOSGeometry *outline = inside_of(p, &rings[index]);
    if (!outline) return NULL;
    const throng_box bounds = bounds_of(p, outline);
    parts holes = {.context = p->context};
    bool is_whole = true;
    for (uint32_t i = 0; is_whole && i < count; i++)
        if (sizes[i] < 0 && -sizes[i] < sizes[index] && meet(bounds, rings[i].points[0]))
            is_whole = keep(&holes, inside_of(p, &rings[i]));
    GEOSGeometry *all = is_whole ? unite(&holes) : NULL;
    GEOSGeometry *rest = all ? GEOSDifference_r(p->context, outline, all) : NULL;
    drop(p, all);
    drop(p, outline);
    clear(&holes);
    return rest;
}

static bool add_ground(parts *p, const throng_area *ground) {
    uint32_t count;
    const throng_ring *rings = throng_area_rings(ground, &count);
    double *sizes = throng_allocate(NULL, count, sizeof *sizes);
    bool is_whole = sizes != NULL;
    for (uint32_t i = 0; is_whole && i < count; i++) sizes[i] = signed_size(&rings[i]);
    for (uint32_t i = 0; is_whole && i < count; i++)
        if (sizes[i] > 0) is_whole = keep(p, less_its_holes(p, rings, sizes, count, i));
    throng_release(NULL, sizes);
    return is_whole;
}

static bool add_parts(parts *p, const throng_place *place, uint32_t storey) {
    const bool all = storey == THRONG_EVERY_STOREY;
    for (uint32_t i = 0; i < place->storey_count; i++)
        if ((all || i == storey) && !add_ground(p, throng_place_ground(place, i))) return false;
    for (uint32_t i = 0; i < place->link_count; i++) {
        const throng_link_def *link = &place->links[i];
        const double length = hypot(link->to.x - link->from.x, link->to.y - link->from.y);
        if (length < OVERLAP || !(all || link->from_storey == storey || link->to_storey == storey))
            continue;
        const throng_mouth mouth = throng_mouth_of(link, 0);
        throng_point corners[4];
        throng_mouth_strip(&mouth, -OVERLAP, mouth.length + OVERLAP, 0, corners);
        if (!keep(p, inside_of(p, &(throng_ring){corners, 4, THRONG_OUTLINE}))) return false;
    }
    return true;
}

static char *text_of(const parts *p, const GEOSGeometry *geometry) {
    GEOSWKTWriter *writer = GEOSWKTWriter_create_r(p->context);
    if (!writer) return NULL;
    GEOSWKTWriter_setTrim_r(p->context, writer, 1);
    GEOSWKTWriter_setRoundingPrecision_r(p->context, writer, DECIMALS);
    char *theirs = GEOSWKTWriter_write_r(p->context, writer, geometry);
    char *ours = theirs ? throng_text_join("", 0, theirs) : NULL;
    GEOSFree_r(p->context, theirs);
    GEOSWKTWriter_destroy_r(p->context, writer);
    return ours;
}

throng_status throng_ground_wkt(const throng_place *place, uint32_t storey, char **out,
                                throng_box *bounds, throng_error *err) {
    parts p = {.context = GEOS_init_r()};
    *out = NULL;
    if (!p.context) return throng_fail_memory(err);
    GEOSGeometry *exact = add_parts(&p, place, storey) ? unite(&p) : NULL;
    GEOSGeometry *rounded = exact ? GEOSGeom_setPrecision_r(p.context, exact, GRAIN, 0) : NULL;
    if (rounded) {
        *out = text_of(&p, rounded);
        *bounds = bounds_of(&p, rounded);
    }
    drop(&p, rounded);
    drop(&p, exact);
    clear(&p);
    GEOS_finish_r(p.context);
    if (*out) return THRONG_OK;
    return throng_fail(err, THRONG_SYSTEM_ERROR, "GEOS could not make the ground into polygons");
}
