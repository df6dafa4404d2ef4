// The built-in skeleton. In a person's own space +x is forwards, +y is their left, +z is up, and
// the origin is on the ground between the feet.
//
// In the rest pose every joint's axes are those of that space: the person stands straight, feet
// flat and parallel, with straight arms THRONG_REST_ARM_ANGLE out from the sides, palms inwards.
#ifndef THRONG_MOTION_SKELETON_H
#define THRONG_MOTION_SKELETON_H

#include "people/traits.h"

#define THRONG_REST_ARM_ANGLE 0.5F // Radians.

// A wheelchair's big wheels, for a person of the base height, in metres. The chair scales with its
// user, and its axle is under their hips, over the point that their pose is relative to.
#define THRONG_WHEEL_RADIUS 0.3F
#define THRONG_WHEEL_OUT 0.29F // From the middle to each wheel of a lean person's chair.

// Parents come before their children. A joint moves the part of the body named beside it.
typedef enum throng_joint {
    THRONG_HIPS,  // Pelvis.
    THRONG_SPINE, // Belly.
    THRONG_CHEST,
    THRONG_NECK,
    THRONG_HEAD,
    THRONG_LEFT_SHOULDER, // Upper arm.
    THRONG_LEFT_ELBOW,    // Forearm.
    THRONG_LEFT_HAND,     // At the wrist.
    THRONG_RIGHT_SHOULDER,
    THRONG_RIGHT_ELBOW,
    THRONG_RIGHT_HAND,
    THRONG_LEFT_HIP,   // Thigh.
    THRONG_LEFT_KNEE,  // Shin.
    THRONG_LEFT_ANKLE, // Foot.
    THRONG_LEFT_BALL,  // Toes.
    THRONG_RIGHT_HIP,
    THRONG_RIGHT_KNEE,
    THRONG_RIGHT_ANKLE,
    THRONG_RIGHT_BALL,
    THRONG_JOINT_COUNT
} throng_joint;

// One person's joints at rest, in metres. The soles of their shoes are at z = 0.
typedef struct throng_skeleton {
    float rest[THRONG_JOINT_COUNT][3];
    float heel; // How far the heel is behind the ankle.
    float toe;  // How far the tip of the shoe is ahead of the ball.
} throng_skeleton;

// Such as "left_elbow".
const char *throng_joint_name(throng_joint joint);

// A skeleton in a third of the room. Making the one from the other is quick.
typedef struct throng_measures {
    float lengths[17];
    float hunch;
} throng_measures;

void throng_measures_of(throng_traits traits, throng_measures *out);
void throng_skeleton_from(const throng_measures *from, throng_skeleton *out);
void throng_skeleton_of(throng_traits traits, throng_skeleton *out);
// The same without the person's own proportions: the joints of their meshes once these are shaped
// with this weight of fat and scaled to their height. Their bones stretch the one into the other.
void throng_standard_skeleton(throng_traits traits, float fat, throng_skeleton *out);

// Where each joint is and how it has turned from rest, as three rows of [rotation | position].
// A point p of the resting body that follows joint j goes to rotation * (p - rest[j]) + position.
typedef struct throng_pose {
    float joints[THRONG_JOINT_COUNT][3][4];
    float fists[2]; // Left and right: 0 relaxed, 1 closed, -1 flat.
    float seated;   // From 0 on their feet to 1 on a seat.
    // A wheelchair faces `facing`, anticlockwise from +x, and is tipped nose down by `pitch`.
    float facing, pitch;
    float rolled[2]; // Metres that its left and right wheels have covered, less whole turns.
} throng_pose;

#endif
