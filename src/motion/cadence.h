// Whether somebody steps, and how quickly.
#ifndef THRONG_MOTION_CADENCE_H
#define THRONG_MOTION_CADENCE_H

#include "motion/footing.h"

static inline float worst_discomfort(const throng_gait *gait, const throng_tread *tread,
                                     const beat *now) {
    return most(discomfort(gait, tread, now, THRONG_LEFT),
                discomfort(gait, tread, now, THRONG_RIGHT));
}

// Whether the feet stay as they are. If not, and they have been still, picks the foot to go first.
static inline bool keeps_still(throng_gait *gait, const throng_tread *tread, const beat *now) {
    if (now->speed >= STILL_SPEED && gait->stepping >= 0.02F) return false;
    if (!is_planted(gait, THRONG_LEFT) || !is_planted(gait, THRONG_RIGHT)) return false;
    float left = discomfort(gait, tread, now, THRONG_LEFT);
    float right = discomfort(gait, tread, now, THRONG_RIGHT);
    if (now->speed < STILL_SPEED && most(left, right) < 1) return true;
    if (gait->stepping >= 0.02F) return false;
    // A step to the side, or a turn, starts with the foot on that side, and a walk with the rear
    // one.
    float lead = from_other_foot(gait, now, THRONG_LEFT, gait->feet[0].to.x, gait->feet[0].to.y).x;
    left += 3 * now->speed * (now->way.y - 10 * lead * now->way.x) + 2 * now->turn;
    // By now nothing in the pose depends on the phase, so it may jump.
    gait->phase = gait->duty - (left > right ? 0 : 0.5F) - least(0.09F, 0.8F * (gait->duty - 0.5F));
    return false;
}

// The foot that lifted last.
static inline int leading_foot(const throng_gait *gait) {
    float since_lift = gait->phase - gait->duty;
    return since_lift >= 0 ? since_lift >= 0.5F : since_lift >= -0.5F;
}

// The steps are given, so the timing is what adapts: it brings the body up to each as it lands.
static inline float cadence_on_treads(const throng_gait *gait, const beat *now, float cadence) {
    int side = leading_foot(gait);
    const throng_foot *foot = &gait->feet[side];
    if (foot->rising == 0 || now->pace < STILL_SPEED) return cadence;
    float strides = !is_planted(gait, side) - foot_phase(gait->phase, side);
    vec way = {now->vx / now->pace, now->vy / now->pace, 0};
    float early = dot(way, (vec){foot->to.x, foot->to.y, 0}) - now->lead - strides * now->stride;
    float square_on = square(dot(way, now->flight.uphill));
    return cadence * (1 - square_on * clamp(2.4F * early / now->stride, -0.6F, 0.35F));
}

// The steady cadence, or a quicker one if a planted foot would otherwise be left out of reach.
static inline float choose_cadence(const throng_gait *gait, const throng_tread *tread,
                                   const beat *now) {
    // Steps to the side and backwards are short, and so come more often.
    float awkward = (0.8F * fabsf(now->way.y) + 0.25F * most(-now->way.x, 0)) * (1 - gait->running);
    float cadence = now->speed * (1 + awkward) / most(now->stride, 0.2F);
    // A shuffle is made of short, quick steps, and not of slow ones.
    float slowest = SLOWEST_CADENCE + 0.2F * (1 - now->moving);
    if (now->on_stair) slowest = mix(slowest, SLOWEST_CLIMB, fade(0.15F, 0.22F, now->speed));
    cadence = most(cadence, slowest + 0.4F * least(fabsf(now->turn), 1));
    if (now->pace < STILL_SPEED) {
        // After a sudden stop, people are quick to gather their feet.
        float haste = most(slide(1, 3, worst_discomfort(gait, tread, now)), now->neat);
        return most(cadence, slowest + 0.45F * haste);
    }
    float steady = cadence;
    if (now->by_stair) cadence = cadence_on_treads(gait, now, cadence);
    float per_pace = 1 / now->pace;
    vec way = {now->vx * per_pace, now->vy * per_pace, 0};
    float trail = most(0.6F * tread->leg, 1.1F * (1 - lead_share(gait)) * gait->duty * now->stride *
                                              (1 + fabsf(2 * now->first_step - 1)));
    trail = mix(0.36F * tread->leg, trail, most(dot(way, now->body), 0));
    // A foot that is left behind on the way up a stair is also left below.
    if (now->on_stair)
        trail = mix(trail, 0.2F * tread->leg + 0.22F * now->stride,
                    slide(0, 0.6F, dot(way, now->flight.uphill)));
    for (int side = 0; side < 2; side++) {
        const throng_footprint *print = &gait->feet[side].to;
        vec from_body = {print->x - gait->slack_x, print->y - gait->slack_y, 0};
        // A foot that points aside gains less by rising on its toes.
        float askew = 0.12F * tread->leg * least(square(print->twist), 1);
        float room = most(trail - askew + dot(from_body, way), 0.02F);
        // For a foot in the air this is negative.
        float needed = (gait->duty - foot_phase(gait->phase, side)) * now->pace;
        if (needed > cadence * room) cadence = needed / room;
    }
    float quickest = 1 + 0.7F * most(now->pace, now->speed) * (1 / tread->leg);
    // Feet may lag on the way down, where that leaves them in reach, but not on the way up.
    if (now->on_stair)
        quickest = now->vz < 0 ? most(1.5F, 0.95F * steady) : most(quickest, 1.2F * steady);
    return least(cadence, least(quickest, FASTEST_CADENCE));
}

#endif
