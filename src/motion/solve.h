// From postures to joints.
#ifndef THRONG_MOTION_SOLVE_H
#define THRONG_MOTION_SOLVE_H

#include <throng/world.h>

#include "motion/cue.h"
#include "motion/motion.h"

// NULL if this build or this processor lacks it.
throng_solve_fn *throng_solver(throng_simd simd);

// Fills in a cue's skeleton and seat.
void throng_cue_skeleton(const throng_skeleton *skeleton, throng_cue *cue);
// The whole cue that throng_solve_posture solves.
void throng_cue_posture(const throng_skeleton *skeleton, const throng_posture *posture,
                        throng_cue *cue);

// Poses a skeleton that faces +x on level ground, with free feet and nothing personal added.
void throng_solve_posture(const throng_skeleton *skeleton, const throng_posture *posture,
                          throng_pose *out);

#endif
