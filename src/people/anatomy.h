// The measurements of each shape: its joints, and cross-sections of its torso and limbs.
//
// Places along the body are named by where they are on the base man, in millimetres: a height, or
// for an arm a distance from the shoulder. Each shape maps them onto its own skeleton.
#ifndef THRONG_PEOPLE_ANATOMY_H
#define THRONG_PEOPLE_ANATOMY_H

#include "people/draft.h"
#include "people/flesh.h"

enum {
    AT_ANKLE = 90,
    AT_KNEE = 505,
    AT_CROTCH = 815,
    AT_GROIN = 880, // The lowest ring that goes round both legs.
    AT_LOOSE = 900, // Below this, what hangs begins to leave the thighs.
    AT_HIP = 925,
    AT_SEAT = 935,
    AT_WAIST = 1070,
    AT_BUST = 1265,
    AT_ARMPIT = 1325,
    AT_SHOULDER_TOP = 1450,
    AT_NECK_BASE = 1512,
    AT_ELBOW = 295,
    AT_WRIST = 550,
    AT_KNUCKLES = 640,
};

typedef struct throng_anatomy {
    throng_body_shape shape;
    double woman, child, heavy, old, muscle; // Each 0 or 1.
    vec3 joints[THRONG_JOINT_COUNT];
    double heel, toe;
    const throng_flesh *flesh; // If NULL, the built-in flesh is worked out at each call.
} throng_anatomy;

void throng_anatomy_of(throng_body_shape shape, throng_anatomy *out);

double throng_anatomy_height(const throng_anatomy *body, double at);
// The point on the axis of the left arm.
vec3 throng_anatomy_arm_axis(const throng_anatomy *body, double at);
// The size of hands and feet against the base man's.
double throng_anatomy_extremities(const throng_anatomy *body);

cross_section throng_torso_section(const throng_anatomy *body, double at);
cross_section throng_arm_section(const throng_anatomy *body, double at);
cross_section throng_leg_section(const throng_anatomy *body, double at);
// The point of a torso's `section` at `angle`, anticlockwise from the front.
vec3 throng_torso_point(const throng_anatomy *body, cross_section section, double at, double angle);
// What to add, outwards, to a surface `gap` outside the sections for the forms that they cannot
// hold: knees, shoulder blades, folds of fat. Loose cloth spans the hollows. throng_torso_point
// includes it.
double throng_anatomy_relief(const throng_anatomy *body, flesh_place place, double gap);

// Which joints move a vertex, from its place on the base man. `side` is 1 for left, -1 for right.
// Below the hips, what `hangs` goes with the hem bones and the rest with the thighs.
void throng_weigh_torso(draft_vertex *vertex, bool hangs);
void throng_weigh_arm(draft_vertex *vertex, double at, double side);
// Hands the outer part of a finger, already weighed as an arm, to the bone that closes it.
void throng_weigh_grip(draft_vertex *vertex, double at, double side);
void throng_weigh_leg(draft_vertex *vertex, double side);
// Last of all, hands some of the weights at `place` to the rump and the deltoids.
void throng_weigh_folds(double weights[THRONG_BONE_COUNT], vec3 place);

#endif
