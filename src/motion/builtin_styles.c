// Ways of walking.
#include "motion/builtin.h"

// clang-format off
const throng_builtin_entry throng_builtin_styles[] = {
MOTION(briefcase, "Upright, with the trunk leaning from the weight.",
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
MOTION(older, "",
    like: walk, steps: {stride: -0.2, width: 0.02, duty: 0.04, roll: 0.7, personal: 0.8},
    hips: {ahead: -0.03}, chest: {lean: 7, curl: 3}, head: {lean: -2},
    arms: {forwards: {mean: -9, swing: 8.5, peak: 0.5}, elbow: {mean: 36, swing: 5, peak: 0.55}, out: 10, fist: 0.25})
MOTION(older_stand, "", hips: {ahead: -0.02}, chest: {lean: 4, curl: 2}, arms: {forwards: -3, elbow: 24})
MOTION(happy, "A spring in each step.",
    like: walk, varies: 0.2, steps: {stride: 0.02, bounce: 1.4, personal: 0.4, duty: -0.03},
    hips: {list: {swing: 4, peak: 0.2}, up: {mean: 0.012, swing: 0.022, peak: 0.3, times: 2}},
    chest: {lean: -4, curl: -3, turn: {swing: 11}, list: {swing: -4, peak: 0.25}},
    head: {lean: {mean: -13, swing: 3, times: 2}, list: {swing: -9, peak: 0.3}, glances: 0.5},
    feet: {lift: {0.5: 0, 0.75: 0.13, 0.98: 0}, ahead: {0.5: 0, 0.76: 0.04, 1: 0},
           tip: {0.1: 0, 0.28: 14, 0.48: 0}},
    arms: {forwards: {mean: -12, swing: 36, peak: 0.5}, out: {mean: 20, swing: -5, peak: 0.5},
           elbow: {mean: 70, swing: 42, peak: 0.55}, twist: {mean: 16, swing: 18, peak: 0.5},
           wrist: {mean: 4, swing: 14, peak: 0.62}, fist: 0.55})
MOTION(texting_stand, "The solver holds the phone up and bows the head.",
    chest: {curl: 5}, head: {poke: 8, lean: 4},
    right_arm: {hand_ahead: 0.25, hand_out: 0.09, hand_up: -0.2, palm_ahead: -0.6, palm_up: 0.8, held: 0, phone: 1},
    left_arm: {hand_ahead: 0.275, hand_out: 0.1, hand_up: -0.225, elbow_out: 20,
               palm_up: 0.6, palm_out: -1, wrist: 8, fist: 0.25})
MOTION(texting, "",
    like: texting_stand, timing: stride, steps: {stride: -0.1, roll: 0.85},
    hips: {turn: {swing: -3.5}, list: {swing: 2.4, peak: 0.17}}, chest: {turn: {swing: 1.2}, lean: 1})
MOTION(child, "",
    like: walk, steps: {bounce: 1.25}, hips: {lean: 3}, chest: {lean: 0, list: {swing: -2, peak: 0.25}},
    feet: {lift: {0.5: 0, 0.75: 0.035, 0.98: 0}},
    arms: {forwards: {mean: -7, swing: 15, peak: 0.5}, out: 13, elbow: {mean: 20, swing: 7, peak: 0.55}, fist: 0.3})
MOTION(limp, "The right leg is sore. The trunk lurches over it, and the hip hikes it round with a stiff knee.",
    like: walk, varies: 0.2, steps: {limp: 0.85, stride: -0.16, width: 0.03, roll: 0.7, bounce: 0.5},
    hips: {list: [-4, -12, -15, -9, 1, 5, 4, 1], up: [0.02, 0.05, 0.055, 0.03, 0, -0.012, -0.012, 0],
           turn: [-8, -17, -14, -3, 3, 0, -2, -3]},
    chest: {list: [-2, -12, -14, -6, 8, 22, 25, 13], lean: [9, 3, 1, 6, 14, 22, 23, 17]},
    head: {lean: [12, 7, 5, 8, 14, 20, 21, 17], list: [1, -2, -4, -2, 4, 10, 11, 7], glances: 0.3},
    right_foot: {out: {0.5: 0, 0.75: 0.36, 1: 0}, twist: {0.5: 0, 0.72: 50, 1: 0},
                 tip: {0.3: 0, 0.55: -22, 0.8: 0}},
    left_arm: {forwards: [-4, -8, -4, 4, 10, 14, 10, 2], out: [14, 10, 10, 10, 8, 4, 4, 10], elbow: 44, fist: 0.7},
    right_arm: {grounded: 1, hand_ahead: [0.07, 0.04, 0.08, 0.13, 0.15, 0.14, 0.12, 0.1], hand_out: [0.2, 0.22, 0.22, 0.2, 0.19, 0.19, 0.19, 0.19],
                hand_up: [0.93, 0.98, 0.98, 0.95, 0.91, 0.87, 0.87, 0.9],
                palm_ahead: -0.7, palm_out: -1, wrist: -12, fist: -0.4})
MOTION(cane, "The cane goes down with the left foot, which it spares.",
    like: older, steps: {limp: -0.3, stride: -0.16}, chest: {lean: 6, list: {mean: 1.5, swing: 2.5, peak: 0.3}})

STYLE(walk, "A style swaps motions for others. People take one that suits them, by its share.",
    share: 40, suits: {age: 11..})
STYLE(child, "", share: 40, suits: {age: ..11}, with: {walk: child})
STYLE(older, "", share: 90, suits: {age: 74..}, with: {walk: older, stand: older_stand})
STYLE(happy, "", share: 1.5, suits: {age: ..55, left_hand: none, right_hand: none}, with: {walk: happy})
STYLE(catwalk, "", share: 0.5, suits: {age: 17..45, left_hand: none, right_hand: none},
    with: {walk: catwalk})
STYLE(limp, "", share: 0.5, suits: {age: 25..}, with: {walk: limp})
STYLE(briefcase, "Somebody whom `always` fits takes that style, and the last such wins.",
    always: {left_hand: briefcase}, suits: {age: 20..70}, carries: {left_hand: briefcase},
    with: {walk: briefcase})
STYLE(texting, "", always: {right_hand: phone}, suits: {age: 12..70}, carries: {right_hand: phone},
    with: {walk: texting, stand: texting_stand})
STYLE(cane, "", always: {right_hand: cane}, suits: {age: 55..}, carries: {right_hand: cane},
    with: {walk: cane, stand: older_stand})
STYLE(wheelchair, "", always: {wheelchair: yes}, rolls: yes, carries: {left_hand: none, right_hand: none})
{0}};
// clang-format on
