// The room that a place takes, over all of its storeys.
#ifndef THRONG_RENDER_BOUNDS_H
#define THRONG_RENDER_BOUNDS_H

#include <throng/place.h>

typedef struct throng_place_bounds {
    throng_box plan;
    double lowest, highest; // Floors.
} throng_place_bounds;

throng_place_bounds throng_place_bounds_of(const throng_place *place);

// The greatest share of any storey's ground that lies under higher ones, found by sampling.
double throng_place_covered_share(const throng_place *place);

// The height of the lowest storey that is higher than `z`, or INFINITY.
double throng_place_height_above(const throng_place *place, double z);

#endif
