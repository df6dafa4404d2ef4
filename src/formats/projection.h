// Longitude and latitude as metres east and north on the plane that touches WGS 84 at an origin.
// PROJ calls it +proj=ortho +ellps=WGS84. Lengths 10 km out are short by a millionth.
#ifndef THRONG_FORMATS_PROJECTION_H
#define THRONG_FORMATS_PROJECTION_H

#include <throng/base.h>

// Both arguments are in degrees, with x the longitude. The result has the same bits everywhere.
throng_point throng_project(throng_point origin, throng_point degrees);
// Web Mercator's "metres", which are twice too long at Helsinki, as degrees.
throng_point throng_unproject_mercator(throng_point at);

#endif
