// From a gait to the joints of a body.
#ifndef THRONG_MOTION_POSE_H
#define THRONG_MOTION_POSE_H

#include "motion/gait.h"

// `time` drives what does not follow the feet: breathing, glances and shifts of weight.
void throng_pose_make(const throng_skeleton *skeleton, const throng_tread *tread,
                      const throng_manner *manner, const throng_gait *gait, double time,
                      throng_pose *out);

#endif
