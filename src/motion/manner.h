// What is personal in how somebody moves: a pure function of seed, serial and body.
#ifndef THRONG_MOTION_MANNER_H
#define THRONG_MOTION_MANNER_H

#include "motion/cue.h"

// The part that decides where the feet go. The rest is throng_manner, in cue.h.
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
    float duty, limp, neat, roll;
} throng_tread;

throng_tread throng_tread_of(throng_traits traits, const throng_skeleton *skeleton, uint64_t seed,
                             uint32_t serial);
throng_manner throng_manner_of(throng_traits traits, uint64_t seed, uint32_t serial);
// Changes a manner to suit what the person carries.
struct throng_look;
void throng_manner_carry(throng_manner *manner, const struct throng_look *look);
// Where in their stride somebody is when first seen walking, in [0, 1).
float throng_first_phase(uint64_t seed, uint32_t serial);

#endif
