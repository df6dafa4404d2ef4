// Feet roll over their prints from heel to toe, and the knees follow by inverse kinematics.
#include "motion/rig.h"

#define STRAIGHTEST 0.9995F // Of a leg's length: a knee bent by 3.6 degrees.

typedef struct leg_joints {
    int hip, knee, ankle, ball;
} leg_joints;

static const leg_joints LEGS[2] = {
    {THRONG_LEFT_HIP, THRONG_LEFT_KNEE, THRONG_LEFT_ANKLE, THRONG_LEFT_BALL},
    {THRONG_RIGHT_HIP, THRONG_RIGHT_KNEE, THRONG_RIGHT_ANKLE, THRONG_RIGHT_BALL},
};

typedef struct foot_shape {
    float tip;     // Of the foot: positive with the heel up, negative with the toes up.
    float toe_tip; // Of the toes, which stay flat while they bear weight.
    float lift;    // Of the lowest point of the sole, in metres.
    float aloft;   // 0 on the ground, rising to 1 in the middle of a swing.
} foot_shape;

static float landing_tip(const throng_rig *rig) {
    float walk = -19 * least(rig->vigour, 1.25F) * rig->manner->foot_roll;
    return DEGREE * mix(walk, -9, rig->gait->running);
}

static float leaving_tip(const throng_rig *rig) {
    float walk = 52 * sqrtf(least(rig->vigour, 1.2F) + 0.04F) - 10.4F;
    return DEGREE * mix(1.2F * walk * rig->manner->foot_roll, 52, rig->gait->running);
}

static foot_shape shape_in_stance(const throng_rig *rig, float progress) {
    float landing = 1 - ramp(0, 0.2F, progress);
    float leaving = ramp(mix(0.42F, 0.3F, rig->gait->running), 1, progress);
    // The heel creeps up while the leg bears all the weight, and flies once the other has landed.
    float heel = leaving * leaving * mix(0.35F + 0.65F * square(leaving), 1, rig->gait->running);
    float toes = landing_tip(rig) * square(landing) * (2 - landing);
    return (foot_shape){.tip = toes + leaving_tip(rig) * heel, .toe_tip = toes};
}

// A hump from 0 to 1 and back, over [0, 1], which is highest at `peak`.
static float hump(float progress, float peak) {
    return progress < peak ? 1 - square(1 - progress / peak) : 1 - ease(peak, 1, progress);
}

static foot_shape shape_in_swing(const throng_rig *rig, float progress) {
    float running = rig->gait->running, leg = rig->tread->leg;
    // The foot goes on tipping after it leaves the ground, as the knee folds.
    float peak = mix(0.17F, 0.36F, running);
    float furthest = leaving_tip(rig) * mix(1.27F, mix(1.45F, 2.1F, rig->sprint), running);
    foot_shape shape = {.aloft = 4 * progress * (1 - progress)};
    shape.tip = progress < peak ? mix(leaving_tip(rig), furthest, hump(progress, peak))
                                : mix(landing_tip(rig), furthest, hump(progress, peak));
    shape.toe_tip = shape.tip * ease(0, 0.45F, progress);
    float clearance = 0.028F * leg * (1 - square(1 - shape.aloft));
    float kick = running * leg * mix(0.13F, 0.36F, rig->sprint) * ease(0, 0.45F, progress) *
                 (1 - ease(0.4F, 1, progress));
    shape.lift = clearance + kick;
    return shape;
}

// Where the ankle is from its print, with the foot tipped about its heel or its ball.
static vec rolled_ankle(const throng_rig *rig, leg_joints leg, foot_shape shape) {
    float height = rig->skeleton->rest[leg.ankle][2];
    vec pivot = {-rig->skeleton->heel, 0, -height};
    if (shape.tip > 0) {
        pivot = throng_bone(rig, leg.ankle, leg.ball);
        float ball = rig->skeleton->rest[leg.ball][2], droop = least(shape.toe_tip, TURN / 4);
        shape.lift += most(rig->skeleton->toe * sinf(droop) + ball * (cosf(droop) - 1), 0);
    }
    vec ankle = subtract(pivot, rotate(pitch(shape.tip), pivot));
    ankle.z += height + shape.lift;
    return ankle;
}

