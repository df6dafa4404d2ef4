// A rig's own axes mean nothing, but each is fixed in its bone. So whatever is true of a bone on
// average over a clip, such as that a sole at rest lies flat, gives its true axes in every frame.
#include "formats/capture.h"

#define UP ((vec){0, 0, 1})
// Radians, of a foot against its leg.
#define MOST_FLEX 1.0F
#define MOST_TWIST 1.2F
#define MOST_BANK 0.7F

// What a joint's axes should be in one sample, and how much that sample counts.
typedef float wanted_fn(const throng_capture *c, uint32_t sample, int joint, rotation *out);

static void refit(throng_capture *c, int joint, wanted_fn *wanted) {
    vec up = {0}, left = {0};
    for (uint32_t i = 0; i < c->count; i++) {
        rotation axes, own = c->samples[i].turns[joint];
        float weight = wanted(c, i, joint, &axes);
        up = add(up, scale(unrotate(own, axes.z), weight));
        left = add(left, scale(unrotate(own, axes.y), weight));
    }
    rotation change = rotation_along(up, left);
    for (uint32_t i = 0; i < c->count; i++)
        c->samples[i].turns[joint] = compose(c->samples[i].turns[joint], change);
}

static vec hips_across(const vec *at) {
    return unit(subtract(at[THRONG_LEFT_HIP], at[THRONG_RIGHT_HIP]));
}

// The back lies along the line from the hips to the shoulders, and the head is level.
static float straight_back(const throng_capture *c, uint32_t sample, int joint, rotation *out) {
    const vec *at = c->samples[sample].at;
    vec back = unit(subtract(shoulders_of(at), hips_of(at)));
    vec shoulders = unit(subtract(at[THRONG_LEFT_SHOULDER], at[THRONG_RIGHT_SHOULDER]));
    vec left = joint == THRONG_HIPS    ? hips_across(at)
               : joint == THRONG_SPINE ? add(hips_across(at), shoulders)
                                       : shoulders;
    *out = rotation_along(joint == THRONG_HEAD   ? UP
                          : joint == THRONG_NECK ? add(UP, back)
                                                 : back,
                          left);
    // Shoulders are a little behind the hips of somebody who stands straight.
    if (joint < THRONG_NECK) *out = compose(*out, pitch(0.04F));
    return 1e-4F + square(ramp(0.8F, 1, back.z));
}

// ---- Limbs ----

// To the left of a limb, and as long as the sine of its bend. Elbows bend the other way from knees.
static vec hinge_of(const vec *at, int root) {
    vec hinge =
        cross(unit(subtract(at[root + 1], at[root])), unit(subtract(at[root + 2], at[root + 1])));
    return root < THRONG_LEFT_HIP ? scale(hinge, -1) : hinge;
}

// A limb that never bends keeps the hinge of its standing pose.
static float hinged(const throng_capture *c, uint32_t sample, int root, rotation *out) {
    const throng_sample *s = &c->samples[sample];
    out->z = unit(subtract(s->at[root], s->at[root + 1]));
    out->y = add(hinge_of(s->at, root), scale(s->turns[root].y, 0.03F));
    return 1;
}

// Both bones then point exactly as the take's do. The lower has no twist of its own.
static void lay_limb(throng_sample *s, int root) {
    vec upper = subtract(s->at[root], s->at[root + 1]);
    vec lower = subtract(s->at[root + 1], s->at[root + 2]);
    vec hinge = hinge_of(s->at, root), usual = s->turns[root].y;
    // The plane of a nearly straight limb is noise, and one bent backwards would spin it round.
    float trust = 12 * length(hinge) * ease(-0.3F, 0.5F, dot(unit(hinge), usual));
    s->turns[root] = rotation_along(upper, add(usual, scale(hinge, trust)));
    s->turns[root + 1] = compose(rotation_between(upper, lower), s->turns[root]);
}

static float straight_wrist(const throng_capture *c, uint32_t sample, int hand, rotation *out) {
    *out = c->samples[sample].turns[hand - 1];
    return 1;
}

// ---- Feet ----

// How far an ankle is above the other, or above the lowest that it comes in that second.
static float height_of(const throng_capture *c, uint32_t sample, int ankle) {
    const vec *at = c->samples[sample].at;
    float lowest = least(at[THRONG_LEFT_ANKLE].z, at[THRONG_RIGHT_ANKLE].z) + 0.015F;
    uint32_t reach = (uint32_t)(c->rate / 2);
    for (uint32_t i = sample > reach ? sample - reach : 0; i <= sample + reach && i < c->count; i++)
        lowest = least(lowest, c->samples[i].at[ankle].z);
    return at[ankle].z - lowest;
}

