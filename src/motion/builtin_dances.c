// Jumps and dances.
#include "motion/builtin.h"

// clang-format off
const throng_builtin_entry throng_builtin_dances[] = {
MOTION(jump, "The keys see a crouch until 0.25, a push until 0.35, and the flight until 0.65.",
    timing: once, height: 0.32, gravity: 9.81, crouch: 0.27,
    steps: {sway: 0, personal: 0.5},
    hips: {ahead: {0: 0, 0.25: -0.14, 0.35: 0, 0.65: 0, 0.75: -0.12, 1: 0}, lean: {0: 0, 0.25: 28, 0.35: 0, 0.65: 2, 0.75: 24, 1: 0}},
    chest: {lean: {0: 0, 0.25: 36, 0.37: -3, 0.62: 2, 0.76: 28, 1: 0}},
    head: {glances: 0, lean: {0: 0, 0.25: 8, 0.42: -12, 0.75: 10, 1: 0}},
    feet: {tip: {0.3: 0, 0.36: 42, 0.64: 36, 0.69: 0}, lift: {0.37: 0, 0.5: 0.16, 0.63: 0}},
    arms: {forwards: {0: 0, 0.22: -25, 0.42: 150, 0.55: 140, 0.76: 55, 1: 0}, out: 16, elbow: 25})
MOTION(leap, "A jump on the move.",
    like: jump, crouch: 0.12, steps: {free: {0.33: 0, 0.42: 1, 0.56: 1, 0.66: 0}})
MOTION(dance, "", seconds: 0.6, steps: {neat: 1}, hips: {up: [-0.04, -0.14]}, arms: {elbow: 90})
{0}};
// clang-format on
