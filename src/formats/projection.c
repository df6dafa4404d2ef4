#include "formats/projection.h"

#include "base/angle.h"

#define EQUATOR_RADIUS 6378137.0
#define ECCENTRICITY_SQUARED 6.69437999014e-3

// In the plane of its meridian: from the axis, and from the equator.
static throng_point on_meridian(throng_point latitude) {
    double radius = EQUATOR_RADIUS / sqrt(1 - ECCENTRICITY_SQUARED * latitude.y * latitude.y);
    return (throng_point){radius * latitude.x, radius * (1 - ECCENTRICITY_SQUARED) * latitude.y};
}

throng_point throng_project(throng_point origin, throng_point degrees) {
    throng_point up = throng_direction_of(origin.y * THRONG_DEGREE), from = on_meridian(up);
    throng_point to = on_meridian(throng_direction_of(degrees.y * THRONG_DEGREE));
    throng_point turn = throng_direction_of((degrees.x - origin.x) * THRONG_DEGREE);
    return (throng_point){to.x * turn.y, (to.y - from.y) * up.x - (to.x * turn.x - from.x) * up.y};
}

// The sine of the latitude is tanh(y / R), which Newton's method solves for.
throng_point throng_unproject_mercator(throng_point at) {
    double y = fmin(fmax(at.y / EQUATOR_RADIUS, -3.2), 3.2), grown = 0, term = 1;
    for (int n = 1; n < 48; n++) {
        grown += term;
        term *= 2 * fabs(y) / n;
    }
    double sine = (grown - 1) / (grown + 1), latitude = 0;
    for (int i = 0; i < 12; i++) {
        throng_point now = throng_direction_of(latitude);
        latitude += (sine - now.y) / now.x;
    }
    return (throng_point){at.x / EQUATOR_RADIUS / THRONG_DEGREE,
                          copysign(latitude, y) / THRONG_DEGREE};
}
