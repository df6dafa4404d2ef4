// Carries a gait through time: the feet step, and the body follows.
#include "motion/gait.h"

#include "motion/cadence.h"

#define LONGEST_TRAVEL 4.0F // Seconds. Of a longer one, only the end is followed.
#define TURN_RATE 5.0F      // Radians a second.
#define TURN_CHANGE 2.0F    // In that rate, in a tenth of a second. More would fling the arms.
#define MOST_TWIST 1.1F     // Between the body and a planted foot.

// What decays for long enough becomes denormal, and arithmetic on that is very slow. Adding and
// taking away a small number rounds that away.
static float flush(float x) { return x + 1e-7F - 1e-7F; }

static float follow(float x, float target, float share) { return flush(mix(x, target, share)); }

static void step_feet(throng_gait *gait, const throng_tread *tread, beat *now) {
    float advance = now->cadence * now->duration;
    float phase =
        phase_of_time(time_of_phase(gait->phase, now->first_step) + advance, now->first_step);
    // Hurried steps take their time from the stance, or the swing would be a kick.
    float wanted = least(steady_duty(gait, tread, now->u),
                         most(0.8F + tread->duty - 0.15F * now->cadence, 0.55F));
    // Changing more slowly than the phase, the duty never puts a lifted foot back down.
    float change = clamp(wanted - gait->duty, -0.1F, 0.08F);
    float duty = gait->duty + change * least(5 * advance, 1);
    // The foot that is in the air goes first, since the other aims by it.
    int first = leading_foot(gait);
    for (int i = 0; i < 2; i++) {
        int side = first ^ i;
        if (!is_planted(gait, side)) steer_foot(gait, tread, now, side);
        else if (foot_phase(phase, side) >= duty) lift_foot(gait, tread, now, side);
    }
    gait->phase = phase;
    gait->duty = duty;
}

// ---- The ground ----

// Prints are kept relative to the body, so they stay put by moving against it.
static void leave_behind(throng_footprint *print, const beat *now, float turned) {
    print->x -= now->vx * now->duration;
    print->y -= now->vy * now->duration;
    print->z -= now->vz * now->duration;
    print->twist -= turned;
}

static bool is_level(const throng_gait *gait) {
    const throng_footprint *left = &gait->feet[0].to, *right = &gait->feet[1].to;
    return fabsf(gait->slope_x) + fabsf(gait->slope_y) + fabsf(left->z) + fabsf(right->z) +
               fabsf(left->tilt) + fabsf(right->tilt) <
           1e-6F;
}

// A print ahead is a guess from the slope so far, which may end, and it is put right as the body
// comes up to it. One that the body has passed is on ground that is known, and stays.
static void settle_on_ground(throng_footprint *print, const throng_gait *gait, const beat *now) {
    float share = (print->x * now->vx + print->y * now->vy >= 0) * now->duration * (1 / 0.11F);
    print->z = follow(print->z, ground_at(gait, print->x, print->y), share);
    print->tilt = follow(print->tilt, learnt_tilt(gait, now), share);
}

// Travel shows the slope only along its own way, so that is the part which it corrects. Level
// travel is taken to mean level ground.
static void follow_slope(throng_gait *gait, const beat *now) {
    if (now->pace < 0.01F) return;
    float share = least(now->pace * (1 / 0.06F), gait->flight ? 4 : 1 / 0.11F) * now->duration;
    if (now->vz == 0) {
        gait->slope_x = follow(gait->slope_x, 0, share);
        gait->slope_y = follow(gait->slope_y, 0, share);
        return;
    }
    float change = share * (now->vz - ground_at(gait, now->vx, now->vy)) / square(now->pace);
    gait->slope_x = clamp(gait->slope_x + change * now->vx, -STEEPEST, STEEPEST);
    gait->slope_y = clamp(gait->slope_y + change * now->vy, -STEEPEST, STEEPEST);
}

