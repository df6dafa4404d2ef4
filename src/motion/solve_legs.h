// Feet roll over their prints from heel to toe, and the knees follow by inverse kinematics.
#ifndef THRONG_MOTION_SOLVE_LEGS_H
#define THRONG_MOTION_SOLVE_LEGS_H

#include "motion/solve_rig.h"

enum { HIP, KNEE, ANKLE, BALL }; // From the first joint of a leg.

KERNEL int leg_of(int side) { return side == LEFT ? THRONG_LEFT_HIP : THRONG_RIGHT_HIP; }

typedef struct foot_shape {
    floats tip;     // Of the foot: positive with the heel up, negative with the toes up.
    floats toe_tip; // Of the toes, which stay flat while they bear weight.
    floats lift;    // Of the lowest point of the sole, in metres.
    floats lag;     // Behind its print, in metres.
    floats aloft;   // 0 on the ground, rising to 1 in the middle of a swing.
} foot_shape;

static void find_prints(rig *r) {
    const throng_cue *cue = r->cue;
    floats free = cue->posture.legs.free;
    for (int side = 0; side < 2; side++) {
        const throng_footing *foot = &cue->feet[side];
        vec neat = flat(splat(0), sign_of(side) * THRONG_NEAT_STAND * cue->leg);
        r->prints[side] = towards(yawed((vec){foot->x, foot->y, foot->z}, r->unturn), neat, free);
        r->twists[side] = mix(foot->twist, splat(sign_of(side) * THRONG_NEAT_SPLAY), free);
    }
}

KERNEL floats landing_tip(const throng_cue *cue) {
    floats walk = -19 * at_most(cue->vigour, 1.25F) * cue->manner.foot_roll;
    return DEGREE * mix(walk, splat(-9), cue->running);
}

KERNEL floats leaving_tip(const throng_cue *cue) {
    floats walk = 12 * cue->stepping + 44 * at_most(cue->vigour, 1.1F);
    return DEGREE * mix(walk * cue->manner.foot_roll, splat(52), cue->running);
}

// A foot that is left far behind or aside comes up on its toes, wherever it is in its stride.
KERNEL floats stretched_tip(const throng_cue *cue, floats tip, vec from_hips) {
    floats distance = length2d(at_most(from_hips.x, 0), 0.8F * from_hips.y) / cue->leg;
    floats far = ramp_over(between(0.32F, 0.22F, cue->stepping), splat(0.74F), distance);
    return tip + at_least(60 * DEGREE * square(far) - at_least(tip, 0), 0);
}

KERNEL floats tip_in_stance(const throng_cue *cue, floats progress) {
    floats landing = 1 - ramp(0, 0.2F, progress);
    floats leaving = ramp_over(between(0.52F, 0.3F, cue->running), splat(1), progress);
    // The heel creeps up while the leg bears all the weight, and flies once the other has landed.
    floats heel = square(leaving) * mix(0.3F + 0.7F * square(leaving), splat(1), cue->running);
    return landing_tip(cue) * square(landing) * (2 - landing) + leaving_tip(cue) * heel;
}

// The foot goes on tipping after it leaves the ground, as the knee folds.
KERNEL floats furthest_tip(const throng_cue *cue) {
    return leaving_tip(cue) * mix(splat(1.17F), between(1.5F, 2.1F, cue->sprint), cue->running);
}

KERNEL floats tip_in_swing(const throng_cue *cue, floats progress) {
    floats peak = between(0.13F, 0.33F, cue->running), furthest = furthest_tip(cue);
    return pick(less(progress, peak), mix(furthest, leaving_tip(cue), square(1 - progress / peak)),
                mix(furthest, landing_tip(cue), smooth(ramp_over(peak, splat(0.97F), progress))));
}

// The roll and swing that footsteps give a foot. `progress` is 0 for one that is down.
KERNEL foot_shape shape_in_stride(const rig *r, int side, vec from_hips) {
    const throng_cue *cue = r->cue;
    floats phase = cue->feet[side].phase, running = cue->running, leg = cue->leg;
    floats progress = ramp_over(cue->duty, splat(1), phase);
    foot_shape shape;
    shape.tip = stretched_tip(cue,
                              pick(less(phase, cue->duty), tip_in_stance(cue, phase / cue->duty),
                                   tip_in_swing(cue, progress)),
                              from_hips);
    shape.aloft = 4 * progress * (1 - progress);
    shape.toe_tip = shape.tip * pick(positive(shape.tip), ease(0, 0.5F, progress), splat(1));
    shape.lift = mix(0.02F + 0.008F * at_most(cue->vigour, 1), splat(0.04F), running) * leg *
                 (1 - square(1 - shape.aloft) * (1 - shape.aloft));
    // As the foot passes level its lowest point changes from toe to heel. This rounds the corner
    // that the ankle's path would have there.
    floats width = at_most(0.9F * least(furthest_tip(cue), -landing_tip(cue)), 0.3F) + 1e-3F;
    floats sole = cue->heel + cue->toe + bone(r, THRONG_LEFT_ANKLE, THRONG_LEFT_BALL).x;
    shape.lift = shape.lift + sole * square(at_least(width - magnitude(shape.tip), 0)) /
                                  (4 * width) * ease(0, 0.3F, shape.aloft);
    // A runner's heel flies up behind before the knee comes through.
    shape.lift = shape.lift + running * leg * between(0.08F, 0.45F, cue->sprint) *
                                  ease(0, 0.33F, progress) * (1 - ease(0.25F, 0.75F, progress));
    shape.lag = running * leg * between(0.12F, 0.27F, cue->sprint) * ease(0, 0.3F, progress) *
                (1 - ease(0.4F, 0.88F, progress));
    return shape;
}

