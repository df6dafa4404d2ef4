// The choice among the solver's builds, and cues that need no frame.
#include "motion/solve.h"

#include <string.h>

#include "device/cpu.h"

throng_solve_fn *throng_solver(throng_simd simd) {
    if (simd == THRONG_SIMD_AUTO) simd = throng_simd_best();
    if (!throng_simd_available(simd)) return NULL;
#if THRONG_HAS_X86
    if (simd == THRONG_SIMD_AVX2) return throng_solve_avx2;
    if (simd == THRONG_SIMD_AVX512) return throng_solve_avx512;
#elif THRONG_HAS_NEON
    if (simd == THRONG_SIMD_NEON) return throng_solve_neon;
#endif
    return throng_solve_plain;
}

void throng_cue_skeleton(const throng_skeleton *skeleton, throng_cue *cue) {
    memcpy(cue->rest, skeleton->rest, sizeof cue->rest);
    cue->heel = skeleton->heel;
    cue->toe = skeleton->toe;
    cue->seat = THRONG_SEAT_HEIGHT;
}

void throng_cue_posture(const throng_skeleton *skeleton, const throng_posture *posture,
                        throng_cue *cue) {
    *cue =
        (throng_cue){.posture = *posture, .duty = 0.6F, .feet = {{.phase = 0.3F}, {.phase = 0.3F}}};
    throng_cue_skeleton(skeleton, cue);
    cue->leg = skeleton->rest[THRONG_LEFT_HIP][2] - skeleton->rest[THRONG_LEFT_ANKLE][2];
    throng_legs_posture *legs = &cue->posture.legs;
    legs->free = 1;
    legs->roll = legs->bounce = legs->sway = legs->personal = cue->posture.head.glances = 0;
}

void throng_solve_posture(const throng_skeleton *skeleton, const throng_posture *posture,
                          throng_pose *out) {
    throng_cue cue;
    throng_cue_posture(skeleton, posture, &cue);
    *out = (throng_pose){.fists = {posture->arms[0].fist, posture->arms[1].fist},
                         .seated = posture->legs.seated};
    float *joints = &out->joints[0][0][0];
    throng_solve_plain(&cue, 1, &joints);
}
