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
    float lag;     // Behind its print, in metres.
    float aloft;   // 0 on the ground, rising to 1 in the middle of a swing.
} foot_shape;

static float landing_tip(const throng_rig *rig) {
    float walk = -19 * least(rig->vigour, 1.25F) * rig->manner->foot_roll;
    return DEGREE * mix(walk, -9, rig->gait->running);
}

static float leaving_tip(const throng_rig *rig) {
    float walk = 12 * rig->gait->stepping + 44 * least(rig->vigour, 1.1F);
    return DEGREE * mix(walk * rig->manner->foot_roll, 52, rig->gait->running);
}

// A foot that is left far behind or aside comes up on its toes, wherever it is in its stride.
static float stretched_tip(const throng_rig *rig, float tip, vec from_hips) {
    float distance = length2d(least(from_hips.x, 0), 0.8F * from_hips.y) / rig->tread->leg;
    float least_tip =
        60 * DEGREE * square(ramp(mix(0.32F, 0.22F, rig->gait->stepping), 0.74F, distance));
    return tip + most(least_tip - most(tip, 0), 0);
}

static foot_shape shape_in_stance(const throng_rig *rig, float progress, vec from_hips) {
    float landing = 1 - ramp(0, 0.2F, progress);
    float leaving = ramp(mix(0.52F, 0.3F, rig->gait->running), 1, progress);
    // The heel creeps up while the leg bears all the weight, and flies once the other has landed.
    float heel = leaving * leaving * mix(0.3F + 0.7F * square(leaving), 1, rig->gait->running);
    float toes = landing_tip(rig) * square(landing) * (2 - landing);
    float tip = stretched_tip(rig, toes + leaving_tip(rig) * heel, from_hips);
    return (foot_shape){.tip = tip, .toe_tip = least(tip, 0)};
}

static foot_shape shape_in_swing(const throng_rig *rig, float progress, vec from_hips) {
    float running = rig->gait->running, leg = rig->tread->leg;
    // The foot goes on tipping after it leaves the ground, as the knee folds.
    float peak = mix(0.13F, 0.33F, running);
    float furthest = leaving_tip(rig) * mix(1.17F, mix(1.5F, 2.1F, rig->sprint), running);
    float tip = progress < peak ? mix(furthest, leaving_tip(rig), square(1 - progress / peak))
                                : mix(furthest, landing_tip(rig), ease(peak, 0.97F, progress));
    foot_shape shape = {.tip = stretched_tip(rig, tip, from_hips),
                        .aloft = 4 * progress * (1 - progress)};
    shape.toe_tip = shape.tip * (shape.tip > 0 ? ease(0, 0.5F, progress) : 1);
    shape.lift = mix(0.02F + 0.008F * least(rig->vigour, 1), 0.04F, running) * leg *
                 (1 - square(1 - shape.aloft) * (1 - shape.aloft));
    // As the foot passes level its lowest point changes from toe to heel. This rounds the corner
    // that the ankle's path would have there.
    float width = least(0.9F * least(furthest, -landing_tip(rig)), 0.3F) + 1e-3F;
    float sole = rig->skeleton->heel + rig->skeleton->toe +
                 throng_bone(rig, THRONG_LEFT_ANKLE, THRONG_LEFT_BALL).x;
    shape.lift +=
        sole * square(most(width - fabsf(shape.tip), 0)) / (4 * width) * ease(0, 0.3F, shape.aloft);
    // A runner's heel flies up behind before the knee comes through.
    shape.lift += running * leg * mix(0.08F, 0.45F, rig->sprint) * ease(0, 0.33F, progress) *
                  (1 - ease(0.25F, 0.75F, progress));
    shape.lag = running * leg * mix(0.12F, 0.27F, rig->sprint) * ease(0, 0.3F, progress) *
                (1 - ease(0.4F, 0.88F, progress));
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
    ankle.x -= shape.lag;
    ankle.z += height + shape.lift;
    return ankle;
}

// Returns how far aloft the foot is.
static float place_foot(throng_rig *rig, int side) {
    const throng_gait *gait = rig->gait;
    float phase = throng_foot_phase(gait, side);
    throng_footprint print = throng_foot_print(gait, side);
    vec ground = unrotate(rig->body, (vec){print.x, print.y, print.z});
    vec from_hips = subtract(ground, rig->at[THRONG_HIPS]);
    foot_shape shape = phase < gait->duty
                           ? shape_in_stance(rig, phase / gait->duty, from_hips)
                           : shape_in_swing(rig, ramp(gait->duty, 1, phase), from_hips);
    leg_joints leg = LEGS[side];
    rotation twist = yaw(print.twist);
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

// How far the pelvis must sink for this leg to reach its foot. It starts to sink early, and the
// earlier the more the leg slants, so that the knee straightens gently.
static float sink_for(const throng_rig *rig, leg_joints leg, float aloft) {
    vec hip = add(rig->at[THRONG_HIPS],
                  rotate(rig->turned[THRONG_HIPS], throng_bone(rig, THRONG_HIPS, leg.hip)));
    vec span = subtract(hip, rig->at[leg.ankle]);
    float reach = STRAIGHTEST * leg_length(rig, leg);
    float slant = least(length2d(span.x, span.y) / reach, 0.7F);
    float room = sqrtf(1 - square(slant)) - span.z / reach;
    // A foot in the air gives way to the pelvis; one on the ground does not.
    room += aloft * mix(0.06F, 0.4F, rig->gait->running);
    return -reach * soft_least(room, 0, 0.002F + 0.006F * rig->gait->stepping + 0.06F * slant);
}

// The rotation that lays a bone along `along`, with the knee's hinge along `hinge`.
static rotation lay_bone(vec rest, vec along, vec hinge) {
    vec rest_z = unit(scale(rest, -1)), z = scale(along, -1);
    vec rest_x = unit(cross((vec){0, 1, 0}, rest_z));
    return compose((rotation){cross(hinge, z), hinge, z},
                   inverse((rotation){rest_x, cross(rest_z, rest_x), rest_z}));
}

// Near full stretch a knee's angle changes without limit, and the leg would snap straight. One in
// the air is free to stop short instead.
static float ease_reach(const throng_rig *rig, float reach, float aloft) {
    float freedom = ease(0, 0.35F, aloft), running = rig->gait->running;
    return soft_least(most(reach, 0.25F), STRAIGHTEST - freedom * mix(0.001F, 0.02F, running),
                      1e-4F + freedom * mix(0.025F, 0.07F, running));
}

static void join_leg(throng_rig *rig, leg_joints leg, float aloft) {
    throng_attach(rig, leg.hip, THRONG_HIPS, rig->turned[THRONG_HIPS]);
    vec thigh = throng_bone(rig, leg.hip, leg.knee), shin = throng_bone(rig, leg.knee, leg.ankle);
    float upper = length(thigh), lower = length(shin);
    vec span = subtract(rig->at[leg.ankle], rig->at[leg.hip]), down = unit(span);
    float distance = (upper + lower) * ease_reach(rig, length(span) / (upper + lower), aloft);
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
    float sink[2], aloft[2];
    for (int side = 0; side < 2; side++) {
        aloft[side] = place_foot(rig, side);
        sink[side] = sink_for(rig, LEGS[side], aloft[side]);
    }
    // A little more than the greater, with no corner where the one overtakes the other.
    rig->at[THRONG_HIPS].z -= sqrtf(length2d(square(sink[0]), square(sink[1])));
    for (int side = 0; side < 2; side++) join_leg(rig, LEGS[side], aloft[side]);
}
