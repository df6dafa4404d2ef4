// Where a foot is to land.
#ifndef THRONG_MOTION_FOOTING_H
#define THRONG_MOTION_FOOTING_H

#include "motion/beat.h"
#include "motion/posture.h"

static inline float ground_at(const throng_gait *gait, float x, float y) {
    return gait->slope_x * x + gait->slope_y * y;
}

static inline throng_shoe shoe_of(const throng_gait *gait, const throng_tread *tread, int side) {
    return (throng_shoe){tread->heel, tread->toe, gait->facing, sign_of(side)};
}

// Where a foot belongs as it lands, along the body's axes.
static inline vec landing_spot(const throng_gait *gait, const throng_tread *tread, const beat *now,
                               int side) {
    // Only steps that go forwards can be put in a line.
    float line = now->moving * most(now->way.x, 0.3F * fabsf(now->way.x));
    float stand = mix(tread->stand, THRONG_NEAT_STAND * tread->leg, now->neat);
    float track = mix(stand, tread->track * (1 - 0.3F * gait->running), line);
    float stagger = tread->stagger * (1 - now->moving) * (1 - now->neat);
    // Legs reach less far sideways.
    return (vec){sign_of(side) * stagger + now->way.x * now->lead,
                 sign_of(side) * track + 0.7F * now->way.y * now->lead, 0};
}

static inline float landing_twist(const throng_tread *tread, const beat *now, int side) {
    float splay = mix(tread->toe_out * (1.5F - 0.5F * now->moving), THRONG_NEAT_SPLAY, now->neat);
    // The foot on the inside of a turn opens into it; the other must not end up pigeon-toed.
    return sign_of(side) * (splay + clamp(sign_of(side) * now->turn, -0.35F, 0.8F));
}

// Seconds until a foot next lands.
static inline float wait_for(const throng_gait *gait, const beat *now, int side) {
    float landing = side == THRONG_LEFT ? 1 : now->first_step + (gait->phase >= 0.5F);
    return (landing - time_of_phase(gait->phase, now->first_step)) / now->cadence;
}

// Along the body's axes.
static inline vec from_other_foot(const throng_gait *gait, const beat *now, int side, float x,
                                  float y) {
    const throng_footprint *other = &gait->feet[!side].to;
    return seen_along(now->body, (vec){x - other->x, y - other->y, 0});
}

static inline throng_footprint aim_foot(const throng_gait *gait, const throng_tread *tread,
                                        const beat *now, int side, float wait) {
    float slack = 0.5F * (1 - now->neat);
    vec spot = laid_along(now->body, landing_spot(gait, tread, now, side));
    spot.x += now->vx * wait + slack * gait->slack_x;
    spot.y += now->vy * wait + slack * gait->slack_y;
    // Feet do not cross, unless the one is well clear ahead of the other.
    vec apart = from_other_foot(gait, now, side, spot.x, spot.y);
    float gap = tread->leg * (0.14F - 0.5F * fade(0.3F, 0.8F, fabsf(apart.x) * (1 / tread->leg)));
    float out = sign_of(side) * clamp(gap - sign_of(side) * apart.y, 0, 0.5F * tread->leg);
    spot = add(spot, laid_along(now->body, (vec){0, out, 0}));
    return (throng_footprint){spot.x, spot.y, ground_at(gait, spot.x, spot.y),
                              landing_twist(tread, now, side), 0};
}

// A slope that has only been learnt is taken for a ramp if it is gentle, and else for a stair.
static inline float steepness_as_stair(const throng_gait *gait) {
    return fade(square(0.25F), square(0.4F), square(gait->slope_x) + square(gait->slope_y));
}

static inline float learnt_tilt(const throng_gait *gait, const beat *now) {
    return ground_at(gait, now->body.x, now->body.y) * (1 - steepness_as_stair(gait));
}

// Bows a swing out by as much as it takes to go round the other foot.
static inline vec way_round(const throng_gait *gait, const throng_tread *tread, const beat *now,
                            int side) {
    const throng_foot *foot = &gait->feet[side];
    vec middle = from_other_foot(gait, now, side, (foot->from.x + foot->to.x) * 0.5F,
                                 (foot->from.y + foot->to.y) * 0.5F);
    float out = clamp(0.145F * tread->leg - sign_of(side) * middle.y, 0, 0.2F * tread->leg);
    return laid_along(now->body, (vec){0, sign_of(side) * out, 0});
}

// Looks for a flight, unless a foot is still on the last one.
static inline void find_flight(throng_gait *gait, beat *now, const throng_footprint *aim) {
    for (int side = 0; gait->flight && side < 2; side++) {
        float height = throng_on_flight(&now->flight, &gait->feet[side].to).z;
        if (height > 0.002F && height < now->flight.rise - 0.002F) return;
    }
    gait->flight =
        throng_flight_near(now->travel, now->elapsed, (vec){aim->x, aim->y, 0}, &now->flight);
}

