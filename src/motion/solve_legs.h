// Feet roll over their prints from heel to toe, and the knees follow by inverse kinematics.
#ifndef THRONG_MOTION_SOLVE_LEGS_H
#define THRONG_MOTION_SOLVE_LEGS_H

#include "motion/solve_rig.h"

#define CLEARANCE 0.039F // Metres, of a swinging foot.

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

// How a foot meets the ground and leaves it.
typedef struct foot_roll {
    floats landing, leaving; // Its tip at those moments.
    floats flight;           // How much it is a runner's on the level, whose heel flies up.
} foot_roll;

// The heel comes first on the level, the whole sole going up a stair, and the toes going down one
// or backwards.
KERNEL foot_roll roll_of(const throng_cue *cue, int side) {
    floats climb = cue->feet[side].climb, stairs = magnitude(cue->stairs);
    floats landing = -20 * at_most(cue->vigour, 1.25F) * cue->manner.foot_roll + 20 * cue->backing;
    landing = mix(mix(landing, splat(-9), cue->running), 13 - 12 * climb, magnitude(climb));
    floats leaving = 12 * cue->stepping + 41 * at_most(cue->vigour, 1.1F) - 22 * cue->backing;
    leaving = mix(leaving * cue->manner.foot_roll, splat(52), cue->running);
    leaving = mix(leaving, splat(34), stairs * (1 - cue->backing));
    return (foot_roll){DEGREE * landing, DEGREE * leaving, cue->running * (1 - magnitude(climb))};
}

// A foot that is left far behind or aside comes up on its toes, wherever it is in its stride.
KERNEL floats stretched_tip(const throng_cue *cue, floats tip, vec from_hips) {
    floats distance = length2d(at_most(from_hips.x, 0), 0.8F * from_hips.y) / cue->leg;
    floats far = ramp_over(between(0.32F, 0.22F, cue->stepping), splat(0.74F), distance);
    return tip + at_least(60 * DEGREE * square(far) - at_least(tip, 0), 0);
}

KERNEL floats tip_in_stance(const throng_cue *cue, foot_roll roll, floats progress) {
    // A heel that lands first slaps the sole down, and toes let the heel down gently.
    floats landing = 1 - clamp(progress * pick(positive(roll.landing), splat(3), splat(5)), 0, 1);
    floats early = most(cue->running, magnitude(cue->stairs));
    floats leaving = ramp_over(between(0.44F, 0.3F, early), splat(1), progress);
    // The heel creeps up while the leg bears all the weight, and flies once the other has landed.
    floats heel = square(leaving) * mix(0.12F + 0.88F * square(leaving), splat(1), early);
    return roll.landing * square(landing) * (2 - landing) + roll.leaving * heel;
}

// The foot goes on tipping after it leaves the ground, as the knee folds.
KERNEL floats furthest_tip(const throng_cue *cue, foot_roll roll) {
    return roll.leaving * mix(splat(1.16F), between(1.5F, 2.1F, cue->sprint), roll.flight);
}

KERNEL floats tip_in_swing(const throng_cue *cue, foot_roll roll, floats progress) {
    floats peak = between(0.12F, 0.33F, roll.flight), furthest = furthest_tip(cue, roll);
    return pick(less(progress, peak), mix(furthest, roll.leaving, square(1 - progress / peak)),
                mix(furthest, roll.landing, smooth(ramp_over(peak, splat(0.97F), progress))));
}

