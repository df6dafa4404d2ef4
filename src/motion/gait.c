// Strides are fitted to walks and a run captured by ACCAD (The Ohio State University) and the CMU
// Graphics Lab; docs/motion.md has the measurements.
#include "motion/gait.h"

#include "motion/space.h"

#define GRAVITY 9.81F
#define STILL_SPEED 0.12F    // Slower than this, people step only when their feet are left behind.
#define SLOWEST_CADENCE 0.7F // Strides a second.
#define FASTEST_CADENCE 2.6F
#define LONGEST_TRAVEL 4.0F // Seconds. Of a longer one, only the end is followed.
#define TURN_RATE 5.0F      // Radians a second.
#define MOST_TWIST 1.1F     // Between the body and a planted foot.
#define STEEPEST 1.2F       // Of ground that is walked on. Anything steeper is a ladder or a lift.

// A piece of a travel, short enough that no foot both lands and lifts in it.
typedef struct beat {
    float vx, vy, vz; // As travelled.
    vec velocity;     // Between that and the smoothed velocity, along the body's axes.
    float speed;      // Of `velocity`.
    rotation body;    // From the body's axes to the world's.
    float turn;       // Still to be made.
    float cadence;    // Strides a second.
    float duration;   // Seconds.
} beat;

static float sign_of(int side) { return side == THRONG_LEFT ? 1.0F : -1.0F; }

float throng_relative_speed(const throng_tread *tread, float speed) {
    return speed / sqrtf(GRAVITY * tread->leg);
}

static float stride_length(const throng_gait *gait, const throng_tread *tread, float speed) {
    float u = throng_relative_speed(tread, speed);
    float legs = mix(2.5F * sqrtf(u), 0.8F + 1.7F * u, gait->running);
    // On a stair, this leaves about one tread to a step.
    legs /= 1 + 1.3F * (square(gait->slope_x) + square(gait->slope_y));
    return clamp(legs * tread->leg * tread->stride, speed / FASTEST_CADENCE,
                 speed / SLOWEST_CADENCE);
}

static float steady_duty(const throng_gait *gait, const throng_tread *tread, float speed) {
    float u = throng_relative_speed(tread, speed);
    return mix(most(0.68F - 0.17F * u, 0.55F), clamp(0.44F / (u + 0.3F) + 0.03F, 0.18F, 0.42F),
               gait->running);
}

// The share of the ground covered over a planted foot that lies before the body passes it.
static float lead_share(const throng_gait *gait) { return mix(0.395F, 0.31F, gait->running); }

float throng_gait_lead(const throng_gait *gait, const throng_tread *tread, float speed) {
    return least(lead_share(gait) * gait->duty * stride_length(gait, tread, speed),
                 0.5F * tread->leg);
}

float throng_foot_phase(const throng_gait *gait, int side) {
    if (side == THRONG_LEFT) return gait->phase;
    return gait->phase < 0.5F ? gait->phase + 0.5F : gait->phase - 0.5F;
}

static bool is_planted(const throng_gait *gait, int side) {
    return throng_foot_phase(gait, side) < gait->duty;
}

static throng_footprint mix_prints(throng_footprint a, throng_footprint b, float share) {
    return (throng_footprint){mix(a.x, b.x, share), mix(a.y, b.y, share), mix(a.z, b.z, share),
                              mix(a.twist, b.twist, share), mix(a.tilt, b.tilt, share)};
}

throng_footprint throng_foot_print(const throng_gait *gait, int side) {
    const throng_foot *foot = &gait->feet[side];
    if (is_planted(gait, side)) return foot->to;
    return mix_prints(foot->from, foot->to, ease(gait->duty, 1, throng_foot_phase(gait, side)));
}

static float ground_at(const throng_gait *gait, float x, float y) {
    return gait->slope_x * x + gait->slope_y * y;
}

// Where a foot belongs as it lands, along the body's axes.
static vec landing_spot(const throng_gait *gait, const throng_tread *tread, const beat *now,
                        int side) {
    float moving = ease(0.1F, 0.7F, now->speed);
    float track = mix(tread->stand, tread->track * (1 - 0.3F * gait->running), moving);
    vec spot = {sign_of(side) * tread->stagger * (1 - moving), sign_of(side) * track, 0};
    vec way = unit(now->velocity);
    way.y *= 0.7F; // Legs reach less far sideways.
    return add(spot, scale(way, throng_gait_lead(gait, tread, now->speed)));
}

