#include "motion/skeleton.h"

#include <math.h>

#include "people/proportions.h"

// In metres, with shoes on.
typedef enum measure {
    STATURE,
    HIPS_HEIGHT,
    SPINE_HEIGHT,
    CHEST_HEIGHT,
    NECK_HEIGHT,
    HEAD_HEIGHT,
    SHOULDER_HEIGHT,
    SHOULDER_OUT,
    UPPER_ARM,
    FOREARM,
    HIP_HEIGHT,
    HIP_OUT,
    KNEE_HEIGHT,
    ANKLE_HEIGHT,
    BALL_AHEAD,
    HEEL_BEHIND,
    TOE_AHEAD,
    MEASURE_COUNT
} measure;

// clang-format off
static const float measures[MEASURE_COUNT][3] = {
    //                   man     woman   child of five
    [STATURE] =         {1.760F, 1.640F, 1.110F},
    [HIPS_HEIGHT] =     {0.970F, 0.910F, 0.572F},
    [SPINE_HEIGHT] =    {1.080F, 1.015F, 0.640F},
    [CHEST_HEIGHT] =    {1.240F, 1.160F, 0.738F},
    [NECK_HEIGHT] =     {1.490F, 1.378F, 0.890F},
    [HEAD_HEIGHT] =     {1.600F, 1.488F, 0.968F},
    [SHOULDER_HEIGHT] = {1.415F, 1.313F, 0.843F},
    [SHOULDER_OUT] =    {0.174F, 0.150F, 0.108F},
    [UPPER_ARM] =       {0.295F, 0.272F, 0.178F},
    [FOREARM] =         {0.255F, 0.230F, 0.152F},
    [HIP_HEIGHT] =      {0.925F, 0.865F, 0.542F},
    [HIP_OUT] =         {0.090F, 0.088F, 0.057F},
    [KNEE_HEIGHT] =     {0.505F, 0.470F, 0.302F},
    [ANKLE_HEIGHT] =    {0.090F, 0.084F, 0.060F},
    [BALL_AHEAD] =      {0.135F, 0.120F, 0.087F},
    [HEEL_BEHIND] =     {0.068F, 0.060F, 0.044F},
    [TOE_AHEAD] =       {0.077F, 0.068F, 0.050F},
};
// clang-format on

static void measure_person(throng_traits traits, float fat, float *out) {
    float child = throng_traits_childhood(traits);
    int adult = traits.female ? 1 : 0;
    for (int m = 0; m < MEASURE_COUNT; m++)
        out[m] = traits.height * ((1 - child) * measures[m][adult] / measures[STATURE][adult] +
                                  child * measures[m][2] / measures[STATURE][2]);
    // Flesh pushes the limbs apart.
    out[SHOULDER_OUT] += 0.026F * traits.height * fat;
    out[HIP_OUT] += 0.015F * traits.height * fat;
}

// The soles and the crown stay where they are, and the torso takes up the difference.
static void apply_proportions(const throng_proportions *p, float *m) {
    float hip = m[HIP_HEIGHT], neck = m[NECK_HEIGHT], head = m[HEAD_HEIGHT];
    m[KNEE_HEIGHT] = m[ANKLE_HEIGHT] + (m[KNEE_HEIGHT] - m[ANKLE_HEIGHT]) * p->leg_length;
    m[HIP_HEIGHT] = m[ANKLE_HEIGHT] + (hip - m[ANKLE_HEIGHT]) * p->leg_length;
    m[HEAD_HEIGHT] = m[STATURE] - (m[STATURE] - head) * p->head_height;
    m[NECK_HEIGHT] = m[HEAD_HEIGHT] - (head - neck) * p->neck_length * p->head_height;
    float torso = (m[NECK_HEIGHT] - m[HIP_HEIGHT]) / (neck - hip);
    static const measure on_torso[] = {HIPS_HEIGHT, SPINE_HEIGHT, CHEST_HEIGHT, SHOULDER_HEIGHT};
    for (int i = 0; i < 4; i++) m[on_torso[i]] = m[HIP_HEIGHT] + (m[on_torso[i]] - hip) * torso;
    m[SHOULDER_HEIGHT] -= p->slope * m[STATURE];
    m[SHOULDER_OUT] *= p->chest.width;
    m[HIP_OUT] *= p->hips.width;
    m[UPPER_ARM] *= p->arm_length;
    m[FOREARM] *= p->arm_length;
}

