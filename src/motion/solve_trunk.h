// The pelvis, trunk and head: the posture, and what the person and their footsteps add to it.
#ifndef THRONG_MOTION_SOLVE_TRUNK_H
#define THRONG_MOTION_SOLVE_TRUNK_H

#include "motion/solve_rig.h"

enum { WHIM_WEIGHT, WHIM_LOOK, WHIM_NOD, WHIM_DRIFT, WHIM_TILT, WHIM_ARM };

// Fifteen bits from fifteen, so that no product overflows.
KERNEL ints scramble(ints bits) {
    bits = bits & 0x7fff;
    bits = (bits * (bits ^ 0x2d5b) >> 6 ^ bits) & 0x7fff;
    return (bits * 20077 >> 4 ^ bits >> 7) & 0x7fff;
}

// A value in [-1, 1] that is held, and about every `period` seconds moves to another, taking
// `moving` seconds over it.
KERNEL floats whim(const throng_cue *cue, int kind, int period, float moving) {
    ints key = scramble(rounded(cue->manner.dice) + 4099 * kind);
    ints count = splat_int(THRONG_FIDGET_SPAN / period), none = splat_int(0);
    floats spells = cue->clock * (1.0F / (float)period) + to_floats(key) * 0x1p-15F;
    ints whole = rounded(spells - 0.5F), next = whole + 1;
    floats part = spells - to_floats(whole);
    whole = whole - pick_int(less_int(whole, count), none, count);
    next = next - pick_int(less_int(next, count), none, count);
    ints from = scramble(key + 2749 * whole), to = scramble(key + 2749 * next);
    float share = moving / (float)period;
    floats start = to_floats(to & 0xff) * ((1 - share) / 0xff);
    return mix(to_floats(from), to_floats(to), ease(0, share, part - start)) * 0x1p-14F - 1;
}

static void fidget_about(rig *r) {
    const throng_cue *cue = r->cue;
    const throng_legs_posture *legs = &cue->posture.legs;
    floats still = 1 - cue->stepping, glances = cue->posture.head.glances;
    floats weight = whim(cue, WHIM_WEIGHT, 6, 1.8F);
    floats look = whim(cue, WHIM_LOOK, 3, 0.9F) * (1 - 0.7F * r->reading);
    floats breaths = 0.25F * cue->clock + cue->manner.dice * 0x1p-8F;
    // People rest on one leg more than on both, and look ahead more than aside.
    r->fidget.weight = still * legs->sway * weight * (2 - magnitude(weight));
    look = DEGREE * look * magnitude(look) * between(32, 55, still) * (1 - 0.7F * cue->running);
    r->fidget.look = glances * mix(look, cue->bearing, 0.85F * cue->attention * (1 - r->reading));
    r->fidget.nod = DEGREE * glances * whim(cue, WHIM_NOD, 4, 1.1F) * between(3, 6, still);
    r->fidget.tilt = DEGREE * glances * whim(cue, WHIM_TILT, 5, 1.5F) * between(1.5F, 5, still);
    r->fidget.breath = still * legs->personal * wave(breaths, 0);
    r->fidget.flourish = wave(2 * breaths, 0);
    r->fidget.drift = still * whim(cue, WHIM_DRIFT, 2, 2);
    for (int side = 0; side < 2; side++)
        r->fidget.arms[side] = legs->personal * whim(cue, WHIM_ARM + side, 7, 2.5F);
}

// How far the pelvis is below its height at rest. A walker vaults over each leg, and is lowest
// with both feet down; a runner sinks into each, and is highest with neither. Ranges and timing
// follow the captures named in stride.h.
KERNEL floats pelvis_drop(const throng_cue *cue) {
    floats bounce = cue->manner.bounce, lead = cue->lead / cue->leg;
    // The dip that lets a nearly straight leg reach the heel as it lands.
    floats dip = at_least(0.56F * square(lead - 0.05F * cue->vigour) - 0.028F * cue->vigour, 0);
    floats top = dip * at_least(0.08F + 0.25F * (1 - bounce), 0);
    floats walk = mix(top, dip, 0.5F + 0.5F * wave(2 * cue->phase, 0.12F));
    floats run = between(0.055F, 0.07F, cue->sprint) +
                 0.018F * (1 + bounce) * wave(2 * cue->phase - 0.9F * cue->duty, 0);
    floats crouch = 0.125F * square(cue->manner.knee) * cue->posture.legs.personal;
    return cue->leg *
           (cue->posture.legs.bounce * mix(walk, run, cue->running) + crouch * (1 - cue->running));
}

