#include "formats/geos.h"

#include <math.h>
#include <stdio.h>

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

#include "base/memory.h"
#include "base/try.h"

struct throng_geos {
    GEOSContextHandle_t context;
    GEOSWKTReader *reader;
    char complaint[200];
};

static void note_complaint(const char *message, void *context) {
    throng_geos *geos = context;
    (void)snprintf(geos->complaint, sizeof geos->complaint, "%s", message);
}

#define fail_in_geos(geos, err)                                                                    \
    throng_fail((err), THRONG_BAD_INPUT, "GEOS cannot use this polygon: %s", (geos)->complaint)

throng_status throng_geos_create(throng_geos **out, throng_error *err) {
    throng_geos *geos = throng_allocate(NULL, 1, sizeof *geos);
    if (geos) geos->context = GEOS_init_r();
    if (geos && geos->context) geos->reader = GEOSWKTReader_create_r(geos->context);
    if (!geos || !geos->reader) {
        throng_geos_destroy(geos);
        return throng_fail_memory(err);
    }
    GEOSContext_setErrorMessageHandler_r(geos->context, note_complaint, geos);
    *out = geos;
    return THRONG_OK;
}

void throng_geos_destroy(throng_geos *geos) {
    if (!geos) return;
    if (geos->reader) GEOSWKTReader_destroy_r(geos->context, geos->reader);
    if (geos->context) GEOS_finish_r(geos->context);
    throng_release(NULL, geos);
}

static void drop(throng_geos *geos, GEOSGeometry *geometry) {
    if (geometry) GEOSGeom_destroy_r(geos->context, geometry);
}

// ---- Between rings and geometries ----

static throng_status take_ring(throng_geos *geos, const GEOSGeometry *ring, throng_ring_kind kind,
                               throng_shape *shape, throng_error *err) {
    const GEOSCoordSequence *sequence = ring ? GEOSGeom_getCoordSeq_r(geos->context, ring) : NULL;
    unsigned count;
    if (!sequence || !GEOSCoordSeq_getSize_r(geos->context, sequence, &count))
        return fail_in_geos(geos, err);
    if (count == 0) return THRONG_OK;
    throng_point *points;
    RETURN_IF_FAILED(throng_shape_add_ring(shape, kind, count - 1, &points, err));
    for (unsigned i = 0; i + 1 < count; i++)
        if (!GEOSCoordSeq_getXY_r(geos->context, sequence, i, &points[i].x, &points[i].y))
            return fail_in_geos(geos, err);
    return THRONG_OK;
}

GEOSGeometry *throng_geos_polygon(GEOSContextHandle_t context, const throng_ring *ring) {
    GEOSCoordSequence *sequence = GEOSCoordSeq_create_r(context, ring->count + 1, 2);
    if (!sequence) return NULL;
    for (uint32_t i = 0; i <= ring->count; i++) {
        throng_point point = ring->points[i < ring->count ? i : 0];
        GEOSCoordSeq_setXY_r(context, sequence, i, point.x, point.y);
    }
    GEOSGeometry *outline = GEOSGeom_createLinearRing_r(context, sequence);
    return outline ? GEOSGeom_createPolygon_r(context, outline, NULL, 0) : NULL;
}

// The same, with spikes and seams taken out. What is wound round an odd number of times is inside.
static GEOSGeometry *valid_polygon_of(throng_geos *geos, const throng_ring *ring) {
    GEOSGeometry *polygon = throng_geos_polygon(geos->context, ring);
    GEOSGeometry *mixed = polygon ? GEOSMakeValid_r(geos->context, polygon) : NULL;
    GEOSGeometry *valid = mixed ? GEOSBuffer_r(geos->context, mixed, 0, 1) : NULL;
    drop(geos, polygon);
    drop(geos, mixed);
    return valid;
}

throng_status throng_geos_read_polygon(throng_geos *geos, const char *wkt, throng_shape *shape,
                                       throng_error *err) {
    GEOSGeometry *polygon = GEOSWKTReader_read_r(geos->context, geos->reader, wkt);
    if (!polygon) return fail_in_geos(geos, err);
    throng_status status =
        take_ring(geos, GEOSGetExteriorRing_r(geos->context, polygon), THRONG_OUTLINE, shape, err);
    int holes = GEOSGetNumInteriorRings_r(geos->context, polygon);
    for (int i = 0; i < holes && status == THRONG_OK; i++)
        status = take_ring(geos, GEOSGetInteriorRingN_r(geos->context, polygon, i), THRONG_HOLE,
                           shape, err);
    drop(geos, polygon);
    return status;
}

// ---- Crossings ----

