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
MOTION(talk, "",
    seconds: 3, arms: {forwards: [5, 15, 8, 20], elbow: [80, 95, 70, 90], palm: -50, twist: 0, lag: 0.3})
MOTION(wave, "", seconds: 0.6, right_arm: {forwards: 30, out: 90, twist: -70, elbow: [60, 110], fist: -1})
MOTION(wave_left, "", seconds: 0.6, left_arm: {forwards: 30, out: 90, twist: -70, elbow: [60, 110], fist: -1})
MOTION(applaud, "", seconds: 0.33, arms: {hand_ahead: 0.3, hand_out: [0.03, 0.13], hand_up: -0.15, fist: -1})
MOTION(cheer, "", seconds: 0.7, arms: {hand_ahead: 0.1, hand_out: 0.35, hand_up: [0.3, 0.5], fist: 1})
MOTION(protest, "", seconds: 0.6, right_arm: {hand_ahead: 0.3, hand_out: 0.25, hand_up: [0.15, 0.4], fist: 1})
{0}};
// clang-format on
