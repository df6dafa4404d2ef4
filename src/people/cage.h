// The cage that hanging cloth follows: rings of masses from the hips to the hem.
#ifndef THRONG_PEOPLE_CAGE_H
#define THRONG_PEOPLE_CAGE_H

#include "people/seat.h"
#include "people/springs.h"

enum { CAGE_RINGS = 12, CAGE_COLUMNS = 24, CAGE_MASSES = CAGE_RINGS * CAGE_COLUMNS };
enum { CAGE_SPRINGS = 2 * (CAGE_MASSES - CAGE_COLUMNS), CAGE_MOST_SOLIDS = 18 };

// What the body asks of the cloth at one moment.
typedef struct cage_stance {
    vec3 guides[CAGE_MASSES]; // A shape that goes round both legs. The first ring is pinned to it.
    double leashes[CAGE_RINGS]; // How far a mass may be from its guide.
    double give;                // The factor by which the rings may grow.
    throng_ellipsoid solids[CAGE_MOST_SOLIDS];
} cage_stance;

typedef struct throng_cage {
    // The wearer at rest, which whoever makes the cage fills in. Columns run anticlockwise from the
    // front.
    vec3 rest[CAGE_MASSES];
    vec3 joints[THRONG_JOINT_COUNT];
    throng_ellipsoid solids[CAGE_MOST_SOLIDS];
    throng_joint solid_joints[CAGE_MOST_SOLIDS];
    double solid_lags[CAGE_MOST_SOLIDS]; // How far its first end stays with the hips instead.
    uint32_t solid_count;

    bool has_seat;
    throng_seat seat;

    struct cage_ring {
        double height, girth;
        double arcs[CAGE_COLUMNS]; // The share of the girth from the front to each mass.
    } rings[CAGE_RINGS];
    throng_spring springs[CAGE_SPRINGS];
    cage_stance stance;
    vec3 masses[CAGE_MASSES];
    vec3 velocities[CAGE_MASSES]; // Over the ground.
} throng_cage;

// Strings the cage, and lets it come to rest on somebody who holds `pose` in a draught.
void throng_cage_settle(throng_cage *cage, const throng_pose *pose, vec3 velocity);
void throng_cage_advance(throng_cage *cage, const throng_pose *pose, vec3 shift, double seconds);
// Lifts points of cloth out of the seat, if there is one.
void throng_cage_support(const throng_cage *cage, vec3 *points, uint32_t count);
void throng_cage_stance(const throng_cage *cage, const throng_pose *pose, cage_stance *out);

#endif
