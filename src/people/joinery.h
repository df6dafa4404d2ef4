// The shapes that seats are modelled from: bent tubes, hoops and pads. Lengths are metres.
#ifndef THRONG_PEOPLE_JOINERY_H
#define THRONG_PEOPLE_JOINERY_H

#include "people/seat_meshes.h"
#include "people/vector.h"

// Where shapes go, and how they are made. Running out of memory sets `failed`, and later calls then
// do nothing.
typedef struct throng_joinery {
    throng_seat_meshes *meshes;
    uint32_t level;
    double side; // 1, or -1 to mirror shapes from the left to the right.
    throng_seat_material material;
    bool failed;
} throng_joinery;

// Through `points`, with each corner rounded over `bend`.
void throng_join_tube(throng_joinery *j, const vec3 *points, size_t count, double radius,
                      double bend);
// One with open ends and the fewest sides, for spokes.
void throng_join_wire(throng_joinery *j, vec3 from, vec3 to, double radius);
// Round an axis along y. Its section is `deep` from the middle towards that axis, and `wide` along.
void throng_join_hoop(throng_joinery *j, vec3 centre, double radius, double deep, double wide);

// A box with rounded edges.
typedef struct throng_pad {
    vec3 centre, half;
    double corner; // Its radius, seen along the thinnest axis.
    double lean;   // Radians by which the top goes backwards.
    double wrap;   // Metres by which the left and right ends come forwards.
} throng_pad;

void throng_join_pad(throng_joinery *j, throng_pad pad);

#endif
