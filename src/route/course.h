// Where a flow may go in a place, and the way that its people want to go in each cell: down the
// distance to the outlets, or round a centre.
#ifndef THRONG_ROUTE_COURSE_H
#define THRONG_ROUTE_COURSE_H

#include "place/raster.h"

#define THRONG_COURSE_SECONDS 1.0 // In which the fluid takes on most of the wanted velocity.

typedef struct throng_course {
    const throng_place *place;
    throng_raster raster;
    throng_point centre;
    double speed;
    bool has_outlets;
    // Each of these has an entry for each cell.
    uint8_t *ground, *open;  // Without obstacles, and with them.
    int32_t *exits;          // 0, or for an outlet its drive.
    int32_t *drive;          // A direction as x|y, with THRONG_CURRENT_FLAGS.
    float *distances;        // In cells.
    uint32_t *heap, *places; // The cells that are being reached, and where each is among them.
} throng_course;

// False without memory. Release it even then.
bool throng_course_create(throng_course *course, const throng_place *place, throng_raster raster,
                          throng_point centre, double speed, const throng_allocator *allocator);
void throng_course_release(throng_course *course, const throng_allocator *allocator);
uint64_t throng_course_bytes(const throng_course *course);
// Fails if the cells are too coarse to find it.
throng_status throng_course_add_outlet(throng_course *course, const throng_area *area,
                                       throng_error *err);
// Works out `drive`, and writes a lattice's word for each cell. It does not allocate.
void throng_course_chart(throng_course *course, const throng_obstacles *obstacles, int32_t *links);

#endif
