// Well-known text: polygons, alone or in collections, as GIS and CAD programs write them.
#ifndef THRONG_FORMATS_WKT_H
#define THRONG_FORMATS_WKT_H

#include "formats/shape.h"
#include "formats/text.h"

#define THRONG_MAX_WKT_DEPTH 32 // Collections within collections.

// Whether the text begins as WKT does.
bool throng_wkt_recognise(const char *text);

// Appends every polygon. Heights and measures are dropped, and points and lines are only counted.
// A text with no polygon is an error, as is a ring that crosses itself.
throng_status throng_wkt_read(const char *text, throng_origin origin, throng_shape *shape,
                              throng_error *err);

#endif
