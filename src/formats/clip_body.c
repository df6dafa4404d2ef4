// From a capture's joints to postures, with the feet wherever the take has them.
#include "base/memory.h"
#include "formats/clip_rows.h"

#define HEEL 0.5F // How far it is behind the ankle, for each unit that the ball is ahead.
#define MOST_KNEE 1.3F
#define MOST_SHRUG 0.14F
// Radians a second. A foot or a knee that turns faster shows markers that were mixed up.
#define FASTEST_TIP 18.0F
#define FASTEST_TURN 9.0F

static void put_turn(float out[4], rotation parent, rotation own) {
    quaternion_of_rotation(compose(inverse(parent), own), out);
}

// The way that something faces, even while it points straight up or down. On its side it could as
// well face backwards and be upside down, and `likely` decides.
static float heading_of(rotation r, vec likely) {
    vec square_on = {r.y.y, -r.y.x, 0}, ahead = {r.x.x, r.x.y, 0};
    float level = dot(r.x, square_on) + square(r.y.z) * dot(ahead, likely);
    vec way = add(scale(ahead, level), scale(square_on, square(r.x.z)));
    return atan2f(way.y, way.x);
}

static void pose_arm(const throng_sample *s, int side, throng_arm_posture *arm) {
    const rotation *turns = s->turns + THRONG_LEFT_SHOULDER + side * THRONG_OTHER_ARM;
    // The forearm takes some of the hand's twist, which spares both the elbow and the wrist.
    float twist = (dot(turns[2].x, turns[1].y) - dot(turns[2].y, turns[1].x)) / 2;
    rotation forearm = compose(turns[1], yaw(0.65F * twist));
    put_turn(arm->shoulder, s->turns[THRONG_CHEST], turns[0]);
    put_turn(arm->elbow, turns[0], forearm);
    put_turn(arm->wrist, forearm, turns[2]);
    arm->fist = s->fists[side];
}

// A heel cannot be further up than its ankle's height allows. Where a capture says that it is, the
// ankle is the one to believe.
static float steepest_tip(vec ball, float above_lowest) {
    float tip = most(above_lowest + 0.035F, 0) / ball.x;
    return tip + 1.5F * tip * tip * tip;
}

// One foot, through all the rows.
typedef struct tracker {
    throng_clip *clip;
    int side, hip, ankle;
    float *angles, *spare; // Each has a number for each row.
} tracker;

static throng_foot_posture *foot_at(const tracker *t, uint32_t row) {
    return &t->clip->rows[row].posture.legs.feet[t->side];
}

// Spreads each leap of `angles` evenly to both sides of it, and leaves all else as it is.
static void spread_leaps(const tracker *t, float fastest) {
    uint32_t count = t->clip->capture.count;
    float step = fastest / t->clip->capture.rate, from_start = t->angles[0],
          from_end = t->angles[count - 1];
    for (uint32_t i = 0; i < count; i++)
        t->spare[i] = from_start += clamp(t->angles[i] - from_start, -step, step);
    for (uint32_t i = count; i-- > 0;) {
        from_end += clamp(t->angles[i] - from_end, -step, step);
        t->angles[i] = (t->spare[i] + from_end) / 2;
    }
}

static void twist_foot(const tracker *t) {
    const throng_capture *c = &t->clip->capture;
    const throng_clip_row *rows = t->clip->rows;
    for (uint32_t i = 0; i < c->count; i++) {
        vec turned_out = yaw(rows[i].heading + (t->side ? -TURN : TURN) / 8).x;
        t->angles[i] =
            wrap(heading_of(c->samples[i].turns[t->ankle], turned_out) - rows[i].heading);
    }
    spread_leaps(t, FASTEST_TURN);
    for (uint32_t i = 0; i < c->count; i++) foot_at(t, i)->twist = rows[i].heading + t->angles[i];
}

// `lowest` is the height of the clip's lowest ankle.
static void tip_foot(const tracker *t, float lowest) {
    const throng_capture *c = &t->clip->capture;
    for (uint32_t i = 0; i < c->count; i++) {
        const throng_sample *s = &c->samples[i];
        vec along = s->turns[t->ankle].x;
        float tip = atan2f(-along.z, dot(along, yaw(foot_at(t, i)->twist).x));
        // In a high kick it goes on past half a turn.
        if (i > 0 && fabsf(tip) > 1) tip = t->angles[i - 1] + wrap(tip - t->angles[i - 1]);
        // Somebody who kneels may rest on the top of the foot.
        t->angles[i] = mix(tip, least(tip, steepest_tip(c->ball, s->at[t->ankle].z - lowest)),
                           ease(0.3F, 0.6F, s->turns[t->hip + 1].z.z));
    }
    spread_leaps(t, FASTEST_TIP);
    for (uint32_t i = 0; i < c->count; i++) foot_at(t, i)->tip = t->angles[i];
}

static rotation tipped(const throng_foot_posture *foot) {
    return compose(yaw(foot->twist), pitch(foot->tip));
}

