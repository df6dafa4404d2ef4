// Stairs, ramps and hills as feet find them. Points are from the person, along the world's axes.
#ifndef THRONG_MOTION_GROUND_H
#define THRONG_MOTION_GROUND_H

#include "motion/gait.h"
#include "motion/plane.h"
#include "place/treads.h"

#define STEEPEST 1.2F // Of ground that is walked on. Anything steeper is a ladder or a lift.

typedef struct throng_flight {
    vec uphill; // A level unit vector.
    vec person; // From the middle of the lower end: uphill, to the left of that, and up.
    float length, rise, half_width;
    throng_treads treads;
} throng_flight;

// In each of these, the person is `elapsed` seconds into `travel`, which has a place.
// False unless `link` is one more than the index of a stair or ramp at about their height.
bool throng_flight_of(const throng_travel *travel, float elapsed, uint32_t link,
                      throng_flight *out);
// The flight that they are on, or that a step to `aim` takes them near; else 0.
uint32_t throng_flight_near(const throng_travel *travel, float elapsed, vec aim,
                            throng_flight *out);
// Whether the travel ends on the floor of a storey or of a lift.
bool throng_is_level(const throng_travel *travel);

static inline vec throng_on_flight(const throng_flight *flight, const throng_footprint *print) {
    return add(flight->person, seen_along(flight->uphill, (vec){print->x, print->y, print->z}));
}

// Somebody's foot, as far as the ground is concerned.
typedef struct throng_shoe {
    float heel, toe; // As in throng_tread.
    float facing;    // Of the body, from which a print's twist is measured.
    float side;      // 1 for the left and -1 for the right.
} throng_shoe;

// Sets a print's height and tilt, so that both heel and toe touch a ramp or the floor beyond it.
void throng_lay_on_ramp(const throng_flight *flight, throng_shoe shoe, throng_footprint *print);

// Whether the travel is over a place's hills, on which prints can be laid without guessing.
bool throng_is_on_hills(const throng_travel *travel);
void throng_lay_on_hills(const throng_travel *travel, float elapsed, throng_shoe shoe,
                         throng_footprint *print);

typedef struct throng_tread_range {
    int lowest, highest;
} throng_tread_range;

// Moves a print to the nearest spot where the shoe fits one of these treads. Returns false if that
// is well clear of any riser.
bool throng_fit_to_tread(const throng_flight *flight, throng_shoe shoe, throng_tread_range range,
                         throng_footprint *print);
// The tread that a print is on, going by its height.
int throng_tread_under(const throng_flight *flight, const throng_footprint *print);
// Keeps a new aim for a swinging foot on the tread that it is making for.
void throng_keep_to_tread(const throng_flight *flight, throng_shoe shoe, const throng_foot *foot,
                          throng_footprint *aim);
// Shapes a swing so that it clears every nosing, or the crest of a ramp.
void throng_clear_flight(const throng_flight *flight, throng_shoe shoe, throng_foot *foot);

#endif
