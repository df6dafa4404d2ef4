// From postures to joints.
#ifndef THRONG_MOTION_SOLVE_H
#define THRONG_MOTION_SOLVE_H

#include "motion/motion.h"
#include "motion/skeleton.h"

// Poses a skeleton that faces +x on level ground, with free feet and nothing personal added.
void throng_solve_posture(const throng_skeleton *skeleton, const throng_posture *posture,
                          throng_pose *out);

#endif
