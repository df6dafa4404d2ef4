// The squared error of standing in for a patch of surface with one vertex, summed over its area:
// Garland and Heckbert's quadric, with Hoppe's terms for the values that vary across it.
#ifndef THRONG_PEOPLE_QUADRIC_H
#define THRONG_PEOPLE_QUADRIC_H

#include "people/vector.h"

enum { QUADRIC_VALUES = 10 };

// An error of 1 in a value counts as much as one of 1 in the place.
typedef struct quadric_point {
    vec3 place;
    double values[QUADRIC_VALUES];
} quadric_point;

typedef struct quadric_plane {
    vec3 slope;
    double height;
} quadric_plane;

typedef struct throng_quadric {
    double xx, yy, zz, xy, xz, yz, area;
    quadric_plane linear, values[QUADRIC_VALUES];
} throng_quadric;

throng_quadric throng_quadric_of_triangle(const quadric_point *a, const quadric_point *b,
                                          const quadric_point *c);
// Adds the squared distance from a plane, `weight` times.
void throng_quadric_add_plane(throng_quadric *sum, vec3 normal, vec3 through, double weight);
void throng_quadric_add(throng_quadric *sum, const throng_quadric *more);
double throng_quadric_error(const throng_quadric *quadric, const quadric_point *point);

#endif
