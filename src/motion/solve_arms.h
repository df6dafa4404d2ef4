// Arms: the posture's turns, then its hold.
#ifndef THRONG_MOTION_SOLVE_ARMS_H
#define THRONG_MOTION_SOLVE_ARMS_H

#include "motion/solve_rig.h"

#define BASE_SHOULDER 0.316F // From the middle to each shoulder of the base man, in arms.

enum { SHOULDER, ELBOW, WRIST }; // From the first joint of an arm.

KERNEL int arm_of(int side) { return side == LEFT ? THRONG_LEFT_SHOULDER : THRONG_RIGHT_SHOULDER; }

KERNEL floats arm_length(const rig *r, int arm) {
    return length(bone(r, arm, arm + ELBOW)) + length(bone(r, arm + ELBOW, arm + WRIST));
}

// The turn from rest of a part of an arm that has this turn from hanging, and the reverse.
KERNEL rotation hung(rotation turned, float sign) {
    const float cosine_at_rest = 0.87758256F, sine_at_rest = 0.47942554F; // THRONG_REST_ARM_ANGLE.
    return rolled(turned, (angle){splat(cosine_at_rest), splat(-sign * sine_at_rest)});
}
KERNEL rotation unhung(rotation turned, float sign) { return hung(turned, -sign); }

// In the lanes of `which`, bends an arm as little as takes its wrist to `target`, or as near as it
// reaches. The hand keeps its turn.
static void reach_for(rig *r, int arm, const vec *target, mask which) {
    vec shoulder = r->at[arm], old_upper = subtract(r->at[arm + ELBOW], shoulder);
    vec old_lower = subtract(r->at[arm + WRIST], r->at[arm + ELBOW]);
    floats upper = length(old_upper), lower = length(old_lower);
    vec span = subtract(*target, shoulder), way = unit(span);
    floats far = least(most(length(span), 0.25F * (upper + lower)), 0.9995F * (upper + lower));
    // The elbow points as it did. The back of the upper arm says how, even for a straight one.
    vec old_way = unit(add(old_upper, old_lower));
    vec bulge = subtract(old_upper, scale(old_way, dot(old_upper, old_way)));
    bulge = rotate(rotation_of(arc(old_way, way)),
                   subtract(bulge, scale(r->turned[arm].x, 0.1F * upper)));
    vec aside = unit(subtract(bulge, scale(way, dot(bulge, way))));
    floats near = (square(upper) + square(far) - square(lower)) / (2 * far);
    vec elbow =
        add(scale(way, near), scale(aside, root(at_least(square(upper) - square(near), 0))));
    const vec from[2] = {old_upper, old_lower}, to[2] = {elbow, subtract(scale(way, far), elbow)};
    for (int j = 0; j < 2; j++) {
        rotation swing = rotation_of(arc(unit(from[j]), unit(to[j])));
        r->turned[arm + j] =
            pick_rotation(which, compose(swing, r->turned[arm + j]), r->turned[arm + j]);
        carry(r, arm + j + 1, arm + j);
    }
}

// Where the posture's hold is on this body.
KERNEL vec hold_of(const rig *r, int side, floats held) {
    const throng_cue *cue = r->cue;
    vec hold = scale(vec_of(cue->posture.arms[side].hold), 1 / at_least(held, 1e-4F));
    floats arm = arm_length(r, arm_of(side)), shoulder = cue->rest[THRONG_LEFT_SHOULDER][1];
    floats belly = cue->manner.girth * ramp(0.1F, -0.3F, hold.z) * clamp(hold.x, -0.07F, 0.17F) *
                   ramp(0.58F, 0.4F, magnitude(hold.y));
    vec offset = {arm * (hold.x + belly),
                  arm * hold.y +
                      (shoulder - BASE_SHOULDER * arm) * clamp(hold.y * (1 / BASE_SHOULDER), -1, 1),
                  arm * hold.z};
    // The hands go where the trunk's own lean has taken the body.
    floats lean = cue->posture.legs.personal * (cue->manner.lean + 0.4F * cue->manner.stoop);
    vec middle = bone(r, THRONG_CHEST, THRONG_LEFT_SHOULDER);
    middle.y = splat(0);
    return add(add(r->at[THRONG_CHEST], rotate(r->turned[THRONG_CHEST], middle)),
               rotate(rotation_of(nudged(r->yoke, splat(0), lean, splat(0))), offset));
}

static void pose_arm(rig *r, int side) {
    const throng_cue *cue = r->cue;
    const throng_arm_posture *own = &cue->posture.arms[side];
    int arm = arm_of(side);
    float sign = sign_of(side);
    floats whim = r->fidget.arms[side], none = splat(0),
           bag = side == LEFT ? cue->manner.bag : none;
    // The hip that bears the weight juts out, and the arm on that side makes room.
    floats jut = at_least(sign * r->fidget.weight, 0);
    floats out =
        cue->manner.arm_out[side] + own->clear + DEGREE * (2 * square(jut) - 2 * cue->crowding);
    quaternion shoulder = quaternion_of(own->shoulder);
    // An arm that is raised has nothing to clear.
    out = out * ramp(0.55F, 0.15F, (square(shoulder.x) + square(shoulder.y)));
    quaternion upper = product(nudged(r->yoke, sign * out, -DEGREE * whim, none), shoulder);
    quaternion elbow =
        nudged(quaternion_of(own->elbow), none,
               -cue->posture.legs.personal * cue->manner.elbow - 3 * DEGREE * whim, none);
    // The weight of a bag pulls the arm straight.
    floats slack = 1 - 0.65F * bag;
    quaternion lower =
        product(upper, (quaternion){slack * elbow.x, slack * elbow.y, slack * elbow.z, elbow.w});
    attach(r, arm, THRONG_CHEST, hung(rotation_of(upper), sign));
    r->at[arm] = add(r->at[arm], scale(r->turned[THRONG_CHEST].z, own->shrug * arm_length(r, arm)));
    attach(r, arm + ELBOW, arm, hung(rotation_of(lower), sign));
    attach(r, arm + WRIST, arm + ELBOW,
           hung(rotation_of(product(lower, quaternion_of(own->wrist))), sign));

    mask holding = less(splat(1e-4F), own->held * (1 - bag));
    if (!any(holding)) return;
    vec target = towards(r->at[arm + WRIST], hold_of(r, side, own->held), own->held);
    reach_for(r, arm, &target, holding);
}

#endif
