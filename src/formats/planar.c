#include "formats/planar.h"

#include <math.h>
#include <stdio.h>

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

#include "base/memory.h"
#include "base/try.h"

#define GRID 1e-4 // Metres: about what a place holds.
#define MITRE_LIMIT 5

struct throng_planar {
    GEOSContextHandle_t geos;
    GEOSSTRtree *index;
    GEOSGeometry **made;
    size_t made_count;
    bool failed;
    char complaint[200];
};

static void note_complaint(const char *message, void *context) {
    throng_planar *p = context;
    if (!p->failed) (void)snprintf(p->complaint, sizeof p->complaint, "%s", message);
    p->failed = true;
}

throng_status throng_planar_create(throng_planar **out, throng_error *err) {
    throng_planar *p = *out = throng_allocate(NULL, 1, sizeof *p);
    if (p) p->geos = GEOS_init_r();
    if (!p || !p->geos) return throng_fail_memory(err);
    GEOSContext_setErrorMessageHandler_r(p->geos, note_complaint, p);
    return THRONG_OK;
}

void throng_planar_destroy(throng_planar *p) {
    if (!p) return;
    if (p->index) GEOSSTRtree_destroy_r(p->geos, p->index);
    for (size_t i = 0; i < p->made_count; i++) GEOSGeom_destroy_r(p->geos, p->made[i]);
    if (p->geos) GEOS_finish_r(p->geos);
    throng_release(NULL, p->made);
    throng_release(NULL, p);
}

throng_status throng_planar_check(const throng_planar *p, const char *file, throng_error *err) {
    if (!p->failed) return THRONG_OK;
    if (!p->complaint[0]) return throng_fail_memory(err);
    return throng_fail_at(err, THRONG_BAD_INPUT, file, 0, "GEOS cannot use these lines: %s",
                          p->complaint);
}

// ---- Making ----

static throng_geometry kept(throng_planar *p, GEOSGeometry *g) {
    if (g && throng_reserve_items(NULL, &p->made, p->made_count + 1, sizeof(GEOSGeometry *)))
        return p->made[p->made_count++] = g;
    if (g) GEOSGeom_destroy_r(p->geos, g);
    p->failed = true;
    return NULL;
}

static GEOSCoordSequence *sequence_of(throng_planar *p, const throng_point *points,
                                      uint32_t count) {
    return GEOSCoordSeq_copyFromBuffer_r(p->geos, (const double *)points, count, 0, 0);
}

throng_geometry throng_planar_point(throng_planar *p, throng_point at) {
    return kept(p, GEOSGeom_createPointFromXY_r(p->geos, at.x, at.y));
}

throng_geometry throng_planar_line(throng_planar *p, const throng_point *points, uint32_t count) {
    GEOSCoordSequence *sequence = sequence_of(p, points, count);
    return kept(p, sequence ? GEOSGeom_createLineString_r(p->geos, sequence) : NULL);
}

static throng_geometry inside_of(throng_planar *p, GEOSGeometry *ring) {
    return kept(p, ring ? GEOSGeom_createPolygon_r(p->geos, ring, NULL, 0) : NULL);
}

throng_geometry throng_planar_region(throng_planar *p, const throng_point *points, uint32_t count) {
    if (count < 4) return kept(p, GEOSGeom_createEmptyPolygon_r(p->geos));
    GEOSCoordSequence *sequence = sequence_of(p, points, count);
    throng_geometry region =
        inside_of(p, sequence ? GEOSGeom_createLinearRing_r(p->geos, sequence) : NULL);
    if (!region || GEOSisValid_r(p->geos, region) == 1) return region;
    return throng_planar_grown(p, kept(p, GEOSMakeValid_r(p->geos, region)), 0);
}

void throng_planar_list(throng_planar *p, throng_geometries *list, throng_geometry g) {
    if (!throng_planar_count(p, g)) return;
    if (throng_reserve_items(NULL, &list->items, list->count + 1, sizeof(throng_geometry)))
        list->items[list->count++] = g;
    else p->failed = true;
}

// A grid of 0 is none.
static throng_geometry join(throng_planar *p, throng_geometries *list, double grid) {
    GEOSGeometry **copies = throng_allocate(NULL, list->count, sizeof(GEOSGeometry *));
    uint32_t count = 0;
    for (uint32_t i = 0; copies && i < list->count; i++)
        count += (copies[count] = GEOSGeom_clone_r(p->geos, list->items[i])) != NULL;
    GEOSGeometry *all =
        copies ? GEOSGeom_createCollection_r(p->geos, GEOS_GEOMETRYCOLLECTION, copies, count)
               : NULL;
    throng_release(NULL, copies);
    throng_release(NULL, list->items);
    *list = (throng_geometries){0};
    if (!all || !count) return kept(p, all);
    GEOSGeometry *joined =
        grid > 0 ? GEOSUnaryUnionPrec_r(p->geos, all, grid) : GEOSUnaryUnion_r(p->geos, all);
    GEOSGeom_destroy_r(p->geos, all);
    return kept(p, joined);
}