// A shove can outrun the quickest step. The foot is then dragged.
static void keep_in_reach(throng_gait *gait, int side, float leg) {
    throng_footprint *print = &gait->feet[side].to;
    float distance2 = square(print->x) + square(print->y), phase = foot_phase(gait->phase, side);
    // The limit closes in on a swinging foot, so that it does not jump as it lands.
    float reach = leg * (1 + 12 * (float)(phase >= gait->duty) * (1 - phase));
    if (fabsf(print->z) > 0.8F * reach) print->z = copysignf(0.8F * reach, print->z);
    if (distance2 <= square(reach)) return;
    float share = reach / sqrtf(distance2);
    print->x *= share;
    print->y *= share;
}

// ---- The body ----

// How fast the body turns: planted feet hold it back.
static float turn_rate(const throng_gait *gait, const beat *now) {
    float rate = clamp(now->turn * (1 / 0.16F), -TURN_RATE, TURN_RATE);
    rate = clamp(rate, gait->spin - TURN_CHANGE, gait->spin + TURN_CHANGE);
    for (int side = 0; side < 2; side++) {
        float twist = gait->feet[side].to.twist;
        if (fabsf(twist - 0.11F * rate) < MOST_TWIST || !is_planted(gait, side)) continue;
        rate =
            clamp(rate, least(twist - MOST_TWIST, 0) / 0.11F, most(twist + MOST_TWIST, 0) / 0.11F);
    }
    return rate;
}

// Between the heading and the next corner of the way, which the body has yet to turn to.
static float glance_for(const beat *now) {
    vec aim = seen_along(now->body, (vec){now->travel->aim_x, now->travel->aim_y, 0});
    float distance = length2d(aim.x, aim.y);
    if (!(distance > 0.2F && distance < 1e9F)) return clamp(now->turn, -1, 1);
    // Twice the tangent of half the angle is close to the angle, as far as a head turns.
    float bearing = clamp(2 * aim.y / most(distance + aim.x, 1e-3F), -1.2F, 1.2F);
    return clamp(mix(now->turn, bearing, 0.8F * slide(0.2F, 0.8F, distance)), -1, 1);
}

static bool wants_to_run(const throng_gait *gait, float u) {
    // People break into a run at a higher speed than they drop out of one.
    return u > (gait->running > 0.5F ? 0.72F : 0.8F);
}

// 1 while the steps go up a stair, and -1 while they go down.
static float climbing(const throng_gait *gait, const beat *now) {
    if (now->on_hills) return 0;
    if (!gait->flight) return now->vz == 0 ? 0 : copysignf(steepness_as_stair(gait), now->vz);
    const throng_foot *foot = &gait->feet[leading_foot(gait)];
    return foot->rising > 0 ? copysignf(1, foot->to.z - foot->from.z) : 0;
}

// Where the treads hold the body, from its position on the line of the stair. Somebody who stands
// is over their feet. Somebody who climbs keeps low enough to reach the lower foot.
static vec rest_on_treads(const throng_gait *gait, const throng_tread *tread, const beat *now) {
    const throng_footprint *left = &gait->feet[0].to, *right = &gait->feet[1].to;
    float standing = 1 - fade(0.08F, 0.25F, now->speed);
    float along = dot(now->flight.uphill, (vec){left->x + right->x, left->y + right->y, 0}) / 2;
    vec rest = scale(now->flight.uphill, 0.7F * standing * along);
    float low = now->flight.treads.riser * gait->stairs;
    low = least(0.15F * low, 0) - fabsf(low) * most(0.6F - 0.55F * tread->leg, 0);
    for (int side = 0; side < 2; side++) {
        const throng_footprint *print = &gait->feet[side].to;
        float wait = is_planted(gait, side) ? 0.15F : 0.3F;
        float away = square(print->x - wait * now->vx) + square(print->y - wait * now->vy);
        low = least(low, print->z - wait * now->vz + 0.11F * tread->leg - 0.4F * away / tread->leg);
    }
    rest.z = mix(most(low, -0.3F * tread->leg), least(left->z, right->z), standing);
    if (!now->on_stair) rest.z *= fabsf(gait->stairs);
    return rest;
}

