// Putting hair on every shape of head and body. Points are in face.h's terms.
#ifndef THRONG_PEOPLE_SCALP_H
#define THRONG_PEOPLE_SCALP_H

#include "people/anatomy.h"

enum { SCALP_STEP = 10, SCALP_LOWEST = -40 }; // Degrees.
enum { SCALP_COLUMNS = 180 / SCALP_STEP + 1, SCALP_ROWS = (90 - SCALP_LOWEST) / SCALP_STEP + 1 };

// The left half of the head, sampled. Hair has too many vertices to ask face.h about each.
typedef struct throng_scalp {
    double radius[SCALP_ROWS][SCALP_COLUMNS];
    // In each shape, a point near the scalp goes to origin + scale * point.
    vec3 origin[SCALP_ROWS][SCALP_COLUMNS][THRONG_SHAPE_COUNT];
    double scale[THRONG_SHAPE_COUNT];
} throng_scalp;

// What a vertex of hair is made from.
typedef struct hair_spot {
    vec3 point;
    vec3 lift; // Added once the point has been laid on the body, so that layers stay apart.
    vec3 fuller, longer; // What those shapes add to the point.
    double lies;         // Where it goes if it hangs: 1 down the back, -1 down the chest.
    double edge, across; // The marks; see family.h.
    double hidden;
} hair_spot;

void throng_scalp_measure(throng_scalp *scalp, const throng_anatomy *bodies);
// The point `depth` beyond the skull in a direction.
vec3 throng_scalp_point(const throng_scalp *scalp, double azimuth, double elevation, double depth);
void throng_place_hair(const throng_scalp *scalp, const throng_anatomy *bodies,
                       const hair_spot *spot, draft_vertex *vertex);

// The move that brings a place on the base man back inside every hat; zero if it is inside them, or
// well below them.
vec3 throng_tuck_under_hat(const throng_scalp *scalp, vec3 place);

#endif