static void put(float *joint, float x, float y, float z) {
    joint[0] = x;
    joint[1] = y;
    joint[2] = z;
}

static void place_arm(const float *m, float side, float (*joints)[3]) {
    const float reach[3] = {0, m[UPPER_ARM], m[UPPER_ARM] + m[FOREARM]};
    for (int j = 0; j < 3; j++)
        put(joints[j], -0.011F * m[STATURE],
            side * (m[SHOULDER_OUT] + reach[j] * sinf(THRONG_REST_ARM_ANGLE)),
            m[SHOULDER_HEIGHT] - reach[j] * cosf(THRONG_REST_ARM_ANGLE));
}

static void place_leg(const float *m, float side, float (*joints)[3]) {
    float y = side * m[HIP_OUT];
    put(joints[0], 0, y, m[HIP_HEIGHT]);
    put(joints[1], 0, y, m[KNEE_HEIGHT]);
    put(joints[2], 0, y, m[ANKLE_HEIGHT]);
    put(joints[3], m[BALL_AHEAD], y, 0.012F * m[STATURE]);
}

static void place_joints(const float *m, throng_skeleton *out) {
    put(out->rest[THRONG_HIPS], 0, 0, m[HIPS_HEIGHT]);
    put(out->rest[THRONG_SPINE], -0.005F * m[STATURE], 0, m[SPINE_HEIGHT]);
    put(out->rest[THRONG_CHEST], -0.009F * m[STATURE], 0, m[CHEST_HEIGHT]);
    put(out->rest[THRONG_NECK], -0.013F * m[STATURE], 0, m[NECK_HEIGHT]);
    put(out->rest[THRONG_HEAD], 0, 0, m[HEAD_HEIGHT]);
    place_arm(m, 1, &out->rest[THRONG_LEFT_SHOULDER]);
    place_arm(m, -1, &out->rest[THRONG_RIGHT_SHOULDER]);
    place_leg(m, 1, &out->rest[THRONG_LEFT_HIP]);
    place_leg(m, -1, &out->rest[THRONG_RIGHT_HIP]);
    out->heel = m[HEEL_BEHIND];
    out->toe = m[TOE_AHEAD];
}

void throng_standard_skeleton(throng_traits traits, float fat, throng_skeleton *out) {
    float m[MEASURE_COUNT];
    measure_person(traits, fat, m);
    place_joints(m, out);
}

void throng_measures_of(throng_traits traits, throng_measures *out) {
    _Static_assert(sizeof out->lengths == sizeof(float[MEASURE_COUNT]), "a length for each");
    measure_person(traits, throng_fat_of(traits), out->lengths);
    throng_proportions proportions = throng_proportions_of(traits);
    apply_proportions(&proportions, out->lengths);
    out->hunch = proportions.hunch;
}

void throng_skeleton_from(const throng_measures *from, throng_skeleton *out) {
    // How far a fully hunched back carries each joint forwards, in heights.
    static const float hunched[] = {[THRONG_SPINE] = -0.004F,
                                    [THRONG_CHEST] = -0.012F,
                                    [THRONG_NECK] = 0.006F,
                                    [THRONG_HEAD] = 0.014F};
    place_joints(from->lengths, out);
    for (int j = THRONG_SPINE; j <= THRONG_HEAD; j++)
        out->rest[j][0] += hunched[j] * from->hunch * from->lengths[STATURE];
}

void throng_skeleton_of(throng_traits traits, throng_skeleton *out) {
    throng_measures own;
    throng_measures_of(traits, &own);
    throng_skeleton_from(&own, out);
}

const char *throng_joint_name(throng_joint joint) {
    static const char *const names[THRONG_JOINT_COUNT] = {
        "hips",          "spine",      "chest",       "neck",           "head",
        "left_shoulder", "left_elbow", "left_hand",   "right_shoulder", "right_elbow",
        "right_hand",    "left_hip",   "left_knee",   "left_ankle",     "left_ball",
        "right_hip",     "right_knee", "right_ankle", "right_ball"};
    return names[joint];
}
