// The solver, for LANES people at a time. Every width gives the same bits.
#ifndef THRONG_MOTION_SOLVE_LANES_H
#define THRONG_MOTION_SOLVE_LANES_H

#include "motion/solve_carry.h"
#include "motion/solve_legs.h"
#include "motion/solve_trunk.h"

enum { CUE_QUADS = sizeof(throng_cue) / sizeof(floats) / 4 };
_Static_assert(sizeof(throng_cue) == CUE_QUADS * sizeof(floats[4]), "a cue is whole quads");

// Lanes past the last person repeat them.
static void load_cues(const void *cues, uint32_t count, throng_cue *out) {
    ints last = splat_int((int32_t)count - 1), lane = lane_numbers();
    ints first = pick_int(less_int(lane, last), lane, last) * CUE_QUADS;
    for (size_t quad = 0; quad < CUE_QUADS; quad++) {
        ints words[4];
        gather_quads((const char *)cues + 16 * quad, first, words);
        memcpy((char *)out + quad * sizeof words, words, sizeof words);
    }
}

static void pitch_joints(rig *r) {
    mask which = positive(magnitude(r->cue->pitch));
    rotation pitch = pitched(yaw((angle){splat(1), splat(0)}), angle_of(r->cue->pitch));
    for (size_t j = 0; j < THRONG_JOINT_COUNT; j++) {
        r->turned[j] = pick_rotation(which, compose(pitch, r->turned[j]), r->turned[j]);
        r->at[j] = pick_vec(which, rotate(pitch, r->at[j]), r->at[j]);
    }
}

KERNEL void store_row(float (*quads)[4], floats x, floats y, floats z, floats at) {
    const ints words[4] = {to_bits(x), to_bits(y), to_bits(z), to_bits(at)};
    store_quads(quads, words);
}

static void store_joints(const rig *r, uint32_t count, float *const *joints) {
    enum { ROWS = 3 * THRONG_JOINT_COUNT };
    _Alignas(64) float rows[ROWS][LANES][4];
    angle facing = {r->unturn.c, -r->unturn.s};
    for (size_t j = 0; j < THRONG_JOINT_COUNT; j++) {
        vec x = yawed(r->turned[j].x, facing), y = yawed(r->turned[j].y, facing);
        vec z = yawed(r->turned[j].z, facing), at = yawed(r->at[j], facing);
        store_row(rows[3 * j], x.x, y.x, z.x, at.x);
        store_row(rows[3 * j + 1], x.y, y.y, z.y, at.y);
        store_row(rows[3 * j + 2], x.z, y.z, z.z, at.z + r->cue->posture.legs.rise);
    }
    for (uint32_t lane = 0; lane < count; lane++) {
        float *out = joints[lane];
        for (size_t row = 0; row < ROWS; row += 3)
            for (size_t i = row; i < row + 3; i++) memcpy(out + 4 * i, rows[i][lane], 16);
    }
}

static void solve_some(const void *cues, uint32_t count, float *const *joints) {
    throng_cue cue;
    load_cues(cues, count, &cue);
    rig r;
    r.cue = &cue;
    r.unturn = angle_of(-cue.facing);
    // A runner lowers their phone, and the arm goes back to its swing.
    r.reading = only(holds(&r, THRONG_RIGHT_HAND_PHONE),
                     cue.grip * ease(0.5F, 0.99F, cue.posture.arms[RIGHT].carries - cue.running));
    fidget_about(&r);
    find_prints(&r);
    pose_pelvis(&r);
    pose_legs(&r);
    pose_trunk(&r);
    for (int side = 0; side < 2; side++) pose_arm(&r, side);
    pose_carrying(&r);
    if (any(positive(magnitude(cue.pitch)))) pitch_joints(&r);
    store_joints(&r, count, joints);
}

KERNEL void solve(const void *cues, uint32_t count, float *const *joints) {
    for (uint32_t first = 0; first < count; first += LANES)
        solve_some((const char *)cues + (size_t)first * 16 * CUE_QUADS,
                   count - first < LANES ? count - first : LANES, joints + first);
}

#endif
