#include "rehearsal.h"

#include <stdio.h>
#include <unistd.h>

#include "formats/yaml.h"
#include "motion/solve.h"

throng_status try_clip(const char *keys, const throng_clip **out, throng_error *err) {
    static throng_clip *clip;
    static throng_arena arena;
    throng_clip_destroy(clip);
    throng_arena_clear(&arena);
    char text[4096];
    (void)snprintf(text, sizeof text, "{%s}", keys);
    const throng_node *entry;
    assert_int_equal(
        throng_yaml_read(text, (throng_origin){"entry.yaml", 1, true}, &arena, &entry, err),
        THRONG_OK);
    throng_status status = throng_clip_load(entry, &clip, err);
    *out = clip;
    return status;
}

const throng_clip *load_clip(const char *keys) {
    const throng_clip *clip;
    assert_ok(try_clip(keys, &clip, &err));
    return clip;
}

void assert_clip_refused(const char *keys, const char *place, const char *part) {
    const throng_clip *clip;
    throng_error err = {0};
    if (try_clip(keys, &clip, &err) == THRONG_OK)
        fail_now("%s was taken; expected '%s'\n", keys, part);
    assert_int_equal(err.status, THRONG_BAD_INPUT);
    assert_located(err.message, place, part);
}

const char *shared_file(const char *name) {
    static char path[2048];
    const char *data = getenv("THRONG_TEST_DATA");
    (void)snprintf(path, sizeof path, "%s/data/%s", data ? data : "", name);
    return data && access(path, R_OK) == 0 ? path : NULL;
}

throng_skeleton body_of(float age, float height) {
    throng_skeleton body;
    throng_standard_skeleton((throng_traits){.age = age, .height = height}, 0, &body);
    return body;
}

float leg_of(const throng_skeleton *body) {
    return body->rest[THRONG_LEFT_HIP][2] - body->rest[THRONG_LEFT_ANKLE][2];
}

static vec carried(const throng_pose *pose, int joint, vec from_joint) {
    const float(*rows)[4] = pose->joints[joint];
    return (vec){dot(vec_of(rows[0]), from_joint) + rows[0][3],
                 dot(vec_of(rows[1]), from_joint) + rows[1][3],
                 dot(vec_of(rows[2]), from_joint) + rows[2][3]};
}

snapshot snapshot_of(const throng_skeleton *body, const throng_pose *pose, vec root) {
    snapshot shot;
    for (int j = 0; j < THRONG_JOINT_COUNT; j++) shot.at[j] = carried(pose, j, (vec){0});
    for (int side = 0; side < 2; side++) {
        int ankle = THRONG_LEFT_ANKLE + side * THRONG_OTHER_LEG, ball = ankle + 1;
        shot.at[SOLES + 2 * side] =
            carried(pose, ankle, (vec){-body->heel, 0, -body->rest[ankle][2]});
        shot.at[SOLES + 2 * side + 1] =
            carried(pose, ball, (vec){body->toe, 0, -body->rest[ball][2]});
    }
    for (int p = 0; p < POINTS; p++) shot.at[p] = add(shot.at[p], root);
    return shot;
}

snapshot play_on(const throng_clip *clip, const throng_skeleton *body, float time) {
    vec root;
    throng_pose pose;
    const throng_posture posture = throng_clip_play(clip, time, &root);
    throng_solve_posture(body, &posture, &pose);
    return snapshot_of(body, &pose, scale(root, leg_of(body)));
}

float worst_limb(const throng_clip *clip, const throng_skeleton *body, puppet_act act, float time) {
    static const int bones[] = {THRONG_LEFT_SHOULDER, THRONG_LEFT_ELBOW, THRONG_RIGHT_SHOULDER,
                                THRONG_RIGHT_ELBOW,   THRONG_LEFT_HIP,   THRONG_LEFT_KNEE,
                                THRONG_RIGHT_HIP,     THRONG_RIGHT_KNEE};
    // A clip is turned to start facing +x.
    rotation start = puppet_at(act, time).joints[THRONG_HIPS].axes;
    float worst = 0;
    for (int frame = 0; (float)frame <= throng_clip_seconds(clip) * PUPPET_RATE + 0.01F; frame++) {
        snapshot ours = play_on(clip, body, (float)frame / PUPPET_RATE);
        puppet source = puppet_at(act, time + (float)frame / PUPPET_RATE);
        for (const int *bone = bones; bone < bones + LENGTH(bones); bone++) {
            vec a = rotate(start, subtract(ours.at[*bone + 1], ours.at[*bone]));
            vec b = subtract(source.joints[*bone + 1].at, source.joints[*bone].at);
            float angle = atan2f(length(cross(a, b)), dot(a, b)) / DEGREE;
            if (!(angle <= worst)) worst = angle;
        }
    }
    return worst;
}

static float knee_of(const vec *at, int side) {
    const vec *leg = at + THRONG_LEFT_HIP + side * THRONG_OTHER_LEG;
    vec thigh = subtract(leg[1], leg[0]), shin = subtract(leg[2], leg[1]);
    return atan2f(length(cross(thigh, shin)), dot(thigh, shin)) / DEGREE;
}

float jerk_of(vec a, vec b, vec c) { return length(subtract(add(a, c), scale(b, 2))); }

float knee_jerk_of(const vec *a, const vec *b, const vec *c, int side) {
    return fabsf(knee_of(a, side) - 2 * knee_of(b, side) + knee_of(c, side));
}

void watch_feet(footwork *feet, const snapshot *shot) {
    bool grounded = false;
    for (int p = 0; p < POINTS; p++) assert_true(isfinite(length(shot->at[p])));
    for (int k = 0; k < 4; k++) {
        vec at = shot->at[SOLES + k];
        bool touches = at.z < 0.005F;
        if (touches && !feet->touching[k]) {
            feet->landed[k] = at;
            feet->contacts++;
        }
        if (touches)
            feet->slip =
                most(feet->slip, length2d(at.x - feet->landed[k].x, at.y - feet->landed[k].y));
        feet->touching[k] = touches;
        feet->lowest = least(feet->lowest, at.z);
        grounded |= touches;
    }
    feet->grounded += grounded;
    feet->shots++;
}