static void follow_velocity(throng_gait *gait, const throng_tread *tread, const beat *now,
                            vec rest) {
    float seconds = now->duration, limit = 0.2F * tread->leg;
    gait->slack_x +=
        seconds * (0.7F * (gait->vx - now->vx) + (rest.x - gait->slack_x) * (1 / 0.3F));
    gait->slack_y +=
        seconds * (0.7F * (gait->vy - now->vy) + (rest.y - gait->slack_y) * (1 / 0.3F));
    gait->slack_x = flush(clamp(gait->slack_x, -limit, limit));
    gait->slack_y = flush(clamp(gait->slack_y, -limit, limit));
    gait->slack_z = follow(gait->slack_z, rest.z, seconds * (1 / 0.25F));
    gait->late_vx = follow(gait->late_vx, gait->vx, seconds * (1 / 0.25F));
    gait->late_vy = follow(gait->late_vy, gait->vy, seconds * (1 / 0.25F));
    gait->vx = follow(gait->vx, now->vx, seconds * (1 / 0.2F));
    gait->vy = follow(gait->vy, now->vy, seconds * (1 / 0.2F));
}

// ---- Beats ----

// Every rate is fixed from the state at the start, which is what makes this continuous in duration.
static void advance_beat(throng_gait *gait, const throng_tread *tread, beat *now) {
    begin_beat(gait, tread, now);
    bool still = keeps_still(gait, tread, now);
    float duration = now->duration, turned = turn_rate(gait, now) * duration;
    float stairs = still ? 0 : climbing(gait, now);
    vec rest = now->by_stair ? rest_on_treads(gait, tread, now) : (vec){0, 0, 0};
    bool level = is_level(gait), guessed = !gait->flight && !now->on_hills && !level;
    if (!still) {
        now->cadence = choose_cadence(gait, tread, now);
        step_feet(gait, tread, now);
    }
    for (int side = 0; side < 2; side++) {
        throng_foot *foot = &gait->feet[side];
        if (guessed && !gait->flight) settle_on_ground(&foot->to, gait, now);
        leave_behind(&foot->from, now, turned);
        leave_behind(&foot->to, now, turned);
        keep_in_reach(gait, side, tread->leg);
    }
    gait->facing = short_way(gait->facing + turned);
    gait->spin = flush(gait->spin + (turned - gait->spin * duration) * (1 / 0.1001F));
    gait->turning = flush(gait->turning + (turned - gait->turning * duration) * (1 / 0.2F));
    gait->glance = follow(gait->glance, glance_for(now), duration * (1 / 0.15F));
    follow_velocity(gait, tread, now, rest);
    if (now->vz != 0 || !level) follow_slope(gait, now);
    gait->stairs = follow(gait->stairs, stairs, duration * (1 / 0.15F));
    gait->running = follow(gait->running, wants_to_run(gait, now->u), duration * (1 / 0.22F));
    gait->stepping = follow(gait->stepping, !still, duration * (1 / 0.25F));
    // A mere shuffle hardly disturbs somebody who has settled.
    float unsettling = still ? -0.3F : 0.1F + 2 * least(now->speed, 0.6F);
    gait->settled = clamp(gait->settled - unsettling * duration, 0, 1);
}

static float longest_beat(const throng_gait *gait, const throng_travel *travel) {
    bool fast = gait->duty < 0.5F || square(travel->vx) + square(travel->vy) > 4;
    return fast ? 0.0501F : 0.1001F; // A little over, so that a tick of 0.1 s divides.
}

