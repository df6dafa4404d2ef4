// Footsteps: when each foot lifts and where it lands. This is all that motion remembers from one
// tick to the next, and a pose is a function of it.
#ifndef THRONG_MOTION_GAIT_H
#define THRONG_MOTION_GAIT_H

#include <throng/place.h>

#include "motion/manner.h"

enum { THRONG_LEFT, THRONG_RIGHT };

// Where a flat foot's ankle is over the ground: from the person's position, along the world's axes.
typedef struct throng_footprint {
    float x, y, z;
    float twist; // From the way the body faces.
    float tilt;  // Of the ground along the foot: metres up for each metre forwards.
} throng_footprint;

// A foot swings from one print to the next, and stands on the latter.
typedef struct throng_foot {
    throng_footprint from, to;
    float bow_x, bow_y; // How far the middle of the swing is off the straight line,
    float bow_z;        // and how far it rises over the crest of a ramp or above a tread.
    // Shares of a swing between treads. Going up, the foot rises for the first `rising`, and starts
    // forwards after `waiting`. Going down is the same in reverse. Elsewhere both are 0.
    float rising, waiting;
    float dwell;  // The share at each end of a swing for which it only rises or falls.
    bool placed;  // `to` was fitted to a tread, and may move only along it.
    bool guessed; // It is on a slope that has only been learnt.
} throng_foot;

typedef struct throng_gait {
    float phase;            // In [0, 1). The left heel lands at 0 and the right at 0.5.
    float duty;             // The share of a stride for which a foot is down.
    float facing;           // The body's heading, which trails the person's.
    float glance;           // From there to where they are going. The head leads a turn by it.
    float vx, vy;           // The velocity, smoothed.
    float late_vx, late_vy; // Smoothed again. The difference shows acceleration.
    float slack_x, slack_y; // From the position to the body, which cannot change speed at once.
    float slack_z;          // Up from the line of a stair to where the treads hold the body.
    float slope_x, slope_y; // Of the ground: metres up for each metre along that axis.
    float running;          // From 0 to 1.
    float stepping;         // From 0, when the feet have been still for a while, to 1.
    float settled;          // Climbs to 1 over some seconds of standing, and falls quickly after.
    float turning;          // Of the body, to the left, in radians a second; smoothed.
    float spin;             // The same, hardly smoothed.
    float stairs;           // From 0 off a stair to 1 going up one, or -1 going down; smoothed.
    uint32_t flight;        // One more than the index of the stair or ramp at their feet, or 0.
    throng_foot feet[2];
} throng_gait;

// A stretch of steady movement, such as that between two ticks.
typedef struct throng_travel {
    float vx, vy, vz;
    float heading; // At its end.
    float seconds;
    float aim_x, aim_y; // As in throng_person.
    // NULL, or the place and where in it the stretch starts.
    const throng_place *place;
    double x, y, z;
    uint32_t storey, link; // As in throng_person, at its end.
} throng_travel;

// Somebody who has been standing, or who is at `phase` of their stride and has long moved so.
throng_gait throng_gait_begin(const throng_tread *tread, throng_travel travel, float phase);
// Follows the first `share` of `travel`. The result is continuous in `share`, so one saved gait
// serves every moment between two ticks.
void throng_gait_advance(throng_gait *gait, const throng_tread *tread, throng_travel travel,
                         float share);

typedef struct throng_foot_swing {
    float progress; // From 0 to 1 through a swing, and 0 on the ground.
    float clear;    // How far the foot should be off its print, from 0 to 1.
    float climb; // 1 if the last swing went up a stair, and -1 if down. It jumps as a foot lifts.
} throng_foot_swing;

// Whether all that a travel did to a gait went at even rates, as it does in one short stretch over
// level ground. throng_gait_between then gives any moment of it, at a tenth of the cost.
bool throng_gait_is_even(const throng_gait *before, const throng_gait *after,
                         const throng_travel *travel);
// The body went by `x` and `y` from the one to the other.
void throng_gait_between(const throng_gait *before, const throng_gait *after, float x, float y,
                         float share, throng_gait *out);

// Where a foot is in its own stride: 0 as it lands, `duty` as it lifts.
float throng_foot_phase(const throng_gait *gait, int side);
throng_foot_swing throng_swing_of(const throng_gait *gait, int side);
// The ground under a foot, which moves only while the foot swings. It is never below a tread that
// any part of a level sole is over.
throng_footprint throng_foot_print(const throng_gait *gait, int side);

#endif
