// Poses while they are being made, one to a lane, along the axes of the way each body faces.
#ifndef THRONG_MOTION_SOLVE_RIG_H
#define THRONG_MOTION_SOLVE_RIG_H

#include "motion/solve_space.h"

#define THRONG_NUMBER floats
#include "motion/cue.h"
#include "people/gear.h"

enum { LEFT, RIGHT };

// What somebody does that has nothing to do with their motion.
typedef struct fidget {
    floats weight;                 // 1 on the left leg, -1 on the right.
    floats look, nod, tilt;        // Of the head, in radians.
    floats breath, drift, arms[2]; // From -1 to 1.
    floats flourish;               // The same, for whoever waves a flag.
} fidget;

typedef struct rig {
    const throng_cue *cue;
    angle unturn;   // From the world's axes to these.
    floats reading; // How far they are taken up with a phone, from 0 to 1.
    fidget fidget;
    vec prints[2];
    floats twists[2];
    quaternion yoke; // The chest without the person's own lean: arms hang from it by their weight.
    rotation turned[THRONG_JOINT_COUNT];
    vec at[THRONG_JOINT_COUNT];
} rig;

KERNEL float sign_of(int side) { return side == LEFT ? 1.0F : -1.0F; }

// From one joint to another, at rest.
KERNEL vec bone(const rig *r, int from, int to) {
    return subtract(vec_of(r->cue->rest[to]), vec_of(r->cue->rest[from]));
}

// Puts a joint where its parent carries it.
KERNEL void carry(rig *r, int joint, int parent) {
    r->at[joint] = add(r->at[parent], rotate(r->turned[parent], bone(r, parent, joint)));
}

// The same, and turns it.
KERNEL void attach(rig *r, int joint, int parent, rotation turned) {
    carry(r, joint, parent);
    r->turned[joint] = turned;
}

KERNEL mask holds(const rig *r, int item) {
    return same(rounded(r->cue->manner.right_hand), splat_int(item));
}

#endif
