// Ways of walking.
#include "motion/builtin.h"

// clang-format off
const throng_builtin_entry throng_builtin_styles[] = {
MOTION(briefcase_walk, "Upright, with the trunk leaning from the weight.",
    like: walk, steps: {stride: 0.03},
    chest: {list: 2, lean: 0.5}, head: {lean: -2}, left_arm: {forwards: {mean: 3, swing: 14, peak: 0.5}},
    right_arm: {forwards: {mean: -2, swing: 19}, out: 11})
MOTION(catwalk, "Each foot lands in front of the other.",
    like: walk, varies: 0.2, steps: {stride: 0.05, width: -0.085, toe_out: -2, personal: 0.2, bounce: 0.9},
    hips: {turn: {swing: -13, peak: 0.02}, list: [2, 9, 10.5, 7, -2, -9, -10.5, -7],
           left: {swing: 0.05, peak: 0.27}, lean: 5},
    chest: {lean: -6, list: {swing: -4.5, peak: 0.25}, turn: {swing: 6}, curl: -2},
    head: {lean: -6, glances: 0},
    feet: {lift: {0.5: 0, 0.74: 0.06, 0.96: 0}, knee: -7},
    left_arm: {hand_ahead: -0.01, hand_out: 0.225, hand_up: {mean: -0.325, swing: 0.025, peak: 0.25},
               elbow_out: 62, palm_out: -0.6, palm_up: -1, wrist: -38, thumb: 18, fist: 0.2},
    right_arm: {forwards: {mean: -14, swing: 22}, out: {mean: 11, swing: 5, peak: 0.8}, twist: -8,
                elbow: {mean: 20, swing: 12, peak: 0.08}, wrist: -22, fist: -0.4})
MOTION(older_walk, "",
    like: walk, steps: {stride: -0.2, width: 0.02, duty: 0.04, roll: 0.65},
    hips: {up: -0.02, ahead: -0.03}, chest: {lean: 8, curl: 2}, head: {lean: 0, poke: 2},
    arms: {forwards: {mean: 1, swing: 9, peak: 0.5}, elbow: 27})
MOTION(older_stand, "", hips: {up: -0.01, ahead: -0.02}, chest: {lean: 5, curl: 2}, arms: {forwards: 2, elbow: 20})
MOTION(happy_walk, "A spring in each step.",
    like: walk, varies: 0.2, steps: {stride: 0.02, bounce: 1.5, personal: 0.4, duty: -0.03},
    hips: {list: {swing: 4, peak: 0.2}, up: {mean: 0.008, swing: 0.022, peak: 0.3, times: 2}},
    chest: {lean: -4, curl: -3, turn: {swing: 11}, list: {swing: -4, peak: 0.25}},
    head: {lean: {mean: -13, swing: 3, times: 2}, list: {swing: -9, peak: 0.3}, glances: 0.5},
    feet: {lift: {0.5: 0, 0.75: 0.16, 0.98: 0}, ahead: {0.5: 0, 0.76: 0.04, 1: 0},
           tip: {0.1: 0, 0.28: 14, 0.48: 0}},
    arms: {forwards: {mean: -2, swing: 42, peak: 0.5}, out: {mean: 19, swing: -5, peak: 0.5},
           elbow: {mean: 48, swing: 34, peak: 0.55}, twist: {mean: 8, swing: 14, peak: 0.5},
           wrist: {mean: -8, swing: 14, peak: 0.62}, fist: -0.4})
MOTION(texting_stand, "The solver holds the phone up and bows the head.",
    chest: {curl: 5}, head: {poke: 8, lean: 4},
    right_arm: {hand_ahead: 0.25, hand_out: 0.09, hand_up: -0.2, palm_ahead: -0.6, palm_up: 0.8, held: 0, phone: 1},
    left_arm: {hand_ahead: 0.275, hand_out: 0.1, hand_up: -0.225, elbow_out: 20,
               palm_up: 0.6, palm_out: -1, wrist: 8, fist: 0.25})
MOTION(texting_walk, "",
    like: texting_stand, timing: stride, steps: {stride: -0.1, roll: 0.85},
    hips: {turn: {swing: -3.5}, list: {swing: 2.4, peak: 0.17}}, chest: {turn: {swing: 1.2}, lean: 1})
MOTION(child_walk, "",
    like: walk, steps: {bounce: 1.25}, hips: {lean: 3}, chest: {lean: 0, list: {swing: -2, peak: 0.25}},
    feet: {lift: {0.5: 0, 0.75: 0.035, 0.98: 0}},
    arms: {forwards: {mean: -2, swing: 19, peak: 0.5}, out: 13})
MOTION(limp_walk, "The right leg is sore: the trunk lurches over it, and it is dragged round stiffly.",
    like: walk, varies: 0.2, steps: {limp: 0.85, stride: -0.14, width: 0.03, roll: 0.8},
    hips: {list: [0, -7, -11, -5, 3, 7, 5, 2], up: [0.01, 0.03, 0.03, 0, -0.04, -0.09, -0.08, -0.02],
           turn: [-6, -14, -13, -3, 3, 0, -2, -3]},
    chest: {list: [0, -10, -13, -6, 9, 24, 27, 15], lean: [10, 2, -1, 6, 17, 29, 30, 21]},
    head: {lean: [10, 3, 0, 5, 14, 22, 24, 17], list: [1, -2, -4, -2, 4, 11, 12, 7], glances: 0.3},
    right_foot: {out: {0.5: 0, 0.75: 0.24, 1: 0}, twist: {0.5: 0, 0.72: 42, 1: 0},
                 tip: {0.3: 0, 0.55: -20, 0.8: 0}},
    left_arm: {forwards: [-2, -4, 2, 14, 26, 30, 22, 10], out: [22, 20, 20, 18, 22, 26, 26, 24], elbow: 36},
    right_arm: {grounded: 1, hand_ahead: [0.1, 0.07, 0.11, 0.17, 0.2, 0.19, 0.16, 0.13], hand_out: 0.19,
                hand_up: [0.9, 0.94, 0.94, 0.9, 0.86, 0.8, 0.8, 0.85],
                palm_ahead: -0.7, palm_out: -1, wrist: -12, fist: -0.4})
MOTION(cane_walk, "The cane goes down with the left foot, which it spares.",
    like: older_walk, steps: {limp: -0.3, stride: -0.16}, chest: {lean: 6, list: {mean: 1.5, swing: 2.5, peak: 0.3}})

STYLE(walk, "A style swaps motions for others. People take one that suits them, by its share.",
    share: 40, suits: {age: 11..})
STYLE(child, "", share: 40, suits: {age: ..11}, with: {walk: child_walk})
STYLE(older, "", share: 90, suits: {age: 74..}, with: {walk: older_walk, stand: older_stand})
STYLE(happy, "", share: 1.5, suits: {age: ..55, left_hand: none, right_hand: none}, with: {walk: happy_walk})
STYLE(catwalk, "", share: 0.5, suits: {age: 17..45, left_hand: none, right_hand: none},
    with: {walk: catwalk})
STYLE(limp, "", share: 0.5, suits: {age: 25..}, with: {walk: limp_walk})
STYLE(briefcase, "Somebody whom `always` fits takes that style, and the last such wins.",
    always: {left_hand: briefcase}, suits: {age: 20..70}, carries: {left_hand: briefcase},
    with: {walk: briefcase_walk})
STYLE(texting, "", always: {right_hand: phone}, suits: {age: 12..70}, carries: {right_hand: phone},
    with: {walk: texting_walk, stand: texting_stand})
STYLE(cane, "", always: {right_hand: cane}, suits: {age: 55..}, carries: {right_hand: cane},
    with: {walk: cane_walk, stand: older_stand})
STYLE(wheelchair, "", always: {wheelchair: yes}, rolls: yes, carries: {left_hand: none, right_hand: none})
{0}};
// clang-format on
