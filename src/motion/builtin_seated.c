// Chairs and wheelchairs.
#include "motion/builtin.h"

// clang-format off
const throng_builtin_entry throng_builtin_seated[] = {
MOTION(sit_upright, "Hands on the thighs. Every way of sitting keeps the feet where they stood.",
    steps: {seated: 1, neat: 1, sway: 0, bounce: 0, roll: 0, personal: 0.6},
    hips: {ahead: -0.42, lean: -9}, chest: {lean: 2, curl: 3}, feet: {knee: -4},
    arms: {grounded: 1, hand_ahead: -0.15, hand_out: 0.125, hand_up: 0.655, elbow_out: 18,
           palm: 75, wrist: -6, fist: -0.4})
MOTION(sit_back, "Against the chair, with one hand in the other.",
    like: sit_upright, hips: {lean: -15}, chest: {lean: -8, curl: 6}, head: {poke: 4},
    left_arm: {hand_ahead: -0.2, hand_out: 0.085, hand_up: 0.665, elbow_out: 42, palm: 45, wrist: 14, fist: 0.2},
    right_arm: {hand_ahead: -0.19, hand_out: 0.08, hand_up: 0.69, elbow_out: 42, palm: 45, wrist: 14, fist: 0})
MOTION(sit_forwards, "Forearms on the thighs.",
    like: sit_upright, hips: {lean: 6}, chest: {lean: 30, curl: 14}, head: {lean: 2, poke: 8},
    arms: {hand_ahead: 0.09, hand_out: 0.06, hand_up: 0.645, elbow_out: 22, palm: 5, wrist: 4, fist: 0.3})
MOTION(sit_folded, "",
    like: sit_back, arms: {grounded: 0, palm: 0, wrist: 25, fist: 0},
    left_arm: {hand_ahead: 0.19, hand_out: -0.06, hand_up: -0.265, elbow_out: 88},
    right_arm: {hand_ahead: 0.215, hand_out: -0.06, hand_up: -0.215, elbow_out: 88})
MOTION(sit_aslant, "On one hip, with a hand on that knee.",
    like: sit_upright, hips: {turn: 3}, chest: {lean: 9, list: 6, turn: 10, curl: 6}, head: {list: -4, turn: -3},
    left_arm: {hand_ahead: -0.2, hand_out: 0.15, hand_up: 0.665, elbow_out: 50},
    right_arm: {hand_ahead: -0.04, hand_out: 0.11, hand_up: 0.645, wrist: -2, fist: 0})
MOTION(sit_stout, "A belly leaves no lap, and parts the knees.",
    like: sit_upright, hips: {lean: -12}, chest: {lean: -3}, feet: {knee: 4},
    arms: {hand_ahead: -0.16, hand_out: 0.17, hand_up: 0.68, elbow_out: 30})
MOTION(sit_swinging, "For legs that do not reach the ground.",
    like: sit_upright, seconds: 1.3, chest: {lean: 7},
    feet: {ahead: {mean: 0.1, swing: 0.13}, tip: {mean: 8, swing: -16}, toes: {mean: 8, swing: -8}, lag: 0.5},
    arms: {hand_ahead: -0.26, hand_out: 0.25, hand_up: 0.56, elbow_out: 10, palm: 60, wrist: -45, fist: 0})
MOTION(sit_grown, "",
    blend: girth, at: {0.5: {vary: {sit_upright: 3, sit_back: 4, sit_forwards: 2, sit_folded: 2, sit_aslant: 2}},
                       0.85: sit_stout})
MOTION(sit, "Each change of state picks again.",
    blend: age, at: {7: {vary: {sit_swinging: 2, sit_upright: 1}}, 7.1: sit_grown})
MOTION(sit_down, "The trunk tips forwards to keep the weight over the feet until the seat takes it.",
    like: sit_upright, timing: once, seconds: 1.4,
    steps: {seated: {0.08: 0, 0.42: 0.55, 0.72: 1}}, feet: {knee: {0: 0, 0.5: -4}},
    hips: {ahead: {0.03: 0, 0.42: -0.27, 0.72: -0.42}, lean: {0: 0, 0.5: 26, 0.68: 20, 1: -9}},
    chest: {lean: {0: 0, 0.48: 38, 0.66: 33, 1: 2}, curl: {0: 0, 0.5: 6, 1: 3}},
    head: {lean: {0: 0, 0.4: 16, 0.95: 0}},
    arms: {hand_ahead: {0: 0.04, 0.45: 0, 0.7: -0.07, 1: -0.15}, hand_out: {0: 0.24, 0.4: 0.15, 1: 0.125},
           hand_up: {0: 0.88, 0.45: 0.69, 0.7: 0.64, 1: 0.655}, palm: {0: 8, 0.4: 75},
           wrist: {0: 8, 0.45: -12, 1: -6}, fist: {0: 0, 0.4: -0.4}})
MOTION(stand_up, "Nose over toes, then a push on the thighs.",
    like: sit_upright, timing: once, seconds: 1.4,
    steps: {seated: {0.34: 1, 0.62: 0.5, 0.92: 0}},
    hips: {ahead: {0.3: -0.42, 0.58: -0.22, 0.92: 0}, lean: {0.03: -9, 0.42: 27, 0.58: 25, 1: 0}},
    chest: {lean: {0: 2, 0.4: 40, 0.55: 37, 1: 0}, curl: {0: 3, 0.4: 7, 1: 0}},
    head: {lean: {0: 0, 0.38: 14, 0.85: 0}},
    arms: {hand_ahead: {0: -0.15, 0.35: -0.06, 0.6: 0.03, 1: 0.04}, hand_out: {0.5: 0.135, 0.95: 0.24},
           hand_up: {0: 0.655, 0.35: 0.635, 0.6: 0.69, 1: 0.88}, elbow_out: {0: 18, 0.4: 40, 0.9: 18},
           palm: {0.6: 75, 1: 8}, wrist: {0: -6, 0.45: -15, 0.95: 8}, fist: {0.6: -0.4, 1: 0}})

MOTION(surge, "A Mexican wave. The arms swing up and help the legs, and the body drops back more slowly than it rose.",
    like: sit_upright, timing: once, seconds: 2.15,
    steps: {seated: {0.06: 1, 0.16: 0.5, 0.28: 0, 0.64: 0, 0.79: 0.55, 0.92: 1}},
    feet: {knee: {0: -4, 0.28: 0, 0.64: 0, 0.84: -4}},
    hips: {ahead: {0.05: -0.42, 0.15: -0.23, 0.29: 0, 0.63: 0, 0.79: -0.27, 0.92: -0.42},
           lean: {0: 0, 0.11: 23, 0.16: 20, 0.33: -2, 0.61: -2, 0.8: 22, 0.89: 16, 1: -7}},
    chest: {lean: {0: 12, 0.1: 32, 0.16: 26, 0.34: -9, 0.61: -6, 0.8: 30, 0.89: 25, 1: 4},
            curl: {0: 4, 0.1: 6, 0.33: -5, 0.63: -2, 0.84: 6, 1: 3}},
    head: {lean: {0: 0, 0.1: 6, 0.34: -14, 0.63: -8, 0.82: 10, 1: 0}, turn: {0: -22, 0.28: 0, 0.76: 18, 1: 14},
           glances: 0},
    arms: {grounded: 0, held: 0, elbow_out: {0: 18, 0.24: 45, 0.67: 45, 0.92: 20},
           hand_ahead: {0: 0.26, 0.1: 0.42, 0.2: 0.38, 0.31: 0.1, 0.61: 0.09, 0.72: 0.3, 0.85: 0.35, 1: 0.26},
           hand_out: {0: 0.17, 0.2: 0.24, 0.34: 0.3, 0.64: 0.31, 0.84: 0.22, 1: 0.16},
           hand_up: {0: -0.36, 0.1: -0.12, 0.2: 0.26, 0.31: 0.53, 0.61: 0.52, 0.72: 0.22, 0.85: -0.16, 1: -0.38},
           palm: 80, wrist: {0: 0, 0.16: 20, 0.34: -12, 0.76: -20, 1: -6}, fist: {0: -0.4, 0.24: -1, 0.76: -1, 1: -0.4}})
MOTION(surge_wide, "",
    like: surge, seconds: 2.25,
    arms: {hand_out: {0: 0.17, 0.2: 0.3, 0.34: 0.46, 0.64: 0.5, 0.84: 0.3, 1: 0.16},
           hand_up: {0: -0.36, 0.1: -0.14, 0.2: 0.2, 0.31: 0.46, 0.61: 0.43, 0.72: 0.14, 0.85: -0.2, 1: -0.38}})
MOTION(surge_fists, "",
    like: surge, seconds: 2.05,
    arms: {hand_ahead: {0: 0.26, 0.1: 0.32, 0.2: 0.26, 0.31: 0.12, 0.61: 0.12, 0.72: 0.22, 0.85: 0.3, 1: 0.26},
           palm: 30, wrist: 6, fist: {0: -0.4, 0.16: 1, 0.76: 1, 1: -0.4}})
MOTION(surge_mild, "With the hands no higher than the head.",
    like: surge, seconds: 2.3,
    arms: {hand_ahead: {0: 0.26, 0.11: 0.36, 0.23: 0.33, 0.34: 0.22, 0.63: 0.22, 0.76: 0.3, 1: 0.26},
           hand_up: {0: -0.36, 0.11: -0.18, 0.23: 0.14, 0.34: 0.36, 0.61: 0.34, 0.74: 0.04, 0.87: -0.24, 1: -0.38}})
MOTION(mexican_wave_seated, "",
    blend: age, at: {64: {vary: {surge: 4, surge_wide: 2, surge_fists: 2, surge_mild: 1}}, 64.1: surge_mild})
MOTION(mexican_wave_standing, "",
    timing: once, seconds: 1.3, head: {lean: [0, -12, -10, 0], glances: 0},
    arms: {hand_ahead: {0: 0.25, 0.2: 0.4, 0.42: 0.1, 0.62: 0.1, 0.82: 0.33, 1: 0.25}, hand_out: [0.22, 0.3, 0.33, 0.22],
           hand_up: {0: -0.3, 0.2: 0.15, 0.42: 0.53, 0.62: 0.51, 0.82: 0.1, 1: -0.3},
           elbow_out: 40, palm: 80, fist: -1, held: 0})

MOTION(wheel_rest, "In a wheelchair.",
    steps: {seated: 1, free: 1, sway: 0, bounce: 0, roll: 0, personal: 0.3},
    hips: {lean: -9}, chest: {lean: -2, curl: 4},
    feet: {ahead: 0.45, out: -0.02, lift: 0.108, twist: -6},
    arms: {grounded: 1, hand_ahead: 0.19, hand_out: 0.125, hand_up: 0.68, elbow_out: 25,
           palm: 70, wrist: -10, fist: -0.2})
MOTION(wheel_ready, "Hands on the rims.",
    like: wheel_rest, chest: {lean: 2},
    arms: {hand_ahead: 0.02, hand_out: 0.352, hand_up: 0.635, elbow_out: 22, palm: 5, wrist: 12, fist: 0.75})
MOTION(wheel, "One push in this many metres. The hands go with the rims for a third of it, and loop back.",
    like: wheel_ready, timing: wheel, seconds: 1.2, steps: {personal: 0.1},
    hips: {lean: {0: -7, 0.38: -1}}, chest: {lean: {0.38: 19, 0.92: 5}}, head: {lean: {0.4: 4, 0.9: 0}},
    arms: {hand_ahead: {0: -0.1, 0.12: 0.01, 0.24: 0.115, 0.34: 0.18, 0.44: 0.2, 0.7: -0.02, 0.9: -0.135},
           hand_up: {0: 0.62, 0.12: 0.635, 0.24: 0.585, 0.34: 0.51, 0.44: 0.485, 0.7: 0.53, 0.9: 0.59},
           hand_out: {0: 0.352, 0.34: 0.352, 0.5: 0.385, 0.85: 0.39},
           thumb: {0: -15, 0.34: -10, 0.7: 0},
           fist: {0: 0.75, 0.32: 0.75, 0.46: 0, 0.88: -0.2}})
{0}};
// clang-format on
