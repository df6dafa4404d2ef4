// Lays a place's storeys and links out on one plane.
#ifndef THRONG_PLACE_ATLAS_H
#define THRONG_PLACE_ATLAS_H

#include "place/place.h"

// Fills in the sheets and `ground` of a place that has its links. The caller destroys the place on
// failure. `faulty` gets the link that an error is about.
throng_status throng_atlas_build(throng_place *place, const throng_storey_def *storeys,
                                 const throng_allocator *allocator, uint32_t *faulty,
                                 throng_error *err);

#endif