// A foot lies flat while its ankle is at its lowest, and it is neither turning nor rising.
static float flat_sole(const throng_capture *c, uint32_t sample, int ankle, rotation *out) {
    const throng_sample *s = &c->samples[sample];
    const throng_sample *before = s - (sample < 2 ? sample : 2);
    const throng_sample *after = s + (c->count - sample <= 2 ? c->count - 1 - sample : 2);
    rotation a = before->turns[ankle], b = after->turns[ankle];
    float change = length(subtract(a.x, b.x)) + length(subtract(a.z, b.z)) +
                   6 * fabsf(before->at[ankle].z - after->at[ankle].z);
    float unrest = change * c->rate / most((float)(after - before), 1);
    float weight =
        (1 - ease(0.01F, 0.05F, height_of(c, sample, ankle))) / square(0.25F + square(unrest));
    // A dancer on her toes is still too, but is far from how the rig stood.
    float likeness = c->performer.neutral ? ease(0.78F, 0.9F, s->turns[ankle].z.z) : 1;
    vec up = add(scale(UP, likeness), scale(s->turns[ankle].z, 1 - likeness));
    vec along = subtract(s->at[ankle + 1], s->at[ankle]), left = cross(up, along);
    *out = (rotation){.z = up, .y = length(left) > 0.05F ? unit(left) : s->turns[ankle].y};
    return (weight + 1e-8F) * (likeness + 0.01F);
}

// Where a capture has mixed up a foot's markers, the foot is on backwards or folded up the shin.
static void limit_ankle(throng_sample *s, int ankle) {
    rotation shin = s->turns[ankle - 1], own = s->turns[ankle];
    shin = rotation_along(shin.z, add(shin.y, scale(s->turns[THRONG_HIPS].y, 0.9F)));
    vec left = unrotate(shin, own.y);
    float twist = atan2f(-left.x, left.y), bank = asinf(clamp(left.z, -1, 1));
    vec ahead = unrotate(compose(shin, compose(yaw(twist), roll(bank))), own.x);
    float tip = most(asinf(clamp(-ahead.z, -1, 1)), -MOST_FLEX);
    rotation mended =
        compose(yaw(folded(twist, MOST_TWIST)), roll(clamp(bank, -MOST_BANK, MOST_BANK)));
    s->turns[ankle] = compose(shin, compose(mended, pitch(tip)));
}

// Rigs put a foot's second joint anywhere from the instep to the tips of the toes, or have none.
static vec find_ball(const throng_capture *c) {
    vec sum = {0};
    for (const throng_sample *s = c->samples; s < c->samples + c->count; s++)
        for (int ankle = THRONG_LEFT_ANKLE; ankle <= THRONG_RIGHT_ANKLE; ankle += THRONG_OTHER_LEG)
            sum = add(sum, unrotate(s->turns[ankle], subtract(s->at[ankle + 1], s->at[ankle])));
    vec ball = scale(sum, 0.5F / (float)c->count);
    if (ball.x < 0.05F) return (vec){0.16F, 0, -0.083F};
    return (vec){clamp(ball.x, 0.12F, 0.2F), 0, clamp(ball.z, -0.13F, -0.04F)};
}

void throng_capture_calibrate(throng_capture *c) {
    for (int j = THRONG_HIPS; j <= THRONG_HEAD && !c->performer.neutral; j++)
        refit(c, j, straight_back);
    // The node from which both legs hang may be a root that never turns.
    for (throng_sample *s = c->samples; s < c->samples + c->count; s++) {
        vec left = hips_across(s->at), forwards = unit(cross(left, s->turns[THRONG_HIPS].z));
        s->turns[THRONG_HIPS] = (rotation){forwards, left, cross(forwards, left)};
    }
    for (int side = 0; side < 2; side++) {
        int shoulder = THRONG_LEFT_SHOULDER + side * THRONG_OTHER_ARM;
        int hip = THRONG_LEFT_HIP + side * THRONG_OTHER_LEG;
        refit(c, shoulder, hinged);
        refit(c, hip, hinged);
        for (uint32_t i = 0; i < c->count; i++) {
            lay_limb(&c->samples[i], shoulder);
            lay_limb(&c->samples[i], hip);
        }
        if (!c->performer.neutral) refit(c, shoulder + 2, straight_wrist);
        refit(c, hip + 2, flat_sole);
    }
    c->ball = find_ball(c);
    for (throng_sample *s = c->samples; s < c->samples + c->count; s++)
        for (int side = 0; side < 2; side++)
            limit_ankle(s, THRONG_LEFT_ANKLE + side * THRONG_OTHER_LEG);
}