// That, as far as the posture wants it, and the posture's own.
KERNEL foot_shape shape_of(const rig *r, int side, vec from_hips) {
    const throng_cue *cue = r->cue;
    const throng_legs_posture *legs = &cue->posture.legs;
    const throng_foot_posture *own = &legs->feet[side];
    foot_shape shape = shape_in_stride(r, side, from_hips);
    floats roll = legs->roll * (1 - legs->free);
    // A foot that steps into the neat stance has to leave the ground, whatever the motion.
    floats swing = most(legs->roll, legs->neat) * (1 - legs->free);
    floats too_short = at_least(cue->seat + 0.08F * cue->leg - cue->rest[THRONG_LEFT_KNEE][2], 0);
    floats lift = most(cue->leg * own->lift, too_short * square(legs->seated));
    shape.tip = roll * shape.tip + own->tip;
    shape.toe_tip = roll * shape.toe_tip + own->toe_tip;
    shape.lift = swing * shape.lift + lift;
    shape.lag = roll * shape.lag;
    shape.aloft = most(swing * shape.aloft, ramp(0, 0.08F, own->lift));
    return shape;
}

// Where the ankle is from its print, with the foot tipped about its heel or its ball.
KERNEL vec rolled_ankle(const rig *r, int leg, foot_shape shape, angle tip, angle toes) {
    const throng_cue *cue = r->cue;
    floats height = cue->rest[leg + ANKLE][2];
    vec ball = bone(r, leg + ANKLE, leg + BALL);
    mask on_ball = positive(shape.tip);
    floats x = pick(on_ball, ball.x, -cue->heel), z = pick(on_ball, ball.z, -height);
    vec ankle = {x - x * tip.c - z * tip.s - shape.lag, splat(0),
                 height + z + x * tip.s - z * tip.c};
    floats droop = pick(less(shape.toe_tip, splat(TURN / 4)),
                        cue->toe * toes.s + cue->rest[leg + BALL][2] * toes.c, cue->toe);
    floats toe = ankle.z - ball.x * tip.s + ball.z * tip.c - droop;
    ankle.z = ankle.z + shape.lift - at_most(toe, 0);
    return ankle;
}

// Returns how far aloft the foot is.
static floats place_foot(rig *r, int side) {
    const throng_cue *cue = r->cue;
    const throng_foot_posture *own = &cue->posture.legs.feet[side];
    int leg = leg_of(side);
    // Offsets turn with the print and not with the body, so that they too stay put.
    angle from_neat = angle_of(r->twists[side] - sign_of(side) * THRONG_NEAT_SPLAY);
    vec ground =
        add(r->prints[side], scale(yawed(flat(own->ahead, own->left), from_neat), cue->leg));
    foot_shape shape = shape_of(r, side, subtract(ground, r->at[THRONG_HIPS]));
    // A swinging foot goes round the other ankle, not through it.
    ground.y =
        ground.y + sign_of(side) * 0.015F * cue->leg * cue->posture.legs.roll * square(shape.aloft);
    floats tilt = cue->feet[side].tilt * (1 - cue->posture.legs.free),
           run = 1 / root(1 + square(tilt));
    rotation lying =
        pitched(yaw(angle_of(r->twists[side] + own->twist)), (angle){run, -tilt * run});
    angle tip = angle_of(shape.tip), toes = angle_of(shape.toe_tip), bank = angle_of(own->bank);
    r->at[leg + ANKLE] = add(ground, rotate(lying, rolled_ankle(r, leg, shape, tip, toes)));
    r->turned[leg + ANKLE] = rolled(pitched(lying, tip), bank);
    r->turned[leg + BALL] = rolled(pitched(lying, toes), bank);
    return shape.aloft;
}

