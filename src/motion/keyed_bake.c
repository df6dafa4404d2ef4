// Turns the curves of a keyed motion into a table of postures.
#include <string.h>

#include "base/memory.h"
#include "motion/keyed.h"
#include "motion/solve.h"
#include "motion/space.h"

#define ROWS_A_SECOND 40
#define CLEAR 0.05F  // Legs above the ground.
#define TIPTOE 0.05F // Legs, by which the hips are above rest as a jumper's toes leave the ground.

typedef struct quaternion {
    float x, y, z, w;
} quaternion;

static quaternion product(quaternion a, quaternion b) {
    return (quaternion){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                        a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                        a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
                        a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

static quaternion about(vec axis, float angle) {
    if (angle == 0) return (quaternion){.w = 1};
    axis = scale(axis, sinf(angle / 2));
    return (quaternion){axis.x, axis.y, axis.z, cosf(angle / 2)};
}
static quaternion about_x(float angle) { return about((vec){1, 0, 0}, angle); }
static quaternion about_y(float angle) { return about((vec){0, 1, 0}, angle); }
static quaternion about_z(float angle) { return about((vec){0, 0, 1}, angle); }

static vec turn_by(quaternion q, vec a) {
    vec axis = {q.x, q.y, q.z}, twice = scale(cross(axis, a), 2);
    return add(add(a, scale(twice, q.w)), cross(axis, twice));
}

// Stores a turn of the left side, mirrored if `sign` is -1.
static void put(float out[4], quaternion q, float sign) {
    out[0] = sign * q.x;
    out[1] = q.y;
    out[2] = sign * q.z;
    out[3] = q.w;
}

static void put_angles(float out[4], vec angles) {
    put(out, product(about_z(angles.x), product(about_x(angles.y), about_y(angles.z))), 1);
}

throng_posture throng_posture_plain(void) {
    const throng_arm_posture arm = {.shoulder[3] = 1, .elbow[3] = 1, .wrist[3] = 1, .carries = 1};
    return (throng_posture){.legs.hips[3] = 1,
                            .trunk = {.spine[3] = 1, .chest[3] = 1},
                            .head = {.neck[3] = 1, .head[3] = 1},
                            .arms = {arm, arm}};
}

// ---- Jumps ----

// Keys see a jump on a fixed timeline, whose stages take as long as its height and gravity say.
enum { CROUCH, PUSH, FLIGHT, ABSORB, RECOVER, STAGE_COUNT };
static const float stage_starts[] = {0, 0.25F, 0.35F, 0.65F, 0.75F, 1};

typedef struct moment {
    float time;     // On the keys' timeline.
    float up, rise; // What the jump adds.
} moment;

// Returns their sum.
static float time_stages(const throng_sketch *jump, float leg, float seconds[STAGE_COUNT]) {
    float speed = sqrtf(2 * jump->gravity * jump->height);
    seconds[CROUCH] = 0.1F + jump->crouch;
    seconds[PUSH] = seconds[ABSORB] = 2 * leg * (jump->crouch + TIPTOE) / speed;
    seconds[FLIGHT] = 2 * speed / jump->gravity;
    seconds[RECOVER] = 0.15F + jump->crouch;
    return seconds[CROUCH] + 2 * seconds[PUSH] + seconds[FLIGHT] + seconds[RECOVER];
}

// The hips speed up evenly through the push, and so leave the ground at the speed of the flight.
static moment moment_of_jump(const throng_sketch *jump, float leg, float share) {
    float seconds[STAGE_COUNT], left = share * time_stages(jump, leg, seconds);
    int stage = CROUCH;
    while (stage < RECOVER && left > seconds[stage]) left -= seconds[stage++];
    float t = least(left / seconds[stage], 1), low = -jump->crouch;
    const float ups[STAGE_COUNT] = {low * ease(0, 1, t), mix(low, TIPTOE, t * t), TIPTOE,
                                    mix(low, TIPTOE, square(1 - t)), low * ease(1, 0, t)};
    return (moment){mix(stage_starts[stage], stage_starts[stage + 1], t), ups[stage],
                    stage == FLIGHT ? 4 * jump->height * t * (1 - t) : 0};
}

// ---- Rows ----

static void bake_middle(const float *v, throng_posture *p) {
    vec hips = vec_of(&v[THRONG_KEY_HIPS_TURN]), chest = vec_of(&v[THRONG_KEY_CHEST_TURN]);
    vec head = vec_of(&v[THRONG_KEY_HEAD_TURN]);
    // The belly takes half of the twist between the pelvis and the chest, and most of the lean.
    vec spine = add(scale(hips, 0.3F), scale(chest, 0.7F));
    spine.x = (hips.x + chest.x) / 2;
    chest.z += v[THRONG_KEY_CHEST_CURL];
    vec neck = add(scale(chest, 0.55F), scale(head, 0.45F));
    neck.z += v[THRONG_KEY_HEAD_POKE];
    put_angles(p->legs.hips, hips);
    put_angles(p->trunk.spine, spine);
    put_angles(p->trunk.chest, chest);
    put_angles(p->head.neck, neck);
    put_angles(p->head.head, head);
    p->head.glances = v[THRONG_KEY_GLANCES];
    memcpy(p->legs.shift, &v[THRONG_KEY_HIPS_AHEAD], sizeof p->legs.shift);
    p->legs.rise = v[THRONG_KEY_HIPS_RISE];
    float *const dials[] = {&p->legs.stride, &p->legs.width,  &p->legs.duty, &p->legs.toe_out,
                            &p->legs.limp,   &p->legs.neat,   &p->legs.free, &p->legs.seated,
                            &p->legs.roll,   &p->legs.bounce, &p->legs.sway, &p->legs.personal};
    for (int i = 0; i < THRONG_KEY_CHEST_TURN - THRONG_KEY_STRIDE; i++)
        *dials[i] = v[THRONG_KEY_STRIDE + i];
}

static throng_foot_posture bake_foot(const float *v, float sign, bool is_down) {
    float free = is_down ? 0 : 1, tip = v[THRONG_KEY_FOOT_TIP];
    return (throng_foot_posture){.ahead = free * v[THRONG_KEY_FOOT_AHEAD],
                                 .left = free * sign * v[THRONG_KEY_FOOT_OUT],
                                 .lift = free * most(v[THRONG_KEY_FOOT_LIFT], 0),
                                 .twist = free * sign * v[THRONG_KEY_FOOT_TWIST],
                                 .tip = tip,
                                 .toe_tip = least(tip, 0) + v[THRONG_KEY_FOOT_TOES],
                                 .knee = sign * v[THRONG_KEY_FOOT_KNEE]};
}

// The base man, on whom distances in metres are measured.
typedef struct model {
    throng_skeleton skeleton;
    float leg, upper, lower, shoulder;
} model;

static model base_man(void) {
    model m;
    throng_standard_skeleton((throng_traits){.age = 30, .height = 1.76F}, 0, &m.skeleton);
    float(*rest)[3] = m.skeleton.rest;
    m.leg = rest[THRONG_LEFT_HIP][2] - rest[THRONG_LEFT_ANKLE][2];
    m.upper = length(subtract(vec_of(rest[THRONG_LEFT_ELBOW]), vec_of(rest[THRONG_LEFT_SHOULDER])));
    m.lower = length(subtract(vec_of(rest[THRONG_LEFT_HAND]), vec_of(rest[THRONG_LEFT_ELBOW])));
    m.shoulder = rest[THRONG_LEFT_SHOULDER][1];
    return m;
}

// A point over the ground, as it is from between the shoulders along the chest's axes.
static vec from_shoulders(const model *m, const throng_posture *posture, vec point, float sign) {
    throng_pose pose;
    throng_solve_posture(&m->skeleton, posture, &pose);
    float(*chest)[4] = pose.joints[THRONG_CHEST], world[3] = {point.x, sign * point.y, point.z};
    vec local = {0};
    for (int r = 0; r < 3; r++) {
        float middle =
            pose.joints[THRONG_LEFT_SHOULDER][r][3] + pose.joints[THRONG_RIGHT_SHOULDER][r][3];
        local = add(local, scale(vec_of(chest[r]), world[r] - middle / 2));
    }
    return (vec){local.x, sign * local.y, local.z};
}

// The left shoulder and elbow that put the wrist at `span` from the shoulder.
static quaternion reach(const model *m, vec span, float elbow_out, float *elbow) {
    float far = clamp(length(span), 0.25F * (m->upper + m->lower), 0.999F * (m->upper + m->lower));
    float lead = acosf((square(m->upper) + square(far) - square(m->lower)) / (2 * m->upper * far));
    *elbow = acosf((square(far) - square(m->upper) - square(m->lower)) / (2 * m->upper * m->lower));
    vec way = unit(span), axis = cross((vec){0, 0, -1}, way);
    quaternion swing = about(unit(axis), atan2f(length(axis), -way.z));
    // The elbow points down and out; and back if the hand is low, or forwards if it is high.
    quaternion unswing = {swing.x, swing.y, swing.z, -swing.w};
    vec pole = turn_by(unswing, (vec){0.6F * way.z, sinf(elbow_out), -cosf(elbow_out)});
    return product(swing, product(about_z(-atan2f(pole.y, -pole.x)), about_y(lead)));
}

// The twist that faces the left palm most nearly the way that the keys say, if they do.
static float twist_of_palm(const float *v, quaternion forearm) {
    vec way = vec_of(&v[THRONG_KEY_PALM_AHEAD]);
    if (length(way) == 0) return v[THRONG_KEY_ARM_PALM];
    forearm.w = -forearm.w;
    way = turn_by(forearm, way);
    return atan2f(-way.x, -way.y);
}

static void bake_arm(const model *m, const throng_curve *curves, const float *v, int side,
                     throng_posture *p) {
    float sign = side ? -1.0F : 1.0F, elbow = v[THRONG_KEY_ARM_ELBOW],
          held = v[THRONG_KEY_ARM_HELD];
    quaternion shoulder =
        product(about_y(-v[THRONG_KEY_ARM_FORWARDS]),
                product(about_x(v[THRONG_KEY_ARM_OUT]), about_z(-v[THRONG_KEY_ARM_TWIST])));
    vec hand = vec_of(&v[THRONG_KEY_HAND_AHEAD]), root = {0, m->shoulder, 0};
    if (curves[THRONG_KEY_HAND_AHEAD].given || curves[THRONG_KEY_HAND_OUT].given ||
        curves[THRONG_KEY_HAND_UP].given) {
        if (v[THRONG_KEY_GROUNDED] > 0) hand = from_shoulders(m, p, hand, sign);
        shoulder = reach(m, subtract(hand, root), v[THRONG_KEY_ELBOW_OUT], &elbow);
        if (!curves[THRONG_KEY_ARM_HELD].given) held = 1;
    } else {
        vec bent = {m->lower * sinf(elbow), 0, -m->upper - m->lower * cosf(elbow)};
        hand = add(root, turn_by(shoulder, bent));
    }
    throng_arm_posture *arm = &p->arms[side];
    // The forearm takes half of the hand's twist, or the wrist would be wrung thin.
    quaternion half = about_z(-twist_of_palm(v, product(shoulder, about_y(-elbow))) / 2);
    put(arm->shoulder, shoulder, sign);
    put(arm->elbow, product(about_y(-elbow), half), sign);
    put(arm->wrist,
        product(half,
                product(about_x(-v[THRONG_KEY_ARM_WRIST]), about_y(-v[THRONG_KEY_ARM_THUMB]))),
        sign);
    arm->held = clamp(held, 0, 1);
    hand = scale(hand, arm->held / (m->upper + m->lower));
    arm->hold[0] = hand.x;
    arm->hold[1] = sign * hand.y;
    arm->hold[2] = hand.z;
    arm->fist = v[THRONG_KEY_ARM_FIST];
    // A shoulder rises by itself as its arm goes overhead.
    arm->shrug =
        v[THRONG_KEY_ARM_SHRUG] + 0.07F * ease(0.4F, -0.9F, turn_by(shoulder, (vec){0, 0, 1}).z);
    arm->carries = v[THRONG_KEY_ARM_PHONE];
}

static throng_posture bake_row(const throng_sketch *sketch, const throng_key *keys, const model *m,
                               float share) {
    moment now =
        sketch->height > 0 ? moment_of_jump(sketch, m->leg, share) : (moment){.time = share};
    bool by_stride = sketch->timing == THRONG_BY_STRIDE;
    float values[2][THRONG_KEY_COUNT];
    for (int side = 0; side < 2; side++)
        for (int c = side ? THRONG_KEY_FOOT_AHEAD : 0; c < THRONG_KEY_COUNT; c++)
            values[side][c] = throng_curve_at(&sketch->curves[side][c], keys,
                                              sketch->timing != THRONG_ONCE, now.time);
    values[0][THRONG_KEY_HIPS_UP] += now.up;
    values[0][THRONG_KEY_HIPS_RISE] += now.rise;
    throng_posture posture = throng_posture_plain();
    bake_middle(values[0], &posture);
    for (int side = 0; side < 2; side++)
        posture.legs.feet[side] = bake_foot(values[side], side ? -1.0F : 1.0F,
                                            by_stride && (share <= 0.5F || share == 1));
    for (int side = 0; side < 2; side++) {
        const throng_curve *curves = sketch->curves[side];
        // An arm that has something else to do stops holding up a phone.
        if (!by_stride && !curves[THRONG_KEY_ARM_PHONE].given &&
            sketch->parts & (THRONG_MOVES_LEFT_ARM << side))
            values[side][THRONG_KEY_ARM_PHONE] = 0;
        bake_arm(m, curves, values[side], side, &posture);
    }
    return posture;
}

// Keys that start a foot's rise and its travel together would scrape it along the ground. This
// crowds the travel of the step between rows `from` and `to` into the time that the foot is clear.
static void clear_step(const throng_sketch *sketch, const throng_key *keys,
                       const throng_motion *motion, int side, uint32_t from, uint32_t to) {
    uint32_t spans = motion->row_count - 1, up = from, down = to;
    while (up < down && motion->rows[(up + 1) % spans].legs.feet[side].lift < CLEAR) up++;
    while (down > up && motion->rows[(down - 1) % spans].legs.feet[side].lift < CLEAR) down--;
    for (uint32_t i = from + 1; up < down && i < to; i++) {
        float row = mix((float)from, (float)to, ramp((float)up, (float)down, (float)i)),
              values[THRONG_KEY_COUNT] = {0};
        for (int c = THRONG_KEY_FOOT_AHEAD; c <= THRONG_KEY_FOOT_TWIST; c++)
            values[c] = throng_curve_at(&sketch->curves[side][c], keys,
                                        sketch->timing != THRONG_ONCE, row / (float)spans);
        throng_foot_posture moved = bake_foot(values, side ? -1.0F : 1.0F, false);
        throng_foot_posture *foot = &motion->rows[i % spans].legs.feet[side];
        foot->ahead = moved.ahead;
        foot->left = moved.left;
        foot->twist = moved.twist;
        if (i == spans) motion->rows[spans].legs.feet[side] = *foot;
    }
}

static void clear_steps(const throng_sketch *sketch, const throng_key *keys,
                        const throng_motion *motion, int side) {
    uint32_t spans = motion->row_count - 1;
    for (uint32_t from = 0; from < spans; from++) {
        if (motion->rows[from].legs.feet[side].lift > 0) continue;
        uint32_t to = from + 1;
        while (motion->rows[to % spans].legs.feet[side].lift > 0) to++;
        if (to <= spans || sketch->timing != THRONG_ONCE)
            clear_step(sketch, keys, motion, side, from, to);
    }
}

static bool is_still(const throng_sketch *sketch) {
    for (int side = 0; side < 2; side++)
        for (int c = 0; c < THRONG_KEY_COUNT; c++)
            if (sketch->curves[side][c].count || sketch->curves[side][c].swing != 0) return false;
    return sketch->height == 0;
}

bool throng_sketch_bake(const throng_sketch *sketch, const throng_key *keys,
                        const throng_allocator *allocator, throng_motion *out) {
    model m = base_man();
    float stages[STAGE_COUNT];
    *out = (throng_motion){
        .timing = sketch->timing, .seconds = sketch->seconds, .parts = sketch->parts};
    if (sketch->height > 0) out->seconds = time_stages(sketch, m.leg, stages);
    float spans = out->seconds * ROWS_A_SECOND * (sketch->height > 0 ? 3.0F : 1.0F);
    bool timed = sketch->timing == THRONG_LOOPED || sketch->timing == THRONG_ONCE;
    out->row_count = is_still(sketch) ? 1 : 1 + (uint32_t)(timed ? most(spans, 32) : 48);
    out->rows = throng_allocate(allocator, out->row_count, sizeof *out->rows);
    if (!out->rows) return false;
    for (uint32_t i = 0; i < out->row_count; i++)
        out->rows[i] = bake_row(sketch, keys, &m, i ? (float)i / (float)(out->row_count - 1) : 0);
    for (int side = 0; side < 2 && sketch->height == 0; side++)
        clear_steps(sketch, keys, out, side);
    return true;
}
