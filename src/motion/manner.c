#include "motion/manner.h"

#include "base/random.h"
#include "motion/space.h"
#include "people/look.h"
#include "people/proportions.h"

enum { DRAW_PHASE, DRAW_TREAD, DRAW_MANNER };

// How far a body is from a slim adult's, each from 0 to 1.
typedef struct physique {
    float child, old, heavy, woman;
} physique;

static physique physique_of(throng_traits traits) {
    float child = throng_traits_childhood(traits);
    return (physique){.child = child,
                      .old = ease(55, 90, traits.age),
                      .heavy = most(traits.build, 0),
                      .woman = traits.female ? 1 - child : 0};
}

// The next of a series of numbers within `spread` of zero, most of them near it.
static float vary(uint64_t *bits, float spread) {
    *bits = throng_mix(*bits);
    return spread * ((float)((*bits & 0xffffU) + (*bits >> 16 & 0xffffU)) / 0xffff - 1);
}

throng_tread throng_tread_of(throng_traits traits, const throng_skeleton *skeleton, uint64_t seed,
                             uint32_t serial) {
    vec hip = vec_of(skeleton->rest[THRONG_LEFT_HIP]);
    physique is = physique_of(traits);
    uint64_t bits = throng_random(seed, THRONG_STREAM_GAIT, serial, DRAW_TREAD);
    throng_tread tread = {.leg = length(subtract(hip, vec_of(skeleton->rest[THRONG_LEFT_ANKLE])))};
    tread.heel = skeleton->heel;
    tread.toe = skeleton->rest[THRONG_LEFT_BALL][0] + skeleton->toe;
    tread.stride = 1 - 0.1F * is.old - 0.05F * is.heavy - 0.03F * is.woman + vary(&bits, 0.07F);
    tread.track = tread.leg * (0.068F + 0.045F * is.heavy + 0.02F * (is.old + is.child) -
                               0.012F * is.woman + vary(&bits, 0.012F));
    tread.stand = tread.leg * (0.135F + 0.035F * is.heavy - 0.03F * is.woman + vary(&bits, 0.025F));
    tread.stagger = tread.leg * vary(&bits, 0.12F);
    tread.toe_out = DEGREE * (7 + 4 * is.heavy + 3 * is.old - 3 * is.woman + vary(&bits, 5));
    return tread;
}

throng_manner throng_manner_of(throng_traits traits, uint64_t seed, uint32_t serial) {
    physique is = physique_of(traits);
    uint64_t bits = throng_random(seed, THRONG_STREAM_GAIT, serial, DRAW_MANNER);
    throng_manner manner = {.dice = (float)(bits & 0x7fffU)};
    manner.bounce = 1 + 0.3F * is.child - 0.3F * is.old - 0.1F * is.heavy + vary(&bits, 0.3F);
    manner.foot_roll = 1 - 0.25F * is.old + vary(&bits, 0.12F);
    manner.hip_sway = (0.85F + 0.45F * is.woman) * (1 - 0.5F * is.old) + vary(&bits, 0.3F);
    manner.shoulder_sway = (1.1F - 0.3F * is.woman) * (1 - 0.5F * is.old) + vary(&bits, 0.4F);
    manner.waddle = 0.8F - 0.4F * is.woman + 1.2F * is.heavy + 0.6F * is.old + vary(&bits, 0.5F);
    float swing = (1 + 0.25F * is.child - 0.4F * is.old) * (1 + vary(&bits, 0.55F));
    float bias = vary(&bits, 0.35F);
    manner.arm_swing[0] = swing * (1 + bias);
    manner.arm_swing[1] = swing * (1 - bias);
    manner.arm_out[0] = manner.arm_out[1] =
        throng_arm_clearance(traits) +
        DEGREE * (7 * is.heavy + 2 * (is.woman + is.child) + vary(&bits, 1.5F));
    manner.elbow = DEGREE * (10 * is.old + 3 * (swing - 1) + vary(&bits, 7));
    manner.stoop = DEGREE * (1 + 13 * is.old - 2 * is.child + vary(&bits, 4));
    manner.lean = DEGREE * (4 * is.old - 2.5F * is.heavy + vary(&bits, 2));
    manner.gaze = DEGREE * (3 + 5 * is.old - 4 * is.child + vary(&bits, 7));
    manner.knee = DEGREE * (7 + 10 * is.old + vary(&bits, 3));
    manner.restlessness = 1 + 0.6F * is.child - 0.3F * is.old + vary(&bits, 0.35F);
    manner.girth = least(1.3F * is.heavy + 0.15F * (is.old + is.child + is.woman), 1);
    return manner;
}

void throng_manner_carry(throng_manner *manner, const throng_look *look) {
    if (look->family != 0) return; // Only the built-in family has accessories.
    const throng_gear *gear = &look->gear;
    manner->right_hand = gear->right_hand;
    if (gear->right_hand) {
        throng_traits traits = throng_traits_of(look->body);
        manner->unit = traits.height / THRONG_BASE_HEIGHT / 1000;
        manner->hand_unit = manner->unit * throng_proportions_of(traits).hand;
    }
    if (gear->bag == THRONG_BAG_SHOULDER_BAG || gear->bag == THRONG_BAG_SATCHEL) {
        manner->hip_bag = DEGREE * (gear->bag == THRONG_BAG_SATCHEL ? 8.5F : 6);
        manner->arm_out[1] += manner->hip_bag;
        manner->arm_swing[1] *= 0.55F;
    }
    if (gear->left_hand) {
        float flare = most((float)throng_cut_of(look->outfit.top)->flare,
                           (float)throng_cut_of(look->outfit.bottom)->flare);
        manner->bag = 1;
        manner->arm_out[0] += DEGREE * (4 + 3 * manner->girth + 18 * clamp(flare, 0, 0.2F));
        manner->arm_swing[0] *= 0.45F;
    }
    if (gear->bag == THRONG_BAG_RUCKSACK) manner->lean += 3 * DEGREE;
}

float throng_first_phase(uint64_t seed, uint32_t serial) {
    // Steps of the golden ratio spread any run of serials more evenly than chance would.
    uint64_t start = throng_random(seed, THRONG_STREAM_GAIT, 0, DRAW_PHASE);
    return (float)((start + serial * 0x9e3779b97f4a7c15U) >> 40) * 0x1p-24F;
}
