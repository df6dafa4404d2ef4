// Arms that carry. What is held moves with the hand, so it is the hand that is put in place.
#ifndef THRONG_MOTION_SOLVE_CARRY_H
#define THRONG_MOTION_SOLVE_CARRY_H

#include "motion/carry.h"
#include "motion/solve_arms.h"

static void hang_bag(rig *r) {
    const throng_cue *cue = r->cue;
    // A bag is a pendulum that the hand drives, so it trails the arm.
    floats swing = (7 * cue->vigour + 5 * cue->running) * wave(cue->feet[LEFT].phase, 0.62F);
    rotation level = axes_along(fixed(0, 0, 1), r->turned[THRONG_CHEST].y);
    rotation hand = rolled(pitched(level, angle_of(-DEGREE * swing)), angle_of(splat(2 * DEGREE)));
    rotation *wrist = &r->turned[THRONG_LEFT_HAND];
    *wrist = pick_rotation(positive(cue->manner.bag), hung(hand, 1), *wrist);
}

typedef struct grasp {
    vec grip; // The middle of the fist.
    rotation hand;
    vec elbow; // The way it points.
} grasp;

KERNEL vec wrist_of(const rig *r, const grasp *held) {
    vec in_hand = scale(fixed(0, THRONG_GRIP_IN, -THRONG_GRIP_ALONG), r->cue->manner.hand_unit);
    return subtract(held->grip, rotate(held->hand, in_hand));
}

// A stick goes down with the left foot, and stays where it is for as long as that does.
static void hold_stick(const rig *r, grasp *held) {
    const throng_cue *cue = r->cue;
    mask is_cane = holds(r, THRONG_RIGHT_HAND_CANE);
    floats mm = cue->manner.unit;
    vec foot = r->prints[LEFT], slope = yawed(flat(cue->slope_x, cue->slope_y), r->unturn);
    floats out = -mm * (275 + 85 * cue->manner.girth + 520 * cue->manner.hip_bag);
    floats stride = foot.x * (1 - 0.7F * cue->running);
    floats swung = ramp_over(cue->duty, splat(1), cue->feet[LEFT].phase);
    floats back = cue->posture.legs.shift[0] * cue->leg;
    vec tip = flat(stride + back + mm * (80 + 150 * (1 - cue->stepping)), out - mm * 45);
    tip.z = foot.z + dot(slope, subtract(tip, foot)) +
            mm * (45 * cue->stepping * wave(0.5F * swung, 0.25F) + 170 * cue->running);
    vec grip = flat(0.3F * stride + back + mm * pick(is_cane, splat(125), splat(290)), out);
    floats shaft =
        cue->manner.hand_unit * pick(is_cane, splat(THRONG_CANE_LENGTH), splat(THRONG_POLE_LENGTH));
    grip.z =
        tip.z + root(at_least(square(shaft) - square(grip.x - tip.x) - square(grip.y - tip.y), 0));
    angle tilt =
        angle_of(-DEGREE * pick(is_cane, splat(THRONG_CANE_TILT), splat(THRONG_POLE_TILT)));
    floats arm = 0.985F * arm_length(r, THRONG_RIGHT_SHOULDER);
    held->elbow = fixed(-1, -0.2F, -0.4F);
    // Where the arm is too short for that, the stick leans towards the shoulder until it is not.
    for (int tries = 0; tries < 4; tries++) {
        vec up = unit(subtract(grip, tip));
        held->grip = add(tip, scale(up, shaft));
        held->hand = pitched(axes_along(up, fixed(0, 1, 0)), tilt);
        vec to_shoulder = subtract(r->at[THRONG_RIGHT_SHOULDER], wrist_of(r, held));
        grip =
            add(held->grip, scale(unit(to_shoulder), 3 * at_least(length(to_shoulder) - arm, 0)));
    }
}

static void hold_flag(const rig *r, grasp *held) {
    const throng_cue *cue = r->cue;
    floats mm = cue->manner.unit, waved = r->fidget.flourish;
    held->grip = add(r->at[THRONG_RIGHT_SHOULDER], scale(flat(splat(275), -115 - 35 * waved), mm));
    // High enough to fly clear of the head, which on a child is further above the shoulders.
    held->grip.z = held->grip.z + mm * (1510 + 12 * cue->vigour * wave(2 * cue->phase, 0.4F)) -
                   cue->rest[THRONG_RIGHT_SHOULDER][2];
    rotation staff = rolled(yaw((angle){splat(1), splat(0)}), angle_of(DEGREE * (2 + 6 * waved)));
    held->hand = pitched(staff, angle_of(splat(-DEGREE * (4 + THRONG_FLAG_TILT))));
    held->elbow = fixed(0.1F, -0.3F, -1);
}

