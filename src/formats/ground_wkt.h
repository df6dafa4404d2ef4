// A place's ground as well-known text.
#ifndef THRONG_FORMATS_GROUND_WKT_H
#define THRONG_FORMATS_GROUND_WKT_H

#include <throng/place.h>

#define THRONG_EVERY_STOREY UINT32_MAX

// One valid POLYGON, to 0.1 mm, or a MULTIPOLYGON if the ground is in parts. A storey has a strip
// for each link that ends on it, and every storey gives their union. Free `*out` with
// throng_release.
throng_status throng_ground_wkt(const throng_place *place, uint32_t storey, char **out,
                                throng_box *bounds, throng_error *err);

#endif
