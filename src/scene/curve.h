// Ordering points along a space-filling curve.
#ifndef THRONG_SCENE_CURVE_H
#define THRONG_SCENE_CURVE_H

#include <throng/place.h>

// Sorts along a Hilbert curve through `bounds`, so that points near in order are near on the
// ground.
throng_status throng_sort_along_curve(throng_point *points, uint32_t count, throng_box bounds,
                                      throng_error *err);

#endif