static void hold_phone(const rig *r, grasp *held) {
    const throng_manner *manner = &r->cue->manner;
    rotation level = axes_along(fixed(0, 0, 1), r->turned[THRONG_CHEST].y);
    vec reach = {315 + 60 * manner->girth, splat(135), -165 + 10 * r->fidget.arms[RIGHT]};
    held->grip = add(r->at[THRONG_RIGHT_SHOULDER], scale(rotate(level, reach), manner->unit));
    vec screen = unit(rotate(level, fixed(-0.62F, 0.1F, 0.78F)));
    vec top = unit(cross(level.y, screen));
    vec fingers =
        along(top, cross(screen, top), angle_of(splat(DEGREE * (THRONG_PHONE_SLANT - 8))));
    held->hand = axes_along(opposite(fingers), screen);
    held->elbow = fixed(-0.2F, -0.45F, -1);
}

KERNEL void keep_grasp(grasp *kept, mask which, const grasp *held) {
    kept->grip = pick_vec(which, held->grip, kept->grip);
    kept->hand = pick_rotation(which, held->hand, kept->hand);
    kept->elbow = pick_vec(which, held->elbow, kept->elbow);
}

enum { RIGHT_ARM = THRONG_RIGHT_SHOULDER };

// The turns from hanging of the upper arm and the forearm that take the right hand to a grasp.
static void reach_grasp(const rig *r, const grasp *to, rotation turned[2]) {
    floats upper = length(bone(r, RIGHT_ARM, RIGHT_ARM + ELBOW));
    floats lower = length(bone(r, RIGHT_ARM + ELBOW, RIGHT_ARM + WRIST));
    vec span = subtract(wrist_of(r, to), r->at[RIGHT_ARM]);
    floats far = least(most(length(span), 0.3F * (upper + lower)), 0.998F * (upper + lower));
    floats bend = (square(upper) + square(far) - square(lower)) / (2 * upper * far);
    vec way = unit(span), hinge = unit(cross(way, to->elbow));
    vec down_upper =
        along(way, cross(hinge, way), (angle){bend, root(at_least(1 - square(bend), 0))});
    vec down_lower = unit(subtract(scale(way, far), scale(down_upper, upper)));
    turned[0] = axes_along(opposite(down_upper), hinge);
    // The forearm takes half of the hand's twist, or the wrist would be wrung thin.
    turned[1] = axes_along(opposite(down_lower), add(hinge, to->hand.y));
}

// Takes the right arm `share` of the way to a grasp, bone by bone.
static void take_grasp(rig *r, const grasp *to, floats share) {
    rotation turned[2];
    reach_grasp(r, to, turned);
    mask partly = positive(share) & less(share, splat(1));
    for (int j = 0; j < 3; j++) {
        const rotation *held = j < 2 ? &turned[j] : &to->hand;
        rotation *own = &r->turned[RIGHT_ARM + j];
        if (any(partly)) {
            rotation free = unhung(*own, -1);
            vec z = unit(towards(free.z, held->z, share));
            *own = pick_rotation(partly, hung(twist_between(z, &free, held, share), -1), *own);
        }
        *own = pick_rotation(less(share, splat(1)), *own, hung(*held, -1));
        if (j) carry(r, RIGHT_ARM + j, RIGHT_ARM + j - 1);
    }
}

static void pose_carrying(rig *r) {
    if (any(positive(r->cue->manner.bag))) hang_bag(r);
    mask stick = holds(r, THRONG_RIGHT_HAND_CANE) | holds(r, THRONG_RIGHT_HAND_HIKING_POLE);
    mask flag = holds(r, THRONG_RIGHT_HAND_FLAG);
    floats share = pick(stick | flag, r->cue->grip, r->reading);
    if (!any(positive(share))) return;
    grasp kept, other;
    hold_phone(r, &kept);
    if (any(stick)) {
        hold_stick(r, &other);
        keep_grasp(&kept, stick, &other);
    }
    if (any(flag)) {
        hold_flag(r, &other);
        keep_grasp(&kept, flag, &other);
    }
    take_grasp(r, &kept, share);
}

#endif