// The treads that a foot aimed at `aim` may land on.
static inline throng_tread_range choose_treads(const throng_gait *gait, const throng_tread *tread,
                                               const beat *now, int side,
                                               const throng_footprint *aim) {
    const throng_flight *flight = &now->flight;
    const throng_footprint *other = &gait->feet[!side].to;
    float speed = dot(flight->uphill, (vec){now->vx, now->vy, 0}), going = flight->treads.going;
    float target = throng_on_flight(flight, aim).x, way = copysignf(1, speed);
    int from = throng_tread_under(flight, other), step = 1;
    float body = target - way * now->lead; // As the foot lands.
    if (now->on_stair || gait->running > 0.5F) {
        step = treads_in_step(gait, tread, flight, fabsf(speed));
    } else {
        // People slow down as they reach a stair, and shorten a step rather than lunge for it.
        if (body < -0.15F * going || body > flight->length + 0.15F * going) step = 0;
        body = mix(flight->person.x, body, 0.7F);
    }
    // However the feet have fallen behind, they make for somewhere within reach.
    int here = throng_tread_at(flight->treads, body);
    throng_tread_range range = {from - step < here ? from - step : here,
                                from + step > here ? from + step : here};
    // Somebody who keeps going does not put both feet on one tread.
    float gain = way * (target - throng_on_flight(flight, other).x);
    if (now->by_treads && fabsf(speed) > 0.25F && gain > 0.1F * going) {
        if (speed > 0 && from < flight->treads.risers) range.lowest = from + 1;
        if (speed < 0 && from > 0) range.highest = from - 1;
    }
    return range;
}

static inline void step_onto_flight(throng_gait *gait, const throng_tread *tread, const beat *now,
                                    int side) {
    const throng_flight *flight = &now->flight;
    throng_foot *foot = &gait->feet[side];
    throng_shoe shoe = shoe_of(gait, tread, side);
    if (flight->treads.risers)
        foot->placed = throng_fit_to_tread(
            flight, shoe, choose_treads(gait, tread, now, side, &foot->to), &foot->to);
    else throng_lay_on_ramp(flight, shoe, &foot->to);
    throng_clear_flight(flight, shoe, foot);
}

// A foot that moved off at once would skim the ground. The first of a walk leaves a straight knee,
// and takes longer. A clip has its own way of leaving it.
static inline float dwell_of(const throng_gait *gait, const throng_tread *tread) {
    return (mix(0.05F, 0.03F, gait->running) + 0.06F * square(1 - gait->stepping)) *
           slide(0, 0.4F, tread->roll);
}

static inline void lift_foot(throng_gait *gait, const throng_tread *tread, beat *now, int side) {
    throng_footprint aim = aim_foot(gait, tread, now, side, wait_for(gait, now, side));
    aim.tilt = learnt_tilt(gait, now);
    if (now->travel->place) find_flight(gait, now, &aim);
    throng_foot *foot = &gait->feet[side];
    *foot = (throng_foot){.from = foot->to,
                          .to = aim,
                          .dwell = dwell_of(gait, tread),
                          .guessed = !gait->flight && !now->on_hills};
    vec bow = way_round(gait, tread, now, side);
    foot->bow_x = bow.x;
    foot->bow_y = bow.y;
    if (gait->flight) step_onto_flight(gait, tread, now, side);
    if (now->on_hills)
        throng_lay_on_hills(now->travel, now->elapsed, shoe_of(gait, tread, side), &foot->to);
}

static inline void steer_foot(throng_gait *gait, const throng_tread *tread, const beat *now,
                              int side) {
    throng_foot *foot = &gait->feet[side];
    // A foot that is about to land is committed: a late change of aim would be a jerk.
    float freedom = 1 - fade(0.45F, 0.9F, ramp(gait->duty, 1, foot_phase(gait->phase, side)));
    float wait = wait_for(gait, now, side);
    float share = freedom * least(now->duration, wait) * (1 / 0.11F);
    throng_footprint aim = aim_foot(gait, tread, now, side, wait);
    aim.tilt = learnt_tilt(gait, now);
    if (fabsf(now->turn) > 0.1F && !foot->placed) {
        vec bow = way_round(gait, tread, now, side);
        foot->bow_x = mix(foot->bow_x, bow.x, share);
        foot->bow_y = mix(foot->bow_y, bow.y, share);
    }
    bool treads = gait->flight && now->flight.treads.risers;
    if (treads) throng_keep_to_tread(&now->flight, shoe_of(gait, tread, side), foot, &aim);
    else if (foot->placed) return; // The other foot has gone on to another flight.
    foot->to = throng_mix_prints(&foot->to, &aim, share);
    if (gait->flight && !treads)
        throng_lay_on_ramp(&now->flight, shoe_of(gait, tread, side), &foot->to);
    if (now->on_hills)
        throng_lay_on_hills(now->travel, now->elapsed, shoe_of(gait, tread, side), &foot->to);
}

// How badly a planted foot needs to step: more than 1 and it does.
static inline float discomfort(const throng_gait *gait, const throng_tread *tread, const beat *now,
                               int side) {
    const throng_foot *foot = &gait->feet[side];
    vec spot = laid_along(now->body, landing_spot(gait, tread, now, side));
    vec off = {foot->to.x - spot.x, foot->to.y - spot.y, 0};
    float twist = fabsf(foot->to.twist - landing_twist(tread, now, side)), neat = now->neat;
    if (now->by_stair && foot->placed) {
        // Another step would put the foot in the same place.
        off = seen_along(now->flight.uphill, off);
        off.x = most(fabsf(off.x) - 0.4F * (tread->heel + tread->toe) - 0.035F, 0);
        off.y = most(
            fabsf(off.y) - most(fabsf(now->flight.person.y) + 0.3F - now->flight.half_width, 0), 0);
        twist = most(twist - 0.4F, 0);
        neat = 0;
    }
    return most(length2d(off.x, off.y) / (mix(0.13F, 0.012F, neat) * tread->leg),
                twist / mix(0.33F, 0.035F, neat));
}

#endif
