#include "people/bones.h"

#include "people/anatomy.h"

typedef const float (*placement)[4]; // Three rows of [rotation | position].

static vec3 column(placement rows, int c) { return (vec3){rows[0][c], rows[1][c], rows[2][c]}; }

static vec3 rest_of(const throng_skeleton *skeleton, throng_joint joint) {
    return (vec3){skeleton->rest[joint][0], skeleton->rest[joint][1], skeleton->rest[joint][2]};
}

// A bone with these `axes` that takes the point `rest` to `position`.
static void set_bone(float rows[3][4], const vec3 axes[3], vec3 rest, vec3 position, double scale) {
    vec3 moved =
        vec3_step(vec3_step(vec3_scale(axes[0], rest.x), axes[1], rest.y), axes[2], rest.z);
    for (int c = 0; c < 4; c++) {
        vec3 v = c < 3 ? vec3_scale(axes[c], scale) : vec3_sub(position, moved);
        rows[0][c] = (float)v.x;
        rows[1][c] = (float)v.y;
        rows[2][c] = (float)v.z;
    }
}

// The sine of the angle by which `direction` is ahead of the pelvis's own downward axis.
static double swing_of(const throng_pose *pose, vec3 direction) {
    placement hips = pose->joints[THRONG_HIPS];
    double ahead = vec3_dot(direction, column(hips, 0)), up = vec3_dot(direction, column(hips, 2));
    return ahead / fmax(sqrt(ahead * ahead + up * up), 1e-9);
}

// How far the front and the back of what hangs from the hips are pushed.
static void find_swings(const throng_look *look, const throng_pose *pose, double swings[2]) {
    const throng_cut *bottom = throng_cut_of(look->bottom);
    const throng_cut *cut = bottom->legs ? throng_cut_of(look->top) : bottom;
    double slack = 0.5 * fmax(cut->flare, 0), down_shin = ramp(AT_KNEE, AT_ANKLE, cut->hem);
    swings[0] = swings[1] = swing_of(pose, (vec3){0, 0, -1});
    for (int leg = 0; leg < 2; leg++) {
        int joint = leg == 0 ? THRONG_LEFT_HIP : THRONG_RIGHT_HIP;
        vec3 hip = column(pose->joints[joint], 3), knee = column(pose->joints[joint + 1], 3);
        vec3 at_hem = vec3_mix(knee, column(pose->joints[joint + 2], 3), down_shin);
        double thigh = swing_of(pose, vec3_sub(knee, hip)),
               shin = swing_of(pose, vec3_sub(at_hem, hip));
        swings[0] = fmax(swings[0], fmax(thigh, shin) - slack);
        swings[1] = fmin(swings[1], fmin(thigh, shin) + slack);
    }
}

void throng_bones_of(throng_traits traits, const throng_look *look, const throng_pose *pose,
                     const float feet[3], throng_bones *out) {
    throng_skeleton skeleton;
    throng_skeleton_of(traits, &skeleton);
    vec3 origin = {feet[0], feet[1], feet[2]};
    double scale = traits.height / THRONG_BASE_HEIGHT;
    for (int j = 0; j < THRONG_JOINT_COUNT; j++) {
        placement joint = pose->joints[j];
        const vec3 axes[3] = {column(joint, 0), column(joint, 1), column(joint, 2)};
        set_bone(out->rows[j], axes, rest_of(&skeleton, j), vec3_add(origin, column(joint, 3)),
                 scale);
    }

    double swings[2];
    find_swings(look, pose, swings);
    vec3 rest =
        vec3_mix(rest_of(&skeleton, THRONG_LEFT_HIP), rest_of(&skeleton, THRONG_RIGHT_HIP), 0.5);
    vec3 pivot = vec3_mix(column(pose->joints[THRONG_LEFT_HIP], 3),
                          column(pose->joints[THRONG_RIGHT_HIP], 3), 0.5);
    // Sideways, cloth leans with the knees and not with the pelvis.
    placement hips = pose->joints[THRONG_HIPS];
    vec3 knees = vec3_mix(column(pose->joints[THRONG_LEFT_KNEE], 3),
                          column(pose->joints[THRONG_RIGHT_KNEE], 3), 0.5);
    vec3 forwards = column(hips, 0), left = vec3_unit(vec3_cross(vec3_sub(pivot, knees), forwards));
    vec3 up = vec3_cross(forwards, left);
    for (int i = 0; i < 2; i++) {
        double sine = swings[i], cosine = sqrt(saturate(1 - sine * sine));
        const vec3 axes[3] = {vec3_step(vec3_scale(forwards, cosine), up, sine), left,
                              vec3_step(vec3_scale(up, cosine), forwards, -sine)};
        set_bone(out->rows[THRONG_HEM_FRONT + i], axes, rest, vec3_add(origin, pivot), scale);
    }
}
