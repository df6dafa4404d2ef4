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

KERNEL void store_row(floats x, floats y, floats z, floats at, uint32_t count, float *const *joints,
                      size_t offset) {
    const ints words[4] = {to_bits(x), to_bits(y), to_bits(z), to_bits(at)};
    _Alignas(64) float rows[LANES][4];
    store_quads(rows, words);
    for (uint32_t lane = 0; lane < count; lane++) memcpy(joints[lane] + offset, rows[lane], 16);
}

static void store_joints(const rig *r, uint32_t count, float *const *joints) {
    const throng_cue *cue = r->cue;
    angle facing = {r->unturn.c, -r->unturn.s};
    bool any_pitched = any(positive(magnitude(cue->pitch)));
    rotation pitch = pitched(yaw((angle){splat(1), splat(0)}), angle_of(cue->pitch));
    for (size_t j = 0; j < THRONG_JOINT_COUNT; j++) {
        vec v[4] = {r->turned[j].x, r->turned[j].y, r->turned[j].z, r->at[j]};
        for (int c = 0; any_pitched && c < 4; c++)
            v[c] = pick_vec(positive(magnitude(cue->pitch)), rotate(pitch, v[c]), v[c]);
        for (int c = 0; c < 4; c++) v[c] = yawed(v[c], facing);
        store_row(v[0].x, v[1].x, v[2].x, v[3].x, count, joints, 12 * j);
        store_row(v[0].y, v[1].y, v[2].y, v[3].y, count, joints, 12 * j + 4);
        store_row(v[0].z, v[1].z, v[2].z, v[3].z + cue->posture.legs.rise, count, joints,
                  12 * j + 8);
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
                     clamp(cue.posture.arms[RIGHT].carries - 1.02F * cue.running, 0, 1));
    fidget_about(&r);
    find_prints(&r);
    pose_pelvis(&r);
    pose_legs(&r);
    pose_trunk(&r);
    for (int side = 0; side < 2; side++) pose_arm(&r, side);
    pose_carrying(&r);
    store_joints(&r, count, joints);
}

KERNEL void solve(const void *cues, uint32_t count, float *const *joints) {
    for (uint32_t first = 0; first < count; first += LANES)
        solve_some((const char *)cues + (size_t)first * 16 * CUE_QUADS,
                   count - first < LANES ? count - first : LANES, joints + first);
}

#endif
