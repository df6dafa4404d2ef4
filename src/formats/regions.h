// Sums and differences of areas, in the core's exact arithmetic, so the same on every machine.
#ifndef THRONG_FORMATS_REGIONS_H
#define THRONG_FORMATS_REGIONS_H

#include "formats/shape.h"

// Owns every area that it makes. NULL stands for an empty one. After a failure, calls do nothing,
// so the caller looks at `status` only once. Starts zeroed, but for `err`.
typedef struct throng_regions {
    throng_area **made;
    uint32_t count;
    throng_status status;
    throng_error *err;
} throng_regions;

void throng_regions_clear(throng_regions *set);

// It clears the shape.
const throng_area *throng_region_of(throng_regions *set, throng_shape *shape);
const throng_area *throng_region_box(throng_regions *set, throng_box box);
const throng_area *throng_region_sum(throng_regions *set, const throng_area *a,
                                     const throng_area *b);
const throng_area *throng_region_less(throng_regions *set, const throng_area *a,
                                      const throng_area *b);
const throng_area *throng_region_common(throng_regions *set, const throng_area *a,
                                        const throng_area *b);

// These three append to a shape.
void throng_region_add(throng_regions *set, throng_shape *shape, const throng_area *area);
void throng_region_add_disc(throng_regions *set, throng_shape *shape, throng_point centre,
                            double radius);
// A strip with round ends.
void throng_region_add_strip(throng_regions *set, throng_shape *shape, throng_point from,
                             throng_point to, double width);

typedef struct throng_islands {
    double least;              // One of this many square metres stays, unless this is 0,
    const throng_area *marked; // and so does one that has some of this on it.
    uint32_t count;            // Of those that went,
    double size;               // their square metres,
    throng_point at;           // and a point on the largest.
} throng_islands;

// The largest connected piece, and the islands that are to stay.
const throng_area *throng_region_mainland(throng_regions *set, const throng_area *area,
                                          throng_islands *islands);

static inline bool throng_boxes_meet(throng_box a, throng_box b) {
    return a.x0 <= b.x1 && b.x0 <= a.x1 && a.y0 <= b.y1 && b.y0 <= a.y1;
}

#endif