static void bank_foot(const tracker *t) {
    const throng_capture *c = &t->clip->capture;
    for (uint32_t i = 0; i < c->count; i++) {
        vec left = unrotate(tipped(foot_at(t, i)), c->samples[i].turns[t->ankle].y);
        t->angles[i] = folded(atan2f(left.z, left.y), TURN / 4);
    }
    spread_leaps(t, FASTEST_TURN);
    for (uint32_t i = 0; i < c->count; i++) foot_at(t, i)->bank = t->angles[i];
}

static void point_knee(const tracker *t) {
    const throng_capture *c = &t->clip->capture;
    for (uint32_t i = 0; i < c->count; i++) {
        const throng_sample *s = &c->samples[i];
        rotation foot = compose(tipped(foot_at(t, i)), roll(foot_at(t, i)->bank));
        rotation usual = rotation_along(unit(subtract(s->at[t->hip], s->at[t->ankle])),
                                        add(s->turns[THRONG_HIPS].y, foot.y));
        vec hinge = s->turns[t->hip].y;
        t->angles[i] = folded(atan2f(-dot(hinge, usual.x), dot(hinge, usual.y)), MOST_KNEE);
    }
    spread_leaps(t, FASTEST_TURN);
    for (uint32_t i = 0; i < c->count; i++) foot_at(t, i)->knee = t->angles[i];
}

// Each angle makes the best of those before it, and the ankle stays where the take has it.
static void pose_foot(const tracker *t, float lowest) {
    const throng_capture *c = &t->clip->capture;
    twist_foot(t);
    tip_foot(t, lowest);
    bank_foot(t);
    point_knee(t);
    for (uint32_t i = 0; i < c->count; i++) {
        throng_foot_posture *foot = foot_at(t, i);
        vec place =
            subtract(c->samples[i].at[t->ankle], ankle_over(foot, c->ball, HEEL * c->ball.x));
        foot->ahead = place.x;
        foot->left = place.y;
        foot->lift = place.z;
    }
}

static float shoulder_height(const throng_sample *s, int side) {
    int shoulder = THRONG_LEFT_SHOULDER + side * THRONG_OTHER_ARM;
    return dot(subtract(s->at[shoulder], s->at[THRONG_CHEST]), s->turns[THRONG_CHEST].z) /
           most(limb_length(s->at, shoulder), 0.1F);
}

// A shrug is from the shoulder's mean height while its arm hangs.
static void shrug(throng_clip *clip, int side) {
    const throng_capture *c = &clip->capture;
    float sum = 0, weights = 0;
    for (const throng_sample *s = c->samples; s < c->samples + c->count; s++) {
        vec arm = s->turns[THRONG_LEFT_SHOULDER + side * THRONG_OTHER_ARM].z;
        float weight = 1e-3F + ease(0.5F, 0.95F, dot(arm, s->turns[THRONG_CHEST].z));
        sum += weight * shoulder_height(s, side);
        weights += weight;
    }
    for (uint32_t i = 0; i < c->count; i++)
        clip->rows[i].posture.arms[side].shrug = clamp(
            shoulder_height(&c->samples[i], side) - sum / weights, -MOST_SHRUG / 3, MOST_SHRUG);
}

bool throng_clip_pose_bodies(throng_clip *clip) {
    const throng_capture *c = &clip->capture;
    float *scratch = throng_allocate(NULL, c->count, 2 * sizeof *scratch);
    if (!scratch) return false;
    float heading = 0, lowest = INFINITY;
    for (const throng_sample *s = c->samples; s < c->samples + c->count; s++)
        lowest = least(lowest, least(s->at[THRONG_LEFT_ANKLE].z, s->at[THRONG_RIGHT_ANKLE].z));
    for (uint32_t i = 0; i < c->count; i++) {
        const throng_sample *s = &c->samples[i];
        rotation pelvis = s->turns[THRONG_HIPS];
        heading += wrap(heading_of(pelvis, yaw(heading).x) - heading);
        clip->rows[i] = (throng_clip_row){.posture = throng_posture_plain(), .heading = heading};
        throng_posture *p = &clip->rows[i].posture;
        quaternion_of_rotation(pelvis, p->legs.hips);
        quaternion_of_rotation(s->turns[THRONG_SPINE], p->trunk.spine);
        quaternion_of_rotation(s->turns[THRONG_CHEST], p->trunk.chest);
        quaternion_of_rotation(s->turns[THRONG_NECK], p->head.neck);
        quaternion_of_rotation(s->turns[THRONG_HEAD], p->head.head);
        vec_put(p->legs.shift, add(hips_of(s->at), scale(pelvis.z, CLIP_PELVIS)));
        p->legs.shift[2] -= CLIP_BALL_HEIGHT - c->ball.z + 1 + CLIP_PELVIS;
        for (int side = 0; side < 2; side++) pose_arm(s, side, &p->arms[side]);
        throng_posture_follow(p, i ? &clip->rows[i - 1].posture : NULL);
    }
    for (int side = 0; side < 2; side++) {
        int hip = THRONG_LEFT_HIP + side * THRONG_OTHER_LEG;
        pose_foot(&(tracker){clip, side, hip, hip + 2, scratch, scratch + c->count}, lowest);
        shrug(clip, side);
    }
    throng_release(NULL, scratch);
    return true;
}