// The roll and swing that footsteps give a foot. `progress` is 0 for one that is down.
KERNEL foot_shape shape_in_stride(const rig *r, int side, vec from_hips) {
    const throng_cue *cue = r->cue;
    floats phase = cue->feet[side].phase, leg = cue->leg;
    floats progress = cue->feet[side].progress;
    foot_roll roll = roll_of(cue, side);
    foot_shape shape;
    shape.tip =
        stretched_tip(cue,
                      pick(less(phase, cue->duty), tip_in_stance(cue, roll, phase / cue->duty),
                           tip_in_swing(cue, roll, progress)),
                      from_hips);
    shape.aloft = 4 * progress * (1 - progress);
    // Going down a stair the foot levels out as it passes the other, which spares the knee.
    shape.tip = shape.tip + 20 * DEGREE * at_most(cue->feet[side].climb, 0) * square(shape.aloft);
    floats straight = ease(0, 0.5F, progress) * ease(1, 0.7F, progress);
    shape.toe_tip = shape.tip * pick(positive(shape.tip), straight, splat(1));
    shape.lift = CLEARANCE * cue->feet[side].clear;
    // As the foot passes level its lowest point changes from toe to heel. This rounds the corner
    // that the ankle's path would have there.
    floats furthest = furthest_tip(cue, roll);
    floats either_way = most(least(furthest, -roll.landing), least(-furthest, roll.landing));
    floats width = clamp(0.9F * either_way, 0, 0.22F) + 1e-3F;
    floats sole = cue->heel + cue->toe + bone(r, THRONG_LEFT_ANKLE, THRONG_LEFT_BALL).x;
    shape.lift = shape.lift + sole * square(at_least(width - magnitude(shape.tip), 0)) /
                                  (4 * width) * ease(0, 0.3F, shape.aloft);
    // A runner's heel flies up behind before the knee comes through.
    shape.lift = shape.lift + roll.flight * leg * between(0.08F, 0.47F, cue->sprint) *
                                  ease(0, 0.3F, progress) * (1 - ease(0.25F, 0.67F, progress));
    shape.lag = roll.flight * leg * between(0.12F, 0.27F, cue->sprint) * ease(0, 0.35F, progress) *
                (1 - ease(0.43F, 0.91F, progress));
    // A walker's foot swings through at an evener pace than its print eases.
    floats level = (1 - cue->running) * (1 - cue->backing) * (1 - magnitude(cue->feet[side].climb));
    shape.lag = shape.lag + level * cue->lead * square(shape.aloft) *
                                (square(shape.aloft) * between(-0.72F, 0.95F, progress) +
                                 between(-0.11F, -0.05F, progress));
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
    floats swing = at_most(most(2.5F * legs->roll, legs->neat), 1) * (1 - legs->free);
    // Thighs slope down a little before the feet leave the ground.
    floats too_short =
        1.35F * at_least(cue->seat - 0.025F * cue->leg - cue->rest[THRONG_LEFT_KNEE][2], 0);
    // A child's swinging foot clears the ground by as much as an adult's.
    floats lift = cue->leg * own->lift + at_least(0.83F - cue->leg, 0) * at_most(own->lift, 0.034F);
    lift = most(lift, too_short * square(legs->seated));
    // A clip that is walked faster than it was made leaves the foot further behind.
    floats copied = (1 - most(legs->personal, legs->roll)) * (1 - most(legs->free, legs->neat));
    shape.tip = roll * shape.tip + mix(own->tip, stretched_tip(cue, own->tip, from_hips), copied);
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

// How far a hip could rise before its leg fell short of the foot, and how gently that is to be
// approached: the more gently the more the leg slants, so that the knee does not snap straight.
typedef struct headroom {
    floats metres, width;
} headroom;

static headroom headroom_of(const rig *r, int leg) {
    const throng_cue *cue = r->cue;
    vec hip = add(r->at[THRONG_HIPS], rotate(r->turned[THRONG_HIPS], bone(r, THRONG_HIPS, leg)));
    vec span = subtract(hip, r->at[leg + ANKLE]);
    floats reach = straightest(cue) *
                   (length(bone(r, leg, leg + KNEE)) + length(bone(r, leg + KNEE, leg + ANKLE)));
    floats slant = at_most(length2d(span.x, span.y) / reach, 0.7F);
    floats width = 0.002F + 0.006F * cue->stepping + 0.06F * slant + 0.05F * magnitude(cue->stairs);
    return (headroom){reach * root(1 - square(slant)) - span.z,
                      reach * (1e-5F + give_of(cue) * width)};
}

KERNEL floats shortfall(headroom room, floats allowance) {
    return -soft_least(room.metres + allowance, splat(0), room.width);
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

// How far a foot may peel off the ground before its time. Were it to hold the pelvis down to the
// last, the pelvis would spring up as it left.
KERNEL floats peel_of(const throng_cue *cue, int side) {
    const throng_legs_posture *legs = &cue->posture.legs;
    floats late =
        smooth(ramp_over(at_most(cue->duty - 0.12F, 0.5F), cue->duty, cue->feet[side].phase));
    return 0.13F * cue->leg * late * ease(0.6F, 0.2F, cue->feet[side].progress) *
           ease(0.02F, 0.4F, cue->stepping) * at_most(2.5F * legs->roll, 1) * (1 - legs->free);
}

// The part of a shortfall that peeling takes up, once the pelvis has sunk by `sunk`. An ordinary
// stride needs none, and only a lunge on the level has any before the other foot is down.
KERNEL floats peeled(const throng_cue *cue, int side, headroom room, floats peel, floats sunk) {
    room.width = 0.015F * cue->leg;
    floats alone = ease(0.58F, 0.48F, cue->feet[side].phase) * (1 - cue->running);
    floats stairs = magnitude(cue->stairs) + square(cue->slope_x) + square(cue->slope_y);
    sunk = most(sunk, (0.03F + alone * (0.055F + 0.3F * stairs)) * cue->leg);
    return shortfall(room, sunk) - shortfall(room, sunk + peel);
}

// Puts the feet on their prints and joins them to the pelvis, which it lowers if a leg is short.
static void pose_legs(rig *r) {
    const throng_cue *cue = r->cue;
    floats sink[2], aloft[2], peel[2];
    headroom rooms[2];
    // Nobody shuffles or turns on straight legs, but a long step back is reached with the toes.
    floats shuffling = ease(0, 0.4F, cue->stepping) * ramp(0.7F, 0, cue->vigour) *
                       cue->posture.legs.personal * (1 - cue->posture.legs.free);
    r->at[THRONG_HIPS].z =
        r->at[THRONG_HIPS].z -
        cue->leg * (0.01F - 0.022F * cue->backing * ramp(0.1F, 0.3F, cue->lead / cue->leg)) *
            shuffling;
    for (int side = 0; side < 2; side++) {
        aloft[side] = place_foot(r, side);
        rooms[side] = headroom_of(r, leg_of(side));
        // A foot in the air gives way to the pelvis; one on the ground does not.
        floats give = smooth(aloft[side]) * cue->leg * between(0.06F, 0.4F, cue->running);
        peel[side] = peel_of(cue, side);
        sink[side] =
            (shortfall(rooms[side], give) - peeled(cue, side, rooms[side], peel[side], give)) *
            (1 - square(cue->posture.legs.seated));
    }
    // A little more than the greater, with no corner where the one overtakes the other. The offset
    // keeps the fourth powers from being denormal, which is slow.
    floats both = root(length2d(square(sink[0]) + 1e-12F, square(sink[1]) + 1e-12F));
    r->at[THRONG_HIPS].z = r->at[THRONG_HIPS].z - both;
    for (int side = 0; side < 2; side++) {
        // These give way straight upwards. Drawn towards the hip, a foot would slide, or hit a
        // riser.
        floats climbing = ease(0, 0.35F, aloft[side]) * magnitude(cue->feet[side].climb);
        vec *ankle = &r->at[leg_of(side) + ANKLE];
        ankle->z = ankle->z + mix(peeled(cue, side, rooms[side], peel[side], both),
                                  shortfall(rooms[side], both - 0.02F * cue->leg), climbing);
        join_leg(r, side, aloft[side]);
    }
}

#endif