// 1 for legs that may give a little to keep a knee from snapping straight, and 0 for those that
// copy a clip exactly.
KERNEL floats give_of(const throng_cue *cue) {
    return 1 - cue->posture.legs.free * (1 - cue->posture.legs.personal);
}

// Of a leg's length. With give, that is a knee bent by 3.6 degrees.
KERNEL floats straightest(const throng_cue *cue) {
    return between(0.99999F, 0.9995F, give_of(cue));
}

// How far the pelvis must sink for this leg to reach its foot. It starts to sink early, and the
// earlier the more the leg slants, so that the knee straightens gently.
static floats sink_for(const rig *r, int leg, floats aloft) {
    const throng_cue *cue = r->cue;
    vec hip = add(r->at[THRONG_HIPS], rotate(r->turned[THRONG_HIPS], bone(r, THRONG_HIPS, leg)));
    vec span = subtract(hip, r->at[leg + ANKLE]);
    floats reach = straightest(cue) *
                   (length(bone(r, leg, leg + KNEE)) + length(bone(r, leg + KNEE, leg + ANKLE)));
    floats slant = at_most(length2d(span.x, span.y) / reach, 0.7F);
    floats room = root(1 - square(slant)) - span.z / reach;
    // A foot in the air gives way to the pelvis; one on the ground does not.
    room = room + aloft * between(0.06F, 0.4F, cue->running);
    floats width = 1e-5F + give_of(cue) * (0.002F + 0.006F * cue->stepping + 0.06F * slant);
    return -reach * soft_least(room, splat(0), width) * (1 - square(cue->posture.legs.seated));
}

// The rotation that lays a bone along `way`, with the knee's hinge along `hinge`.
KERNEL rotation lay_bone(vec rest, vec way, vec hinge) {
    vec z = opposite(way);
    rotation from = axes_along(unit(opposite(rest)), fixed(0, 1, 0));
    rotation back = {{from.x.x, from.y.x, from.z.x},
                     {from.x.y, from.y.y, from.z.y},
                     {from.x.z, from.y.z, from.z.z}};
    return compose((rotation){cross(hinge, z), hinge, z}, back);
}

// Near full stretch a knee's angle changes without limit, and the leg would snap straight. One in
// the air is free to stop short instead.
KERNEL floats ease_reach(const throng_cue *cue, floats reach, floats aloft) {
    floats freedom = ease(0, 0.35F, aloft) * give_of(cue);
    return soft_least(at_least(reach, 0.15F),
                      straightest(cue) - freedom * between(0.001F, 0.02F, cue->running),
                      1e-5F + freedom * between(0.025F, 0.07F, cue->running));
}

static void join_leg(rig *r, int side, floats aloft) {
    int leg = leg_of(side);
    carry(r, leg, THRONG_HIPS);
    vec thigh = bone(r, leg, leg + KNEE), shin = bone(r, leg + KNEE, leg + ANKLE);
    floats upper = length(thigh), lower = length(shin);
    vec span = subtract(r->at[leg + ANKLE], r->at[leg]), down = unit(span);
    floats distance = (upper + lower) * ease_reach(r->cue, length(span) / (upper + lower), aloft);
    // The knee points between the way of the pelvis and that of the foot.
    vec forwards = unit(cross(down, add(r->turned[THRONG_HIPS].y, r->turned[leg + ANKLE].y)));
    forwards =
        along(forwards, cross(forwards, down), angle_of(r->cue->posture.legs.feet[side].knee));
    vec hinge = cross(forwards, down);
    floats far = (square(distance) + square(upper) - square(lower)) / (2 * distance);
    vec knee =
        add(scale(down, far), scale(forwards, root(at_least(square(upper) - square(far), 0))));
    r->turned[leg] = lay_bone(thigh, unit(knee), hinge);
    attach(r, leg + KNEE, leg, lay_bone(shin, unit(subtract(scale(down, distance), knee)), hinge));
    carry(r, leg + ANKLE, leg + KNEE);
    carry(r, leg + BALL, leg + ANKLE);
}

// Puts the feet on their prints and joins them to the pelvis, which it lowers if a leg is short.
static void pose_legs(rig *r) {
    floats sink[2], aloft[2];
    for (int side = 0; side < 2; side++) {
        aloft[side] = place_foot(r, side);
        sink[side] = sink_for(r, leg_of(side), aloft[side]);
    }
    // A little more than the greater, with no corner where the one overtakes the other. The offset
    // keeps the fourth powers from being denormal, which is slow.
    floats both = length2d(square(sink[0]) + 1e-12F, square(sink[1]) + 1e-12F);
    r->at[THRONG_HIPS].z = r->at[THRONG_HIPS].z - root(both);
    for (int side = 0; side < 2; side++) join_leg(r, side, aloft[side]);
}

#endif
