// What all cloth is solved with: threads between masses, and ellipsoids that keep masses out. Both
// move positions directly (Müller and others, 2007), so they are stable at any stiffness.
#ifndef THRONG_PEOPLE_SPRINGS_H
#define THRONG_PEOPLE_SPRINGS_H

#include <stdbool.h>
#include <stdint.h>

#include "people/vector.h"

typedef struct throng_spring {
    uint16_t ends[2];
    float shortest, longest; // It is slack between these.
    float shares[2];         // How much of a correction each end takes.
} throng_spring;

// One sweep, in order, with each allowed `give` times its longest. Returns the largest share of its
// length by which any was shortened.
double throng_springs_satisfy(const throng_spring *springs, uint32_t count, double give,
                              vec3 *masses);

// An ellipsoid swept from one end to the other, changing size on the way.
typedef struct throng_ellipsoid {
    vec3 ends[2];
    vec3 radii[2]; // Along each axis.
    vec3 axes[3];
} throng_ellipsoid;

// Moves each mass that is inside, or within `margin`, out to that distance.
void throng_ellipsoid_repel(const throng_ellipsoid *solid, double margin, vec3 *masses,
                            uint32_t count);

#endif
