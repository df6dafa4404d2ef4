// The bones that keep flesh full where the body folds furthest. Blending two bones that are at an
// angle cuts the corner between them: it flattens a sitter's buttocks, and pinches a raised arm off
// at the shoulder. At rest these change nothing.
#include <string.h>

#include "people/placement.h"

void throng_weigh_folds(double weights[THRONG_BONE_COUNT], vec3 place) {
    double swung = weights[THRONG_LEFT_HIP] + weights[THRONG_RIGHT_HIP] +
                   weights[THRONG_HEM_FRONT] + weights[THRONG_HEM_BACK];
    weights[THRONG_RUMP] =
        weights[THRONG_HIPS] * ramp(0, 0.5, swung) * smooth_ramp(70, -90, place.x);
    weights[THRONG_HIPS] -= weights[THRONG_RUMP];
    for (int side = 0; side < 2; side++) {
        int arm = side == 0 ? THRONG_LEFT_SHOULDER : THRONG_RIGHT_SHOULDER;
        double shared = fmax(fmin(weights[THRONG_CHEST], weights[arm]), 0);
        weights[THRONG_CHEST] -= shared;
        weights[arm] -= shared;
        weights[THRONG_LEFT_DELTOID + side] = 2 * shared;
    }
}

static void place_rump(const throng_posed *person, throng_bones *out) {
    const throng_pose *pose = person->pose;
    vec3 forwards = column(pose->joints[THRONG_HIPS], 0), up = column(pose->joints[THRONG_HIPS], 2);
    double bend = 1 - fmax(vec3_dot(column(pose->joints[THRONG_LEFT_HIP], 2), up),
                           vec3_dot(column(pose->joints[THRONG_RIGHT_HIP], 2), up));
    vec3 shift = vec3_scale(vec3_step(vec3_scale(forwards, -0.125), up, -0.03),
                            fmin(bend, 1) * person->scale);
    memcpy(out->rows[THRONG_RUMP], out->rows[THRONG_HIPS], sizeof *out->rows);
    out->rows[THRONG_RUMP][0][3] += (float)shift.x;
    out->rows[THRONG_RUMP][1][3] += (float)shift.y;
    out->rows[THRONG_RUMP][2][3] += (float)shift.z;
}

// Half of the turn from `chest` to `arm`, as a quaternion. An arm overhead is half a turn from rest
// either way round, so the way is taken that passes nearest the middle of its range.
static void half_turn(placement chest, placement arm, double side, vec3 *axis, double *w) {
    const vec3 middle = {0.36 * side, -0.46, 0};
    const double middle_w = 0.81;
    vec3 skew = {0}, sum = {0};
    double trace = 0;
    vec3 towards = vec3_step(vec3_scale(column(chest, 0), middle.x), column(chest, 1), middle.y);
    for (int c = 0; c < 3; c++) {
        vec3 from = column(chest, c), to = column(arm, c);
        trace += vec3_dot(from, to);
        skew = vec3_add(skew, vec3_cross(from, to));
        sum = vec3_step(vec3_step(sum, to, vec3_dot(from, towards)), from, vec3_dot(to, towards));
    }
    // The turn's quaternion, times four times its dot product with the middle's.
    *axis = vec3_step(vec3_step(sum, towards, 1 - trace), skew, middle_w);
    *w = (1 + trace) * middle_w + vec3_dot(skew, towards);
    *w += sqrt(vec3_dot(*axis, *axis) + square(*w)) + 1e-9;
    double shrink = 1 / sqrt(vec3_dot(*axis, *axis) + square(*w));
    *axis = vec3_scale(*axis, shrink);
    *w *= shrink;
}

static vec3 turn_by(vec3 axis, double w, vec3 v) {
    return vec3_step(v, vec3_cross(axis, vec3_step(vec3_cross(axis, v), v, w)), 2);
}

// The mean of the chest and the upper arm, once each is turned half way to the other.
static void place_deltoid(const throng_posed *person, throng_joint arm, double side,
                          throng_bones *out) {
    vec3 axis, joint = vec3_add(person->origin, column(person->pose->joints[arm], 3));
    double w;
    half_turn(person->pose->joints[THRONG_CHEST], person->pose->joints[arm], side, &axis, &w);
    // A real shoulder rises with its arm, so the root of a raised arm has no elbow in it.
    vec3 along =
        vec3_sub(column(person->pose->joints[arm + 1], 3), column(person->pose->joints[arm], 3));
    vec3 lift = vec3_scale(vec3_sub(along, turn_by(axis, -w, along)), 0.2 * ramp(0.97, 0.84, w));
    // It swells, to make up for the corners that are still cut on either side of it.
    double swell = 1 + 0.22 * ramp(0.97, 0.86, w);
    float(*rows)[4] = out->rows[side > 0 ? THRONG_LEFT_DELTOID : THRONG_RIGHT_DELTOID];
    for (int c = 0; c < 4; c++) {
        vec3 about = c == 3 ? joint : (vec3){0};
        vec3 chest = vec3_sub(column((placement)out->rows[THRONG_CHEST], c), about);
        vec3 limb = vec3_sub(column((placement)out->rows[arm], c), about);
        vec3 mean =
            vec3_step(about, vec3_add(turn_by(axis, w, chest), turn_by(axis, -w, limb)), swell / 2);
        if (c == 3) mean = vec3_add(mean, lift);
        rows[0][c] = (float)mean.x;
        rows[1][c] = (float)mean.y;
        rows[2][c] = (float)mean.z;
    }
}

void throng_fold_bones(const throng_posed *person, throng_bones *out) {
    place_rump(person, out);
    place_deltoid(person, THRONG_LEFT_SHOULDER, 1, out);
    place_deltoid(person, THRONG_RIGHT_SHOULDER, -1, out);
}
