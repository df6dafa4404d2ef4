// What a pose reads of a gait.
#include "motion/stride.h"

float throng_foot_phase(const throng_gait *gait, int side) { return foot_phase(gait->phase, side); }

throng_foot_swing throng_swing_of(const throng_gait *gait, int side) {
    const throng_foot *foot = &gait->feet[side];
    throng_foot_swing swing = {.progress = ramp(gait->duty, 1, foot_phase(gait->phase, side))};
    if (foot->rising > 0) swing.climb = copysignf(1, foot->to.z - foot->from.z);
    else if (foot->guessed) swing.climb = gait->stairs;
    swing.climb *= fade(0.02F, 0.4F, gait->stepping);
    if (swing.progress == 0) return swing;
    // A foot is clear of the ground before it has gone 2 cm, and until it has 2 cm to go. It rises
    // no faster than that takes, since a knee that is nearly straight has to follow.
    float span = length2d(foot->to.x - foot->from.x, foot->to.y - foot->from.y) +
                 0.42F * fabsf(foot->to.twist - foot->from.twist) + 0.12F;
    float root = sqrtf(span),
          steepness = root / (1.3F * foot->dwell * root + 0.1F * (1 - foot->waiting));
    swing.clear = fade(0, 1, least(swing.progress, 1 - swing.progress) * most(steepness, 2.2F));
    return swing;
}

static void climb(const throng_foot *foot, float progress, throng_footprint *print) {
    bool up = foot->to.z > foot->from.z;
    const throng_footprint *low = up ? &foot->from : &foot->to,
                           *high = up ? &foot->to : &foot->from;
    float time = up ? progress : 1 - progress, along = ease(foot->waiting, 1 - foot->dwell, time);
    *print = throng_mix_prints(low, high, along);
    print->z = mix(low->z, high->z + foot->bow_z, ease(0, foot->rising, time)) -
               foot->bow_z * ease(foot->rising, 1, time);
}

throng_footprint throng_foot_print(const throng_gait *gait, int side) {
    const throng_foot *foot = &gait->feet[side];
    float phase = foot_phase(gait->phase, side);
    if (phase < gait->duty) return foot->to;
    float progress = ramp(gait->duty, 1, phase),
          share = ease(foot->dwell, 1 - foot->dwell, progress);
    float bow = 4 * share * (1 - share);
    throng_footprint print = throng_mix_prints(&foot->from, &foot->to, share);
    print.z += bow * foot->bow_z;
    if (foot->rising > 0) climb(foot, progress, &print);
    print.x += bow * foot->bow_x;
    print.y += bow * foot->bow_y;
    return print;
}
