// What we ask of GEOS: to read a polygon, to say whether a ring crosses itself, and to cut up
// polygons that have holes.
#ifndef THRONG_FORMATS_GEOS_H
#define THRONG_FORMATS_GEOS_H

#include "formats/shape.h"

typedef struct throng_geos throng_geos;

throng_status throng_geos_create(throng_geos **out, throng_error *err);
void throng_geos_destroy(throng_geos *geos);

// Appends the outline and holes of the one POLYGON in `wkt`, each less its closing point.
throng_status throng_geos_read_polygon(throng_geos *geos, const char *wkt, throng_shape *shape,
                                       throng_error *err);

// A ring that only touches itself, as a spike or a keyhole does, does not cross.
throng_status throng_geos_find_crossing(throng_geos *geos, const throng_ring *ring, bool *crosses,
                                        throng_point *where, throng_error *err);

// For code with a GEOS context of its own. NULL on failure.
struct GEOSContextHandle_HS;
struct GEOSGeom_t *throng_geos_polygon(struct GEOSContextHandle_HS *context,
                                       const throng_ring *ring);

// Appends obstacles that cover what the outlines and holes of `area` cover.
throng_status throng_shape_add_obstacles(throng_shape *shape, const throng_shape *area,
                                         throng_error *err);

#endif
