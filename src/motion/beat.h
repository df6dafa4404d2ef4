// What holds through one piece of a travel. Like footing.h and cadence.h this is a part of gait.c,
// and is inline because it runs for every pose.
#ifndef THRONG_MOTION_BEAT_H
#define THRONG_MOTION_BEAT_H

#include "motion/ground.h"
#include "motion/stride.h"

#define STILL_SPEED 0.12F   // Slower than this, people step only when their feet are left behind.
#define SLOWEST_CLIMB 0.42F // Strides a second, at a tread to each step.

// A piece of a travel, short enough that no foot both lands and lifts in it.
typedef struct beat {
    const throng_travel *travel;
    float elapsed, duration; // Seconds.
    float vx, vy, vz, pace;  // As travelled. The last is the speed over the plan.
    vec body;                // The way it faces.
    vec way;                 // Of a velocity between that and the smoothed, along the body's axes.
    float speed, u;          // Of the same, and the relative speed.
    float moving, neat;      // From 0 to 1.
    float turn;              // Still to be made.
    float stride, lead;      // Metres.
    float cadence;           // Strides a second.
    float first_step;        // Its share of a stride's time.
    bool by_stair, on_stair; // `flight` is a stair, and they are between its ends.
    bool by_treads;          // Each step is a whole number of them.
    bool on_hills;
    throng_flight flight; // If the gait has one.
} beat;

static inline float sign_of(int side) { return side == THRONG_LEFT ? 1.0F : -1.0F; }

static inline bool is_planted(const throng_gait *gait, int side) {
    return foot_phase(gait->phase, side) < gait->duty;
}

// How many treads a step climbs, at `speed` up or down the flight.
static inline int treads_in_step(const throng_gait *gait, const throng_tread *tread,
                                 const throng_flight *flight, float speed) {
    float going = flight->treads.going;
    int needed = 1 + (int)least(speed / (1.9F * FASTEST_CADENCE * going), 8);
    // Somebody who is still slowing down for the stair is in no hurry.
    float inside = least(flight->person.x, flight->length - flight->person.x);
    bool bounds = gait->running > 0.5F || (speed > 3.6F * going && inside > 0.8F);
    return needed == 1 && bounds && 2 * flight->treads.riser < 0.5F * tread->leg ? 2 : needed;
}

// On a stair a step is a whole number of treads, unless they are too deep or crossed too slantwise.
static inline void fit_beat_to_stair(const throng_gait *gait, const throng_tread *tread,
                                     beat *now) {
    const throng_flight *flight = &now->flight;
    now->by_stair = true;
    now->on_stair = flight->person.x > 0 && flight->person.x < flight->length;
    if (!now->on_stair) return;
    float share = fabsf(dot(laid_along(now->body, now->way), flight->uphill));
    float step = flight->treads.going * treads_in_step(gait, tread, flight, share * now->speed);
    now->by_treads =
        step < 0.7F * tread->leg * share || (share > 0.9F && flight->treads.going < 0.36F);
    now->stride = now->by_treads
                      ? least(2 * step / share, now->speed * (1 / SLOWEST_CLIMB))
                      : least(now->stride, 2 * most(0.5F * tread->leg, 0.25F * now->speed));
}

static inline void begin_beat(throng_gait *gait, const throng_tread *tread, beat *now) {
    const throng_travel *travel = now->travel;
    now->vx = travel->vx;
    now->vy = travel->vy;
    now->pace = length2d(now->vx, now->vy);
    now->body = direction(gait->facing);
    now->turn = short_way(travel->heading - gait->facing);
    // Steps lengthen gradually after a start, but shorten at once for a stop.
    float habit =
        square(now->vx) + square(now->vy) > square(gait->vx) + square(gait->vy) ? 0.6F : 0.2F;
    vec velocity = {mix(now->vx, gait->vx, habit), mix(now->vy, gait->vy, habit), 0};
    now->speed = length2d(velocity.x, velocity.y);
    now->way = scale(seen_along(now->body, velocity), 1 / most(now->speed, 1e-6F));
    now->u = relative_speed(tread, now->speed);
    now->moving = fade(0.1F, 0.7F, now->speed);
    // The target is final early in a cross-fade, so that one step of each foot is enough.
    now->neat = slide(0, 0.2F, tread->neat) * slide(0.25F, STILL_SPEED, now->speed);
    now->first_step = first_step_share(tread);
    now->stride = stride_length(gait, tread, now->speed, now->u);
    now->by_stair = now->on_stair = now->by_treads = false;
    now->on_hills = travel->place && throng_is_on_hills(travel);

    if (gait->flight &&
        !(travel->place && throng_flight_of(travel, now->elapsed, gait->flight, &now->flight))) {
        gait->flight = 0;
        gait->slope_x = gait->slope_y = 0;
    }
    if (gait->flight && now->flight.treads.risers) fit_beat_to_stair(gait, tread, now);
    // Going backwards, the toes reach further behind than a heel does ahead.
    now->lead = lead_in(gait, tread, now->stride * (1 + 0.15F * most(-now->way.x, 0)));
    now->vz = travel->vz;
    // What is left of a ride on an escalator or in a lift is no slope.
    if (now->vz != 0 && !gait->flight &&
        (fabsf(now->vz) > STEEPEST * now->pace || (travel->place && throng_is_level(travel))))
        now->vz = 0;
}

#endif
