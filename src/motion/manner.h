// What is personal in how somebody moves: a pure function of seed, serial and body.
#ifndef THRONG_MOTION_MANNER_H
#define THRONG_MOTION_MANNER_H

#include "motion/skeleton.h"

// The part that decides where the feet go. It is needed at every tick, so a frame keeps it.
typedef struct throng_tread {
    float leg;     // Hip to ankle, in metres.
    float stride;  // Against the usual stride for that leg and speed.
    float track;   // From the line of travel to each foot, when walking, in metres.
    float stand;   // The same when standing.
    float stagger; // How far the left foot stands ahead of the body, and the right behind.
    float toe_out; // Radians.
    float heel;    // From the ankle back to the heel, in metres,
    float toe;     // and forwards to the tip of the shoe.
    // From the controller, as in posture.h.
    float duty, limp, neat;
} throng_tread;

// Where somebody likes to keep their arms while they wait.
typedef enum throng_arm_rest {
    THRONG_ARMS_BEHIND,
    THRONG_ARMS_CLASPED,
    THRONG_ARMS_FOLDED,
    THRONG_ARM_REST_COUNT,
    THRONG_ARMS_HANGING = THRONG_ARM_REST_COUNT,
} throng_arm_rest;

// The part that only a pose needs. Angles are in radians; the rest are 1 for a typical adult.
typedef struct throng_manner {
    uint64_t key; // Seeds glances and shifts of weight.
    float bounce;
    float foot_roll;
    float hip_sway;      // The tilt and turn of the pelvis.
    float shoulder_sway; // The turn of the chest against it.
    float waddle;        // The lean of the trunk over each foot.
    float arm_swing[2];  // Left and right: few people swing both alike.
    float arm_out;       // From the side, to clear the hips.
    float elbow;         // Its bend when the arm hangs.
    float stoop;         // Of the upper back.
    float lean;          // Of the whole trunk.
    float gaze;          // Below the horizon.
    float knee;          // Bend that never leaves the knees.
    float restlessness;
    float girth; // From 0 for a lean trunk to 1 for an obese one.
    throng_arm_rest arm_rest;
    // What they carry.
    int left_hand, right_hand; // As in gear.h.
    float arm_clearance[2];    // Added to arm_out, to clear a bag.
    float unit, hand_unit;     // Metres to a millimetre of the base man, and of his hand.
} throng_manner;

throng_tread throng_tread_of(throng_traits traits, uint64_t seed, uint32_t serial);
throng_manner throng_manner_of(throng_traits traits, uint64_t seed, uint32_t serial);
// Changes a manner to suit what the person carries.
struct throng_look;
void throng_manner_carry(throng_manner *manner, const struct throng_look *look);
// Where in their stride somebody is when first seen walking, in [0, 1).
float throng_first_phase(uint64_t seed, uint32_t serial);

#endif
