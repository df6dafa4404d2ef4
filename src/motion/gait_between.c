// The moments between two gaits, where nothing but a foot's lifting or landing is sudden.
#include <stddef.h>

#include "motion/stride.h"

enum { NUMBERS = offsetof(throng_gait, flight) / sizeof(float) };

static void shift(throng_footprint *print, const throng_footprint *by, float share) {
    print->x += share * by->x;
    print->y += share * by->y;
    print->twist += share * by->twist;
}

void throng_gait_between(const throng_gait *before, const throng_gait *after, float x, float y,
                         float share, throng_gait *out) {
    const float *from = (const float *)before, *to = (const float *)after;
    float *mixed = (float *)out;
    for (int i = 0; i < NUMBERS; i++) mixed[i] = mix(from[i], to[i], share);
    float advance = after->phase - before->phase + (float)(after->phase < before->phase);
    float turned = short_way(after->facing - before->facing);
    out->phase = before->phase + share * advance;
    if (out->phase >= 1) out->phase -= 1;
    out->facing = short_way(before->facing + share * turned);
    out->flight = 0;
    // Prints are kept relative to the body, so they stay put by moving against it.
    const throng_footprint drift = {.x = -x, .y = -y, .twist = -turned};
    for (int side = 0; side < 2; side++) {
        const throng_foot *was = &before->feet[side], *is = &after->feet[side];
        throng_foot *foot = &out->feet[side];
        float phase = foot_phase(before->phase, side);
        bool lifts = phase < before->duty && foot_phase(after->phase, side) >= after->duty;
        bool lifted = lifts && foot_phase(out->phase, side) >= out->duty;
        *foot = lifted ? *is : *was;
        shift(&foot->from, &drift, share - (float)lifted);
        shift(&foot->to, &drift, share - (float)lifted);
        if (lifts) continue;
        // A foot is steered until it lands, and no further.
        float steered = phase + advance >= 1 ? least(share * advance / (1 - phase), 1) : share;
        const throng_footprint steering = {.x = is->to.x - was->to.x + x,
                                           .y = is->to.y - was->to.y + y,
                                           .twist = is->to.twist - was->to.twist + turned};
        shift(&foot->to, &steering, steered);
        foot->bow_x = mix(was->bow_x, is->bow_x, steered);
        foot->bow_y = mix(was->bow_y, is->bow_y, steered);
    }
}