static float landing_twist(const throng_tread *tread, const beat *now, int side) {
    float splay = tread->toe_out * (1.5F - 0.5F * ease(0.1F, 0.7F, now->speed));
    // The foot on the inside of a turn opens into it; the other must not end up pigeon-toed.
    return sign_of(side) * (splay + clamp(sign_of(side) * now->turn, -0.35F, 0.8F));
}

static throng_footprint aim_foot(const throng_gait *gait, const throng_tread *tread,
                                 const beat *now, int side) {
    float wait = (1 - throng_foot_phase(gait, side)) / now->cadence;
    vec travelled = unrotate(now->body, (vec){now->vx * wait + gait->slack_x / 2,
                                              now->vy * wait + gait->slack_y / 2, 0});
    vec spot = add(landing_spot(gait, tread, now, side), travelled);
    // Feet do not cross, unless the one is well clear ahead of the other.
    const throng_footprint *other = &gait->feet[!side].to;
    vec apart = subtract(spot, unrotate(now->body, (vec){other->x, other->y, 0}));
    float gap = tread->leg * (0.14F - 0.5F * ease(0.3F, 0.8F, fabsf(apart.x) / tread->leg));
    spot.y += sign_of(side) * clamp(gap - sign_of(side) * apart.y, 0, 0.5F * tread->leg);
    spot = rotate(now->body, spot);
    return (throng_footprint){spot.x, spot.y, ground_at(gait, spot.x, spot.y),
                              landing_twist(tread, now, side), 0};
}

// How badly a planted foot needs to step: more than 1 and it does.
static float discomfort(const throng_gait *gait, const throng_tread *tread, const beat *now,
                        int side) {
    vec spot = rotate(now->body, landing_spot(gait, tread, now, side));
    const throng_footprint *print = &gait->feet[side].to;
    return most(length2d(print->x - spot.x, print->y - spot.y) / (0.13F * tread->leg),
                fabsf(print->twist - landing_twist(tread, now, side)) / 0.33F);
}

// Whether the feet stay as they are. If not, and they have been still, picks the foot to go first.
static bool keeps_still(throng_gait *gait, const throng_tread *tread, const beat *now) {
    if (!is_planted(gait, THRONG_LEFT) || !is_planted(gait, THRONG_RIGHT)) return false;
    float left = discomfort(gait, tread, now, THRONG_LEFT);
    float right = discomfort(gait, tread, now, THRONG_RIGHT);
    if (now->speed < STILL_SPEED && most(left, right) < 1) return true;
    // By now nothing in the pose depends on the phase, so it may jump.
    if (gait->stepping < 0.02F) gait->phase = gait->duty - (left > right ? 0.06F : 0.56F);
    return false;
}

// The steady cadence, or a quicker one if a planted foot would otherwise be left out of reach.
static float choose_cadence(const throng_gait *gait, const throng_tread *tread, const beat *now) {
    float stride = stride_length(gait, tread, now->speed);
    // Steps to the side are short, and so come more often.
    float cadence =
        (now->speed + 0.8F * fabsf(now->velocity.y) * (1 - gait->running)) / most(stride, 0.2F);
    cadence = most(cadence, SLOWEST_CADENCE + 0.5F * least(fabsf(now->turn), 1));
    float speed = length2d(now->vx, now->vy);
    if (speed < STILL_SPEED) {
        // After a sudden stop, people are quick to gather their feet.
        float worst = most(discomfort(gait, tread, now, THRONG_LEFT),
                           discomfort(gait, tread, now, THRONG_RIGHT));
        return most(cadence, SLOWEST_CADENCE + 0.6F * ramp(1, 3, worst));
    }
    vec way = {now->vx / speed, now->vy / speed, 0};
    float trail = most(0.6F * tread->leg, 1.1F * (1 - lead_share(gait)) * gait->duty * stride);
    trail = mix(0.36F * tread->leg, trail, most(dot(way, now->body.x), 0));
    for (int side = 0; side < 2; side++) {
        if (!is_planted(gait, side)) continue;
        const throng_footprint *print = &gait->feet[side].to;
        vec from_body = {print->x - gait->slack_x, print->y - gait->slack_y, 0};
        float room = most(trail + dot(from_body, way), 0.02F);
        cadence = most(cadence, (gait->duty - throng_foot_phase(gait, side)) * speed / room);
    }
    return least(cadence, least(1 + 0.7F * most(speed, now->speed) / tread->leg, FASTEST_CADENCE));
}

