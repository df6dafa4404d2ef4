// Standing, walking and running. The ranges and timing of the pelvis, chest and arms follow the
// captures named in stride.h.
#include "motion/builtin.h"

// clang-format off
const throng_builtin_entry throng_builtin_gaits[] = {
MOTION(stand, "On the spot. Shifts of weight, breath and glances are added to any motion.",
    arms: {forwards: -2})
MOTION(idle, "Once the feet are still.", play: stand)
MOTION(walk, "At a usual pace. The solver adds the roll of the feet and the rise and fall of the hips.",
    timing: stride,
    hips: {turn: {swing: -5, peak: 0.02}, list: [0.5, 2.7, 3.4, 1.8, 0.5, 0.5, -0.5, -2.7, -3.4, -1.8, -0.5, -0.5], lean: 1},
    chest: {turn: {swing: 3.5}, lean: {mean: 2.5, swing: 0.6, peak: 0.1, times: 2}},
    head: {lean: 0.6},
    arms: {forwards: {mean: -4, swing: 14.3, peak: 0.5}, out: 8.5,
           twist: {mean: 12, swing: 6.6, peak: 0.5}, elbow: [14, 14, 17, 27, 37, 35, 24, 16]})
MOTION(back_step, "Walking backwards, with a look over the shoulder.",
    timing: stride,
    hips: {turn: {swing: -2}, lean: 3}, chest: {lean: 1, turn: {mean: -22, swing: 1.5}},
    head: {turn: -85, lean: 10, glances: 0.1},
    arms: {forwards: {mean: 5, swing: 5, peak: 0.5}, out: 10, elbow: 26})
MOTION(jog, "",
    timing: stride, varies: 0.45,
    hips: {turn: {swing: -7.5, peak: 0.02}, list: {swing: 4, peak: 0.17}, lean: 6.5},
    chest: {turn: {swing: 10, peak: -0.08}, lean: {mean: 8.7, swing: 1, peak: 0.1, times: 2}},
    head: {lean: 2},
    arms: {forwards: {mean: -6, swing: 24, peak: 0.4}, out: {mean: 14, swing: -2, peak: 0.4},
           twist: {mean: 20, swing: 8, peak: 0.4}, elbow: {mean: 84, swing: 16, peak: 0.45}, fist: 0.6})
MOTION(sprint, "",
    like: jog,
    chest: {lean: {mean: 11.7, swing: 1, peak: 0.1, times: 2}}, head: {lean: 3},
    arms: {forwards: {mean: -3, swing: 36, peak: 0.4}, fist: 0.7})
MOTION(run, "", blend: sprint, at: {0: jog, 1: sprint})
MOTION(walking, "Every stride follows the same footsteps, so the phases of a blend always match.",
    blend: pace, at: {-0.4: back_step, -0.1: stand, 0: stand, 0.5: {play: walk, grows: vigour}})

MOTION(turn_left, "These are added to the walk or run.",
    hips: {list: -2, left: 0.012}, chest: {turn: 9, list: -3}, head: {turn: 10},
    left_arm: {out: 12}, right_arm: {forwards: 4})
MOTION(turn_right, "",
    hips: {list: 2, left: -0.012}, chest: {turn: -9, list: 3}, head: {turn: -10},
    right_arm: {out: 12}, left_arm: {forwards: 4})
MOTION(step_left, "",
    timing: stride, varies: 0, hips: {list: {swing: 3, peak: 0.8}}, chest: {list: -2}, head: {turn: 22},
    arms: {out: 12, elbow: 24})
MOTION(step_right, "",
    timing: stride, varies: 0, hips: {list: {swing: 3, peak: 0.8}}, chest: {list: 2}, head: {turn: -22},
    arms: {out: 12, elbow: 24})
MOTION(stairs_up, "",
    hips: {lean: 8}, chest: {lean: 11}, head: {lean: 5, glances: 0.4}, arms: {forwards: 9, elbow: 36})
MOTION(stairs_down, "",
    chest: {lean: 1}, head: {lean: 17, glances: 0.3}, arms: {out: 11, elbow: 28})
MOTION(shuffle, "In a queue, with short flat steps and the arms drawn in.",
    steps: {stride: -0.25, roll: 0.8, sway: 1.3}, chest: {curl: 2}, arms: {out: 4, forwards: 4, elbow: 26})
MOTION(moving, "",
    add: [{blend: running, at: {0: walking, 1: run}},
          {blend: turning, at: {-2.5: turn_right, -0.4: nothing, 0.4: nothing, 2.5: turn_left}},
          {blend: sideways, at: {-0.35: step_right, -0.12: nothing, 0.12: nothing, 0.35: step_left}},
          {blend: stairs, at: {-1: stairs_down, 0: nothing, 1: stairs_up}},
          {blend: queueing, at: {0.1: nothing, 1: shuffle}}])
{0}};
// clang-format on
