// Chairs and wheelchairs.
#include "motion/builtin.h"

// clang-format off
const throng_builtin_entry throng_builtin_seated[] = {
MOTION(sit, "",
    steps: {seated: 1, neat: 1, sway: 0, bounce: 0, roll: 0},
    hips: {ahead: -0.42, lean: -8}, chest: {lean: 2},
    arms: {grounded: 1, hand_ahead: -0.12, hand_out: 0.15, hand_up: 0.66, palm: 80})
MOTION(sit_down, "",
    like: sit, timing: once, seconds: 1.4,
    steps: {seated: {0.1: 0, 0.75: 1}},
    hips: {ahead: {0.05: 0, 0.72: -0.42}, lean: {0: 0, 0.5: 25, 1: -8}}, chest: {lean: {0: 0, 0.5: 38, 1: 2}},
    arms: {hand_ahead: {0: 0.04, 0.5: 0.05, 1: -0.12}, hand_out: {0: 0.24, 0.5: 0.16, 1: 0.15}, hand_up: {0: 0.88, 0.5: 0.66}})
MOTION(stand_up, "",
    like: sit, timing: once, seconds: 1.3,
    steps: {seated: {0.28: 1, 0.9: 0}},
    hips: {ahead: {0.25: -0.42, 0.85: 0}, lean: {0: -8, 0.4: 28, 1: 0}}, chest: {lean: {0: 2, 0.38: 42, 1: 0}},
    arms: {hand_ahead: {0: -0.12, 0.4: 0.03, 1: 0.04}, hand_out: {0.4: 0.15, 1: 0.24}, hand_up: {0.4: 0.65, 1: 0.88}})
MOTION(wheel_rest, "In a wheelchair.",
    steps: {seated: 1, free: 1, sway: 0, bounce: 0, roll: 0, personal: 0.5},
    hips: {lean: -8}, feet: {ahead: 0.45, out: -0.02, lift: 0.108, twist: -6},
    arms: {grounded: 1, hand_ahead: 0.22, hand_out: 0.15, hand_up: 0.66, palm: 80})
MOTION(wheel, "One push in this many metres.",
    like: wheel_rest, timing: wheel, seconds: 1.3, chest: {lean: [6, 16]},
    arms: {hand_ahead: [-0.1, 0.18], hand_out: 0.33, hand_up: [0.66, 0.6], palm: 0, fist: 0.8})
{0}};
// clang-format on
