// What arms do: rest, talk, and a spectator's actions. Each moves only the parts that it names.
#include "motion/builtin.h"

// clang-format off
const throng_builtin_entry throng_builtin_gestures[] = {
MOTION(arms_behind, "",
    left_arm: {forwards: -28, out: 11, twist: 67, elbow: 54, wrist: -4, held: 1},
    right_arm: {forwards: -27, out: 11, twist: 76, elbow: 54, wrist: -4, held: 1})
MOTION(arms_clasped, "",
    left_arm: {forwards: 10, out: 8, twist: 65, elbow: 44, wrist: 20, held: 1},
    right_arm: {forwards: 10, out: 7, twist: 58, elbow: 47, wrist: 20, held: 1})
MOTION(arms_folded, "",
    left_arm: {forwards: 20, out: 5, twist: 74, elbow: 92, wrist: 20, held: 1},
    right_arm: {forwards: 25, out: 3, twist: 67, elbow: 95, wrist: 20, held: 1})
MOTION(arms_akimbo, "",
    arms: {hand_ahead: -0.01, hand_out: 0.225, hand_up: -0.33, elbow_out: 62, palm_out: -0.6, palm_up: -1,
           wrist: -38, thumb: 18, fist: 0.2})

MOTION(explain, "Talking.",
    seconds: 5.2, head: {lean: [0, 5, -2, 1, 6, -1, -4, 4, 0, 5, -2, 2]},
    arms: {hand_ahead: [0.27, 0.33, 0.28, 0.3, 0.35, 0.26, 0.25, 0.32],
           hand_out: [0.14, 0.25, 0.2, 0.11, 0.2, 0.31, 0.17, 0.12],
           hand_up: [-0.27, -0.19, -0.28, -0.2, -0.25, -0.15, -0.3, -0.24],
           palm_out: [-1, -0.3, -0.8, -1, -0.5, -0.1, -0.9, -1], palm_up: 0.7, wrist: -12, fist: -0.5, lag: 0.04})
MOTION(make_a_point, "",
    seconds: 4.4, head: {lean: [0, 6, -1, 5, -3, 0, 6, 1, -3, 3]},
    right_arm: {hand_ahead: [0.24, 0.33, 0.26, 0.34, 0.24, 0.27, 0.36, 0.3, 0.22, 0.26],
                hand_out: [0.14, 0.16, 0.15, 0.18, 0.13, 0.24, 0.33, 0.2, 0.1, 0.12],
                hand_up: [-0.1, -0.23, -0.11, -0.24, -0.14, -0.08, -0.17, -0.28, -0.2, -0.16],
                palm_out: -1, palm_up: [0, 0.2, 0, 0.2, 0.3, 0.8, 1, 0.8, 0.2, 0], wrist: -8, fist: -0.6})
MOTION(talk, "", vary: [explain, make_a_point])
MOTION(listen, "", seconds: 6, head: {lean: {0: 0, 0.05: 8, 0.1: -1, 0.15: 6, 0.22: 0, 0.6: 0, 0.66: 7, 0.74: 0}})

MOTION(wave_right, "",
    seconds: 0.62, head: {lean: -4, list: -3, glances: 0.1},
    right_arm: {hand_ahead: 0.14, hand_out: {mean: 0.41, swing: 0.11}, hand_up: {mean: 0.29, swing: -0.025},
                elbow_out: 50, palm_ahead: 1, thumb: {swing: -20, peak: 0.12}, wrist: -8, fist: -1, held: 0})
MOTION(wave_left, "",
    seconds: 0.62, head: {lean: -4, list: 3, glances: 0.1},
    left_arm: {hand_ahead: 0.14, hand_out: {mean: 0.41, swing: 0.11}, hand_up: {mean: 0.29, swing: -0.025},
               elbow_out: 50, palm_ahead: 1, thumb: {swing: -20, peak: 0.12}, wrist: -8, fist: -1, held: 0})
MOTION(wave, "", blend: right_free, at: {0: wave_left, 1: wave_right})

MOTION(clap, "",
    seconds: 0.36, head: {lean: -3, glances: 0.25},
    arms: {hand_ahead: 0.27, hand_out: {0: 0.028, 0.2: 0.032, 0.58: 0.19}, hand_up: -0.12,
           elbow_out: 38, palm_out: -1, wrist: {0: -24, 0.6: -30}, thumb: 8, fist: -0.85})
MOTION(clap_high, "",
    like: clap, seconds: 0.42, head: {lean: -7},
    arms: {hand_ahead: 0.3, hand_up: 0.03, hand_out: {0: 0.028, 0.2: 0.032, 0.58: 0.2}})
MOTION(salute_left, "For somebody who has only one hand to spare.",
    seconds: 0.8, head: {lean: -6, glances: 0.2},
    left_arm: {hand_ahead: 0.2, hand_out: 0.28, hand_up: [0.2, 0.36], fist: 1, held: 0})
MOTION(salute_right, "",
    seconds: 0.8, head: {lean: -6, glances: 0.2},
    right_arm: {hand_ahead: 0.2, hand_out: 0.28, hand_up: [0.2, 0.36], fist: 1, held: 0})
MOTION(applaud, "",
    blend: right_free,
    at: {0: salute_left, 1: {blend: left_free, at: {0: salute_right, 1: {vary: {clap: 3, clap_high: 1}}}}})

MOTION(cheer_both, "",
    seconds: 1.3, chest: {lean: [3, -9, 1, -11], list: {swing: 5, peak: 0.25}, turn: {swing: 9}, curl: -4},
    head: {lean: [-4, -22, -6, -26], turn: {swing: 14}, glances: 0.15},
    arms: {hand_ahead: [0.2, 0.1, 0.17, 0.06], hand_out: [0.33, 0.44, 0.37, 0.36], hand_up: [0.24, 0.46, 0.33, 0.5],
           lag: 0.55, elbow_out: 50,
           palm_ahead: 0.6, palm_out: -1, fist: 1, held: 0})
MOTION(cheer_sway, "",
    seconds: 1.3, chest: {lean: -5, list: {swing: -6}, curl: -3}, head: {lean: -14, glances: 0.15},
    arms: {hand_ahead: 0.12, hand_out: {mean: 0.3, swing: 0.13}, hand_up: {mean: 0.48, swing: -0.02},
           elbow_out: 50, palm_ahead: 1, fist: -1, held: 0, lag: 0.5})
MOTION(cheer_punch, "",
    seconds: 0.72, chest: {lean: -4, list: [0, -5], turn: [-4, 6]}, head: {lean: [-6, -17], glances: 0.15},
    right_arm: {hand_ahead: [0.16, 0.12], hand_out: 0.29, hand_up: [0.17, 0.51], elbow_out: 40, fist: 1, held: 0},
    left_arm: {hand_ahead: 0.24, hand_out: 0.27, hand_up: [0.06, -0.04], fist: 1, held: 0})
MOTION(cheer, "", vary: {cheer_both: 3, cheer_sway: 1, cheer_punch: 1.5})

MOTION(shake_fist, "",
    seconds: 1.7, chest: {lean: {mean: 14, swing: 5}, turn: 14, curl: 3},
    head: {poke: 16, lean: -8, turn: {swing: 6, times: 2}, glances: 0.1},
    right_arm: {hand_ahead: {mean: 0.2, swing: 0.1, times: 5}, hand_out: 0.34, hand_up: {mean: 0.33, swing: -0.04, times: 5},
                palm_ahead: -1, palm_out: -0.5, wrist: 14, fist: 1, held: 0},
    left_arm: {forwards: -6, out: 24, elbow: 62, fist: 1})
MOTION(appeal, "Arms thrown wide, and then a fist flung at the offence.",
    seconds: 3.2, chest: {lean: [14, 18, 6, 12, 19, 9, 19, 7], turn: [0, 0, 0, 10, 18, 8, 18, 4]},
    head: {poke: 16, lean: -8, turn: [-12, 10, -8, 0, 3, 0, 0, 12], glances: 0.1},
    right_arm: {hand_ahead: [0.2, 0.24, 0.14, 0.08, 0.36, 0.1, 0.36, 0.2], hand_out: [0.56, 0.6, 0.46, 0.38, 0.36, 0.37, 0.36, 0.46],
                hand_up: [-0.02, -0.08, 0.14, 0.32, 0.34, 0.32, 0.34, 0.1], palm_up: [1, 1, 0.4, 0, 0, 0, 0, 0.6],
                palm_out: [-0.2, -0.2, -1, -1, -1, -1, -1, -0.6], wrist: [-22, -22, 0, 12, 12, 12, 12, -8],
                shrug: [0.06, 0.07, 0.04, 0, 0, 0, 0, 0.03], fist: [-1, -1, 0.5, 1, 1, 1, 1, 0], held: 0},
    left_arm: {hand_ahead: [0.2, 0.24, 0.2, 0.16, 0.1, 0.16, 0.1, 0.18], hand_out: [0.56, 0.6, 0.46, 0.34, 0.34, 0.34, 0.34, 0.46],
               hand_up: [-0.02, -0.08, -0.12, -0.3, -0.36, -0.3, -0.36, -0.16], palm_up: [1, 1, 0.6, 0.2, 0.2, 0.2, 0.2, 0.6],
               palm_out: -0.4, wrist: -10, shrug: [0.06, 0.07, 0.04, 0, 0, 0, 0, 0.03],
               fist: [-1, -1, 0.5, 1, 1, 1, 1, 0], held: 0})
MOTION(protest, "", vary: {appeal: 2, shake_fist: 1})
{0}};
// clang-format on
