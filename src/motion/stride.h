// How long a stride is and how it is shared out. These are fitted to walks and a run captured by
// ACCAD (The Ohio State University) and the CMU Graphics Lab; docs/motion.md has the measurements.
#ifndef THRONG_MOTION_STRIDE_H
#define THRONG_MOTION_STRIDE_H

#include "motion/gait.h"
#include "motion/plane.h"

#define GRAVITY 9.81F
#define SLOWEST_CADENCE 0.7F // Strides a second.
#define FASTEST_CADENCE 2.6F

static inline float relative_speed(const throng_tread *tread, float speed) {
    return speed * (1 / sqrtf(GRAVITY * tread->leg));
}

// In these, `u` is the relative speed.
static inline float stride_length(const throng_gait *gait, const throng_tread *tread, float speed,
                                  float u) {
    // On a stair, this leaves about one tread to a step.
    float scale =
        tread->leg * tread->stride / (1 + 1.3F * (square(gait->slope_x) + square(gait->slope_y)));
    return clamp(scale * mix(2.5F * sqrtf(u), 0.8F + 1.7F * u, gait->running),
                 speed * (1 / FASTEST_CADENCE), speed * (1 / SLOWEST_CADENCE));
}

static inline float steady_duty(const throng_gait *gait, const throng_tread *tread, float u) {
    float walk = clamp(most(0.65F - 0.17F * u, 0.55F) + tread->duty, 0.53F, 0.8F);
    if (gait->running < 1e-6F) return walk;
    float run = clamp(0.44F / (u + 0.3F) + 0.03F, 0.18F, 0.42F);
    return mix(walk, clamp(run + tread->duty, 0.15F, 0.6F), gait->running);
}

// The share of the ground covered over a planted foot that lies before the body passes it. On a
// stair, the body keeps nearer to the lower foot, which is the one that it could fail to reach.
static inline float lead_share(const throng_gait *gait) {
    return mix(0.45F, 0.31F, gait->running) + 0.11F * gait->stairs;
}

static inline float lead_in(const throng_gait *gait, const throng_tread *tread, float stride) {
    return least(lead_share(gait) * gait->duty * stride, 0.5F * tread->leg);
}

static inline float foot_phase(float phase, int side) {
    if (side == THRONG_LEFT) return phase;
    return phase + (phase < 0.5F ? 0.5F : -0.5F);
}

static inline throng_footprint throng_mix_prints(const throng_footprint *a,
                                                 const throng_footprint *b, float share) {
    return (throng_footprint){mix(a->x, b->x, share), mix(a->y, b->y, share),
                              mix(a->z, b->z, share), mix(a->twist, b->twist, share),
                              mix(a->tilt, b->tilt, share)};
}

// A limper hurries the step for which the sore leg bears their weight. These turn a phase, from 0
// to 2, into the share of a stride's time that has passed, and back.
static inline float first_step_share(const throng_tread *tread) {
    return 0.5F + 0.13F * clamp(tread->limp, -1, 1);
}

static inline float time_of_phase(float phase, float first_step) {
    float whole = (float)(int)phase, part = phase - whole;
    return phase + (2 * first_step - 1) * least(part, 1 - part);
}

static inline float phase_of_time(float time, float first_step) {
    float part = time - (float)(int)time;
    if (first_step == 0.5F) return part;
    return part < first_step ? 0.5F * part / first_step
                             : least(1 - 0.5F * (1 - part) / (1 - first_step), 0.9999999F);
}

#endif
