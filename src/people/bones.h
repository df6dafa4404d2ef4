// What moves a person's meshes: the skeleton's joints, and more bones for cloth and accessories.
#ifndef THRONG_PEOPLE_BONES_H
#define THRONG_PEOPLE_BONES_H

#include "motion/skeleton.h"
#include "people/look.h"

// Hems swing from the hips. The front of a skirt or a coat is carried by whichever leg is ahead and
// its back by whichever is behind, so both legs stay inside it. Each folds again at the knee.
enum {
    THRONG_RUMP = THRONG_JOINT_COUNT, // Keeps the buttocks round when both hips are bent.
    THRONG_HEM_FRONT,
    THRONG_HEM_BACK,
    THRONG_LOW_HEM_FRONT,
    THRONG_LOW_HEM_BACK,
    THRONG_LEFT_GRIP, // The fingers, which close round a handle.
    THRONG_RIGHT_GRIP,
    THRONG_SWAY,         // Bags and the ends of scarves.
    THRONG_LEFT_DELTOID, // Turns half as far as the upper arm.
    THRONG_RIGHT_DELTOID,
    THRONG_BONE_COUNT
};

// A sphere this many heights in radius, half way up, holds anybody who stays on their spot, with
// their arms anywhere, and their seat.
#define THRONG_REACH 0.85F

// The same with a stick or a flag, which may be at the end of a raised arm. A bag hangs.
static inline float throng_reach_of(const throng_look *look) {
    bool has_staff = look->gear.right_hand > THRONG_RIGHT_HAND_PHONE;
    return THRONG_REACH + (has_staff ? 0.55F : 0);
}

// Three rows each, which take a shaped vertex at the base height to its place in the world.
typedef struct throng_bones {
    float rows[THRONG_BONE_COUNT][3][4];
    // No bone can make a skirt widen steadily over legs that are apart. These are the share of its
    // width that it gains in each metre down, above the knee and below.
    float spread[2];
    // Above this height on the base man, trousers are under a long top. They are drawn in, so that
    // they never come through it.
    float covered_from;
    float closeness; // For a renderer to set: from 0, as modelled, to 1, fully tessellated.
} throng_bones;

// `feet` is the point that `pose` is relative to.
void throng_bones_of(const throng_look *look, const throng_pose *pose, const float feet[3],
                     throng_bones *out);
// That share at a height on the base man, for a vertex that goes wholly with the hems.
double throng_hem_spread(const throng_bones *bones, double height);

#endif
