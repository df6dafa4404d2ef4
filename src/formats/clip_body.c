// From a capture's joints to postures, with the feet wherever the take has them.
#include "formats/clip_rows.h"

#define HEEL 0.5F // How far it is behind the ankle, for each unit that the ball is ahead.
#define MOST_KNEE 1.3F
#define MOST_SHRUG 0.14F

static void put_turn(float out[4], rotation parent, rotation own) {
    quaternion_of_rotation(compose(inverse(parent), own), out);
}

// The way that something faces, even while it points straight up or down.
static float heading_of(rotation r) {
    vec square_on = {r.y.y, -r.y.x, 0};
    float level = dot(r.x, square_on);
    vec way = add(scale((vec){r.x.x, r.x.y, 0}, level), scale(square_on, square(r.x.z)));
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

// Where the ankle is from its place, with the foot tipped about its heel or its ball.
static vec rolled_ankle(vec ball, float tip) {
    float height = CLIP_BALL_HEIGHT - ball.z;
    vec pivot = tip > 0 ? ball : (vec){-HEEL * ball.x, 0, -height};
    return add(subtract(pivot, rotate(pitch(tip), pivot)), (vec){0, 0, height});
}

// A heel cannot be further up than its ankle's height allows. Where a capture says that it is, the
// ankle is the one to believe.
static float steepest_tip(vec ball, float above_lowest) {
    float tip = most(above_lowest + 0.035F, 0) / ball.x;
    return tip + 1.5F * tip * tip * tip;
}

// `foot` comes as it was in the row before. `lowest` is the height of the clip's lowest ankle.
static void pose_foot(const throng_sample *s, vec ball, float lowest, float heading, int side,
                      throng_foot_posture *foot) {
    int hip = THRONG_LEFT_HIP + side * THRONG_OTHER_LEG, ankle = hip + 2;
    rotation own = s->turns[ankle];
    foot->twist = heading + wrap(heading_of(own) - heading);
    rotation flat = yaw(foot->twist);
    float tip = atan2f(-own.x.z, dot(own.x, flat.x));
    // In a high kick it goes on past half a turn.
    if (fabsf(tip) > 1) tip = foot->tip + wrap(tip - foot->tip);
    // Somebody who kneels may rest on the top of the foot.
    foot->tip = mix(tip, least(tip, steepest_tip(ball, s->at[ankle].z - lowest)),
                    ease(0.3F, 0.6F, s->turns[hip + 1].z.z));
    rotation tipped = compose(flat, pitch(foot->tip));
    foot->bank = atan2f(dot(own.y, tipped.z), dot(own.y, tipped.y));
    vec place = subtract(s->at[ankle], rotate(flat, rolled_ankle(ball, foot->tip)));
    foot->ahead = place.x;
    foot->left = place.y;
    foot->lift = place.z;
    vec leg = unit(subtract(s->at[hip], s->at[ankle]));
    rotation usual = rotation_along(leg, add(s->turns[THRONG_HIPS].y, tipped.y));
    vec hinge = s->turns[hip].y;
    foot->knee = folded(atan2f(-dot(hinge, usual.x), dot(hinge, usual.y)), MOST_KNEE);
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

void throng_clip_pose_bodies(throng_clip *clip) {
    const throng_capture *c = &clip->capture;
    float heading = 0, lowest = INFINITY;
    for (const throng_sample *s = c->samples; s < c->samples + c->count; s++)
        lowest = least(lowest, least(s->at[THRONG_LEFT_ANKLE].z, s->at[THRONG_RIGHT_ANKLE].z));
    for (uint32_t i = 0; i < c->count; i++) {
        const throng_sample *s = &c->samples[i];
        rotation pelvis = s->turns[THRONG_HIPS];
        heading += wrap(heading_of(pelvis) - heading);
        clip->rows[i] = (throng_clip_row){.posture = throng_posture_plain(), .heading = heading};
        throng_posture *p = &clip->rows[i].posture;
        quaternion_of_rotation(pelvis, p->legs.hips);
        quaternion_of_rotation(s->turns[THRONG_SPINE], p->trunk.spine);
        quaternion_of_rotation(s->turns[THRONG_CHEST], p->trunk.chest);
        quaternion_of_rotation(s->turns[THRONG_NECK], p->head.neck);
        quaternion_of_rotation(s->turns[THRONG_HEAD], p->head.head);
        vec_put(p->legs.shift, add(hips_of(s->at), scale(pelvis.z, CLIP_PELVIS)));
        p->legs.shift[2] -= CLIP_BALL_HEIGHT - c->ball.z + 1 + CLIP_PELVIS;
        for (int side = 0; side < 2; side++) {
            pose_arm(s, side, &p->arms[side]);
            if (i > 0) p->legs.feet[side] = clip->rows[i - 1].posture.legs.feet[side];
            pose_foot(s, c->ball, lowest, heading, side, &p->legs.feet[side]);
        }
        throng_posture_follow(p, i ? &clip->rows[i - 1].posture : NULL);
    }
    for (int side = 0; side < 2; side++) shrug(clip, side);
}