throng_geometry throng_planar_join_regions(throng_planar *p, throng_geometries *list) {
    return join(p, list, 0);
}

throng_geometry throng_planar_join_lines(throng_planar *p, throng_geometries *list) {
    return join(p, list, GRID);
}

throng_geometry throng_planar_shape(throng_planar *p, const throng_shape *shape) {
    throng_geometries outlines = {0}, holes = {0};
    throng_point *closed = NULL;
    for (uint32_t i = 0; i < shape->ring_count && !p->failed; i++) {
        const throng_ring *ring = &shape->rings[i];
        if (!ring->count) continue;
        p->failed = !throng_reserve(NULL, closed, ring->count + 1);
        if (p->failed) break;
        for (uint32_t k = 0; k <= ring->count; k++) closed[k] = ring->points[k % ring->count];
        throng_planar_list(p, ring->kind == THRONG_OUTLINE ? &outlines : &holes,
                           throng_planar_region(p, closed, ring->count + 1));
    }
    throng_release(NULL, closed);
    throng_geometry whole = throng_planar_join_regions(p, &outlines);
    return throng_planar_minus(p, whole, throng_planar_join_regions(p, &holes));
}

// ---- Operations ----

throng_geometry throng_planar_plus(throng_planar *p, throng_geometry a, throng_geometry b) {
    if (!throng_planar_count(p, a)) return b;
    return throng_planar_count(p, b) ? kept(p, GEOSUnion_r(p->geos, a, b)) : a;
}

throng_geometry throng_planar_minus(throng_planar *p, throng_geometry a, throng_geometry b) {
    if (!throng_planar_count(p, a) || !throng_planar_count(p, b)) return a;
    return kept(p, GEOSDifference_r(p->geos, a, b));
}

throng_geometry throng_planar_shared(throng_planar *p, throng_geometry a, throng_geometry b) {
    if (!throng_planar_count(p, a)) return a;
    return throng_planar_count(p, b) ? kept(p, GEOSIntersection_r(p->geos, a, b)) : b;
}

static throng_geometry buffer(throng_planar *p, throng_geometry g, double distance, int cap) {
    if (!g) return NULL;
    return kept(
        p, GEOSBufferWithStyle_r(p->geos, g, distance, 4, cap, GEOSBUF_JOIN_MITRE, MITRE_LIMIT));
}

throng_geometry throng_planar_grown(throng_planar *p, throng_geometry g, double distance) {
    return buffer(p, g, distance, GEOSBUF_CAP_SQUARE);
}

throng_geometry throng_planar_strip(throng_planar *p, throng_geometry line, double distance) {
    return buffer(p, line, distance, GEOSBUF_CAP_FLAT);
}

throng_geometry throng_planar_filled(throng_planar *p, throng_geometry region) {
    throng_geometries shells = {0};
    for (uint32_t i = 0; i < throng_planar_count(p, region); i++) {
        throng_geometry ring = GEOSGetExteriorRing_r(p->geos, throng_planar_part(p, region, i));
        throng_planar_list(p, &shells, inside_of(p, ring ? GEOSGeom_clone_r(p->geos, ring) : NULL));
    }
    return throng_planar_join_regions(p, &shells);
}

throng_geometry throng_planar_border(throng_planar *p, throng_geometry region) {
    return throng_planar_count(p, region) ? kept(p, GEOSBoundary_r(p->geos, region)) : region;
}

throng_geometry throng_planar_hull(throng_planar *p, throng_geometry g) {
    return g ? kept(p, GEOSConvexHull_r(p->geos, g)) : NULL;
}

throng_geometry throng_planar_merged(throng_planar *p, throng_geometry lines) {
    return throng_planar_count(p, lines) ? kept(p, GEOSLineMerge_r(p->geos, lines)) : lines;
}

throng_geometry throng_planar_faces(throng_planar *p, throng_geometry lines,
                                    throng_geometry *rest) {
    *rest = lines;
    if (!throng_planar_count(p, lines)) return lines;
    GEOSGeometry *others[3] = {0};
    throng_geometry faces =
        kept(p, GEOSPolygonize_full_r(p->geos, lines, &others[0], &others[1], &others[2]));
    throng_geometries unused = {0};
    for (int i = 0; i < 3; i++) throng_planar_list(p, &unused, kept(p, others[i]));
    *rest = throng_planar_merged(p, throng_planar_join_lines(p, &unused));
    return faces;
}

// ---- Questions ----

uint32_t throng_planar_count(throng_planar *p, throng_geometry g) {
    if (!g || GEOSisEmpty_r(p->geos, g)) return 0;
    int count = GEOSGetNumGeometries_r(p->geos, g);
    return count > 0 ? (uint32_t)count : 0;
}

throng_geometry throng_planar_part(throng_planar *p, throng_geometry g, uint32_t index) {
    return GEOSGetGeometryN_r(p->geos, g, (int)index);
}