static double area_by_winding(const throng_ring *ring) {
    throng_point origin = ring->points[0];
    double twice = 0;
    for (uint32_t i = 1; i + 1 < ring->count; i++) {
        throng_point a = ring->points[i], b = ring->points[i + 1];
        twice += (a.x - origin.x) * (b.y - origin.y) - (a.y - origin.y) * (b.x - origin.x);
    }
    return fabs(twice) / 2;
}

static bool is_at_a_corner(const throng_ring *ring, throng_point point) {
    for (uint32_t i = 0; i < ring->count; i++)
        if (fabs(ring->points[i].x - point.x) + fabs(ring->points[i].y - point.y) < 1e-4)
            return true;
    return false;
}

// A ring that crosses itself winds backwards or twice round some ground, so the two ways of
// measuring its area disagree.
static bool only_touches_itself(throng_geos *geos, const throng_ring *ring) {
    enum { MOST_POINTS = 20000 }; // Mending a longer ring can take minutes.
    if (ring->count > MOST_POINTS) return false;
    GEOSGeometry *valid = valid_polygon_of(geos, ring);
    double area = 0;
    bool measured = valid && GEOSArea_r(geos->context, valid, &area);
    drop(geos, valid);
    return measured && fabs(area - area_by_winding(ring)) <= 1e-6 + 1e-10 * area;
}

throng_status throng_geos_find_crossing(throng_geos *geos, const throng_ring *ring, bool *crosses,
                                        throng_point *where, throng_error *err) {
    GEOSGeometry *polygon = throng_geos_polygon(geos->context, ring), *location = NULL;
    if (!polygon) return fail_in_geos(geos, err);
    char *reason = NULL;
    char valid = GEOSisValidDetail_r(geos->context, polygon, 0, &reason, &location);
    *where = ring->points[0];
    if (location) {
        GEOSGeomGetX_r(geos->context, location, &where->x);
        GEOSGeomGetY_r(geos->context, location, &where->y);
    }
    if (reason) GEOSFree_r(geos->context, reason);
    drop(geos, location);
    drop(geos, polygon);
    if (valid != 0 && valid != 1) return fail_in_geos(geos, err);
    *crosses = !valid && !(is_at_a_corner(ring, *where) && only_touches_itself(geos, ring));
    return THRONG_OK;
}

// ---- Obstacles ----

// An obstacle is a single ring, so one with holes, such as a wall round a yard, becomes triangles.
static throng_status add_triangles(throng_geos *geos, const throng_ring *rings, uint32_t count,
                                   throng_shape *shape, throng_error *err) {
    GEOSGeometry *solid = valid_polygon_of(geos, &rings[0]);
    for (uint32_t i = 1; i < count && solid; i++) {
        GEOSGeometry *hole = valid_polygon_of(geos, &rings[i]);
        GEOSGeometry *rest = hole ? GEOSDifference_r(geos->context, solid, hole) : NULL;
        drop(geos, hole);
        drop(geos, solid);
        solid = rest;
    }
    GEOSGeometry *triangles =
        solid ? GEOSConstrainedDelaunayTriangulation_r(geos->context, solid) : NULL;
    drop(geos, solid);
    if (!triangles) return fail_in_geos(geos, err);
    throng_status status = THRONG_OK;
    int triangle_count = GEOSGetNumGeometries_r(geos->context, triangles);
    for (int i = 0; i < triangle_count && status == THRONG_OK; i++) {
        const GEOSGeometry *triangle = GEOSGetGeometryN_r(geos->context, triangles, i);
        status = take_ring(geos, GEOSGetExteriorRing_r(geos->context, triangle), THRONG_OBSTACLE,
                           shape, err);
    }
    drop(geos, triangles);
    return status;
}

throng_status throng_shape_add_obstacles(throng_shape *shape, const throng_shape *area,
                                         throng_error *err) {
    throng_geos *geos = NULL;
    throng_status status = THRONG_OK;
    for (uint32_t first = 0, end; first < area->ring_count && status == THRONG_OK; first = end) {
        const throng_ring *outline = &area->rings[first];
        for (end = first + 1; end < area->ring_count && area->rings[end].kind == THRONG_HOLE;)
            end++;
        if (end == first + 1) {
            throng_ring obstacle = {outline->points, outline->count, THRONG_OBSTACLE};
            status = throng_shape_add_rings(shape, &obstacle, 1, err);
            continue;
        }
        if (!geos) status = throng_geos_create(&geos, err);
        if (status == THRONG_OK) status = add_triangles(geos, outline, end - first, shape, err);
    }
    throng_geos_destroy(geos);
    return status;
}