static void step_feet(throng_gait *gait, const throng_tread *tread, const beat *now) {
    const throng_gait before = *gait;
    float advance = now->cadence * now->duration;
    gait->phase = fraction(gait->phase + advance);
    // Changing more slowly than the phase, the duty never puts a lifted foot back down.
    float change = clamp(steady_duty(gait, tread, now->speed) - gait->duty, -0.08F, 0.08F);
    gait->duty += change * least(5 * advance, 1);
    for (int side = 0; side < 2; side++) {
        throng_foot *foot = &gait->feet[side];
        if (!is_planted(&before, side)) {
            // A foot that is about to land is committed: a late change of aim would be a jerk.
            float phase = throng_foot_phase(&before, side);
            float freedom = 1 - ease(0.45F, 0.9F, ramp(before.duty, 1, phase));
            float seconds = least(now->duration, (1 - phase) / now->cadence);
            foot->to = mix_prints(foot->to, aim_foot(&before, tread, now, side),
                                  freedom * seconds / 0.11F);
        } else if (!is_planted(gait, side)) {
            *foot = (throng_foot){foot->to, aim_foot(&before, tread, now, side)};
        }
    }
}

// How fast the body turns: planted feet hold it back.
static float turn_rate(const throng_gait *gait, const beat *now) {
    float rate = clamp(now->turn / 0.16F, -TURN_RATE, TURN_RATE);
    for (int side = 0; side < 2; side++) {
        if (!is_planted(gait, side)) continue;
        float twist = gait->feet[side].to.twist;
        rate =
            clamp(rate, least(twist - MOST_TWIST, 0) / 0.11F, most(twist + MOST_TWIST, 0) / 0.11F);
    }
    return rate;
}

// Prints are kept relative to the body, so they stay put by moving against it.
static void leave_behind(throng_footprint *print, const beat *now, float turned) {
    print->x -= now->vx * now->duration;
    print->y -= now->vy * now->duration;
    print->z -= now->vz * now->duration;
    print->twist -= turned;
}

// A print ahead is a guess from the slope so far, which may end, and it is put right as the body
// comes up to it. One that the body has passed is on ground that is known, and stays.
static void settle_on_ground(throng_footprint *print, const throng_gait *gait, const beat *now) {
    if (print->x * now->vx + print->y * now->vy < 0) return;
    print->z = mix(print->z, ground_at(gait, print->x, print->y), now->duration / 0.11F);
}

// Travel shows the slope only along its own way, so that is the part which it corrects. Level
// travel is taken to mean level ground.
static void follow_slope(throng_gait *gait, const beat *now) {
    float speed = length2d(now->vx, now->vy);
    if (speed < 0.01F) return;
    float share = least(speed / 0.06F, 1 / 0.11F) * now->duration;
    if (now->vz == 0) {
        gait->slope_x *= 1 - share;
        gait->slope_y *= 1 - share;
        return;
    }
    float change = share * (now->vz - ground_at(gait, now->vx, now->vy)) / square(speed);
    gait->slope_x = clamp(gait->slope_x + change * now->vx, -STEEPEST, STEEPEST);
    gait->slope_y = clamp(gait->slope_y + change * now->vy, -STEEPEST, STEEPEST);
}

// A shove can outrun the quickest step. The foot is then dragged.
static void keep_in_reach(throng_footprint *print, float reach) {
    print->z = clamp(print->z, -0.5F * reach, 0.5F * reach);
    float distance = length2d(print->x, print->y);
    if (distance <= reach) return;
    print->x *= reach / distance;
    print->y *= reach / distance;
}

static bool wants_to_run(const throng_gait *gait, const throng_tread *tread, float speed) {
    // People break into a run at a higher speed than they drop out of one.
    return throng_relative_speed(tread, speed) > (gait->running > 0.5F ? 0.72F : 0.8F);
}

static beat beat_of(const throng_gait *gait, throng_travel travel, float duration) {
    beat now = {.vx = travel.vx, .vy = travel.vy, .body = yaw(gait->facing), .duration = duration};
    if (fabsf(travel.vz) <= STEEPEST * length2d(travel.vx, travel.vy)) now.vz = travel.vz;
    // Steps lengthen gradually after a start, but shorten at once for a stop.
    float habit = length2d(travel.vx, travel.vy) > length2d(gait->vx, gait->vy) ? 0.6F : 0.2F;
    vec velocity = {mix(travel.vx, gait->vx, habit), mix(travel.vy, gait->vy, habit), 0};
    now.velocity = unrotate(now.body, velocity);
    now.speed = length(velocity);
    now.turn = wrap(travel.heading - gait->facing);
    return now;
}

