// The pelvis, trunk and head. Their ranges and timing follow the captures named in gait.c.
#include "motion/pose.h"

#include "base/random.h"
#include "motion/rig.h"

#define USUAL_PACE 0.46F // The relative speed of an adult at 1.3 m/s.

enum { WHIM_WEIGHT, WHIM_LOOK, WHIM_NOD, WHIM_BREATH, WHIM_DRIFT, WHIM_TILT, WHIM_ARM };

static float signed_unit(uint64_t bits) { return (float)(bits >> 40) * 0x1p-23F - 1; }

// A value in [-1, 1] that is held, and about every `period` seconds moves to another, taking
// `moving` seconds over it.
static float whim(const throng_manner *manner, int kind, double time, float period, float moving) {
    uint64_t key = throng_mix(manner->key + (uint64_t)kind);
    double spells = time * manner->restlessness / period + throng_uniform(key);
    double whole = floor(spells);
    uint64_t spell = key + (uint64_t)(int64_t)whole, bits = throng_mix(spell);
    float share = moving / period, start = (1 - share) * (float)(bits & 0xffU) / 0xff;
    return mix(signed_unit(throng_mix(spell - 1)), signed_unit(bits),
               ease(start, start + share, (float)(spells - whole)));
}

static throng_fidget fidget_at(const throng_rig *rig, double time) {
    const throng_manner *manner = rig->manner;
    float still = 1 - rig->gait->stepping;
    float weight = whim(manner, WHIM_WEIGHT, time, 6, 1.8F);
    float look = whim(manner, WHIM_LOOK, time, 3, 0.9F) * (1 - 0.7F * throng_reading(rig));
    double breaths =
        time * manner->restlessness / 4 + throng_uniform(throng_mix(manner->key + WHIM_BREATH));
    return (throng_fidget){
        // People rest on one leg more than on both, and look ahead more than aside.
        .weight = still * weight * (2 - fabsf(weight)),
        .look = DEGREE * look * fabsf(look) * mix(32, 55, still) * (1 - 0.7F * rig->gait->running),
        .nod = DEGREE * whim(manner, WHIM_NOD, time, 4, 1.1F) * mix(3, 6, still),
        .tilt = DEGREE * whim(manner, WHIM_TILT, time, 5, 1.5F) * mix(1.5F, 5, still),
        .resting = ease(0.45F, 1, rig->gait->settled),
        .breath = still * wave((float)(breaths - floor(breaths)), 0),
        .flourish = wave(2 * (float)(breaths - floor(breaths)), 0),
        .drift = still * whim(manner, WHIM_DRIFT, time, 2.2F, 2.2F),
        .arms = {whim(manner, WHIM_ARM, time, 7, 2.5F), whim(manner, WHIM_ARM + 1, time, 7, 2.5F)},
    };
}

// How far the pelvis is below its height at rest. A walker vaults over each leg, and is lowest
// with both feet down; a runner sinks into each, and is highest with neither.
static float pelvis_drop(const throng_rig *rig) {
    const throng_gait *gait = rig->gait;
    float leg = rig->tread->leg, bounce = rig->manner->bounce;
    float lead = throng_gait_lead(gait, rig->tread, rig->speed) / leg;
    float crouch = 1 - cosf(rig->manner->knee / 2);
    // The dip that lets a nearly straight leg reach the heel as it lands.
    float dip = most(0.52F * square(lead - 0.05F * rig->vigour) - 0.028F * rig->vigour, 0);
    float top = dip * most(0.06F + 0.25F * (1 - bounce), 0);
    float walk = crouch + mix(top, dip, (1 + wave(2 * gait->phase, 0.06F)) / 2);
    float run = mix(0.055F, 0.07F, rig->sprint) +
                0.036F * mix(1, bounce, 0.5F) * wave(2 * gait->phase, 0.9F * gait->duty);
    return leg * mix(walk, run, gait->running);
}

// Above zero while the left foot bears the weight.
static float weight_in_stride(const throng_gait *gait, float delay) {
    return gait->stepping * wave(gait->phase, gait->duty / 2 + delay);
}

// The lean into a start, a stop or a bend, forwards and to the left.
static vec lean_of_effort(const throng_rig *rig) {
    const throng_gait *gait = rig->gait;
    vec change = unrotate(rig->body, (vec){gait->vx - gait->late_vx, gait->vy - gait->late_vy, 0});
    return (vec){clamp(0.14F * change.x, -0.06F, 0.2F), clamp(0.12F * change.y, -0.15F, 0.15F), 0};
}

