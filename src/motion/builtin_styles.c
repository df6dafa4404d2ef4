// Ways of walking.
#include "motion/builtin.h"

// clang-format off
const throng_builtin_entry throng_builtin_styles[] = {
MOTION(briefcase_walk, "",
    like: walk, steps: {stride: 0.04},
    chest: {list: 2, lean: 0}, head: {lean: -2},
    right_arm: {forwards: {mean: -2, swing: 19}, out: 11})
MOTION(catwalk, "",
    like: walk, varies: 0.3, steps: {stride: 0.06, width: -0.08, toe_out: -3, personal: 0.3},
    hips: {turn: {swing: -12, peak: 0.02}, list: {swing: 9, peak: 0.22}, left: {swing: 0.04, peak: 0.25}},
    chest: {lean: -5, list: {swing: -3, peak: 0.22}, turn: {swing: 5}}, head: {lean: -5, glances: 0})
MOTION(older_walk, "",
    like: walk, steps: {stride: -0.22, width: 0.02, duty: 0.04, roll: 0.6},
    hips: {up: -0.03}, chest: {lean: 10, curl: 8}, head: {lean: 4, poke: 8},
    arms: {forwards: {mean: 8, swing: 7, peak: 0.5}, elbow: 30})
MOTION(older_stand, "", hips: {up: -0.015}, chest: {lean: 7, curl: 7}, head: {poke: 7}, arms: {forwards: 8, elbow: 24})
MOTION(happy_walk, "",
    like: walk, varies: 0.3, steps: {stride: 0.05, bounce: 1.6},
    chest: {lean: -3}, head: {lean: -7},
    arms: {forwards: {mean: 2, swing: 36, peak: 0.5}, out: 15})
MOTION(texting_walk, "", like: walk, steps: {stride: -0.1}, chest: {curl: 5, turn: {swing: 1.5}})
MOTION(child_walk, "", like: walk, steps: {bounce: 1.3}, arms: {out: 13})
MOTION(limp_walk, "", like: walk, varies: 0.3, steps: {limp: 0.8, stride: -0.12})
MOTION(cane_walk, "", like: older_walk, steps: {limp: -0.3})

STYLE(walk, "A style swaps motions for others. People take one that suits them, by its share.",
    share: 40, suits: {age: 11..})
STYLE(child, "", share: 40, suits: {age: ..11}, with: {walk: child_walk})
STYLE(older, "", share: 90, suits: {age: 74..}, with: {walk: older_walk, stand: older_stand})
STYLE(happy, "", share: 1.5, suits: {age: ..55, left_hand: none, right_hand: none}, with: {walk: happy_walk})
STYLE(catwalk, "", share: 0.5, suits: {age: 17..45, left_hand: [none, handbag], right_hand: none},
    with: {walk: catwalk})
STYLE(limp, "", share: 0.5, suits: {age: 25..}, with: {walk: limp_walk})
STYLE(briefcase, "Somebody whom `always` fits takes that style, and the last such wins.",
    always: {left_hand: briefcase}, suits: {age: 20..70}, carries: {left_hand: briefcase},
    with: {walk: briefcase_walk})
STYLE(texting, "", always: {right_hand: phone}, suits: {age: 12..70}, carries: {right_hand: phone},
    with: {walk: texting_walk})
STYLE(cane, "", always: {right_hand: cane}, suits: {age: 55..}, carries: {right_hand: cane},
    with: {walk: cane_walk, stand: older_stand})
STYLE(wheelchair, "", always: {wheelchair: yes}, rolls: yes, carries: {left_hand: none, right_hand: none})
{0}};
// clang-format on