// Returns how far aloft the foot is.
static float place_foot(throng_rig *rig, int side) {
    const throng_gait *gait = rig->gait;
    float phase = throng_foot_phase(gait, side);
    foot_shape shape = phase < gait->duty ? shape_in_stance(rig, phase / gait->duty)
                                          : shape_in_swing(rig, ramp(gait->duty, 1, phase));
    throng_footprint print = throng_foot_print(gait, side);
    leg_joints leg = LEGS[side];
    rotation twist = yaw(print.twist);
    vec ground = unrotate(rig->body, (vec){print.x, print.y, 0});
    // A swinging foot goes round the other ankle, not through it.
    ground.y += (side == THRONG_LEFT ? 0.015F : -0.015F) * rig->tread->leg * square(shape.aloft);
    rig->at[leg.ankle] = add(ground, rotate(twist, rolled_ankle(rig, leg, shape)));
    rig->turned[leg.ankle] = compose(twist, pitch(shape.tip));
    rig->turned[leg.ball] = compose(twist, pitch(shape.toe_tip));
    return shape.aloft;
}

static float leg_length(const throng_rig *rig, leg_joints leg) {
    return length(throng_bone(rig, leg.hip, leg.knee)) +
           length(throng_bone(rig, leg.knee, leg.ankle));
}

// How far the pelvis could rise before this leg is straight. Negative if it must sink.
static float headroom(const throng_rig *rig, leg_joints leg) {
    vec hip = add(rig->at[THRONG_HIPS],
                  rotate(rig->turned[THRONG_HIPS], throng_bone(rig, THRONG_HIPS, leg.hip)));
    vec span = subtract(hip, rig->at[leg.ankle]);
    float reach = STRAIGHTEST * leg_length(rig, leg);
    return sqrtf(most(square(reach) - square(span.x) - square(span.y), square(0.7F * reach))) -
           span.z;
}

// The rotation that lays a bone along `along`, with the knee's hinge along `hinge`.
static rotation lay_bone(vec rest, vec along, vec hinge) {
    vec rest_z = unit(scale(rest, -1)), z = scale(along, -1);
    vec rest_x = unit(cross((vec){0, 1, 0}, rest_z));
    return compose((rotation){cross(hinge, z), hinge, z},
                   inverse((rotation){rest_x, cross(rest_z, rest_x), rest_z}));
}

static void join_leg(throng_rig *rig, leg_joints leg) {
    throng_attach(rig, leg.hip, THRONG_HIPS, rig->turned[THRONG_HIPS]);
    vec thigh = throng_bone(rig, leg.hip, leg.knee), shin = throng_bone(rig, leg.knee, leg.ankle);
    float upper = length(thigh), lower = length(shin);
    vec span = subtract(rig->at[leg.ankle], rig->at[leg.hip]), down = unit(span);
    float distance = clamp(length(span), 0.25F * (upper + lower), STRAIGHTEST * (upper + lower));
    // The knee points between the way of the pelvis and that of the foot.
    vec across = add(rig->turned[THRONG_HIPS].y, rig->turned[leg.ankle].y);
    vec forwards = unit(cross(down, across)), hinge = cross(forwards, down);
    float along = (square(distance) + square(upper) - square(lower)) / (2 * distance);
    vec knee =
        add(scale(down, along), scale(forwards, sqrtf(most(square(upper) - square(along), 0))));
    rig->turned[leg.hip] = lay_bone(thigh, unit(knee), hinge);
    throng_attach(rig, leg.knee, leg.hip,
                  lay_bone(shin, unit(subtract(scale(down, distance), knee)), hinge));
    throng_attach(rig, leg.ankle, leg.knee, rig->turned[leg.ankle]);
    throng_attach(rig, leg.ball, leg.ankle, rig->turned[leg.ball]);
}

void throng_pose_legs(throng_rig *rig) {
    float leg = rig->tread->leg, room[2];
    for (int side = 0; side < 2; side++) {
        // A foot in the air gives way to the pelvis; one on the ground does not.
        float aloft = place_foot(rig, side);
        room[side] =
            headroom(rig, LEGS[side]) + leg * aloft * mix(0.08F * aloft, 0.4F, rig->gait->running);
    }
    float width = leg * mix(0.002F, 0.012F, rig->gait->stepping);
    rig->at[THRONG_HIPS].z += soft_least(soft_least(room[0], room[1], width), 0, width);
    for (int side = 0; side < 2; side++) join_leg(rig, LEGS[side]);
}