static void pose_pelvis(throng_rig *rig) {
    const throng_fidget *idle = &rig->fidget;
    const throng_gait *gait = rig->gait;
    float leg = rig->tread->leg, sway = rig->manner->hip_sway * rig->vigour;
    float twists =
        throng_foot_print(gait, THRONG_LEFT).twist + throng_foot_print(gait, THRONG_RIGHT).twist;
    float turn = 0.2F * twists - DEGREE * (5 * sway * wave(gait->phase, 0.02F) + 3 * idle->weight);
    // The hip on the free side drops just after the other takes the weight.
    float list = 2.6F * sway * (wave(gait->phase, 0.17F) + 0.35F * wave(3 * gait->phase, 0.42F)) +
                 4.2F * rig->manner->hip_sway * idle->weight;
    float tilt = 0.5F * rig->manner->lean + DEGREE * (rig->vigour + 5 * gait->running);
    rig->turned[THRONG_HIPS] = compose(yaw(turn), compose(roll(DEGREE * list), pitch(tilt)));

    // Slow steps leave time to shift right over each foot.
    float shift = mix(0.45F * rig->tread->stand, 0.3F * rig->tread->track, least(rig->vigour, 1));
    vec at = vec_of(rig->skeleton->rest[THRONG_HIPS]);
    at.x += leg * (0.03F * (1 - gait->stepping) + 0.008F * idle->drift +
                   0.008F * rig->vigour * wave(2 * gait->phase, 0.25F)) +
            0.5F * rig->tread->stagger * idle->weight;
    at.y += shift * (1 - 0.6F * gait->running) * weight_in_stride(gait, 0) +
            0.5F * rig->tread->stand * idle->weight;
    at.z -= pelvis_drop(rig);
    rig->at[THRONG_HIPS] = add(at, unrotate(rig->body, (vec){gait->slack_x, gait->slack_y, 0}));
}

static void pose_trunk(throng_rig *rig) {
    const throng_fidget *idle = &rig->fidget;
    const throng_gait *gait = rig->gait;
    const throng_manner *manner = rig->manner;
    vec effort = lean_of_effort(rig);
    float swing = manner->shoulder_sway * mix(3.5F * rig->vigour, 10, gait->running);
    float turn = DEGREE * swing * wave(gait->phase, mix(0, -0.08F, gait->running)) +
                 0.2F * (gait->glance + idle->look);
    float list = -effort.y - DEGREE * (1.2F * manner->waddle * weight_in_stride(gait, -0.08F) +
                                       2.2F * idle->weight);
    float lean = manner->lean + effort.x +
                 DEGREE * (rig->vigour * (2.5F + 0.6F * wave(2 * gait->phase, 0.2F)) +
                           gait->running * mix(5, 8, rig->sprint));
    rotation chest = compose(yaw(turn), compose(roll(list), pitch(lean)));

    // The belly takes half of the twist between the pelvis and the chest.
    rotation hips = rig->turned[THRONG_HIPS];
    vec up = unit(add(scale(hips.z, 0.4F), chest.z));
    vec forwards = unit(cross(add(hips.y, chest.y), up));
    throng_attach(rig, THRONG_SPINE, THRONG_HIPS, (rotation){forwards, cross(up, forwards), up});
    throng_attach(rig, THRONG_CHEST, THRONG_SPINE,
                  compose(chest, pitch(manner->stoop - 0.7F * DEGREE * idle->breath)));

    // The head keeps level whatever the trunk does.
    float look = idle->look + 0.7F * gait->glance, nod = manner->gaze + idle->nod;
    nod = mix(nod, 27 * DEGREE + 0.3F * idle->nod, throng_reading(rig));
    float neck = 0.7F * lean + 1.1F * manner->stoop + 0.4F * nod;
    throng_attach(
        rig, THRONG_NECK, THRONG_CHEST,
        compose(yaw(mix(turn, look, 0.45F)), compose(roll((list + idle->tilt) / 2), pitch(neck))));
    throng_attach(
        rig, THRONG_HEAD, THRONG_NECK,
        compose(yaw(look), compose(roll(0.3F * list + idle->tilt), pitch(nod + 0.25F * lean))));
}

static void write_joint(float out[3][4], rotation turned, vec at) {
    rotation rows = inverse(turned);
    const vec row[3] = {rows.x, rows.y, rows.z};
    const float position[3] = {at.x, at.y, at.z};
    for (int i = 0; i < 3; i++) {
        out[i][0] = row[i].x;
        out[i][1] = row[i].y;
        out[i][2] = row[i].z;
        out[i][3] = position[i];
    }
}

void throng_pose_make(const throng_skeleton *skeleton, const throng_tread *tread,
                      const throng_manner *manner, const throng_gait *gait, double time,
                      throng_pose *out) {
    throng_rig rig = {.skeleton = skeleton,
                      .tread = tread,
                      .manner = manner,
                      .gait = gait,
                      .body = yaw(gait->facing),
                      .speed = length2d(gait->vx, gait->vy)};
    float pace = throng_relative_speed(tread, dot(rig.body.x, (vec){gait->vx, gait->vy, 0}));
    rig.vigour = clamp(pace / USUAL_PACE, 0, 1.5F) * ease(0, 0.3F, gait->stepping);
    rig.sprint = ramp(0.8F, 1.7F, pace);

    rig.fidget = fidget_at(&rig, time);
    pose_pelvis(&rig);
    throng_pose_legs(&rig);
    pose_trunk(&rig);
    throng_pose_arms(&rig);
    *out = (throng_pose){.facing = gait->facing};
    for (int joint = 0; joint < THRONG_JOINT_COUNT; joint++)
        write_joint(out->joints[joint], compose(rig.body, rig.turned[joint]),
                    rotate(rig.body, rig.at[joint]));
}
