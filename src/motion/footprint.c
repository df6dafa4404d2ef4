// What a pose reads of a gait.
#include "motion/stride.h"

float throng_relative_speed(const throng_tread *tread, float speed) {
    return relative_speed(tread, speed);
}

float throng_gait_lead(const throng_gait *gait, const throng_tread *tread, float speed) {
    return lead_in(gait, tread, stride_length(gait, tread, speed, relative_speed(tread, speed)));
}

float throng_foot_phase(const throng_gait *gait, int side) { return foot_phase(gait->phase, side); }

static void climb(const throng_foot *foot, float progress, throng_footprint *print) {
    bool up = foot->to.z > foot->from.z;
    const throng_footprint *low = up ? &foot->from : &foot->to,
                           *high = up ? &foot->to : &foot->from;
    float time = up ? progress : 1 - progress, along = ease(foot->waiting, 1, time);
    *print = throng_mix_prints(low, high, along);
    print->z = mix(low->z, high->z + foot->bow_z, ease(0, foot->rising, time)) -
               foot->bow_z * ease(foot->rising, 1, time);
}

throng_footprint throng_foot_print(const throng_gait *gait, int side) {
    const throng_foot *foot = &gait->feet[side];
    float phase = foot_phase(gait->phase, side);
    if (phase < gait->duty) return foot->to;
    float progress = ramp(gait->duty, 1, phase), share = progress * progress * (3 - 2 * progress);
    float bow = 4 * share * (1 - share);
    throng_footprint print = throng_mix_prints(&foot->from, &foot->to, share);
    print.z += bow * foot->bow_z;
    if (foot->rising > 0) climb(foot, progress, &print);
    print.x += bow * foot->bow_x;
    print.y += bow * foot->bow_y;
    return print;
}
