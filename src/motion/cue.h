// All that the solver needs to pose one person. It is nothing but numbers, so that it can be turned
// into lanes without a list of its fields.
#ifndef THRONG_MOTION_CUE_H
#define THRONG_MOTION_CUE_H

#include "motion/posture.h"
#include "motion/skeleton.h"

// Seconds after which a person's fidgeting repeats. Every period of it divides this.
#define THRONG_FIDGET_SPAN 840

// What is personal in a pose. Angles are in radians from a typical adult's; factors are 1 for them.
typedef struct throng_manner {
    THRONG_NUMBER dice;         // A whole number below 2^15, which seeds their fidgeting.
    THRONG_NUMBER restlessness; // The rate of that.
    THRONG_NUMBER bounce, foot_roll;
    THRONG_NUMBER hip_sway;        // The tilt and turn of the pelvis.
    THRONG_NUMBER shoulder_sway;   // The turn of the chest against it.
    THRONG_NUMBER arm_swing[2];    // Left and right: few people swing both alike.
    THRONG_NUMBER arm_out[2];      // From the side, to clear the hips and a bag.
    THRONG_NUMBER waddle;          // The lean of the trunk over each foot.
    THRONG_NUMBER elbow;           // Its bend.
    THRONG_NUMBER stoop;           // Of the upper back.
    THRONG_NUMBER lean;            // Of the whole trunk.
    THRONG_NUMBER gaze;            // Below the horizon.
    THRONG_NUMBER knee;            // Bend that never leaves the knees.
    THRONG_NUMBER girth;           // From 0 for a lean trunk to 1 for an obese one.
    THRONG_NUMBER bag;             // 1 if one hangs from the left hand.
    THRONG_NUMBER right_hand;      // What it holds, as in gear.h.
    THRONG_NUMBER hip_bag;         // Radians of `arm_out` on the right that are for a bag.
    THRONG_NUMBER unit, hand_unit; // Metres to a millimetre of the base man, and of his hand.
} throng_manner;

// A foot's print as gait.h has it, and where the foot is in its own stride.
typedef struct throng_footing {
    THRONG_NUMBER x, y, z, twist, tilt, phase;
    THRONG_NUMBER progress, clear, climb; // As in throng_foot_swing.
} throng_footing;

typedef struct throng_cue {
    throng_posture posture;
    THRONG_NUMBER rest[THRONG_JOINT_COUNT][3], heel, toe; // As in throng_skeleton.
    THRONG_NUMBER seat;                                   // The height of a seat under them.
    throng_manner manner;
    throng_footing feet[2];
    // As in throng_gait and throng_tread.
    THRONG_NUMBER phase, duty, facing, glance, running, stepping, stairs;
    THRONG_NUMBER slack_x, slack_y, slack_z, slope_x, slope_y;
    THRONG_NUMBER leg, stand, track, stagger;
    THRONG_NUMBER effort_x, effort_y; // The change in their velocity, along the world's axes.
    THRONG_NUMBER vigour;             // 0 on the spot or backwards, 1 at a usual walk, up to 1.5.
    THRONG_NUMBER sprint;             // From 0 at a jog to 1 at a fast run.
    THRONG_NUMBER backing;            // From 0 to 1 for somebody who steps backwards, toes first.
    THRONG_NUMBER lead;               // Metres that a foot lands ahead of the body.
    THRONG_NUMBER pitch;              // Of the whole body, nose down.
    THRONG_NUMBER squeeze, crowding;  // As in throng_company.
    THRONG_NUMBER attention;          // From 0 to 1: how far their company holds their eyes,
    THRONG_NUMBER bearing;            // and where it is, to the left of the way they face.
    THRONG_NUMBER clock;              // Of their fidgeting, below THRONG_FIDGET_SPAN.
    THRONG_NUMBER grip; // From 0 to 1: how far the right hand is where what it holds needs it.
    THRONG_NUMBER unused[3];
} throng_cue;

// Poses `count` people from an array of throng_cue. Each of `joints` is a throng_pose's.
typedef void throng_solve_fn(const void *cues, uint32_t count, float *const *joints);
throng_solve_fn throng_solve_plain, throng_solve_avx2, throng_solve_avx512, throng_solve_neon;

#endif