static void follow_velocity(throng_gait *gait, const throng_tread *tread, const beat *now) {
    float seconds = now->duration, limit = 0.2F * tread->leg;
    gait->slack_x =
        clamp(gait->slack_x + seconds * (0.7F * (gait->vx - now->vx) - gait->slack_x / 0.3F),
              -limit, limit);
    gait->slack_y =
        clamp(gait->slack_y + seconds * (0.7F * (gait->vy - now->vy) - gait->slack_y / 0.3F),
              -limit, limit);
    gait->late_vx = mix(gait->late_vx, gait->vx, seconds / 0.25F);
    gait->late_vy = mix(gait->late_vy, gait->vy, seconds / 0.25F);
    gait->vx = mix(gait->vx, now->vx, seconds / 0.2F);
    gait->vy = mix(gait->vy, now->vy, seconds / 0.2F);
}

// Every rate is fixed from the state at the start, which is what makes this continuous in duration.
static void advance_beat(throng_gait *gait, const throng_tread *tread, throng_travel travel,
                         float duration) {
    beat now = beat_of(gait, travel, duration);
    bool still = keeps_still(gait, tread, &now);
    float turned = turn_rate(gait, &now) * duration;
    if (!still) {
        now.cadence = choose_cadence(gait, tread, &now);
        step_feet(gait, tread, &now);
    }
    for (int side = 0; side < 2; side++) {
        settle_on_ground(&gait->feet[side].to, gait, &now);
        leave_behind(&gait->feet[side].from, &now, turned);
        leave_behind(&gait->feet[side].to, &now, turned);
        if (is_planted(gait, side)) keep_in_reach(&gait->feet[side].to, tread->leg);
    }
    gait->facing = wrap(gait->facing + turned);
    gait->turning += (turned - gait->turning * duration) / 0.2F;
    gait->glance = mix(gait->glance, clamp(now.turn, -1, 1), duration / 0.15F);
    follow_velocity(gait, tread, &now);
    follow_slope(gait, &now);
    gait->running = mix(gait->running, wants_to_run(gait, tread, now.speed), duration / 0.22F);
    gait->stepping = mix(gait->stepping, !still, duration / 0.25F);
    // A mere shuffle hardly disturbs somebody who has settled.
    float unsettling = still ? -0.3F : 0.1F + 2 * least(now.speed, 0.6F);
    gait->settled = clamp(gait->settled - unsettling * duration, 0, 1);
}

void throng_gait_advance(throng_gait *gait, const throng_tread *tread, throng_travel travel,
                         float share) {
    float left = least(travel.seconds * share, LONGEST_TRAVEL);
    bool fast = gait->duty < 0.5F || length2d(travel.vx, travel.vy) > 2;
    float longest = fast ? 0.0501F : 0.1001F; // A little over, so that a tick of 0.1 s divides.
    while (left > 0) {
        float duration = least(left, longest);
        advance_beat(gait, tread, travel, duration);
        left -= duration;
    }
}

throng_gait throng_gait_begin(const throng_tread *tread, throng_travel travel, float phase) {
    throng_gait gait = {.facing = wrap(travel.heading)};
    float speed = length2d(travel.vx, travel.vy);
    if (speed < STILL_SPEED) {
        travel.vx = travel.vy = speed = 0;
        gait.settled = 1;
    } else {
        gait.phase = phase;
        gait.stepping = 1;
    }
    gait.vx = gait.late_vx = travel.vx;
    gait.vy = gait.late_vy = travel.vy;
    gait.running = wants_to_run(&gait, tread, speed);
    gait.duty = steady_duty(&gait, tread, speed);
    beat now = beat_of(&gait, travel, 0);
    if (speed > 0) {
        gait.slope_x = now.vz * travel.vx / square(speed);
        gait.slope_y = now.vz * travel.vy / square(speed);
    }
    vec stride = scale(unit((vec){travel.vx, travel.vy, 0}), stride_length(&gait, tread, speed));
    for (int side = 0; side < 2; side++) {
        vec last = subtract(rotate(now.body, landing_spot(&gait, tread, &now, side)),
                            scale(stride, throng_foot_phase(&gait, side)));
        vec next = is_planted(&gait, side) ? last : add(last, stride);
        float twist = landing_twist(tread, &now, side);
        gait.feet[side] =
            (throng_foot){{last.x, last.y, ground_at(&gait, last.x, last.y), twist, 0},
                          {next.x, next.y, ground_at(&gait, next.x, next.y), twist, 0}};
    }
    return gait;
}