void throng_gait_advance(throng_gait *gait, const throng_tread *tread, throng_travel travel,
                         float share) {
    float seconds = travel.seconds * share, left = least(seconds, LONGEST_TRAVEL);
    float longest = longest_beat(gait, &travel);
    beat now;
    now.travel = &travel;
    while (left > 0) {
        now.elapsed = seconds - left;
        now.duration = least(left, longest);
        advance_beat(gait, tread, &now);
        left -= now.duration;
    }
}

bool throng_gait_is_even(const throng_gait *before, const throng_gait *after,
                         const throng_travel *travel) {
    bool sets_off = before->stepping < 0.02F && after->phase != before->phase;
    return travel->seconds <= longest_beat(before, travel) && travel->vz == 0 && !before->flight &&
           !after->flight && !sets_off && is_level(before);
}

// ---- First sight ----

static throng_footprint first_print(const throng_gait *gait, const throng_tread *tread,
                                    const beat *now, int side, float strides) {
    vec at = laid_along(now->body, add(landing_spot(gait, tread, now, side),
                                       scale(now->way, strides * now->stride)));
    return (throng_footprint){at.x, at.y, ground_at(gait, at.x, at.y),
                              landing_twist(tread, now, side), learnt_tilt(gait, now)};
}

static void begin_foot(throng_gait *gait, const throng_tread *tread, const beat *now, int side) {
    float phase = foot_phase(gait->phase, side);
    throng_foot *foot = &gait->feet[side];
    foot->from = first_print(gait, tread, now, side, -phase);
    foot->to = first_print(gait, tread, now, side, !is_planted(gait, side) - phase);
    foot->dwell = dwell_of(gait, tread);
    foot->guessed = !gait->flight && !now->on_hills;
    if (foot->guessed) return;
    throng_shoe shoe = shoe_of(gait, tread, side);
    if (now->on_hills) {
        throng_lay_on_hills(now->travel, 0, shoe, &foot->from);
        throng_lay_on_hills(now->travel, 0, shoe, &foot->to);
        return;
    }
    throng_tread_range any = {0, now->flight.treads.risers};
    if (any.highest) {
        throng_fit_to_tread(&now->flight, shoe, any, &foot->from);
        foot->placed = throng_fit_to_tread(&now->flight, shoe, any, &foot->to);
    } else {
        throng_lay_on_ramp(&now->flight, shoe, &foot->from);
        throng_lay_on_ramp(&now->flight, shoe, &foot->to);
    }
    throng_clear_flight(&now->flight, shoe, foot);
}

throng_gait throng_gait_begin(const throng_tread *tread, throng_travel travel, float phase) {
    throng_gait gait = {.facing = wrap(travel.heading)};
    travel.heading = gait.facing;
    float speed = length2d(travel.vx, travel.vy);
    if (speed < STILL_SPEED) {
        travel.vx = travel.vy = travel.vz = speed = 0;
        gait.settled = 1;
    } else {
        gait.phase = phase;
        gait.stepping = 1;
    }
    gait.vx = gait.late_vx = travel.vx;
    gait.vy = gait.late_vy = travel.vy;
    gait.running = wants_to_run(&gait, relative_speed(tread, speed));
    gait.duty = steady_duty(&gait, tread, relative_speed(tread, speed));
    if (speed > 0 && fabsf(travel.vz) <= STEEPEST * speed) {
        gait.slope_x = travel.vz * travel.vx / square(speed);
        gait.slope_y = travel.vz * travel.vy / square(speed);
    }
    beat now = {.travel = &travel};
    if (travel.place) gait.flight = throng_flight_near(&travel, 0, (vec){0, 0, 0}, &now.flight);
    begin_beat(&gait, tread, &now);
    for (int side = 0; side < 2; side++) begin_foot(&gait, tread, &now, side);
    if (now.by_stair) gait.slack_z = rest_on_treads(&gait, tread, &now).z;
    return gait;
}