double throng_planar_area(throng_planar *p, throng_geometry g) {
    double area = 0;
    return g && GEOSArea_r(p->geos, g, &area) ? area : 0;
}

double throng_planar_length(throng_planar *p, throng_geometry g) {
    double length = 0;
    return g && GEOSLength_r(p->geos, g, &length) ? length : 0;
}

throng_box throng_planar_box(throng_planar *p, throng_geometry g) {
    throng_box box = {0};
    if (!throng_planar_count(p, g)) return box;
    GEOSGeom_getXMin_r(p->geos, g, &box.x0);
    GEOSGeom_getYMin_r(p->geos, g, &box.y0);
    GEOSGeom_getXMax_r(p->geos, g, &box.x1);
    GEOSGeom_getYMax_r(p->geos, g, &box.y1);
    return box;
}

double throng_planar_distance(throng_planar *p, throng_geometry a, throng_geometry b) {
    double distance = INFINITY;
    if (!throng_planar_count(p, a) || !throng_planar_count(p, b)) return distance;
    return GEOSDistance_r(p->geos, a, b, &distance) ? distance : INFINITY;
}

bool throng_planar_surrounds(throng_planar *p, throng_geometry outer, throng_geometry inner) {
    return outer && inner && GEOSRelatePattern_r(p->geos, outer, inner, "T**FF*FF*") == 1;
}

static throng_point place_of(throng_planar *p, GEOSGeometry *made) {
    throng_point at = {0};
    throng_geometry point = kept(p, made);
    if (throng_planar_count(p, point)) {
        GEOSGeomGetX_r(p->geos, point, &at.x);
        GEOSGeomGetY_r(p->geos, point, &at.y);
    }
    return at;
}

throng_point throng_planar_inside(throng_planar *p, throng_geometry region) {
    return place_of(p, region ? GEOSPointOnSurface_r(p->geos, region) : NULL);
}

throng_point throng_planar_along(throng_planar *p, throng_geometry line, double share) {
    return place_of(p, line ? GEOSInterpolateNormalized_r(p->geos, line, share) : NULL);
}

// `repeats` is 1 if the last point is the first, and is to be left out.
static throng_status take_line(throng_planar *p, throng_geometry line, throng_ring_kind kind,
                               unsigned repeats, throng_shape *shape, throng_error *err) {
    const GEOSCoordSequence *sequence = line ? GEOSGeom_getCoordSeq_r(p->geos, line) : NULL;
    unsigned count = 0;
    if (!sequence || !GEOSCoordSeq_getSize_r(p->geos, sequence, &count) || !count) return THRONG_OK;
    throng_point *points;
    RETURN_IF_FAILED(throng_shape_add_ring(shape, kind, count - repeats, &points, err));
    for (unsigned i = 0; i + repeats < count; i++)
        GEOSCoordSeq_getXY_r(p->geos, sequence, i, &points[i].x, &points[i].y);
    return THRONG_OK;
}

throng_status throng_planar_take(throng_planar *p, throng_geometry g, throng_shape *shape,
                                 throng_error *err) {
    for (uint32_t i = 0; i < throng_planar_count(p, g); i++) {
        throng_geometry part = throng_planar_part(p, g, i);
        int type = GEOSGeomTypeId_r(p->geos, part);
        if (type == GEOS_LINESTRING)
            RETURN_IF_FAILED(take_line(p, part, THRONG_OUTLINE, 0, shape, err));
        if (type != GEOS_POLYGON) continue;
        RETURN_IF_FAILED(
            take_line(p, GEOSGetExteriorRing_r(p->geos, part), THRONG_OUTLINE, 1, shape, err));
        for (int k = 0; k < GEOSGetNumInteriorRings_r(p->geos, part); k++)
            RETURN_IF_FAILED(
                take_line(p, GEOSGetInteriorRingN_r(p->geos, part, k), THRONG_HOLE, 1, shape, err));
    }
    return THRONG_OK;
}

// ---- Finding boxes near a point ----

void throng_planar_index_reset(throng_planar *p) {
    if (p->index) GEOSSTRtree_destroy_r(p->geos, p->index);
    p->index = GEOSSTRtree_create_r(p->geos, 10);
    p->failed |= !p->index;
}

static throng_geometry diagonal_of(throng_planar *p, throng_box box) {
    return throng_planar_line(p, (throng_point[]){{box.x0, box.y0}, {box.x1, box.y1}}, 2);
}

void throng_planar_index_add(throng_planar *p, throng_box box, void *item) {
    throng_geometry diagonal = diagonal_of(p, box);
    if (p->index && diagonal) GEOSSTRtree_insert_r(p->geos, p->index, diagonal, item);
}

void throng_planar_index_visit(throng_planar *p, throng_box box,
                               void (*visit)(void *item, void *context), void *context) {
    throng_geometry diagonal = diagonal_of(p, box);
    if (p->index && diagonal) GEOSSTRtree_query_r(p->geos, p->index, diagonal, visit, context);
}
