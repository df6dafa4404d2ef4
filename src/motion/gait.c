// When feet lift and land, and how the body follows.
#include "motion/gait.h"

#include "motion/footing.h"

#define STILL_SPEED 0.12F   // Slower than this, people step only when their feet are left behind.
#define LONGEST_TRAVEL 4.0F // Seconds. Of a longer one, only the end is followed.
#define TURN_RATE 5.0F      // Radians a second.
#define MOST_TWIST 1.1F     // Between the body and a planted foot.
#define SLOWEST_CLIMB 0.42F // Strides a second, at a tread to each step.

// What decays for long enough becomes denormal, and arithmetic on that is very slow. Adding and
// taking away a small number rounds it to zero first.
static float flush(float x) { return x + 1e-12F - 1e-12F; }

static float follow(float x, float target, float share) { return flush(mix(x, target, share)); }

// ---- Timing ----

static float worst_discomfort(const throng_gait *gait, const throng_tread *tread, const beat *now) {
    return most(discomfort(gait, tread, now, THRONG_LEFT),
                discomfort(gait, tread, now, THRONG_RIGHT));
}

// Whether the feet stay as they are. If not, and they have been still, picks the foot to go first.
static bool keeps_still(throng_gait *gait, const throng_tread *tread, const beat *now) {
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
static int leading_foot(const throng_gait *gait) {
    float since_lift = gait->phase - gait->duty;
    return since_lift >= 0 ? since_lift >= 0.5F : since_lift >= -0.5F;
}

// The steps are given, so the timing is what adapts: it brings the body up to each as it lands.
static float cadence_on_treads(const throng_gait *gait, const beat *now, float cadence) {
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
static float choose_cadence(const throng_gait *gait, const throng_tread *tread, const beat *now) {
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

static void step_feet(throng_gait *gait, const throng_tread *tread, beat *now) {
    float advance = now->cadence * now->duration;
    float phase =
        phase_of_time(time_of_phase(gait->phase, now->first_step) + advance, now->first_step);
    // Changing more slowly than the phase, the duty never puts a lifted foot back down.
    float wanted = steady_duty(gait, tread, now->u);
    // Hurried steps take their time from the stance, or the swing would be a kick.
    wanted = least(wanted, most(0.8F + tread->duty - 0.15F * now->cadence, 0.55F));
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
               fabsf(left->tilt) + fabsf(right->tilt) ==
           0;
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
static void keep_in_reach(throng_footprint *print, float reach) {
    print->z = clamp(print->z, -0.8F * reach, 0.8F * reach);
    float distance2 = square(print->x) + square(print->y);
    if (distance2 <= square(reach)) return;
    float share = reach / sqrtf(distance2);
    print->x *= share;
    print->y *= share;
}

// ---- The body ----

// How fast the body turns: planted feet hold it back.
static float turn_rate(const throng_gait *gait, const beat *now) {
    float rate = clamp(now->turn * (1 / 0.16F), -TURN_RATE, TURN_RATE);
    for (int side = 0; side < 2; side++) {
        float twist = is_planted(gait, side) ? gait->feet[side].to.twist : 0;
        rate = clamp(rate, least(twist - MOST_TWIST, 0) * (1 / 0.11F),
                     most(twist + MOST_TWIST, 0) * (1 / 0.11F));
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

// On a stair a step is a whole number of treads, unless they are too deep or crossed too slantwise.
static void fit_beat_to_stair(const throng_gait *gait, const throng_tread *tread, beat *now) {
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

// Every rate is fixed from the state at the start, which is what makes this continuous in duration.
static void advance_beat(throng_gait *gait, const throng_tread *tread, beat *now) {
    begin_beat(gait, tread, now);
    bool still = keeps_still(gait, tread, now);
    float duration = now->duration, turned = turn_rate(gait, now) * duration;
    float stairs = still ? 0 : climbing(gait, now);
    vec rest = now->by_stair ? rest_on_treads(gait, tread, now) : (vec){0, 0, 0};
    bool guessed = !gait->flight && !is_level(gait);
    if (!still) {
        now->cadence = choose_cadence(gait, tread, now);
        step_feet(gait, tread, now);
    }
    for (int side = 0; side < 2; side++) {
        throng_foot *foot = &gait->feet[side];
        if (guessed && !gait->flight) settle_on_ground(&foot->to, gait, now);
        leave_behind(&foot->from, now, turned);
        leave_behind(&foot->to, now, turned);
        float to_go = is_planted(gait, side) ? 0 : 1 - foot_phase(gait->phase, side);
        keep_in_reach(&foot->to, tread->leg * (1 + 12 * to_go));
    }
    gait->facing = short_way(gait->facing + turned);
    gait->turning = flush(gait->turning + (turned - gait->turning * duration) * (1 / 0.2F));
    gait->glance = follow(gait->glance, glance_for(now), duration * (1 / 0.15F));
    follow_velocity(gait, tread, now, rest);
    follow_slope(gait, now);
    gait->stairs = follow(gait->stairs, stairs, duration * (1 / 0.15F));
    gait->running = follow(gait->running, wants_to_run(gait, now->u), duration * (1 / 0.22F));
    gait->stepping = follow(gait->stepping, !still, duration * (1 / 0.25F));
    // A mere shuffle hardly disturbs somebody who has settled.
    float unsettling = still ? -0.3F : 0.1F + 2 * least(now->speed, 0.6F);
    gait->settled = clamp(gait->settled - unsettling * duration, 0, 1);
}

void throng_gait_advance(throng_gait *gait, const throng_tread *tread, throng_travel travel,
                         float share) {
    float seconds = travel.seconds * share, left = least(seconds, LONGEST_TRAVEL);
    bool fast = gait->duty < 0.5F || square(travel.vx) + square(travel.vy) > 4;
    float longest = fast ? 0.0501F : 0.1001F; // A little over, so that a tick of 0.1 s divides.
    beat now;
    now.travel = &travel;
    while (left > 0) {
        now.elapsed = seconds - left;
        now.duration = least(left, longest);
        advance_beat(gait, tread, &now);
        left -= now.duration;
    }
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
    foot->guessed = !gait->flight;
    if (foot->guessed) return;
    throng_shoe shoe = shoe_of(gait, tread, side);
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
