// Set operations on lines and regions, by GEOS. Every result lives until the context is cleared.
// A failure gives NULL, which every call accepts and passes on, so only the end needs a check.
#ifndef THRONG_FORMATS_PLANAR_H
#define THRONG_FORMATS_PLANAR_H

#include "formats/shape.h"

typedef const struct GEOSGeom_t *throng_geometry;

// Starts zeroed. Free `items` with throng_release.
typedef struct throng_geometries {
    throng_geometry *items;
    uint32_t count;
} throng_geometries;

typedef struct throng_planar throng_planar;

throng_status throng_planar_create(throng_planar **out, throng_error *err);
void throng_planar_destroy(throng_planar *p);
// The first failure so far, if any. `file` is for its message.
throng_status throng_planar_check(const throng_planar *p, const char *file, throng_error *err);

// ---- Making ----

throng_geometry throng_planar_point(throng_planar *p, throng_point at);
throng_geometry throng_planar_line(throng_planar *p, const throng_point *points, uint32_t count);
// The last point is the first. What is wound round an odd number of times is inside.
throng_geometry throng_planar_region(throng_planar *p, const throng_point *points, uint32_t count);
// Its outlines less its holes, so without any island in a hole.
throng_geometry throng_planar_shape(throng_planar *p, const throng_shape *shape);

void throng_planar_list(throng_planar *p, throng_geometries *list, throng_geometry g);
// These two empty the list. Lines are cut where they cross, and rounded to 0.1 mm.
throng_geometry throng_planar_join_regions(throng_planar *p, throng_geometries *list);
throng_geometry throng_planar_join_lines(throng_planar *p, throng_geometries *list);

// ---- Operations ----

throng_geometry throng_planar_plus(throng_planar *p, throng_geometry a, throng_geometry b);
throng_geometry throng_planar_minus(throng_planar *p, throng_geometry a, throng_geometry b);
throng_geometry throng_planar_shared(throng_planar *p, throng_geometry a, throng_geometry b);
// Corners stay sharp. A negative distance shrinks.
throng_geometry throng_planar_grown(throng_planar *p, throng_geometry g, double distance);
// The same to each side of a line, but not past its ends.
throng_geometry throng_planar_strip(throng_planar *p, throng_geometry line, double distance);
throng_geometry throng_planar_filled(throng_planar *p, throng_geometry region);
throng_geometry throng_planar_border(throng_planar *p, throng_geometry region);
throng_geometry throng_planar_hull(throng_planar *p, throng_geometry g);
// Lines that meet end to end become one.
throng_geometry throng_planar_merged(throng_planar *p, throng_geometry lines);
// What joined lines enclose, a part for each face. `*rest` gets the lines that border none.
throng_geometry throng_planar_faces(throng_planar *p, throng_geometry lines, throng_geometry *rest);

// ---- Questions ----

uint32_t throng_planar_count(throng_planar *p, throng_geometry g); // Of its parts; 0 if empty.
throng_geometry throng_planar_part(throng_planar *p, throng_geometry g, uint32_t index);
double throng_planar_area(throng_planar *p, throng_geometry g);
double throng_planar_length(throng_planar *p, throng_geometry g);
throng_box throng_planar_box(throng_planar *p, throng_geometry g);
// Infinite if either is empty.
double throng_planar_distance(throng_planar *p, throng_geometry a, throng_geometry b);
// Whether `inner` is inside `outer` and does not touch its border.
bool throng_planar_surrounds(throng_planar *p, throng_geometry outer, throng_geometry inner);
throng_point throng_planar_inside(throng_planar *p, throng_geometry region);
// `share` of the way along one line.
throng_point throng_planar_along(throng_planar *p, throng_geometry line, double share);

// Appends the outlines and holes of regions, and lines as they are.
throng_status throng_planar_take(throng_planar *p, throng_geometry g, throng_shape *shape,
                                 throng_error *err);

// ---- Finding boxes near a point ----

// A context has one index. Add every box before the first visit.
void throng_planar_index_reset(throng_planar *p);
void throng_planar_index_add(throng_planar *p, throng_box box, void *item);
void throng_planar_index_visit(throng_planar *p, throng_box box,
                               void (*visit)(void *item, void *context), void *context);

#endif
