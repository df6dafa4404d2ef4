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
    like: jump, crouch: 0.14,
    chest: {lean: {0: 2, 0.25: 18, 0.42: 2, 0.76: 16, 1: 2}},
    arms: {forwards: {0: 0, 0.18: -15, 0.52: 80, 1: 0}, elbow: {0: 25, 0.45: 60, 1: 25}},
    steps: {free: {0.35: 0, 0.5: 0.55, 0.645: 0}})

MOTION(hip_hop, "Eight beats, with two keys to each: step and touch, two knees, a point, and crossed arms.",
    seconds: 5, steps: {neat: 1, sway: 0, personal: 0.2},
    hips: {up: [-0.19, -0.07, -0.15, -0.06, -0.21, -0.08, -0.15, -0.06, -0.19, -0.04, -0.19, -0.04, -0.2, -0.1, -0.22, -0.09],
           left: [0.08, 0.19, 0.22, 0.16, 0, -0.17, -0.22, -0.2, -0.1, -0.2, -0.07, 0.11, 0.03, -0.06, 0, -0.05],
           ahead: -0.06, lean: [20, 10, 16, 8, 22, 10, 16, 8, 18, 0, 18, 0, 14, 4, 10, 8],
           turn: [0, -12, -22, -10, 0, 12, 22, 10, 0, -14, 0, 14, 8, 14, -20, -10]},
    chest: {lean: [24, 8, 18, 6, 26, 8, 18, 6, 20, 12, 20, 12, 6, -4, -10, 8],
            turn: [6, -14, -30, -14, -6, 14, 30, 14, 0, 24, 0, -24, 10, 18, -26, -10],
            list: [-4, -8, -12, -4, 4, 8, 12, 4, 0, -5, 0, 5, -12, -16, 8, 2], curl: [8, -3, 8, -3, 8, -3, 8, -3, 8, 5, 8, 5, 0, -5, 2, 0]},
    head: {lean: {mean: 3, swing: 11, peak: 0.012, times: 8}, glances: 0,
           turn: [0, 0, -8, -4, 0, 0, 8, 4, 0, 6, 0, -6, -18, -24, 4, 0]},
    left_foot: {out: [0.28, 0.28, 0.28, 0.28, 0.28, 0.08, -0.17, 0, 0.12, 0.12, 0.12, 0.12, 0.12, 0.12, 0.12, 0.2],
                ahead: [0, 0, 0, 0, 0, -0.14, -0.3, -0.16, 0, 0.22, 0, 0, 0, 0, 0, 0],
                lift: [0, 0, 0, 0, 0, 0.16, 0, 0.16, 0, 0.42, 0, 0, 0, 0, 0, 0.16],
                tip: [0, 0, 0, 0, 10, 28, 45, 25, 0, 20, 0, 0, 0, 18, 0, 10], twist: 10, knee: 8},
    right_foot: {out: [0.14, 0, -0.17, 0.07, 0.28, 0.28, 0.28, 0.28, 0.28, 0.28, 0.28, 0.2, 0.14, 0.14, 0.14, 0.14],
                 ahead: [0, -0.14, -0.3, -0.16, 0, 0, 0, 0, 0, 0, 0, 0.22, 0, 0, 0, 0],
                 lift: [0, 0.16, 0, 0.16, 0, 0, 0, 0, 0, 0, 0, 0.42, 0, 0, 0, 0],
                 tip: [10, 28, 45, 25, 0, 0, 0, 0, 0, 0, 0, 20, 0, 0, 0, 0], twist: 10, knee: 8},
    left_arm: {hand_ahead: [0.2, 0.3, 0.34, 0.3, 0.2, 0.1, 0, 0.14, 0.3, -0.05, 0.28, 0.3, 0.18, 0.1, 0.27, 0.3],
               hand_out: [0.44, 0.25, 0, 0.2, 0.44, 0.5, 0.56, 0.42, 0.25, 0.36, 0.25, 0.08, 0.3, 0.36, -0.08, 0.2],
               hand_up: [-0.12, 0.02, -0.16, 0, -0.12, -0.02, -0.2, -0.1, -0.2, -0.3, -0.18, 0.1, -0.26, -0.32, -0.08, -0.06],
               elbow_out: 42, palm: 25, fist: 0.9, held: 0},
    right_arm: {hand_ahead: [0.2, 0.1, 0, 0.14, 0.2, 0.3, 0.34, 0.32, 0.3, 0.3, 0.28, -0.05, 0.26, 0.14, 0.22, 0.27],
                hand_out: [0.44, 0.5, 0.56, 0.45, 0.44, 0.25, 0, 0.15, 0.25, 0.08, 0.25, 0.36, 0.38, 0.46, -0.08, 0.2],
                hand_up: [-0.12, -0.02, -0.2, -0.02, -0.12, 0.02, -0.16, -0.04, -0.2, 0.1, -0.18, -0.3, 0.14, 0.44, -0.14, -0.1],
                elbow_out: 42, palm: 25, fist: [0.9, 0.9, 0.9, 0.9, 0.9, 0.9, 0.9, 0.9, 0.9, 0.9, 0.9, 0.9, -1, -1, 0.6, 0.9], held: 0})
MOTION(hip_hop_bounce, "Four beats on the spot, with one hand beating time.",
    seconds: 2.5, steps: {neat: 1, sway: 0, personal: 0.2},
    hips: {up: {mean: -0.13, swing: -0.06, times: 4}, left: {swing: 0.11}, ahead: -0.04,
           lean: {mean: 11, swing: 5, times: 4}, turn: {swing: 14}},
    chest: {lean: {mean: 8, swing: 8, peak: 0.01, times: 4}, list: {swing: -9}, turn: {mean: 10, swing: 16}},
    head: {lean: {mean: 2, swing: 11, peak: 0.025, times: 4}, glances: 0},
    feet: {out: 0.16, twist: 14, knee: 6, tip: [0, 0, 24, 0], lag: 0.5},
    right_arm: {hand_ahead: {mean: 0.33, swing: 0.1, times: 4}, hand_out: 0.28,
                hand_up: {mean: 0.3, swing: -0.1, times: 4}, elbow_out: 45, palm: 85,
                wrist: {mean: 15, swing: 25, peak: 0.03, times: 4}, fist: -0.8, held: 0},
    left_arm: {forwards: {mean: 0, swing: 12, times: 4}, out: 30, twist: 45, elbow: 88, fist: 0.9})
MOTION(dance, "", vary: {hip_hop: 3, hip_hop_bounce: 1})
{0}};
// clang-format on