// Above zero while the left foot bears the weight.
KERNEL floats weight_in_stride(const throng_cue *cue, float delay) {
    return cue->stepping * wave(cue->phase - 0.5F * cue->duty, delay);
}

// The shift of the pelvis over the feet, in metres.
KERNEL vec balance(const rig *r) {
    const throng_cue *cue = r->cue;
    floats ahead = 0.03F * (1 - cue->stepping) + 0.008F * r->fidget.drift +
                   0.008F * cue->vigour * wave(2 * cue->phase, 0.25F);
    // Slow steps leave time to shift right over each foot.
    floats shift = mix(0.45F * cue->stand, 0.3F * cue->track, at_most(cue->vigour, 1));
    floats left = shift * (1 - 0.6F * cue->running) * weight_in_stride(cue, 0);
    floats sway = cue->posture.legs.sway, weight = r->fidget.weight;
    return flat(sway * cue->leg * ahead + 0.5F * cue->stagger * weight,
                sway * left + 0.5F * cue->stand * weight);
}

static void pose_pelvis(rig *r) {
    const throng_cue *cue = r->cue;
    const throng_legs_posture *legs = &cue->posture.legs;
    floats weight = r->fidget.weight;
    floats turn = 0.2F * (r->twists[LEFT] + r->twists[RIGHT]) +
                  DEGREE * (24 * cue->squeeze * (1 - legs->free) - 3 * weight);
    r->turned[THRONG_HIPS] =
        rotation_of(nudged(quaternion_of(legs->hips), 4.2F * DEGREE * cue->manner.hip_sway * weight,
                           0.5F * cue->manner.lean * legs->personal, turn));
    vec at = add(vec_of(cue->rest[THRONG_HIPS]), balance(r));
    at.z = at.z - pelvis_drop(cue);
    // The flesh of the seat is as deep as a ninth of the leg, or more on the stout.
    floats flesh = (0.11F + 0.03F * cue->manner.girth) * cue->leg;
    at.z = mix(at.z, cue->seat + flesh - bone(r, THRONG_HIPS, THRONG_LEFT_HIP).z, legs->seated);
    vec slack = yawed((vec){cue->slack_x, cue->slack_y, cue->slack_z}, r->unturn);
    r->at[THRONG_HIPS] =
        add(add(at, scale(vec_of(legs->shift), cue->leg)), scale(slack, 1 - legs->free));
}

static void pose_trunk(rig *r) {
    const throng_cue *cue = r->cue;
    const throng_posture *posture = &cue->posture;
    const throng_manner *manner = &cue->manner;
    const fidget *idle = &r->fidget;
    floats personal = posture->legs.personal, sway = posture->legs.sway;
    // The lean into a start, a stop or a bend.
    vec effort = yawed(flat(cue->effort_x, cue->effort_y), r->unturn);
    floats glance = cue->glance * at_most(2 * posture->head.glances, 1);
    floats turn =
        0.2F * (glance + idle->look) + 62 * DEGREE * cue->squeeze * (1 - posture->legs.free);
    floats list = -sway * (clamp(0.12F * effort.y, -0.15F, 0.15F) +
                           1.2F * DEGREE * manner->waddle * weight_in_stride(cue, -0.08F)) -
                  2.2F * DEGREE * idle->weight;
    floats lean = personal * manner->lean + sway * clamp(0.14F * effort.x, -0.06F, 0.2F);
    floats stoop = personal * manner->stoop;

    quaternion chest = quaternion_of(posture->trunk.chest);
    r->yoke = nudged(chest, splat(0), splat(0), turn);
    attach(r, THRONG_SPINE, THRONG_HIPS,
           rotation_of(nudged(quaternion_of(posture->trunk.spine), 0.3F * list, 0.85F * lean,
                              0.65F * turn)));
    attach(r, THRONG_CHEST, THRONG_SPINE,
           rotation_of(nudged(chest, list, lean + stoop - 0.7F * DEGREE * idle->breath, turn)));

    // The head keeps level whatever the trunk does.
    floats look = idle->look + 0.7F * glance + 12 * DEGREE * cue->squeeze;
    floats nod =
        mix(personal * manner->gaze + idle->nod, 27 * DEGREE + 0.3F * idle->nod, r->reading);
    attach(
        r, THRONG_NECK, THRONG_CHEST,
        rotation_of(nudged(quaternion_of(posture->head.neck), 0.5F * (list + idle->tilt),
                           0.7F * lean + 1.1F * stoop + 0.4F * nod, 0.55F * turn + 0.45F * look)));
    attach(r, THRONG_HEAD, THRONG_NECK,
           rotation_of(nudged(quaternion_of(posture->head.head), 0.3F * list + idle->tilt,
                              nod + 0.25F * lean, look)));
}

#endif
